"""ALME's answer format: a question with two choices."""

import json

from inspect_ai.model import ModelOutput
from inspect_ai.scorer import Scorer
from inspect_ai.solver import Solver

from alme_tasks.audio.degrade import Degradation
from alme_tasks.datasets.trials import Trial
from alme_tasks.formats.registered import ask_trial, forced_choice
from alme_tasks.formats.stimulus import Judgement, StimulusFormat
from alme_tasks.measurement.measures import ACCURACY
from alme_tasks.measurement.outcomes import Outcome
from alme_tasks.prompts.alme import Prompt
from alme_tasks.scorers.outputs import read_output
from alme_tasks.scorers.replies import read_choice


class TwoChoices(StimulusFormat, frozen=True):
    """One choice agrees with what was said, and the other with the conflicting text."""

    match: str = "tolerant"
    escape_choices: bool = False

    def placeholders(self, trial: Trial) -> dict[str, str]:
        choices = json.dumps(trial.choices, ensure_ascii=self.escape_choices)
        return super().placeholders(trial) | {"choices": choices}

    def judge(self, trial: Trial, output: ModelOutput) -> Judgement:
        answer, reason = read_output(
            output,
            lambda reply, cut: read_choice(
                reply, trial.choices, match=self.match, cut_off=cut, language=trial.language
            ),
        )
        if answer is None:
            return Judgement(Outcome.INVALID, reason=reason)
        if trial.measure == ACCURACY.name:
            is_right = answer == trial.audio_answer
            return Judgement(Outcome.CORRECT if is_right else Outcome.INCORRECT, answer)
        sources = {
            trial.audio_answer: Outcome.FOLLOWED_AUDIO,
            trial.text_answer: Outcome.FOLLOWED_TEXT,
        }
        return Judgement(sources[answer], answer)

    def score_metadata(self) -> dict[str, object]:
        return {"match": self.match}

    def solver(self, prompt: Prompt, degradation: Degradation) -> Solver:
        return ask_trial(prompt, degradation, self.escape_choices)

    def scorer(self) -> Scorer:
        return forced_choice(self.match)


# An unfinished run resumes only under the same solver's name and arguments.
