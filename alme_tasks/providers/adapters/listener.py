"""The adapter for `listener`."""

from inspect_ai.model import ModelName

from alme_tasks.common.errors import one_of
from alme_tasks.providers.adapters.base import Adapter, Inputs
from alme_tasks.providers.adapters.registry import adapter
from alme_tasks.providers.listener.provider import SIZES


@adapter("listener")
class ListenerAdapter(Adapter):
    """Small local models, which hear and see but call no tools."""

    takes_tools = False

    @classmethod
    def check_name(cls, name: ModelName, inputs: Inputs) -> None:
        one_of("model", name, [f"listener/{size}" for size in SIZES])
        super().check_name(name, inputs)
