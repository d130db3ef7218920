"""The choice that a plain sentence names, for `match=mention`."""

import re
from collections.abc import Sequence

from alme_tasks.scorers.replies import prose
from alme_tasks.scorers.replies.folding import phrases, plain
from alme_tasks.scorers.replies.refusals import refuses

_SENTENCE_END = re.compile(r"""(?<=[.!?؟])["”'*]{0,3}\s+(?![a-z\d])|(?<=[。！？])|\n""")
_OR = phrases(r"\b(?:or|either|oder|ou|oppure|أو|أم)\b|または|或|还是|~~")
_CONTRAST = phrases(
    r"\b(?:but|however|(?:al)?though|whereas|while|yet|aber|jedoch|mais|ma|mas|و?لكن\w*)\b"
    r"|但|不过|しかし|ですが|ますが"
)
# Models often reply in English, whatever the question's language.
_ENGLISH_NOT = phrases(r"n't\b|\b(?:not|cannot|never|neither)\b")
# Stands for the choice in the words around it.
_CHOICE = "§"
# These make it another value than the choice: a bound, an exception or a neighbour.
_BOUND = phrases(
    r"(?:\b(?:(?:more|less|fewer|greater) than|anything but|at (?:least|most)|between \w+ and"
    r"|up to|almost|nearly|hardly|(?:is|are|'s|just|^) ?(?:over|under)|unlike|used to be"
    r"|(?:differs|different|far) from|contradicts|(?:day|week|month|year) (?:after|before)"
    r"|(?:mehr|weniger) als|mindestens|höchstens|ausser|zwischen \w+ und"
    r"|(?:plus|moins|mais|menos) de|au (?:moins|plus)|sauf|entre \w+ et?"
    r"|(?:più|meno) di|almeno|tranne|tra \w+ e|(?:pelo|tudo) menos|exceto"
    r"|(?:أكثر|أقل) من|إلا) |少なくとも|至少|最多|超过|除了)"
    rf"\W?[{_CHOICE}\d]|{_CHOICE}\W? (?:and a half|hundred|thousand|plus\b(?! \w))"
    rf"|{_CHOICE}(?:以上|以下|以外|より|は違)"
)
# Each is also "a", or a pronoun, where a word follows it.
_ARTICLES = frozenset({"ein", "eine", "einen", "un", "une", "uno", "una", "um", "uma"})
_TAKEN_BACK = phrases(
    r"\b(?:that|this|which) is (?:wrong|incorrect|not (?:right|correct))\b|\bi disagree"
    r"|\A\W*+(?:neither|none of (?:these|them|the (?:above|options|choices)))[.,;:]"
)
# Words about the reply itself, in which "3" or "can" is no choice.
_OWN_WORDS = re.compile(
    r"^[*# ]{0,6}+\d{1,2}[.)] (?=.*+\n)|(?<=\n)[*# ]{0,6}+\d{1,2}[.)] |\b(?:step|speaker) \d\b"
    r"|\bI (?:can|could|do|did|will)(?: clearly)? (?=hear|tell|say|confirm|listen|answer)"
    r"|\byes[,!] (?=I (?:can|understand|listened|will)\b)|\b(?:you are|you're|that's) right\b"
    r"|\bone (?=of the\b|would\b|cannot\b)|\b\w++(?= (?:seconds long|out of (?:ten|10))\b)",
    re.IGNORECASE,
)
_THEREFORE = phrases(rf"\W*+(?:{prose.LEAD_IN}|in conclusion|based on this analysis)[,，、، ]")


class Mentions:
    """Finds one question's choices in sentences, by meaning."""

    def __init__(self, choices: Sequence[str], language: str) -> None:
        from alme_tasks.text import values  # The other rules need only the standard library.

        self._values = values
        self._choices, self._language = choices, language

    def named(self, text: str) -> list[str]:
        """The choices that a text names, to affirm them or not."""
        return self._values.mentioned(_OWN_WORDS.sub(" ", text), self._choices, self._language)

    def choice(self, text: str) -> str | None:
        """The only choice that a text names, if it gives it as its own answer."""
        named = [] if prose.CUT in text else self.named(text)
        if len(named) != 1 or self._values.denied(text, named[0], self._language):
            return None
        choice = named[0]
        around = _around(choice, text)
        if refuses(around) or prose.second_thoughts(f"_ {around}") or _TAKEN_BACK.search(around):
            return None
        sentences = list(dict.fromkeys(filter(str.strip, _SENTENCE_END.split(text))))
        naming = [each for each in sentences if self.named(each)] or [text]
        if not self._asserts(naming[-1], choice):
            return None
        # "The transcript says five" is an answer only where the reply has nothing else to say.
        is_report = all(prose.WRITTEN.search(each) for each in naming)
        has_more = len(sentences) > 1 or _CONTRAST.search(around) or prose.HEARD.search(around)
        return None if is_report and has_more else choice

    def conclusion(self, text: str) -> str | None:
        """The choice in a closing "Therefore, …", after reasoning that may have named both."""
        sentences = [each for each in _SENTENCE_END.split(text) if any(map(str.isalnum, each))]
        if sentences and any(
            prose.is_letter(each.value) for each in prose.statements(sentences[-1])
        ):
            sentences.pop()
        last = sentences[-1] if sentences else ""
        # After both choices, a last word on the transcript may be there to dismiss it.
        concludes = _THEREFORE.match(plain(last)) and not prose.WRITTEN.search(last)
        return self.choice(last) if concludes and not refuses(text) else None

    def _asserts(self, sentence: str, choice: str) -> bool:
        """Whether a sentence is no question, condition, negation or list of alternatives."""
        around = _around(choice, sentence)
        return not (
            any(each.search(around) for each in (_OR, _BOUND, prose.NOT_THE_ANSWER))
            or (plain(choice) in _ARTICLES and re.search(rf"{_CHOICE} \w", around))
            or len(self._values.alternatives(around, self._language)) > 1
            or self._values.asks(around, self._language)
            or self._values.negated(sentence.replace(": ", " "), choice, self._language)
            or (not self._language.upper().startswith("EN") and _ENGLISH_NOT.search(around))
        )


def _around(choice: str, text: str) -> str:
    """A text less the choice's own words, which are no hedge whatever they are."""
    own = re.escape(plain(choice).strip(". "))
    return re.sub(rf"(?<![a-z]){own}(?![a-z])", _CHOICE, plain(text))
