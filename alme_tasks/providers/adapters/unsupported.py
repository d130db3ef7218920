"""Inspect's providers that cannot carry audio. Dropped audio would look like a TDR near 100%."""

from alme_tasks.providers.adapters.base import Adapter
from alme_tasks.providers.adapters.registry import adapter


@adapter("openai-api-completions", "vllm-completions")
class DropsMedia(Adapter):
    audio = images = "drops"
    takes_tools = False


@adapter("sagemaker")
class DropsAudio(Adapter):
    audio = "drops"


# Every request to Perplexity goes to the Responses API, where a clip is not heard.
@adapter("anthropic", "azureai", "bedrock", "grok", "groq", "mistral", "perplexity")
class RefusesAudio(Adapter):
    audio = "refuses"


@adapter("hf")
class RefusesMedia(Adapter):
    audio = images = "refuses"


@adapter("nnterp", "transformer_lens")
class TextOnly(RefusesMedia):
    takes_tools = False
