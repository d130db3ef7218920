"""What a set of stimuli holds, and which of its clips are at hand."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from alme_tasks.common.errors import CodedWarning, InputError
from alme_tasks.common.progress import progress_bar
from alme_tasks.datasets.clips import Clip, check_sources
from alme_tasks.datasets.rows import Stimulus
from alme_tasks.datasets.speech import speakers, speech_warnings
from alme_tasks.datasets.stimuli import StimulusSet


class Contents(NamedTuple):
    flip_types: Counter[str]
    speakers: int
    """Distinct speakers, of those that are known."""


class Coverage(NamedTuple):
    stimuli: int
    seconds: float
    problems: list[str]
    """One for each stimulus whose clip cannot be used."""
    warnings: Sequence[CodedWarning] = ()

    @property
    def usable(self) -> int:
        return self.stimuli - len(self.problems)


def contents(stimuli: StimulusSet) -> dict[str, Contents]:
    """What each language has."""
    known = speakers(stimuli)
    return {
        language: Contents(
            Counter(row.question.flip_type for row in rows),
            len({known[row.stimulus_id] for row in rows if row.stimulus_id in known}),
        )
        for language, rows in _by_language(stimuli).items()
    }


def coverage(stimuli: StimulusSet) -> dict[str, Coverage]:
    """How many of each language's clips a run would accept."""
    if stimuli.audio_root is None:
        raise InputError("Name the folder that holds en/clips, or set ALME_CV_ROOT.")
    found = {}
    with progress_bar() as progress:
        bar = progress.add_task("Checking clips", total=len(stimuli.rows))
        for language, rows in _by_language(stimuli).items():
            sources = {row.stimulus_id: stimuli.clip_source(row) for row in rows}
            checked = check_sources(filter(None, sources.values()))
            clips = {
                row_id: checked[source] if source else f"{row_id} has no audio_path"
                for row_id, source in sources.items()
            }
            good = {row_id: clip for row_id, clip in clips.items() if isinstance(clip, Clip)}
            seconds = sum(clip.seconds for clip in good.values())
            problems = [clip for clip in clips.values() if isinstance(clip, str)]
            found[language] = Coverage(len(rows), seconds, problems, speech_warnings(stimuli, good))
            progress.advance(bar, len(rows))
    return found


def _by_language(stimuli: StimulusSet) -> dict[str, list[Stimulus]]:
    groups = defaultdict(list)
    for row in stimuli.rows:
        groups[row.language].append(row)
    return dict(sorted(groups.items()))
