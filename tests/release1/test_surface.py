"""Nothing public is removed or renamed. Additions are free."""

import pytest
from inspect_ai._util.registry import registry_lookup

from tests.release1 import surface
from tests.release1.support import stored

PYTHON_NAMES = stored("python_names.json")
REGISTERED = stored("registered.json")
COMMANDS = stored("commands.json")
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def assert_takes_the_same_calls(function, old):
    new = surface.parameters_of(function)
    positional = [name for name in old if old[name]["kind"] in POSITIONAL]
    assert [name for name in new if new[name]["kind"] in POSITIONAL][
        : len(positional)
    ] == positional
    for name, was in old.items():
        assert name in new, f"{name} is gone"
        assert new[name]["kind"] in (was["kind"], "POSITIONAL_OR_KEYWORD"), name
        if "default" in was:
            assert "default" in new[name], f"{name} is now required"
            assert was["default"] in ("...", new[name]["default"]), f"{name} has another default"
    for name in new.keys() - old.keys():
        assert "default" in new[name] or new[name]["kind"].startswith("VAR_"), f"{name} is required"


def assert_takes_the_same_values(new, old, name):
    assert new["required"] <= old["required"], f"{name} is now required"
    assert new["many"] >= old["many"], f"{name} now takes one value"
    assert new.get("takes_value") == old.get("takes_value"), name
    assert old["default"] in (None, new["default"]), f"{name} has another default"
    assert not new["choices"] or set(old["choices"]) <= set(new["choices"]), name


@pytest.mark.parametrize("name", PYTHON_NAMES)
def test_a_python_name_imports_and_takes_the_same_calls(name):
    found, old = surface.find(name), PYTHON_NAMES[name]

    if old["parameters"] is not None:
        assert_takes_the_same_calls(found, old["parameters"])
    if members := old.get("members"):
        assert set(members) <= {*surface.members_of(found), *dir(found)}


@pytest.mark.parametrize("entry", REGISTERED)
def test_inspect_finds_it_with_the_same_parameters(entry):
    found = registry_lookup(*entry.split())

    assert found is not None
    assert_takes_the_same_calls(found, REGISTERED[entry])


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_keeps_its_arguments_and_flags(name):
    new, old = surface.commands()[name], COMMANDS[name]

    assert not old["flags"].keys() - new["flags"].keys()
    for flag, was in old["flags"].items():
        assert_takes_the_same_values(new["flags"][flag], was, flag)
    for place, was in enumerate(old["arguments"]):
        assert_takes_the_same_values(new["arguments"][place], was, f"argument {place + 1}")
    added = [new["flags"][flag] for flag in new["flags"].keys() - old["flags"].keys()]
    assert not any(each["required"] for each in added + new["arguments"][len(old["arguments"]) :])
