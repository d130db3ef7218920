"""Each language's negations, function words and spelling rules, in folded spelling."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Grammar:
    """One language's facts. The default knows nothing, and serves any other language.

    Attributes:
        negations: The plain "not". Adding or removing one is a flip of polarity.
        negatives: Other words that negate, such as "never".
        function_words: Articles and the like, which change along with the key element.
        rewrites: Patterns and their replacements, which make spellings of one thing equal.
        affixes: A pattern whose first group is a word without its inflection.
        keeps_accents: Whether a missing accent makes another word.
        number_links: Words that join the parts of a number, as in "a hundred and five".
    """

    negations: frozenset[str] = frozenset()
    negatives: frozenset[str] = frozenset()
    function_words: frozenset[str] = frozenset()
    rewrites: tuple[tuple[str, str], ...] = ()
    affixes: str | None = None
    keeps_accents: bool = True
    number_links: frozenset[str] = frozenset()


def language_code(language: str) -> str:
    """The lower-case code of a language given as `EN`, `en-US` or `en_US`."""
    return language.strip().lower().replace("_", "-").partition("-")[0]


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_AUXILIARIES = "is|are|was|were|do|does|did|has|have|had|could|would|should|must|need|might"

GRAMMARS = {
    "en": Grammar(
        negations=_set("not"),
        negatives=_set("no never none nothing nobody nowhere neither nor"),
        function_words=_set("a an the do does did in on at"),
        rewrites=(
            (r"\bcan(?:'?t|not)\b", "can not"),
            (r"\bwon'?t\b", "will not"),
            (r"\bshan't\b", "shall not"),
            (rf"n't\b|(?<=\b(?:{_AUXILIARIES}))nt\b", " not"),
            (r"'re\b", " are"),
            (r"'m\b", " am"),
            (r"'ve\b", " have"),
            (r"'ll\b", " will"),
            (r"(?<=\b(?:it|he|she|that|there|here|what|who|where))'s\b", " is"),
            (r"\bgray", "grey"),
        ),
        affixes=r"(?!news$|evens$)(.{3,}?)(?:(?<!s)s)?",
        keeps_accents=False,
        number_links=_set("and"),
    ),
    "de": Grammar(
        negations=_set("nicht"),
        negatives=_set("kein keine keinen keinem keiner keines nie niemals nichts niemand"),
        function_words=_set("der die das den dem des am im in an"),
        rewrites=(("ä", "ae"), ("ö", "oe"), ("ü", "ue"), (r"\bzwo\b", "zwei")),
        affixes=r"(.{3,}?)(?:e[mnrs]?|s)?",
        keeps_accents=False,
        number_links=_set("und"),
    ),
    "fr": Grammar(
        negations=_set("pas"),
        negatives=_set("ne jamais rien aucun aucune guere"),
        function_words=_set("le la les l de du des d au aux en ce cet cette ne"),
        rewrites=(
            (r"\bn'", "ne "),
            (r"\b(apr[eè]s|avant)[- ](midi|demain|hier)\b", r"\1\2"),
            ("œ", "oe"),
        ),
        affixes=r"(.{3,}?)(?:(?<=n)n|(?<=l)l|(?<=s)s)?e{0,2}[sx]?",
        keeps_accents=False,
        number_links=_set("et"),
    ),
    "it": Grammar(
        negations=_set("non"),
        negatives=_set("mai niente nulla nessun nessuno nessuna"),
        function_words=_set("il lo la l i gli le di del della dell al alla all nel nella nell"),
        rewrites=((r"cent(?=ott)", "cento"),),
        affixes=r"(.{3,}?)h?[aeio]?",
        keeps_accents=False,
        number_links=_set("e"),
    ),
    "pt": Grammar(
        negations=_set("nao"),
        negatives=_set("nunca jamais nem nada ninguem nenhum nenhuma"),
        function_words=_set("o a os as de do da dos das no na nos nas ao pelo pela este esta"),
        rewrites=((r"\bquatorze\b", "catorze"), (r"\bdepois de amanh", "depoisdeamanh")),
        affixes=r"(.{3,}?)[aeo]?s?",
        keeps_accents=False,
        number_links=_set("e"),
    ),
    "ar": Grammar(
        negations=_set("لا لم لن ليس ليست لست لسنا لستم ليسوا"),
        negatives=_set("ما غير مش"),
        function_words=_set("و في"),
        rewrites=(
            ("ـ", ""),
            ("[ٱأإآ]", "ا"),
            ("[ىی]", "ي"),
            ("ک", "ك"),
            ("ة", "ه"),
            (r"\p{M}", ""),
            (r"\bو\s+", "و"),
            (r"\b([وف])(?=(?:لا|لم|لن|ليس|ليست|لست|ما)\b)", r"\1 "),
            (r"\bلا(?=[يتن]\w{3})", "لا "),
        ),
        affixes=r"(?:[وف]?(?:[بك]?ال|لل)|و|[بل](?=.{4}))?(.{2,}?)(?:(?<=...)(?:ه|ات|[يو]ن)|ا)?",
        keeps_accents=False,
    ),
    "ja": Grammar(
        negations=_set("ない 無い ず"),
        function_words=_set("は が を に の で だ です ます"),
    ),
    "zh": Grammar(
        negations=_set("不 没"),
        negatives=_set("未 无 勿"),
        function_words=_set("的 了"),
        rewrites=(
            ("(?:礼拜|周)(?=[一二三四五六日天1-6])", "星期"),
            ("(?<=星期|[今明昨])日", "天"),
            ("[两俩]", "二"),
            ("〇", "零"),
        ),
        number_links=_set("零"),
    ),
}
