"""Which logs make a run, and when it is finished."""

import shutil
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner
from inspect_ai import Task, eval_retry, score
from inspect_ai import eval as inspect_eval
from inspect_ai.dataset import Sample
from inspect_ai.log import ProvenanceData, exclude_samples, write_eval_log
from pandas.testing import assert_frame_equal

import alme_tasks
from alme_tasks.cli import main
from alme_tasks.common.errors import InputError
from alme_tasks.report import load_trials
from alme_tasks.scorers.forced_choice import forced_choice
from tests.report.reading import document_of, notices, rows
from tests.report.synthetic import Stimuli
from tests.support.chat_server import Reply, first_choice
from tests.support.running import metrics_of
from tests.support.stimuli import number_of, write_stimuli


def failing_on(*numbers):
    return lambda request: (
        Reply("no", status=400) if number_of(request) in numbers else first_choice(request)
    )


def test_a_retry_and_a_copy_count_once(evaluate, server, tmp_path):
    server.respond = failing_on(2, 5)
    options = {"fail_on_error": True, "continue_on_fail": True}
    first = evaluate("text_only", options, dataset=str(write_stimuli(tmp_path / "data")))
    trials = load_trials(tmp_path / "logs")
    assert trials["unfinished"].all()
    assert (trials["outcome"] == "failed").sum() == 2
    document = document_of(tmp_path / "logs")
    assert "has 6 of 8 trials" in notices(document)["Unfinished"]
    assert rows(document, "All conditions")[0]["Text only"].details[-1] == "unfinished"

    server.respond = first_choice
    (retried,) = eval_retry(first, log_dir=str(tmp_path / "logs"), display="none")
    shutil.copytree(tmp_path / "logs", tmp_path / "copy")
    after = load_trials([tmp_path / "logs", tmp_path / "copy", tmp_path / "logs"])
    assert (len(after), set(after["run"])) == (8, set(trials["run"]))
    assert after["hit"].mean() == metrics_of(retried)["accuracy"]
    assert not after["unfinished"].any()


def test_one_command_in_two_folders_is_two_runs_and_a_copy_is_not_a_third(server, tmp_path):
    options = {"task_args": {"dataset": str(write_stimuli(tmp_path / "data"))}, "check": False}
    folders = [tmp_path / name for name in ("last", "new", "copy")]
    options |= {"model_base_url": server.url, "display": "none"}
    alme_tasks.run("text_only", server.model, log_dir=folders[0], **options)
    server.respond = lambda _: Reply("I cannot say.")
    alme_tasks.run("text_only", server.model, log_dir=folders[1], **options)
    shutil.copytree(folders[0], folders[2])

    trials = load_trials(folders)

    invalid = (trials["outcome"] == "invalid").groupby(trials["run"])
    assert (list(invalid.size()), sorted(invalid.sum())) == ([8, 8], [0, 8])
    assert set(load_trials(folders[0])["run"]).isdisjoint(load_trials(folders[1])["run"])


def test_shards_are_unfinished_until_they_cover_their_task(server, tmp_path):
    dataset, logs = write_stimuli(tmp_path / "data", 12), tmp_path / "logs"

    def run(*more):
        arguments = ["run", "text_only", "--model", server.model, "--model-base-url", server.url]
        arguments += ["-T", f"dataset={dataset}", "--log-dir", str(logs), "--limit", "8"]
        result = CliRunner().invoke(main, [*arguments, "--no-check", *more])
        assert result.exit_code == 0, result.output

    run("--shard", "1/2")
    half = load_trials(logs)
    assert (len(half), set(half["n_planned"]), set(half["unfinished"])) == (4, {8}, {True})
    (shards,) = logs.glob("*.shards")
    assert load_trials(shutil.copy(next(shards.rglob("*.eval")), tmp_path))["unfinished"].all()
    shutil.copytree(shards, tmp_path / "kept")

    run("--shard", "2/2")
    run()
    shutil.copytree(tmp_path / "kept", shards, dirs_exist_ok=True)
    whole = load_trials(logs)
    assert (len(whole), whole["run"].nunique(), set(whole["unfinished"])) == (8, 1, {False})
    assert set(whole["log"]) == {str(shards.with_suffix(".eval"))}


def test_json_logs_excluded_samples_and_other_tasks(evaluate, tmp_path):
    logs = tmp_path / "logs"
    inspect_eval(
        Task([Sample("hello")], name="other"), model="none", log_dir=str(logs), display="none"
    )
    (logs / "notes.json").write_text('[{"stimulus_id": "s1"}]', "utf-8")
    with pytest.raises(InputError, match="No log of an alme-tasks task is in"):
        load_trials(logs)

    log = evaluate(
        "text_only", {"log_format": "json"}, dataset=str(write_stimuli(tmp_path / "data"))
    )
    exclude_samples(log, ["s1"], ProvenanceData(author="test", reason="a bad row"))
    write_eval_log(log)
    trials = load_trials(logs)
    assert (len(trials), trials["counted"].sum(), set(trials["task"])) == (8, 7, {"text_only"})
    assert trials["hit"].sum() / 7 == metrics_of(log)["accuracy"]


def test_inspects_reader_and_the_direct_one_give_the_same_trials(evaluate, server, tmp_path):
    server.respond = failing_on(1)
    log = evaluate("text_only", {"fail_on_error": False}, dataset=str(write_stimuli(tmp_path, 4)))
    direct, through_inspect = load_trials(log.location), load_trials(f"file://{log.location}")
    assert_frame_equal(direct.drop(columns="log"), through_inspect.drop(columns="log"))
    assert len(direct) == 4


def test_a_copy_scored_by_another_rule_is_another_run(evaluate, server, tmp_path):
    server.respond = lambda request: "The answer is three."
    log = evaluate("audio_only", dataset=str(write_stimuli(tmp_path / "data", 2)))
    rescored = score(log, forced_choice("exact"), action="overwrite", display="none")
    write_eval_log(rescored, tmp_path / "logs" / "scored.eval")
    trials = load_trials(tmp_path / "logs")
    assert trials.groupby("match")["hit"].sum().to_dict() == {"exact": 0, "tolerant": 2}
    assert trials["media_hash"].nunique() == 2


def test_a_run_that_reached_its_precision_is_finished(evaluate, tmp_path):
    dataset = str(write_stimuli(tmp_path / "data", 110))
    log = evaluate("text_only", dataset=dataset, precision=0.4)
    trials = load_trials(tmp_path / "logs")
    assert len(trials) == metrics_of(log)["n_trials"] < 110
    assert (set(trials["n_planned"]), set(trials["unfinished"])) == ({len(trials)}, {False})


@pytest.mark.parametrize("damage", ["truncated", "summaries"])
def test_a_corrupt_log_is_named(tmp_path, capsys, damage):
    stimuli = Stimuli(6, 3)
    stimuli.write(tmp_path, "m", "conflict", True)
    bad = stimuli.write(tmp_path, "m", "audio_only", True)
    if damage == "truncated":
        bad.write_bytes(bad.read_bytes()[:-200])
    else:
        header = zipfile.ZipFile(bad).read("header.json")
        with zipfile.ZipFile(bad, "w") as log:
            log.writestr("header.json", header)
            log.writestr("summaries.json", "[{")
    with pytest.raises(InputError, match=bad.name):
        load_trials(tmp_path)
    assert set(load_trials(tmp_path, skip_corrupt=True)["task"]) == {"conflict"}
    assert bad.name in capsys.readouterr().err
    assert bad.name in notices(document_of(tmp_path))["Corrupt"]


def test_a_missing_path_and_a_later_format_are_refused(tmp_path):
    with pytest.raises(InputError, match="nowhere does not exist"):
        load_trials(tmp_path / "nowhere")
    Stimuli(2, 2).write(tmp_path, "m", "conflict", True, alme_log_format=2)
    with pytest.raises(InputError, match="Upgrade"):
        load_trials(tmp_path)


def test_other_data_and_other_prompts_are_never_pooled(tmp_path):
    stimuli = Stimuli(20, 10)
    own = {"framing": "custom:mine.txt", "prompt_source": "user"}
    stimuli.write(tmp_path, "m", "conflict", True, prompt_hash="aaaa", **own)
    stimuli.write(tmp_path, "m", "conflict", False, prompt_hash="bbbb", **own)
    stimuli.write(tmp_path, "m", "audio_only", True, dataset_hash="edited")
    assert load_trials(tmp_path)["run"].nunique() == 3

    document = document_of(tmp_path)
    assert [part.title[-10:] for part in document.parts] == ["(00000000)", "l (edited)"]
    assert "Several datasets" in notices(document)
    assert [(row["Run"].text, row["TDR"].text) for row in rows(document, "TDR by model")] == [
        ("m, own prompt mine.txt, prompt aaaa", "0.0%"),
        ("m, own prompt mine.txt, prompt bbbb", "100.0%"),
    ]


def test_a_trial_run_gives_way_to_the_full_one_and_is_listed(tmp_path):
    stimuli = Stimuli(20, 10)
    stimuli.write(tmp_path, "m", "conflict", True)
    stimuli.write(tmp_path, "m", "conflict", False, keep=[True] * 5 + [False] * 15)
    document = document_of(tmp_path)
    assert [row["n"].text for row in rows(document, "TDR by model")] == ["20"]
    assert rows(document, "Runs")[1]["Marks"].text.startswith("not analysed: run ")
    assert "Not analysed" in notices(document)


def test_linked_folders_are_searched_once_and_hidden_ones_never(tmp_path):
    stimuli, logs = Stimuli(2, 2), tmp_path / "logs"
    for folder, model in {"logs/new": "new", "old": "old", "logs/.trash": "hidden"}.items():
        stimuli.write(tmp_path / folder, model, "conflict", True)
    for link, target in {"old": "../old", "latest": "new", "new/up": ".."}.items():
        (logs / link).symlink_to(target)
    assert load_trials(logs)["model"].tolist() == ["new", "new", "old", "old"]


def test_runs_that_began_in_one_second_keep_their_order(evaluate, tmp_path):
    dataset = str(write_stimuli(tmp_path / "data", 2))
    logs = [evaluate("text_only", {"seed": seed}, dataset=dataset) for seed in range(5)]
    for number, log in enumerate(reversed(logs)):
        log.eval.created = logs[0].eval.created
        write_eval_log(log, tmp_path / "copies" / f"{number}.eval")
    files = load_trials(tmp_path / "copies")["log"].unique()
    assert [Path(file).stem for file in files] == list("43210")
