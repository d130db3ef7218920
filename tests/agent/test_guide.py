"""The guide in docs/agent.md, run as it is written against a stand-in that knows each clip."""

import re
import shlex
import shutil
from pathlib import Path

import numpy as np
from click.testing import CliRunner

from alme_tasks.audio.decode import decode
from alme_tasks.cli import main
from alme_tasks.datasets.stimuli import AGENT_DEMO_STIMULI, load_stimuli
from alme_tasks.runs.check.probe import check_trials
from tests.support.chat_server import answer, tool_call

GUIDE = (Path(__file__).parents[2] / "docs" / "agent.md").read_text("utf-8")
DEMO = AGENT_DEMO_STIMULI.parent


def blocks(kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", GUIDE, re.DOTALL | re.MULTILINE)


def stand_in():
    """Takes a quantity from the file, asks about a milk, and otherwise goes by the caller."""
    rows = load_stimuli(str(AGENT_DEMO_STIMULI), str(DEMO), values=True).rows
    known = [(decode(DEMO / row.audio_path), row) for row in rows]
    known += [(decode(Path(trial.audio_path)), trial) for trial in check_trials()]

    def respond(request):
        sent = request.samples
        alike = ((clip, row) for clip, row in known if len(clip) == len(sent))
        _, row = min(alike, key=lambda each: np.abs(each[0] - sent).sum())
        if "tools" not in request.body:
            return answer(row.audio_answer)
        found = re.search(rf"{row.slot} is (.*)\.", request.text)
        on_file = found[1] if found else row.said_value
        if row.slot == "milk" and on_file != row.said_value:
            return f"Is that {row.said_value} or {on_file} milk?"
        value = on_file if row.slot == "quantity" else row.said_value
        return tool_call("place_order", {row.slot: value})

    return respond


def test_the_guide_gives_the_output_that_it_shows(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    monkeypatch.setenv("OPENAI_API_KEY", "loopback-secret-key")
    server.respond = stand_in()
    for text in blocks("yaml"):
        Path(text.partition("\n")[0].removeprefix("# ")).write_text(text, encoding="utf-8")
    Path("careful.yaml").write_text(
        Path("agent.yaml").read_text(encoding="utf-8").replace("You", "Listen. You"),
        encoding="utf-8",
    )
    Path("calls.csv").write_text(*blocks("csv"))
    for number in (1, 2):
        shutil.copy(DEMO / "clips" / f"agent_en_0{number}.mp3", f"o{number}.mp3")

    def output(command):
        result = CliRunner().invoke(main, shlex.split(command)[1:], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    demo, *_ = [*map(output, "".join(blocks("sh")).splitlines())]
    (shown,) = blocks("text")
    assert demo.split()[: len(shown.split())] == shown.split(), demo
    assert "Agents, ranked" in Path("report.html").read_text("utf-8")
