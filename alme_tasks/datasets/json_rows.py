"""Count the rows of a JSON file without parsing it, in constant memory."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

_CHUNK_BYTES = 2**20
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{},'))
_DEPTH_CHANGE = np.zeros(256, np.int8)
_DEPTH_CHANGE[list(b"[{")], _DEPTH_CHANGE[list(b"]}")] = 1, -1


def rows_by_chunk(path: Path) -> Iterator[tuple[int, int]]:
    """After each chunk, the rows begun so far, and at least how many bytes the last one has.

    The rows are the items of the file's list, or of the lists in its object.
    """
    rows, row_size, depth, row_depth, in_string = 1, 0, 0, 0, False
    for chunk in _without_escapes(path):
        marks = np.frombuffer(chunk.translate(None, _NOT_STRUCTURE), np.uint8)
        row_size += len(chunk)
        if len(marks):
            row_depth = row_depth or (1 if marks[0] == ord("[") else 2)
            quoted = np.logical_xor.accumulate(marks == ord('"')) ^ in_string
            outside, in_string = marks[~quoted], bool(quoted[-1])
            changes = _DEPTH_CHANGE[outside]
            at_row_depth = depth + changes.cumsum() == row_depth
            depth += int(changes.sum())
            if begun := int(np.count_nonzero(at_row_depth & (outside == ord(",")))):
                rows, row_size = rows + begun, 0
        yield rows, row_size


def _without_escapes(path: Path) -> Iterator[bytes]:
    """The file's chunks, in which every quotation mark opens or closes a string."""
    carried = b""
    with path.open("rb") as file:
        while chunk := file.read(_CHUNK_BYTES):
            chunk = (carried + chunk).replace(b"\\\\", b"__").replace(b'\\"', b"__")
            carried = b"\\" if chunk.endswith(b"\\") else b""
            yield chunk
