"""Send one request of a trial, so that it ends in the model's own reply or in an error."""

from collections.abc import Awaitable, Callable, Sequence

from inspect_ai.model import ChatMessage, GenerateConfig, Model, ModelOutput
from inspect_ai.tool import Tool, ToolDef, ToolInfo

from alme_tasks.common.progress import notice
from alme_tasks.providers.adapters import Adapter, Inputs, adapter_for
from alme_tasks.providers.audio_window import check_request
from alme_tasks.providers.failures import RequestFailedError, diagnose, raise_if_failed
from alme_tasks.providers.inspect_internals.models import is_openai_sdk, resolved_config
from alme_tasks.providers.inspect_internals.redaction import keys_hidden
from alme_tasks.providers.quota import guard_quota, note_spent_quota
from alme_tasks.providers.system_message import (
    IN_USER_TURN,
    refuses_system,
    with_system_in_user_turn,
)
from alme_tasks.providers.written_tools import sending, written_form

Send = Callable[[list[ChatMessage], GenerateConfig], Awaitable[ModelOutput]]

ATTEMPT_SECONDS = 300
RETRIES = 6
"""Inspect's own default has no end, so a server that never answers would hold an eval for good."""

_ADJUSTMENTS = 2
"""To the system message, and the adapter's own."""


async def ask(
    model: Model,
    messages: list[ChatMessage],
    config: GenerateConfig | None = None,
    *,
    tools: Sequence[Tool | ToolDef | ToolInfo] = (),
    send: Send | None = None,
) -> ModelOutput:
    """The model's reply. Inspect retries what can be retried.

    Args:
        model: Any of Inspect's.
        messages: With their media as data URIs.
        config: Settings over those of the model, the task and the eval.
        tools: Those that the model may call.
        send: Called with the messages and the settings in place of `model.generate`, and must
            pass on the tools itself. It may be called again after it has raised.

    Raises:
        InputError: The provider cannot carry this request. Nothing was sent.
        RequestFailedError: There was no reply, with the cause and the cure.
    """
    kinds = {part.type for message in messages for part in message.content_list}
    inputs = Inputs(audio="audio" in kinds, images="image" in kinds, tools=bool(tools))
    adapter = adapter_for(model)
    adapter.check(audio=inputs.audio, images=inputs.images, tools=inputs.tools)
    check_request(str(model), messages)
    if any(map(written_form, tools)):
        adapter.prepare_written_tools()
    guard_quota(model)

    async def generate(messages: list[ChatMessage], settings: GenerateConfig) -> ModelOutput:
        return await model.generate(messages, tools=tools, config=settings)

    refusals: list[str] = []
    while True:
        try:
            return await _attempt(adapter, messages, config, inputs, send or generate)
        except RequestFailedError as failure:
            if failure.kind == "no_quota":
                note_spent_quota(model, failure.detail)
            is_new = failure.detail not in refusals and len(refusals) < _ADJUSTMENTS
            if not (is_new and _recover(adapter, failure, inputs)):
                raise
            refusals.append(failure.detail)


async def _attempt(
    adapter: Adapter,
    messages: list[ChatMessage],
    config: GenerateConfig | None,
    inputs: Inputs,
    send: Send,
) -> ModelOutput:
    adapter.prepare()
    departures = adapter.departures(inputs)
    if any(message.role == "system" for message in messages) and not adapter.takes_system(inputs):
        messages = with_system_in_user_turn(messages)
        departures[IN_USER_TURN] = "It takes no system message, so that text opens the user's turn."
    settings = _settings(adapter, config, inputs)
    try:
        with keys_hidden(adapter.model), sending(messages):
            output = await send(messages, settings)
    except RequestFailedError:
        raise
    except Exception as error:
        if (diagnosis := diagnose(error)) is None:
            raise
        kind, detail = diagnosis
        # The cause would bring the key back, and the whole request with it.
        raise RequestFailedError(kind, detail, adapter.cure(kind, detail, inputs)) from None
    adapter.learned.add("is_loaded")
    raise_if_failed(output, has_standard_stop_reasons=adapter.has_standard_stop_reasons)
    for key, words in departures.items():
        output.metadata = (output.metadata or {}) | {key: True}
        if key not in adapter.learned:
            adapter.learned.add(key)
            notice(f"Note: {adapter.model}: {words}")
    return output


def _recover(adapter: Adapter, failure: RequestFailedError, inputs: Inputs) -> bool:
    if refuses_system(failure):
        adapter.learned.add(("refuses_system", inputs.audio))
        return True
    return adapter.recover(failure)


def _settings(adapter: Adapter, config: GenerateConfig | None, inputs: Inputs) -> GenerateConfig:
    """`config`, with the adapter's defaults for whatever the user has set nowhere."""
    chosen = resolved_config(adapter.model, config)
    defaults = _patience(adapter, chosen).merge(adapter.default_config())
    overridden = {name: None for name, value in chosen if value is not None}
    settings = defaults.model_copy(update=overridden).merge(config or GenerateConfig())
    if fields := adapter.extra_body(defaults.merge(chosen), inputs):
        settings.extra_body = fields | (chosen.extra_body or {})
    return settings


def _patience(adapter: Adapter, chosen: GenerateConfig) -> GenerateConfig:
    """How long to wait. It is no part of a task's settings, so it keeps no run from resuming."""
    if chosen.batch:
        return GenerateConfig()
    is_up = adapter.is_remote or ("is_loaded" in adapter.learned and is_openai_sdk(adapter.model))
    seconds = chosen.timeout or adapter.model.model_args.get("client_timeout") or ATTEMPT_SECONDS
    attempt = max(1, int(seconds)) if is_up else None
    # A silent server gets one more attempt. The waits between so few retries never add up to that.
    is_usual = not chosen.attempt_timeout and (chosen.max_retries or 0) <= RETRIES
    return GenerateConfig(
        attempt_timeout=attempt,
        timeout=2 * attempt if is_usual and attempt == ATTEMPT_SECONDS else None,
        max_retries=None if chosen.timeout else RETRIES,
    )
