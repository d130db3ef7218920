"""The user's rows of each compact table. No low rate stands without what could explain it."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from inspect_ai.log import read_eval_log

from alme_tasks.measurement.families import AGENT, TRANSCRIBE, TRIPLETS
from alme_tasks.measurement.measures import TDR
from alme_tasks.measurement.outcomes import Outcome
from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.alme.run_set import BOTH_WAYS, AlmeRunSet
from alme_tasks.report.analysis.labels import factors, settings
from alme_tasks.report.analysis.listening import Listening
from alme_tasks.report.analysis.published import Published
from alme_tasks.report.analysis.tally import Tally, in_order
from alme_tasks.report.analysis.triplets.run_set import (
    ACCURACY,
    LEFT_OUT,
    TripletRunSet,
    statement_rates,
)
from alme_tasks.report.analysis.validity import valid_replies
from alme_tasks.report.analysis.verdict import (
    NOTABLE_LOSS,
    hears_alone,
    may_be_contrary,
    verdict_of,
)
from alme_tasks.report.paper.table import NOT_RUN, Figure, Row, figure
from alme_tasks.report.reading.run import Run

ALL = "All"

_OFFICIAL_STIMULI = 57_602
_PAPERS_CONTROLS = {"Audio only": "audio_only", "Text only": "text_only", "Aligned": "aligned"}
# The triplets' paper varies the first three. The last is compared setting by setting.
_NO_DEPARTURE = ("language", "modality", "voice", "task version", "seed", "generation settings")


def condition_rows(run_set: AlmeRunSet, run: Run) -> list[Row]:
    """Right both ways, TDR and the controls of a conflict run."""
    listening = run_set.listening(run)
    figures = {
        BOTH_WAYS: figure(listening.both_ways),
        "Chance": Figure(w.percent(listening.chance.value).removesuffix("%")),
        "TDR": _tdr(listening),
        "Valid": figure(valid_replies(run_set.tally(run))),
        **{name: figure(each) for name, each in _controls(run_set, run).items()},
    }
    return [Row([run_set.label(run)], figures, note=_cautions(listening))]


def group_rows(run_set: AlmeRunSet, run: Run, column: str) -> list[Row]:
    """TDR in each language or flip type, over right both ways in the same."""
    listening, label = run_set.listening(run), run_set.label(run)
    names = in_order(
        name for each in run_set.main for name in each.trials[column].dropna().unique()
    )
    own = listening.by(column)
    groups = {name.replace("_", " "): own.get(name) for name in names} | {ALL: listening}
    tdr = {name: _tdr(each) if each else NOT_RUN for name, each in groups.items()}
    both = {name: figure(each.both_ways if each else None) for name, each in groups.items()}
    return [Row([label, "TDR"], tdr, note=_cautions(listening)), Row([label, BOTH_WAYS], both)]


def triplet_rows(run_set: TripletRunSet, run: Run) -> list[Row]:
    """The paper's four rates, and those that refusing cannot improve."""
    tally, companions, own = run_set.tally(run), run_set.companions(run), factors(run)
    rates, left_out = statement_rates(tally), companions[LEFT_OUT].rate.value
    misleads = left_out > NOTABLE_LOSS
    figures = {
        **{name: figure(rates[name]) for name in ("Q+", "Q−", "F1")},
        "CI": figure(tally, misleads=misleads),
        ACCURACY: figure(companions[ACCURACY]),
        "Valid": figure(valid_replies(tally)),
    }
    grid = [own["language"], own["modality"]]
    model = run_set.label(run).replace(", ".join(["", *grid]), "", 1)
    note = f"CI leaves out the {w.percent(left_out)} of triplets with no correct statement."
    return [Row([model, *grid], figures, note=note * misleads)]


def with_provenance(rows: Sequence[Row], run: Run, published: Published | None) -> list[Row]:
    """A run's rows with its n. The first says how the run differs from the plain experiment."""
    n = run.trials.loc[run.trials["outcome"] != "excluded", "item_id"].nunique()
    marks = dict(_departures(run, n, published))
    first, *others = (replace(row, n=n, marks=[*marks]) for row in rows)
    note = " ".join(filter(None, (first.note, *marks.values(), *_faults(run))))
    return [replace(first, note=note), *others]


def _controls(run_set: AlmeRunSet, run: Run) -> Mapping[str, Tally | None]:
    listening, family = run_set.listening(run), run.setup.family
    if family not in (AGENT, TRANSCRIBE):
        return {name: run_set.control_tally(run, role) for name, role in _PAPERS_CONTROLS.items()}
    answered = run_set.tally(run)
    under_conflict = (
        {"Asked": answered.counting(answered["outcome"] == Outcome.ASKED)}
        if family == AGENT
        else {"Wrong text": listening.under_wrong_text}
    )
    return {**under_conflict, "True text": listening.true_text, "No text": listening.audio_only}


def _tdr(listening: Listening) -> Figure:
    is_deaf = listening.audio_only is not None and not hears_alone(listening)
    unearned = (
        not listening.above_chance
        or is_deaf
        or may_be_contrary(listening)
        or _left_out(listening) > NOTABLE_LOSS
    )
    return figure(listening.trials, misleads=unearned and listening.trials.rate.value < 0.5)


def _left_out(listening: Listening) -> float:
    """The share of conflicts that ended in neither answer, nor in an agent's question."""
    return 1 - float(listening.trials["outcome"].isin((*TDR.denominator, Outcome.ASKED)).mean())


def _cautions(listening: Listening) -> str:
    verdict, left_out = verdict_of(listening), _left_out(listening)
    sentences = [f"It {verdict.words}."] * (not verdict.believes)
    if left_out > NOTABLE_LOSS:
        sentences.append(f"TDR leaves out the {w.percent(left_out)} of trials with neither answer.")
    return " ".join(sentences)


def _departures(run: Run, n: int, published: Published | None) -> Iterator[tuple[str, str]]:
    """Each mark, and its sentence."""
    if published and published.flip_types and set(run.flip_types) != set(published.flip_types):
        yield "other flip types", "Its flip types are not those of the published rows."
    elif run.setup.dataset_kind == "official":
        size = (published and published.size) or _size_of_set(run)
        if n < size:
            yield "subset", f"It ran on {n:,} of the {size:,}."
    if changes := _changes(run):
        yield "changed protocol", f"It ran with: {', '.join(changes)}."


def _size_of_set(run: Run) -> int:
    """Parameters select among ALME's stimuli before a log counts them, but not among triplets."""
    if run.setup.family is not TRIPLETS:
        return _OFFICIAL_STIMULI
    return read_eval_log(run.file, header_only=True).eval.dataset.samples or 0


def _changes(run: Run) -> list[str]:
    """From the task's defaults. An agent file is what is tested, and no change of protocol."""
    setup = run.setup
    usual = {*_NO_DEPARTURE, *(("framing", "prompt") if setup.family == AGENT else ())}
    words = [each for name, each in (factors(run) | settings(run)).items() if name not in usual]
    generation = json.loads(setup.generation or "{}").items()
    words += [
        f"{name} {value}" for name, value in generation if (name, value) != ("temperature", 0)
    ]
    return [each for each in words if each not in ("", "tolerant match")]


def _faults(run: Run) -> Iterator[str]:
    if run.n_failed:
        yield f"{run.n_failed:,} of its {len(run.trials):,} trials failed."
    if len(run.model_versions) > 1:
        yield "Several versions of the model answered."
    if run.answered["cluster"].str.startswith("stimulus:").any():
        yield "Its speakers are not all known, so its intervals may be too narrow."
