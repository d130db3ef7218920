"""Ask the bundled pairs, as `audio_only` or `transcribe` would with no text. Nothing is logged."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from inspect_ai.event import Event
from inspect_ai.log import transcript
from inspect_ai.model import GenerateConfig, Model
from inspect_ai.util import collect

from alme_tasks.audio.degrade import Degradation
from alme_tasks.common.errors import InputError
from alme_tasks.common.loops import run_to_end
from alme_tasks.common.paths import PACKAGE_DIR
from alme_tasks.common.progress import progress_bar
from alme_tasks.datasets.stimuli import load_stimuli
from alme_tasks.datasets.trials import Trial
from alme_tasks.formats.stimulus import StimulusFormat
from alme_tasks.formats.transcription import Transcription
from alme_tasks.formats.two_choices import TwoChoices
from alme_tasks.measurement.measures import ACCURACY
from alme_tasks.measurement.outcomes import Outcome
from alme_tasks.prompts.alme import Prompt, alme_prompt
from alme_tasks.prompts.transcribe import BARE_TEXT, transcribe_prompt
from alme_tasks.providers.adapters import Inputs, adapter_for
from alme_tasks.providers.adapters.asr import is_recogniser
from alme_tasks.providers.capabilities import check_provider, check_unopened
from alme_tasks.providers.failures import RequestFailedError
from alme_tasks.providers.keys import without_keys
from alme_tasks.providers.requests import ask
from alme_tasks.runs.check.evidence import LOOKS
from alme_tasks.runs.check.verdict import Answer, Result, failed_request, judge, refused_audio

CHECK_FOLDER = PACKAGE_DIR / "datasets" / "demo" / "check"
"""Rows in pairs: each is followed by its twin."""
ATTEMPT_SECONDS = 120
_FIRST_RETRIES = 2
_LATER_RETRIES = 5
"""Inspect's waits then add up to 90 s, which outlasts a limit on requests a minute."""

OnEnd = Callable[[Sequence[Event]], None]


def check_hearing(
    model: Model, *, by_transcript: bool = False, on_end: OnEnd | None = None
) -> Result:
    """Send 36 easy trials. While they decide nothing, swap the choices and ask them again.

    Args:
        model: Any of Inspect's.
        by_transcript: Ask for a transcript in place of a choice, as a recogniser always is.
        on_end: Called with the events of its requests, however it ends.
    """
    try:
        check_provider(model, audio=True)
    except InputError as unfit:
        return _unfit(unfit)
    trials = check_trials(by_transcript=by_transcript or is_recogniser(model))
    return run_to_end(_check_and_tell, model, trials, on_end)


def check_name(name: str, model_args: Mapping[str, Any]) -> Result | None:
    """The verdict, where the name alone gives one. No weights are loaded for it."""
    try:
        check_unopened(name, model_args, Inputs(audio=True))
    except InputError as unfit:
        if unfit.code not in ("drops_media", "refuses_media"):
            raise
        return _unfit(unfit)
    return None


def _unfit(error: InputError) -> Result:
    return Result("does not hear" if error.code == "drops_media" else "refuses audio", str(error))


def check_trials(*, by_transcript: bool = False) -> list[Trial]:
    file = CHECK_FOLDER / "stimuli.jsonl"
    rows = load_stimuli(str(file), str(CHECK_FOLDER), values=by_transcript).rows
    context = "none" if by_transcript else None
    shared = {"cluster": "check", "measure": ACCURACY.name, "seed": 0, "context": context}
    return [Trial.of(row, audio_path=f"{CHECK_FOLDER}/{row.audio_path}", **shared) for row in rows]


async def _check_and_tell(model: Model, trials: list[Trial], on_end: OnEnd | None) -> Result:
    # Asked for first, so that the concurrent requests share it.
    shared = transcript()
    earlier = len(shared.events)
    try:
        return await _check(model, trials)
    finally:
        if on_end:
            on_end(shared.events[earlier:])


async def _check(model: Model, trials: list[Trial]) -> Result:
    first = await _first_answer(model, trials[0])
    if first.failure:
        return await _explain(model, trials[0], first.failure)
    looks = [[first, *await _answers(model, trials[1:], done=1)]]
    by_transcript = trials[0].context is not None
    while (result := judge(looks, by_transcript)).verdict == "inconclusive" and len(looks) < LOOKS:
        trials = [trial.with_choices_swapped() for trial in trials]
        looks.append(await _answers(model, trials, done=len(trials) * len(looks)))
    return result


async def _first_answer(model: Model, trial: Trial) -> Answer:
    """One request alone, with no wait for a server that is not there."""
    answer = await _answer(model, trial, retries=0)
    if answer.problem in ("busy", "server_error", "no_reply"):
        return await _answer(model, trial, retries=_FIRST_RETRIES)
    return answer


async def _explain(model: Model, trial: Trial, failure: RequestFailedError) -> Result:
    """Whether the audio is to blame: the same request without it shows."""
    if failure.kind in ("rejected", "server_error", "no_reply"):
        with suppress(InputError):  # Some models take no request without audio.
            silent = await _answer(model, trial.model_copy(update={"audio_path": None}), retries=0)
            if silent.failure is None:
                return refused_audio(failure)
    return failed_request(failure)


async def _answers(model: Model, trials: list[Trial], *, done: int) -> list[Answer]:
    with progress_bar() as progress:
        bar = progress.add_task("Hearing check", total=done + len(trials), completed=done)

        async def answer(trial: Trial) -> Answer:
            answered = await _answer(model, trial, retries=_LATER_RETRIES)
            progress.advance(bar)
            return answered

        return await collect(*map(answer, trials))


async def _answer(model: Model, trial: Trial, *, retries: int) -> Answer:
    answer_format, prompt = _how_asked(model, trial)
    (request,) = answer_format.requests(trial, prompt, Degradation())
    try:
        output = await ask(model, request.messages, _settings(model, retries))
    except RequestFailedError as failure:
        return Answer(failure=failure)
    except InputError:
        raise
    except Exception as error:  # Providers raise what they like for content that they refuse.
        return Answer(failure=RequestFailedError("no_reply", f"{type(error).__name__}: {error}"))
    outcome, _, reason, _ = answer_format.judge(trial, output)
    correct = None if outcome == Outcome.INVALID else outcome in ACCURACY.hits
    return Answer(correct, reason, without_keys(output.completion))


def _how_asked(model: Model, trial: Trial) -> tuple[StimulusFormat, Prompt]:
    if trial.context is None:
        return TwoChoices(), alme_prompt("audio_only")
    prompt = BARE_TEXT if is_recogniser(model) else transcribe_prompt(with_text=False)
    return Transcription(), prompt


def _settings(model: Model, retries: int) -> GenerateConfig:
    own, is_remote = model.config, adapter_for(model).is_remote
    return GenerateConfig(
        temperature=own.temperature or 0,
        max_retries=retries if own.max_retries is None else min(retries, own.max_retries),
        attempt_timeout=own.attempt_timeout or (ATTEMPT_SECONDS if is_remote else None),
        cache=False,
    )
