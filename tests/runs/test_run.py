"""One command, from a study to its logs and table."""

import json
import queue
import re

import pytest
import soundfile
from click.testing import CliRunner
from inspect_ai.log import read_eval_log

from alme_tasks.audio.transcription.whisper import Whisper
from alme_tasks.cli import main
from alme_tasks.runs.meter import Meter
from tests.support.chat_server import ChatServer, Reply, answer
from tests.support.running import metrics_of
from tests.support.stimuli import number_of, stimulus, tone, write_stimuli

ONCE_EACH = dict.fromkeys(range(12), 1)


def test_shards_end_as_one_log_with_the_figures_of_a_plain_eval(run, evaluate, small_shards):
    result = run()

    assert result.exit_code == 0, result.output
    assert run.asked() == ONCE_EACH
    (log,) = run.logs()
    assert len(log.eval.shards.ledger) == 3
    assert not list(run.log_dir.glob("*.shards"))
    plain = evaluate("conflict", dataset=str(run.dataset))
    assert metrics_of(log) == metrics_of(plain)
    assert (log.eval.task, log.plan.steps) == (plain.eval.task, plain.plan.steps)
    assert re.search(r"conflict +\S+ +TDR 33\.3% +[\d.]+% to [\d.]+% +12 +100\.0%", result.stdout)
    assert "Checking" not in result.stdout


@pytest.mark.parametrize("flags", [[], ["--log-images"]])
def test_media_is_left_out_unless_asked_for(run, flags):
    run("conflict", "--limit", 1, *flags)

    (log,) = run.logs()
    assert ("UklGR" in log.model_dump_json()) == bool(flags)  # a WAV's first bytes


def test_a_finished_run_sends_nothing_and_needs_no_key(run, monkeypatch):
    first = run("conflict", "--limit", 2)
    run.asked()
    monkeypatch.delenv("LOOPBACK_API_KEY")

    again = run("conflict", "--limit", 2, check=True)

    assert (again.exit_code, again.stdout, run.server.requests) == (0, first.stdout, [])
    assert f"this run was made from {run.logs()[0].stats.started_at[:10]}" in again.stderr


def test_several_models_share_one_text_model(run, tmp_path):
    study = tmp_path / "mine.yaml"
    study.write_text("- conflict\n- text_only\n")
    models = "openai-api/loopback/a,openai-api/loopback/b"
    with ChatServer(run.planted) as reader:
        flags = ["--text-model", "openai-api/loopback/a", "--text-model-base-url", reader.url]
        result = run(study, "--limit", 2, *flags, model=models)

    assert result.exit_code == 0
    assert [(each.body["model"], len(each.clips)) for each in run.server.requests] == [
        *[("a", 1)] * 2,
        *[("b", 1)] * 2,
    ]
    assert [(each.body["model"], each.clips) for each in reader.requests] == [("a", [])] * 2
    assert run.logs()[2].eval.metadata["alme_run"]["text_model_for"] == models.split(",")


def test_inspects_flags_reach_the_wire_and_the_log(run, monkeypatch):
    monkeypatch.delenv("LOOPBACK_BASE_URL")
    flags = "--limit 2 --epochs 2 --max-tokens 9 --temperature 0.5 --max-connections 1"
    flags += f" --model-base-url {run.server.url} --metadata arm=lora --tags a,b"

    assert run("conflict", *flags.split(), "-M", "api_key=typed-secret").exit_code == 0

    sent = {(each.body["max_tokens"], each.body["temperature"]) for each in run.server.requests}
    assert sent == {(9, 0.5)}
    assert "Bearer typed-secret" in run.server.requests[0].headers.values()
    assert list(run.asked().values()) == [2, 2]
    (log,) = run.logs()
    assert (log.eval.metadata["arm"], {*log.eval.tags}, len(log.samples)) == ("lora", {"a", "b"}, 4)
    assert "typed-secret" not in log.model_dump_json()


def test_the_demo_set_runs_only_when_asked_for(run, tmp_path):
    run.server.respond = lambda request: answer(request.choices[0])

    (tmp_path / ".env").write_text(f"INSPECT_EVAL_MODEL={run.server.model}\n")
    command = ["run", "conflict", "--no-check", "--limit", "1"]

    unasked = CliRunner().invoke(main, command)
    assert (unasked.exit_code, run.server.requests) == (2, [])
    assert "-T dataset=demo" in unasked.stderr
    assert "Warning" not in unasked.stderr
    triplets = CliRunner().invoke(main, ["run", "mena"], env={"ALME_CV_ROOT": str(tmp_path)})
    assert (triplets.exit_code, "-T dataset=aynvqa" in triplets.stderr) == (2, True)

    asked = CliRunner().invoke(main, [*command, "-T", "dataset=demo"])
    assert "Demo data: these are not benchmark results" in asked.stdout
    assert list(tmp_path.glob("logs/conflict/openai-api-loopback-stand-in/*.eval"))


def test_a_fault_in_the_last_task_costs_nothing(run, tmp_path):
    study = tmp_path / "mine.yaml"
    study.write_text("- conflict\n- {task: aligned, channel: pigeon}\n")

    result = run(study, check=True)

    assert (result.exit_code, run.server.requests) == (2, [])
    assert "aligned channel=pigeon: channel='pigeon' is not valid" in result.stderr
    assert not run.log_dir.exists()


@pytest.mark.parametrize(
    ("model", "flags", "message"),
    [
        ("{model},openai/gpt-audio", "", "OPENAI_API_KEY"),
        ("nobody/x", "", "not recognized"),
        ("{model}", "--shard 1/2 -T precision=0.1", "precision decides"),
        ("{model}", "--shard 0/2", "K from 1 to N"),
        ("{model}", "--shard 3/2", "K from 1 to N"),
        ("{model}", "-T seed", "key=value"),
        ("{model}", "-T modality=text", "modality is not a parameter of conflict"),
        ("{model}", "--metadata dataset_hash=x", "would hide"),
        ("{model}", "--text-model-base-url http://127.0.0.1/v1", "needs --text-model"),
        ("{model}", "--log-dir gs://bucket/run", "s3://"),
        ("{model}", "--log-dir data/stimuli.jsonl", "stimuli.jsonl"),
    ],
)
def test_bad_input_is_one_message_before_any_request(run, model, flags, message):
    result = run("conflict", *flags.split(), model=model.format(model=run.server.model), check=True)

    assert (result.exit_code, run.server.requests) == (2, [])
    assert message in result.stderr


def test_a_model_that_refuses_audio_gets_no_trial(run):
    run.server.respond = lambda request: (
        Reply("no audio here", status=400) if request.clips else answer(request.choices[0])
    )

    result = run(check=True)

    assert result.exit_code == 1
    assert "refuses audio" in result.stderr
    assert not any("chairs does room" in request.text for request in run.server.requests)
    run.server.requests.clear()
    assert run("text_only", "--limit", 1, check=True).exit_code == 0
    assert len(run.server.requests) == 1


def test_a_dry_run_counts_and_neither_sends_nor_transcribes(run, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", run.server.url)
    monkeypatch.setenv("OPENAI_API_KEY", "unused")
    flags = ["-T", "asr=openai/whisper-1", "--limit", 10, "--epochs", 3, "--dry-run"]

    result = run("arbitration_gap", *flags, model="google/keyless")

    assert re.search(r"conflict +google/keyless +30 +0\.0042 ", result.stdout)  # 30 x 0.5 s
    assert re.search(r"cascade variant=b +\S+ +30 +0\.00 +at most", result.stdout)
    assert re.search(r"total +150 +0\.0083", result.stdout)
    assert (run.server.requests, run.log_dir.exists()) == ([], False)


@pytest.fixture
def transcribed(monkeypatch):
    """How many clips each call of the recogniser was given."""
    counts = []

    def recognise(self, clips, language):
        counts.append(len(clips))
        return ["It needs three chairs."] * len(clips)

    monkeypatch.setattr(Whisper, "_recognise", recognise)
    monkeypatch.setattr(Whisper, "batch_size", 1)
    return counts


@pytest.mark.parametrize("variant", ["a", "B"])
def test_the_cascade_transcribes_what_the_limit_runs_and_only_once(run, transcribed, variant):
    flags = ["-T", f"variant={variant}", "-T", "counterbalance=true", "--limit", 4]

    first, again = run("cascade", *flags), run("cascade", *flags)

    assert (first.exit_code, again.exit_code, again.stdout) == (0, 0, first.stdout), again.stderr
    assert (transcribed, list(run.asked().values())) == ([1, 1], [2, 2])
    for clip in run.dataset.parent.glob("clips/*"):
        soundfile.write(clip, tone(40), 16_000)
    assert "changed since: the audio." in run("cascade", *flags).stderr
    assert transcribed == [1, 1]


def test_a_fault_in_the_cascades_prompt_is_found_before_the_asr(run, transcribed):
    result = run("cascade", "-T", "prompts=missing.txt", "--dry-run")

    assert (result.exit_code, "missing.txt" in result.stderr, transcribed) == (2, True, [])


def test_the_default_model_in_dotenv_does_not_judge_a_text_models_task(run, transcribed, tmp_path):
    default = "INSPECT_EVAL_MODEL=openai/gpt-audio\nOPENAI_API_KEY=unused\n"
    (tmp_path / ".env").write_text(default, encoding="utf-8")

    result = run("cascade", "--limit", 1, "--text-model", run.server.model)

    assert (result.exit_code, transcribed) == (0, [1]), result.stderr


def test_a_text_model_of_another_service_keeps_its_own_server_and_key(run, monkeypatch):
    flags = ["--model-base-url", run.server.url, "-M", "api_key=the-listeners", "--limit", 1]
    with ChatServer(run.planted) as reader:
        monkeypatch.setenv("READER_BASE_URL", reader.url)
        monkeypatch.setenv("READER_API_KEY", "the-readers")
        run("text_only", "--text-model", "openai-api/reader/t", *flags)

    assert run.server.requests == []
    assert "Bearer the-readers" in reader.requests[0].headers.values()


def test_triplets_count_three_requests_and_show_what_ci_leaves_out(run):
    run.dataset = "demo"
    run.server.respond = lambda _: "The final answer is: False"
    flags = ["-T", "modality=speech", "--limit", 2]

    assert re.search(r"total +6 ", run("mena", *flags, "--dry-run").stdout)
    result = run("mena", *flags)

    assert len(run.server.requests) == 6
    assert re.search(r"CI 100\.0% .* triplet accuracy 0\.0%, 0 left out of CI", result.stdout)


def test_precision_stops_at_the_prefix_where_inspect_eval_stops(run, evaluate, monkeypatch):
    monkeypatch.setattr("alme_tasks.assembly.early_stopping._STEP", 8)
    monkeypatch.setattr("alme_tasks.assembly.early_stopping.MIN_OF_EACH_OUTCOME", 5)
    rows = [stimulus(number, speaker_id=f"p{number}") for number in range(60)]
    run.dataset = write_stimuli(run.dataset.parent, rows)
    plain = evaluate("text_only", dataset=str(run.dataset), precision=0.2)
    expected = run.asked()
    failing = min(expected)
    run.server.respond = lambda request: (
        Reply("no", status=404) if number_of(request) == failing else run.planted(request)
    )
    assert run("text_only", "-T", "precision=0.2").exit_code == 1
    run.server.respond = run.planted

    result = run("text_only", "-T", "precision=0.2")

    assert 8 < len(expected) < 60
    assert run.asked() == {**expected, failing: 2}
    (file,) = run.log_dir.glob("*.eval")
    assert json.dumps(metrics_of(read_eval_log(file))) == json.dumps(metrics_of(plain))
    assert "stopped at precision 0.2" in result.stdout


def test_vllm_models_take_turns(run):
    flags = ["--limit", 1, "--model-base-url", run.server.url]

    assert run("conflict", *flags, model="vllm/first,vllm/second").exit_code == 0
    assert [each.body["model"] for each in run.server.requests] == ["first", "second"]


def test_progress_in_a_file_gives_the_time_remaining_and_notes_a_silence(monkeypatch):
    lines = queue.Queue()
    monkeypatch.setattr("alme_tasks.runs.meter.notice", lines.put)
    monkeypatch.setattr("alme_tasks.runs.meter._SECONDS_A_LINE", 0.01)
    meter = Meter([100_000_000], "plain")
    meter.describe("Running", expects_replies=True)
    meter.advance(0)
    meter.advance(0)

    with meter.shown():
        shown = [lines.get(timeout=60) for _ in range(4)]

    assert re.fullmatch(r"Running: 2 of 100,000,000 trials, .*\d:\d\d:\d\d remaining\.", shown[1])
    assert shown[3].startswith("No reply for a minute")
