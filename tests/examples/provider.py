"""A provider of your own, with its adapter. Once this is imported, the model is `first/choice`."""

import json

from inspect_ai.model import GenerateConfig, ModelAPI, ModelOutput, modelapi

from alme_tasks.providers.adapters import Adapter, adapter


@modelapi(name="first")
class FirstChoiceAPI(ModelAPI):
    """Provider which always picks the first choice. A real one would call its model."""

    def __init__(self, model_name, base_url=None, api_key=None, config=None):
        super().__init__(model_name, base_url, api_key, [], config or GenerateConfig())

    async def generate(self, input, tools, tool_choice, config):
        choices = json.loads(input[-1].text.partition("CHOICES: ")[2].splitlines()[0])
        return ModelOutput.from_content(self.model_name, json.dumps({"answer": choices[0]}))


@adapter("first")
class FirstChoiceAdapter(Adapter):
    """Tasks with images or tools are refused before any request."""

    images = "refuses"
    takes_tools = False

    def default_config(self):
        return GenerateConfig(max_tokens=64)
