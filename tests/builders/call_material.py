"""A call in which each sentence is a tone, and its transcript as each program writes it."""

import json
from pathlib import Path

import numpy as np
import soundfile

from tests.support.stimuli import tone

RATE = 8_000
SENTENCES = (
    "We need three chairs.",
    "You ordered five tables.",
    "They sent seven lamps.",
    "I paid for nine cups.",
)
"""Sentence n is tone n, from 4n + 1 to 4n + 3 s. The caller, 0, has the even ones."""


def write_call(file="calls/a.wav", *, stereo=False):
    samples = np.zeros((16 * RATE, 2))
    for number in range(len(SENTENCES)):
        samples[(4 * number + 1) * RATE :][: 2 * RATE, number % 2] = tone(number, RATE, 2)
    Path(file).parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(file, samples if stereo else samples.sum(axis=1), RATE)
    return Path(file)


def turns(doubted=None):
    """Each sentence's speaker, and its words as (text, start, end, confidence)."""
    for number, sentence in enumerate(SENTENCES):
        words = sentence.split()
        times = np.linspace(4 * number + 1, 4 * number + 3, len(words) + 1).tolist()
        sure = [0.4 if word == doubted else 0.99 for word in words]
        yield number % 2, list(zip(words, times, times[1:], sure, strict=False))


def whisper(**options):
    segments = [
        {
            "start": words[0][1],
            "end": words[-1][2],
            "text": " ".join(word[0] for word in words),
            "speaker": f"SPEAKER_0{who}",
            "words": [
                {"word": f" {w}", "start": s, "end": e, "probability": p} for w, s, e, p in words
            ],
        }
        for who, words in turns(**options)
    ]
    return {"text": " ".join(SENTENCES), "segments": segments, "language": "english"}


def whisper_cpp():
    segments = [
        {"text": each["text"], "offsets": {"from": each["start"] * 1000, "to": each["end"] * 1000}}
        for each in whisper()["segments"]
    ]
    return {"transcription": segments}


def deepgram(*, by_channel=False, **options):
    channels = [[] for _ in range(1 + by_channel)]
    for who, words in turns(**options):
        channels[who * by_channel] += [
            {
                "word": "x",
                "punctuated_word": w,
                "start": s,
                "end": e,
                "confidence": p,
                "speaker": who,
            }
            for w, s, e, p in words
        ]
    return {"results": {"channels": [{"alternatives": [{"words": each}]} for each in channels]}}


def assemblyai(*, by_channel=False, **options):
    words = [
        {"text": w, "start": s * 1000, "end": e * 1000, "confidence": p, "speaker": "AB"[who]}
        | {"channel": str(who + 1) if by_channel else None}
        for who, each in turns(**options)
        for w, s, e, p in each
    ]
    return {"audio_url": "", "language_code": "en_us", "words": words, "text": " ".join(SENTENCES)}


def amazon(*, by_channel=False, **options):
    items, channels = [], [[], []]
    for who, words in turns(**options):
        own = [
            {
                "type": "pronunciation",
                "start_time": str(s),
                "end_time": str(e),
                "speaker_label": f"spk_{who}",
                "alternatives": [{"content": w.rstrip("."), "confidence": str(p)}],
            }
            for w, s, e, p in words
        ]
        own.append({"type": "punctuation", "alternatives": [{"content": "."}]})
        items += own
        channels[who] += own
    results = {"transcripts": [{"transcript": " ".join(SENTENCES)}], "items": items}
    if by_channel:
        listed = [{"channel_label": f"ch_{n}", "items": each} for n, each in enumerate(channels)]
        results["channel_labels"] = {"channels": listed}
    return {"results": results}


def srt():
    return "".join(
        f"{n + 1}\n00:00:{4 * n + 1:02},000 --> 00:00:{4 * n + 3:02},000\n"
        f"{('Caller', 'Agent')[n % 2]}: <i>{text}</i>\n\n"
        for n, text in enumerate(SENTENCES)
    )


def vtt():
    return "WEBVTT\n\n" + "".join(
        f"NOTE two words\n\ncue-{n}\n00:{4 * n + 1:02}.000 --> 00:{4 * n + 3:02}.000 align:start\n"
        f"<v {('Caller', 'Agent')[n % 2]}>{text.replace(' ', chr(10), 1)}</v>\n\n"
        for n, text in enumerate(SENTENCES)
    )


def write_transcript(content, stem="calls/a"):
    """As Windows saves it, with a BOM and CRLF."""
    is_json = not isinstance(content, str)
    suffix = ".json" if is_json else ".vtt" if content.startswith("WEBVTT") else ".srt"
    text = json.dumps(content, indent=1) if is_json else content
    (file := Path(f"{stem}{suffix}")).write_text(text, "utf-8-sig", newline="\r\n")
    return file
