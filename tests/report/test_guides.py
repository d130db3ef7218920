"""docs/papers.md and docs/gate.md, run as they are written against scripted stand-ins."""

import shutil
import subprocess
from pathlib import Path

import pandas as pd
from click.testing import CliRunner

from alme_tasks.cli import main
from tests.support import planted as p
from tests.support.guides import assert_shown, blocks, commands, output
from tests.support.stimuli import write_stimuli


def test_a_checkpoint_gets_its_row_beside_the_published_ones(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    serve, data, run, table, _ = blocks("papers.md", "sh")
    Path("checkpoint").mkdir()
    Path("checkpoint/config.json").write_text('{"model_type": "qwen2_audio"}', "utf-8")
    advice = CliRunner().invoke(main, [*commands(serve)[0], "--print"]).stderr.split()
    monkeypatch.setenv("MODEL", advice[advice.index("--model") + 1])

    rows = p.rows(32)
    file = write_stimuli(tmp_path / "corpus", rows)
    blob_id = subprocess.check_output(["git", "hash-object", file], text=True).strip()
    monkeypatch.setattr("alme_tasks.datasets.official.STIMULI_BLOB_ID", blob_id)
    output([*commands(data)[0], "--from", str(file)])
    for name, value in {"ALME_CV_ROOT": file.parent, "VLLM_BASE_URL": server.url}.items():
        assert f"export {name}=" in data
        monkeypatch.setenv(name, str(value))

    server.respond = p.responder(p.listener(0.2, 0), rows)
    for arguments in commands(run):
        output([*arguments, "--no-check", "--limit", "16"])
    assert len(server.requests) == 6 * 16
    printed, written = map(output, commands(table))
    assert_shown(*blocks("papers.md", "text"), printed)
    assert "changed protocol" not in printed
    assert pd.read_csv("table.csv")["Model"][0] == "Ours"
    assert {Path(each).suffix for each in written.split()} == {".tex", ".csv", ".svg"}


def test_the_triplets_get_their_table(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MODEL", server.model)
    server.respond = lambda _: "The final answer is: False"
    run, table = commands(blocks("papers.md", "sh")[-1].replace("aynvqa", "demo"))
    output([*run, "--limit", "1", "--no-check"])
    printed = output(table)
    assert "| Arabic | joint | 1 | 0.0 " in printed
    assert printed.count(server.model) == 6
    assert "published" not in printed
    assert "changed protocol" not in printed


def test_a_release_passes_both_gates(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MODEL", server.model)
    rows = [row | {"language": "EN"} for row in p.rows(400)]
    write_stimuli(tmp_path / "calls", rows[:4])
    server.respond = p.responder(p.HONEST, rows)
    (run,), (gate,) = map(commands, blocks("gate.md", "sh")[:2])
    output([*run, "--no-check"])
    assert CliRunner().invoke(main, gate).exit_code == 1  # four clips show no limit to hold

    # Enough requests to pass take long, so these logs are written without them.
    shutil.rmtree("logs/first")
    for folder, gives_in in {"first": 0.02, "today": 0.01}.items():
        p.write_logs(Path("logs", folder), p.listener(gives_in), rows)
    *_, release, script = blocks("gate.md", "sh")
    gated, compared = blocks("gate.md", "text")
    assert_shown(gated, output(gate))
    commands(release)
    assert Path("logs/released").resolve().name == "first"

    again, *gates = commands("date() { echo today; }\n" + script)
    assert Path("logs/released").resolve().name == "today"
    assert again == [*run[:-1], "logs/today"]
    commands(release.replace("-s", "-sfn"))  # as it was when the script came to its gates
    assert_shown(compared, "".join(map(output, gates)))
