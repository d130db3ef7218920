"""Say how to hear a clip beside the place where a log without media has lost it."""

from inspect_ai.log import transcript
from inspect_ai.solver import TaskState

_KEY = "alme_media"
_NOTE = (
    "Where a clip or an image reads base64-data-removed, this log was written without media. "
    "The Info tab has the paths of the set's files. To keep what was sent, with any noise, "
    "run again with --log-images and another --log-dir."
)


def note_media(state: TaskState) -> None:
    """Call this after the requests: Inspect's cache of replies would count the note as input."""
    for place, message in enumerate(state.messages):
        if any(part.type in ("audio", "image") for part in message.content_list):
            metadata = {**(message.metadata or {}), _KEY: _NOTE}
            state.messages[place] = message.model_copy(update={"metadata": metadata})
            transcript().info(_NOTE, source=_KEY)
            return
