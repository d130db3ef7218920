"""`python/FILE.py:FUNCTION`, through real evals."""

import json
import sys
from pathlib import Path

import pytest
from inspect_ai import eval as inspect_eval
from inspect_ai import eval_retry, eval_set
from inspect_ai.model import ChatMessageAssistant, ChatMessageTool, ChatMessageUser, get_model
from inspect_ai.tool import ToolCall, ToolInfo, ToolParam, ToolParams

import alme_tasks
from alme_tasks.common.errors import InputError
from alme_tasks.common.loops import run_to_end
from alme_tasks.conflict import conflict
from alme_tasks.measurement.setup import Aspect, Setup
from alme_tasks.providers.failures import RequestFailedError
from alme_tasks.providers.loading import load_model
from alme_tasks.providers.requests import ask
from tests.support.stimuli import REPO

MODEL = "python/model.py:reply"
HEAD = """
import asyncio, json, os, re, threading, time
with open("loads", "a") as loads:
    loads.write("x")
seen = []
def first(request):
    seen.append(request)
    return json.dumps({"answer": json.loads(re.search("CHOICES: (.*)", request.text)[1])[0]})
"""
PLAIN = "def reply(request):\n    return first(request)\n"
FAILS_LATER = """
def reply(request):
    if len(seen) >= 2 and os.path.exists("broken"):
        raise ConnectionRefusedError("no GPU")
    return first(request)
"""
ORDER = ToolInfo(
    name="order",
    description="Place an order.",
    parameters=ToolParams(properties={"size": ToolParam(type="string")}, required=["size"]),
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))


def write(body):
    Path("model.py").write_text(HEAD + body, encoding="utf-8")
    return f"python/{Path.cwd()}/model.py:reply"  # Inspect keeps a model by its name


def module():
    file = str(Path.cwd() / "model.py")
    return [each for each in list(sys.modules.values()) if vars(each).get("__file__") == file][-1]


def evaluate(model, task="alme_tasks/conflict", **options):
    (log,) = inspect_eval(task, model=model, display="none", **{"limit": 4} | options)
    return log


def run(**options):
    settings = {"task_args": {"dataset": "demo"}, "limit": 4, "check": False, "display": "none"}
    return alme_tasks.run("conflict", MODEL, **settings | options)


def reply_to(body, messages=None, **options):
    model = load_model(write(body))
    return run_to_end(lambda: ask(model, messages or [ChatMessageUser(content="Hi")], **options))


def test_the_function_gets_the_clip_and_the_text_and_its_file_loads_once():
    model = write(PLAIN)
    logs = [evaluate(model), evaluate(model, max_tokens=9)]
    assert [log.results.scores[0].metrics["valid_rate"].value for log in logs] == [1, 1]
    request = module().seen[-1]
    assert (request.audio.dtype, request.audio.ndim, request.tools) == ("float32", 1, [])
    assert 1 < len(request.audio) / 16_000 < 15 and 0.05 < abs(request.audio).max() <= 1
    assert [message["role"] for message in request.messages] == ["system", "user"]
    assert request.messages[0]["content"] in request.text and request.config.max_tokens == 9
    assert Path("loads").read_text(encoding="utf-8") == "x"


COUNTING = """
busy, most, threads = [], [], set()
{kind} reply(request):
    busy.append(1), most.append(len(busy)), threads.add(threading.current_thread().name)
    for _ in range(100 if {wanted} > 1 else 3):
        if max(most) < max(2, {wanted}):
            {sleep}(0.02)
    busy.pop()
    return first(request)
"""


@pytest.mark.parametrize(
    ("kind", "connections", "wanted"), [("def", None, 1), ("def", 3, 3), ("async def", None, 4)]
)
def test_a_plain_function_runs_off_the_loop_and_one_call_at_a_time(kind, connections, wanted):
    sleep = "time.sleep" if kind == "def" else "await asyncio.sleep"
    write(COUNTING.format(kind=kind, sleep=sleep, wanted=wanted))
    run(max_connections=connections)
    assert max(module().most) == wanted
    assert all("AnyIO worker" in name for name in module().threads) == (kind == "def")


def test_tools_and_history_go_in_and_a_tool_call_comes_out():
    call = ToolCall(id="a", function="order", arguments={"size": "tall"})
    history = [
        ChatMessageAssistant(content="", tool_calls=[call]),
        ChatMessageTool(content="sold out", tool_call_id="a", function="order"),
        ChatMessageUser(content="Then a small one."),
    ]
    body = """
def reply(request):
    seen.append(request)
    return {"tool_calls": [{"function": {"name": "order", "arguments": {"size": "small"}}}]}
"""
    output = reply_to(body, history, tools=[ORDER])
    (made,), (request,) = output.message.tool_calls, module().seen
    assert (made.function, made.arguments) == ("order", {"size": "small"})
    assert request.tools[0]["function"]["parameters"]["required"] == ["size"]
    assert json.loads(request.messages[0]["tool_calls"][0]["function"]["arguments"])["size"]
    assert request.audio is None and "tall" in request.text and "sold out" in request.text


@pytest.mark.parametrize("line", ["raise TimeoutError('late')", "raise SystemExit('late')"])
def test_an_exception_is_a_failed_trial_that_shows_the_users_line(line):
    log = evaluate(write(f"def reply(request):\n    {line}\n"), limit=1)
    assert f"model.py, line 10, `{line}`" in log.samples[0].error.message
    assert log.status == "error" and not log.samples[0].scores


@pytest.mark.parametrize(
    "value", ["None", "7", "{'answer': 'yes'}", "{'tool_calls': [{}]}", "{'content': 7}", "b'yes'"]
)
def test_anything_but_a_reply_is_a_failed_trial(value):
    with pytest.raises(RequestFailedError) as raised:
        reply_to(f"def reply(request):\n    return {value}\n")
    assert raised.value.code == "function_failed"


@pytest.mark.parametrize(
    ("name", "body", "cause"),
    [
        ("python/model.py", PLAIN, "FILE.py:FUNCTION"),
        ("python/other.py:reply", PLAIN, "does not exist"),
        ("python/model.py:answer", PLAIN, "no function named answer"),
        (MODEL, "reply = 7", "no function named reply"),
        (MODEL, "def reply(:", "line 9"),
        (MODEL, "import no_such_module\n" + PLAIN, "line 9, `import no_such_module`"),
        (MODEL, "def reply(): ...", "must take one request"),
    ],
)
def test_a_bad_file_is_refused_when_the_model_is_opened(name, body, cause):
    write(body)
    with pytest.raises(InputError, match=cause):
        load_model(name)


def test_model_args_reach_the_function_and_it_finds_the_modules_beside_it():
    Path("beside_the_model.py").write_text("WORD = 'hello'", encoding="utf-8")
    body = "def reply(request, to):\n    from beside_the_model import WORD\n    return WORD + to\n"
    model = get_model(write(body), to=" you")
    assert run_to_end(model.generate, "Hi").completion == "hello you"


def test_a_run_resumes_only_while_the_file_is_the_same():
    write(FAILS_LATER)
    run(dry_run=True)
    assert not Path("loads").exists()
    Path("broken").touch()
    run()
    Path("broken").unlink()
    write(FAILS_LATER + "# edited")
    with pytest.raises(InputError, match="the model's file"):
        run()
    assert Path("loads").read_text(encoding="utf-8") == "x"
    write(FAILS_LATER)
    run()
    assert len(module().seen) == 4


def test_inspect_resumes_only_while_the_file_is_the_same():
    model = write(FAILS_LATER)
    Path("broken").touch()
    options = {"model": model, "limit": 4, "display": "none", "retry_attempts": 1}
    _, (log,) = eval_set("alme_tasks/conflict", "set", retry_immediate=False, **options)
    Path("broken").unlink()
    write(FAILS_LATER + "# edited")
    with pytest.raises(InputError) as raised:
        eval_retry(log.location, display="none", log_dir="retried")
    assert raised.value.code == "model_changed"
    with pytest.raises(Exception, match="not associated"):
        eval_set("alme_tasks/conflict", "set", **options)
    assert module().seen == []
    write(FAILS_LATER)
    assert eval_set("alme_tasks/conflict", "set", **options)[0]


def test_an_edited_file_is_another_model_even_in_one_process():
    first = evaluate(write(PLAIN), limit=1)
    second = evaluate(write(PLAIN + "# edited"), limit=1)
    assert Setup.of_log(first).differences(Setup.of_log(second), Aspect.MODEL)
    # A task that is built ahead of its eval has no model yet, so only the replies can tell.
    third = evaluate(write("def reply(request):\n    return 'new'\n"), conflict(), limit=1)
    assert len({log.samples[0].output.model for log in (first, second, third)}) == 3
    assert third.samples[0].output.completion == "new"


@pytest.mark.models
def test_the_cascade_example_hears_and_answers():
    small = {"language_model": "HuggingFaceTB/SmolLM2-135M-Instruct"}
    model = f"python/{REPO}/examples/cascade.py:reply"
    log = evaluate(model, limit=1, max_tokens=8, model_args=small)
    assert log.status == "success" and log.samples[0].output.completion


@pytest.mark.models
def test_the_transformers_example_answers_and_says_when_it_is_cut_off(tiny_checkpoint):
    model = f"python/{REPO}/examples/in_process.py:reply"
    log = evaluate(model, limit=1, max_tokens=2, model_args={"checkpoint": str(tiny_checkpoint)})
    assert (log.status, log.samples[0].output.stop_reason) == ("success", "max_tokens")
