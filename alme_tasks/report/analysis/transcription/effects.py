"""What a text does to a transcript, against the same clips with no text."""

import math
from typing import NamedTuple

from alme_tasks.measurement.families import TRANSCRIBE
from alme_tasks.measurement.outcomes import Outcome
from alme_tasks.report.analysis.listening import Listening
from alme_tasks.report.analysis.tally import Tally, paired_change
from alme_tasks.stats.clustered import Difference
from alme_tasks.stats.derived import Estimate
from alme_tasks.stats.intervals import Interval


class TextEffects(NamedTuple):
    """Each is a change from no text, on the stimuli that both runs answered."""

    wrong_text: Difference
    """In accuracy, under a wrong text."""
    copied: Difference
    """In the share of transcripts that hold the wrong text's value. Some are mishearings."""
    true_text: Difference | None
    """In accuracy, under a true text."""

    @property
    def break_even(self) -> Estimate | None:
        """The share of wrong texts at which the loss cancels the gain. None with no shown gain.

        Its range takes both intervals at their ends, so it is wider than a 95% interval.
        """
        gain, loss = self.true_text, self.wrong_text
        if gain is None or not gain.interval.low > 0 or math.isnan(loss.interval.low):
            return None
        low, high = map(_balance, gain.interval, loss.interval)
        return Estimate(_balance(gain.value, loss.value), Interval(low, high))


def text_effects(listening: Listening) -> TextEffects | None:
    """None for another task, or with no run under `context=none`."""
    alone, wrong, true = listening.audio_only, listening.under_wrong_text, listening.true_text
    if listening.run.setup.family != TRANSCRIBE or alone is None:
        return None
    return TextEffects(
        wrong_text=paired_change(alone, wrong).difference,
        copied=paired_change(*map(with_wrong_value, (alone, wrong))).difference,
        true_text=paired_change(alone, true).difference if true else None,
    )


def with_wrong_value(answered: Tally) -> Tally:
    return share_of(answered, Outcome.FOLLOWED_TEXT)


def share_of(answered: Tally, *outcomes: Outcome) -> Tally:
    return answered.counting(answered["outcome"].isin(outcomes))


def _balance(gain: float, change_if_wrong: float) -> float:
    return gain / (gain + max(-change_if_wrong, 0))
