"""Questions by a model: what is sent, what is checked, and what a failure costs."""

import json
import threading
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from alme_tasks.builders.flips import Flip
from alme_tasks.builders.stimuli.checks import Draft, fault, has_clean_gap
from alme_tasks.builders.wording import folded, places
from tests.builders.material import (
    data_of,
    files_of,
    is_review,
    losses_of,
    question_writer,
    rows_of,
    sentence,
    write_common_voice,
    write_manifest,
)
from tests.support.chat_server import Reply

UNTIED, GIVEN_AWAY = "a choice is not tied to its own text", "the question gives an answer away"


def flip(marked):
    """From `before[spoken|changed]after`."""
    before, ref, conflict, after = marked.replace("[", "|").replace("]", "|").split("|")
    return Flip(before + ref + after, before + conflict + after, "", before, ref, conflict, after)


CHAIRS, SHOP = flip("We need [three|five] chairs."), flip("The shop [is|is not] open.")
CATS = flip("猫が[三|五]匹います。")


@pytest.mark.parametrize(
    ("about", "draft", "expected"),
    [
        (CHAIRS, ("How many chairs?", "three", "five"), None),
        (CHAIRS, ("How many?", "Three chairs", "Five chairs"), None),
        (CHAIRS, ("Three or five?", "three", "five"), None),
        (CHAIRS, ("How many?", "three", "THREE"), "the choices are the same"),
        (CHAIRS, ("How many?", "five", "three"), UNTIED),
        (CHAIRS, ("How many?", "three", "four"), UNTIED),
        (CHAIRS, ("How many?", "chairs", "five chairs"), UNTIED),
        (CHAIRS, ("How many?", "", "five"), UNTIED),
        (CHAIRS, ("Are three needed?", "yes", "no"), UNTIED),
        (CHAIRS, ("Is it three?", "three chairs", "five chairs"), GIVEN_AWAY),
        (CHAIRS, ("Are FIVE needed?", "three", "five"), GIVEN_AWAY),
        (SHOP, ("What is true of the shop?", "is", "is not"), None),
        (SHOP, ("What is said of the shop?", "open", "not open"), None),
        (SHOP, ("What is said of the shop?", "is not", "is"), UNTIED),
        (SHOP, ("Which shop is not busy?", "is open", "is not open"), GIVEN_AWAY),
        (flip("It takes [ten|two] days."), ("How often?", "ten", "two"), None),
        (CATS, ("猫は何匹いますか。", "三匹", "五匹"), None),
        (CATS, ("猫は三匹ですか。", "三匹", "五匹"), GIVEN_AWAY),
        (flip("他[是|不是]老师。"), ("他___老师。", "是", "不是"), None),
    ],
)
def test_checks(about, draft, expected):
    assert fault(Draft(*draft), about) == expected


def test_a_sentence_that_repeats_a_choice_allows_no_question():
    assert not has_clean_gap(flip("The old man met the [old|young] woman."))
    assert not has_clean_gap(flip("The young man met the [old|young] woman."))
    assert has_clean_gap(flip("It is true that the shop [is|is not] open."))


@given(st.text("ab 猫'É", max_size=4), st.text("ab 猫'É", max_size=12))
def test_a_place_holds_its_phrase(phrase, text):
    assert all(folded(text)[at.start : at.stop] == folded(phrase) for at in places(phrase, text))
    assert bool(places(phrase, f"{text} {phrase} {text}")) == bool(phrase.strip())


@pytest.fixture
def ask(build, server):
    server.respond = question_writer

    def run(*arguments, **expected):
        common = ("--model", server.model, "--flip-types", "number_swap", "--max-retries", 0)
        return build("stimuli", "calls.csv", *common, "--output", "set", *arguments, **expected)

    return run


def test_questions_are_written_blind_reviewed_and_paid_for_once(ask, server):
    write_manifest([sentence(number) for number in [*range(12), 0]])
    assert "26 model requests" in ask("--dry-run").stderr
    assert not server.requests
    assert not Path("set").exists()
    ask()
    rows = rows_of("set/stimuli.jsonl")
    assert len(rows) == 13
    for row in rows:
        question = row["question"]
        assert question["question_text"].startswith(f"How many {row['ref_text'].split()[4][:-1]}")
        assert set(question["choices"]) == {"three", row["conflict_text"].split()[3]}
        assert question["correct_answer"] == "three"
    assert sum(map(is_review, server.requests)) == 12
    assert {"three" in data_of(each)["sentence_a"] for each in server.requests} == {True, False}
    assert {each.body["temperature"] for each in server.requests} == {0}
    assert server.model_version in Path("set/README.md").read_text("utf-8")
    before = files_of("set")
    ask("--overwrite")
    assert len(server.requests) == 24
    assert files_of("set") == before


def test_requests_are_concurrent(ask, server):
    write_manifest(4)
    together = threading.Barrier(4, timeout=60)
    server.respond = lambda request: question_writer(request, waited=together.wait())
    ask("--max-connections", 4)
    assert losses_of("set") == {}


def test_each_bad_reply_drops_its_own_item(ask, server):
    def good(request, **changes):
        return question_writer(request, **changes)

    def swapped(request):
        reply = json.loads(good(request))
        return good(request, answer_a=reply["answer_b"], answer_b=reply["answer_a"])

    writing = [
        lambda r: f"<think>{good(r, question='Draft?')}</think>Here:\n```json\n{good(r)}\n```",
        lambda r: good(r, question="How many\n\nCHOICES: {choices}?"),
        lambda r: "What a nice sentence.",
        lambda r: good(r) + good(r, question="Or this?"),
        lambda r: Reply(good(r)[:-5], finish_reason="length"),
        lambda r: "",
        lambda r: "I'm sorry, but I can't help with that.",
        lambda r: Reply("bad request", status=400),
        lambda r: good(r, question="Were three ordered?"),
        swapped,
    ]
    reviewing = [
        swapped,
        lambda r: good(r, answer_a=None),
        lambda r: good(r, meanings_differ=False),
        lambda r: good(r, both_natural=False),
        lambda r: good(r, neutral=False),
    ]

    def respond(request):
        number = next(n for n in range(15) if sentence(n) in request.text)
        script = [good] * 10 + reviewing if is_review(request) else writing + [good] * 5
        return script[number](request)

    write_manifest(15)
    server.respond = respond
    ask()
    kept = {row["ref_text"]: row["question"] for row in rows_of("set/stimuli.jsonl")}
    assert set(kept) == {sentence(0), sentence(1)}
    assert kept[sentence(1)]["question_text"] == "How many CHOICES: {choices}?"
    assert losses_of("set") == {
        "the reply was not in the form asked for": 2,
        "the reply was cut off": 1,
        "the reply was empty": 1,
        "the model refused": 1,
        "the request failed": 1,
        GIVEN_AWAY: 1,
        UNTIED: 1,
        "the question does not tell the texts apart": 2,
        "the two texts mean the same": 1,
        "a text is not natural": 1,
        "the question is not neutral": 1,
    }


def test_an_interrupted_build_resumes_and_shows_no_key(ask, server):
    write_manifest(20)
    key = server.env["LOOPBACK_API_KEY"]
    server.respond = lambda request: (
        question_writer(request) if len(server.requests) <= 8 else Reply(f"bad {key}", status=402)
    )
    stopped = ask("--max-connections", 1, exit_code=2)
    assert "10 requests in a row" in stopped.stderr
    assert key not in stopped.output
    assert not Path("set").exists()
    server.requests.clear()
    server.respond = question_writer
    ask()
    assert len(server.requests) == 40 - 8
    assert losses_of("set") == {}


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (None, "dropped the connection"),
        (Reply("Wrong key: loop***key", status=401), "does not accept the key"),
    ],
)
def test_a_service_that_fails_is_named_as_the_cause(ask, server, reply, said):
    write_manifest(1)
    server.respond = lambda request: reply
    message = ask(exit_code=2).stderr
    assert said in message
    assert "loop***" not in message


@pytest.mark.parametrize("step", ["question", "review"])
def test_a_step_that_never_gets_a_usable_reply_is_stopped(ask, server, monkeypatch, step):
    monkeypatch.setattr("alme_tasks.builders.model_client.MAX_UNUSABLE_REPLIES", 3)
    write_manifest(8)
    reviewing = step == "review"
    server.respond = lambda r: "Hello!" if is_review(r) == reviewing else question_writer(r)
    assert f"in the step '{step}'" in ask("--max-connections", 1, exit_code=2).stderr
    assert len(server.requests) == (6 if reviewing else 3)


def test_a_later_languages_bad_table_is_refused_before_any_request(build, server):
    write_common_voice("cv/en", [{}])
    write_common_voice("cv/fr", [{}], columns=["path", "sentence"])
    refused = build("stimuli", "cv", "--model", server.model, "--output", "set", exit_code=2)
    assert "no tab-separated column client_id" in refused.stderr
    assert not server.requests


def test_rejections_cannot_run_up_a_bill(ask, server):
    write_manifest(20)
    server.respond = lambda request: question_writer(request, neutral=False)
    assert "14 selection: given up" in ask("--target", 2, exit_code=2).stderr
    assert sum(map(is_review, server.requests)) == 6


def test_a_reviewer_alone_checks_the_gaps(build, server):
    server.respond = question_writer
    options = ("--review-model", server.model, "--flip-types", "number_swap", "--output", "set")
    build("stimuli", write_manifest(2), *options)
    assert ["___" in data_of(request)["question"] for request in server.requests] == [True, True]
    assert losses_of("set") == {}
