"""The `python` provider, as Inspect sees it."""

import inspect
import reprlib
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import anyio.to_thread
from anyio import CapacityLimiter
from anyio.lowlevel import RunVar
from inspect_ai.model import ChatMessage, GenerateConfig, ModelAPI, ModelOutput
from inspect_ai.tool import ToolChoice, ToolInfo
from pydantic import BaseModel

from alme_tasks.common.errors import InputError
from alme_tasks.providers.chat_format import chat_messages, chat_output, chat_tools
from alme_tasks.providers.failures import RequestFailedError
from alme_tasks.providers.function.request import Request
from alme_tasks.providers.function.source import Source

_RETURN_CURE = "Return a string, or an assistant message in OpenAI's format."


class FunctionAPI(ModelAPI):
    """Provider which calls the user's function with a `Request`, and with any model args.

    The model arg `source_hash` is not passed on. It is what a log records of the file, and a file
    that no longer matches it is refused.
    """

    def __init__(
        self,
        model_name: str,
        base_url: str | None = None,
        api_key: str | None = None,
        config: GenerateConfig | None = None,
        source_hash: str | None = None,
        **model_args: Any,
    ) -> None:
        super().__init__(model_name, base_url, api_key, [], config or GenerateConfig())
        source = Source.named(model_name)
        if source_hash not in (None, source.hash):
            raise InputError(
                f"{source.file} has changed since this run began. Results are not mixed: start "
                "a new run, or undo the change.",
                code="model_changed",
            )
        self._is_pinned = source_hash is not None
        self._model_args = model_args
        self._threads: RunVar[CapacityLimiter] = RunVar("threads")
        self._use(source)

    @property
    def is_async(self) -> bool:
        called = (self._function, type(self._function).__call__)
        return any(map(inspect.iscoroutinefunction, called))

    def refresh(self) -> None:
        """Take up an edit to the file. Inspect keeps a model from one eval to the next."""
        if not self._is_pinned:
            self._use(Source.read(self.source.file, self.source.function))

    def connection_key(self) -> str:
        return self.model_name

    async def generate(
        self,
        input: list[ChatMessage],
        tools: list[ToolInfo],
        tool_choice: ToolChoice,
        config: GenerateConfig,
    ) -> ModelOutput:
        if (threads := self._threads.get(None)) is None:  # the first request of an eval
            self.refresh()
            self._threads.set(threads := CapacityLimiter(1))
        threads.total_tokens = config.max_connections or 1
        request = Request(await chat_messages(input), chat_tools(tools), config)
        call = partial(self._function, request, **self._model_args)
        try:
            reply = (
                call() if self.is_async else await anyio.to_thread.run_sync(call, limiter=threads)
            )
            reply = await reply if inspect.isawaitable(reply) else reply
        except (Exception, SystemExit) as error:
            raise RequestFailedError("function_failed", self.source.describe(error)) from error
        return await self._output(reply)

    def _use(self, source: Source) -> None:
        function = source.load()
        _check_signature(source, function, self._model_args)
        self.source, self._function = source, function

    async def _output(self, reply: object) -> ModelOutput:
        message = reply.model_dump() if isinstance(reply, BaseModel) else reply
        message = {"content": message} if isinstance(message, str) else message
        version = f"{self.source.file.name}:{self.source.function}@{self.source.hash}"
        if isinstance(message, Mapping) and message.keys() & {"content", "tool_calls"}:
            try:
                return await chat_output(version, message, message.get("finish_reason"))
            except ValueError:
                pass
        returned = f"{self.source.function} returned {reprlib.repr(reply)}"
        raise RequestFailedError("function_failed", returned, _RETURN_CURE)


def _check_signature(source: Source, function: Callable[..., Any], args: Mapping[str, Any]) -> None:
    try:
        inspect.signature(function).bind("request", **args)
    except TypeError as error:
        raise InputError(
            f"{source.function} in {source.file} must take one request, and any -M arguments by "
            f"name: {error}."
        ) from None
