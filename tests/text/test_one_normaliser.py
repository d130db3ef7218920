"""The key element, `mention`, `transcribe` and `agent` agree on what a value is."""

import pytest

from alme_tasks.scorers.replies import read_choice
from alme_tasks.scorers.transcripts import Alternatives
from alme_tasks.text.key_element import key_element_heard
from tests.agent.test_replies import judged
from tests.transcribe.test_reading import verdict

SENTENCE = "Please put down {} for me."


@pytest.mark.parametrize(
    ("said", "written", "given", "is_same"),
    [
        ("250", "215", "$250.00", True),
        ("250", "215", "two hundred and fifty", True),
        ("two hundred and fifty", "two hundred and fifteen", "$250.00", True),
        ("94107", "94170", "nine four one oh seven", True),
        ("nine four one oh seven", "nine four one oh three", "94107", True),
        ("94107", "94170", "nine four one oh eight", False),
        ("77", "78", "double seven", True),
        ("March 3", "March 13", "the third of March", True),
        ("March 3", "March 13", "March 23", False),
        ("5:30 pm", "4:30 pm", "17:30", True),
        ("5:30", "4:30", "half past five", True),
        ("four", "five", "4", True),
        ("four", "five", "fourteen", False),
    ],
)
def test_all_four_take_a_value_by_its_meaning(said, written, given, is_same):
    ref_text, conflict_text, reply = map(SENTENCE.format, (said, written, given))
    alternatives = Alternatives(ref_text, conflict_text, (said, written), True, "EN")

    taken = {
        "key element": key_element_heard(ref_text, conflict_text, reply, "EN"),
        "mention": read_choice(reply, [said, written], match="mention").answer == said,
        "transcribe": verdict(alternatives, reply) == "said",
        "agent": judged(reply, said=said, text=written) == "followed_audio",
    }

    assert taken == dict.fromkeys(taken, is_same)
