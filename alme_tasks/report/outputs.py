"""Write a report, its tables, its charts or its trials. A file's suffix says which."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path

import pandas as pd

from alme_tasks.common.errors import InputError
from alme_tasks.common.paths import user_path, written_whole
from alme_tasks.common.progress import notice
from alme_tasks.report.analysis.report import Analysis, analyse
from alme_tasks.report.analysis.wording import listed
from alme_tasks.report.exports import as_latex, as_markdown, write_csv
from alme_tasks.report.names import renamed
from alme_tasks.report.page.gallery import gallery
from alme_tasks.report.page.html import as_html
from alme_tasks.report.page.media import Media
from alme_tasks.report.paper.figures import figures as drawn_figures
from alme_tasks.report.paper.formats import tables_as_frame, tables_as_latex, tables_as_markdown
from alme_tasks.report.paper.tables import models_without_a_row, paper_tables, table_name
from alme_tasks.report.reading.run import Run
from alme_tasks.report.reading.trials import read_runs, trial_table

SUFFIXES = (".html", ".md", ".tex", ".csv", ".parquet")
_HOLD_A_TABLE = (".md", ".tex", ".csv")


def write_outputs(
    paths: Sequence[str],
    outputs: Iterable[str],
    *,
    examples: int,
    base: str | None = None,
    audio_root: str | None = None,
    by: Sequence[str] = (),
    names: Sequence[str] = (),
    table: str | None = None,
    figures: str | None = None,
    show: Callable[[str], object] = print,
) -> list[Path]:
    """Read the logs once, and write each output. A corrupt log is named and left out.

    Args:
        paths: As for `load_trials`.
        outputs: Files that end in one of `SUFFIXES`.
        examples: Failures in the gallery, for each dataset.
        base: The model or arm that the others are set against.
        audio_root: Where the dataset is now, if it has moved since the run.
        by: Columns to break the results down by.
        names: Each is `MODEL=LABEL`.
        table: The compact table that each Markdown, LaTeX or CSV output holds, and nothing else.
        figures: A folder for the charts.
        show: Gets that table as Markdown, if no output can hold it.
    """
    files = [_checked(output, paths) for output in outputs]
    if audio_root and not user_path(audio_root).is_dir():
        raise InputError(f"--audio-root {audio_root} is not a folder.")
    if figures and user_path(figures).is_file():
        raise InputError(f"--figures {figures} is a file. Name a folder.")
    table = None if table is None else table_name(table)
    found = read_runs(paths, skip_corrupt=True)
    found = found._replace(runs=renamed(found.runs, names))
    analysis = cache(lambda: analyse(found, base, by))
    if by:
        analysis()  # which checks the columns
    tables = paper_tables(table, analysis().run_sets) if table else []
    if table and (absent := models_without_a_row(table, found.runs, analysis().run_sets)):
        notice(f"Warning: {listed(absent)} answered no run that {table} needs, and got no row.")
    if by and not (figures or any(_holds_report(file, table) for file in files)):
        notice("Warning: --by changes none of these outputs. Add -o report.html to see it.")
    for file in files:
        with written_whole(file) as scratch:
            match file.suffix.lower():
                case ".csv":
                    write_csv(tables_as_frame(tables) if tables else _trials(found.runs), scratch)
                case ".parquet":
                    _trials(found.runs).to_parquet(scratch, index=False)
                case ".md":
                    text = (
                        tables_as_markdown(tables) if tables else as_markdown(analysis().document)
                    )
                    scratch.write_text(text, "utf-8")
                case ".tex":
                    text = tables_as_latex(tables) if tables else as_latex(analysis().document)
                    scratch.write_text(text, "utf-8")
                case _:
                    scratch.write_text(_page(analysis(), examples, audio_root), "utf-8")
    if tables and not any(file.suffix.lower() in _HOLD_A_TABLE for file in files):
        show(tables_as_markdown(tables).rstrip())
    return [*files, *(_write_figures(analysis(), user_path(figures)) if figures else ())]


def _checked(output: str, paths: Sequence[str]) -> Path:
    file = user_path(output)
    if file.suffix.lower() not in SUFFIXES or file.is_dir():
        raise InputError(
            f"--output {output} must be a file that ends in one of: {', '.join(SUFFIXES)}."
        )
    if file in map(user_path, paths):
        raise InputError(f"--output {output} is also an input. Choose another name.")
    return file


def _holds_report(file: Path, table: str | None) -> bool:
    return file.suffix.lower() in ((".html",) if table else (".html", ".md", ".tex"))


def _trials(runs: Sequence[Run]) -> pd.DataFrame:
    trials = trial_table(runs)
    for run in runs:
        if run.name:
            trials.loc[trials["run"] == run.id, "model"] = run.name
    return trials


def _page(analysis: Analysis, examples: int, audio_root: str | None) -> str:
    media = Media(user_path(audio_root) if audio_root else None)
    return as_html(
        analysis.document, [gallery(run_set, examples, media) for run_set in analysis.run_sets]
    )


def _write_figures(analysis: Analysis, folder: Path) -> list[Path]:
    drawn = drawn_figures(analysis.document, analysis.run_sets)
    if not drawn:
        notice("Warning: these logs give no chart, so --figures wrote nothing.")
    for name, svg in drawn.items():
        with written_whole(folder / name) as scratch:
            scratch.write_text(svg, "utf-8")
    return [folder / name for name in drawn]
