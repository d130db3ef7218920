"""`alme report`, and its exports."""

import csv

import pandas as pd
import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

from alme_tasks.cli import main
from alme_tasks.report import load_trials
from alme_tasks.report.exports import as_latex, as_markdown, write_csv
from tests.report.reading import document_of
from tests.report.synthetic import Stimuli

HOSTILE = "[x] | <img src=x> \\input{/etc/passwd} 100% $a_b^c$ & #~ *b* ![a](b)\n# no"


def report(*arguments):
    return CliRunner().invoke(main, ["report", *map(str, arguments)])


def test_one_reading_gives_every_format_and_the_same_bytes_again(tmp_path):
    Stimuli(12, 6).write(tmp_path / "logs", "m", "conflict", True, invalid=[True] + [False] * 11)
    files = [
        tmp_path / "new" / f"out.{suffix}" for suffix in ("html", "md", "tex", "CSV", "parquet")
    ]
    outputs = [part for file in files for part in ("--output", file)]
    result = report(tmp_path / "logs", *outputs)
    assert (result.exit_code, result.stdout.split()) == (0, list(map(str, files)))
    trials = load_trials(tmp_path / "logs")
    pd.testing.assert_frame_equal(pd.read_parquet(files[4]), trials, check_dtype=False)
    assert pd.read_csv(files[3])["outcome"].tolist() == trials["outcome"].tolist()
    first = [file.read_bytes() for file in files]
    report(tmp_path / "logs", *outputs)
    assert [file.read_bytes() for file in files] == first


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["logs", "--output", "report.pdf"], "must be a file that ends in one of: .html"),
        (["old.csv", "--output", "old.csv"], "is also an input"),
        (["logs", "--audio-root", "nowhere"], "is not a folder"),
        (["logs", "--base", "other"], "Use one of: m"),
        (["empty"], "No log of an alme-tasks task"),
    ],
)
def test_bad_input_gets_one_message_and_leaves_the_last_report(
    tmp_path, monkeypatch, arguments, message
):
    monkeypatch.chdir(tmp_path)
    Stimuli(2, 2).write(tmp_path / "logs", "m", "conflict", True)
    (tmp_path / "empty").mkdir()
    (tmp_path / "report.html").write_text("the last one", "utf-8")
    result = report(*arguments)
    assert result.exit_code == 2
    assert message in result.stderr
    assert (tmp_path / "report.html").read_text("utf-8") == "the last one"


def test_no_cell_is_a_formula_and_numbers_stay_numbers(tmp_path):
    texts = ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t1", "＝1", "a;=1", "ثلاثة", None]
    write_csv(
        pd.DataFrame({"answer": pd.Series(texts, dtype="string"), "snr_db": -5.0}),
        tmp_path / "t.csv",
    )
    assert (tmp_path / "t.csv").read_bytes().startswith(b'\xef\xbb\xbf"answer"')
    with (tmp_path / "t.csv").open(encoding="utf-8-sig", newline="") as file:
        _, *cells = csv.reader(file)
    assert [text for text, _ in cells] == [*(f"'{each}" for each in texts[:7]), "a;=1", "ثلاثة", ""]
    assert {number for _, number in cells} == {"-5.0"}


def test_a_formula_in_a_log_is_guarded(tmp_path):
    Stimuli(2, 2).write(tmp_path, "=cmd()", "conflict", True)
    write_csv(load_trials(tmp_path), tmp_path / "t.csv")
    assert set(pd.read_csv(tmp_path / "t.csv")[["model", "model_version"]].stack()) == {"'=cmd()"}


def test_text_stays_text_in_markdown(tmp_path):
    Stimuli(12, 6).write(tmp_path, HOSTILE, "conflict", True)
    document = document_of(tmp_path)
    tokens = MarkdownIt().enable("table").parse(as_markdown(document))
    inline = [token.children for token in tokens if token.type == "inline"]
    assert {each.type for children in inline for each in children} == {
        "text",
        "strong_open",
        "strong_close",
    }
    assert " ".join(HOSTILE.split()) in [
        "".join(each.content for each in children) for children in inline
    ]
    assert sum(token.type == "table_open" for token in tokens) == len(list(document.tables()))


def test_text_stays_text_in_latex(tmp_path):
    Stimuli(12, 6).write(tmp_path, HOSTILE, "conflict", True)
    assert (
        r"{[}x{]} \textbar{} \textless{}img src=x\textgreater{} "
        r"\textbackslash{}input\{/etc/passwd\} "
        r"100\% \$a\_b\textasciicircum{}c\$ \& \#\textasciitilde{} {*}b{*} !{[}a{]}(b) \# no &"
    ) in as_latex(document_of(tmp_path))
