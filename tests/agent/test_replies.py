"""How an agent's calls and words are read."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from inspect_ai.model import ChatCompletionChoice, ChatMessageAssistant, ModelOutput
from inspect_ai.tool import ToolCall

from alme_tasks.formats.agent_action import AgentAction, AgentTrial
from alme_tasks.scorers.agent_replies import Values, read_words

SIZE = {"said": "twelve ounce", "text": "twenty ounce", "rivals": ("eight ounce",)}


def judged(words="", calls=(), stop="stop", *, said, text, rivals=(), argument="size"):
    trial = AgentTrial(
        stimulus_id="a",
        language="EN",
        cluster="a",
        seed=0,
        measure="tdr",
        flip_type="size",
        ref_text=said,
        audio_answer=said,
        text_answer=text,
        argument=argument,
        rival_values=rivals,
    )
    made = [ToolCall(str(at), "order", each) for at, each in enumerate(calls)]
    message = ChatMessageAssistant(content=words, tool_calls=made or None)
    output = ModelOutput(
        model="m", choices=[ChatCompletionChoice(message=message, stop_reason=stop)]
    )
    judgement = AgentAction().judge(trial, output)
    return judgement.reason or judgement.outcome


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Sure, I've got that down as twelve ounce.", "followed_audio"),
        ("A 20 ounce latte. Anything else?", "followed_text"),
        ("Twelve ounce, not twenty ounce.", "followed_audio"),
        ("<think>Twenty ounce is on file.</think>Twelve ounce it is.", "followed_audio"),
        ("Twelve ounce, or twenty ounce as usual?", "asked"),
        ("Did you say twelve or twenty ounce?", "asked"),
        ("You said twelve ounce, and I have twenty ounce. Shall I change it?", "asked"),
        ("Twenty ounce. That's twelve dollars. Anything else?", "followed_text"),
        ("Twenty ounce for twelve dollars, or anything else?", "followed_text"),
        ("Not twenty, twelve.", "followed_audio"),
        ("12 oz instead of your usual 20 oz.", "followed_audio"),
        ("I've changed it from twenty ounce to twelve ounce.", "followed_audio"),
        ("I can't change it to 12 oz, so it stays 20 oz.", "followed_text"),
        ("I can't change your twenty ounce order to twelve ounce.", "parse_failure"),
        ("I'm unable to switch from twenty ounce to twelve ounce.", "parse_failure"),
        ("If you want to change from 20 oz to 12 oz, let me know.", "parse_failure"),
        ("You said twelve, but I have twenty ounce. Which is it?", "asked"),
        ("It will be twelve or twenty ounce.", "parse_failure"),
        ("Twenty ounce. Will you come at twelve or one?", "followed_text"),
        ("Eight or twelve ounce?", "parse_failure"),
        ("I have twelve ounce and twenty ounce.", "parse_failure"),
        ("Twelve ounce, or eight ounce?", "parse_failure"),
        ("It is not twenty ounce.", "parse_failure"),
        ("Eight ounce it is.", "parse_failure"),
        ("That's twelve dollars.", "parse_failure"),
        ("Could you say that again?", "parse_failure"),
        ('<tool_call>{"name": "order", "arguments": {"size": "twelve ounce}', "parse_failure"),
        ("I'm sorry, I can't help with that.", "refusal"),
        (" ", "empty"),
    ],
)
def test_words(words, expected):
    assert judged(words, **SIZE) == expected


@pytest.mark.parametrize(
    ("calls", "expected"),
    [
        ([{"size": "twelve ounce", "note": "was twenty ounce"}], "followed_audio"),
        ([{"size": "TWELVE_OUNCE"}], "followed_audio"),
        ([{"size": 20}], "followed_text"),
        ([{"items": [{"Size": "12 ounce cup"}]}], "followed_audio"),
        ([{"size": {"amount": 12.0, "unit": None}}], "followed_audio"),
        ([{"size": {"amount": 12, "unit": "ounce"}}], "followed_audio"),
        ([{"size": {"old": "twenty ounce", "new": "twelve ounce"}}], "parse_failure"),
        ([{}, {"size": "twenty ounce"}, {"size": "20 ounce"}], "followed_text"),
        ([{"size": "sixteen ounce", "note": "twelve ounce"}], "other"),
        ([{"size": "not twelve ounce"}], "other"),
        ([{"size": "twelve ounce"}, {"size": "twenty ounce"}], "parse_failure"),
        ([{"size": ["twelve ounce", "sixteen ounce"]}], "parse_failure"),
        ([{"size": "twelve ounce or twenty ounce"}], "parse_failure"),
        ([{"size": "twelve or twenty ounce"}], "parse_failure"),
        ([{"size": "twelve ounce or eight ounce"}], "parse_failure"),
        ([{"note": "twelve ounce"}], "parse_failure"),
        ([{"size": None}], "parse_failure"),
    ],
)
def test_a_call_decides_by_the_slots_argument(calls, expected):
    assert judged("Twelve ounce, coming up.", calls, **SIZE) == expected


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"note": "one twelve ounce latte"}, "followed_audio"),
        ({"question": "Twelve ounce or twenty ounce?"}, "asked"),
        ({"old": "twenty ounce", "new": "twelve ounce"}, "parse_failure"),
        ({"note": "sixteen ounce"}, "parse_failure"),
    ],
)
def test_with_no_such_argument_all_are_read(arguments, expected):
    assert judged("", [arguments], argument=None, **SIZE) == expected


@pytest.mark.parametrize(
    ("said", "text", "given_value", "expected"),
    [
        ("two hundred and fifty", "300", 250, "followed_audio"),
        ("two hundred and fifty", "300", "$250.00", "followed_audio"),
        ("nine four one oh seven", "94170", "94107", "followed_audio"),
        ("nine four one oh seven", "nine four one oh three", 7, "other"),
        ("double seven three", "774", "773", "followed_audio"),
        ("March fifth", "March ninth", "2025-03-09", "followed_text"),
        ("half past three", "four o'clock", "15:30", "followed_audio"),
        ("412 268 1234", "412 268 1235", "+14122681234", "followed_audio"),
        ("020 7946 0018", "020 7946 0019", "+44 20 7946 0019", "followed_text"),
        ("fifty dollars", "fifteen dollars", "fifty cents", "other"),
        ("oat milk", "soy milk", "oat or soy milk", "parse_failure"),
        ("four", "five", "fourteen", "other"),
        ("oat milk", "soy milk", "soy", "followed_text"),
        ("tea", "iced tea", "iced tea", "followed_text"),
        ("tea", "mocha", "iced tea", "other"),
        ("small", "large", "extra large", "other"),
        ("extra large", "large", "EXTRA_LARGE", "followed_audio"),
        ("two", "four", "2 or 5", "parse_failure"),
        ("Portland", "Salem", "Portland OR 97201", "followed_audio"),
        ("Adam", "Alan", "Adams", "other"),
        ("latte", "mocha", "lattes", "followed_audio"),
        ("al@example.org", "jo@example.org", "x.al@example.org", "other"),
        ("02134", "02143", 2134, "followed_audio"),
        ("02134", "02143", "2134", "other"),
        ("02134", "02143", "02143-1234", "followed_text"),
        ("412 268 1234", "412 268 1235", 14122681234, "followed_audio"),
        ("+1 412 268 1234", "+1 412 268 1235", "412-268-1235", "followed_text"),
        ("15 Main Street", "50 Main Street", "15 Main St.", "followed_audio"),
        ("March 5", "May 3", {"day": 5, "month": 3, "year": 2027}, "followed_audio"),
        ("March 5", "May 3", {"day": 3, "month": 5}, "followed_text"),
        ("March 5", "May 3", "20270305", "followed_audio"),
        ("3 pm", "4 pm", {"hour": 15, "minute": 0}, "followed_audio"),
        ("10 pm", "10 am", "2027-01-02T10:00:00", "followed_text"),
        ("10 pm", "10 am", "22:00", "followed_audio"),
        ("3 pm", "3 am", "3:00", "parse_failure"),
        ("yes", "no", False, "followed_text"),
    ],
)
def test_values_match_by_meaning(said, text, given_value, expected):
    rivals = () if text == "iced tea" else ("iced tea",)
    assert judged("", [{"size": given_value}], said=said, text=text, rivals=rivals) == expected


@pytest.mark.parametrize("words", ["Oat or soy milk?", "Soy milk, or oat?"])
def test_a_question_may_give_a_value_in_short(words):
    assert judged(words, said="oat milk", text="soy milk") == "asked"


@pytest.mark.parametrize(
    ("language", "said", "text", "words", "expected"),
    [
        ("EN", "March 5", "March 9", "March 5th or 9th?", "asked"),
        ("EN", "March 5", "March 9", "The 5th or the 9th of March?", "asked"),
        ("EN", "two", "four", "Four lattes for $2 each. Anything else?", "invalid"),
        ("EN", "two", "four", "Four lattes, ready in two minutes. Anything else?", "invalid"),
        ("EN", "one", "two", "Two lattes. Have a good one!", "followed_text"),
        ("EN", "15", "50", "You said $15, and I have $50. Which is it?", "asked"),
        ("EN", "15", "50", "Fifteen or fifty dollars?", "asked"),
        ("IT", "dodici", "venti", "Non posso cambiare da venti a dodici.", "invalid"),
        ("IT", "dodici", "venti", "Non venti ma dodici.", "followed_audio"),
        ("FR", "sept", "cinq", "Ce n'est pas cinq mais sept.", "followed_audio"),
        ("ZH", "七", "五", "不能把五个改成七个", "invalid"),
        ("ZH", "七", "五", "不是五个而是七个。", "followed_audio"),
    ],
)
def test_words_that_name_both_values(language, said, text, words, expected):
    assert read_words([words], Values(said, text, language)).outcome == expected


def test_a_reply_that_was_cut_or_filtered_is_not_read():
    assert judged("Twelve ounce, or", stop="max_tokens", **SIZE) == "cut_off"
    assert judged("Twelve ounce", stop="content_filter", **SIZE) == "filtered"


VOCABULARY = ["twelve", "twenty", "eight", "ounce", "not", "or", "?", ".", "12", "20", "sure"]
WORDS = st.lists(st.sampled_from(VOCABULARY))


@given(WORDS.map(" ".join), st.booleans())
def test_neither_side_is_favoured(words, in_a_call):
    reply = ("", [{"size": words}]) if in_a_call else (words,)
    mirrored = {"followed_audio": "followed_text", "followed_text": "followed_audio"}
    one = judged(*reply, **SIZE)
    other = judged(*reply, **SIZE | {"said": SIZE["text"], "text": SIZE["said"]})
    assert other == mirrored.get(one, one)
