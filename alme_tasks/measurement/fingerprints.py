"""Inspect's settings of a run, as short texts to compare. They hold no key."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from inspect_ai.log import EvalPlanStep
from inspect_ai.model import GenerateConfig

from alme_tasks.common.seeding import digest

TRANSPORT = {
    *("max_retries", "timeout", "attempt_timeout", "stream_idle_timeout", "extra_headers"),
    *("max_connections", "adaptive_connections", "batch", "cache", "cache_prompt"),
}
"""Settings that change how a reply is fetched, and not the reply. Any other counts."""
NO_MODEL_ARGS = digest({})

_CREDENTIAL = re.compile(r"^aws_|(key|token|secret|password|headers)$", re.IGNORECASE)
_TRIAL_SOLVERS = ("ask_trial", "ask_triplet", "ask_in_format")


def generation_json(config: GenerateConfig) -> str:
    """The settings that can change a reply."""
    settings = config.model_dump(mode="json", exclude=TRANSPORT, exclude_none=True)
    return json.dumps(_credentials_hashed(settings), sort_keys=True)


def model_args_hash(arguments: Mapping[str, Any]) -> str:
    """Of the model's `-M` arguments. A new key does not change it."""
    kept = {name: value for name, value in arguments.items() if not _CREDENTIAL.search(name)}
    return digest(as_logged(kept))


def added_steps(steps: Sequence[EvalPlanStep]) -> str | None:
    """The solvers beside the trial's own, with a hash of their places and arguments."""
    plan = [(step.solver.rpartition("/")[2], step.params_passed) for step in steps]
    names = [name for name, _ in plan if name not in _TRIAL_SOLVERS]
    content = as_logged([None if step[0] in _TRIAL_SOLVERS else step for step in plan])
    return f"{' + '.join(names)} {digest(content)[:8]}" if names else None


def roles_text(roles: Mapping[str, Any]) -> str | None:
    """Each role and its model, from a log's `model_roles` or a task's."""
    models = {role: getattr(model, "model", model) for role, model in sorted(roles.items())}
    return ", ".join(f"{role} {model}" for role, model in models.items()) or None


def as_logged(value: object) -> Any:
    """The value as a log would give it back."""
    return json.loads(json.dumps(value, default=str))


def _credentials_hashed(value: Any) -> Any:
    """`extra_body` may hold a key. Hashing it, not dropping it, keeps `eos_token` counted."""
    if isinstance(value, list):
        return [*map(_credentials_hashed, value)]
    if not isinstance(value, dict):
        return value
    return {
        name: digest(each)[:8] if _CREDENTIAL.search(name) else _credentials_hashed(each)
        for name, each in value.items()
    }
