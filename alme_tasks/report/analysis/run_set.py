"""The runs on one dataset, and which of them can be set against which."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from alme_tasks.report.analysis.labels import (
    UNFINISHED,
    factors,
    label_runs,
    model_name,
    own_settings,
    settings,
)
from alme_tasks.report.analysis.tally import Tally
from alme_tasks.report.reading.run import Run

_DEFAULTS = {
    "framing": "the baseline prompt",
    "channel": "the transcript in the message",
    "speech": "natural speech",
    "noise": "clean audio",
    "voice": "the default voices",
}


class Contrast(NamedTuple):
    reference: Run
    run: Run

    @property
    def confounds(self) -> list[str]:
        """Settings in which the two differ besides what is compared."""
        first, second = (settings(each) for each in self)
        if model_name(self.reference) == model_name(self.run):
            first, second = first | own_settings(self.reference), second | own_settings(self.run)
        names = [name for name in first if first[name] != second[name]]
        return [*names, "audio files"] if self._audio_differs else names

    @property
    def _audio_differs(self) -> bool:
        """The hash is of the clips that were selected, so it tells only for equal selections."""
        first, second = (each.setup for each in self)
        sources = {
            (each.dataset_hash, each.speech, each.tts, each.voice) for each in (first, second)
        }
        hashes = {first.audio_hash, second.audio_hash} - {None}
        return len(hashes) == 2 and len(sources) == 1 and self.reference.items == self.run.items


class RunSet(ABC):
    """What ALME's analyses and the triplets' have in common."""

    measure: str
    """The headline's label."""
    headline_role: str
    items: str
    """What is paired, in the plural."""
    charted: tuple[str, ...]
    """The companions that stand beside the headline in charts and findings."""
    caveat: str
    """Why they do."""
    minor_loss = 0.0
    """The share of a fall in the headline that a companion may lose without explaining it."""

    def __init__(self, runs: Sequence[Run], base: str | None = None) -> None:
        self.runs = runs
        self.kind = runs[0].setup.dataset_kind
        self._base = base
        self._tallies = {run: Tally.of(run) for run in runs}
        self._labels = {
            run: label
            for name in {run.setup.role for run in runs}
            for run, label in label_runs(self.of(name), runs).items()
        }

    @abstractmethod
    def companions(self, run: Run) -> Mapping[str, Tally | None]:
        """The rates without which the run's headline misleads."""

    @abstractmethod
    def merits(self, *runs: Run) -> tuple[str, list[Tally]]:
        """A rate that refusing cannot improve: its name, and its tally for each of these runs."""

    @property
    def tests_languages(self) -> bool:
        """The demo sets' voices and sentences say nothing about a language."""
        return self.kind != "demo"

    def of(self, *roles: str) -> list[Run]:
        return [run for run in self.runs if run.setup.role in roles]

    def tally(self, run: Run) -> Tally:
        return self._tallies[run]

    def label(self, run: Run) -> str:
        return self._labels[run]

    def brief_label(self, run: Run, beside: Run) -> str:
        """The run's label in a sentence that has just named `beside`."""
        if model_name(run) != model_name(beside):
            return self.label(run)
        theirs = factors(beside)
        own = {name: value for name, value in factors(run).items() if value != theirs[name]}
        words = list(filter(None, own.values())) or [_DEFAULTS[name] for name in own]
        return ", ".join(words) + UNFINISHED * run.unfinished

    @cached_property
    def main(self) -> list[Run]:
        """Each model's headline runs that are nearest to the paper's protocol, the base first."""
        nearest = self.plainest(self.of(self.headline_role))
        return sorted(nearest, key=lambda run: model_name(run) != self.base)

    def plainest(self, runs: Sequence[Run]) -> list[Run]:
        """For each model, the runs with the fewest departures from the paper's protocol."""
        fewest = {
            model_name(run): self._departures(run)
            for run in sorted(runs, key=self._departures, reverse=True)
        }
        return [run for run in runs if self._departures(run) == fewest[model_name(run)]]

    @cached_property
    def base(self) -> str | None:
        """The model that the others are set against: as asked, as labelled, or else the first."""
        runs = self.of(self.headline_role)
        choices = (
            *(run for run in runs if self._base in run.aliases),
            *(run for run in runs if run.setup.arm == "base"),
            # vLLM's name for a LoRA adapter.
            *(
                run
                for run in runs
                for tuned in runs
                if tuned.setup.model.startswith(f"{run.setup.model}:")
            ),
            *runs,
        )
        return model_name(choices[0]) if choices else None

    def alike(
        self, run: Run, candidates: Iterable[Run], *, but_for: Collection[str] = ()
    ) -> list[Run]:
        """The candidates whose factors are the run's."""
        own = factors(run)
        return [
            each
            for each in candidates
            if each is not run
            and all(
                value == own[name] for name, value in factors(each).items() if name not in but_for
            )
        ]

    def same_model(self, run: Run, *roles: str) -> list[Run]:
        return [each for each in self.of(*roles) if model_name(each) == model_name(run)]

    def closest(self, run: Run, candidates: Iterable[Run]) -> Run | None:
        """Of those that share stimuli with the run: the most alike, the fullest, the newest."""
        return max(
            (each for each in candidates if not each.items.isdisjoint(run.items)),
            key=lambda each: (
                -len(Contrast(each, run).confounds),
                each.file == run.file,
                len(each.items & run.items),
                each.setup.task == run.setup.task,
                each.order,
            ),
            default=None,
        )

    def reference(self, run: Run, factor: str, value: str = "") -> Run | None:
        """The same model's run that differs only in having `value` for `factor`."""
        candidates = self.alike(run, self.same_model(run, run.setup.role), but_for=[factor])
        return self.closest(run, (each for each in candidates if factors(each)[factor] == value))

    def variations_of(self, run: Run) -> list[Run]:
        """The model's headline runs that are not main, and add some factor to this run's."""
        own = {name: value for name, value in factors(run).items() if value}
        return [
            each
            for each in self.same_model(run, self.headline_role)
            if each not in self.main and own.items() <= factors(each).items()
        ]

    def departing_in(self, factor: str) -> list[Run]:
        """The headline runs that set `factor`."""
        return [run for run in self.of(self.headline_role) if factors(run)[factor]]

    def has_tried(self, factor: str, run: Run) -> bool:
        """Whether the run's model has any headline run that sets `factor`."""
        return model_name(run) in map(model_name, self.departing_in(factor))

    def against_base(self) -> list[Contrast]:
        """Each other model's main runs, with the base model's like them."""
        bases = [run for run in self.of(self.headline_role) if model_name(run) == self.base]
        others = [run for run in self.main if model_name(run) != self.base]
        pairs = ((self.closest(run, self.alike(run, bases)), run) for run in others)
        return [Contrast(base, run) for base, run in pairs if base]

    def _departures(self, run: Run) -> int:
        return sum(map(bool, factors(run).values()))
