"""What requests used, from Inspect's events as they happen or from a log afterwards."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any, NamedTuple

from inspect_ai.event import ModelEvent
from inspect_ai.log import EvalLog
from inspect_ai.model import ModelUsage

from alme_tasks.cost.prices import Tokens, listed_dollars
from alme_tasks.measurement.record import TaskRecord
from alme_tasks.providers.inspect_internals.summaries import stored_summaries
from alme_tasks.providers.usage import AUDIO_INPUT_TOKENS, AUDIO_OUTPUT_TOKENS

HEARING_CHECK = "hearing check"
_REFUSED = ("content_filter", "model_length")


class Account(NamedTuple):
    """What a request is put down to: a row of the table of costs."""

    log: str
    """The log's name in its folder, without `.eval`."""
    task: str
    model: str


class Charge(NamedTuple):
    """One request, or several that an older log gives only as a sum."""

    account: Account
    tokens: Tokens | None = None
    """None where the provider gave no counts."""
    listed: float | None = None
    """Dollars at the catalogue's price of that day."""
    seconds: float | None = None
    failed: bool = False
    """Whether it ended with neither a reply nor counts."""
    requests: int = 1


def charge_of_event(event: ModelEvent, account: Account) -> Charge:
    """One try of a request. Each retry is an event of its own."""
    output, usage = event.output, event.output.usage
    if not (usage and _input_tokens(usage)):  # Every request has input, so 0 is no count.
        if event.error or event.pending or not output.choices or output.stop_reason in _REFUSED:
            return Charge(account, failed=True)
        return Charge(account, seconds=output.time)
    kinds = {part.type for message in event.input for part in message.content_list}
    tokens = _tokens(usage, output.metadata or {}, has_audio="audio" in kinds)
    listed = listed_dollars(account.model, tokens, images="image" in kinds)
    return Charge(account, tokens, listed, output.time)


def charges_in_log(header: EvalLog, name: str, seen: set[str]) -> Iterator[Charge]:
    """A log's sums. `seen` gathers its trials, so that a retry or a copy adds only what is new."""
    record, main = TaskRecord.read(header.eval.metadata), header.eval.model
    label = (header.eval.metadata or {}).get("alme_run", {}).get("label", record.task)
    sums: defaultdict[str, Tokens] = defaultdict(Tokens)
    counts: Counter[str] = Counter()
    without_counts: Counter[bool] = Counter()
    for trial in _unseen(stored_summaries(header.location), seen):
        usages = {
            model: ModelUsage(**each) for model, each in (trial.get("model_usage") or {}).items()
        }
        usages = {model: usage for model, usage in usages.items() if _input_tokens(usage)}
        for model, usage in usages.items():
            has_audio = model == main and record.audio_seconds > 0
            sums[model] = sums[model].plus(_tokens(usage, {}, has_audio=has_audio))
            counts[model] += record.family.requests_per_sample if model == main else 1
        if main not in usages:
            has_failed = bool(trial.get("error"))
            without_counts[has_failed] += 1 if has_failed else record.family.requests_per_sample
    when = datetime.fromisoformat(header.eval.created)
    for model, tokens in sums.items():
        # Priced as a mean request, because the sum would reach the tiers for long prompts.
        n, images = counts[model], model == main and record.family.sends_images
        each = listed_dollars(model, tokens.times(1 / n), images=images, when=when)
        yield Charge(Account(name, label, model), tokens, each and each * n, requests=n)
    for failed, n in without_counts.items():
        yield Charge(Account(name, label, main), failed=failed, requests=n)


def _unseen(trials: Iterable[dict[str, Any]], seen: set[str]) -> Iterator[dict[str, Any]]:
    for trial in trials:
        if trial.get("uuid") not in seen:
            seen.update(filter(None, [trial.get("uuid")]))
            yield trial


def _input_tokens(usage: ModelUsage) -> int:
    cached = (usage.input_tokens_cache_read or 0) + (usage.input_tokens_cache_write or 0)
    return usage.input_tokens + cached


def _tokens(usage: ModelUsage, metadata: dict[str, Any], *, has_audio: bool) -> Tokens:
    given = _input_tokens(usage)
    # A gateway may report no audio tokens for a request that had audio.
    audio = min(given, metadata.get(AUDIO_INPUT_TOKENS) or 0)
    return Tokens(
        input=given,
        # Some servers leave reasoning out of the output, and show it only in the total.
        output=max(usage.output_tokens, usage.total_tokens - given),
        audio_input=audio,
        unsplit_input=given if has_audio and not audio else 0,
        cached_input=usage.input_tokens_cache_read or 0,
        audio_output=metadata.get(AUDIO_OUTPUT_TOKENS) or 0,
        cache_written=usage.input_tokens_cache_write or 0,
    )
