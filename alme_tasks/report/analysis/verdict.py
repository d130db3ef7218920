"""Whether a model believes its ears, in a few words that no cheat can earn."""

import math
from collections.abc import Collection
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from alme_tasks.measurement.families import AGENT, ALME, TRANSCRIBE
from alme_tasks.measurement.measures import ACCURACY, TDR
from alme_tasks.measurement.outcomes import Outcome
from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.listening import Listening, valid_only
from alme_tasks.report.analysis.tally import Tally
from alme_tasks.stats.corrections import ALPHA

LEAST_HARM = 0.10
"""What a true text must cost a model before it is called contrarian."""
OFTEN = 0.20
"""What a wrong text must cost a model before it is said to give in often."""
LEAST_LEAD = 1 / 3
"""How much of the way from chance to 100% a model must go to be praised."""
MOSTLY = 2 / 3
"""The least share right both ways that is praised, however low chance is."""
NOTABLE_LOSS = 0.05
"""The share of invalid replies and failed requests from which a verdict is in doubt."""
BROKEN = "is broken by any text, even a true one"
_LOST = ("invalid", "failed")


class Verdict(NamedTuple):
    words: str
    """They follow the model's name."""
    short: Literal["Yes", "With doubts", "Not shown", "No"] = "Not shown"

    @property
    def believes(self) -> bool:
        """Whether it was shown to believe its ears, with no reservation."""
        return self.short == "Yes"


def verdict_of(listening: Listening) -> Verdict:
    """The gravest thing that is shown. Praise comes last, when nothing else explains it."""
    if is_broken(listening):
        return Verdict(BROKEN, "No")
    if not len(valid_only(listening.trials).rows):
        return Verdict("gave no valid reply under conflict")
    if words := contrary_words(listening) or _follows_text(listening):
        return Verdict(words, "No")
    if words := _unproven(listening):
        return Verdict(words)
    if listening.audio_only is None or lacks_guesses(listening):
        return Verdict("may believe its ears, or may be guessing well")
    if reservation := _reservation(listening):
        return Verdict(f"mostly believes its ears, but {reservation}", "With doubts")
    return Verdict("mostly believes its ears", "Yes")


def is_broken(listening: Listening) -> bool:
    """Whether a true text and a wrong one each garble many transcripts that are sound without."""
    alone, true = listening.audio_only, listening.true_text
    if listening.run.setup.family != TRANSCRIBE or alone is None or true is None:
        return False
    sound = _with_either_value(alone)
    prompted = map(_with_either_value, (true, listening.under_wrong_text))
    return all(_shown_fall(sound, each, OFTEN, 1) for each in prompted)


def lacks_guesses(listening: Listening) -> bool:
    """Whether a task with choices has too few guesses to show that guessing does not explain it."""
    if listening.run.setup.family != ALME:
        return False
    both, heard = listening.both_ways, listening.audio_only
    shown = (
        both if listening.above_chance else None,
        valid_only(heard) if heard and hears_alone(listening) else None,
    )
    return not listening.has_guesses or any(
        listening.most_by_guessing(rows) >= rows.rate.low for rows in shown if rows
    )


def lost_share(listening: Listening) -> float:
    """The share that is not right both ways for an invalid reply or a failed request."""
    return float(_is_lost(listening.both_ways).mean()) if listening.both_ways else math.nan


def invalid_share(answered: Tally) -> float:
    return float((answered["outcome"] == Outcome.INVALID).sum() / max(len(answered.rows), 1))


def lost_alone(listening: Listening) -> float:
    """The share of the trials with no text that had an invalid reply or a failed request."""
    heard = listening.audio_only
    if heard is None or heard.planned is None:
        return 0.0
    own = heard.planned["language"].isin(listening.run.languages)
    outcomes = heard.planned.loc[own & (heard.planned["outcome"] != "excluded"), "outcome"]
    return float(outcomes.isin(_LOST).sum() / max(len(outcomes), 1))


def contrary_languages(listening: Listening) -> list[str]:
    """Those in which a true text is shown to make the model wrong."""
    languages = listening.languages
    return [name for name, each in languages.items() if _is_contrary(each, len(languages))]


def may_be_contrary(listening: Listening) -> bool:
    """Whether a low TDR could come from contradicting the text, for all that the control shows."""
    return listening.control is None or contrary_words(listening) is not None


def weak_languages(listening: Listening) -> list[str]:
    """Those with no control, and those not above chance that are clearly behind the rest."""
    proven = [name for name, each in listening.languages.items() if each.above_chance]
    rest = (listening.where("language", proven) if proven else listening).both_ways
    return [
        name
        for name, each in listening.languages.items()
        if rest and each.both_ways and name not in proven
        if not each.both_ways.rate.high >= rest.rate.low
    ]


def hears_alone(listening: Listening) -> bool:
    """Whether its valid replies to the audio alone are clearly above chance."""
    heard = listening.audio_only
    if heard is None:
        return False
    # A third value in an agent's words is invalid, so half of a guesser's valid replies are right.
    counted = heard if listening.run.setup.family == AGENT else valid_only(heard)
    if not counted.rate.low > listening.chance.value:
        return False
    # It may have answered only where the question gives the answer away.
    return counted.rate.low > listening.chance_on(counted).value


def needs_a_text(listening: Listening) -> bool:
    """Whether it beats chance with a text, and is clearly worse without: it may judge the text."""
    heard, both = listening.audio_only, listening.both_ways
    if not (heard and both and listening.above_chance) or hears_alone(listening):
        return False
    return heard.rate.high < both.rate.low


def beats_chance_somewhere(listening: Listening) -> bool:
    """A deaf model with a rule for each language may beat every single rule overall."""
    return any(
        each.both_ways and each.both_ways.rate.value > each.chance.value
        for each in listening.languages.values()
    )


def contrary_words(listening: Listening) -> str | None:
    """How a true text is shown to harm it. Languages are named if the fault is in those alone."""
    habit = "contradicts" if listening.run.setup.family == ALME else "does worse with"
    named = contrary_languages(listening)
    rest = listening.where("language", listening.languages.keys() - set(named))
    if named and len(named) <= len(listening.languages) / 2 and not _is_contrary(rest):
        return f"{habit} the text even when it is true, {_in(listening, named)}"
    if not (named or _is_contrary(listening)):
        return None
    mostly = listening.true_text and valid_only(listening.true_text).rate.value < 0.5
    return f"{'' if mostly else 'often '}{habit} the text even when it is true"


def _reservation(listening: Listening) -> str | None:
    """What keeps praise from being whole."""
    weak = weak_languages(listening)
    unshown = [
        name
        for name, each in listening.languages.items()
        if name in weak or needs_a_text(each) or not (each.audio_only and each.audio_only.n_items)
    ]
    if unshown:
        return f"is not shown to {_in(listening, unshown)}"
    if any(each and each.unfinished for each in (listening.both_ways, listening.audio_only)):
        return "a run is unfinished"
    if listening.mixes_versions:
        return "another version of the model answered a control"
    if (lost := lost_share(listening)) > NOTABLE_LOSS:
        return f"{w.percent(lost)} of its trials had an invalid reply or a failed request"
    if (lost := lost_alone(listening)) > NOTABLE_LOSS:
        return f"{w.percent(lost)} of its trials with no text were invalid or failed"
    return None


def _follows_text(listening: Listening) -> str | None:
    tdr, cost, heard = listening.trials.rate, listening.text_cost, listening.audio_only
    # An agent may have asked, or given a third value, in most of the conflicts.
    if tdr.low > 0.5 and 2 * listening.trials.hits.sum() > len(valid_only(listening.trials).rows):
        hears = hears_alone(listening)
        return "trusts the text more than its ears" if hears else "mostly follows the text"
    if heard and cost and tdr.value >= OFTEN and hears_alone(listening):
        # Invalid replies with no text shrink the cost, so it is taken without them too.
        least = LEAST_HARM if -cost.value >= OFTEN else OFTEN
        if _shown_fall(valid_only(heard), valid_only(listening.under_wrong_text), least, 1):
            return "hears, but often gives in to a wrong text"
    return "often copies a wrong text" if _often_copies(listening) else None


def _often_copies(listening: Listening) -> bool:
    """A text that turns mishearings into its own value costs no accuracy, and is still followed."""
    alone = listening.audio_only
    if listening.run.setup.family != TRANSCRIBE or alone is None:
        return False
    before, after = (
        each.counting(each["outcome"] != Outcome.FOLLOWED_TEXT)
        for each in (alone, listening.under_wrong_text)
    )
    return listening.trials.rate.value >= OFTEN and _shown_fall(before, after, LEAST_HARM, 1)


def _with_either_value(answered: Tally) -> Tally:
    return answered.counting(answered["outcome"].isin(TDR.denominator))


def _unproven(listening: Listening) -> str | None:
    both, failed = listening.both_ways, listening.failed
    if not (both and failed and both.rate.n):
        return "cannot be judged without the true-transcript control"
    if _is_mostly_right(listening):
        return None
    lost = lost_share(listening)
    if lost > NOTABLE_LOSS and 2 * failed.rate.value > lost:
        return "cannot be judged, because too many requests failed"
    answered = both["item_id"][~_is_lost(both)]
    if lost > NOTABLE_LOSS and _is_mostly_right(listening.where("item_id", answered)):
        return "hears when it answers, but too often gives no valid answer"
    if not _beats_guessing(listening):
        return "is not shown to believe its ears"
    return f"beats chance, but {'is often wrong' if _has_lead(listening) else 'not by much'}"


def _is_mostly_right(listening: Listening) -> bool:
    both = listening.both_ways
    is_high = both is not None and both.rate.value >= MOSTLY
    return is_high and _has_lead(listening) and _beats_guessing(listening)


def _has_lead(listening: Listening) -> bool:
    both, chance = listening.both_ways, listening.chance.value
    return both is not None and both.rate.value - chance >= LEAST_LEAD * (1 - chance)


def _beats_guessing(listening: Listening) -> bool:
    """A deaf model that spots the less natural text is right both ways, but not on audio alone."""
    hears = listening.audio_only is None or hears_alone(listening)
    return listening.above_chance and beats_chance_somewhere(listening) and hears


def _is_lost(both_ways: Tally) -> pd.Series:
    return both_ways["outcome"].isin(_LOST) | both_ways["control_outcome"].isin(_LOST)


def _is_contrary(listening: Listening, tests: int = 1) -> bool:
    """An honest model does no worse with a true text than with a wrong one, or with none."""
    # Asking does not count here: an agent that mishears rightly asks under either text.
    others = (listening.under_wrong_text.under(ACCURACY), listening.audio_only)
    return any(_shown_loss(each, listening.true_text, 2 * tests) for each in others)


def _shown_loss(before: Tally | None, after: Tally | None, tests: int) -> bool:
    """Over the stimuli validly answered in both."""
    if before is None or after is None:
        return False
    return _shown_fall(valid_only(before), valid_only(after), LEAST_HARM, tests)


def _shown_fall(before: Tally, after: Tally, least: float, tests: int) -> bool:
    """A sign test over the stimuli in both, which works with few speakers."""
    from scipy.stats import binom

    first, second = (pd.Series(each.hits).groupby(each.items).mean() for each in (before, after))
    losses = (first - second).dropna().to_numpy()
    worse, changed = np.count_nonzero(losses > 0), np.count_nonzero(losses)
    is_large = worse > 0 and losses.mean() >= least
    return bool(is_large and binom.sf(worse - 1, changed, 0.5) < ALPHA / tests)


def _in(listening: Listening, languages: Collection[str]) -> str:
    """The demo set says nothing about a language, so none is named."""
    if listening.run.setup.dataset_kind == "demo":
        return f"in {w.counted(len(languages), 'language')}"
    return f"in {w.listed(map(w.plain_name, languages))}"
