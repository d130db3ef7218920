"""Transcripts become sentences with times."""

import json
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from alme_tasks.audio.decode import Segment
from alme_tasks.builders.calls.levels import Levels
from alme_tasks.builders.calls.sentences import Limits, sentences
from alme_tasks.builders.calls.subtitles import read_subtitles
from alme_tasks.builders.calls.transcripts import read_transcript
from alme_tasks.builders.calls.words import Word
from alme_tasks.common.errors import InputError
from tests.builders import call_material as made

LIMITS = Limits(seconds=8, words=25, min_confidence=0.8)


def spoken(text, seconds=0.4):
    """Words one after another, where | is a pause of 1.2 s."""
    time = 1.0
    for word in text.split():
        if word != "|":
            yield Word(word, time, time + seconds)
        time += 1.2 if word == "|" else seconds


def texts(words, language="EN"):
    return [sentence.text for sentence in sentences(list(words), language, LIMITS)]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Yes. Is it two? well | maybe", ["Yes.", "Is it two?", "well", "maybe"]),
        ("Ask Dr. J. Smith at 9 a.m. today.", ["Ask Dr. J. Smith at 9 a.m. today."]),
        ("It is $42 .50 for 555 -0132.", ["It is $42.50 for 555-0132."]),
        ("I am [PII] from Leeds", ["I am", "from Leeds"]),
        ("三 つ ください。 はい", ["三つください。", "はい"]),
    ],
)
def test_sentences_end_at_stops_and_pauses(words, expected):
    assert texts(spoken(words)) == expected


def test_a_long_sentence_is_cut_at_a_comma_and_never_inside_a_number():
    start = "well I called you about this, and then they told me"
    number = "to ring four one five, five five five, zero one three two"
    assert texts(spoken(f"{start} {number}")) == [
        "well I called you about this, and then they told me to ring",
        "four one five, five five five, zero one three two",
    ]
    assert texts(spoken(f"so {start} {start}"))[0] == f"so {start} well I called you about this,"


@given(st.lists(st.tuples(st.sampled_from(["a", "b,", "c.", "7"]), *[st.floats(0, 2)] * 2)))
def test_every_word_is_whole_in_one_clip_within_the_limits(parts):
    words, time = [], 0.0
    for text, pause, length in parts:
        words.append(Word(text, time + pause, time := time + pause + length))
    left = iter(words)
    for sentence in sentences(words, "EN", LIMITS):
        start, end, _ = sentence.segment
        assert end - start <= 8.002
        assert len(sentence.text.split()) <= 25
        for text, word in zip(sentence.text.split(), left, strict=False):
            assert (text, start <= word.start, word.end <= end) == (word.text, True, True)
    assert next(left, None) is None


def cues(*bodies):
    return "".join(
        f"{n}\n00:00:0{n}.000 --> 00:00:0{n + 1}.000\n{body}\n\n" for n, body in enumerate(bodies)
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (cues("It is\n42", "7"), [(None, "It is 42"), (None, "7")]),
        (cues("one", "two").replace("\n\n", "\n"), [(None, "one"), (None, "two")]),
        (cues("[speaker 0]\nHi", "there"), [("speaker 0", "Hi"), ("speaker 0", "there")]),
        (cues("Note: R&amp;D", ">> at 10:30"), [(None, "Note: R&D"), (None, "at 10:30")]),
        (cues("Ann: Yes\nBob: No", "Ann: So"), [(None, "Yes No"), ("Ann", "So")]),
        (cues(">> Ann: Yes", ">> No", "- Bob: So"), [("Ann", "Yes"), (None, "No"), ("Bob", "So")]),
        (
            cues("<v Ann>Yes</v> <v Bob>No</v>", "<v Ann>So", "Well"),
            [(None, "Yes No"), ("Ann", "So"), (None, "Well")],
        ),
        (
            cues(" \nwe<00:00:00.500><c> need</c>", "we need\n ", "we need\nthree"),
            [(None, "we need"), (None, "three")],
        ),
    ],
)
@pytest.mark.parametrize("kind", ["srt", "vtt"])
def test_a_cue_keeps_only_what_is_spoken_in_it(text, expected, kind):
    assert [(word.speaker, word.text) for word in read_subtitles(text, kind).words] == expected


def test_a_segment_stays_whole_where_whisperx_left_a_number_untimed(tmp_path):
    document = made.whisper()
    document["segments"][0]["words"][2] = {"word": "3"}
    words = read_transcript(made.write_transcript(document, tmp_path / "a")).words
    assert [word[:3] for word in words[:2]] == [(made.SENTENCES[0], 1, 3), ("You", 5, 5.5)]


def test_openai_s_words_are_read_where_its_segments_are_null(tmp_path):
    document = {"text": "Hi", "segments": None, "words": [{"word": "Hi", "start": 1, "end": 2}]}
    words = read_transcript(made.write_transcript(document, tmp_path / "a")).words
    assert words == [Word("Hi", 1, 2)]


def test_a_turn_with_a_hole_in_it_is_doubted():
    turns = [Word("[music] Two chairs.", 0, 2), Word("I do [inaudible] want it.", 2, 4)]
    found = [(each.text, each.doubted) for each in sentences(turns, "EN", LIMITS)]
    assert found == [("Two chairs.", ()), ("I do want it.", ((0, 13),))]


def test_speech_is_cut_at_its_pauses_and_a_long_stretch_where_it_is_quietest():
    power = np.full((1500, 1), 1e-5, np.float32)
    for start, end in ((50, 150), (300, 560), (580, 900)):
        power[start:end] = 0.01
    found = [segment[:2] for segment in Levels(power, 0.02).speech(None, 8)]
    assert found == [(0.75, 3.25), (5.75, 11.45), (11.35, 18.25)]
    assert list(Levels(power * 0, 0.02).speech(None, 8)) == []


@pytest.mark.parametrize(
    ("times", "widened"),
    [
        ((0.75, 3.25), (0.75, 3.25)),
        ((1.5, 2.6), (0.9, 3.1)),
        ((6.2, 8), (5.9, 8.3)),
        ((9, 11.6), (8.7, 12.1)),
    ],
)
def test_a_cut_inside_speech_moves_out_to_a_pause_or_gets_more_margin(times, widened):
    power = np.full((600, 1), 1e-5, np.float32)
    power[50:150] = power[300:] = 0.01
    assert Levels(power, 0.02).pauses(None).around(Segment(*times))[:2] == widened


def _places(value):
    items = value.items() if isinstance(value, dict) else enumerate(value)
    for key, part in items:
        yield value, key
        if isinstance(part, dict | list):
            yield from _places(part)


@given(
    st.sampled_from([made.whisper, made.whisper_cpp, made.deepgram, made.assemblyai, made.amazon]),
    st.sampled_from([None, "", "x", -1, float("nan"), 10**400, [], [1], {}, True]),
    st.data(),
)
def test_a_damaged_transcript_gives_sentences_or_one_error(tmp_path_factory, write, junk, data):
    places = list(_places(document := write()))
    holder, key = places[data.draw(st.integers(0, len(places) - 1))]
    holder[key] = junk
    (file := tmp_path_factory.getbasetemp() / "damaged.json").write_text(json.dumps(document))
    try:
        outcome = all(texts(read_transcript(file).words))
    except InputError as error:
        outcome = str(error).startswith(f"{file}: ")
    assert outcome


def test_every_real_transcript_is_read_in_order_and_in_seconds(shared):
    files = [f for f in shared.glob("data/recordings/*/*") if f.suffix in (".json", ".srt", ".vtt")]
    assert len(files) >= 13
    for file in files:
        found = list(sentences(read_transcript(file).words, "EN", LIMITS))
        assert sum(len(each.text.split()) for each in found) > 50, file
        assert 20 < max(each.segment.end for each in found) < 200, file
        assert sum(b.segment.start < a.segment.start for a, b in pairwise(found)) < 5, file
