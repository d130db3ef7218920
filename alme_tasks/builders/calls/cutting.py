"""Cut segments of recordings into clips of their own."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from alme_tasks.audio.decode import WHOLE, Segment, open_audio, read_segment, wav_bytes
from alme_tasks.audio.survey import survey_segments
from alme_tasks.builders.funnel import Dropped
from alme_tasks.builders.stimuli.corpus import Utterance
from alme_tasks.common.errors import InputError
from alme_tasks.common.progress import progress_bar
from alme_tasks.datasets.clips import find_file

if TYPE_CHECKING:
    from alme_tasks.audio.reader import Reader

_FAINT = 0.01  # of the loudest channel's power


class Cutter:
    """Writes 16 kHz WAV files in a scratch folder, with one clip in memory at a time."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._cut: dict[tuple[Path, Segment], Path | str] = {}
        """Each segment's clip, or why it has none."""
        self._elsewhere: set[Path] = set()
        """The clips whose speech is on another channel."""

    def cut(self, root: Path, utterances: Iterable[Utterance]) -> None:
        """Cut those that are segments. Each recording is opened for all of its own together."""
        wanted = defaultdict(list)
        for said in utterances:
            if said.segment != WHOLE and (root / said.clip, said.segment) not in self._cut:
                wanted[root / said.clip].append(said.segment)
        bar = progress_bar()
        bar.disable = not wanted
        with bar:
            for recording, segments in bar.track(wanted.items(), description="Cutting"):
                try:
                    self._cut_from(recording, sorted(segments, key=lambda each: each.start or 0))
                except InputError as error:
                    self._cut |= {(recording, segment): str(error) for segment in segments}

    def clip(self, root: Path, said: Utterance) -> Path:
        """The file that holds just this utterance. One that was not cut is an `InputError`.

        It is `Dropped` if it holds only the line's noise, or an echo of the other party.
        """
        if said.segment == WHOLE:
            return find_file(root / said.clip)
        if isinstance(clip := self._cut[root / said.clip, said.segment], str):
            raise InputError(clip)
        if clip in self._elsewhere:
            raise Dropped("audio", "the speech is on another channel", "channels count from 0")
        return clip

    def _cut_from(self, recording: Path, segments: list[Segment]) -> None:
        file = find_file(recording)
        surveys = survey_segments(file, segments)
        with open_audio(file) as reader:
            for segment, survey in surveys.items():
                clip: Path | str = self._scratch / f"{len(self._cut)}.wav"
                try:
                    if isinstance(survey, str):
                        raise InputError(survey)
                    Path(clip).write_bytes(wav_bytes(read_segment(reader, segment)))
                    if _is_elsewhere(reader, segment):
                        self._elsewhere.add(Path(clip))
                except InputError as error:
                    clip = str(error)
                self._cut[recording, segment] = clip


def _is_elsewhere(reader: "Reader", segment: Segment) -> bool:
    if segment.channel is None or reader.channels == 1:
        return False
    power = np.zeros(reader.channels)
    for block in reader.blocks(segment.start or 0, segment.end):
        power += np.square(block).sum(axis=0)
    return bool(power[segment.channel] < _FAINT * power.max())
