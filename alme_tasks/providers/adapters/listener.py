"""The adapter for `listener`."""

from alme_tasks.providers.adapters.base import Adapter
from alme_tasks.providers.adapters.registry import adapter


@adapter("listener")
class ListenerAdapter(Adapter):
    """Small local models, which hear and see but call no tools."""

    takes_tools = False
