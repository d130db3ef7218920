"""The names of this package's tasks."""

import pkgutil

from alme_tasks.common.paths import PACKAGE_DIR

TASKS = tuple(
    module.name
    for module in pkgutil.iter_modules([str(PACKAGE_DIR)])
    if not module.ispkg and not module.name.startswith("_")
)
"""Each has a module of its name at the top of the package, with the task's function and `plan`."""
