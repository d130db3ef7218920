"""A condition and its options become the plan of a task over stimuli."""

from dataclasses import replace
from typing import Any

from alme_tasks.assembly.cascade import check_cascade_options, with_asr, without_audio
from alme_tasks.assembly.condition import Condition
from alme_tasks.assembly.context import check_active_model
from alme_tasks.assembly.options import AlmeOptions
from alme_tasks.assembly.plan import PendingAsr, TaskPlan, announced, describe_clusters
from alme_tasks.assembly.trials import Speech, find_speech, in_both_orders, make_trials, ordered
from alme_tasks.audio.transcription import transcriber
from alme_tasks.common.errors import InputError
from alme_tasks.datasets.speech import speech_warnings
from alme_tasks.datasets.stimuli import StimulusSet, load_stimuli
from alme_tasks.datasets.trials import Trial
from alme_tasks.formats.stimulus import StimulusFormat
from alme_tasks.formats.two_choices import TwoChoices
from alme_tasks.measurement.record import TaskRecord
from alme_tasks.prompts.alme import Prompt, alme_prompt, prompt_warnings

_RECORDED_OPTIONS = (
    *("match", "escape_choices", "counterbalance"),
    *("speech", "voice", "trust", "channel"),
)


def plan_stimuli(
    condition: Condition,
    options: AlmeOptions,
    answer_format: StimulusFormat | None = None,
    prompt: Prompt | None = None,
    loaded: StimulusSet | None = None,
) -> TaskPlan:
    """Check all that can be checked, cheapest first.

    Args:
        condition: Which inputs go.
        options: The task's parameters.
        answer_format: What is asked for. The default is two choices.
        prompt: The templates. The default is the condition's framing, or the user's file.
        loaded: The set, if the task has loaded it already.
    """
    asked = answer_format or TwoChoices(match=options.match, escape_choices=options.escape_choices)
    templates = prompt or alme_prompt(
        condition.framing, prompts=options.prompts, channel=options.channel, task=condition.task
    )
    degradation = options.degradation
    check_active_model(audio=condition.audio)
    if condition.task == "cascade":
        check_cascade_options(condition, options)
    if condition.verified_transcript:
        templates.with_transcripts_swapped()  # a user's prompt may not allow it

    has_values = bool(condition.context)
    loaded = loaded or load_stimuli(options.dataset, options.audio_root, values=has_values)
    stimuli = _ordered_stimuli(loaded, condition, options)
    needs_clips = condition.audio or (condition.uses_asr and not options.transcripts)
    speech = find_speech(stimuli, options) if needs_clips else Speech()
    trials = make_trials(stimuli, condition, options, speech)

    def planned(trials: list[Trial], asr_record: dict[str, Any]) -> TaskPlan:
        trials = in_both_orders(trials) if options.counterbalance else trials
        cluster_unit, cluster_warnings = describe_clusters(trial.cluster for trial in trials)
        record = TaskRecord(
            task=condition.task,
            measure=condition.measure.name,
            variant=condition.variant,
            dataset=stimuli.name,
            dataset_kind=stimuli.kind,
            dataset_hash=stimuli.content_hash,
            audio_hash=speech.content_hash,
            audio_seconds=round(sum(map(speech.seconds, trials)), 1),
            framing=templates.framing,
            prompt_source=templates.source,
            prompt_hash=templates.content_hash,
            cluster_unit=cluster_unit,
            tts=next((voicing.tts for voicing in speech.voicings.values()), None),
            **options.recorded(*_RECORDED_OPTIONS),
            **asr_record,
            **({"context": condition.context} if condition.context else {}),
        )
        warnings = [
            *prompt_warnings(templates),
            *stimuli.warnings,
            *cluster_warnings,
            *speech_warnings(stimuli, speech.clips),
        ]
        columns = ("language", "flip_type", "outcome")
        return TaskPlan(announced(record, warnings), trials, asked, templates, degradation, columns)

    def transcribed() -> TaskPlan:
        return planned(*with_asr(trials, stimuli, condition, options))

    if not condition.uses_asr:
        return planned(trials, {})
    if options.transcripts:
        return transcribed()
    seconds, may_drop = sum(map(speech.seconds, trials)), condition.verified_transcript == "asr"
    plan = planned([*map(without_audio, trials)], {"asr": transcriber(options.asr).name})
    return replace(plan, pending_asr=PendingAsr(seconds, may_drop, transcribed))


def _ordered_stimuli(
    stimuli: StimulusSet, condition: Condition, options: AlmeOptions
) -> StimulusSet:
    present = sorted({row.language for row in stimuli.rows})
    languages = options.languages or [code for code in condition.languages if code in present]
    if condition.languages and not languages:
        raise InputError(
            f"{condition.task} runs on {' and '.join(condition.languages)} by default, and "
            f"{stimuli.name} has neither. Add -T languages={','.join(present)}"
        )
    stimuli = stimuli.select(languages, options.flip_types)
    return replace(stimuli, rows=ordered(stimuli.rows, options.seed)[: options.max_stimuli])
