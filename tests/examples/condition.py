from inspect_ai import task

from alme_tasks.assembly.alme import plan_stimuli
from alme_tasks.assembly.build import build_task
from alme_tasks.assembly.condition import Condition
from alme_tasks.assembly.options import AlmeOptions
from alme_tasks.measurement.measures import TDR

# The wrong text as if it were true, with no warning.
UNWARNED = Condition("unwarned", TDR, framing="aligned", audio=True, transcript="conflict_text")


@task
def unwarned(dataset=None, snr_db=None):
    options = AlmeOptions.parse(locals())
    return build_task(plan_stimuli(UNWARNED, options))
