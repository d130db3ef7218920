"""Read the JSON of Whisper, Deepgram, AssemblyAI and Amazon Transcribe."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from alme_tasks.builders.calls.words import TimedTranscript, Word
from alme_tasks.common.errors import InputError

Json = Mapping[str, Any]

_MILLISECONDS = 1000
_TIMES_CURE = "Export the transcript again with timestamps, or remove it and use --asr"


def read_vendor(document: Json) -> TimedTranscript | None:
    """None if it has no shape that is known. A missing part raises `LookupError` or the like."""
    results = document.get("results")
    keys = {*document, *(f"results.{key}" for key in results)} if isinstance(results, dict) else ()
    reader = next((read for key, read in _READERS.items() if key in (keys or document)), None)
    if reader is None and isinstance(document.get("text"), str):
        raise _untimed("its text")
    return reader(document) if reader else None


def _whisper(document: Json) -> TimedTranscript:
    """OpenAI's program and API, faster-whisper, whisper-timestamped and WhisperX."""
    if not document["segments"] and document.get("words"):  # the API, asked for words alone
        return _word_list(document)

    def words() -> Iterator[Word]:
        for number, segment in enumerate(document["segments"] or (), 1):
            parts = segment.get("words")
            # WhisperX gives no times to a word in digits, so its segment stays whole.
            is_turn = not parts or any(part.get("start") is None for part in parts)
            for part in [segment | {"confidence": None}] if is_turn else parts:
                yield _word(
                    f"segment {number}",
                    part.get("word", part.get("text")),
                    (part.get("start"), part.get("end")),
                    part.get("probability", part.get("confidence")),
                    part.get("speaker", segment.get("speaker")),
                )._replace(is_turn=is_turn)

    return _transcript("Whisper", words(), document.get("text"), document.get("language"))


def _whisper_cpp(document: Json) -> TimedTranscript:
    def words() -> Iterator[Word]:
        for number, segment in enumerate(document["transcription"], 1):
            times = segment.get("offsets", {})
            span = times.get("from"), times.get("to")
            word = _word(f"segment {number}", segment["text"], span, per_second=_MILLISECONDS)
            yield word._replace(is_turn=True)

    return _transcript("Whisper", words(), None, document.get("result", {}).get("language"))


def _word_list(document: Json) -> TimedTranscript:
    """AssemblyAI's, in milliseconds, or that of OpenAI's API, in seconds."""
    listed = document["words"] or ()
    is_assembly = "audio_url" in document or "language_code" in document
    if listed and not is_assembly and "word" not in listed[0]:
        raise KeyError("audio_url")  # another vendor's, whose unit of time is unknown
    words = (
        _word(
            f"word {number}",
            word["text" if is_assembly else "word"],
            (word.get("start"), word.get("end")),
            word.get("confidence"),
            word.get("speaker"),
            int(word["channel"]) - 1 if word.get("channel") else None,
            per_second=_MILLISECONDS if is_assembly else 1,
        )
        for number, word in enumerate(listed, 1)
    )
    language = document.get("language_code", document.get("language"))
    name = "AssemblyAI" if is_assembly else "Whisper"
    return _transcript(name, words, document.get("text"), language)


def _deepgram(document: Json) -> TimedTranscript:
    channels = document["results"]["channels"]
    best = [channel["alternatives"][0] for channel in channels]
    words = (
        _word(
            f"channel {channel}, word {number}",
            word.get("punctuated_word") or word["word"],
            (word.get("start"), word.get("end")),
            word.get("confidence"),
            word.get("speaker"),
            channel if len(channels) > 1 else None,  # one stands for the mix
        )
        for channel, alternative in enumerate(best)
        for number, word in enumerate(alternative.get("words", ()), 1)
    )
    text = "".join(alternative.get("transcript", "") for alternative in best)
    return _transcript("Deepgram", words, text, channels[0].get("detected_language"))


def _amazon(document: Json) -> TimedTranscript:
    results = document["results"]
    speakers = {
        item["start_time"]: item["speaker_label"]
        for segment in (results.get("speaker_labels") or {}).get("segments", ())
        for item in segment["items"]
    }
    by_channel = {
        int(channel["channel_label"].removeprefix("ch_")): channel["items"]
        for channel in (results.get("channel_labels") or {}).get("channels", ())
    }

    def words(items: Iterable[Json], channel: int | None) -> Iterator[Word | str]:
        for number, item in enumerate(items, 1):
            best, start = item["alternatives"][0], item.get("start_time")
            if item["type"] == "punctuation":
                yield best["content"]
            else:
                speaker = item.get("speaker_label", speakers.get(start))
                times, confidence = (start, item.get("end_time")), best.get("confidence")
                yield _word(f"item {number}", best["content"], times, confidence, speaker, channel)

    parts = by_channel.items() or [(None, results.get("items", ()))]
    found = (word for channel, items in parts for word in _punctuated(words(items, channel)))
    text = "".join(each["transcript"] for each in results["transcripts"])
    return _transcript("Amazon Transcribe", found, text, results.get("language_code"))


def _amazon_call_analytics(document: Json) -> TimedTranscript:
    def words() -> Iterator[Word | str]:
        for number, turn in enumerate(document["Transcript"], 1):
            for item in turn.get("Items") or [turn]:
                if item.get("Type") == "punctuation":
                    yield item["Content"]
                else:
                    yield _word(
                        f"turn {number}",
                        item["Content"],
                        (item.get("BeginOffsetMillis"), item.get("EndOffsetMillis")),
                        item.get("Confidence"),
                        turn.get("ParticipantRole"),
                        per_second=_MILLISECONDS,
                    )._replace(is_turn=item is turn)

    language = document.get("LanguageCode")
    return _transcript("Amazon Transcribe", _punctuated(words()), None, language)


_READERS: dict[str, Callable[[Json], TimedTranscript]] = {
    "results.channels": _deepgram,
    "results.transcripts": _amazon,
    "Transcript": _amazon_call_analytics,
    "segments": _whisper,
    "transcription": _whisper_cpp,
    "words": _word_list,
}
"""By a key that marks the shape. The first that fits is used."""


def _word(
    place: str,
    text: str,
    times: tuple[Any, Any],
    confidence: Any = None,
    speaker: object = None,
    channel: int | None = None,
    *,
    per_second: int = 1,
) -> Word:
    if None in times:
        raise _untimed(place)
    try:
        start, end = (float(time) / per_second for time in times)
    except (TypeError, ValueError):
        start = end = math.nan
    if not 0 <= start <= end < math.inf:
        shown = " to ".join(str(time)[:20] for time in times)
        raise InputError(f"{place} runs from {shown}. {_TIMES_CURE}", code="transcript_times")
    sure = None if confidence is None else float(confidence)
    label = None if speaker is None else str(speaker).removesuffix(".0")
    return Word(" ".join(text.split()), start, end, sure, label, channel)


def _punctuated(items: Iterable[Word | str]) -> list[Word]:
    """Words, each with the marks that follow it."""
    words: list[Word] = []
    for item in items:
        if isinstance(item, Word):
            words.append(item)
        elif words:
            words[-1] = words[-1]._replace(text=words[-1].text + item)
    return words


def _transcript(
    name: str, words: Iterable[Word], text: str | None, language: str | None
) -> TimedTranscript:
    kept = [word for word in words if word.text]
    if not kept and text and text.strip():
        raise _untimed("its text")
    return TimedTranscript(name, kept, language if isinstance(language, str) else None)


def _untimed(place: str) -> InputError:
    return InputError(f"{place} has no times. {_TIMES_CURE}", code="transcript_times")
