"""What to say where replies or clips were handled by two versions of this package's code."""

import shlex
from collections.abc import Mapping
from typing import Any

from alme_tasks.measurement.setup import Setup


def reader_version(score_metadata: Mapping[str, Any] | None) -> int:
    """The version of the reply reader that gave a score. The first did not record it."""
    return int((score_metadata or {}).get("reader_version", 1))


def other_reader_note(log: str, setup: Setup) -> str:
    """Say that two versions of the reader meet, with the command that scores `log` again."""
    scorer = f"alme_tasks/{setup.family.scorer}"
    rule = ["-S", f"match={setup.match}"] if setup.match not in (None, "tolerant") else []
    command = ["inspect", "score", log, "--scorer", scorer, *rule, "--action", "overwrite"]
    return (
        "Its replies were read by an earlier version of the reader. To read them all alike, at no "
        f"cost, run this once the log is finished: {shlex.join([*command, '--overwrite'])}"
    )


def other_decoder_note() -> str:
    return (
        "Its clips were read by an earlier version of the decoder. A file that both versions read "
        "whole gives the same audio, to within rounding."
    )
