"""Send a user's tools to Gemini as written, in one request."""

from typing import Any

from inspect_ai.model import ChatMessage, GenerateConfig, ModelOutput

# mypy cannot see into `_providers`, which has no __init__.py.
from inspect_ai.model._providers.google import GoogleGenAIAPI  # type: ignore[import-not-found]
from inspect_ai.tool import ToolCall, ToolInfo

from alme_tasks.providers.written_tools import written_form

_MALFORMED = "MALFORMED_FUNCTION_CALL"


class WrittenGeminiTools(GoogleGenAIAPI):  # type: ignore[misc]
    """Provider which declares the written schemas, and keeps a malformed call as the reply."""

    def chat_tools(self, tools: list[ToolInfo]) -> tuple[bool, Any]:
        has_native_tools, groups = super().chat_tools(tools)
        written = {tool.name: form for tool in tools if (form := written_form(tool))}
        for declaration in (each for group in groups for each in group.function_declarations or ()):
            if form := written.get(declaration.name):
                declaration.description = form.get("description")
                declaration.parameters_json_schema = form.get("parameters")
        # After a malformed call, Inspect asks again in its own words and forces a call, unless
        # the tools are native ones.
        return has_native_tools or bool(written), groups

    async def generate(
        self, input: list[ChatMessage], tools: Any, tool_choice: Any, config: GenerateConfig
    ) -> Any:
        result = await super().generate(input, tools, tool_choice, config)
        output, call = result if isinstance(result, tuple) else (result, None)
        if call and isinstance(output, ModelOutput) and any(map(written_form, tools)):
            candidates = (call.response or {}).get("candidates") or ()
            for choice, candidate in zip(output.choices, candidates, strict=False):
                if _MALFORMED in (candidate.get("finishReason"), candidate.get("finish_reason")):
                    choice.message.content, choice.stop_reason = "", "tool_calls"
                    choice.message.tool_calls = [ToolCall("", "", {}, parse_error=_MALFORMED)]
                    output.completion = ""
        return result
