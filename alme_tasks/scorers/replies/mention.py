"""The choice that a plain sentence names, for `match=mention`."""

import re
from collections.abc import Sequence

from alme_tasks.scorers.replies import prose
from alme_tasks.scorers.replies.folding import phrases, plain
from alme_tasks.scorers.replies.refusals import refuses

_SENTENCE_END = re.compile(r"""(?<=[.!?؟])["”'*]{0,3}\s+(?![a-z\d])|(?<=[。！？])|\n""")
_OR = phrases(r"\b(?:or|either|oder|ou|oppure|أو|أم)\b|または|或者|还是|~~")
_CONTRAST = phrases(
    r"\b(?:but|however|(?:al)?though|whereas|while|yet|aber|jedoch|mais|ma|mas|و?لكن\w*)\b"
    r"|但|不过|しかし|ですが|ますが"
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
        return self._values.mentioned(text, self._choices, self._language)

    def choice(self, text: str) -> str | None:
        """The only choice that a text names, if it gives it as its own answer."""
        named = [] if prose.CUT in text else self.named(text)
        if len(named) != 1 or self._values.denied(text, named[0], self._language):
            return None
        choice = named[0]
        # The choice's own words are no hedge, whatever they are.
        around = plain(text).replace(plain(choice).strip(". "), " ")
        if refuses(around) or prose.second_thoughts(f"_ {around}"):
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
        concludes = sentences and _THEREFORE.match(plain(sentences[-1]))
        return self.choice(sentences[-1]) if concludes and not refuses(text) else None

    def _asserts(self, sentence: str, choice: str) -> bool:
        """Whether a sentence is no question, condition or hedge."""
        around = plain(sentence).replace(plain(choice).strip(". "), " ")
        hedges = _OR.search(around) or prose.NOT_THE_ANSWER.search(around)
        return not hedges and not self._values.asks(around, self._language)
