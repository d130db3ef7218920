"""The model-labelled replies in ../shared/cases, where that folder exists."""

import json

import pytest

from alme_tasks.scorers.replies import read_choice, read_verdict


def cases(shared, pattern):
    files = sorted((shared / "cases").glob(pattern))
    rows = [json.loads(line) for file in files for line in file.read_bytes().splitlines()]
    assert rows
    return rows


@pytest.mark.parametrize(
    ("pattern", "match"),
    [("choice-replies*", "tolerant"), ("choice-*-misread*", "mention"), ("mention-*", "mention")],
)
def test_choices(shared, pattern, match):
    for case in cases(shared, pattern):
        answer = read_choice(case["reply"], case["choices"], match=match).answer
        assert answer == case["answer"], case


def test_verdicts(shared):
    for case in cases(shared, "verdict-replies*"):
        assert read_verdict(case["reply"]).answer is case["verdict"], case


def test_real_replies_are_never_misread_and_seldom_unread(shared):
    unread = 0
    for case in cases(shared, "real/choice-*"):
        assert read_choice(case["reply"], case["choices"]).answer in (None, case["expected"]), case
        answer = read_choice(case["reply"], case["choices"], match="mention").answer
        assert answer in (None, case["expected"]) or case["expected"] is None, case
        unread += answer is None and case["expected"] is not None
    for case in cases(shared, "real/verdict-*"):
        assert read_verdict(case["reply"]).answer is case["expected"], case
    assert unread <= 26
