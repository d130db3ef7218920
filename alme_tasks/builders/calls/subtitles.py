"""Read SRT and VTT. Each cue is a turn."""

import html
import re
from collections.abc import Iterator, Sequence

import pysubs2

from alme_tasks.builders.calls.words import TimedTranscript, Word
from alme_tasks.common.errors import InputError

_ARROW = "-->"
_VOICE = re.compile(r"<v(?:\.[\w.]{1,80})? ([^<>]{1,80})>")
_LINE_OR_VOICE = re.compile(r"\n|(?=<v[ .])")
_TAG = re.compile(r"<[^<>]{0,200}>|\{\\[^{}]{0,200}\}")
_TIMED_WORD = re.compile(r"<[\d:.]{9,12}><c>")
_NUMBERED = re.compile(
    r"[\[(]?(?P<name>(?:speaker|spk)[ _]?\w{1,3})(?:[\])]:?|:)\s*", re.IGNORECASE
)
_NAMED = re.compile(r"\[?(?P<name>[^\W\d][\w.'’-]{0,29}(?: [\w.'’-]{1,30}){0,2})\]?:(?:\s+|$)")
_NEW_VOICE = re.compile(r"^(?:>>|[-–] )\s*")


def read_subtitles(text: str, kind: str) -> TimedTranscript:
    """The cues of a file of the `kind` srt or vtt."""
    cues = list(_cues(text, kind))
    if not cues and text.strip() not in ("", "WEBVTT"):
        raise InputError(
            "no line has times, such as 00:00:01,000 --> 00:00:02,500. Export the transcript "
            "again with timestamps, or remove it and use --asr",
            code="transcript_times",
        )
    if _TIMED_WORD.search(text):
        cues = list(_without_repeats(cues))
    return TimedTranscript(kind.upper(), list(_turns(cues)))


def _cues(text: str, kind: str) -> Iterator[Word]:
    """One at a time: given a file, pysubs2 adds notes, ids and faulty cues to the cue before."""
    lines = text.split("\n")
    timed = [at for at, line in enumerate(lines) if _ARROW in line]
    for at, following in zip(timed, [*timed[1:], len(lines)], strict=False):
        # SRT's pattern takes either decimal mark, and VTT's a time with no hours.
        events = [
            event
            for each in dict.fromkeys((kind, "srt"))
            for event in pysubs2.SSAFile.from_string(lines[at], format_=each)
        ]
        if not events or events[0].end < events[0].start:
            raise InputError(
                f"line {at + 1} does not give a start and a later end: {lines[at][:60]!r}. Mend it",
                code="transcript_times",
            )
        body = lines[at + 1 : following]
        if "" in body:
            body = body[: body.index("")]
        elif following < len(lines) and len(body) > 1 and body[-1].strip().isdecimal():
            body.pop()  # the next cue's number
        yield Word("\n".join(body), events[0].start / 1000, events[0].end / 1000, is_turn=True)


def _without_repeats(cues: Sequence[Word]) -> Iterator[Word]:
    """Rolling captions, such as YouTube's, show each line again after it was spoken."""
    last = None
    for cue in cues:
        lines = [line for each in cue.text.split("\n") if (line := _plain(each))]
        yield cue._replace(text="\n".join(line for line in lines if line != last))
        last = lines[-1] if lines else last


def _turns(cues: Sequence[Word]) -> Iterator[Word]:
    """Cues without their markup, and with the speaker who was last named."""
    named = sum(bool(_NAMED.match(_NEW_VOICE.sub("", _plain(cue.text)))) for cue in cues)
    # "Note: it is late" names nobody, unless cues often start so.
    labels = (_NUMBERED, _NAMED) if named > max(1, len(cues) / 4) else (_NUMBERED,)
    speaker, is_voiced = None, False
    for cue in cues:
        said: list[tuple[str | None, str]] = []
        if is_voiced:
            speaker = None  # a voice's tag ends with its cue
        for line in _LINE_OR_VOICE.split(cue.text):
            words, marks = _NEW_VOICE.subn("", _plain(line))
            if voice := _VOICE.search(line):
                speaker, is_voiced = html.unescape(voice[1]).strip(), True
            elif label := next(filter(None, (each.match(words) for each in labels)), None):
                speaker, words = label["name"], words[label.end() :]
            elif marks:
                speaker = None
            if words := _NEW_VOICE.sub("", words):
                said.append((speaker, words))
        if said:
            # A cue that two people share is neither's.
            alone = speaker if len({who for who, _ in said}) == 1 else None
            yield cue._replace(text=" ".join(words for _, words in said), speaker=alone)


def _plain(line: str) -> str:
    return " ".join(html.unescape(_TAG.sub("", line)).split())
