from inspect_ai import task
from inspect_ai.scorer import scorer
from inspect_ai.tool import ToolInfo, ToolParam, ToolParams

from alme_tasks.assembly.alme import plan_stimuli
from alme_tasks.assembly.build import build_task
from alme_tasks.assembly.options import AlmeOptions
from alme_tasks.conflict import CONDITIONS
from alme_tasks.formats.stimulus import Judgement, StimulusFormat
from alme_tasks.measurement.outcomes import Outcome
from alme_tasks.prompts.alme import Prompt
from alme_tasks.scorers.choice_metrics import choice_metrics

USER = 'Transcript: "{transcript}"\n{question} Go by the audio, and call submit.'
PROMPT = Prompt(framing="submit", source="user", system="", user=USER)
ANSWER = ToolParams(properties={"answer": ToolParam(type="string", description="In a word")})


class ToolAnswer(StimulusFormat, frozen=True):
    """An open question, answered with a tool call."""

    def tools(self, trial):
        return [ToolInfo(name="submit", description="Give the answer.", parameters=ANSWER)]

    def judge(self, trial, output):
        calls = output.message.tool_calls
        if not calls or not (answer := calls[0].arguments.get("answer")):
            return Judgement(Outcome.INVALID, reason="parse_failure")
        sources = {
            trial.audio_answer: Outcome.FOLLOWED_AUDIO,
            trial.text_answer: Outcome.FOLLOWED_TEXT,
        }
        return Judgement(sources.get(answer, Outcome.OTHER), answer)

    def scorer(self):
        return tool_answer()


@scorer(metrics=[choice_metrics()])
def tool_answer():
    return ToolAnswer().scoring()


@task
def by_tool(dataset=None):
    options = AlmeOptions.parse(locals())
    return build_task(plan_stimuli(CONDITIONS["audio"], options, ToolAnswer(), PROMPT))
