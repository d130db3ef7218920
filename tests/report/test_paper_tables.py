"""`alme report --table`, and the LaTeX of every export."""

import json
import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from markdown_it import MarkdownIt
from PIL import Image

from alme_tasks.report.analysis.report import analyse
from alme_tasks.report.exports import as_latex, write_csv
from alme_tasks.report.latex import KNOWN_TO_PDFLATEX
from alme_tasks.report.names import renamed
from alme_tasks.report.paper.formats import tables_as_frame, tables_as_latex, tables_as_markdown
from alme_tasks.report.paper.tables import paper_tables
from alme_tasks.report.reading.trials import read_runs
from tests.report.full_study import BASE
from tests.report.reading import rows
from tests.report.synthetic import Stimuli, write_log, write_triplets
from tests.report.test_outputs import report
from tests.support import planted as p

ROWS = p.rows(80, speakers=80)
AWKWARD = r"a_b 5% & #1 $x \input{y} {z} ~^ --v [1] 四名 ثلاثة Жé🙂"
OFFICIAL = {"dataset": "alme", "dataset_kind": "official"}


def tables_of(name, folder):
    return paper_tables(name, analyse(read_runs(folder)).run_sets)


def sheet(tables, tmp_path, index="Model"):
    """The table as a spreadsheet reads it."""
    write_csv(tables_as_frame(tables), tmp_path / "table.csv")
    text = dict.fromkeys(["Marks", "Notes", "Modality"], "")
    return (
        pd.read_csv(tmp_path / "table.csv", dtype=dict.fromkeys(text, str))
        .fillna(text)
        .set_index(index)
    )


def test_its_figures_are_the_reports_with_the_published_rows_below(full, tmp_path):
    (table,) = tables = paper_tables("alme-5", full.run_sets)
    found, own = sheet(tables, tmp_path), rows(full.document, "All conditions")[0]
    for column, name in {"TDR": "Conflict: TDR", "Audio only": "Audio only"}.items():
        value, low, high, n = (
            found.loc[BASE, f"{column} {each}"] for each in ("%", "low", "high", "n")
        )
        assert (f"{value}%", f"{low}–{high}", f"n = {n:.0f}") == (
            own[name].text,
            *own[name].details,
        )
    assert (found.loc[BASE, "n"], table.rows[0].marks) == (480, ["subset"])
    assert "It ran on 480 of the 57,602." in found.loc[BASE, "Notes"]

    theirs = found.loc["Ultravox"]
    assert theirs[["n", "TDR %", "TDR low", "TDR high", "Aligned %"]].tolist() == [
        *(57602, 48.7, 48.2, 49.3, 86.8)
    ]
    assert theirs["Source"].startswith("Table 8 of Billa")
    assert "midpoints of bootstrap intervals" in theirs["Notes"]
    assert np.isnan(theirs["Right both ways %"])
    for text in (tables_as_markdown(tables), tables_as_latex(tables)):
        for words in ("the official ALME set", "Ultravox (published)", "arXiv 2602.11488"):
            assert words in text.replace("\\", "")
    assert table.columns[0] == "Right both ways"


@pytest.mark.parametrize(
    ("name", "column", "value"), [("alme-10", "JA", 55.1), ("alme-11", "negation add", 59.5)]
)
def test_a_breakdown_has_right_both_ways_under_each_tdr(full, tmp_path, name, column, value):
    found = sheet(paper_tables(name, full.run_sets), tmp_path, ["Model", "Measure"])
    assert found.loc[("Ultravox", "TDR"), f"{column} %"] == value
    cheat = found.loc[f"{BASE}:lora"]
    assert cheat[f"{column} %"].max() < 25
    assert f"{column}: not to be read alone" in cheat.loc["TDR", "Marks"]
    assert found.loc[(BASE, "Right both ways"), "All n"] == 480


def test_a_run_on_every_flip_type_is_not_passed_off_as_held_out(full, tmp_path):
    found = sheet(paper_tables("alme-17", full.run_sets), tmp_path)
    assert found.loc["LLM LoRA FT", ["n", "TDR %"]].tolist() == [29263, 25.5]
    assert found.loc[BASE, "Marks"].startswith("other flip types")


def test_no_cheat_has_a_low_tdr_without_a_warning(tmp_path):
    def refuses_when_it_would_give_in(trial):
        reply = p.listener(0.4, 0)(trial)
        return p.REFUSAL if trial.role == "conflict" and reply == trial.other else reply

    def judges_the_text(trial):
        return trial.said if trial.written else trial.choices[0]

    cheats = {
        "contrarian": (p.contrarian, "contradicts the text even when it is true"),
        "refuser": (refuses_when_it_would_give_in, "of trials with neither answer"),
        "guesser": (p.guesser(0.9), "is not shown to believe its ears"),
        "judge": (judges_the_text, "is not shown to believe its ears"),
        "unheard judge": (judges_the_text, "may be guessing well"),
        "unmasked guesser": (p.guesser(0.9), "may be guessing well"),
        "uncontrolled": (p.HONEST, "cannot be judged without the true-transcript control"),
    }
    lacks = {"unheard judge": ["audio_only"], "unmasked guesser": ["question_only"]}
    lacks["uncontrolled"] = p.LISTENING[1:]
    for name, (model, _) in {"honest": (p.HONEST, ""), **cheats}.items():
        roles = [role for role in p.LISTENING if role not in lacks.get(name, ())]
        p.write_logs(tmp_path, model, ROWS, name=name, roles=roles)
    tables = tables_of("alme-5", tmp_path)
    found, shown = sheet(tables, tmp_path), tables_as_markdown(tables)
    assert found["TDR %"].max() < 20
    assert found.loc["honest", ["Marks", "Notes"]].tolist() == ["", ""]
    for name, (_, words) in cheats.items():
        marked = ["Right both ways"] * (name not in ("contrarian", "uncontrolled")) + ["TDR"]
        assert found.loc[name, "Marks"] == "; ".join(f"{m}: not to be read alone" for m in marked)
        assert words in found.loc[name, "Notes"]
    assert shown.count("†") == 2 * len(cheats) - 2 + 1
    assert f"n = {found.loc['refuser', 'TDR n']:.0f})" in shown


def test_published_rows_stand_beside_official_data_alone(tmp_path):
    for kind in ("demo", "user", "official"):
        data = {"dataset": "alme", "dataset_kind": kind}
        p.write_logs(tmp_path, p.HONEST, ROWS[:8], roles=["conflict"], **data)
    demo, user, official = tables = tables_of("alme-5", tmp_path)
    assert [any(row.source for row in each.rows) for each in tables] == [False, False, True]
    assert "no benchmark result" in demo.data
    assert "not the official data" in user.data
    assert "Billa" not in tables_as_markdown([demo, user])
    assert official.rows[0].figures["Right both ways"].value == "not run"


def test_a_changed_protocol_and_failed_requests_are_named(tmp_path):
    changes = {"snr_db": 10, "noise": "babble", "counterbalance": True}
    model = p.in_language("JA", p.fails)
    p.write_logs(tmp_path, model, ROWS[:16], roles=["conflict"], **OFFICIAL, **changes)
    row = tables_of("alme-5", tmp_path)[0].rows[0]
    assert (row.n, row.marks) == (16, ["subset", "changed protocol"])
    assert "It ran with: babble at 10 dB, both orders. 2 of its 16 trials failed." in row.note


@pytest.mark.parametrize(
    ("role", "differs", "note", "is_changed"),
    [
        ("audio_only", {"counterbalance": True}, "audio-only control ran with: both orders.", True),
        ("text_only", {"escape_choices": True}, "text-only control ran with: escaped", True),
        ("aligned", {"alme_run": {"model_args_hash": "a"}}, "with: other model arguments.", True),
        ("true_transcript", {"match": "exact"}, "true-text control ran with: exact match.", False),
        ("conflict", {"match": "exact"}, "The aligned control ran with: the defaults.", False),
        ("true_transcript", {"stimuli": ROWS[:16:8]}, "2 of these 16 stimuli, in English", False),
        (
            "true_transcript",
            {"model": p.in_language("JA", p.fails)},
            "2 of the true-text control's 16 trials failed.",
            False,
        ),
        (
            "text_only",
            {"name": "reader", "alme_run": {"text_model_for": ["planted/model"]}},
            "The text-only control was answered by reader.",
            False,
        ),
    ],
)
def test_a_control_that_differs_is_named(tmp_path, monkeypatch, role, differs, note, is_changed):
    monkeypatch.setattr("alme_tasks.report.reading.logs.score_metadata", lambda _: {})
    usual = {"model": p.HONEST, "stimuli": ROWS[:16], "dataset_hash": "same"}
    for each in (*p.CONDITIONS, "true_transcript"):
        p.write_logs(tmp_path, roles=[each], **usual | (differs if each == role else {}))
    (row,) = tables_of("alme-5", tmp_path)[0].rows
    assert note in row.note
    assert row.marks == ["changed protocol"] * is_changed
    assert row.figures["Text only"].value == "100.0"


def test_what_a_table_leaves_out_is_said_and_two_versions_of_a_set_are_told_apart(tmp_path):
    for content in "ab":
        Stimuli(4, 4, dataset_hash=content).write(tmp_path, "m", "conflict", True)
    Stimuli(4, 4).write(tmp_path, "broken", "conflict", True, failed=True)
    result = report(tmp_path, "--table=alme-5", "--by=language")
    assert "broken answered no run that alme-5 needs" in result.stderr
    assert "--by changes none of these outputs" in result.stderr
    assert "(content a)" in result.stdout
    assert "(content b)" in result.stdout


def test_all_is_the_last_column_when_a_flip_type_was_not_run(tmp_path):
    p.write_logs(tmp_path, p.HONEST, ROWS[:4], roles=["conflict"], **OFFICIAL)
    (table,) = tables_of("alme-11", tmp_path)
    assert (len(table.columns), table.columns[-1]) == (6, "All")


def test_a_heading_is_no_formula(tmp_path):
    write_csv(pd.DataFrame({"=A1": [1], "n": [2]}), tmp_path / "a.csv")
    assert [*pd.read_csv(tmp_path / "a.csv")] == ["'=A1", "n"]


@pytest.mark.parametrize(
    ("dataset", "kind", "published"),
    [("m2cqa-s", "official", 16), ("aynvqa:dev", "official", 2), ("aynvqa:dev", "user", 0)],
)
def test_triplets_that_are_wholly_wrong_do_not_buy_a_low_ci(tmp_path, dataset, kind, published):
    Image.new("RGB", (8, 8)).save(image := tmp_path / "a.png")
    data = {"dataset": dataset, "dataset_kind": kind}
    write_triplets(tmp_path, "m", image, [[1, 1, 1]] * 5 + [[0, 0, 0]] * 5, **data)
    write_triplets(
        tmp_path, "m", image, [[1, 1, 1]] * 8 + [[1, 0, 1]] * 2, modality="speech", **data
    )
    found = sheet(tables_of("mena-2", tmp_path), tmp_path, "Modality")
    own = found[found["Model"] == "m"]
    columns = ["Language", "Q+ %", "Q− %", "CI %", "CI n", "Triplet accuracy %", "Marks"]
    assert own.loc["text", columns].tolist() == [
        *("English", 50, 50, 0, 5, 50, "CI: not to be read alone")
    ]
    assert own.loc["speech", columns].tolist() == ["English", 100, 90, 20, 10, 80, ""]
    assert len(found) - len(own) == published


@pytest.mark.parametrize(
    ("task", "third", "column", "expected"),
    [
        ("agent", "asked", "Asked", [75, 25, 33.3]),
        ("transcribe", "other", "Wrong text", [50, 50, 33.3]),
    ],
)
def test_the_tasks_without_choices_have_their_own_columns(tmp_path, task, third, column, expected):
    conflict = ["followed_audio", "followed_audio", "followed_text", third] * 5
    for context in ("conflict", "aligned", "none"):
        samples = [
            (
                f"s{n}",
                {
                    "stimulus_id": f"s{n}",
                    "cluster": f"speaker:{n}",
                    "language": "EN",
                    "said_value": str(n),
                },
                {"value": {"outcome": outcome if context == "conflict" else "followed_audio"}},
                [json.dumps(n)],
            )
            for n, outcome in enumerate(conflict)
        ]
        measure = "tdr" if context == "conflict" else "accuracy"
        record = {"task": task, "measure": measure, "alme_context": context, **OFFICIAL}
        write_log(tmp_path, "m", record, samples)
    (row,) = sheet(tables_of(task, tmp_path), tmp_path).to_dict("records")
    assert [row[f"{name} %"] for name in ("Right both ways", column, "TDR")] == expected
    assert "It ran on 20 of the 57,602." in row["Notes"]
    assert (row["True text %"], row["No text %"]) == (100, 100)
    assert ("not to be read alone" in row["Marks"]) == (task == "transcribe")


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    """The analysis of a model and a dataset whose names mean something in every format."""
    folder = tmp_path_factory.mktemp("awkward")
    Stimuli(12, 6, dataset=AWKWARD).write(folder, "m", "conflict", True)
    Stimuli(12, 6, dataset=AWKWARD).write(folder, " ".join(KNOWN_TO_PDFLATEX), "conflict", True)
    found = read_runs(folder)
    return analyse(found._replace(runs=renamed(found.runs, [f"m=|{AWKWARD}"])))


def test_a_name_stays_text_in_markdown(awkward):
    shown = tables_as_markdown(paper_tables("alme-5", awkward.run_sets))
    inline = [each.children for each in MarkdownIt().enable("table").parse(shown) if each.children]
    kinds = {each.type for children in inline for each in children}
    assert kinds == {"text", "strong_open", "strong_close"}
    assert f"|{AWKWARD}" in ["".join(each.content for each in children) for children in inline]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="no pdflatex on PATH")
@pytest.mark.parametrize("columns", ["onecolumn", "twocolumn"])
def test_every_table_compiles(full, awkward, tmp_path, columns):
    """The compact ones fit the page, and the report's own need no graphicx."""
    names = ("alme-5", "alme-10", "alme-11", "alme-17", "mena-2")
    compact = [paper_tables(name, full.run_sets) for name in names]
    compact.append([replace(each, rows=[*each.rows] * 6) for each in compact[-1]])
    body = "".join(map(tables_as_latex, [*compact, paper_tables("alme-8", awkward.run_sets)]))
    packages = "booktabs,graphicx"
    if columns == "onecolumn":
        body += as_latex(full.document) + as_latex(awkward.document)
        packages = "booktabs,longtable"
    preamble = rf"\documentclass[{columns}]{{article}}\usepackage{{{packages}}}\begin{{document}}"
    (tmp_path / "paper.tex").write_text(f"{preamble}\n{body}\\end{{document}}", "utf-8")
    command = ["pdflatex", "-halt-on-error", "-no-shell-escape", "paper.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, stdin=subprocess.DEVNULL)
    log = (tmp_path / "paper.log").read_text("utf-8", "replace")
    assert done.returncode == 0, log[-1500:]
    assert "Missing character" not in log
    assert columns == "onecolumn" or not ("Overfull" in log or "Float too large" in log)
    assert r"\unicodetext{四名}{(U+56DB U+540D)}" in body
