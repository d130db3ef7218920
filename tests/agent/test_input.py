"""Agent files and rows, good and bad."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from alme_tasks.agent import agent
from alme_tasks.common.errors import InputError
from alme_tasks.conflict import conflict
from alme_tasks.datasets.stimuli import DEMO_STIMULI, load_stimuli
from alme_tasks.measurement.record import TaskRecord
from alme_tasks.measurement.setup import Setup
from alme_tasks.prompts.agent import bundled_agents, load_agent
from alme_tasks.prompts.agent_templates import filled, without_placeholders
from tests.agent.support import ORDER, write_agent, write_rows

CALL = {"id": "c", "type": "function", "function": {"name": "find", "arguments": "{}"}}
CALLING = {"role": "assistant", "tool_calls": [CALL]}
RESULT = {"role": "tool", "tool_call_id": "c", "content": "{value}"}


def with_size(schema):
    return [{"name": "order", "parameters": {"type": "object", "properties": {"size": schema}}}]


@pytest.mark.parametrize(
    ("fields", "code", "named"),
    [
        ({"system": "The {slot} is on file."}, "no_placeholder", "{value}"),
        ({"system": "{name} has {value}"}, "unknown_placeholder", "{name}"),
        ({"system": "It is {{value}}"}, "bad_input", "doubled"),
        ({"prompt": "x"}, "bad_input", "prompt"),
        ({"history": [RESULT]}, "result_without_call", "turn 1"),
        ({"history": [CALLING, RESULT, RESULT]}, "result_without_call", "turn 3"),
        ({"history": [CALLING]}, "call_without_result", "'c'"),
        ({"history": [{"role": "bot", "content": "Hi"}]}, "bad_input", "role"),
        ({"history": [{"role": "user", "content": "Hi", "name": "Al"}]}, "bad_input", "name"),
        ({"history": [{"role": "user", "content": {"value": None}}]}, "bad_input", '"{value}"'),
        ({"history": [{"role": "user", "content": 1.50}]}, "bad_input", "quotes"),
        ({"tools": "absent.json"}, "bad_input", "absent.json"),
        ({"tools": [ORDER, ORDER]}, "bad_tool", "tool 2"),
        ({"tools": [{"name": "a b"}]}, "bad_tool", "name"),
        ({"tools": [{"name": "a", "input_schema": {}}]}, "bad_tool", "input_schema"),
        ({"tools": with_size({"type": "str"})}, "bad_tool", "properties.size.type"),
        ({"tools": with_size({"$ref": "#/$defs/Size"})}, "bad_tool", "#/$defs/Size"),
        ({"tools": with_size({"type": "string", "enum": [True]})}, "bad_tool", "quotes"),
        ({"tools": with_size({"description": "{value}"})}, "bad_input", "{value}"),
    ],
)
def test_a_bad_agent_file_is_named(tmp_path, fields, code, named):
    with pytest.raises(InputError) as error:
        agent(agent=write_agent(tmp_path, **fields))
    assert error.value.code == code
    assert named in str(error.value) and "agent.yaml" in str(error.value)


@pytest.mark.parametrize(
    ("row", "fields", "named"),
    [
        ({"said_value": "250", "text_value": "two hundred and fifty"}, {}, "told apart"),
        ({"said_value": "Tea", "text_value": "tea"}, {}, "both"),
        ({"text_value": " "}, {}, "text_value"),
        ({"slot": None}, {}, "no slot"),
        ({"ref_text": "A big one."}, {}, "conflict_text"),
        ({"ref_text": "Twelve ounce.", "conflict_text": "Eight ounce."}, {}, "Swap"),
        ({}, {"tools": with_size({"enum": ["small", "twelve ounce"]})}, "'eight ounce'"),
    ],
)
def test_a_bad_row_is_named(tmp_path, row, fields, named):
    with pytest.raises(InputError, match=r"row 1 \(o0\)") as error:
        agent(agent=write_agent(tmp_path, **fields), dataset=write_rows(tmp_path, **row))
    assert named in str(error.value)


def test_only_the_demo_set_has_a_default_agent(tmp_path):
    assert len(agent().dataset) == 24
    with pytest.raises(InputError, match="No agent is named"):
        agent(dataset=write_rows(tmp_path))


@pytest.mark.parametrize("name", bundled_agents())
def test_the_bundled_agents_fit_the_demo_rows(name):
    codes = agent(agent=name, dataset="demo").metadata["alme_warning_codes"]
    assert set(codes) == {"demo_data", "few_clusters"}


def test_ordinary_stimuli_run_without_their_negations(tmp_path):
    english = [line for line in DEMO_STIMULI.read_text("utf-8").splitlines() if '"EN"' in line]
    (tmp_path / "rows.jsonl").write_text("\n".join(english), "utf-8")
    data = {"dataset": str(tmp_path / "rows.jsonl"), "audio_root": str(DEMO_STIMULI.parent)}
    task = agent(agent="note_taker", **data)
    assert (len(task.dataset), task.metadata["n_left_out"]) == (12, 8)
    assert "rows_without_value" in task.metadata["alme_warning_codes"]
    assert task.metadata["dataset_hash"] == conflict(**data).metadata["dataset_hash"]


def test_a_task_with_choices_refuses_rows_with_no_question(tmp_path):
    with pytest.raises(InputError) as error:
        conflict(dataset=write_rows(tmp_path))
    assert error.value.code == "no_question"


def test_a_table_of_values_reads_as_its_json_does(tmp_path):
    header = "\ufeffOrders\r\nStimulus ID;Language;Speaker ID;Said Value;Text Value;Slot\r\n"
    (tmp_path / "rows.csv").write_text(f"{header}o0;en;s0;eight ounce;twelve ounce;size\r\n")
    files = (write_rows(tmp_path), str(tmp_path / "rows.csv"))
    assert len({load_stimuli(file, values=True).content_hash for file in files}) == 1


def test_a_slot_that_no_tool_has_gets_a_warning(tmp_path):
    task = agent(agent=write_agent(tmp_path), dataset=write_rows(tmp_path, slot="cup"))
    assert "slot_without_argument" in task.metadata["alme_warning_codes"]


def test_a_system_prompt_that_would_vanish_gets_a_warning(tmp_path):
    files = {"agent": write_agent(tmp_path, system="Take orders. On file: {value}.\n")}
    task = agent(dataset=write_rows(tmp_path), context="none", **files)
    assert "system_left_out" in task.metadata["alme_warning_codes"]


def test_yaml_changes_no_word_or_number(tmp_path):
    (tmp_path / "a.yaml").write_text(
        "system: It is {value}.\n"
        "history:\n"
        "  - {role: user, content: Yes}\n"
        "  - role: user\n"
        "    content: {zip: 02134, at: 7:30, day: 2026-01-02, n: 2, due: 0.5, paid: false}\n"
    )
    _, word, record = load_agent(str(tmp_path / "a.yaml")).turns
    assert word.parts == ("Yes",)
    expected = {
        "zip": "02134",
        "at": "7:30",
        "day": "2026-01-02",
        "n": 2,
        "due": 0.5,
        "paid": False,
    }
    assert json.loads(record.parts[0]) == expected


def test_the_content_of_every_file_is_part_of_the_setup(tmp_path):
    def hashed(tools):
        (tmp_path / "tools.json").write_text("\ufeff" + json.dumps(tools), "utf-8")
        return load_agent(write_agent(tmp_path, tools="tools.json")).content_hash

    assert hashed([ORDER]) == hashed({"tools": [ORDER]}) != hashed(with_size({"type": "integer"}))


def test_a_users_own_metadata_is_not_taken_for_the_context():
    metadata = conflict().metadata | {"context": "aligned", "agent": ["x"]}
    assert TaskRecord.read(metadata).role == "conflict"
    assert Setup.of_task(metadata, name="conflict", version="1-A").context is None


@given(st.text(min_size=1))
def test_json_stays_json_whatever_the_value(value):
    template = '{"note": "is {value}!", "{slot}": [{value}], "id": 7}'
    record = json.loads(filled(template, {"value": value, "slot": "size"}))
    assert record["note"] == f"is {value}!"
    assert record["size"] == [value] or record["size"] == [json.loads(value)]
    assert json.loads(without_placeholders(template)) == {"id": 7}


def test_a_value_is_never_filled_in_again():
    assert filled("{value} {slot}", {"value": "{slot}", "slot": "a"}) == "{slot} a"
