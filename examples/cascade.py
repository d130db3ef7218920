"""A recogniser feeding a text model, as most voice agents are built.

    alme run conflict -T dataset=demo --model python/examples/cascade.py:reply

Choose other checkpoints with -M recogniser=... and -M language_model=...
"""

import json
import re
from contextlib import suppress
from functools import cache

from transformers import pipeline

load = cache(pipeline)
TOOL_CALL = re.compile(r"<tool_call>(.*?)</tool_call>", re.DOTALL)
TOOL_PROMPT = """You can call these functions:
{tools}
To call one, reply with only:
<tool_call>{{"name": "function name", "arguments": {{"argument": "value"}}}}</tool_call>"""


def reply(
    request,
    recogniser="openai/whisper-base",
    language_model="HuggingFaceTB/SmolLM2-360M-Instruct",
):
    heard = ""
    if request.audio is not None:
        hear = load("automatic-speech-recognition", recogniser, dtype="float32")
        # Whisper needs timestamps to go on past 30 seconds.
        options = {"return_timestamps": len(request.audio) > 30 * 16_000}
        heard = hear(request.audio, generate_kwargs={"num_beams": 1}, **options)["text"].strip()
    chat = [as_text(message, heard) for message in request.messages]
    if request.tools:
        # SmolLM2's chat template has no place for tools. With one that has, pass tools= instead.
        tools = TOOL_PROMPT.format(tools=json.dumps(request.tools, ensure_ascii=False))
        system = [chat.pop(0)["content"]] if chat[0]["role"] == "system" else []
        chat.insert(0, {"role": "system", "content": "\n\n".join([*system, tools])})
    write = load("text-generation", language_model, dtype="float32")
    limit = min(request.config.max_tokens or 96, 96)
    (result,) = write(chat, do_sample=False, max_new_tokens=limit)
    return as_message(result["generated_text"][-1]["content"])


def as_text(message, heard):
    """A message for a text model: what was heard stands where the clip was."""
    content = message.get("content") or []
    parts = [{"type": "text", "text": content}] if isinstance(content, str) else content
    lines = [part["text"] if part["type"] == "text" else heard_line(part, heard) for part in parts]
    for call in message.get("tool_calls", []):
        function = {**call["function"], "arguments": json.loads(call["function"]["arguments"])}
        lines.append(f"<tool_call>{json.dumps(function, ensure_ascii=False)}</tool_call>")
    return {"role": message["role"], "content": "\n".join(lines)}


def heard_line(part, heard):
    if part["type"] != "input_audio":
        raise ValueError(f"This model takes no {part['type']}.")
    return f'Audio: "{heard}"'


def as_message(text):
    """The model's text, with its tool calls taken out. One that is not JSON stays as text."""
    calls = []
    with suppress(ValueError):
        for found in map(json.loads, TOOL_CALL.findall(text)):
            calls += found if isinstance(found, list) else [found]
    if not calls or not all(isinstance(call, dict) and "name" in call for call in calls):
        return text
    tool_calls = [{"type": "function", "function": call} for call in calls]
    return {"role": "assistant", "content": TOOL_CALL.sub("", text), "tool_calls": tool_calls}
