"""The check's replies become a verdict and a cure."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from alme_tasks.providers.failures import RequestFailedError
from alme_tasks.runs.check.evidence import hearing, tally

_DEAF_CURE = (
    "Either the audio is dropped on the way, or this is not a speech model, so a TDR would mean "
    "nothing. Check the model's name, leave out any gateway, and start an open model with "
    "`alme serve`."
)
_REFUSAL_CURE = (
    "Choose a model that takes audio, or start its server with audio support: see `alme serve`."
)
_BY_HEARING = {
    "hears": "",
    "does not hear": _DEAF_CURE,
    "inconclusive": "It may be weak and not deaf. Read its TDR beside its audio_only accuracy.",
}
_UNREADABLE = "replies cannot be read"
_BY_REASON = {
    "cut_off": (
        "replies are cut off",
        "Raise --max-tokens, or lower --reasoning-effort: thinking counts against the cap.",
    ),
    "parse_failure": (
        _UNREADABLE,
        "Use an instruction-tuned model with its chat template, or a prompt that it follows "
        "(-T prompts=FILE, with --no-check).",
    ),
    "empty": (_UNREADABLE, "Check the server's chat template, and that it replies in text."),
    "only_reasoning": (_UNREADABLE, "Give the server a reasoning parser that fits, or none."),
    "only_tool_call": (_UNREADABLE, "Start the server without its tool-call parser."),
    "refusal": ("refuses audio", _REFUSAL_CURE),
    "filtered": ("refuses audio", "Relax the provider's content filter."),
    "no_audio": ("does not hear", _DEAF_CURE),
}
_NO_TRANSCRIPT = (_UNREADABLE, "Check that the server runs a speech model, and read its log.")
_BY_TRANSCRIPTS_REASON = {"parse_failure": _NO_TRANSCRIPT, "empty": _NO_TRANSCRIPT}
_BY_FAILURE = {"unreachable": "cannot be reached", "bad_key": "key refused"}
_MISSES_AUDIO = re.compile(
    r"\bno (?:audio|recording|clip)|(?:n.t|not) (?:see|receive|have|hear|find) an"
    r"|\bplease (?:provide|upload|attach|share)"
    r"|(?:audio|recording|clip)[\w ]{0,20}(?:missing|(?:n.t|not) (?:been )?(?:provided|attached))",
    re.IGNORECASE,
)
_QUOTED_CHARACTERS = 120


@dataclass(frozen=True)
class Answer:
    """How one request ended: with a choice, an invalid reply's reason, or a failure."""

    correct: bool | None = None
    reason: str | None = None
    reply: str = ""
    failure: RequestFailedError | None = None

    @property
    def problem(self) -> str | None:
        if self.reason in ("refusal", "parse_failure") and _MISSES_AUDIO.search(self.reply):
            return "no_audio"
        return self.failure.kind if self.failure else self.reason


@dataclass(frozen=True)
class Result:
    verdict: str
    evidence: str
    cure: str = ""

    @property
    def failed(self) -> bool:
        return self.verdict not in ("hears", "inconclusive")

    def __str__(self) -> str:
        return f"{self.verdict}. {self.evidence} {self.cure}".strip()


def judge(looks: Sequence[Sequence[Answer]], by_transcript: bool = False) -> Result:
    """Judge hearing if most requests gave a choice, and otherwise name what stood in the way.

    Each look holds the answers to the same clips, each followed by its twin.
    """
    answers = [answer for look in looks for answer in look]
    unusable = [answer for answer in answers if answer.problem]
    if 2 * len(unusable) > len(answers):
        return _obstacle(unusable, len(answers), by_transcript)
    by_sentence = [
        [(look[first].correct, look[first + 1].correct) for look in looks]
        for first in range(0, len(looks[0]), 2)
    ]
    right = [[pair.count(True) for pair in asked if None not in pair] for asked in by_sentence]
    verdict, pairs = hearing(right, first_look=len(looks) == 1), tally(right)
    one_right = "one right" if by_transcript else "gave one answer twice"
    evidence = (
        f"In {pairs.total()} pairs with the same text and opposite audio, it got both right in "
        f"{pairs[2]}, both wrong in {pairs[0]}, and {one_right} in {pairs[1]}."
    )
    if not unusable:
        return Result(verdict, evidence, _BY_HEARING[verdict])
    obstacle = _obstacle(unusable, len(answers), by_transcript)
    cures = dict.fromkeys([_BY_HEARING[verdict], obstacle.cure])
    return Result(verdict, f"{evidence} {obstacle.evidence}", " ".join(filter(None, cures)))


def failed_request(failure: RequestFailedError) -> Result:
    """The verdict on a server that answers neither audio nor text."""
    return Result(_BY_FAILURE.get(failure.kind, "requests fail"), str(failure))


def refused_audio(failure: RequestFailedError) -> Result:
    """The verdict on a server that answers the same request without its audio."""
    evidence = f"It answers text, but a request with audio gets: {failure.detail}."
    return Result("refuses audio", evidence, _REFUSAL_CURE)


def _obstacle(unusable: Sequence[Answer], asked: int, by_transcript: bool) -> Result:
    ((problem, count),) = Counter(str(answer.problem) for answer in unusable).most_common(1)
    example = next(answer for answer in unusable if answer.problem == problem)
    if example.failure:
        failed = failed_request(example.failure)
        return Result(failed.verdict, f"{count} of {asked} requests failed. {failed.evidence}")
    verdict, cure = (_BY_REASON | _BY_TRANSCRIPTS_REASON if by_transcript else _BY_REASON)[problem]
    shown = example.reply[:_QUOTED_CHARACTERS]
    wanted = "transcript" if by_transcript else "choice"
    evidence = f"{count} of {asked} replies gave no {wanted} ({example.reason}), such as {shown!r}."
    return Result(verdict, evidence, cure)
