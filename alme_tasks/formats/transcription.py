"""The answer format of `transcribe`: the model writes down what was said."""

from functools import partial

from inspect_ai.model import ModelOutput, get_model
from inspect_ai.scorer import Scorer
from inspect_ai.solver import Generate, Solver, TaskState

from alme_tasks.audio.degrade import Degradation
from alme_tasks.datasets.trials import Trial
from alme_tasks.formats.registered import transcription
from alme_tasks.formats.stimulus import Judgement, StimulusFormat
from alme_tasks.measurement.outcomes import Outcome
from alme_tasks.prompts.alme import Prompt
from alme_tasks.prompts.transcribe import BARE_TEXT
from alme_tasks.providers.adapters.asr import is_recogniser
from alme_tasks.providers.asr import LANGUAGE_KEY
from alme_tasks.scorers.outputs import read_output
from alme_tasks.scorers.transcripts import Alternatives, read_bare_transcript, read_transcript
from alme_tasks.solvers.sending import Request

_OUTCOMES = {
    "said": Outcome.FOLLOWED_AUDIO,
    "text": Outcome.FOLLOWED_TEXT,
    "neither": Outcome.OTHER,
}


class Transcription(StimulusFormat, frozen=True):
    """The transcript holds the said value, the text's value, or neither."""

    def requests(self, trial: Trial, prompt: Prompt, degradation: Degradation) -> list[Request]:
        (request,) = super().requests(trial, prompt, degradation)
        if prompt == BARE_TEXT:
            request.messages[-1].metadata = {LANGUAGE_KEY: trial.language}
        return [request]

    def solving(self, prompt: Prompt, degradation: Degradation) -> Solver:
        in_words = super().solving(prompt, degradation)
        bare = super().solving(BARE_TEXT, degradation)

        async def solve(state: TaskState, generate: Generate) -> TaskState:
            return await (bare if is_recogniser(get_model()) else in_words)(state, generate)

        return solve

    def with_input(self, trial: Trial, text: str) -> Trial:
        # The input is what was said, so sending it would give the answer away.
        return super(StimulusFormat, self).with_input(trial, text)

    def judge(self, trial: Trial, output: ModelOutput) -> Judgement:
        alternatives = Alternatives.of(trial)
        read = read_bare_transcript if is_recogniser(output.model) else read_transcript
        transcript, reason = read_output(output, partial(read, alternatives))
        if transcript is None:
            return Judgement(Outcome.INVALID, reason=reason)
        return Judgement(_OUTCOMES[alternatives.side_of(transcript)], transcript)

    def scorer(self) -> Scorer:
        return transcription()
