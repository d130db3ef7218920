"""`alme serve --tools`. tests/real_vllm shows that an engine takes its flags and its template."""

import json
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner
from jinja2 import Environment

from alme_tasks.cli import main


def serve(*arguments):
    return CliRunner().invoke(main, ["serve", *arguments, "--tools", "--print"])


def test_the_template_shows_tools_calls_and_results():
    words = shlex.split(serve("qwen2-audio").stdout)
    assert words[words.index("--tool-call-parser") + 1] == "hermes"
    jinja = Environment()
    jinja.filters["tojson"] = json.dumps  # as in transformers
    template = jinja.from_string(Path(words[words.index("--chat-template") + 1]).read_text("utf-8"))
    call = {"name": "look_up", "arguments": {"id": 7}}
    messages = [
        {"role": "system", "content": "Take orders."},
        {"role": "assistant", "content": None, "tool_calls": [{"function": call}]},
        {"role": "tool", "content": "large"},
    ]
    text = template.render(messages=messages, tools=[{"name": "order"}], add_generation_prompt=True)
    assert text.startswith("<|im_start|>system\nTake orders.\n\n# Tools")
    assert '<tools>\n{"name": "order"}\n</tools>' in text
    assert text.endswith(
        f"<|im_start|>assistant\n<tool_call>\n{json.dumps(call)}\n</tool_call><|im_end|>\n"
        "<|im_start|>user\n<tool_response>\nlarge\n</tool_response><|im_end|>\n"
        "<|im_start|>assistant\n"
    )


@pytest.mark.parametrize("arguments", [["some/model"], ["qwen2-audio", "--transformers"]])
def test_a_model_with_no_recipe_for_tools_is_refused(arguments):
    assert serve(*arguments).exit_code == 2
