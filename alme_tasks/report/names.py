"""`--name MODEL=LABEL` gives a model the name that the outputs show."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from alme_tasks.common.errors import InputError
from alme_tasks.report.analysis.labels import model_name
from alme_tasks.report.analysis.wording import listed
from alme_tasks.report.reading.run import Run


def renamed(runs: Sequence[Run], flags: Iterable[str]) -> list[Run]:
    """The runs under their new names. The analyses tell models apart by name, so none is shared."""
    names: dict[str, str] = {}
    for flag in flags:
        model, name = _parsed(flag, runs)
        if names.setdefault(model, name) != name:
            raise InputError(f"--name calls {model} both {names[model]} and {name}. Choose one.")
    for model, name in names.items():
        for run in runs:
            other = model_name(run)
            if other != model and names.get(other, other) == name:
                raise InputError(
                    f"--name gives {model} and {other} one name, {name}. Give each its own."
                )
    return [replace(run, name=names.get(model_name(run))) for run in runs]


def _parsed(flag: str, runs: Sequence[Run]) -> tuple[str, str]:
    """The model as a report calls it, and its new name. Either may hold an equals sign."""
    models = sorted({model_name(run) for run in runs})
    known = {*models, *(alias for run in runs for alias in run.aliases)}
    starts = (each for each in known if flag.startswith(f"{each}="))
    typed = max(starts, key=len, default=flag.partition("=")[0])
    name = " ".join(flag[len(typed) + 1 :].split())
    if not (typed and name):
        raise InputError(f"--name {flag} must be MODEL=LABEL, such as '{models[0]}=Ours'.")
    if typed in models:
        return typed, name
    meant = sorted({model_name(run) for run in runs if typed in run.aliases})
    if not meant:
        raise InputError(
            f"--name: {typed} is in none of the logs. Use one of: {', '.join(models)}."
        )
    if len(meant) > 1:
        raise InputError(f"--name: {typed} could be {listed(meant, 'or')}. Use one of those.")
    return meant[0], name
