"""Imports point down, and only at other packages' public names."""

import ast

from tests.support.stimuli import REPO

PACKAGE = REPO / "alme_tasks"
TASKS = {file.stem for file in PACKAGE.glob("[a-z]*.py")}
LAYERS = [
    {"cli", "_registry", "__init__"},
    {"runs"},
    {"report", "builders", "finetune"},
    {"serving", "cost"},
    TASKS,
    {"assembly"},
    {"formats"},
    {"solvers", "scorers"},
    {"providers"},
    {"datasets"},
    {"measurement"},
    {"audio", "prompts", "stats", "text"},
    {"common"},
]
OLD_ADDRESSES = [PACKAGE / "scorers" / "forced_choice.py"]
DEPTH = {name: depth for depth, layer in enumerate(LAYERS) for name in layer}


def imports(without=()):
    """Each importing file's top-level name, and a dotted name that it imports."""
    for file in set(PACKAGE.rglob("*.py")) - set(without):
        importer = file.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                module = getattr(node, "module", None)
                for alias in node.names:
                    yield importer, [*(module.split(".") if module else ()), *alias.name.split(".")]


def test_imports_point_down():
    ours = (each for each in imports(without=OLD_ADDRESSES) if each[1][0] == "alme_tasks")
    edges = {(importer, name[1]) for importer, name in ours}
    assert ("cli", "common") in edges
    assert {(a, b) for a, b in edges if a != b and DEPTH[a] >= DEPTH[b]} == set()


def test_statistics_know_nothing_of_inspect():
    assert "inspect_ai" not in {name[0] for importer, name in imports() if importer == "stats"}


def test_one_package_alone_imports_what_is_private_to_inspect():
    internals = (PACKAGE / "providers" / "inspect_internals").glob("*.py")
    used = [".".join(name) for _, name in imports(without=internals) if name[0] == "inspect_ai"]
    assert used
    assert [name for name in used if "._" in name] == []
