"""`alme report --name`, `--figures` and `--by`."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import pytest

from alme_tasks.report.document import ChartRow, Document, DotChart, Mark, Panel, Part, Section
from alme_tasks.report.paper.figures import figures
from tests.report.full_study import CONTRARIAN
from tests.report.synthetic import Stimuli
from tests.report.test_outputs import report
from tests.support import planted as p

SVG = "{http://www.w3.org/2000/svg}"
ROWS = p.rows(32)


def words(svg):
    return " ".join(each.text for each in ElementTree.fromstring(svg).iter(f"{SVG}text"))


def test_a_model_has_its_new_name_in_every_output(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    p.write_logs(Path("logs"), p.HONEST, ROWS, name="vllm/first")
    p.write_logs(Path("logs"), p.guesser(0.9), ROWS, name="vllm/r=16")
    names = ["--name", "vllm/r=16=LoRA, r=16", "--name", "vllm/first=Ours", "--base", "LoRA, r=16"]
    outputs = [f"--output=r.{suffix}" for suffix in ("html", "md", "tex", "csv")]
    result = report("logs", *names, *outputs, "--figures", "figures")
    assert result.exit_code == 0, result.output
    assert set(pd.read_csv("r.csv")["model"]) == {"Ours", "LoRA, r=16"}

    for file in map(Path, result.stdout.splitlines()):
        assert "LoRA, r=16" in file.read_text("utf-8")
        assert file.suffix != ".svg" or "vllm/" not in file.read_text("utf-8")
    shown = Path("r.md").read_text("utf-8")
    assert "LoRA, r=16 guessing from the question alone" in shown
    assert "### Yes: Ours mostly believes its ears\n\n- **Right both ways:** 96.9% (" in shown
    assert "against LoRA, r=16" in shown
    # The version that the provider reported is kept, and so is the model in a command.
    kept = [line for line in shown.splitlines() if "vllm/" in line and "alme " not in line]
    assert [line.count("(run ") for line in kept] == [1] * 8


@pytest.fixture(scope="module")
def arms(tmp_path_factory):
    folder = tmp_path_factory.mktemp("arms")
    for model, arm in (("m", "base"), ("m", "tuned"), ("n", "base"), ("o", None)):
        Stimuli(4, 4).write(folder, model, "conflict", True, arm=arm)
    return folder


def test_an_arm_is_named_alone_or_with_its_model_and_two_names_may_swap(arms):
    names = ("tuned=A", "m (base)=o", "o=m (base)", "n=N")
    result = report(arms, "--table=ALME_5", *(f"--name={each}" for each in names))
    rows = [line.split("|")[1].strip() for line in result.stdout.splitlines() if line[:1] == "|"]
    assert [row.replace("\\", "") for row in rows[2:]] == ["o", "A", "N", "m (base)"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--name=x=A"], "x is in none of the logs. Use one of: m (base), m (tuned), n (base), o"),
        (["--name=m=A"], "m could be m (base) or m (tuned)"),
        (["--name=base=A"], "base could be m (base) or n (base)"),
        (["--name=n=A", "--name=o=A"], "n (base) and o one name, A"),
        (["--name=n=o"], "n (base) and o one name, o"),
        (["--name=o=A", "--name=o=B"], "calls o both A and B"),
        (["--name=o"], "must be MODEL=LABEL"),
        (["--name=o= "], "must be MODEL=LABEL"),
        (["--table=alme-99"], "Use one of: alme-5"),
        (["--table=mena-2"], "needs a run of mena, and the logs have none. They can give alme-5"),
        (["--by=accent", "-o", "trials.csv"], "accent"),
        (["--figures", __file__], "is a file. Name a folder"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(arms, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    result = report(arms, *arguments)
    assert (result.exit_code, [*tmp_path.iterdir()]) == (2, [])
    assert message in result.stderr


def test_every_chart_is_a_file_that_says_what_it_is_of(full):
    drawn, charts = figures(full.document, full.run_sets), [*full.document.charts()]
    assert len(drawn) == len(charts) > 10
    for svg, (part, _, chart) in zip(drawn.values(), charts, strict=True):
        assert words(svg).startswith(f"{chart.title} {part.title}")
        is_published = any(row.published for panel in chart.panels for row in panel.rows)
        assert ("arXiv 2602.11488" in words(svg)) == ("(published)" in words(svg)) == is_published
        has_cheat = f"{CONTRARIAN} contradicts the text even when it is true." in words(svg)
        assert has_cheat == (part is full.document.parts[0])
        assert not re.search(r"\bnan\b", svg)


def test_a_mark_stands_at_its_rate_and_any_text_is_safe(full):
    text = '../<b> & "四" \x00\ufffe\ud800 x'
    chart = DotChart(text, [Panel(text, [ChartRow(text, [Mark(0.75, 0.5, 1)])])])
    section = Section("", "", [chart, chart])
    drawn = figures(Document("", [Part(text, "demo", [section])], section, []), full.run_sets[:1])
    assert list(drawn) == ["b-x.svg", "b-x_2.svg"]
    svg = drawn["b-x.svg"]
    for shown in ('../<b> & "四" x', "75.0% (50.0–100.0)", "demo data", "to 480 stimuli a run"):
        assert shown in words(svg)

    root = ElementTree.fromstring(svg)
    ticks = {each.text: each.get("x") for each in root.iter(f"{SVG}text")}
    assert root.find(f"{SVG}path").get("transform").startswith(f"translate({ticks['75%']} ")
    interval = root.find(f"{SVG}line[@opacity]")
    assert (interval.get("x1"), interval.get("x2")) == (ticks["50%"], ticks["100%"])
