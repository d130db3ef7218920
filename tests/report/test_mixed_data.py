"""Inspect's retries reuse samples by id, whatever has happened to the files since."""

import json
from pathlib import Path

import pytest
import soundfile
from click.testing import CliRunner
from inspect_ai import eval_retry, eval_set
from inspect_ai.log import read_eval_log, write_eval_log

from alme_tasks.cli import main
from alme_tasks.common.errors import InputError
from alme_tasks.conflict import conflict
from alme_tasks.measurement.mixing import DATA_KEY
from alme_tasks.mena import mena
from alme_tasks.report.reading.trials import load_trials
from tests.support.chat_server import Reply, first_choice
from tests.support.running import metrics_of
from tests.support.stimuli import number_of, tone, write_stimuli

TO_THE_END = {"fail_on_error": True, "continue_on_fail": True}


def replace_in(file, old, new):
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")


EDITS = {
    "rows": lambda data: replace_in(data / "stimuli.jsonl", "five", "nine"),
    "clip": lambda data: soundfile.write(data / "clips/0.wav", tone(9), 16_000),
    "prompt": lambda data: replace_in(data / "prompt.txt", "Notes", "Facts"),
}


def failing_once(request):
    return Reply("no", status=400) if number_of(request) == 2 else first_choice(request)


@pytest.fixture
def arguments(server, tmp_path):
    dataset, prompts = write_stimuli(tmp_path / "data", 4), tmp_path / "data/prompt.txt"
    prompts.write_text('Notes: "{transcript}"')
    server.respond = failing_once
    return {"dataset": str(dataset), "prompts": str(prompts)}


def retry(log, server):
    server.respond = first_choice
    return eval_retry(log.location, log_dir=str(Path(log.location).parent), display="none")[0]


def assert_unreadable(logs):
    with pytest.raises(InputError) as refusal:
        load_trials(logs)
    assert refusal.value.code == "mixed_data"
    for command in (["report", logs], ["compare", logs, logs], ["gate", logs]):
        result = CliRunner().invoke(main, list(map(str, command)))
        assert (result.exit_code, "are not mixed" in result.output) == (2, True)


@pytest.mark.parametrize("edit", EDITS)
def test_a_retry_after_an_edit_gives_no_result(evaluate, server, arguments, tmp_path, edit):
    first = evaluate("conflict", TO_THE_END, **arguments)
    EDITS[edit](tmp_path / "data")
    log = retry(first, server)
    assert (log.status, log.results) == ("error", None)
    assert "are not mixed" in log.error.message
    assert_unreadable(log.location)


def test_nor_does_eval_set(server, arguments, tmp_path):
    def run():
        return eval_set(
            conflict(**arguments),
            model=server.model,
            model_base_url=server.url,
            log_dir=str(tmp_path / "logs"),
            retry_attempts=1,
            retry_wait=0.01,
            display="none",
            **TO_THE_END,
        )

    run()
    EDITS["rows"](tmp_path / "data")
    server.respond = first_choice
    success, (log,) = run()
    assert (success, log.results) == (False, None)
    assert_unreadable(tmp_path / "logs")


@pytest.mark.parametrize("edited", [False, True])
def test_samples_without_the_hash_resume_and_their_first_log_vouches_for_them(
    evaluate, server, arguments, tmp_path, edited
):
    first = read_eval_log(evaluate("conflict", TO_THE_END, **arguments).location)
    for sample in first.samples:
        del sample.metadata[DATA_KEY]
    write_eval_log(first, first.location)
    if edited:
        EDITS["rows"](tmp_path / "data")
    assert metrics_of(retry(first, server))["n"] == 4
    if edited:
        assert_unreadable(tmp_path / "logs")
    else:
        assert len(load_trials(tmp_path / "logs")) == 4


def test_triplets_are_not_mixed_either(evaluate, server, tmp_path):
    from PIL import Image

    Image.new("RGB", (64, 64)).save(tmp_path / "a.png")
    rows = [
        {"id": name, "image": "a.png", "labels": [True, False, False]}
        | {"statements": [f"The {name} is {colour}." for colour in ("black", "red", "blue")]}
        for name in ("door", "wall")
    ]
    file = tmp_path / "triplets.jsonl"
    file.write_text("".join(json.dumps(row) + "\n" for row in rows))
    server.respond = lambda request: Reply("no", status=400) if "wall" in request.text else "True"
    first = evaluate(mena.__name__, TO_THE_END, dataset=str(file), language="en")
    replace_in(file, "red", "green")
    server.respond = lambda request: "True"
    (log,) = eval_retry(first, log_dir=str(tmp_path / "logs"), display="none")
    assert (log.status, log.results) == ("error", None)
    assert_unreadable(log.location)
