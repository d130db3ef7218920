"""The manual names only pages, headings, commands and flags that exist."""

import re
from pathlib import Path

import pytest

from tests.release1.surface import commands

REPO = Path(__file__).parents[1]
FOLDERS = ("docs", "datasets", "scorers")
PAGES = [REPO / "README.md", *(page for each in FOLDERS for page in (REPO / each).glob("*.md"))]
COMMANDS = commands()
# `alme serve` and `alme finetune` pass these on, or they belong to the other programs shown.
OTHERS_FLAGS = {
    "vllm": "--data-parallel-size --deploy-config",
    "TrainingArguments": "--bf16 --fp16 --learning_rate --per_device_train_batch_size",
    "inspect": "--action --batch --log-buffer --scorer --time-limit",
    "benchmarks": "--seconds",
    "others": "--help --no-binary --no-python --nproc-per-node",
}
PASSED_ON = {"alme serve": "vllm", "alme finetune": "TrainingArguments"}

FENCE = re.compile(r"^```.*?^```", re.DOTALL | re.MULTILINE)
FLAG = re.compile(r"(?<![\w-])(--[a-z][\w-]*|-[A-Za-z]\b)")

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(REPO)))


def prose(page):
    return FENCE.sub("", page.read_text("utf-8"))


def code(page):
    """Each line of a code block, and each span of code in the prose."""
    blocks = "\n".join(FENCE.findall(page.read_text("utf-8")))
    spans = re.findall(r"`([^`]+)`", prose(page))
    return [*blocks.replace("\\\n", " ").splitlines(), *(" ".join(s.split()) for s in spans)]


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def resolves(folder, link, page=None):
    path, _, anchor = link.partition("#")
    target = folder / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def faults_in_command(text):
    words = text.split()
    for name, command in COMMANDS.items():
        if words[: len(name.split())] == name.split():
            passed_on = OTHERS_FLAGS.get(PASSED_ON.get(name), "").split()
            return set(FLAG.findall(text)) - {*command["flags"], *passed_on, "--help"}
    is_group = any(name.startswith(f"{' '.join(words)} ") for name in COMMANDS)
    return set() if is_group else {text}


@each_page
def test_every_relative_link_resolves(page):
    links = re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page))
    assert [link for link in links if not resolves(page.parent, link, page)] == []


@each_page
def test_every_command_exists_and_takes_the_flags_shown(page):
    shown = re.findall(r"(?:^|[$&] ?)\s*(alme [^#|&>\n]*)", "\n".join(code(page)), re.MULTILINE)
    assert {fault for text in shown for fault in faults_in_command(text)} == set()


@each_page
def test_every_flag_named_in_prose_exists(page):
    known = {flag for command in COMMANDS.values() for flag in command["flags"]}
    known.update(" ".join(OTHERS_FLAGS.values()).split())
    spans = [span for span in re.findall(r"`([^`]+)`", prose(page)) if span.startswith("--")]
    assert set(FLAG.findall(" ".join(spans))) - known == set()


def test_every_page_that_the_source_mentions_exists():
    mention = re.compile(rf"\b(?:{'|'.join(FOLDERS)})/[\w-]+\.md(?:#[\w-]+)?")
    missing = [
        f"{file.relative_to(REPO)}: {link}"
        for folder in ("alme_tasks", "benchmarks", "examples", "datasets", "scorers")
        for file in (REPO / folder).rglob("*")
        if file.suffix in (".py", ".yaml", ".yml", ".html", ".js")
        for link in mention.findall(file.read_text("utf-8"))
        if not resolves(REPO, link)
    ]
    assert missing == []
