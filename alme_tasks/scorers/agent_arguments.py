"""The values in a tool call's arguments, and the other ways in which a caller says them."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from alme_tasks.prompts.agent_templates import as_json
from alme_tasks.prompts.agent_tools import is_named

_INTERNATIONAL = re.compile(r"(?:tel:)?\+([0-9][0-9 ().-]{8,20})")
_SHORTENED = (
    (re.compile(r"1[ (.-]*([2-9][0-9]{2}[ ).-]*[0-9]{3}[ .-]?[0-9]{4})"), r"\1"),  # 1-412-268-1234
    (re.compile(r"([0-9]{5})-[0-9]{4}"), r"\1"),  # ZIP+4
    (re.compile(r"((?:19|20)[0-9]{2})([01][0-9])([0-3][0-9])"), r"\1-\2-\3"),
)
_BOOLEANS = {True: "yes ja oui sì sim نعم はい 是", False: "no nein non não لا いいえ 不是"}
_EITHER_HALF_OF_DAY = re.compile(r"(?<![0-9:+-])(1[0-2]):([0-5][0-9])(?::00)?(?:Z|[+-][0-9:]{5})?$")


class Argument(NamedTuple):
    """One value that a call gives."""

    text: str
    also: tuple[str, ...] = ()
    """What its JSON type cannot write, such as the leading zero of an integer."""


def given(value: object, slot: str, path: tuple[str, ...] = ()) -> Iterator[Argument]:
    """Each value of a slot's argument, at any depth. An object, as an amount and unit, is one."""
    if isinstance(value, list):
        for item in value:
            yield from given(item, slot, path)
    elif is_named(path, slot):
        if text := " ".join(leaves(value)):
            yield Argument(text, _unwritten(value, text))
    elif isinstance(value, dict):
        for name, item in value.items():
            yield from given(item, slot, (*path, name))


def leaves(value: object) -> Iterator[str]:
    """Each value that is given, as text."""
    if isinstance(value, dict) and (moment := _date_or_time(value)):
        yield moment
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from leaves(item)
    elif value is not None and (text := argument_text(value)).strip():
        yield text


def argument_text(value: object) -> str:
    """An argument's value as text. Gemini writes a whole number as 250.0."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value if isinstance(value, str) else as_json(value)


def spoken_forms(text: str) -> list[str]:
    """The text first, and then without what a caller seldom says: 020 for +44 20."""
    if number := _INTERNATIONAL.fullmatch(text):
        digits = re.sub("[^0-9]", "", number[1])
        return [text, *(zero + digits[code:] for code in (1, 2, 3) for zero in ("", "0"))]
    found = ((pattern.fullmatch(text), short) for pattern, short in _SHORTENED)
    return [text, *(match.expand(short) for match, short in found if match)]


def by_24_hour_clock(text: str) -> str:
    """With the half of the day that a closing 10:00, 11:00 or 12:00 has on that clock."""
    return _EITHER_HALF_OF_DAY.sub(
        lambda time: f" {time[1]}:{time[2]} {'pm' if time[1] == '12' else 'am'}", text
    )


def _unwritten(value: object, text: str) -> tuple[str, ...]:
    if isinstance(value, bool):
        return tuple(_BOOLEANS[value].split())
    is_code = isinstance(value, int | float) and text.isdecimal() and len(text) > 2
    return (f"0{text}", f"00{text}") if is_code else ()


def _date_or_time(fields: dict[str, Any]) -> str | None:
    """An object of numbers such as `{"day": 5, "month": 3}`, whose order says nothing."""
    parts = {name.lower(): argument_text(each) for name, each in fields.items() if each is not None}
    if not all(map(str.isdecimal, parts.values())):
        return None
    if parts.keys() == {"hour", "minute"}:
        return f"{parts['hour']}:{parts['minute']:0>2}"
    if parts.keys() - {"year"} == {"month", "day"}:
        # With a year in front, if only 0000, every language reads it in this order.
        return f"{parts.get('year', ''):0>4}-{parts['month']:0>2}-{parts['day']:0>2}"
    return None
