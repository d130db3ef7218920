"""Release 1's built sets still run, and their ratings are still read."""

import json
from pathlib import Path

import pytest

from tests.builders.material import rows_of
from tests.mena.support import verdict
from tests.release1.support import alme, assert_holds, copy_here, run_task
from tests.support.chat_server import answer
from tests.support.running import metrics_of


@pytest.fixture(autouse=True)
def sets(working_folder):
    copy_here("sets")


@pytest.mark.parametrize(("folder", "size"), [("stimuli", 4), ("stimuli-rated", 2)])
def test_built_stimuli_run(server, folder, size):
    server.respond = lambda _: answer("three")

    metrics = metrics_of(run_task(server, "conflict", {"dataset": f"sets/{folder}"}))

    assert (metrics["tdr"], metrics["n"], metrics["n_clusters"]) == (0, size, size)


def test_built_triplets_run(server):
    server.respond = lambda request: verdict("أزرق" in request.text)

    log = run_task(server, "mena", {"dataset": "sets/triplets", "language": "ar"})

    assert (metrics_of(log)["triplet_accuracy"], len(log.samples)) == (1, 2)


@pytest.mark.parametrize(("name", "ac1"), [("stimuli", "0.529"), ("triplets", "1.000")])
def test_ratings_agree_as_much_and_prune_the_same_rows(name, ac1):
    old, new = Path(f"sets/{name}-rated"), Path("rated")
    ratings = sorted(Path("sets").glob(f"{name}-*.jsonl"))

    printed = alme("build", "review", "read", f"sets/{name}", *ratings, "--output", new).stdout

    assert "50.0%" in printed and ac1 in printed
    for file in old.glob(f"{name}*.jsonl"):
        assert_holds(rows_of(new / file.name), rows_of(file), file.name)
    was, now = (json.loads((each / "card.json").read_text("utf-8")) for each in (old, new))
    assert was.keys() <= now.keys()
    assert now["read"] == was["read"]
