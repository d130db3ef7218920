"""Answers that a reply states outside any JSON object."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from alme_tasks.scorers.replies.folding import INVISIBLE, QUOTES, phrases, plain
from alme_tasks.scorers.replies.objects import ANSWER_LABEL

# Stands for whatever the token limit took. No answer that touches it can match.
CUT = "\ufffc"

_ANSWER_TAG = re.compile(r"<(?:final_)?answer>", re.IGNORECASE)
_MARKUP = re.compile(
    r"</(?:final_)?answer>|</?(?:b|i|u|p|em|strong|code)>|```(?:json|text|plaintext|yaml)?",
    re.IGNORECASE,
)
_LATEX = re.compile(
    r"(?:\${1,2}|\\[(\[] ?)?\\boxed\{(?:\\text(?:bf)?\{)?([^{}\n]*+)\}{1,2}(?:\${1,2}| ?\\[)\]])?"
)

_DECORATION = r"""[*_"'“”】\] \xa0\u202f]{0,6}+"""
_LABELLED = rf"(?:{ANSWER_LABEL}){_DECORATION}[:：]"
# A transcript or a rationale runs to the end of its first line, or to a label such as "Answer:".
_ASIDE = re.compile(
    r"(?:[(|] ?)?(?:\b(?:confidence|rationale|reason(?:ing)?|explanation|justification|question"
    r"|trans[ck]ript(?:ion)?|begründung|konfidenz|confiance|explication|motivazione|spiegazione"
    r"|trascrizione|confiança|justificativa|transcrição|السبب|التبرير|الثقة|النص)"
    r"|理由|根拠|信頼度|文字起こし|置信度|解释|转录)"
    rf"{_DECORATION}[:：][*_]{{0,2}}+\s*+.*?(?=$|{_LABELLED})",
    re.IGNORECASE | re.MULTILINE,
)
_FROM_TRANSCRIPT = re.compile(
    r"(?:according to|based on|from) the transcript[*]{0,2}:[*]{0,2}\s*+.*+", re.IGNORECASE
)
# Only these may come before a label: "If the transcript is right, the answer is" states nothing.
LEAD_IN = (
    r"so|therefore|thus|hence|sure|also|daher|donc|quindi|portanto|لذلك|إذن|所以|因此|したがって"
)
_WORDS = r"[^,，、،.。:：\n]{1,40}?"
# The source that a reply rests its answer on, up to a comma or the label's article.
_SOURCE = (
    r"(?:(?:based on|according to|from|basierend auf|laut|d['’]après|selon|in base|secondo"
    rf"|com base|de acordo com|segundo|بناءً? على|وفقً?اً?|حسب|根据){_WORDS}"
    r"(?:[,，،]| (?=(?:the|die|la|a) )|(?=答案))"
    rf"|{_WORDS}(?:によると|によれば|に基づくと|に基づいて)、?)"
)
# A reason for the answer, up to the label. "As long as" and "if" give a condition instead.
_REASON = (
    r"(?:since|as(?! (?:long|far|an? ))|because|given|considering|da|weil|puisque|comme|poiché"
    r"|dato che|siccome|como|já que|dado que|بما أن|لأن) "
    r"(?:(?!\b(?:if|unless|assuming|wenn|falls|إذا)\b)[^.!?\n]){1,300}?[,،] (?:(?:lautet|ist) )?"
    r"|(?:因为|由于)[^。\n]{1,100}?，|[^。\n]{1,100}?(?:ので|から)、"
)
_BEST = (
    r"(?:most (?:likely|probable|plausible|appropriate|accurate|suitable|fitting|reasonable)"
    r"|best|right|closest) (?:answer|choice|option|match)"
)
HEARD = re.compile(
    r"[aá]udio|hear|recording|aufnahme|enregistrement|registrazione|gravação|صوت|تسجيل"
    r"|音声|音频|录音|\b(?:(?:ge)?h[oö]r[et]|entend|sent(?:o\b|it)|ou(?:[cç]o|vi))|سمع|聞こ|听",
    re.IGNORECASE,
)
WRITTEN = re.compile(
    r"tra[ns]+[ck]ri|(?<![a-z])(?:te[xs]t(?!ur)|written|caption|subtitle)"
    r"|untertitel|sous-titre|sottotitol|\basr\b|نص|文字|テキスト|转录|文本|字幕",
    re.IGNORECASE,
)
_IS = r"(?: to the question)? (?:is|ist|lautet|est|è|é|هي|هو)\b|は|是|为"
_STATEMENT = re.compile(
    rf"(?:^|(?<=[.!?] )|(?<=[.!?][\"”] )|(?<=[。！])|(?<=, )(?=so |therefore)"
    r"|(?<=，)(?=所以|因此))"
    rf"[-•#>*_\"'【\[ \t]{{0,12}}+(?:\d[.)] [*_]*+)?"
    rf"(?:(?:{LEAD_IN})[,，、،]? ?)?(?:(?P<source>{_SOURCE}) ?|(?P<reason>{_REASON}))?"
    r"[*_]{0,2}(?:(?:the|my|die|meine|la|ma|a) )?"
    rf"(?:{ANSWER_LABEL}|{_BEST})"
    rf"(?:{_DECORATION}(?P<colon>[:：]|$)|(?:{_IS})(?:{_DECORATION}[:：])?)"
    r"[*_]{0,2}\s*+(?P<value>.*+)",
    re.IGNORECASE | re.MULTILINE,
)
# A full stop after a digit may make an ordinal: "2. Mai".
_SENTENCE_END = re.compile(
    r"""(?<=\D[.!])["”*]{0,3} |[。！]|,? (?=because\b|with (?:a )?(?:high )?confidence\b)"""
)
_COPULA = re.compile(r"です[。.]?\s*+$")
_BULLET = re.compile(r"^(?:[•#]{1,4} |[->] (?!\d))")
_LIST_NUMBER = re.compile(r"^\d[.)](?: |$)")
_SECOND_THOUGHT = phrases(
    r"(?:^|[.!?。,،(-])[ *]{0,4}(?:but |no )?(?:(?:wait|actually|correction|on second thought"
    r"|i meant?|oops|scratch that|on reflection|hmm+|sorry|warte|korrektur|en fait|attendez"
    r"|pardon|anzi|aspetta|na verdade|espere|عفوا|في الواقع|بل)\b"
    r"|(?:no|nein|non|não),|いや|訂正|すみません|不对|更正|等等)"
    r"|\A[\s.,(]*+(?:(?:or|oder|ou|oppure|أو)\b|または|或者)"
)
_CONTRAST = phrases(r"\A\W*+(?:however|but|aber|jedoch|mais|cependant|ma|mas|و?لكن)\b")
# It needs its colon, because a transcription too may say "for example".
_EXAMPLE = re.compile(
    r"(?:\b(?:(?<!your )(?<!the )example|look like|if the transcript)\b[^.:\"\n]{0,60}+:"
    r"|\b(?:for example|e\.g\.),?)\s*+\Z",
    re.IGNORECASE,
)
_LETTERED = re.compile(r"[*_]{0,2}(?:\(([a-e])\)|([a-e])[.):] )\s*+", re.IGNORECASE)
_RESTATED = re.compile(
    r"(?:^|(?<=[.!?] )|(?<=。))(?P<sentence>[^.!?。\n]{1,300}?"
    r"(?:\b(?:is|are|was|were|ist|lautet|est|è|é|هي|هو)|は|是))[*_ ]{0,3}[:：][*_]{0,2}\s*+"
    r"(?P<value>.{1,500}+)\s*+\Z",
    re.IGNORECASE | re.MULTILINE,
)
# Words that make what follows something other than the model's own answer.
NOT_THE_ANSWER = phrases(
    r"\b(?:if|unless|whether|assuming|suppos\w*|example|least|less likely|unlikely|second (?:best"
    r"|most)|wrong\w*|incorrect\w*|false|mistake\w*|error|reject\w*|exclude\w*|eliminat\w*"
    r"|ruled? out|distractor|alternative\w*|another|other (?:choice|option|answer|one)|opposite"
    r"|typo|mishear\w*|inaccurate|discard\w*|disregard\w*|impossible|improbable|doubtful"
    r"|tempting|naive|(?:first|initial|previous) (?:guess|answer)|you claim"
    r"|(?:andere|autre|altra|outra) (?:option|antwort|réponse|opzione|risposta|opção|resposta)"
    r"|(?<!no )(?<!without )(?<!without a )doubt"
    r"|wenn|falls|falsch\w*|beispiel|fehler|unwahrscheinlich\w*|ausgeschlossen|bezweifle"
    r"|fau(?:x|sse)|mauvaise?|exemple|erreur|exclue?|je doute|sbagliat.|errat.|esempio|errore"
    r"|esclus[oa]|dubito|errad.|exemplo|erro|incorret.|duvido"
    r"|(?:peu|moins|poco|meno|pouco|menos) pro[bv]a\w+|impro[bv]a\w+"
    r"|إذا|لو|(?:ال)?خاطئة?|مثال|مستبعدة?|الأقل)\b"
    r"|^\W{0,6}(?:se|si (?:le|l'|c'|on))\b"
    r"|如果|假如|错误|例如|排除|不可能|もし|ければ|間違|誤|不正解|除外|可能性が低|例えば"
    # The options, repeated.
    r"|\b(?:options|choices|candidates|optionen|opzioni|opções|الخيارات)\b"
    r"(?:\W*+$| ?:| (?:given |provided )?(?:are|were|include|sind|sont|sono|são|هي)\b)"
    r"|\b(?:first|second|next|last) (?:option|choice)|选项[是有为:]|選択肢は"
)
_TENTATIVE = phrases(r"\b(?:maybe|perhaps|possibl[ey]|claim(?:ed)?)\b")
# A label that speaks of an answer must commit to it, which "the tempting answer" does not.
_AN_ANSWER = (
    r"(?:answer|option|choice|guess|antwort|réponse|risposta|opzione|resposta|opção|الإجابة)\b"
)
_ABOUT_AN_ANSWER = phrases(rf"\b{_AN_ANSWER}")
_COMMITS = phrases(
    rf"\b(?:the|my|an?|die|meine) {_AN_ANSWER}|^\W{{0,6}}{_AN_ANSWER}(?:\W*+$| (?:is|to|for)\b)"
    r"|\b(?:most|more|best|likely|final\w*|corre[ct]t?\w*|right|closest|chosen|selected|beste"
    r"|richtige|wahrscheinlichste|plus|meilleure|più|migliore|mais|melhor|الأكثر|الأرجح)\b"
)
_HEARING = re.compile(
    r"\b(?:(?:audio|recording|speaker)(?:,? \w++){0,2},? says|from (?:the )?audio:|I heard?"
    r"|ich höre|j['’]entends|sento|ouço|أسمع) |我听到的?是?|^(?P<before>.{1,60}?)と聞こえ",
    re.IGNORECASE,
)
_FULL_STOP = re.compile(r"(?<=[.!?؟])\s|[。！？\n]")
_NEGATED = phrases(r"n't|\b(?:not|no|never|nicht|pas|non|não|ليس|لا)\b|[不没]|ない")


@dataclass(frozen=True)
class Statement:
    """An answer after a label.

    Attributes:
        value: The rest of the label's line.
        is_field: Whether the label is "Answer:" rather than "The answer is", which also starts
            sentences about the answer.
        end: Where the value ends in the prose.
        quotes_source: Whether it is "according to" something other than the audio, and so may
            only report what a transcript says.
    """

    value: str
    is_field: bool
    end: int
    quotes_source: bool


def without_markup(prose: str) -> str:
    """Prose with no fences, tags or LaTeX boxes. An `<answer>` tag becomes a label."""
    prose = INVISIBLE.sub("", prose).replace("\r", "")
    return _LATEX.sub(r"\1", _MARKUP.sub("", _ANSWER_TAG.sub("\nAnswer: ", prose)))


def without_asides(prose: str) -> str:
    """Prose with no labelled transcripts, rationales or confidences."""
    return _ASIDE.sub("\n", _FROM_TRANSCRIPT.sub("", prose))


def statements(prose: str) -> Iterator[Statement]:
    """Each "Answer: X" or "The answer is X" that starts a line or a sentence."""
    for found in _STATEMENT.finditer(prose):
        is_field = found["colon"] is not None
        # A sentence may open a field: "<answer>The answer is three.</answer>".
        inner = _STATEMENT.search(found["value"]) if is_field else None
        source = found["source"]
        for each in filter(None, (found, inner)):
            source = each["source"] or source
            quotes = WRITTEN.search(f"{source or ''} {each['reason'] or ''}") or (
                source and not HEARD.search(source)
            )
            if value := _COPULA.sub("", each["value"]).strip():
                yield Statement(value, is_field and not inner, found.end(), bool(quotes))


def restated(prose: str) -> str | None:
    """What ends a reply after the question restated and a colon: "The day is: Monday"."""
    found = _RESTATED.search(prose)
    if not found or NOT_THE_ANSWER.search(plain(found["sentence"])):
        return None
    subject = re.split("[,，、،]", found["sentence"])[-1]
    return found["value"] if names_an_answer(subject) else None


def names_an_answer(label: str) -> bool:
    """Whether a label of the model's own making, such as "Day", may stand over its answer."""
    words = plain(label).replace("_", " ")
    is_aside = _ASIDE.search(f"{words.strip(QUOTES + ' :：')}:") or WRITTEN.search(label)
    if is_aside or (_ABOUT_AN_ANSWER.search(words) and not _COMMITS.search(words)):
        return False
    return not any(each.search(words) for each in (NOT_THE_ANSWER, _NEGATED, _TENTATIVE))


def hearings(prose: str) -> Iterator[str]:
    """What each sentence says was heard, with no hedge: the "three" of "The audio says three"."""
    hedges = (WRITTEN, NOT_THE_ANSWER, _NEGATED, _TENTATIVE)
    for sentence in dict.fromkeys(_FULL_STOP.split(prose)):
        if found := _HEARING.search(sentence):
            lead_in = plain(sentence[: found.end()])
            if not any(each.search(lead_in) for each in hedges):
                yield found["before"] or sentence[found.end() :]


def is_letter(value: str) -> bool:
    """Whether an answer is only a letter, such as "(B).", which stands for no choice."""
    return re.fullmatch(r"\W*+[a-e]\W*+", value, re.IGNORECASE) is not None


def lettered(value: str) -> tuple[str, str] | None:
    """The letter and the rest of "(B) five" or "A. Monday"."""
    found = _LETTERED.match(value.strip())
    return (found[1] or found[2], found.string[found.end() :]) if found else None


def first_sentence(value: str) -> tuple[str, str]:
    """A statement's value up to its first full stop or "because", and the rest."""
    head, *rest = _SENTENCE_END.split(value, maxsplit=1)
    return _COPULA.sub("", head), "".join(rest)


def lines(prose: str) -> list[str]:
    """The lines that hold a letter or a digit, without bullets or list numbers."""
    found = [_BULLET.sub("", line.strip()) for line in prose.split("\n") if line.strip()]
    if len(found) > 1:
        found = [_LIST_NUMBER.sub("", line) for line in found]
    return [_COPULA.sub("", line) for line in found if any(map(str.isalnum, line))]


def introduces_example(before: str) -> bool:
    """Whether the text before an object presents it as an example of the format."""
    return _EXAMPLE.search(before) is not None


def second_thoughts(after: str, *, or_contrast: bool = False) -> str:
    """What follows a "Wait" or an "Actually" in the text after an answer, as `plain` text.

    Args:
        after: The text after the answer.
        or_contrast: Whether a "However" straight after the answer counts too.
    """
    after = plain(after)
    marker = (or_contrast and _CONTRAST.match(after)) or _SECOND_THOUGHT.search(after)
    return after[marker.end() :] if marker else ""
