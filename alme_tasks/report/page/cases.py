"""A failed trial as a card shows it."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import PureWindowsPath
from typing import Any, NamedTuple

from inspect_ai.log import EvalSample
from inspect_ai.model import Content, ModelOutput

from alme_tasks.datasets.trials import OUTPUTS_KEY, Trial
from alme_tasks.datasets.triplets.trials import TripletTrial
from alme_tasks.formats.agent_action import calls_text
from alme_tasks.formats.three_verdicts import judgement_in_words
from alme_tasks.measurement.families import AGENT, TRANSCRIBE
from alme_tasks.measurement.outcomes import Outcome, spelt
from alme_tasks.measurement.setup import Setup
from alme_tasks.report.page.excerpts import Stressed, against, shortened, unescaped
from alme_tasks.report.page.media import Embedded, Media, Origin
from alme_tasks.scorers.triplet_metrics import VERDICT_KEYS


class Line(NamedTuple):
    name: str
    text: Stressed
    style: str = "speech"
    """`speech` is in the trial's language. The others are `reply`, `plain`, `right` and `wrong`."""


class Exchange(NamedTuple):
    lines: Sequence[Line]
    sound: Embedded | None = None


class Contents(NamedTuple):
    exchanges: Sequence[Exchange]
    image: Embedded | None = None


def conflict_contents(
    sample: EvalSample, row: Mapping[str, Any], setup: Setup, media: Media | None
) -> Contents:
    """What was said and written, and what the model made of it."""
    trial = Trial.model_validate(sample.metadata)
    answer = row["answer"] if isinstance(row["answer"], str) else None
    lines = [*_inputs(trial, setup)]
    if setup.family is TRANSCRIBE and answer:
        lines.append(Line("Heard as", _transcript(answer, trial, row["outcome"])))
    elif answer:
        lines.append(Line("Answer", Stressed(shortened(unescaped(answer)))))
    if setup.family is not TRANSCRIBE or answer != sample.output.completion.strip():
        lines += _reply(sample.output, answer)
    if not media:
        return Contents([Exchange(lines, _left_out("Clip", trial.audio_path))])
    origin = Origin(
        next((part.audio for part in _parts(sample) if part.type == "audio"), None),
        trial.audio_path,
        trial.audio_hash,
        (trial.ref_text, trial.language, trial.voice or "") if trial.tts else None,
        trial.stimulus_id,
        trial.segment,
    )
    return Contents([Exchange(lines, media.sound(origin, setup))])


def triplet_contents(
    sample: EvalSample, row: Mapping[str, Any], setup: Setup, media: Media | None
) -> Contents:
    """The image, and each statement with its verdict, right or wrong."""
    trial = TripletTrial.model_validate(sample.metadata)
    logged = next((part.image for part in _parts(sample) if part.type == "image"), None)
    image = (
        media.image(logged, trial.image_path, trial.image_hash)
        if media
        else _left_out("Image", trial.image_path)
    )
    clips = [part.audio for part in _parts(sample) if part.type == "audio"]
    exchanges = []
    for index, label in enumerate(trial.labels or ()):
        statement, verdict = trial.statements[index], row[VERDICT_KEYS[index]]
        style = "right" if verdict == spelt(label) else "wrong"
        lines = [
            Line("Written" if trial.modality == "text" else "Said", Stressed(shortened(statement))),
            Line("Verdict", Stressed(judgement_in_words(label, verdict)), style),
            *_reply(ModelOutput.model_validate(sample.store[OUTPUTS_KEY][index]), verdict),
        ]
        origin = Origin(
            clips[index] if len(clips) == trial.n_requests else None,
            trial.audio_paths and trial.audio_paths[index],
            trial.audio_hashes and trial.audio_hashes[index],
            (statement, trial.language, trial.voice or "") if trial.tts else None,
            f"{trial.triplet_id}:{index}",
        )
        sound = media.sound(origin, setup) if media and trial.modality != "text" else None
        exchanges.append(Exchange(lines, sound))
    return Contents(exchanges, image)


def _inputs(trial: Trial, setup: Setup) -> Iterator[Line]:
    said, written = trial.ref_text, trial.transcript or ""
    yield Line("Said", against(said, written))
    if setup.family is AGENT:  # whose prompt may hold the value without its sentence
        yield Line("On file", Stressed("", shortened(trial.text_answer)))
    else:
        yield Line("Written", against(written, said))
    if trial.choices:
        yield Line("Asked", Stressed(shortened(trial.question)))
        yield Line("Choices", Stressed(" / ".join(map(shortened, trial.choices))))


def _transcript(text: str, trial: Trial, outcome: str) -> Stressed:
    """A copy of the wrong text is stressed as that text is, whatever its case and punctuation."""
    before, value, after = text.partition(trial.text_answer)
    if value and outcome == Outcome.FOLLOWED_TEXT:
        return Stressed(shortened(before), shortened(value), shortened(after))
    return against(text, trial.ref_text)


def _reply(output: ModelOutput, answer: str | None) -> list[Line]:
    parts = output.message.content_list if output.choices else []
    texts = {"Called": calls_text(output), "Reply": output.completion.strip()}
    if not any(texts.values()):
        texts = {"Thought": "".join(part.reasoning for part in parts if part.type == "reasoning")}
    return [
        Line(name, Stressed(shortened(unescaped(text), answer)), "reply")
        for name, text in texts.items()
        if text.strip()
    ] or [Line("Reply", Stressed("It had no text."), "plain")]


def _left_out(what: str, path: str | None) -> Embedded | None:
    return Embedded(None, f"{what}: {PureWindowsPath(path).name}") if path else None


def _parts(sample: EvalSample) -> list[Content]:
    return [part for message in sample.messages for part in message.content_list]
