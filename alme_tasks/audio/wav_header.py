"""Tell a WAV file whose header counts only the start of its audio."""

import io
import re
import struct
from pathlib import Path

_MOST_CHUNKS = 50
_LEAST_LEFT_OVER = 512  # bytes. Fewer are a tag or padding.
_CHUNK_NAME = re.compile(rb"(?!RIFF)[\w ]{4}")


def runs_past_its_header(clip: Path | bytes) -> bool:
    """Whether audio follows the stated end, as when a recorder never went back to the header."""
    with io.BytesIO(clip) if isinstance(clip, bytes) else clip.open("rb") as file:
        head = file.read(12)
        if head[:4] + head[8:] != b"RIFFWAVE":
            return False
        for _ in range(_MOST_CHUNKS):
            name, size = struct.unpack("<4sI", file.read(8).ljust(8, b"\0"))
            end = file.seek(size + size % 2, io.SEEK_CUR)
            if name == b"data":
                break
        else:
            return False
        name, size = struct.unpack("<4sI", file.read(8).ljust(8, b"\0"))
        left = file.seek(0, io.SEEK_END) - end
    is_tag = name.startswith((b"ID3", b"TAG", b"APET"))
    is_chunk = bool(_CHUNK_NAME.fullmatch(name)) and size <= left
    holds_more = int.from_bytes(head[4:8], "little") > end
    return left >= _LEAST_LEFT_OVER and not (is_tag or is_chunk or holds_more)
