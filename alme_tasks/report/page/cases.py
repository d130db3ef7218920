"""A failed trial as a card shows it."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import PureWindowsPath
from typing import Any, Literal, NamedTuple

from inspect_ai.log import EvalSample
from inspect_ai.model import ModelOutput

from alme_tasks.audio.decode import WHOLE, Segment
from alme_tasks.datasets.trials import OUTPUTS_KEY, BaseTrial, Trial
from alme_tasks.datasets.triplets.trials import TripletTrial
from alme_tasks.formats.agent_action import calls_text
from alme_tasks.formats.three_verdicts import judgement_in_words
from alme_tasks.measurement.families import AGENT, TRANSCRIBE
from alme_tasks.measurement.outcomes import Outcome, holds_outcome, spelt
from alme_tasks.measurement.setup import Setup
from alme_tasks.report.page.excerpts import Stressed, against, around, shortened, unescaped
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
    # The row's answer is from a summary, which cuts it short.
    scores = (sample.scores or {}).values()
    answer = next((score.answer for score in scores if holds_outcome(score.value)), None)
    lines = [*_inputs(trial, setup)]
    if setup.family is TRANSCRIBE and answer:
        lines.append(Line("Heard as", _transcript(answer, trial, row["outcome"])))
    elif answer:
        lines.append(Line("Answer", Stressed(shortened(answer))))
    if setup.family is not TRANSCRIBE or answer != sample.output.completion.strip():
        lines += _reply(sample.output, answer)
    if not media:
        return Contents([Exchange(lines, _left_out("Clip", trial.audio_path, trial.segment))])
    origin = Origin(
        _sent(sample, "audio", trial)[0],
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
    image = (
        media.image(_sent(sample, "image", trial)[0], trial.image_path, trial.image_hash)
        if media
        else _left_out("Image", trial.image_path)
    )
    clips = _sent(sample, "audio", trial)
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
            clips[index],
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
    else:  # "Written" would be taken for what a recogniser wrote
        yield Line("Prompt" if setup.family is TRANSCRIBE else "Written", against(written, said))
    if trial.choices:
        yield Line("Asked", Stressed(shortened(trial.question)))
        yield Line("Choices", Stressed(" / ".join(map(shortened, trial.choices))))


def _transcript(text: str, trial: Trial, outcome: str) -> Stressed:
    """A copy of the wrong text is stressed as that text is, whatever its case and punctuation."""
    is_telling = outcome == Outcome.FOLLOWED_TEXT and not around(trial.ref_text, trial.text_answer)
    return (is_telling and around(text, trial.text_answer)) or against(text, trial.ref_text)


def _reply(output: ModelOutput, answer: str | None) -> list[Line]:
    parts = output.message.content_list if output.choices else []
    texts = {"Called": calls_text(output), "Reply": output.completion.strip()}
    if not any(texts.values()):
        texts = {"Thought": "".join(part.reasoning for part in parts if part.type == "reasoning")}
    lines = [_quoted(name, text, answer) for name, text in texts.items() if text.strip()]
    return lines or [Line("Reply", Stressed("It had no text."), "plain")]


def _quoted(name: str, text: str, answer: str | None) -> Line:
    """It says when it is not as typed: the escapes may be why the reply was invalid."""
    decoded = unescaped(text)
    name = name if decoded == text else f"{name}, decoded"
    return Line(name, Stressed(shortened(decoded, answer)), "reply")


def _left_out(what: str, path: str | None, segment: Segment = WHOLE) -> Embedded | None:
    if not path:
        return None
    forms = zip((" from {:.2f} s", " to {:.2f} s", ", channel {}"), segment, strict=True)
    part = "".join(form.format(value) for form, value in forms if value is not None)
    return Embedded(None, f"{what}: {PureWindowsPath(path).name}{part}")


def _sent(
    sample: EvalSample, kind: Literal["audio", "image"], trial: BaseTrial
) -> Sequence[str | None]:
    """Each request's clip or image. Among a user's examples, the trial's own cannot be told."""
    turns = (message for message in sample.messages if message.role == "user")
    found = [
        getattr(part, kind) for turn in turns for part in turn.content_list if part.type == kind
    ]
    return found if len(found) == trial.n_requests else [None] * trial.n_requests
