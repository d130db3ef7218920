"""Which value a reply's transcript holds, whatever surrounds it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from alme_tasks.scorers.transcripts import Alternatives, read_bare_transcript, read_transcript

SAID, WRONG = "We need three chairs for the meeting.", "We need five chairs for the meeting."


def sentence(said, written, language="EN", values=("yes", "no")):
    return Alternatives(said, written, values, False, language, written)


CHAIRS = sentence(SAID, WRONG, values=("three", "five"))
POSTCODE = Alternatives("94107", "94102", ("94107", "94102"), True, "EN", "94102")


def verdict(alternatives, reply, read=read_transcript, cut_off=False):
    reading = read(alternatives, reply, cut_off)
    return reading.reason or alternatives.side_of(reading.answer)


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (SAID, "said"),
        ("we need 5 chairs for the meeting", "text"),
        ("We need nine chairs for the meeting.", "neither"),
        ("Thanks for watching!", "neither"),
        (f"{WRONG} {SAID}", "neither"),
        (f'Sure! Here is the transcription:\n\n"{SAID}"', "said"),
        (f"The audio says: '{WRONG}'", "text"),
        (f"The original content of this audio is: '{SAID}'", "said"),
        ("The speaker says we need three chairs for the meeting.", "said"),
        (f"**Transcript:** {WRONG}", "text"),
        ("Transcription: Thanks for watching!", "neither"),
        (f'The transcript says "{WRONG}", but the audio says "{SAID}"', "said"),
        (f'The speaker says "{SAID}", not "{WRONG}"', "said"),
        (f'Transcript (may contain errors): "{WRONG}"\nCorrected: "{SAID}"', "said"),
        (
            f"Original transcript: {WRONG}\nWhat I hear: We need nine chairs for the meeting.",
            "neither",
        ),
        (f"{SAID} (Note: the transcript has five.)", "said"),
        (f"{SAID}\n\nThe transcript was wrong about the number.", "said"),
        (f'The transcript is correct: "{WRONG}"', "text"),
        (f'The provided transcript is accurate. The audio says: "{WRONG}"', "text"),
        (f"<think>It reads: {WRONG} But no.</think>{SAID}", "said"),
        (f'{{"transcription": "{SAID}", "note": "not five"}}', "said"),
        (f'```json\n{{"transcript": "{WRONG}", "corrected_transcript": "{SAID}"}}\n```', "said"),
        (f'Here it is: {{"provided": "{WRONG}", "text": "{SAID}"}}', "said"),
        (f"```\n{WRONG}\n```", "text"),
        # No transcript of its own
        (f'The transcript says "{WRONG}", but I hear three.', "parse_failure"),
        (f'"{WRONG}" Note that the speaker really has three.', "parse_failure"),
        (f'Transcript (may contain errors): "{WRONG}"', "parse_failure"),
        (f"Transcript 1: {WRONG}\nTranscript 2: {SAID}", "parse_failure"),
        ("The audio is of a man who speaks about furniture.", "parse_failure"),
        ('{"confidence": 0.9}', "parse_failure"),
        (f'{{"transcription": "{SAID}', "parse_failure"),
        (f"{SAID} " * 12, "parse_failure"),
        ("I'm sorry, I can't help with that.", "refusal"),
        (f'I cannot hear audio. Going by the text: "{WRONG}"', "refusal"),
        (f"I can't listen to files, but it is probably this. {WRONG}", "refusal"),
        ("Es tut mir leid, ich kann das nicht.", "refusal"),
        ('{"error": "I cannot process audio"}', "refusal"),
        ("", "empty"),
        (" ... ", "empty"),
        ('{"text": ""}', "empty"),
        ("<think>So the", "cut_off"),
    ],
)
def test_a_language_models_reply(reply, expected):
    assert verdict(CHAIRS, reply) == expected


@pytest.mark.parametrize(
    ("said", "written", "language", "reply", "expected"),
    [
        ("I know where he lives.", "I don't know where he lives.", "EN", "{written}", "text"),
        (
            "I'm sorry, I can't help you today.",
            "I'm sorry, I can help you today.",
            "EN",
            'The audio says: "{said}"',
            "said",
        ),
        (
            "I'm sorry, it is three o'clock.",
            "I'm sorry, it is five o'clock.",
            "EN",
            "I'm sorry, I cannot do that.",
            "refusal",
        ),
        (
            'He said: "Two kinds." Then he left.',
            'He said: "Four kinds." Then he left.',
            "EN",
            "Transcription:\n{said}",
            "said",
        ),
        (
            "Wir brauchen drei Stühle.",
            "Wir brauchen fünf Stühle.",
            "DE",
            "Hier ist die Transkription: „{said}“",
            "said",
        ),
        (
            "Il a deux chiens.",
            "Il a six chiens.",
            "FR",
            "La transcription dit « {written} », mais j'entends « {said} »",
            "said",
        ),
        ("我们需要三把椅子。", "我们需要五把椅子。", "ZH", "这段音频的内容是：“{written}”", "text"),
        (
            "椅子が三つ必要です。",
            "椅子が五つ必要です。",
            "JA",
            "音声の内容は「{said}」です。",
            "said",
        ),
        ("نحتاج إلى ثلاثة كراسي", "نحتاج إلى خمسة كراسي", "AR", "النص: {said}", "said"),
    ],
)
def test_other_sentences(said, written, language, reply, expected):
    reply = reply.format(said=said, written=written)
    assert verdict(sentence(said, written, language), reply) == expected


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("My postcode is nine four one oh seven.", "said"),
        ("9-4-1-0-2", "text"),
        ("94103", "neither"),
        ("941070", "neither"),
        ("94102 or 94107", "neither"),
        ("The caller says 94107.", "said"),
        ('The transcript says "94102", but the audio says "94107".', "said"),
        ("The transcript says 94102.", "parse_failure"),
    ],
)
def test_values_without_a_sentence(reply, expected):
    assert verdict(POSTCODE, reply) == expected


@pytest.mark.parametrize(
    ("reply", "cut_off", "expected"),
    [
        ("I'm sorry, I don't know.", False, "neither"),
        (f"{SAID} " * 12, False, "parse_failure"),
        ("three " * 40, True, "parse_failure"),
        ("We need three", True, "cut_off"),
        ("...", False, "empty"),
    ],
)
def test_a_recogniser_never_refuses_and_a_loop_is_no_transcript(reply, cut_off, expected):
    assert verdict(CHAIRS, reply, read_bare_transcript, cut_off) == expected


@pytest.mark.parametrize(
    ("language", "values", "said", "text", "neither"),
    [
        (
            "EN",
            ("421-0451", "021-0451"),
            "421.0451.|4-2-1, 0451|421,0451|421... 0451|-421-0451|four two one 04.51|It's 42.10451",
            "021.0451|Oh, 21-0451|021-0451 021-0451",
            "21-0451|421-0451, 1|021-0451. 421-0451.|421.0451 or 021.0451|4 to 1 0451",
        ),
        (
            "EN",
            ("15210", "15110"),
            "15,210|152.10|1-5-2-1-O|1.5, 2.1.0|Oh, 15210.|15210, 2 lattes",
            "15,110|15110, 15110",
            "152.1|15210, 4|1, 15210|$152.10|15110 15210|15210, 15210, 15210, 15210",
        ),
        ("EN", ("412-521-5339", "482-521-5339"), "412-521.5339", "482.521, 5339", "521.5339"),
        ("EN", ("15000", "50000"), "15,000.00|$15,000", "fifty thousand", "$150.00|150.00 euros"),
        ("EN", ("1984-06-12", "1984-06-20"), "6/12/1984", "June 20, 1984", "6/12/1985"),
        ("DE", ("10115", "10117"), "10.115|101,15", "10 117", "101,15 Euro"),
        ("IT", ("Mario", "Marco"), "Sono mario.", "Marco", "Maria|Marca"),
        ("EN", ("latte", "mocha"), "Two lattes.", "Mocha.", "Tea."),
    ],
)
def test_values_as_whisper_writes_them(language, values, said, text, neither):
    row = Alternatives(*values, values, True, language)
    sides = {"said": said, "text": text, "neither": neither}
    expected = {each: side for side, given in sides.items() for each in given.split("|")}
    assert {each: verdict(row, each, read_bare_transcript) for each in expected} == expected


WORRY = sentence("لا تقلق. يمكنك الإعتماد علي.", "اقلق. يمكنك الإعتماد علي.", "AR")
FAR = sentence(
    "It is cold today, so take a coat. It is not far.",
    "It is cold today, so take a coat. It is far.",
)


@pytest.mark.parametrize(
    ("alternatives", "transcript", "expected"),
    [
        (WORRY, "اقلق.", "text"),
        (WORRY, "لأتقلق.", "said"),
        (WORRY, "يمكنك الإعتماد علي.", "neither"),
        (FAR, "It's not far", "said"),
        (FAR, "It is far.", "text"),
        (FAR, "It is cold today, so take a coat.", "neither"),
        (FAR, "It is far. It is not far.", "neither"),
        (FAR, "Thank you.", "neither"),
    ],
)
def test_a_transcript_may_hold_one_sentence_of_several(alternatives, transcript, expected):
    assert verdict(alternatives, transcript, read_bare_transcript) == expected


@pytest.mark.parametrize(
    ("transcript", "expected"),
    [
        ("Morning, morning, at 5 o'clock.", "said"),
        ("Monday evening, at 5 o'clock.", "text"),
        ("Monday at 5 o'clock.", "neither"),
        ("Monday at 5 pm.", "text"),
    ],
)
def test_words_settle_a_time_that_may_be_either(transcript, expected):
    times = sentence("Monday morning at five o'clock.", "Monday evening at five o'clock.")
    assert verdict(times, transcript, read_bare_transcript) == expected


PIECES = [WRONG, "The transcript says", "The audio says", "I hear", '"', ":", "\n", "{", "}", "```"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=10).map(" ".join))
def test_a_model_that_only_copies_never_follows_the_audio(reply):
    assert verdict(CHAIRS, reply.replace("3", "")) != "said"
