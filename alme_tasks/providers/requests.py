"""Send one request of a trial, so that it ends in the model's own reply or in an error."""

from collections.abc import Awaitable, Callable, Sequence

from inspect_ai.model import ChatMessage, GenerateConfig, Model, ModelOutput
from inspect_ai.tool import Tool, ToolDef, ToolInfo

from alme_tasks.providers.adapters import Adapter, Inputs, adapter_for
from alme_tasks.providers.failures import RequestFailedError, diagnose, raise_if_failed
from alme_tasks.providers.inspect_internals.models import resolved_config
from alme_tasks.providers.inspect_internals.redaction import keys_hidden
from alme_tasks.providers.written_tools import written_form

Send = Callable[[list[ChatMessage], GenerateConfig], Awaitable[ModelOutput]]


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
    adapter.prepare()
    if any(map(written_form, tools)):
        adapter.prepare_written_tools()

    async def attempt() -> ModelOutput:
        settings = _settings(adapter, config, inputs)
        try:
            with keys_hidden(model):
                if send:
                    return await send(messages, settings)
                return await model.generate(messages, tools=tools, config=settings)
        except RequestFailedError:
            raise
        except Exception as error:
            if (diagnosis := diagnose(error)) is None:
                raise
            kind, detail = diagnosis
            # The cause would bring the key back, and the whole request with it.
            raise RequestFailedError(kind, detail, adapter.cure(kind, detail, inputs)) from None

    try:
        output = await attempt()
    except RequestFailedError as failure:
        if not adapter.recover(failure):
            raise
        output = await attempt()
    raise_if_failed(output, has_standard_stop_reasons=adapter.has_standard_stop_reasons)
    return output


def _settings(adapter: Adapter, config: GenerateConfig | None, inputs: Inputs) -> GenerateConfig:
    """`config`, with the adapter's defaults for whatever the user has set nowhere."""
    chosen = resolved_config(adapter.model, config)
    defaults = adapter.default_config()
    overridden = {name: None for name, value in chosen if value is not None}
    settings = defaults.model_copy(update=overridden).merge(config or GenerateConfig())
    if fields := adapter.extra_body(defaults.merge(chosen), inputs):
        settings.extra_body = fields | (chosen.extra_body or {})
    return settings
