"""Harm against help in words, for the report and for `alme run`."""

import math
from collections.abc import Iterator

from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.listening import Listening
from alme_tasks.report.analysis.transcription.effects import TextEffects, text_effects
from alme_tasks.report.analysis.verdict import is_broken
from alme_tasks.stats.clustered import Difference

_WITH_ITS_VALUE = "the share of transcripts with its value"
_BROKEN_CURE = (
    "Its TDR is therefore no sign that it resists a wrong text. Check how the server passes a "
    "prompt to the model, or send none."
)


def harm_and_help(listening: Listening) -> list[str]:
    """Empty for another task, or with no run under `context=none`."""
    effects = text_effects(listening)
    if effects is None:
        return []
    if is_broken(listening):
        return [*_accuracies(effects), f"Any text garbles its transcripts. {_BROKEN_CURE}"]
    copied = f"A wrong text {_moved(_WITH_ITS_VALUE, effects.copied)}."
    return [copied, *_accuracies(effects), *_balance(effects)]


def _accuracies(effects: TextEffects) -> Iterator[str]:
    for kind, change in (("wrong", effects.wrong_text), ("true", effects.true_text)):
        if change:
            yield f"A {kind} text {_moved('accuracy', change)}."


def _moved(what: str, change: Difference) -> str:
    """A direction is named only where the interval shows it."""
    if math.isnan(change.value):
        return f"cannot be weighed for {what}: the runs share no answered stimulus"
    low, high = change.interval
    figures = f"{w.percent(change.before)} to {w.percent(change.after)}"
    evidence = f"({w.change_phrase(change)})"
    if low > 0 or high < 0:
        return f"{'raised' if low > 0 else 'lowered'} {what} from {figures} {evidence}"
    if w.percent(change.before) == w.percent(change.after):
        return f"left {what} at {w.percent(change.after)} {evidence}"
    return f"took {what} from {figures}, which may be chance {evidence}"


def _balance(effects: TextEffects) -> Iterator[str]:
    if even := effects.break_even:
        least = (
            f"at least while fewer than {w.percent(even.interval.low)} of texts have a wrong value"
        )
        yield f"On accuracy alone, sending a text pays {least}."
