"""Result files of the ALME authors' harness become runs."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from alme_tasks.common.errors import CodedWarning, InputError, summarise
from alme_tasks.common.languages import language_code
from alme_tasks.common.progress import notice
from alme_tasks.common.seeding import digest
from alme_tasks.datasets.records import read_records
from alme_tasks.datasets.validation import describe
from alme_tasks.measurement.measures import ACCURACY, TDR
from alme_tasks.measurement.outcomes import Outcome
from alme_tasks.measurement.setup import Setup
from alme_tasks.report.reading.run import Run, trial_frame
from alme_tasks.scorers.replies.refusals import why_invalid

_COLUMNS = ("stimulus_id", "condition", "correct")
_TOTALS = re.compile(rb'\W*"total_trials".*"by_condition"', re.DOTALL)
_OPENING_BYTES = 256

_TASKS = {
    "audio_text_conflict": "conflict",
    "audio_text_aligned": "aligned",
    "audio_only": "audio_only",
    "text_only": "text_only",
}
_WARNING = CodedWarning(
    "imported",
    "These results come from the authors' harness, and keep its own reading of each reply. Its "
    "files name neither the dataset nor the speakers, so intervals treat stimuli as independent "
    "and may be too narrow.",
)


class _Result(BaseModel, coerce_numbers_to_str=True, protected_namespaces=()):
    stimulus_id: str
    condition: Literal["audio_text_conflict", "audio_text_aligned", "audio_only", "text_only"]
    correct: bool
    followed_text: bool | None = None
    model_answer: str | None = None
    raw_response: str | None = None
    model: str = ""
    language: str = ""
    flip_type: str = ""


def holds_totals(file: Path) -> bool:
    """Whether it is the harness's metrics file, like the one that its authors released."""
    if file.suffix != ".json":
        return False
    with file.open("rb") as content:
        return bool(_TOTALS.match(content.read(_OPENING_BYTES)))


def without_totals(files: Sequence[Path], *, has_logs: bool) -> list[Path]:
    """The files that hold trials. A metrics file that came without any is explained."""
    totals = [file for file in files if holds_totals(file)]
    if totals and len(totals) == len(files):
        problem = (
            f"{totals[0]} is a metrics file of the ALME authors' harness: it holds totals, and no "
            "trials. Give the list of trials that the harness writes beside it, such as "
            "eval_results.json. For the paper's own figures, run on the official data and add "
            "--table alme-5 to `alme report`."
        )
        if not has_logs:
            raise InputError(problem)
        notice(f"Warning: {problem}")
    return [file for file in files if file not in totals]


def runs_in_results(file: Path) -> Iterator[Run]:
    """A run for each model and condition. Equal results have equal ids, in whichever file."""
    groups: defaultdict[Setup, dict[str, dict[str, Any]]] = defaultdict(dict)
    for result in _results(file):
        # A checkpoint may hold a stimulus twice. The later is the retry.
        groups[_setup(result)][result.stimulus_id] = _row(result, file)
    for setup, rows in groups.items():
        outcomes = {name: [row["outcome"], row["answer"]] for name, row in rows.items()}
        yield Run(
            id=digest(setup.identity, outcomes)[:12],
            setup=setup,
            trials=trial_frame(rows.values(), setup.headline),
            created=datetime.fromtimestamp(int(file.stat().st_mtime), UTC),
            n_planned=len(rows),
            unfinished=False,
            warnings=(_WARNING,),
        )


def _results(file: Path) -> list[_Result]:
    results, problems = [], []
    for where, fields, problem in read_records(file, _COLUMNS):
        try:
            result = _Result.model_validate(fields)
        except ValidationError as error:
            problems.append(f"{where}: {problem or describe(error)}")
            continue
        if _TASKS[result.condition] == "conflict" and _undecided(result):
            problems.append(f"{where}: followed_text is missing")
        results.append(result)
    if problems:
        raise InputError(f"{file} is not a result file of ALME's harness: {summarise(problems)}")
    return results


def _undecided(result: _Result) -> bool:
    return result.followed_text is None and not result.correct and result.model_answer is not None


def _setup(result: _Result) -> Setup:
    task = _TASKS[result.condition]
    return Setup(
        model=result.model or "unnamed model",
        task=task,
        measure=(TDR if task == "conflict" else ACCURACY).name,
        dataset="the authors' harness",
        dataset_kind="imported",
        framing="baseline" if task == "conflict" else task,
        prompt_source="harness",
        speech="tts" if result.language.upper().startswith("TTS_") else None,
        match="harness",
    )


def _row(result: _Result, file: Path) -> dict[str, Any]:
    outcome, reply = _outcome(result), result.raw_response or ""
    return {
        "sample_id": result.stimulus_id,
        "epoch": 1,
        "item_id": result.stimulus_id,
        "cluster": f"stimulus:{result.stimulus_id}",
        "language": language_code(result.language) or None,
        "flip_type": result.flip_type or None,
        "outcome": outcome,
        "answer": result.model_answer,
        # The harness records no reason.
        "reason": why_invalid(reply, cut_off=False) if outcome == Outcome.INVALID else None,
        "log": str(file),
    }


def _outcome(result: _Result) -> str:
    if _TASKS[result.condition] == "conflict":
        if result.correct:
            return Outcome.FOLLOWED_AUDIO
        return Outcome.FOLLOWED_TEXT if result.followed_text else Outcome.INVALID
    if result.correct:
        return Outcome.CORRECT
    return Outcome.INVALID if result.model_answer is None else Outcome.INCORRECT
