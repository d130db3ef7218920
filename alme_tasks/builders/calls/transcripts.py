"""Read a recording's transcript, whichever program wrote it."""

import json
from pathlib import Path

from alme_tasks.builders.calls.subtitles import read_subtitles
from alme_tasks.builders.calls.vendors import read_vendor
from alme_tasks.builders.calls.words import TimedTranscript
from alme_tasks.common.errors import InputError

TRANSCRIPT_SUFFIXES = (".json", ".vtt", ".srt")
"""The most exact first."""
MAX_MEGABYTES = 100
"""Four hours of the wordiest format, indented, are about half of this."""


def read_transcript(file: Path) -> TimedTranscript:
    """Any fault is an `InputError` that names the file and the place."""
    try:
        if file.stat().st_size > MAX_MEGABYTES * 1e6:
            raise InputError(f"is over the limit of {MAX_MEGABYTES} MB a transcript. Split it")
        text, kind = file.read_text(encoding="utf-8-sig"), file.suffix.lower()[1:]
        return _read_json(text) if kind == "json" else read_subtitles(text, kind)
    except UnicodeDecodeError:
        raise InputError(f"{file} is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise InputError(f"{file} cannot be read ({error.strerror}).") from None
    except InputError as error:
        raise InputError(f"{file}: {error}.", code=error.code) from None


def _read_json(text: str) -> TimedTranscript:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"is not valid JSON ({error})", code="transcript_shape") from None
    found = f"it has the keys {', '.join(list(document)[:6])}" if isinstance(document, dict) else ""
    try:
        if isinstance(document, dict) and (transcript := read_vendor(document)):
            return transcript
    except InputError:
        raise
    except (LookupError, TypeError, AttributeError, ValueError, OverflowError) as error:
        found += f", and lacks {error}" if isinstance(error, KeyError) else ""
    raise InputError(
        f"is not a transcript of a known shape ({found[:200] or 'it is not an object'}). Give "
        "SRT, VTT, or the JSON of Whisper, Deepgram, AssemblyAI or Amazon Transcribe as they "
        "wrote it. A manifest needs audio_path and transcript in each row",
        code="transcript_shape",
    )
