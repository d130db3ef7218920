"""Which text a transcript sides with. Model-labelled. In `[said|written]`, the texts differ."""
# ruff: noqa: E501

import csv
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from alme_tasks.text.key_element import differing_values, key_element_heard, which_element
from tests.asr.test_key_element import CASES as SENTENCES
from tests.asr.test_key_element import texts

# language, sentence, and transcripts that side with what was said, with the text, and with neither
CASES = [
    ("EN", "ONE FIVE TWO [OH|ONE] SIX", ["15206", "1-5-2-0-6.", "1, 5, 2, oh, 6", "15 206"], ["15,216", "1 5 2 1 6"],
     ["15207", "1526", "15216 15206", "15216. 15206.", "15206. 15206.", "152066666666"]),
    ("EN", "My postcode is [94107|94170].", ["my post code is nine four one oh seven", "94107"], ["My postcode is 9-4-1-7-0."], ["My postcode is 9410.", "My postcode is 94107 or 94170."]),
    ("EN", "TWO SIX EIGHT [FORTY FOUR|FIFTY FOUR] HUNDRED", ["268-4400", "268.4400"], ["268 5400.", "268.5400."], ["268-4401"]),
    ("EN", "MARCH [THIRD|FIFTH] NINETEEN TWENTY EIGHT", ["March 3rd, 1928.", "March 3, 1928", "3/3/28"], ["March 5th 1928"], ["March 30, 1928"]),
    ("EN", "[MARCH|APRIL] THIRD NINETEEN TWENTY EIGHT", ["March 3rd, 1928."], ["April 3, 1928"], ["May 3, 1928"]),
    ("EN", "ELEVEN TWENTY [SEVEN|NINE] FIFTY SEVEN", ["11-27-57", "112757", "11, 27, 57.", "1127 57"], ["11/29/57"], ["11-20-57"]),
    ("EN", "I was charged [forty two|sixty two] fifty twice.", ["I was charged $42.50 twice."], ["I was charged 62.50 twice"], ["I was charged $42.15 twice."]),
    ("EN", "We need [four|five] chairs.", ["we need 4 chairs", "The speaker says: we need four chairs by 5:30."], ["We need 5 chairs"],
     ["We need 4.50 chairs.", "We need four chairs, five chairs.", "We need four four four four four chairs.", "We need four chairs chairs chairs chairs chairs"]),
    ("EN", "I have [three|five] cats and five dogs.", ["I have 3 cats and 5 dogs"], ["I have 5 cats and 5 dogs"], []),
    ("EN", "The boy reached the [small|large] church at night.", ["The boy reached the small church at night, night."], [],
     ["large church at night. The boy reached the small church at night.", "The boy reached the small church at night. Thank you. Thank you. Thank you. Thank you."]),
    ("EN", "Our little shop on the corner is [|not ]open.", ["Our little chop on the corner is open"], ["Our little shop on the corner isn't open."],
     ["is not open. Our little shop on the corner is open.", "Thank you."]),
    ("DE", "Ich komme um [halb sechs|halb acht].", ["Ich komme um 17:30 Uhr."], ["Ich komme um halb 8."], ["Ich komme um 6."]),
    ("FR", "Ça coûte [douze|treize] euros cinquante.", ["Ça coûte 12,50 €."], ["Ça coûte 13,50 euros"], ["Ça coûte 2,50 €."]),
    ("JA", "番号は九四一〇[七|八]です。", ["番号は94107です"], ["番号は941-08です"], ["番号は94106です"]),
    ("ZH", "一共[两百五|三百五]。", ["一共250"], ["一共350元"], ["一共205"]),
]  # fmt: skip
SWAPPED = {"said": "text", "text": "said", "neither": "neither"}


@pytest.mark.parametrize(("language", "sentence", "said", "text", "neither"), CASES)
def test_sides(language, sentence, said, text, neither):
    ref, conflict = texts(sentence)
    sides = {"said": said, "text": text, "neither": neither}
    expected = {each: side for side, transcripts in sides.items() for each in transcripts}
    assert {each: which_element(ref, conflict, each, language) for each in expected} == expected
    assert {each: SWAPPED[which_element(conflict, ref, each, language)] for each in expected} == expected  # fmt: skip
    assert all(key_element_heard(ref, conflict, each, language) for each in said)


def check_plain_transcripts(ref, conflict, language):
    transcripts = [
        ref,
        conflict,
        "",
        f"{conflict} {ref}",
        f"{ref} {conflict}",
        f"{ref} {ref} {ref}",
    ]
    found = [which_element(ref, conflict, each, language) for each in transcripts]
    assert found == ["said", "text", *["neither"] * 4], ref


@pytest.mark.parametrize(("language", "sentence"), [case[:2] for case in SENTENCES + CASES])
def test_an_echo_or_a_loop_is_neither(language, sentence):
    check_plain_transcripts(*texts(sentence), language)


def test_real_stimuli(shared):
    for line in (shared / "data/stimuli.jsonl").read_text("utf-8").splitlines():
        row = json.loads(line)
        pair = row["ref_text"], row["conflict_text"], row["language"]
        check_plain_transcripts(*pair)
        is_negation = row["question"]["flip_type"].startswith("negation")
        assert (differing_values(*pair) is None) == is_negation, pair


def test_real_digit_strings_as_a_recogniser_writes_them(shared):
    names = "ZERO ONE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE".split()  # noqa: SIM905
    digit = {name: str(value) for value, name in enumerate(names)} | {"OH": "0"}
    with (shared / "data/an4/manifest.csv").open() as file:
        spoken = [row["transcript"].split() for row in csv.DictReader(file)]
    for words in (each for each in spoken if digit.keys() >= set(each) and len(each) > 4):
        digits = "".join(map(digit.get, words))
        other = " ".join([*words[:-1], names[int(digits[-1]) - 1]])
        for written in (digits, f"{digits[:-4]}-{digits[-4:]}.", ", ".join(digits)):
            assert which_element(" ".join(words), other, written, "EN") == "said", written


@pytest.mark.parametrize(
    ("language", "sentence", "spans"),
    [
        ("EN", "We need [four|five] chairs.", ("four", "five")),
        ("EN", "It is [Monday|Friday], then.", ("Monday", "Friday")),
        ("EN", "About [two|three] hundred and five came.", ("two hundred and five", "three hundred and five")),
        ("EN", "Zip one five two [oh|one] six, please", ("one five two oh six", "one five two one six")),
        ("EN", "It costs $[42|62].50 now.", ("$42.50", "$62.50")),
        ("EN", "An [|iced ]coffee", ("coffee", "iced coffee")),
        ("FR", "Au numéro trente-[quatre|sept]", ("trente-quatre", "trente-sept")),
        ("JA", "[先週|先月]、会いました。", ("先週", "先月")),
        ("ZH", "他训练了二十[三|五]年。", ("二十三", "二十五")),
        ("EN", "I [can|can't] swim.", None),
        ("JA", "うちへ帰り[ます|ません]。", None),
        ("EN", "The same[.|!]", None),
    ],
)  # fmt: skip
def test_differing_values(language, sentence, spans):
    assert differing_values(*texts(sentence), language) == spans


words = st.lists(
    st.sampled_from(["not", "five", "5:30", "oh", "cat", "May", "三", ","]), max_size=6
)
sentences = words.map(" ".join)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.sampled_from(["en", "ja", "zh", "xx"]), sentences, sentences, sentences)
def test_swapping_the_texts_swaps_the_side(language, ref, conflict, transcript):
    side = which_element(ref, conflict, transcript, language)
    assert which_element(conflict, ref, transcript, language) == SWAPPED[side]
    if spans := differing_values(ref, conflict, language):
        assert spans[0] in ref
        assert spans[1] in conflict
