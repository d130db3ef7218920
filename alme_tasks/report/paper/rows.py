"""The user's rows of each compact table. No low rate stands without what could explain it."""

from collections.abc import Mapping

from alme_tasks.measurement.families import AGENT, TRANSCRIBE
from alme_tasks.measurement.measures import TDR
from alme_tasks.measurement.outcomes import Outcome
from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.alme.run_set import BOTH_WAYS, AlmeRunSet
from alme_tasks.report.analysis.labels import factors
from alme_tasks.report.analysis.listening import Listening, within
from alme_tasks.report.analysis.run_set import RunSet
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
    lacks_guesses,
    may_be_contrary,
    verdict_of,
)
from alme_tasks.report.paper.table import NOT_RUN, Figure, Row, figure
from alme_tasks.report.reading.run import Run

ALL = "All"

_LOW_TDR = "Contradicting the text, giving no answer or guessing lowers TDR too."
_GUESSED = "A model that cannot hear may be right both ways by guessing."
_LOW_CI = "A triplet that is refused or wholly wrong lowers CI too."


def condition_rows(run_set: AlmeRunSet, run: Run) -> list[Row]:
    """Right both ways, TDR and the controls of a conflict run."""
    listening = run_set.listening(run)
    figures = {
        BOTH_WAYS: _both_ways(listening),
        "Chance": Figure(w.percent(listening.chance.value).removesuffix("%")),
        "TDR": _tdr(listening),
        "Valid": figure(valid_replies(run_set.tally(run))),
        **{name: figure(each) for name, each in _accuracies(run_set, run).items()},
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
    both = {name: _both_ways(each) if each else NOT_RUN for name, each in groups.items()}
    return [Row([label, "TDR"], tdr, note=_cautions(listening)), Row([label, BOTH_WAYS], both)]


def triplet_rows(run_set: TripletRunSet, run: Run) -> list[Row]:
    """The paper's four rates, and those that refusing cannot improve."""
    tally, companions, own = run_set.tally(run), run_set.companions(run), factors(run)
    rates, left_out = statement_rates(tally), companions[LEFT_OUT].rate.value
    misleads = left_out > NOTABLE_LOSS
    figures = {
        **{name: figure(rates[name]) for name in ("Q+", "Q−", "F1")},
        "CI": figure(tally, _LOW_CI * misleads),
        ACCURACY: figure(companions[ACCURACY]),
        "Valid": figure(valid_replies(tally)),
    }
    grid = [own["language"], own["modality"]]
    model = run_set.label(run).replace(", ".join(["", *grid]), "", 1)
    note = f"CI leaves out the {w.percent(left_out)} of triplets with no correct statement."
    return [Row([model, *grid], figures, note=note * misleads)]


def control_runs(run_set: RunSet, run: Run, *, paired_only: bool) -> dict[str, Run]:
    """The other runs behind a run's figures. A breakdown has only right both ways from another."""
    if not isinstance(run_set, AlmeRunSet):
        return {}
    columns = {} if paired_only else _accuracies(run_set, run)
    tallies = {"True text": run_set.listening(run).true_text, **columns}
    return {
        f"{name.lower().replace(' ', '-')} control": other
        for name, tally in tallies.items()
        for other in run_set.runs
        if tally and other is not run and tally.same_run(run_set.tally(other))
    }


def _accuracies(run_set: AlmeRunSet, run: Run) -> Mapping[str, Tally | None]:
    listening, family = run_set.listening(run), run.setup.family
    if family not in (AGENT, TRANSCRIBE):
        return {
            "Audio only": listening.audio_only,
            "Text only": run_set.control_tally(run, "text_only") or _by_text_model(run_set, run),
            "Aligned": run_set.control_tally(run, "aligned"),
        }
    answered = run_set.tally(run)
    under_conflict = (
        {"Asked": answered.counting(answered["outcome"] == Outcome.ASKED)}
        if family == AGENT
        else {"Wrong text": listening.under_wrong_text}
    )
    return {**under_conflict, "True text": listening.true_text, "No text": listening.audio_only}


def _by_text_model(run_set: AlmeRunSet, run: Run) -> Tally | None:
    """A `--text-model` answers for a model that needs audio, as in the paper's row for GPT-4o."""
    runs = (each for each in run_set.of("text_only") if run.setup.model in each.text_model_for)
    control = run_set.closest(run, runs)
    return within(run_set.tally(control), run) if control else None


def _both_ways(listening: Listening) -> Figure:
    both = listening.both_ways
    is_high = both is not None and (both.rate.value > 0.5 or listening.above_chance)
    return figure(both, _GUESSED * (is_high and _may_be_guessing(listening)))


def _tdr(listening: Listening) -> Figure:
    unearned = (
        _may_be_guessing(listening)
        or may_be_contrary(listening)
        or _left_out(listening) > NOTABLE_LOSS
    )
    return figure(listening.trials, _LOW_TDR * (unearned and listening.trials.rate.value < 0.5))


def _may_be_guessing(listening: Listening) -> bool:
    return not (listening.above_chance and hears_alone(listening)) or lacks_guesses(listening)


def _left_out(listening: Listening) -> float:
    """The share of conflicts that ended in neither answer, nor in an agent's question."""
    return 1 - float(listening.trials["outcome"].isin((*TDR.denominator, Outcome.ASKED)).mean())


def _cautions(listening: Listening) -> str:
    verdict, left_out = verdict_of(listening), _left_out(listening)
    sentences = [f"It {verdict.words}."] * (not verdict.believes)
    if left_out > NOTABLE_LOSS:
        sentences.append(f"TDR leaves out the {w.percent(left_out)} of trials with neither answer.")
    return " ".join(sentences)
