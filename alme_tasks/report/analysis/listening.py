"""Right both ways, and the chance that it is set against. Every verdict rests on these."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import pandas as pd

from alme_tasks.measurement.families import AGENT, ALME
from alme_tasks.measurement.measures import ACCURACY
from alme_tasks.measurement.outcomes import Outcome
from alme_tasks.measurement.setup import Aspect, Setup
from alme_tasks.report.analysis.control_command import control_command
from alme_tasks.report.analysis.tally import Tally, paired_change
from alme_tasks.report.reading.run import Run
from alme_tasks.stats.clustered import Difference
from alme_tasks.stats.intervals import wilson

FEWEST_GUESSES = 10
"""Guesses on a minority of the stimuli set the level of chance only from this many up."""

_RIGHT_UNDER_WRONG_TEXT = (Outcome.FOLLOWED_AUDIO, Outcome.ASKED)
_TRIAL = ["sample_id", "epoch"]
# Data may move, so its content is compared and not its path.
_MAY_DIFFER = ("dataset",)


class Chance(NamedTuple):
    """The most that a way of answering without the audio scores on some rows."""

    value: float
    rule: str
    """`coin`, `first`, `second`, `shorter`, `longer`, `constant` or `question_only`."""
    model: str | None = None
    """The model that guessed, under `question_only`."""

    @property
    def source(self) -> str:
        """Who or what scores it, in words."""
        others = {
            "coin": "a coin",
            "constant": "always giving the commonest value",
            "question_only": f"{self.model} guessing from the question alone",
        }
        return others.get(self.rule, f"always taking the {self.rule} choice")


@dataclass(frozen=True, eq=False)
class Listening:
    """A conflict run with its controls, over all its stimuli or some of them."""

    run: Run
    control: Run | None
    """The same model on a true text, under the very same words and conditions."""
    trials: Tally
    """The run's trials under its own measure, TDR. The failed ones are here too, uncounted."""
    both_ways: Tally | None
    """Over the trials that both runs attempted. An invalid reply or a failed request is wrong.

    Its columns are the conflict run's, and `control_outcome`.
    """
    true_text: Tally | None
    """The control's accuracy."""
    audio_only: Tally | None
    """The same model's accuracy on the same audio with no text."""
    guesses: tuple[tuple[str, Tally], ...]
    """Accuracy under `question_only`, by model: this one, and a `--text-model` in its place."""

    def where(self, column: str, values: Collection[Any]) -> "Listening":
        """The same figures over the stimuli with one of these values, such as a language."""

        def kept(tally: Tally) -> Tally:
            if column not in tally.source:  # a control that ran before the user added it
                return tally.restricted_to(kept(self.trials))
            return tally.where(tally[column].isin(values))

        return replace(
            self,
            trials=kept(self.trials),
            both_ways=self.both_ways and kept(self.both_ways),
            true_text=self.true_text and kept(self.true_text),
            audio_only=self.audio_only and kept(self.audio_only),
            guesses=tuple((model, kept(tally)) for model, tally in self.guesses),
        )

    def by(self, column: str) -> dict[Any, "Listening"]:
        """For each value in the conflict run. One that the control lacks has an empty tally."""
        return {name: self.where(column, [name]) for name in self.trials.by(column)}

    @cached_property
    def languages(self) -> dict[str, "Listening"]:
        return self.by("language")

    @cached_property
    def chance(self) -> Chance:
        """On the rows of `both_ways`, or of the conflict run where there are none."""
        paired = self.both_ways and len(self.both_ways.rows)
        return self.chance_on(self.both_ways if self.both_ways and paired else self.trials)

    def chance_on(self, rows: Tally) -> Chance:
        """On the stimuli of any of its tallies."""
        if self.run.setup.family != ALME:
            return _constant_answer(rows)
        rules = (Chance(0.5, "coin"), *_choice_rules(rows), *self._guessed(rows))
        return max(rules, key=lambda chance: chance.value)

    def most_by_guessing(self, rows: Tally) -> float:
        """What `question_only` could have scored on these rows, had each lost guess been right."""
        return min((_at_most(tally, rows) for _, tally in self.guesses), default=1.0)

    @property
    def above_chance(self) -> bool:
        """Whether the whole interval of right both ways lies above chance."""
        return self.both_ways is not None and self.both_ways.rate.low > self.chance.value

    @property
    def has_guesses(self) -> bool:
        """Whether `question_only` has a say in `chance`."""
        return any(self._guessed(self.trials))

    @property
    def mixes_versions(self) -> bool:
        """Whether a control was answered by another version of the model than the run was."""
        own = set(self.run.model_versions)
        controls = (each for each in (self.true_text, self.audio_only) if each)
        versions = (set(each["model_version"].dropna()) for each in controls)
        return any(own and theirs and own.isdisjoint(theirs) for theirs in versions)

    @property
    def failed(self) -> Tally | None:
        """The share of `both_ways` that is wrong because a request failed."""
        if not (both := self.both_ways):
            return None
        return both.counting((both["outcome"] == "failed") | (both["control_outcome"] == "failed"))

    @property
    def asked(self) -> Tally:
        """The share of conflicts in which an agent asked the caller which value was meant."""
        return self.trials.counting(self.trials["outcome"] == Outcome.ASKED)

    @cached_property
    def under_wrong_text(self) -> Tally:
        """Accuracy under conflict, in which an invalid reply is wrong."""
        answered = self.trials.where(self.trials["outcome"] != "failed")
        return answered.counting(answered["outcome"].isin(_RIGHT_UNDER_WRONG_TEXT))

    @cached_property
    def text_cost(self) -> Difference | None:
        """The change in accuracy from the audio alone to the audio with a wrong text."""
        heard = self.audio_only
        return paired_change(heard, self.under_wrong_text).difference if heard else None

    @property
    def missing_control_command(self) -> str | None:
        """The command that adds the control, to be run with the run's own server and `-M`."""
        return None if self.control else control_command(self.run)

    def _guessed(self, rows: Tally) -> Iterator[Chance]:
        for model, tally in self.guesses:
            valid = valid_only(tally.restricted_to(rows))
            if valid.n_items >= FEWEST_GUESSES or 2 * valid.n_items > rows.n_items:
                yield Chance(float(valid.hits.mean()), "question_only", model)


def listening_of(run: Run, runs: Iterable[Run]) -> Listening:
    """A run in the role `conflict`, with the controls that `runs` has for it."""
    others = [each for each in runs if _same_set(run.setup, each.setup)]
    own = [each for each in others if _same_model(run.setup, each.setup)]
    control = _closest(run, (each for each in own if _controls_for(run.setup, each.setup)))
    heard = _closest(run, (each for each in own if _same_audio_alone(run.setup, each.setup)))
    standing_in = [each for each in others if each.text_model_for]
    guessers = (
        _closest(run, (each for each in group if each.setup.role == "question_only"))
        for group in (own, standing_in)
    )
    attempted = _attempted(run)
    return Listening(
        run=run,
        control=control,
        trials=replace(Tally.over(attempted, run.setup.seed), unfinished=run.unfinished),
        both_ways=_both_ways(run, control) if control else None,
        true_text=_accuracy(control, run) if control else None,
        audio_only=_accuracy(heard, run) if heard else None,
        guesses=tuple(
            (each.name or each.setup.model, _accuracy(each, run)) for each in guessers if each
        ),
    )


def valid_only(tally: Tally) -> Tally:
    """Without the invalid replies and failed requests, which say nothing of what was heard."""
    return tally.where(~tally["outcome"].isin((Outcome.INVALID, "failed")))


def within(control: Tally, run: Run) -> Tally:
    """Only in the run's own languages and flip types, because accuracy depends on them."""
    for column, own in (("language", run.languages), ("flip_type", run.flip_types)):
        values = control[column]
        control = control.where(values.isin(own) | values.isna()) if own else control
    return control


def _attempted(run: Run) -> pd.DataFrame:
    """All trials but those that the user excluded."""
    excluded = run.trials["outcome"] == "excluded"
    return run.trials[~excluded] if excluded.any() else run.trials


def _both_ways(run: Run, control: Run) -> Tally:
    theirs = _attempted(control)[[*_TRIAL, "outcome"]]
    both = _attempted(run).merge(theirs.rename(columns={"outcome": "control_outcome"}), on=_TRIAL)
    under_wrong = both["outcome"].isin(_RIGHT_UNDER_WRONG_TEXT)
    right = under_wrong & both["control_outcome"].isin(ACCURACY.hits)
    tally = Tally.over(both.assign(hit=right, counted=True), run.setup.seed)
    return replace(tally, unfinished=run.unfinished or control.unfinished)


def _accuracy(control: Run, run: Run) -> Tally:
    return within(Tally.of(control).under(ACCURACY), run)


def _at_most(guesses: Tally, rows: Tally) -> float:
    """A run on few of the rows may have been unlucky, so it gets its interval's upper end."""
    planned = guesses.source if guesses.planned is None else guesses.planned
    asked = planned[planned["item_id"].isin(rows["item_id"]) & (planned["outcome"] != "excluded")]
    if set(rows["language"]) - set(asked["language"]) or asked.empty:
        return 1.0
    valid, stimuli = valid_only(guesses.restricted_to(rows)), asked["item_id"].nunique()
    share = 1 - int((valid.hits == 0).sum()) / len(asked)
    return share if 2 * stimuli > rows.n_items else wilson(share, stimuli).high


def _choice_rules(rows: Tally) -> Iterator[Chance]:
    """Rules that need neither audio nor text. Of two equally long choices, they take the first."""
    first, shorter = rows["audio_answer_first"], rows["audio_answer_shorter"]
    rules = {
        "first": first,
        "second": ~first,
        "shorter": shorter.fillna(first),
        "longer": (~shorter).fillna(first),
    }
    known = (rule for rule, right in rules.items() if right.notna().any())
    return (Chance(float(rules[rule].mean()), rule) for rule in known)


def _constant_answer(rows: Tally) -> Chance:
    """With no choices on show, the best guess is each slot's commonest said value."""
    said = pd.DataFrame({"slot": rows["slot"].fillna(""), "said": rows["said_value"].str.lower()})
    commonest = said.value_counts().groupby(level="slot").max()
    return Chance(float(commonest.sum() / max(len(said), 1)), "constant")


def _same_set(first: Setup, second: Setup) -> bool:
    sets = {(each.family, each.dataset_kind, each.dataset_hash) for each in (first, second)}
    return len(sets) == 1


def _same_model(first: Setup, second: Setup) -> bool:
    return first.arm == second.arm and not first.differences(second, Aspect.MODEL)


def _controls_for(conflict: Setup, other: Setup) -> bool:
    same_request = (other.words, other.generation) == (conflict.words, conflict.generation)
    return other.role == "true_transcript" and same_request and _same_conditions(conflict, other)


def _same_audio_alone(conflict: Setup, other: Setup) -> bool:
    if conflict.family == AGENT and other.words != conflict.words:
        return False  # It is another agent, with other instructions and tools.
    return other.role == "audio_only" and _same_conditions(conflict, other, but_for=["channel"])


def _same_conditions(first: Setup, second: Setup, but_for: Sequence[str] = ()) -> bool:
    differences = first.differences(second, Aspect.CONDITION | Aspect.DATA)
    return differences.keys() <= {*_MAY_DIFFER, *but_for}


def _closest(run: Run, candidates: Iterable[Run]) -> Run | None:
    """Of those that share stimuli with the run: the most alike, the fullest, the newest."""
    items = frozenset(run.trials["item_id"].tolist())
    shared = {each: len(items.intersection(each.trials["item_id"].tolist())) for each in candidates}
    return max(
        filter(shared.get, shared),
        key=lambda each: (
            not set(run.model_versions).isdisjoint(each.model_versions),
            -len(run.setup.differences(each.setup, Aspect.SETTING | Aspect.PROMPT)),
            each.file == run.file,
            shared[each],
            each.order,
        ),
        default=None,
    )
