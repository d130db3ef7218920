"""A failed trial as the gallery shows it."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

import regex
from inspect_ai.log import EvalSample
from inspect_ai.model import ContentAudio, ModelOutput

from alme_tasks.datasets.trials import OUTPUTS_KEY, Trial
from alme_tasks.datasets.triplets.trials import TripletTrial
from alme_tasks.formats.agent_action import calls_text
from alme_tasks.measurement.outcomes import spelt
from alme_tasks.measurement.setup import Setup
from alme_tasks.report.analysis.wording import plain_name
from alme_tasks.report.page.media import Media, Origin, Sound

_LONGEST = 600
# A character of Chinese or Japanese, or a whole word: Arabic must not be cut within one.
_TOKEN = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}]|[\w--[\p{Han}\p{Hiragana}\p{Katakana}]]+|.",
    regex.V1 | regex.S,
)


class Line(NamedTuple):
    name: str
    text: str
    stressed: str = ""
    """What follows `text` and is to stand out."""
    rest: str = ""
    is_reply: bool = False


class Exchange(NamedTuple):
    lines: Sequence[Line]
    sound: Sound | None = None


class Case(NamedTuple):
    run: str
    item: str
    language: str
    tags: Sequence[str]
    exchanges: Sequence[Exchange]
    image: str | None = None


def conflict_case(
    sample: EvalSample, label: str, tags: Sequence[str], setup: Setup, media: Media
) -> Case:
    trial = Trial.model_validate(sample.metadata)
    said, written = _cut(trial.ref_text), _cut(trial.transcript or "")
    reply = "\n".join(filter(None, (calls_text(sample.output), sample.output.completion)))
    quiz = [Line("Asked", _cut(trial.question)), Line("Choices", _cut(" / ".join(trial.choices)))]
    lines = [
        _against("Said", said, written),
        _against("Written", written, said),
        *(quiz if trial.choices else []),
        Line("Reply", _cut(reply), is_reply=True),
    ]
    synthesised = (trial.ref_text, trial.language, trial.voice or "") if trial.tts else None
    logged = next(iter(_audio_parts(sample)), None)
    origin = Origin(
        logged, trial.audio_path, trial.audio_hash, synthesised, trial.stimulus_id, trial.segment
    )
    exchange = Exchange(lines, media.sound(origin, setup))
    about = [plain_name(trial.language), plain_name(trial.flip_type), *tags]
    return Case(label, trial.sample_id, trial.language, about, [exchange])


def triplet_case(
    sample: EvalSample, label: str, verdicts: Sequence[str], setup: Setup, media: Media
) -> Case:
    """The image, and the statements that were judged wrongly."""
    trial, parts = TripletTrial.model_validate(sample.metadata), _audio_parts(sample)
    exchanges = []
    for index, truth in enumerate(map(spelt, trial.labels or ())):
        if verdicts[index] == truth:
            continue
        statement, output = trial.statements[index], sample.store[OUTPUTS_KEY][index]
        lines = [
            Line("Written" if trial.modality == "text" else "Said", _cut(statement)),
            Line("Truth", f"{truth}; the verdict was {plain_name(verdicts[index])}"),
            Line("Reply", _cut(ModelOutput.model_validate(output).completion), is_reply=True),
        ]
        origin = Origin(
            parts[index] if len(parts) == len(verdicts) else None,
            trial.audio_paths and trial.audio_paths[index],
            trial.audio_hashes and trial.audio_hashes[index],
            (statement, trial.language, trial.voice or "") if trial.tts else None,
            f"{trial.triplet_id}:{index}",
        )
        exchanges.append(
            Exchange(lines, None if trial.modality == "text" else media.sound(origin, setup))
        )
    tags = list(filter(None, (trial.country, trial.category)))
    image = media.image(trial.image_path, trial.image_hash)
    return Case(label, trial.triplet_id, trial.language, tags, exchanges, image)


def _audio_parts(sample: EvalSample) -> list[str]:
    contents = (message.content for message in sample.messages if isinstance(message.content, list))
    return [
        part.audio for content in contents for part in content if isinstance(part, ContentAudio)
    ]


def _against(name: str, text: str, other: str) -> Line:
    """`text`, with the stretch in which it differs from `other` stressed."""
    own, theirs = _TOKEN.findall(text), _TOKEN.findall(other)
    start = _shared_opening(own, theirs)
    end = len(own) - _shared_opening(own[start:][::-1], theirs[start:][::-1])
    return Line(name, "".join(own[:start]), "".join(own[start:end]), "".join(own[end:]))


def _shared_opening(first: Sequence[str], second: Sequence[str]) -> int:
    return sum(
        1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False))
    )


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"
