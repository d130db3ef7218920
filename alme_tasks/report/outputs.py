"""Write a report, its tables or its trials. A file's suffix says which."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from alme_tasks.common.errors import InputError
from alme_tasks.common.paths import user_path, written_whole
from alme_tasks.report.analysis.report import Analysis, analyse
from alme_tasks.report.exports import as_latex, as_markdown, write_csv
from alme_tasks.report.page.gallery import gallery
from alme_tasks.report.page.html import as_html
from alme_tasks.report.page.media import Media
from alme_tasks.report.reading.trials import read_runs, trial_table

SUFFIXES = (".html", ".md", ".tex", ".csv", ".parquet")


def write_outputs(
    paths: Sequence[str],
    outputs: Iterable[str],
    *,
    examples: int,
    base: str | None = None,
    audio_root: str | None = None,
) -> list[Path]:
    """Read the logs once, and write each output. A corrupt log is named and left out.

    Args:
        paths: As for `load_trials`.
        outputs: Files that end in one of `SUFFIXES`.
        examples: Failures in the gallery, for each dataset.
        base: The model or arm that the others are set against.
        audio_root: Where the dataset is now, if it has moved since the run.
    """
    files = [_checked(output, paths) for output in outputs]
    if audio_root and not user_path(audio_root).is_dir():
        raise InputError(f"--audio-root {audio_root} is not a folder.")
    found = read_runs(paths, skip_corrupt=True)
    analysis = cache(lambda: analyse(found, base))
    for file in files:
        with written_whole(file) as scratch:
            match file.suffix.lower():
                case ".csv":
                    write_csv(trial_table(found.runs), scratch)
                case ".parquet":
                    trial_table(found.runs).to_parquet(scratch, index=False)
                case ".md":
                    scratch.write_text(as_markdown(analysis().document), "utf-8")
                case ".tex":
                    scratch.write_text(as_latex(analysis().document), "utf-8")
                case _:
                    scratch.write_text(_page(analysis(), examples, audio_root), "utf-8")
    return files


def _checked(output: str, paths: Sequence[str]) -> Path:
    file = user_path(output)
    if file.suffix.lower() not in SUFFIXES or file.is_dir():
        raise InputError(
            f"--output {output} must be a file that ends in one of: {', '.join(SUFFIXES)}."
        )
    if file in map(user_path, paths):
        raise InputError(f"--output {output} is also an input. Choose another name.")
    return file


def _page(analysis: Analysis, examples: int, audio_root: str | None) -> str:
    media = Media(user_path(audio_root) if audio_root else None)
    return as_html(
        analysis.document, [gallery(run_set, examples, media) for run_set in analysis.run_sets]
    )
