"""A task's plan, as Inspect would log it."""

from inspect_ai import Task
from inspect_ai._eval.task.log import plan_to_eval_plan
from inspect_ai._eval.task.run import resolve_plan
from inspect_ai._util.json import to_json_safe
from inspect_ai.log import EvalPlanStep


def planned_steps(task: Task) -> list[EvalPlanStep]:
    """The steps that a log of this task would record: its setup, then its solver."""
    plan = plan_to_eval_plan(resolve_plan(task, None), task.config)
    # A log holds its parameters as JSON, where a tuple is a list and a tool is its name.
    return [EvalPlanStep.model_validate_json(to_json_safe(step)) for step in plan.steps]
