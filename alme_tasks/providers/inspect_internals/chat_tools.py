"""Send a user's tools to a chat-completions server as written, and take no guess at a call."""

from typing import Any

from inspect_ai.model import ChatMessage, GenerateConfig, ModelAPI, ModelOutput
from inspect_ai.tool import ToolChoice, ToolInfo

from alme_tasks.common.errors import InputError
from alme_tasks.providers.chat_format import chat_tools, mark_if_broken
from alme_tasks.providers.written_tools import written_form


class WrittenChatTools(ModelAPI):
    """Provider which puts the written tools in the body, where they replace Inspect's."""

    async def generate(
        self,
        input: list[ChatMessage],
        tools: list[ToolInfo],
        tool_choice: ToolChoice,
        config: GenerateConfig,
    ) -> Any:
        generate = super().generate  # type: ignore[safe-super]
        if not any(map(written_form, tools)):
            return await generate(input, tools, tool_choice, config)
        if config.batch:  # A batch file has no `extra_body`.
            raise InputError("An agent's tools cannot be sent as written under --batch. Drop it.")
        body = {"tools": chat_tools(tools)}
        config = config.model_copy(update={"extra_body": body | (config.extra_body or {})})
        result = await generate(input, tools, tool_choice, config)
        if isinstance(result, tuple) and isinstance(result[0], ModelOutput):
            _mark_broken_calls(result[0], result[1].response or {})
        return result


def _mark_broken_calls(output: ModelOutput, response: dict[str, Any]) -> None:
    """Inspect reads arguments that are not JSON as YAML, and gives them to the first parameter."""
    for choice, raw in zip(output.choices, response.get("choices") or (), strict=False):
        sent = (call for call in raw["message"].get("tool_calls") or () if "function" in call)
        for call, raw_call in zip(choice.message.tool_calls or (), sent, strict=False):
            mark_if_broken(call, raw_call["function"]["arguments"])
