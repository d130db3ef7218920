"""Write media embedded in a row to a file, so that no dataset is held in memory."""

import hashlib
from collections.abc import Mapping

from alme_tasks.common.paths import cache_dir, written_whole


def media_path(value: object) -> object:
    """The path for a Hugging Face media cell (`bytes` and `path`). Other values pass through."""
    if isinstance(value, Mapping):
        value = value.get("bytes") or value.get("path")
    if not isinstance(value, bytes):
        return value
    name = hashlib.sha256(value).hexdigest()
    path = cache_dir("embedded", "v1", name[:2], name)
    if not path.is_file():
        with written_whole(path) as scratch:
            scratch.write_bytes(value)
    return str(path)
