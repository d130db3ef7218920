"""Fine-tuning sees the same examples, and takes release 1's record for the same run."""

import json
from pathlib import Path

import pytest

from tests.release1 import training, wire
from tests.release1.support import alme, assert_holds, stored

RECORD = Path("trained/alme_finetune.json")


@pytest.fixture(autouse=True)
def base(working_folder):
    training.write_base()


def test_the_examples_and_their_record_are_the_same():
    examples = wire.sent_to_training(*training.ARGUMENTS)

    wire.assert_same_requests(examples, stored("other_requests.json")["training"])
    old, new = stored(RECORD.name), json.loads(RECORD.read_text("utf-8"))
    assert old.keys() <= new.keys()
    for key in ("method", "architecture", "seed", "mix", "parameters", "data"):
        assert_holds(new[key], old[key], key)


def test_a_finished_record_trains_nothing_and_refuses_another_run():
    RECORD.parent.mkdir()
    # The base is recorded by its absolute path, which is all that differs here.
    record = json.dumps(stored(RECORD.name) | {"base": str(Path.cwd() / "base")})
    RECORD.write_text(record, "utf-8")

    assert wire.sent_to_training(*training.ARGUMENTS) == []
    alme("finetune", *training.ARGUMENTS, "--seed", 3, exit_code=2)

    assert RECORD.read_text("utf-8") == record
