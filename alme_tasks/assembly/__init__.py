"""A task's parameters become a plan, and the plan an Inspect `Task`. Task files only declare.

Inspect imports the task files for every eval that a user runs, so they reach the names below
through this package, which loads each when it is first used.
"""

from typing import TYPE_CHECKING

from alme_tasks.common.lazy import lazy_names

if TYPE_CHECKING:
    from alme_tasks.assembly.agent import AgentOptions as AgentOptions
    from alme_tasks.assembly.agent import plan_agent as plan_agent
    from alme_tasks.assembly.alme import plan_stimuli as plan_stimuli
    from alme_tasks.assembly.build import build_task as build_task
    from alme_tasks.assembly.options import AlmeOptions as AlmeOptions
    from alme_tasks.assembly.plan import TaskPlan as TaskPlan
    from alme_tasks.assembly.transcribe import plan_transcribe as plan_transcribe
    from alme_tasks.assembly.triplet_options import TripletOptions as TripletOptions
    from alme_tasks.assembly.triplets import plan_triplets as plan_triplets

Filter = str | list[str] | None
"""One value, a list, or values joined by commas."""

__getattr__ = lazy_names(
    __name__,
    {
        "AgentOptions": "agent",
        "plan_agent": "agent",
        "plan_stimuli": "alme",
        "build_task": "build",
        "AlmeOptions": "options",
        "TaskPlan": "plan",
        "plan_transcribe": "transcribe",
        "TripletOptions": "triplet_options",
        "plan_triplets": "triplets",
    },
)
