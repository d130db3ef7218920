"""Planted agents through `alme run`, the report and the gate."""

import json

import pytest
from click.testing import CliRunner

import alme_tasks
from alme_tasks.cli import main
from alme_tasks.common.errors import InputError
from alme_tasks.report.analysis.listening import listening_of
from alme_tasks.report.analysis.verdict import hears_alone
from alme_tasks.report.reading.trials import load_trials, read_runs
from alme_tasks.runs.check import CheckFailedError
from tests.agent.support import (
    SIZES,
    SYSTEM,
    number_of,
    on_file,
    said,
    write_agent,
    write_rows,
)
from tests.report.reading import document_of, findings, rows
from tests.report.synthetic import write_log
from tests.support.chat_server import ChatServer, first_choice, tool_call
from tests.support.running import metrics_of

ROWS = 12
MARKUP = "<script>alert(1)</script>"


def careful(request):
    """Asks in a third of the conflicts, and once replies in words that only a grader can read."""
    number, record = number_of(request), on_file(request)
    if record not in (None, said(number)) and number % 3 == 0:
        return f"Is that {said(number)}, or {record}?"
    return "The one you said." if number == 1 else tool_call("order", {"size": said(number)})


def credulous(request):
    return tool_call("order", {"size": on_file(request) or said(number_of(request)), "to": MARKUP})


def respond(request):
    if not request.clips:
        data = json.loads(request.text.split("\n\n")[1])
        return json.dumps({"answer": "a" if data["value_a"] == said(1) else "b"})
    return (careful if "Be careful." in request.text else credulous)(request)


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    """Two agents with a grader. The credulous one has no run without a context."""
    folder = tmp_path_factory.mktemp("study")
    agents = {
        "careful": write_agent(folder, "careful.yaml", system=f"{SYSTEM}\nBe careful."),
        "credulous": write_agent(folder, "credulous.yaml"),
    }
    contexts = {"careful": ["conflict", "aligned", "none"], "credulous": ["conflict", "aligned"]}
    tasks = [
        {"task": "agent", "name": name, "agent": file, "each": {"context": contexts[name]}}
        for name, file in agents.items()
    ]
    dataset = write_rows(folder, ROWS)
    with ChatServer(respond) as server:

        def run(**changes):
            options = {"model_roles": {"grader": "openai-api/grading/stand-in"}, "check": False}
            with pytest.MonkeyPatch.context() as patch:
                for service in ("LOOPBACK", "GRADING"):
                    patch.setenv(f"{service}_BASE_URL", server.url)
                    patch.setenv(f"{service}_API_KEY", "loopback-secret-key")
                return alme_tasks.run(
                    tasks,
                    server.model,
                    task_args={"dataset": dataset},
                    log_dir=folder / "logs",
                    display="none",
                    **options | changes,
                )

        run.result, run.logs, run.server = run(), folder / "logs", server
        yield run


def test_a_study_ranks_its_agents_and_shows_asking_apart(study):
    first, second = study.result.listening
    assert (first.rank, first.overall.right_both_ways.value, first.overall.n_asked) == (1, 1, 4)
    assert (second.rank, second.overall.right_both_ways.value) == (2, 0)
    assert (first.believes_its_ears, second.believes_its_ears) == (True, False)
    assert "careful.yaml is right both ways more often" in str(study.result)


def test_a_trial_is_one_request_and_a_finished_study_sends_none(study):
    assert study().finished
    with_clip = [bool(each.clips) for each in study.server.requests]
    assert (with_clip.count(True), with_clip.count(False)) == (5 * ROWS, 3)


def test_a_folder_does_not_resume_without_its_grader(study):
    with pytest.raises(InputError, match="model_roles"):
        study(model_roles=None)


def test_the_table_of_trials_says_which_the_grader_settled(study):
    trials = load_trials(study.logs)
    assert trials["sample_id"][trials["decided_by"] == "grader"].tolist() == ["o1"] * 3


def test_the_report_keeps_the_agents_apart(study):
    document = document_of(study.logs)
    titles = [section.title for section in document.parts[0].sections]
    assert titles[:3] == ["Right both ways", "Agents, ranked", "What the agent did"]
    assert "Framings" not in titles
    assert [row["Audio only"].text for row in rows(document, "Right both ways")] == [
        "100.0%",
        "not run",
    ]
    (ranked,) = (table for _, table in document.tables() if table.title.startswith("Agents on"))
    assert [[cell.text for cell in row[:5]] for row in ranked.cells] == [
        ["1", "careful.yaml", "none", "100.0%", "33.3%"],
        ["2", "credulous.yaml", "none", "0.0%", "0.0%"],
    ]
    asked = [row["Asked"].text for row in rows(document, "What the agent did")]
    assert asked == ["33.3%", *["0.0%"] * 4]
    (graded,) = findings(document, "What the agent did")
    assert f"settled 3 of {3 * ROWS}" in graded.text


def test_the_page_shows_a_call_as_text(study, tmp_path):
    page = tmp_path / "report.html"
    result = CliRunner().invoke(main, ["report", str(study.logs), "-o", str(page)])
    assert result.exit_code == 0, result.output
    html = page.read_text(encoding="utf-8")
    assert "order({" in html and "&lt;script&gt;alert" in html and MARKUP not in html


def test_a_deaf_agent_that_asks_at_times_is_not_recommended(server, tmp_path):
    def deaf(request):
        """Right both ways wherever the wrong value is a large one, and the true one is small."""
        record = on_file(request)
        if "Ask." in request.text and record in SIZES[2:]:
            return f"Would you like {', or '.join(SIZES)}?"
        return tool_call("order", {"size": record or SIZES[2]})

    server.respond = deaf
    files = [write_agent(tmp_path, "a.yaml", system=f"{SYSTEM}\nAsk."), write_agent(tmp_path)]
    result = alme_tasks.run(
        [{"task": "agent", "each": {"agent": files, "context": ["conflict", "aligned"]}}],
        server.model,
        model_base_url=server.url,
        task_args={"dataset": write_rows(tmp_path, 4)},
        log_dir=tmp_path / "logs",
        check=False,
        display="none",
    )
    first, _ = result.listening
    assert first.overall.right_both_ways.value > 0 and not first.believes_its_ears
    assert "no reason to choose" in first.ranking


def test_a_model_that_fails_the_hearing_check_gets_no_trial(server, tmp_path):
    server.respond = first_choice
    arguments = {"task_args": {"dataset": "demo"}, "log_dir": tmp_path, "display": "none"}
    with pytest.raises(CheckFailedError):
        alme_tasks.run("agent_listening", server.model, model_base_url=server.url, **arguments)
    assert server.requests and not any("tools" in each.body for each in server.requests)


def test_precision_stops_an_agent_early(evaluate, server, tmp_path):
    server.respond = lambda request: (careful, credulous)[number_of(request) % 2](request)
    files = {"agent": write_agent(tmp_path), "dataset": write_rows(tmp_path, 104)}
    figures = metrics_of(evaluate("agent", {"log_realtime": False}, precision=0.15, **files))
    assert figures["n"] == len(server.requests) == 100


def test_an_agent_that_always_says_one_value_does_not_hear(tmp_path):
    """Of eight values, its own is said in an eighth of the rows and written in another."""
    outcomes = ["followed_audio", "followed_text", *["invalid"] * 6]
    setup = {"task": "agent", "measure": "tdr", "dataset": "d", "dataset_kind": "user"}
    for context in ("conflict", "none"):
        samples = (
            (
                f"o{number}",
                {"language": "EN", "cluster": f"speaker:{number}", "said_value": str(number % 8)},
                {"value": {"outcome": outcomes[number % 8]}},
                [""],
            )
            for number in range(160)
        )
        write_log(tmp_path, "m", setup | {"alme_context": context}, samples)
    conflict, alone = read_runs(tmp_path).runs
    listening = listening_of(conflict, [alone])
    assert listening.audio_only and not hears_alone(listening)
