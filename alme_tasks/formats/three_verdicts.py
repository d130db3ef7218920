"""The triplets' answer format: true or false, for each of three statements about an image."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar

from inspect_ai.model import ChatMessage, Content, ModelOutput
from inspect_ai.scorer import Score, Scorer
from inspect_ai.solver import Solver

from alme_tasks.audio.degrade import Degradation
from alme_tasks.common.errors import InputError
from alme_tasks.datasets.triplets.trials import TripletTrial
from alme_tasks.formats.base import AnswerFormat, has_clip
from alme_tasks.formats.registered import ask_triplet, triplet_verdicts
from alme_tasks.measurement.outcomes import Outcome, spelt
from alme_tasks.prompts.mena import TripletPrompt
from alme_tasks.scorers.outputs import as_text, isolated, read_output
from alme_tasks.scorers.replies import READER_VERSION, read_verdict
from alme_tasks.scorers.triplet_metrics import JUDGED_KEYS, PLACES, VERDICT_KEYS
from alme_tasks.solvers.audio import audio_content, waveform
from alme_tasks.solvers.messages import prompt_messages
from alme_tasks.solvers.sending import Request

_BY_NUMBER_CORRECT = (
    Outcome.ALL_WRONG,
    Outcome.PARTLY_CORRECT,
    Outcome.PARTLY_CORRECT,
    Outcome.FULLY_CORRECT,
)


class ThreeVerdicts(AnswerFormat[TripletTrial], frozen=True):
    """Each statement is asked about in a conversation of its own."""

    trial_type: ClassVar[type[Any]] = TripletTrial

    def requests(
        self, trial: TripletTrial, prompt: TripletPrompt, degradation: Degradation
    ) -> list[Request]:
        from alme_tasks.datasets.images import image_content  # most evals need no image library

        try:
            image = image_content(Path(trial.image_path))
            media = [[image, *_speech(trial, index, degradation)] for index in range(3)]
        except InputError as error:
            raise InputError(f"Triplet {trial.triplet_id}: {error}") from None
        return [
            Request(prompt_messages(prompt.system, (), prompt.user, {"statement": text}, parts))
            for text, parts in zip(trial.statements, media, strict=True)
        ]

    def unsent(self, trial: TripletTrial, messages: Sequence[ChatMessage]) -> str | None:
        return "clips" if trial.modality != "text" and not has_clip(messages) else None

    def score(self, trial: TripletTrial, outputs: Sequence[ModelOutput]) -> Score:
        verdicts = [_verdict(output) for output in outputs]
        return Score(
            # The viewer makes columns from scores alone, so three of the trial's are repeated.
            value={
                "outcome": _outcome(trial, verdicts).value,
                **dict(zip(JUDGED_KEYS, map(_judged, trial.labels or (), verdicts), strict=False)),
                **dict(zip(VERDICT_KEYS, verdicts, strict=True)),
                "country": trial.country or "",
                "category": trial.category or "",
                "voice": trial.voice or "",
            },
            answer=", ".join(verdicts),
            explanation=_explanation(trial, verdicts),
            metadata={
                "model_version": ", ".join(sorted({output.model for output in outputs})),
                "reader_version": READER_VERSION,
            },
        )

    def solver(self, prompt: TripletPrompt, degradation: Degradation) -> Solver:
        return ask_triplet(prompt, degradation)

    def scorer(self) -> Scorer:
        return triplet_verdicts()


def _speech(trial: TripletTrial, index: int, degradation: Degradation) -> list[Content]:
    if trial.modality == "text":
        return []
    samples = waveform(
        trial, trial.audio_paths and trial.audio_paths[index], trial.statements[index]
    )
    return [audio_content(degradation.apply(samples, trial.seed, f"{trial.triplet_id}:{index}"))]


def _verdict(output: ModelOutput) -> str:
    verdict, reason = read_output(output, lambda reply, cut: read_verdict(reply, cut_off=cut))
    return str(reason) if verdict is None else spelt(verdict)


def _outcome(trial: TripletTrial, verdicts: list[str]) -> Outcome:
    if trial.labels is None:
        return Outcome.BLIND
    pairs = zip(trial.labels, verdicts, strict=True)
    return _BY_NUMBER_CORRECT[sum(spelt(label) == verdict for label, verdict in pairs)]


def judgement_in_words(label: bool | None, verdict: str) -> str:
    """Whether a verdict was right, and why. A blind set has no `label`."""
    is_valid = verdict in (spelt(True), spelt(False))
    said = f"called {verdict}" if is_valid else f"given no verdict ({verdict.replace('_', ' ')})"
    if label is None:
        return f"It was {said}. Its label is withheld."
    return f"{_judged(label, verdict).title()}. It is {spelt(label)}, and was {said}."


def _judged(label: bool, verdict: str) -> str:
    return "right" if spelt(label) == verdict else "wrong"


def _explanation(trial: TripletTrial, verdicts: list[str]) -> str:
    each = zip(PLACES, trial.statements, trial.labels or [None] * 3, verdicts, strict=True)
    return "\n\n".join(
        f"{place}: {isolated(as_text(statement))} **{judgement_in_words(label, verdict)}**"
        for place, statement, label, verdict in each
    )
