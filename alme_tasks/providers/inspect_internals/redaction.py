"""Take a key that a server has quoted out of Inspect's transcript and trace."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager

from inspect_ai._util.logger import _logHandler
from inspect_ai.event import ModelEvent
from inspect_ai.log import transcript
from inspect_ai.model import Model

from alme_tasks.providers.keys import remember_key, without_keys


@contextmanager
def keys_hidden(model: Model) -> Iterator[None]:
    """Take the model's key out of what Inspect records of the requests in this block."""
    remember_key(model)
    if handler := _logHandler["handler"]:  # Outside an eval there is none, and no trace.
        handler.addFilter(_hide_in_trace)
    try:
        yield
    finally:
        for event in transcript().events:
            if isinstance(event, ModelEvent):
                _hide_in_event(event)


def _hide_in_trace(record: logging.LogRecord) -> bool:
    for field, text in vars(record).items():
        if isinstance(text, str):
            setattr(record, field, without_keys(text))
    return True


def _hide_in_event(event: ModelEvent) -> None:
    if event.error:
        event.error = without_keys(event.error)
        event.traceback = without_keys(event.traceback or "")
        # The coloured copy is wrapped, which can split a key.
        event.traceback_ansi = event.traceback
    # Inspect gives some rejections as replies, in the server's own words.
    output = event.output
    if output.usage is None and (text := without_keys(output.completion)) != output.completion:
        output.completion = output.message.text = text
        output.choices[0].stop_details = None
    if event.call and event.call.error:
        event.call.response = json.loads(without_keys(json.dumps(event.call.response)))
