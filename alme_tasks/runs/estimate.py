"""What the rest of a job would cost, for a dry run."""

from typing import NamedTuple

from alme_tasks.cost.prices import Tokens, listed_dollars
from alme_tasks.cost.table import catalogue, no_price
from alme_tasks.cost.totals import dollars_spent
from alme_tasks.runs.budget import Budget
from alme_tasks.runs.jobs import Job
from alme_tasks.runs.settings import ModelChoice

BYTES_A_TOKEN = 4
REPLY_TOKENS = 60
IMAGE_TOKENS = 1_000
_AUDIO_TOKENS_A_SECOND = {"gemini": 32, "gpt": 10}
"""By a word in the model's name, from Google's and OpenAI's guides."""
_OTHER_AUDIO_TOKENS_A_SECOND = 25
"""That of Qwen's audio encoders."""
ENOUGH_REPLIES = 10


class Estimate(NamedTuple):
    dollars: float | None
    notes: tuple[str, ...] = ()
    """How it was made, or why it could not be."""


def estimate(job: Job, budget: Budget) -> Estimate:
    """From the job's replies so far if there are enough, or else from the size of its input."""
    requests = job.trials_left * job.task.record.family.requests_per_sample
    if not requests:
        return Estimate(0.0)
    model, price = job.model.name, budget.ledger(job).prices.get(job.model.name)
    source = f"Dollars are from {f'--price {model}={price}' if price else catalogue()}."
    replies = sum(each.n_replies for each in budget.spending_on(job))
    spent = dollars_spent(budget.spending_on(job, with_roles=True))
    if replies >= ENOUGH_REPLIES and spent is not None:
        method = "A task that has begun is estimated from the mean cost of its replies so far."
        return Estimate(spent / replies * requests, (source, method))
    tokens, assumptions = _assumed(job)
    images = job.task.record.family.sends_images
    each = price.of(tokens) if price else listed_dollars(model, tokens, images=images)
    if each is None:
        return Estimate(None, (no_price(model),))
    return Estimate(each * requests, (source, *assumptions))


def _assumed(job: Job) -> tuple[Tokens, list[str]]:
    """A mean request, and what that assumes."""
    task, name = job.task, job.model.name
    family = task.record.family
    rates = (rate for word, rate in _AUDIO_TOKENS_A_SECOND.items() if word in name.lower())
    rate = next(rates, _OTHER_AUDIO_TOKENS_A_SECOND)
    audio = rate * task.record.audio_seconds / task.n_samples / family.requests_per_sample
    reply = min(REPLY_TOKENS, job.settings.max_tokens or REPLY_TOKENS)
    image = IMAGE_TOKENS if family.sends_images else 0
    method = [
        f"The estimate assumes a token for {BYTES_A_TOKEN} bytes of text, and {reply} tokens a "
        "reply. Reasoning, graders, retries and the hearing check cost more.",
        *([f"It assumes {rate} tokens a second of audio for {name}."] if audio else []),
        *([f"It assumes {image:,} tokens an image."] if image else []),
    ]
    text = task.text_bytes / BYTES_A_TOKEN
    spoken = reply if _speaks(job.model) else 0
    return Tokens(text + audio + image, reply, audio_input=audio, audio_output=spoken), method


def _speaks(model: ModelChoice) -> bool:
    usual = "audio" if model.name.startswith("realtime/google/") else "text"
    return model.name.startswith("realtime/") and model.arguments.get("output", usual) == "audio"
