"""A plan becomes an Inspect `Task`."""

from inspect_ai import Task
from inspect_ai.log import HeadlineMetric
from inspect_ai.model import GenerateConfig

from alme_tasks.assembly.context import check_active_recogniser, check_active_window
from alme_tasks.assembly.early_stopping import PrecisionStop, StoppingRule
from alme_tasks.assembly.log_size import LOGGED_BYTES_A_SECOND, with_log_size_notice
from alme_tasks.assembly.plan import TaskPlan
from alme_tasks.assembly.samples import dataset_of
from alme_tasks.assembly.viewer import listed, log_tags, viewer_config
from alme_tasks.common.sequences import Mapped
from alme_tasks.measurement.mixing import DATA_KEY, data_hash
from alme_tasks.measurement.record import TASK_VERSION

FAILURES_TOLERATED = 0.05
TASK_CONFIG = GenerateConfig(temperature=0)


def build_task(plan: TaskPlan) -> Task:
    """The task, after any transcription that the plan needs."""
    check_active_recogniser(plan.record)
    check_active_window(plan.long_clips)
    plan = plan.completed()
    record, scorer = plan.record, plan.answer_format.scorer()
    is_demo = record.dataset_kind == "demo"
    rule = StoppingRule.of(record)
    stopping = PrecisionStop(rule) if rule else None
    media_bytes = plan.image_bytes + record.audio_seconds * LOGGED_BYTES_A_SECOND
    made_from = {DATA_KEY: data_hash(record.metadata())}
    samples = Mapped(lambda trial: listed(trial, **made_from), plan.trials)
    return Task(
        dataset=dataset_of(samples, plan.sample_ids, record.dataset),
        solver=plan.answer_format.solver(plan.prompt, plan.degradation),
        scorer=scorer,
        config=TASK_CONFIG.model_copy(),
        fail_on_error=FAILURES_TOLERATED,
        early_stopping=with_log_size_notice(media_bytes, len(samples), stopping),
        cleanup=stopping.end_attempt if stopping else None,
        version=TASK_VERSION,
        display_name=f"{record.task} (demo data)" if is_demo else None,
        tags=log_tags(record) or None,
        metadata=record.metadata(),
        headline_metric=HeadlineMetric(metric=record.measure) if plan.has_metrics else None,
        viewer=viewer_config(scorer, plan.columns, record),
    )
