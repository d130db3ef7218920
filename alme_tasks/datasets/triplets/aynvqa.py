"""AynVQA's triplets, fetched into the Hub client's cache one split at a time."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

from alme_tasks.common.errors import InputError
from alme_tasks.common.progress import progress_bar
from alme_tasks.datasets.records import read_records

REPOSITORY = "QCRI/ImageEval-ArabicNLP26"
FORMER_REPOSITORY = "QCRI/AynVQA-ArabicNLP26"
NAMES = ("aynvqa", REPOSITORY.lower(), FORMER_REPOSITORY.lower())
FOLDER = "task1b"
SPLITS = ("train", "dev", "devtest", "test")
DEFAULT_SPLIT = "dev"
LICENCE = (
    "AynVQA is QCRI's, under CC BY-NC 4.0: give credit, and make no commercial use of it. "
    f"See https://huggingface.co/datasets/{REPOSITORY}"
)
_DOWNLOADS_AT_ONCE = 8


def rows_file(split: str, language: str) -> str:
    """The path of a split's rows within the release."""
    return f"{FOLDER}/{split}_{'msa' if language == 'ar' else language}.jsonl"


def fetch(rows: str) -> Path:
    """The release's folder, once it holds `rows` and the images that those name."""
    from huggingface_hub.utils.tqdm import disable_progress_bars

    with disable_progress_bars():
        repository, file = _rows(rows)
        snapshot = file.parent.parent
        named = {record.fields.get("image") for record in read_records(file, ())}
        images = sorted(image for image in named if isinstance(image, str))
        if absent := [image for image in images if not (snapshot / image).is_file()]:
            with progress_bar() as bar, ThreadPoolExecutor(_DOWNLOADS_AT_ONCE) as pool:
                # The snapshot is named for its commit, so the images are those of these rows.
                fetched = pool.map(partial(_download, repository, commit=snapshot.name), absent)
                list(bar.track(fetched, len(absent), description="AynVQA's images"))
    return snapshot


def _rows(name: str) -> tuple[str, Path]:
    """The repository and its file. A cache or a mirror may have only the former name."""
    try:
        return REPOSITORY, _download(REPOSITORY, name)
    except InputError:
        with suppress(InputError):
            return FORMER_REPOSITORY, _download(FORMER_REPOSITORY, name)
        raise


def _download(repository: str, name: str, commit: str | None = None) -> Path:
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(repository, name, repo_type="dataset", revision=commit))
    except Exception as error:  # the client raises its own errors, its HTTP library's and OSError
        cause = " ".join(str(error).split())[:200]
        raise InputError(
            f"Could not fetch {name} of {repository} ({cause}). Run again to fetch the rest, or "
            "copy the release here and use -T dataset=FOLDER."
        ) from None
