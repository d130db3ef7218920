"""A condition and its options become the plan of a task over stimuli."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from alme_tasks.assembly.cascade import check_cascade_options, with_asr, without_audio
from alme_tasks.assembly.condition import Condition
from alme_tasks.assembly.context import check_active_model
from alme_tasks.assembly.options import AlmeOptions
from alme_tasks.assembly.plan import PendingAsr, TaskPlan, announced, describe_clusters
from alme_tasks.assembly.selection import Outline, TrialCheck, select_stimuli
from alme_tasks.assembly.trials import ids_in_both_orders, in_both_orders
from alme_tasks.audio.transcription import transcriber
from alme_tasks.common.sequences import Mapped
from alme_tasks.datasets.stimuli import StimulusSet
from alme_tasks.datasets.trials import Trial
from alme_tasks.formats.stimulus import StimulusFormat
from alme_tasks.formats.two_choices import TwoChoices
from alme_tasks.measurement.record import TaskRecord
from alme_tasks.prompts.alme import Prompt, alme_prompt, prompt_warnings
from alme_tasks.providers.audio_window import long_clips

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
    fault_of: TrialCheck | None = None,
) -> TaskPlan:
    """Check all that can be checked, cheapest first.

    Args:
        condition: Which inputs go.
        options: The task's parameters.
        answer_format: What is asked for. The default is two choices.
        prompt: The templates. The default is the condition's framing, or the user's file.
        loaded: The set, if the task has loaded it already.
        fault_of: The task's own check of each row.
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

    selection = select_stimuli(condition, options, loaded, fault_of)
    trials = Mapped(lambda bare: bare.under(condition), selection.trials)

    def planned(trials: Sequence[Trial], outline: Outline, asr_record: dict[str, Any]) -> TaskPlan:
        ids, orders = outline.ids, 1
        if options.counterbalance:
            trials, ids, orders = in_both_orders(trials), ids_in_both_orders(ids), 2
        cluster_unit, cluster_warnings = describe_clusters(outline.clusters)
        record = TaskRecord(
            task=condition.task,
            measure=condition.measure.name,
            variant=condition.variant,
            dataset=outline.name,
            dataset_kind=outline.kind,
            dataset_hash=outline.dataset_hash,
            audio_hash=outline.audio_hash,
            audio_seconds=round(orders * sum(outline.seconds), 1),
            framing=templates.framing,
            prompt_source=templates.source,
            prompt_hash=templates.content_hash,
            cluster_unit=cluster_unit,
            tts=outline.tts,
            **options.recorded(*_RECORDED_OPTIONS),
            **asr_record,
            **({"context": condition.context} if condition.context else {}),
        )
        warnings = [*prompt_warnings(templates), *outline.warnings, *cluster_warnings]
        return TaskPlan(
            announced(record, warnings),
            trials,
            asked,
            templates,
            degradation,
            columns=("language", "flip_type", "outcome"),
            sample_ids=ids,
            languages=outline.languages,
            long_clips=long_clips(zip(outline.ids, outline.seconds, strict=True)),
        )

    def transcribed() -> TaskPlan:
        kept, asr_record = with_asr(selection.trials, condition, options)
        return planned(kept, selection.outline.as_text(kept), asr_record)

    if not condition.uses_asr:
        return planned(trials, selection.outline, {})
    if options.transcripts:
        return transcribed()
    as_text = [*map(without_audio, trials)]
    plan = planned(
        as_text, selection.outline.as_text(as_text), {"asr": transcriber(options.asr).name}
    )
    seconds, may_drop = sum(selection.outline.seconds), condition.verified_transcript == "asr"
    return replace(plan, pending_asr=PendingAsr(seconds, may_drop, transcribed))
