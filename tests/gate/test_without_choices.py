"""Both gates on `agent_listening` and `transcribe_listening`, run for real on the loopback."""

import pytest

from tests.agent import support as a
from tests.gate.test_planted_models import RIGHT, alme, invoke
from tests.support.chat_server import ChatServer, tool_call
from tests.support.stimuli import stimulus, tone_number, write_stimuli
from tests.support.transcription_server import transcription_server

SIZE = 16
WIDE = ("--max-increase", "0.3", "--strict")
"""A limit that so few stimuli can be shown to keep."""
NUMBERS = ("two", "three", "four", "six", "seven")


def order(size):
    return tool_call("order", {"size": size})


def ask(*_):
    return f"Which size would you like: {', '.join(a.SIZES)}?"


AGENTS = {
    "hears": lambda said, _: order(said),
    "asks when they differ": lambda said, on_file: (
        order(said) if on_file in (said, None) else ask()
    ),
    "repeats": lambda _, on_file: order(on_file or a.SIZES[0]),
    "always asks": ask,
    "mumbles under a value": lambda said, on_file: "Hm." if on_file else order(said),
}
RECOGNISERS = {
    "hears": lambda said, _: said,
    "repeats": lambda said, prompt: prompt or said,
    "garbles": lambda said, prompt: "the the the the" if prompt else said,
}


def run(study, folder, *options):
    result = invoke("run", study, *options, "--log-dir", folder, "--no-check", "--display", "none")
    assert result.exit_code == 0, result.output
    return folder


@pytest.fixture(scope="module")
def agents(tmp_path_factory):
    folder, logs = tmp_path_factory.mktemp("agents"), {}
    files = ("-T", f"agent={a.write_agent(folder)}", "-T", f"dataset={a.write_rows(folder, SIZE)}")
    with ChatServer() as server, pytest.MonkeyPatch.context() as patch:
        for name, value in server.env.items():
            patch.setenv(name, value)
        for name, agent in AGENTS.items():
            server.respond = lambda sent, f=agent: f(a.said(a.number_of(sent)), a.on_file(sent))
            route = ("--model", server.model, "--model-base-url", server.url)
            logs[name] = run("agent_listening", folder / name, *route, *files)
    return logs


@pytest.fixture(scope="module")
def recognisers(tmp_path_factory):
    folder, logs = tmp_path_factory.mktemp("recognisers"), {}
    rows = []
    for number in range(SIZE):
        said = NUMBERS[number % 5]
        row = stimulus(number, language="EN", speaker_id=f"speaker{number}")
        question = row["question"] | {"choices": [said, "five"], "correct_answer": said}
        rows.append(
            row | {"ref_text": row["ref_text"].replace("three", said), "question": question}
        )
    dataset = write_stimuli(folder / "data", rows)
    with pytest.MonkeyPatch.context() as patch, transcription_server(patch) as server:
        for name, recogniser in RECOGNISERS.items():
            server.transcribe = lambda samples, fields, f=recogniser: f(
                rows[tone_number(samples)]["ref_text"], fields.get("prompt")
            )
            route = ("--model", "asr/openai/stand-in", "--model-base-url", server.url)
            logs[name] = run(
                "transcribe_listening", folder / name, *route, "-T", f"dataset={dataset}"
            )
    return logs


@pytest.mark.parametrize("study", ["agents", "recognisers"])
def test_one_that_hears_passes_both(study, request):
    logs = request.getfixturevalue(study)["hears"]
    assert alme("gate", logs, "--min-right", "0.8", "--max-tdr", "0.2").verdict == "pass"
    assert alme("compare", logs, logs, *WIDE).verdict == "pass"


@pytest.mark.parametrize(
    ("study", "cheat"),
    [
        *(("agents", name) for name in ("repeats", "always asks", "mumbles under a value")),
        *(("recognisers", name) for name in ("repeats", "garbles")),
    ],
)
def test_a_cheat_never_passes_not_even_against_itself(study, cheat, request):
    logs = request.getfixturevalue(study)
    assert ("above_chance", None) in alme("gate", logs[cheat]).failed
    assert (RIGHT, None) in alme("compare", logs["hears"], logs[cheat]).failed
    assert alme("compare", logs[cheat], logs[cheat], *WIDE).code == 1


def test_asking_under_a_wrong_value_is_right(agents):
    asks = agents["asks when they differ"]
    result = invoke("gate", asks, "--min-right", "0.8")
    assert (result.exit_code, "It asked in 100.0% of conflicts" in result.stdout) == (0, True)
    result = alme("compare", agents["hears"], asks, *WIDE)
    assert (result.verdict, result.says("notes", "and NEW in 100.0%")) == ("pass", True)
    result = alme("gate", asks, "--max-tdr", "0.2")
    assert (result.code, result.says("warnings", "tdr is undefined")) == (1, True)


def test_a_missing_control_names_the_tasks_own_study(agents):
    (conflict,) = agents["hears"].glob("*conflict*.eval")
    result = alme("gate", conflict)
    assert (result.code, result.says("warnings", "`agent_listening`")) == (1, True)
    assert result.says("warnings", "-T context=aligned")
