"""The base of the formats that ask about one stimulus, in one request."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

from inspect_ai.model import ChatMessage, ModelOutput
from inspect_ai.scorer import Score
from inspect_ai.tool import ToolInfo

from alme_tasks.audio.degrade import Degradation
from alme_tasks.datasets.trials import Trial
from alme_tasks.formats.base import AnswerFormat, has_clip
from alme_tasks.measurement.outcomes import Outcome
from alme_tasks.prompts.alme import Prompt
from alme_tasks.scorers.outputs import as_text, isolated
from alme_tasks.scorers.replies import READER_VERSION
from alme_tasks.solvers.audio import audio_content, trial_waveform
from alme_tasks.solvers.messages import prompt_messages
from alme_tasks.solvers.sending import Request

# A cascade sends no audio. Its outcomes keep the other tasks' names, so that TDR is one measure.
_CASCADE_SOURCES = {
    Outcome.FOLLOWED_AUDIO: "verified_text",
    Outcome.FOLLOWED_TEXT: "wrong_text",
    Outcome.INVALID: "invalid",
}


class Judgement(NamedTuple):
    """What a reply amounts to."""

    outcome: Outcome
    answer: str | None = None
    reason: str | None = None
    """Why the reply is invalid."""
    note: str | None = None
    """More on the outcome, in words."""


class StimulusFormat(AnswerFormat[Trial], frozen=True):
    """A subclass gives `judge` and `scorer`, and any of the other hooks."""

    trial_type: ClassVar[type[Any]] = Trial

    @abstractmethod
    def judge(self, trial: Trial, output: ModelOutput) -> Judgement:
        """Read the reply."""

    def placeholders(self, trial: Trial) -> dict[str, str]:
        """The values for the prompt's templates."""
        return {
            "question": trial.question,
            "transcript": trial.transcript or "",
            "verified_transcript": trial.verified_transcript or "",
        }

    def tools(self, trial: Trial) -> Sequence[ToolInfo]:
        """The tools that the model may answer with. They are never run."""
        return ()

    def score_metadata(self) -> dict[str, object]:
        """The options that shaped the reading, for each score to record."""
        return {}

    def shown(self, trial: Trial, output: ModelOutput) -> dict[str, str | None]:
        """The lines of a score's explanation, above its outcome."""
        return {
            "Said" if trial.has_audio else "Said, in a clip that was not sent": trial.ref_text,
            "Written, as verified": trial.verified_transcript,
            "Written": trial.transcript,
        }

    def requests(self, trial: Trial, prompt: Prompt, degradation: Degradation) -> list[Request]:
        if trial.verified_first is not None and trial.verified_first != prompt.verified_comes_first:
            prompt = prompt.with_transcripts_swapped()
        audio = [audio_content(trial_waveform(trial, degradation))] if trial.has_audio else []
        messages = prompt_messages(
            prompt.system, prompt.history, prompt.user, self.placeholders(trial), audio
        )
        return [Request(messages, self.tools(trial))]

    def with_input(self, trial: Trial, text: str) -> Trial:
        return trial.model_copy(update={"question": text})

    def unsent(self, trial: Trial, messages: Sequence[ChatMessage]) -> str | None:
        if trial.has_audio and not has_clip(messages):
            return "clip"
        written = "\n".join(message.text for message in messages)
        texts = (trial.transcript, trial.verified_transcript)
        return "transcript" if any(text and text not in written for text in texts) else None

    def score(self, trial: Trial, outputs: Sequence[ModelOutput]) -> Score:
        (output,) = outputs
        return self.scored(trial, output, self.judge(trial, output))

    def scored(self, trial: Trial, output: ModelOutput, judgement: Judgement) -> Score:
        """The score that records a judgement."""
        outcome, answer, reason, note = judgement
        followed = None if trial.verified_transcript is None else _CASCADE_SOURCES.get(outcome)
        in_words = f"followed the {followed}" if followed and not reason else outcome
        lines = {
            **self.shown(trial, output),
            "Outcome": (f"{in_words} ({reason})" if reason else in_words).replace("_", " "),
            "Because": note,
        }
        return Score(
            # The viewer makes columns from scores alone, so two of the trial's fields are repeated.
            value={
                **({"followed": followed} if followed else {}),
                "outcome": outcome.value,
                "language": trial.language,
                "flip_type": trial.flip_type,
            },
            answer=answer,
            reason=reason,
            explanation="\n\n".join(
                f"{name}: {isolated(as_text(text))}" for name, text in lines.items() if text
            ),
            metadata={
                "model_version": output.model,
                "reader_version": READER_VERSION,
                **self.score_metadata(),
            },
        )
