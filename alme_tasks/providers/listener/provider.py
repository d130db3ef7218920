"""The `listener` provider, as Inspect sees it."""

import threading
from typing import Any

import anyio.to_thread
from inspect_ai.model import ChatMessage, GenerateConfig, ModelAPI, ModelOutput
from inspect_ai.tool import ToolChoice, ToolInfo
from inspect_ai.util import concurrency

from alme_tasks.audio.pretrained import load_part, require_local
from alme_tasks.common.errors import InputError, one_of

SIZES = ("tiny", "base", "small")
MODEL_ARGS = {
    "language_model": "google/flan-t5-base",
    "vision_model": "HuggingFaceTB/SmolVLM-256M-Instruct",
}
# One request already keeps every core busy.
_WORKING = threading.Lock()


class ListenerAPI(ModelAPI):
    """Whisper hears, and a small language or vision model answers.

    The model's name is Whisper's size. The model args `language_model` and `vision_model` each
    take a Hub id or a folder.
    """

    def __init__(
        self,
        model_name: str,
        base_url: str | None = None,
        api_key: str | None = None,
        config: GenerateConfig | None = None,
        **model_args: Any,
    ) -> None:
        super().__init__(model_name, base_url, api_key, [], config or GenerateConfig())
        name = one_of("model", f"listener/{model_name}", [f"listener/{size}" for size in SIZES])
        if unknown := model_args.keys() - MODEL_ARGS.keys():
            raise InputError(
                f"The listener has no model arg {min(unknown)!r}. Use: {', '.join(MODEL_ARGS)}."
            )
        require_local("The listener")
        from alme_tasks.providers.listener.cascade import Cascade

        chosen = {arg: str(checkpoint) for arg, checkpoint in model_args.items()}
        for checkpoint in chosen.values():
            load_part("AutoConfig", checkpoint)  # A mistyped name stops the run before any trial.
        self._cascade = Cascade(name.removeprefix("listener/"), **MODEL_ARGS | chosen)

    def max_connections(self) -> int:
        # The next trial's audio is prepared while this one is answered.
        return 2

    async def generate(
        self,
        input: list[ChatMessage],
        tools: list[ToolInfo],
        tool_choice: ToolChoice,
        config: GenerateConfig,
    ) -> ModelOutput:
        if tools:
            raise InputError("The listener takes no tools.", code="refuses_tools")

        def answer() -> ModelOutput:
            with _WORKING:
                return self._cascade.answer(input, config.max_tokens)

        # Waiting here, not on the lock, leaves the thread pool free for the solvers.
        async with concurrency("listener", 1, visible=False):
            return await anyio.to_thread.run_sync(answer)
