"""Which run of NEW answers to which of BASE, and whether the two can be compared."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property

from alme_tasks.common.errors import InputError, summarise
from alme_tasks.measurement.outcomes import Outcome
from alme_tasks.measurement.setup import Aspect
from alme_tasks.report.gate.gaps import has_no_valid_reply
from alme_tasks.report.reading.run import Run

_UNNAMED = ("tts", "noise")
"""Parts of a condition that a run's name leaves out."""
_FOLLOW_FROM_OTHERS = {"audio_hash", "image_hash", "dataset_hash", "prompt_source", "cluster_unit"}
_NOTED_APART = {"decoder_version"}


@dataclass(frozen=True)
class Pair:
    base: Run
    new: Run

    @cached_property
    def shared(self) -> frozenset[str]:
        """The stimuli or triplets that both runs answered."""
        return self.base.items & self.new.items

    @property
    def differences(self) -> dict[str, tuple[object, object]]:
        """Each setting that differs, with its value in BASE and in NEW."""
        changed = self.base.setup.differences(self.new.setup)
        base, new = (", ".join(run.model_versions) or None for run in (self.base, self.new))
        if base != new:
            changed["model_version"] = base, new
        unlisted = _FOLLOW_FROM_OTHERS | _NOTED_APART
        return {name: values for name, values in changed.items() if name not in unlisted}


def name_of(run: Run) -> str:
    """A run's task, with what tells it from the other runs of a study."""
    setup = run.setup
    values = {"variant": setup.variant, "context": setup.context, **setup.values(Aspect.CONDITION)}
    words = [
        f"{key}={value}"
        for key, value in values.items()
        if value is not None and key not in _UNNAMED
    ]
    if setup.framing and setup.framing.startswith(("rewording", "custom", "trust")):
        words.append(setup.framing)
    if setup.family.one_language_a_run or len(run.languages) == 1:
        words.append(f"language={','.join(run.languages).lower()}")
    return " ".join([setup.own_task or setup.task, *words])


def pair_runs(base: Sequence[Run], new: Sequence[Run], *, allow_demo: bool) -> list[Pair]:
    """Runs of the same condition. Those with the same prompt are paired first."""
    pairs: list[Pair] = []
    for key in (_words_and_data, _prompt_and_data, _prompt, _condition, _inputs):
        # Plain `aligned` is not the control, so the two meet only where nothing else does.
        if key is _inputs and pairs:
            break
        olds = _grouped([run for run in base if all(run is not each.base for each in pairs)], key)
        news = _grouped([run for run in new if all(run is not each.new for each in pairs)], key)
        for shared in (each for each in olds if each in news):
            pairs.append(Pair(_only(olds[shared], "BASE"), _only(news[shared], "NEW")))
    if not pairs:
        raise InputError(
            f"The runs have no condition in common. BASE has {summarise([*map(name_of, base)])}. "
            f"NEW has {summarise([*map(name_of, new)])}."
        )
    for pair in pairs:
        if problem := _why_not_comparable(pair, allow_demo):
            raise InputError(f"{name_of(pair.new)} cannot be compared: {problem}")
    return pairs


def _inputs(run: Run) -> Hashable:
    """What the model is given, apart from the prompt's words."""
    setup = run.setup
    languages = run.languages if setup.family.one_language_a_run else None
    return setup.family, setup.inputs, setup.measure, languages, setup.key(Aspect.CONDITION)


def _condition(run: Run) -> Hashable:
    return _inputs(run), run.setup.role


def _prompt(run: Run) -> Hashable:
    setup = run.setup
    return _condition(run), setup.task, setup.framing, setup.own_task, setup.added_steps


def _prompt_and_data(run: Run) -> Hashable:
    return _prompt(run), run.setup.dataset_hash, run.languages


def _words_and_data(run: Run) -> Hashable:
    return _prompt_and_data(run), run.setup.words


def without_false_starts(runs: Sequence[Run]) -> list[Run]:
    """Less the runs that got no reply, as under a wrong key, and were then run again."""

    def was_run_again(run: Run) -> bool:
        later = (each for each in runs if each.items and each.created >= run.created)
        return any(
            _prompt(each) == _prompt(run) and each.setup.words == run.setup.words for each in later
        )

    return [run for run in runs if run.items or not was_run_again(run)]


def _grouped(runs: Sequence[Run], key: Callable[[Run], Hashable]) -> dict[Hashable, list[Run]]:
    groups = defaultdict(list)
    for run in runs:
        groups[key(run)].append(run)
    return groups


def _only(runs: Sequence[Run], side: str) -> Run:
    if len(runs) > 1:
        found = [f"{name_of(run)} on {run.setup.model}, {run.created:%F %R}" for run in runs]
        raise InputError(
            f"{side} has {len(runs)} runs of one condition: {summarise(found)}. "
            "Name one log, or give each run a folder of its own."
        )
    return runs[0]


def _why_not_comparable(pair: Pair, allow_demo: bool) -> str | None:
    base, new = pair.base.setup, pair.new.setup
    if base.dataset_hash and new.dataset_hash and base.dataset_hash != new.dataset_hash:
        return (
            f"the data differ (BASE has {base.dataset}, hash {base.dataset_hash[:8]}; NEW has "
            f"{new.dataset}, hash {new.dataset_hash[:8]}). Run both on the same rows."
        )
    if "demo" in (base.dataset_kind, new.dataset_kind) and not allow_demo:
        return "it ran on demo data. Use real data, or add --allow-demo to try the gate."
    if len({each.task_version.partition("-")[0] for each in (base, new) if each.task_version}) > 1:
        return f"the task's version was {base.task_version} and is {new.task_version}. Rerun BASE."
    for side, run in (("BASE", pair.base), ("NEW", pair.new)):
        if not run.items:
            return f"no trial was answered in {side}. Its log has the error."
    if has_no_valid_reply(pair.base) and not has_no_valid_reply(pair.new):
        return "no reply in BASE was valid, so anything would pass. Choose another BASE."
    if not pair.shared:
        return "no stimulus was answered in both runs. Give them the same filters and seed."
    if Outcome.BLIND in {*pair.base.answered["outcome"], *pair.new.answered["outcome"]}:
        return "a blind split has no labels. Use a split that has."
    if changed := _with_other_media(pair):
        return f"the clips or images differ for {summarise(changed)}. Run both on the same files."
    return None


def _with_other_media(pair: Pair) -> list[str]:
    base, new = (
        dict(run.answered[["item_id", "media_hash"]].dropna().to_numpy().tolist())
        for run in (pair.base, pair.new)
    )
    return sorted(item for item in base.keys() & new.keys() if base[item] != new[item])
