"""The answer fields of a reply's JSON and near-JSON objects, found in one pass.

A parser that repairs JSON will not do: it completes a value that was cut off, and keeps one of
two answers that disagree. Here every answer is kept as it was written.
"""

import re
from dataclasses import dataclass, field

from alme_tasks.scorers.replies.folding import (
    DOUBLE_QUOTES,
    INVISIBLE,
    QUOTES,
    SINGLE_QUOTES,
    unescape,
)

ANSWER_LABEL = (
    r"(?:(?:final|correct)[ _]?)?answer|(?:final|correct)[ _]?(?:choice|option)"
    r"|(?:(?:endgültige|richtige|korrekte) )?antwort|(?:bonne )?r[ée]ponse(?: finale| correcte)?"
    r"|risposta(?: finale| corretta| giusta| esatta)?|resposta(?: final| correta| certa)?"
    r"|(?:ال)?(?:[إا]جابة|جواب)(?: النهائية?| الصحيحة?)?"
    r"|(?:最终|最終的?な?|正确|正確|正しい|我的)?(?:答案|回答|解答|答え)|正解|答(?=[:：])"
)
_ANSWER_KEY = re.compile(rf"{ANSWER_LABEL}|(?:final[ _]?)?verdict", re.IGNORECASE)
# An object under any other key, such as "rationale" or "alternatives", is not the model's answer.
_WRAPPER_KEY = re.compile(
    r"(?:final[ _]?)?(?:response|result|output|answer)s?|data|json|reply|content|message|arguments",
    re.IGNORECASE,
)

_GAP = rf"(?:\s|{INVISIBLE.pattern})*+"
_QUOTED_KEY = rf'(?:"[^"\n]{{0,200}}+"|[{QUOTES}][^{QUOTES}\n]{{1,40}}+[{QUOTES}]){_GAP}[:：]'
_BARE_KEY = r"\w[\w ]{0,30}+[:：]"
_KEY_CUT_SHORT = rf"[{QUOTES}][^{QUOTES}\n]{{0,40}}+[{QUOTES}]?\s*+\Z"
_COMMA = "[,，،、;]"
_NEXT_MEMBER = rf"{_COMMA}{_GAP}(?:{_QUOTED_KEY}|{_BARE_KEY}|{_KEY_CUT_SHORT}|[}}｝]|//|#)"
# A quote ends a string only before one of these. Any other is a quote that was left unescaped.
_AFTER_STRING = (
    rf"{_GAP}(?:[}}｝]|{_NEXT_MEMBER}|{_QUOTED_KEY}|{_COMMA}\s*+\Z|//|```)|[ ,\r]*+\n\s*+\{{"
)

_OBJECT = re.compile(rf"[{{｛]{_GAP}(?:{_QUOTED_KEY}|{_BARE_KEY})")
_ESCAPED_OBJECT = re.compile(r'"?\{\s*+\\[n"]')
_BRACELESS = re.compile(rf'"answer"\s*+:[^\n]{{1,400}}?{_NEXT_MEMBER}', re.IGNORECASE)
_TOKEN = re.compile(
    rf"(?P<key>{_QUOTED_KEY}|(?<=[{{｛,，\n])[ \t]*+{_BARE_KEY}){_GAP}"
    r'|(?P<opening>[{｛\[])|(?P<closing>[}｝\]])|"(?:[^"\\\n]|\\.)*+"?'
)
_ONLY_MEMBER = re.compile(
    rf"(?:```(?:json)?\s*+)?\{{\s*+(?P<key>{_QUOTED_KEY})\s*+"
    r"""(?P<value>"[^"]*+"|'[^']*+'|[\d.-]++)\s*+\}\s*+(?:```)?"""
)
_NESTED = re.compile(r"[{｛]|\[\s*+[{｛]")
_BARE_VALUE_END = re.compile(rf"[}}｝\n]|{_NEXT_MEMBER}")


def _string_end(quotes: str, also_before: str = "(?!)") -> re.Pattern[str]:
    # A string that was never closed must not swallow the next object, or the answer's line.
    closed = rf"[{quotes}](?={_AFTER_STRING}|{also_before})"
    unclosed = rf'(?=\}}[ \r]*+\n\s*+[{{`]|\n[ \t]*+"(?i:{ANSWER_LABEL}|verdict)" ?:)'
    return re.compile(rf"\\.|(?P<end>{closed}|{unclosed})", re.DOTALL)


_JSON_STRING_END = _string_end('"')
_DOUBLE_QUOTED_END = _string_end(DOUBLE_QUOTES, r"[ ,\r]*+(?:\n|\Z)")
# Not at the end of the reply, where 'can' may be the start of 'can't'.
_SINGLE_QUOTED_END = _string_end(SINGLE_QUOTES, r"[ ,\r]*+\n")


@dataclass
class Objects:
    """A reply's JSON answer fields, and the prose around them.

    Attributes:
        answers: The value of each answer field that was written to its end.
        fragment: The start of an answer in which the reply ended, if it did.
        prose: The text before, between and after the objects. Never an empty list.
        unfinished: Whether the reply ended inside an object.
        only_member: The key and the value, if the reply is nothing but an object with one member.
    """

    answers: list[str] = field(default_factory=list)
    fragment: str | None = None
    prose: list[str] = field(default_factory=list)
    unfinished: bool = False
    only_member: tuple[str, str] | None = None


def find_objects(text: str) -> Objects:
    """Take apart a reply from which reasoning has been removed."""
    if _ESCAPED_OBJECT.match(text):
        text = unescape(text)
    elif _BRACELESS.match(text):
        text = "{" + text
    member = _ONLY_MEMBER.fullmatch(text)
    found = Objects(only_member=(member["key"], member["value"]) if member else None)
    position = 0
    while start := _OBJECT.search(text, position):
        found.prose.append(text[position : start.start()])
        position = _read_object(text, start.start(), found)
    found.prose.append(text[position:])
    return found


def _read_object(text: str, position: int, found: Objects) -> int:
    """Add to `found` the answers of the object at `position`, and return where it ends."""
    may_answer: list[bool] = []  # One for each open bracket: a stack, so depth costs no recursion.
    aside_at = -1
    while token := _TOKEN.search(text, position):
        position = token.end()
        if token["opening"]:
            may_answer.append(all(may_answer[-1:]) and token.start() != aside_at)
        elif token["closing"]:
            may_answer.pop()
            if not may_answer:
                return position
        elif token["key"]:
            key = INVISIBLE.sub("", token["key"]).strip(QUOTES + ":：* \t\r\n")
            if may_answer[-1] and _ANSWER_KEY.fullmatch(key) and not _NESTED.match(text, position):
                position = _read_answer(text, position, found)
            elif text.startswith(tuple(QUOTES), position):
                _, position = _read_string(text, position, is_answer=False)
            elif not _WRAPPER_KEY.fullmatch(key):
                aside_at = position
    found.unfinished = not text.rstrip("` \r\n").endswith("}")
    return len(text)


def _read_string(text: str, start: int, *, is_answer: bool) -> tuple[str | None, int]:
    """The string whose quote is at `start`, or None if it never ends; and where reading stopped."""
    if text[start] in SINGLE_QUOTES:
        ending = _SINGLE_QUOTED_END
    else:
        ending = _JSON_STRING_END if text[start] == '"' and not is_answer else _DOUBLE_QUOTED_END
    for stop in ending.finditer(text, start + 1):
        if stop["end"] is not None:
            return text[start + 1 : stop.start()], stop.end()
    return None, len(text)


def _read_answer(text: str, start: int, found: Objects) -> int:
    if text.startswith(tuple(QUOTES), start):
        value, end = _read_string(text, start, is_answer=True)
        if value is None:
            found.fragment = unescape(text[start + 1 :])
        else:
            found.answers.append(unescape(value))
        return end
    stop = _BARE_VALUE_END.search(text, start)
    if text.startswith("[", start):  # A list may run over several lines.
        bracket = text.find("]", start)
        stop = _BARE_VALUE_END.search(text, bracket) if bracket >= 0 else None
    if stop is None:
        found.fragment = text[start:]
        return len(text)
    value = text[start : stop.start()].strip().removesuffix(",")
    # JSON's null is no answer, even where a choice is German for zero.
    found.answers.append("" if value in ("null", "None") else value)
    return stop.start()
