"""The adapter for vLLM and vLLM-Omni."""

import os
import re
from importlib.util import find_spec
from typing import Any

from inspect_ai.model import GenerateConfig, ModelName

from alme_tasks.common.errors import InputError
from alme_tasks.providers.adapters.base import Adapter, Inputs, no_images_error
from alme_tasks.providers.adapters.registry import adapter
from alme_tasks.providers.failures import FailureKind, RequestFailedError
from alme_tasks.providers.inspect_internals.models import has_lora_adapter
from alme_tasks.providers.vllm_tools import TOOLS_CURE, drops_tools

_LORA_CURE = (
    "Phi-4-multimodal needs its adapters, loaded as `speech` and `vision`: "
    "start the server with `alme serve phi-4-multimodal`."
)
# A server may leave the image out for these, where it ought to refuse it.
_SERVED_WITHOUT_IMAGES = re.compile("ultravox|qwen2-audio", re.IGNORECASE)
_SAMPLING = {"temperature", "max_tokens", "top_p", "top_k", "seed"}
_PENALTIES = {"frequency_penalty", "presence_penalty"}


@adapter("vllm")
class VLLMAdapter(Adapter):
    """Adds the request fields that keep a server's own defaults out of a measurement."""

    has_standard_stop_reasons = True

    @classmethod
    def check_name(cls, name: ModelName, inputs: Inputs) -> None:
        super().check_name(name, inputs)
        if inputs.images and _SERVED_WITHOUT_IMAGES.search(name.name):
            raise no_images_error(name)

    def check(self, *, audio: bool, images: bool = False, tools: bool = False) -> None:
        super().check(audio=audio, images=images, tools=tools)
        if tools and self._drops_tools():
            raise InputError(
                f"The chat template of {self.model} leaves out tools, so the model would never "
                f"see them. {TOOLS_CURE}",
                code="drops_tools",
            )

    @property
    def is_remote(self) -> bool:
        """Whether the user named a server. If not, Inspect starts one at the first request."""
        return bool(self._address)

    @property
    def _address(self) -> str | None:
        port = self.model.model_args.get("port")
        named = f"http://localhost:{port}/v1" if port else self.model.explicit_base_url
        return named or os.getenv("VLLM_BASE_URL")

    def _drops_tools(self) -> bool:
        """The server is asked once."""
        if self._address and "tools_checked" not in self.learned:
            self.learned.add("tools_checked")
            if drops_tools(self._address, self.model.api.api_key):
                self.learned.add("drops_tools")
        return "drops_tools" in self.learned

    def prepare(self) -> None:
        """Refuse to go on where Inspect cannot start a fit server itself."""
        super().prepare()
        if self.is_remote:
            return
        cure = "give its address in --model-base-url or VLLM_BASE_URL."
        if self._needs_loras():
            raise InputError(f"{_LORA_CURE} Then {cure}")
        if find_spec("vllm") is None:
            raise InputError(
                f"{self.model} has no server, and starting one here needs the extra 'vllm' "
                f"(pip install '.[vllm]'). If one is running, {cure}"
            )

    def extra_body(self, config: GenerateConfig, inputs: Inputs) -> dict[str, Any]:
        if "standard_fields_only" in self.learned:
            # `transformers serve` takes its repetition penalty as 1 + this.
            return {"modalities": ["text"], "frequency_penalty": config.frequency_penalty or 0.0}
        penalty = (config.extra_body or {}).get("repetition_penalty", 1.0)
        fields: dict[str, Any] = {"modalities": ["text"], "repetition_penalty": penalty}
        if "omni" in self.model.name.lower():
            # vLLM-Omni ignores the penalty above. This replaces all of its text stage's defaults.
            sampling = config.model_dump(include=_SAMPLING | _PENALTIES, exclude_none=True)
            stage = {"temperature": 0.0, "repetition_penalty": penalty, "stop": config.stop_seqs}
            fields["sampling_params_list"] = [stage | sampling]
        if self._needs_loras() and (inputs.audio or inputs.images):
            # As the model's own code chooses. vLLM's --default-mm-loras misses `input_audio` parts.
            fields["model"] = "vision" if inputs.images else "speech"
        return fields

    def cure(self, kind: FailureKind, detail: str, inputs: Inputs) -> str:
        if kind == "no_such_model" and self._needs_loras() and (inputs.audio or inputs.images):
            return _LORA_CURE
        if kind == "rejected" and "--tool-call-parser" in detail:
            return TOOLS_CURE
        return super().cure(kind, detail, inputs)

    def recover(self, failure: RequestFailedError) -> bool:
        """Fall back to standard fields for a server that refuses vLLM's own."""
        refused = "Unexpected fields" in failure.detail and "repetition_penalty" in failure.detail
        if refused:
            self.learned.add("standard_fields_only")
        return refused

    def release(self) -> None:
        """Stop a server that Inspect started, so that it gives up its GPU."""
        self.model.api.close()

    def _needs_loras(self) -> bool:
        """Whether this is Phi-4-multimodal, with no LoRA adapter of the user's choice."""
        return "phi-4-multimodal" in self.model.name.lower() and not has_lora_adapter(self.model)
