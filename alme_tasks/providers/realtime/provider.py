"""The `realtime` provider, as Inspect sees it."""

import os
from typing import Any

from inspect_ai.model import (
    ChatMessage,
    GenerateConfig,
    ModelAPI,
    ModelCall,
    ModelOutput,
    RetryDecision,
)
from inspect_ai.tool import ToolChoice, ToolInfo

from alme_tasks.common.errors import InputError, one_of
from alme_tasks.providers.chat_format import chat_messages, chat_output, chat_tools
from alme_tasks.providers.failures import RequestFailedError, diagnose
from alme_tasks.providers.realtime.service import Reply, Service, Turn
from alme_tasks.providers.usage import record_audio_tokens


class RealtimeAPI(ModelAPI):
    """Provider which opens one connection a request, with voice detection off.

    The model arg `output` is `text` or `audio`. Of audio, the reply is the transcript.
    """

    def __init__(
        self,
        model_name: str,
        base_url: str | None = None,
        api_key: str | None = None,
        config: GenerateConfig | None = None,
        output: str | None = None,
        **model_args: Any,
    ) -> None:
        vendor, model = split_name(model_name)
        service = _service_class(vendor)
        variables = list(service.key_variables)
        super().__init__(model_name, base_url, api_key, variables, config or GenerateConfig())
        if model_args:
            raise InputError(f"realtime/ has no model arg {min(model_args)!r}. It has: output.")
        self.api_key = self.api_key or next(filter(None, map(os.getenv, variables)), None)
        if not self.api_key:
            raise InputError(f"realtime/{model_name} has no key. Set {variables[0]}.")
        url = base_url or os.getenv(service.url_variable)
        output = one_of("output", output or service.usual_output, ("text", "audio"))
        self._service = service(model, url, self.api_key, output)

    def connection_key(self) -> str:
        return self.model_name

    def should_retry(self, ex: Exception) -> RetryDecision:
        return ex.retry if isinstance(ex, RequestFailedError) else RetryDecision.no()

    async def generate(
        self,
        input: list[ChatMessage],
        tools: list[ToolInfo],
        tool_choice: ToolChoice,
        config: GenerateConfig,
    ) -> tuple[ModelOutput, ModelCall]:
        turn = Turn(await chat_messages(input), chat_tools(tools), tool_choice, config)
        reply = await self._reply(turn)
        message = {"content": reply.text, "tool_calls": reply.tool_calls}
        output = await chat_output(reply.model, message, reply.finish_reason)
        output.usage = reply.usage
        record_audio_tokens(output, reply.audio_input_tokens, reply.audio_output_tokens)
        return output, ModelCall.create({"session": reply.session}, message, time=reply.seconds)

    async def _reply(self, turn: Turn) -> Reply:
        from websockets.exceptions import ConnectionClosed, WebSocketException

        try:
            return await self._service.reply(turn)
        except ConnectionClosed as error:
            raise RequestFailedError("no_reply", f"the socket closed ({error})") from None
        except (WebSocketException, OSError) as error:
            kind, detail = diagnose(error) or ("unreachable", str(error))
            raise RequestFailedError(kind, detail) from None


def split_name(name: str) -> tuple[str, str]:
    """The vendor and its model, from what follows `realtime/`."""
    vendor, _, model = name.partition("/")
    if vendor not in ("openai", "google") or not model:
        raise InputError(
            f"realtime/{name} names no model. Write realtime/openai/NAME or realtime/google/NAME."
        )
    return vendor, model


def _service_class(vendor: str) -> type[Service]:
    if vendor == "openai":
        from alme_tasks.providers.realtime.openai import OpenAIRealtime

        return OpenAIRealtime
    from alme_tasks.providers.realtime.google import GeminiLive

    return GeminiLive
