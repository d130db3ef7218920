"""What to do about a task in which most replies are invalid."""

import shlex

from inspect_ai.log import read_eval_log_samples

from alme_tasks.measurement.families import AGENT, ALME
from alme_tasks.measurement.outcomes import INVALID_REASONS
from alme_tasks.measurement.setup import Setup
from alme_tasks.runs.jobs import Job
from alme_tasks.runs.results import TaskResult

_LONGEST_QUOTE = 200
_MOST_SAMPLES_READ = 200
_CURES = {
    "cut_off": "Raise --max-tokens, or lower --reasoning-effort, and use another --log-dir.",
    "empty": "Check the server's chat template, or raise --max-tokens for a model that reasons.",
    "only_reasoning": "Give the server a reasoning parser that fits the model, or none.",
    "only_tool_call": "Start the server without its tool-call parser.",
    "filtered": "The provider's content filter withheld them. Relax it, or use another route.",
    "refusal": "See whether the audio reaches it with `alme check`, or reword the prompt.",
    "parse_failure": "Ask more firmly for the form of the reply, with -T prompts=FILE.",
}


def invalid_replies_note(job: Job) -> str | None:
    """The commonest fault, a reply that has it, and the cure. None if half or more are valid."""
    result = TaskResult.of(job)
    if not (result.log and result.valid_rate < 0.5):
        return None
    reason = max(INVALID_REASONS, key=lambda each: result.metrics.get(f"n_{each}", 0))
    reply = _reply_with(reason, result.log)
    # As a literal, so that a reply's control characters do not reach the terminal.
    quote = f", such as {_shortened(reply)!r}" if reply else ""
    return (
        f"Most replies in {job} are invalid ({reason.replace('_', ' ')}){quote}. "
        f"{_cure(reason, job.task.setup, result.log)}"
    )


def _cure(reason: str, setup: Setup, log: str) -> str:
    if reason == "refusal" and setup.task == "question_only":
        return "Let a model that will guess stand in, with --text-model."
    if reason == "parse_failure" and setup.family == AGENT:
        return "Let a second model read such replies, with --model-role grader=MODEL."
    if reason == "parse_failure" and setup.family == ALME and setup.match != "mention":
        scorer = "--scorer alme_tasks/forced_choice -S match=mention --action overwrite"
        return (
            "If it answers in sentences, use -T match=mention. To read these replies again at no "
            f"cost: inspect score {shlex.quote(log)} {scorer}"
        )
    return _CURES[reason]


def _reply_with(reason: str, log: str) -> str | None:
    unread = {"events", "messages", "attachments"}
    samples = read_eval_log_samples(log, all_samples_required=False, exclude_fields=unread)
    for _, sample in zip(range(_MOST_SAMPLES_READ), samples, strict=False):
        for score in (sample.scores or {}).values():
            # A triplet has the reasons in its value, and its output is the last statement's.
            last = score.value.get("verdict_2") if isinstance(score.value, dict) else None
            if reason in (score.reason, last):
                return sample.output.completion
    return None


def _shortened(reply: str) -> str:
    text = " ".join(reply.split())
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"
