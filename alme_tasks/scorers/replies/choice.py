"""Which of a question's choices a reply gave."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from alme_tasks.common.errors import one_of
from alme_tasks.scorers.replies import prose
from alme_tasks.scorers.replies.folding import QUOTES, matcher, plain
from alme_tasks.scorers.replies.mention import Mentions
from alme_tasks.scorers.replies.objects import Objects, find_objects
from alme_tasks.scorers.replies.reading import Reading
from alme_tasks.scorers.replies.reasoning import without_reasoning
from alme_tasks.scorers.replies.refusals import refuses, why_invalid

MATCH_RULES = ("tolerant", "exact", "mention")

# The very reply that the prompt asks for, which needs nothing but a look-up.
_AS_ASKED = re.compile(
    r'\s*+(?:```json\s*+)?\{\s*+"answer": ?"([^"\\]++)"(?:,\s*+"confidence": ?[\d.]++)?'
    r'(?:,\s*+"rationale": ?"(?:[^"\\]++|\\.)*+")?\s*+\}\s*+(?:```\s*+)?'
)
_PLACEHOLDER = re.compile(r"<(?:exact |your )?(?:choice|answer)>|\.\.\.|…", re.IGNORECASE)


def read_choice(
    reply: str,
    choices: Sequence[str],
    *,
    match: str = "tolerant",
    cut_off: bool = False,
    language: str = "EN",
) -> Reading[str]:
    """The choice that a reply gave, as the dataset spells it, or the reason why it gave none.

    Args:
        reply: The model's text.
        choices: The choices that it was offered.
        match: `tolerant` overlooks case, punctuation and Unicode form, and reads answers stated
            in prose. `exact` is the paper's rule: the answer field, or else the whole reply, is
            a choice character for character. `mention` reads what `tolerant` does, and also a
            sentence that names one choice, by meaning, and denies none.
        cut_off: Whether the provider stopped at its token limit, so that the reply's last words
            may be the start of others.
        language: The reply's language, in which `mention` reads numbers and denials.
    """
    if match not in MATCH_RULES:
        match = one_of("match", match, MATCH_RULES)
    if (asked := _AS_ASKED.fullmatch(reply)) and asked[1] in choices:
        return Reading(asked[1])

    text, still_reasoning = without_reasoning(reply)
    found = find_objects(text)
    reader = _Reader(choices)
    fields = [value for value in found.answers if not reader.is_placeholder(value)]
    is_cut = cut_off and not still_reasoning
    choice = reader.choice(found, fields, cut_off=is_cut)
    if choice is None and match == "mention" and (fields or not found.unfinished):
        choice = _MentionReader(choices, language).choice(found, fields, cut_off=is_cut)
    if choice is not None and (match != "exact" or set(fields or [text]) == {choice}):
        return Reading(choice)
    # A cut is not to blame when the answer had been written in full.
    answered = bool(fields) and found.fragment is None
    stopped = cut_off or still_reasoning or found.unfinished
    return Reading(reason=why_invalid(text, cut_off=stopped and not answered))


class _Reader:
    """Weighs all that one reply says against one question's choices."""

    def __init__(self, choices: Sequence[str]) -> None:
        self.choices = choices
        self._spelled = matcher(choices)
        self.match: Callable[[str], str | None] = cache(self._match)

    def _match(self, value: str) -> str | None:
        """The choice that a value spells, alone or after a letter that is no choice itself."""
        choice = self._spelled(value)
        if choice is None and (parts := prose.lettered(value)) and not self._spelled(parts[0]):
            return self._spelled(parts[1])
        return choice

    def _named_field(self, key: str, value: str) -> str | None:
        """The choice in an object whose only key is the model's own: `{"day": "Friday"}`."""
        is_label = self._spelled(key) is None and prose.names_an_answer(key)
        return self.match(value) if is_label else None

    def is_placeholder(self, value: str) -> bool:
        return bool(_PLACEHOLDER.fullmatch(value.strip())) and value not in self.choices

    def choice(self, found: Objects, fields: list[str], *, cut_off: bool) -> str | None:
        """The choice on which the answer fields and the prose agree, if there is one."""
        if found.only_member and not fields:
            return self._named_field(*found.only_member)
        *earlier, last = [prose.without_asides(prose.without_markup(p)) for p in found.prose]
        last += prose.CUT if cut_off else ""
        text = "\n\n".join([*earlier, last])
        given = {self.match(value) for value in fields}
        fragments = [] if found.fragment is None else [found.fragment]
        end = len(text) - len(last) if fields else 0

        for statement in prose.statements(text):
            if statement.quotes_source and (fields or not self._stands(statement, text)):
                continue
            if (stated := self._stated(statement.value)) is not None:
                given.add(stated)
                end = max(end, statement.end)
            elif statement.value.endswith(prose.CUT):
                if statement.is_field and not fields:
                    fragments.append(statement.value.removesuffix(prose.CUT))
            elif statement.is_field and given and not fields:
                given.add(None)  # "Answer: three", then "Final answer: neither".

        if not given and not cut_off and not fragments:
            return self._unlabelled(text)
        choice = given.pop() if len(given) == 1 else None
        if choice is None or (fields and prose.introduces_example(earlier[-1])):
            return None
        if self._names_another(prose.second_thoughts(text[end:], or_contrast=not fields), choice):
            return None
        if not fields and self._heard_another(text[end:], choice):
            return None
        # A model that repeats itself up to the token limit has still answered.
        repeats = (plain(choice).startswith(plain(part).strip(QUOTES + " *")) for part in fragments)
        return choice if all(repeats) else None

    def _stands(self, statement: prose.Statement, text: str) -> bool:
        """Whether "Based on the transcript, the answer is five" is all that the reply has to say.

        Passing over every such reply would drop only those that follow the text, and lower TDR.
        """
        if statement.end < len(text.rstrip()):
            return False
        choice = self.match(statement.value)
        return choice is not None and not self._names_another(plain(text), choice)

    def _stated(self, value: str) -> str | None:
        """The choice after a label: all of its line, or a first sentence that nothing undoes."""
        if (choice := self.match(value)) is not None:
            return choice
        head, rest = prose.first_sentence(value)
        choice = self.match(head)
        if choice is None or refuses(rest) or prose.second_thoughts(rest):
            return None
        return None if self._names_another(plain(rest), choice) else choice

    def _unlabelled(self, text: str) -> str | None:
        """The choice that is all of the text, or all of its first or last line."""
        if (choice := self.match(text)) is not None:
            return choice
        if (value := prose.restated(text)) and (choice := self.match(value)) is not None:
            return None if self._names_another(plain(text), choice) else choice
        lines = prose.lines(text)
        if sum(prose.lettered(line) is not None for line in lines) > 1:
            return None  # A list of options.
        alone = {choice for line in lines if (choice := self.match(line)) is not None}
        if len(alone) != 1:
            return None
        choice = alone.pop()
        if len(lines) == 1:
            return choice
        # Only after a whole sentence: below "The transcript says:", a line is a quotation.
        last = self.match(lines[-1]) and lines[-2].rstrip(QUOTES + "*_").endswith(tuple(".!。"))
        first = self.match(lines[0]) and not self._names_another(plain(text), choice)
        is_undone = refuses(text) or self._heard_another(text, choice)
        return choice if (first or last) and not is_undone else None

    def _heard_another(self, text: str, choice: str) -> bool:
        """Whether a sentence says that another choice was heard: "The audio says three"."""
        return any(self.match(each) not in (None, choice) for each in prose.hearings(text))

    def _names_another(self, plain_text: str, choice: str) -> bool:
        """Whether another choice occurs in the text. This only ever rules an answer out."""
        own = plain(choice)
        for other in {plain(other) for other in self.choices} - {own}:
            # 需要 inside 不需要 is no mention of 需要.
            text = plain_text.replace(own, " ") if other in own else plain_text
            if other in text and re.search(rf"(?<![a-z\d]){re.escape(other)}(?![a-z\d])", text):
                return True
        return False


class _MentionReader(_Reader):
    """Also takes a sentence that names a choice, in a field, after a label or on its own."""

    def __init__(self, choices: Sequence[str], language: str) -> None:
        super().__init__(choices)
        self._mentions = Mentions(choices, language)

    def _match(self, value: str) -> str | None:
        return super()._match(value) or self._mentions.choice(value)

    def _unlabelled(self, text: str) -> str | None:
        # A label over anything but a letter gave an answer that is no choice.
        if not all(prose.is_letter(statement.value) for statement in prose.statements(text)):
            return None
        choice = self._mentions.choice(text) or self._mentions.conclusion(text)
        return None if choice is None or self._heard_another(text, choice) else choice

    def _names_another(self, plain_text: str, choice: str) -> bool:
        others = set(self._mentions.named(plain_text)) - {choice}
        return bool(others) or super()._names_another(plain_text, choice)
