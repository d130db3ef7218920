"""The adapter for the user's own function."""

from typing import Any, cast

from inspect_ai.model import GenerateConfig, ModelName

from alme_tasks.providers.adapters.base import Adapter
from alme_tasks.providers.adapters.registry import adapter
from alme_tasks.providers.function.provider import FunctionAPI
from alme_tasks.providers.function.source import Source


@adapter("python")
class FunctionAdapter(Adapter):
    """Makes the file's content part of the model's identity."""

    has_standard_stop_reasons = True

    @classmethod
    def identifying_args(cls, name: ModelName) -> dict[str, Any]:
        return {"source_hash": Source.named(name.name).hash}

    def record_identity(self) -> None:
        self._api.refresh()
        self.model.model_args["source_hash"] = self._api.source.hash

    def default_config(self) -> GenerateConfig:
        config = super().default_config()
        # So that a trial's wait for its turn is no part of its latency, or of a timeout.
        return config if self._api.is_async else config.merge(GenerateConfig(max_connections=1))

    @property
    def _api(self) -> FunctionAPI:
        return cast(FunctionAPI, self.model.api)
