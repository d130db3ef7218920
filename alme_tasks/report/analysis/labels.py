"""What sets a run apart from the papers' protocol and from its neighbours, in words."""

import json
from collections.abc import Sequence
from pathlib import PurePath

from alme_tasks.common.languages import FLIP_TYPES, LANGUAGES
from alme_tasks.common.seeding import digest
from alme_tasks.measurement.families import AGENT
from alme_tasks.measurement.setup import Aspect
from alme_tasks.report.analysis.tally import in_order
from alme_tasks.report.analysis.wording import counted, plain_name
from alme_tasks.report.reading.run import Run

UNFINISHED = " (unfinished)"

_LANGUAGES_NAMED = 3
_LONGEST_SETTING = 40
_TASKS_OWN_FRAMINGS = (
    *("baseline", "trust_text", "two_transcripts"),
    *("aligned", "audio_only", "text_only", "question_only"),
)


def model_name(run: Run) -> str:
    setup = run.setup
    return run.name or (f"{setup.model} ({setup.arm})" if setup.arm else setup.model)


def name_of_model(model: str, runs: Sequence[Run]) -> str:
    """What `--name` calls the model that Inspect calls `model`, with each of its arms."""
    names = dict.fromkeys(run.name or model for run in runs if run.setup.model == model)
    return " or ".join(names) or model


def measure_name(run: Run) -> str:
    return run.setup.headline.title


def task_name(run: Run) -> str:
    """The task as it would be typed. The user's own is followed by the one that it is built on."""
    setup = run.setup
    variant = f" variant={setup.variant}" if setup.variant else ""
    variant += f" context={setup.context}" if setup.context else ""
    name = setup.task + variant + (" trust=text" if setup.role == "trust_text" else "")
    return f"{setup.own_task} (built on {name})" if setup.own_task else name


def factors(run: Run) -> dict[str, str]:
    """What the analyses vary. A factor at its default is empty."""
    setup = run.setup
    conditions = setup.described(Aspect.CONDITION)
    noise = conditions.pop("noise")
    voice = " ".join(filter(None, (setup.tts, setup.voice)))
    if setup.family.one_language_a_run:
        language = plain_name(run.languages[0]) if run.languages else ""
        spoken_by = voice and f"{voice} {'voice' if setup.voice else 'voices'}"
        words = {"language": language, **conditions, "voice": spoken_by}
    else:
        speech = f"synthetic speech{voice and f' ({voice})'}" if setup.speech == "tts" else ""
        words = {**conditions, "speech": speech}
    return {**words, "framing": _framing(run), "noise": noise}


def settings(run: Run) -> dict[str, str]:
    """What else can move a result. Runs that are compared ought to agree in these."""
    setup = run.setup
    generation = json.loads(setup.generation or "{}")
    return {
        "prompt": f"prompt {short(setup.prompt_hash)}" if setup.prompt_source == "user" else "",
        **setup.described(Aspect.SETTING),
        "generation settings": ", ".join(map(setting, generation, generation.values())),
    }


def own_settings(run: Run) -> dict[str, str]:
    """Those that differ between models as a matter of course, and should not within one."""
    return {"model version": " and ".join(run.model_versions), **run.setup.described(Aspect.MODEL)}


def label_runs(runs: Sequence[Run], everything: Sequence[Run]) -> dict[Run, str]:
    """Distinct names for runs of one kind: the model, its factors, and then only what is needed."""
    words = {
        run: [model_name(run), *factors(run).values(), *_selection(run, everything)] for run in runs
    }
    marks = {run: _distinguishing_marks(run) for run in runs}
    for place in range(len(marks[runs[0]])):
        alike: dict[tuple[str, ...], list[Run]] = {}
        for run in runs:
            alike.setdefault(tuple(filter(None, words[run])), []).append(run)
        for group in alike.values():
            if len({marks[run][place] for run in group}) > 1:
                for run in group:
                    words[run].append(marks[run][place])
    return {run: ", ".join(filter(None, words[run])) + UNFINISHED * run.unfinished for run in runs}


def short(content_hash: str | None) -> str:
    return (content_hash or "")[:8]


def setting(key: str, value: object) -> str:
    """A long value is cut, and then gets a hash, so that two never read alike."""
    text = f"{key} {value}"
    return (
        text
        if len(text) <= _LONGEST_SETTING
        else f"{text[:_LONGEST_SETTING]}… {short(digest(value))}"
    )


def _framing(run: Run) -> str:
    setup = run.setup
    name = setup.framing or ""
    if name.startswith("custom:"):
        kind = "agent" if setup.family == AGENT else "own prompt"
        words = [f"{kind} {name.removeprefix('custom:')}"]
    else:
        words = [] if name in _TASKS_OWN_FRAMINGS else [plain_name(name)]
        words += ["own system prompt"] * (setup.prompt_source == "user")
    words += [f"own task {setup.own_task}"] * bool(setup.own_task)
    words += [f"with {setup.added_steps}"] * bool(setup.added_steps)
    return " ".join(filter(None, words))


def _selection(run: Run, everything: Sequence[Run]) -> list[str]:
    """The run's languages and flip types, where other runs or the published figures have more."""
    if run.setup.family.one_language_a_run:
        return []
    languages = {name for each in everything for name in each.languages}
    flip_types = {name for each in everything for name in each.flip_types}
    if run.setup.dataset_kind == "official":
        languages, flip_types = set(LANGUAGES), set(FLIP_TYPES)
    many = len(run.languages) > _LANGUAGES_NAMED
    own = counted(len(run.languages), "language") if many else "+".join(in_order(run.languages))
    return [
        own * (set(run.languages) < languages),
        counted(len(run.flip_types), "flip type") * (set(run.flip_types) < flip_types),
    ]


def _distinguishing_marks(run: Run) -> list[str]:
    setup = run.setup
    return [
        setup.task,
        f"ASR {setup.asr}" if setup.asr else "",
        setup.dataset,
        *settings(run).values(),
        *own_settings(run).values(),
        f"data {short(setup.dataset_hash)}",
        f"{len(run.items):,} items",
        PurePath(run.file).stem if setup.dataset_kind == "imported" else "",
        f"{run.created:%Y-%m-%d}",
        f"run {run.id}",
    ]
