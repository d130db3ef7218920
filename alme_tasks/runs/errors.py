"""How a run can end early through no fault of its input."""

from alme_tasks.common.errors import AlmeError


class RunStoppedError(AlmeError, OSError):
    """The logs could not be written, or a worker died. What was done is kept."""

    code = "run_stopped"
