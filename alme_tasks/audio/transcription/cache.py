"""Transcribe many recordings, with a cache of transcripts on disk.

A transcript is one small JSON file that appears whole, so any number of processes may share the
cache, on a network disk too, and an interrupted pass keeps what it finished.
"""

import json
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from alme_tasks.audio.decode import Waveform
from alme_tasks.audio.transcription.base import Transcriber
from alme_tasks.common.languages import language_code
from alme_tasks.common.paths import cache_dir, written_whole
from alme_tasks.common.progress import notice, progress_bar
from alme_tasks.common.seeding import digest

FORMAT = "v1"


@dataclass(frozen=True, slots=True)
class Recording:
    """A clip to transcribe.

    Attributes:
        content_key: Equal for two recordings only if they hold the same audio.
        language: The language that is spoken, such as `EN`.
        load: Decodes the clip. It is called from a worker thread, and only on a cache miss.
    """

    content_key: str
    language: str
    load: Callable[[], Waveform]


def transcribe_all(recordings: Sequence[Recording], transcriber: Transcriber) -> list[str]:
    """Each recording's transcript, in order, from the cache where it is there.

    The work runs in threads, so this may be called under a running event loop.
    """
    store, keys = _store_of(transcriber), [_key(each) for each in recordings]
    wanted = dict(zip(keys, recordings, strict=True))
    texts = store.read(list(wanted))
    if len(texts) < len(wanted):
        # Shards of one run all ask for the same recordings: one transcribes, the rest then read.
        with _one_at_a_time(store.folder / f"{digest(sorted(wanted))[:32]}.lock"):
            texts |= store.read([key for key in wanted if key not in texts])
            if missing := {key: each for key, each in wanted.items() if key not in texts}:
                texts |= _transcribe(missing, transcriber, store, done=len(texts))
    return [texts[key] for key in keys]


def transcribe_one(recording: Recording, transcriber: Transcriber) -> str:
    """The same for one recording, with no progress shown. Threads may call it at once."""
    store, key = _store_of(transcriber), _key(recording)
    if (text := store.read([key]).get(key)) is None:
        text = transcriber.transcribe(recording.load(), language_code(recording.language))
        store.write(key, text)
    return text


def _store_of(transcriber: Transcriber) -> "_Store":
    return _Store(cache_dir("transcripts", FORMAT, digest(*transcriber.settings)[:32]))


def _key(recording: Recording) -> str:
    return digest(recording.content_key, language_code(recording.language))


@dataclass(frozen=True)
class _Store:
    folder: Path

    def read(self, keys: Sequence[str]) -> dict[str, str]:
        texts = {}
        for key in keys:
            try:
                texts[key] = json.loads(self._path(key).read_bytes())["text"]
            except (FileNotFoundError, ValueError):  # A power cut can leave an empty file.
                continue
        return texts

    def write(self, key: str, text: str) -> None:
        with written_whole(self._path(key)) as scratch:
            scratch.write_text(json.dumps({"text": text}), encoding="utf-8")

    def _path(self, key: str) -> Path:
        return self.folder.joinpath(key[:2], f"{key}.json")


@contextmanager
def _one_at_a_time(path: Path) -> Iterator[None]:
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path)
    try:
        held = lock.acquire(blocking=False)
    except Timeout:
        notice("Another run is transcribing these clips. Waiting for its transcripts.")
        held = lock.acquire()
    with held:
        yield


def _transcribe(
    missing: Mapping[str, Recording], transcriber: Transcriber, store: _Store, done: int
) -> dict[str, str]:
    waiting = deque(_batches(missing, transcriber.batch_size))
    texts: dict[str, str] = {}

    def work(advance: Callable[[int], None]) -> None:
        while True:
            try:
                language, keys = waiting.popleft()
            except IndexError:
                return
            heard = transcriber.transcribe_batch([missing[key].load() for key in keys], language)
            for key, text in zip(keys, heard, strict=True):
                store.write(key, text)
                texts[key] = text
            advance(len(keys))

    notice(f"Transcribing {len(missing):,} clips with {transcriber.name}; {done:,} are cached.")
    with progress_bar() as bar, ThreadPoolExecutor(transcriber.workers) as pool:
        row = bar.add_task(transcriber.name, total=len(missing))
        try:
            workers = [
                pool.submit(work, lambda count: bar.advance(row, count))
                for _ in range(transcriber.workers)
            ]
            for worker in as_completed(workers):
                worker.result()
        finally:
            # After an error or Ctrl-C, what is in flight is saved and nothing more starts.
            waiting.clear()
    return texts


def _batches(missing: Mapping[str, Recording], size: int) -> Iterator[tuple[str, list[str]]]:
    by_language = defaultdict(list)
    for key, recording in missing.items():
        by_language[language_code(recording.language)].append(key)
    for language, keys in by_language.items():
        for start in range(0, len(keys), size):
            yield language, keys[start : start + size]
