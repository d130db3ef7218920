"""Read an audio file with PyAV, at its own rate and with its channels apart."""

import io
import math
import struct
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import Any

import av
import numpy as np
from numpy.typing import NDArray

from alme_tasks.audio.wav_header import runs_past_its_header
from alme_tasks.common.errors import InputError

Block = NDArray[np.float32]
"""A row for each instant and a column for each channel, where 1.0 is full scale."""

_CONTAINERS = (
    *("wav", "w64", "aiff", "au", "caf", "nistsphere", "ircam", "voc", "iff", "avr", "pvf"),
    *("mp3", "flac", "ogg", "mov", "matroska", "aac", "amr", "asf", "wv", "gsm", "g722"),
)
"""FFmpeg's names. A playlist, which would have it open other files and addresses, is not here."""
_PYAV = int(av.__version__.partition(".")[0])
_OPTIONS = {"format_whitelist": ",".join(_CONTAINERS), "protocol_whitelist": "file"}
# Before version 19, which dropped the argument, PyAV refuses a file whose tags are not UTF-8.
_ANY_TAGS: dict[str, Any] = {"metadata_errors": "ignore"} if _PYAV < 19 else {}
_RUN_UP_SECONDS = 0.5  # a lossy decoder needs the frames before the one that is wanted
_PAUSE_SECONDS = 0.015
_HOLE_SECONDS = {"flac": 0.0, "ogg": 0.1}
"""In these containers, timestamps that jump further mean that frames were lost."""
_TIMED_BY_BYTES = ("wav", "w64", "aiff", "au", "voc")
_EVEN_CODECS = ("gsm_ms", "adpcm_ima_wav", "adpcm_ms")
"""Their blocks are of one size, so that a packet's place in the file gives its time."""
_ESTIMATE_ERROR = 0.001  # of a time that comes from a rounded bit rate
_BLOCK = 65_536
_ROUNDING = 1e-6


class Reader:
    """An open file. Times are in seconds from its first sample."""

    rate: int
    channels: int

    def __init__(self, clip: Path | bytes) -> None:
        self.name = name_of(clip)
        self._clip = clip
        self._runs_on = runs_past_its_header(clip)
        self._open()

    def close(self) -> None:
        self._container.close()

    def blocks(
        self, start: float = 0, end: float | None = None, size: int = _BLOCK
    ) -> Iterator[Block]:
        """The samples from `start` to `end` or to the file's end, about `size` at a time."""
        first = math.floor(start * self.rate + _ROUNDING)
        left = None if end is None else math.ceil((end - start) * self.rate - _ROUNDING)
        position, frames = self._frames_before(start)
        for block in self._gathered(frames, position, size):
            wanted = block[max(first - position, 0) :][:left]
            position += len(block)
            if len(wanted):
                yield wanted
            if left is not None and not (left := left - len(wanted)):
                return

    def length(self, limit: float) -> float:
        """Seconds, by counting the packets, as a header may be wrong. It stops past `limit`."""
        if self._has_sought:
            self._reopen()
        ticks = int((limit + 1) / self._tick)  # the second is for padding
        for _ in self._counted:
            if self._ticks > ticks:
                return float(self._ticks * self._tick)
        first, last = self._first_packet, self._last_packet
        if self._codec == "flac":
            self._stream.codec_context.flush_buffers()
            last.decode()  # which fails if the file was cut short
        span = (last.pts or 0) + (last.duration or 0) - (first.pts or 0)
        self._refuse_hole(float((span - self._ticks) * self._tick))
        seconds = float((span if self._has_pauses else self._ticks) * self._tick)
        return seconds - (_padding(first)[0] + _padding(last)[1]) / self.rate

    @property
    def header_misleads(self) -> bool:
        """After `length`: whether a decoder that believes the header may cut the file short."""
        if self._format != "mp3":
            return self._runs_on
        if self._stream.start_time:  # it has a header, which should mark the last packet's padding
            return not self._last_packet.has_sidedata("skip_samples")
        uncounted = (self._ticks - (self._stream.duration or 0)) * self._tick
        return uncounted > 0.1 or max(self._sizes) - min(self._sizes) > 1

    def _open(self) -> None:
        clip = self._clip
        source = io.BytesIO(clip) if isinstance(clip, bytes) else f"file:{clip}"
        options = _OPTIONS | ({"ignore_length": "1"} if self._runs_on else {})
        self._container = av.open(source, "r", container_options=options, **_ANY_TAGS)
        try:
            self._begin()
        except BaseException:
            self.close()
            raise

    def _begin(self) -> None:
        """Decode the first frame, which alone gives the true rate, channels and start."""
        if len(tracks := self._container.streams.audio) > 1:
            raise InputError(f"{self.name} has {len(tracks)} audio tracks. Save it with one")
        if not tracks or not tracks[0].time_base:
            raise InputError(f"{self.name} holds no audio")
        if not tracks[0].codec_context:
            raise InputError(f"{self.name} cannot be decoded (its codec is unknown)")
        self._stream, self._tick = tracks[0], tracks[0].time_base
        self._format, self._codec = self._container.format.name, self._stream.codec_context.name
        # A browser's recorder writes nothing for a pause, so that only the timestamps show it.
        self._has_pauses = "matroska" in self._format
        self._ticks = 0
        self._sizes: set[int] = set()
        self._counted = self._counting()
        frames = self._decoded(self._counted)
        if (first := next(frames, None)) is None:
            raise InputError(f"{self.name} holds no audio")
        self.rate, self.channels = first.sample_rate, first.layout.nb_channels
        self._origin = first.pts or 0
        self._from_start: Iterator[av.AudioFrame] | None = chain([first], frames)
        self._has_sought = False

    def _reopen(self) -> None:
        self.close()
        self._open()

    def _packets(self) -> Iterator["av.Packet[av.AudioStream]"]:
        for packet in self._container.demux(self._stream):
            if packet.size and not self._sizes:
                self._first_packet = packet
            if self._codec == "vorbis" and self._format == "ogg" and packet.size:
                _mend_end(self._first_packet, packet)
            yield packet

    def _counting(self) -> Iterator["av.Packet[av.AudioStream]"]:
        for packet in self._packets():
            if size := packet.size:
                self._last_packet = packet
                self._sizes.add(size)
                self._ticks += packet.duration or 0
            yield packet

    def _decoded(self, packets: Iterator["av.Packet[av.AudioStream]"]) -> Iterator[av.AudioFrame]:
        for packet in packets:
            try:
                yield from packet.decode()
            except av.InvalidDataError:
                if self._format != "mp3":  # which may have tags between its frames
                    raise

    def _frames_before(self, start: float) -> tuple[int, Iterator[av.AudioFrame]]:
        """Frames from `start` or earlier, and the position of their first sample."""
        is_estimated = self._format in _TIMED_BY_BYTES and not self._codec.startswith("pcm_")
        if start > _RUN_UP_SECONDS and is_estimated:
            early = start - _RUN_UP_SECONDS
            return self._sought_by_bytes(early) or self._skipped_to(early)
        if start > _RUN_UP_SECONDS:
            self._from_start, self._has_sought = None, True
            target = self._origin + int((start - _RUN_UP_SECONDS) / self._tick)
            with suppress(av.FFmpegError):
                self._container.seek(target, stream=self._stream)
                frames = self._decoded(self._packets())
                first = next(frames, None)
                position = None if first is None else self._position(first)
                latest = (start - _RUN_UP_SECONDS / 2) * self.rate
                if first is not None and position is not None and position <= latest:
                    return position, chain([first], frames)
        # Also where the file cannot seek, or lands too late.
        if self._from_start is None:
            self._reopen()
        from_start, self._from_start = self._from_start or iter(()), None
        return 0, from_start

    def _sought_by_bytes(self, seconds: float) -> tuple[int, Iterator[av.AudioFrame]] | None:
        """Counting packets for each of a long call's clips would take minutes."""
        first = self._first_packet
        if self._codec not in _EVEN_CODECS or first.pos is None or not first.duration:
            return None
        self._from_start, self._has_sought = None, True
        with suppress(av.FFmpegError):
            target = int(seconds * (1 - _ESTIMATE_ERROR) / self._tick)
            self._container.seek(target, stream=self._stream)
            packets = self._packets()
            if (packet := next(packets, None)) is not None and packet.pos is not None:
                ticks, rest = divmod((packet.pos - first.pos) * first.duration, first.size)
                if not rest and ticks * self._tick <= seconds:
                    position = round(ticks * self._tick * self.rate)
                    return position, self._decoded(chain([packet], packets))
        return None

    def _skipped_to(self, seconds: float) -> tuple[int, Iterator[av.AudioFrame]]:
        """Seek by counting packets, where a time would be estimated from a rounded bit rate."""
        self._reopen()
        self._from_start = None
        ticks = int(seconds / self._tick)
        packet = next((each for each in self._counted if self._ticks > ticks), None)
        if packet is None:
            return 0, iter(())
        position = round((self._ticks - (packet.duration or 0)) * self._tick * self.rate)
        return position, self._decoded(chain([packet], self._counted))

    def _refuse_hole(self, seconds: float) -> None:
        if seconds > _HOLE_SECONDS.get(self._format, math.inf):
            raise InputError(f"{self.name} is damaged: {seconds:.2f} s are missing inside it")

    def _position(self, frame: av.AudioFrame) -> int | None:
        if frame.pts is None:
            return None
        ticks: int = frame.pts - self._origin
        position: int = round(ticks * self._tick * self.rate)
        return position

    def _gathered(
        self, frames: Iterator[av.AudioFrame], position: int, size: int
    ) -> Iterator[Block]:
        """Frames joined into blocks, as converting each by itself would cost more than decoding."""
        waiting = av.AudioFifo()
        is_timed = self._has_pauses or self._format in _HOLE_SECONDS
        for frame in frames:
            if is_timed and (gap := (self._position(frame) or 0) - position) > 0:
                self._refuse_hole(gap / self.rate)
            if self._has_pauses and gap > _PAUSE_SECONDS * self.rate:
                yield from _drained(waiting)
                for done in range(0, gap, size):
                    yield np.zeros((min(size, gap - done), self.channels), np.float32)
                position += gap
            if (frame.sample_rate, frame.layout.nb_channels) != (self.rate, self.channels):
                raise InputError(f"{self.name} changes its rate or channels midway. Save it again")
            frame.pts = None  # else the FIFO insists on timestamps that count from 0
            waiting.write(frame)
            position += frame.samples
            if waiting.samples >= size:
                yield from _drained(waiting)
        yield from _drained(waiting)


@contextmanager
def opened(clip: Path | bytes) -> Iterator[Reader]:
    """A reader of a local file, or of a file's bytes. Any fault in them is an `InputError`."""
    if isinstance(clip, Path) and not clip.is_file():
        raise InputError(f"{clip} does not exist")
    try:
        with closing(Reader(clip)) as reader:
            yield reader
    except (av.FFmpegError, PermissionError) as error:
        cause = error.strerror if isinstance(error, PermissionError) else "damaged, or not audio"
        raise InputError(f"{name_of(clip)} cannot be decoded ({cause})") from None


def name_of(clip: Path | bytes) -> str:
    return str(clip) if isinstance(clip, Path) else "the audio"


def _drained(waiting: av.AudioFifo) -> Iterator[Block]:
    if (frame := waiting.read()) is None:
        return
    stored = frame.to_ndarray()
    samples = stored.T if frame.format.is_planar else stored.reshape(frame.samples, -1)
    block = samples.astype(np.float32, copy=False)
    if samples.dtype == np.uint8:
        block = block - 128
    yield block if samples.dtype.kind == "f" else block / np.float32(2 ** (frame.format.bits - 1))


def _mend_end(first: "av.Packet[av.AudioStream]", packet: "av.Packet[av.AudioStream]") -> None:
    """In a Vorbis file of one page, FFmpeg trims the first packet's length from the end too."""
    if packet.pos == first.pos and (trimmed := _padding(packet)[1]):
        late = min(first.duration or 0, trimmed)
        if first.pts == 0:  # Before PyAV 19 the duration is short too, and may wrap around.
            packet.duration = ((packet.duration or 0) + late) % 2**32
        padding = packet.get_sidedata("skip_samples")
        padding.update(struct.pack("<IIxx", 0, trimmed - late))
        packet.set_sidedata(padding)


def _padding(packet: "av.Packet[av.AudioStream]") -> tuple[int, ...]:
    """The samples that the encoder added at the packet's start, and at its end."""
    if not packet.has_sidedata("skip_samples"):
        return 0, 0
    return struct.unpack_from("<II", bytes(packet.get_sidedata("skip_samples")))
