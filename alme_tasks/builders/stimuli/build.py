"""Build a folder of stimuli from a source of recordings or sentences."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from alme_tasks.audio.transcription import transcriber
from alme_tasks.builders.calls.cutting import Cutter
from alme_tasks.builders.card import Card, contents_of
from alme_tasks.builders.deaf_rules import scores
from alme_tasks.builders.flips import Flipper, load_flipper
from alme_tasks.builders.flips.flip import ASR_ERROR
from alme_tasks.builders.funnel import Funnel
from alme_tasks.builders.model_client import ModelClient, ModelOptions, prompt_hash
from alme_tasks.builders.output import Output
from alme_tasks.builders.positions import even_positions
from alme_tasks.builders.stimuli.builder import (
    BuiltStimulus,
    StimulusBuilder,
)
from alme_tasks.builders.stimuli.corpus import Corpus
from alme_tasks.builders.stimuli.questions import QuestionWriter
from alme_tasks.builders.stimuli.recipe import STEPS, StimuliRecipe
from alme_tasks.builders.stimuli.recognised import with_recognised
from alme_tasks.builders.stimuli.rounds import Rounds
from alme_tasks.builders.stimuli.selection import Selector
from alme_tasks.builders.stimuli.sources import open_corpora
from alme_tasks.builders.voicing import Voicer, voicer
from alme_tasks.builders.worker_pool import WorkerPool
from alme_tasks.common.errors import InputError
from alme_tasks.common.languages import LANGUAGES
from alme_tasks.datasets.stimuli import STIMULI_FILE
from alme_tasks.stats.intervals import MANY_CLUSTERS


def build_stimuli(recipe: StimuliRecipe, models: ModelOptions, output: Output | None) -> Card:
    """Build a set, and return its card.

    Args:
        recipe: What to build, and from what.
        models: The model that writes questions, if any.
        output: Where the set goes. None is a dry run, which asks no model and voices nothing.
    """
    with TemporaryDirectory(prefix="alme-clips-") as scratch:
        return _build(recipe, models, output, Cutter(Path(scratch)))


def _build(
    recipe: StimuliRecipe, models: ModelOptions, output: Output | None, cutter: Cutter
) -> Card:
    if output:
        output.check(*filter(None, (recipe.source, recipe.audio_root, recipe.rules)))
    funnel = Funnel(STEPS)
    asr = transcriber(recipe.asr) if recipe.asr and output else None
    corpora = open_corpora(recipe, funnel, asr)
    if recipe.rules and len(corpora) > 1:
        raise InputError("--rules are one language's. Name that language with --languages.")
    flippers = [_flipper(corpus, recipe) for corpus in corpora]
    writer, voicing = _question_writer(recipe, models), _voicer(recipe, corpora)
    if output is None:
        writer, voicing = QuestionWriter(None, None), None
    builder = StimulusBuilder(recipe, writer, voicing, cutter, asr)
    made: list[BuiltStimulus] = []
    with WorkerPool(models.max_connections) as pool:
        for corpus, flipper in zip(corpora, flippers, strict=True):
            utterances = corpus.read()
            if ASR_ERROR in recipe.flip_types:
                utterances = with_recognised(corpus, utterances, builder, pool)
            selector = Selector(utterances, flipper, recipe, funnel)
            del utterances  # The selector keeps only what it needs.
            made += Rounds(corpus, selector, builder, funnel).run(pool)
    if not funnel.read:
        raise InputError(f"{recipe.source} has no rows.")
    if not made:
        raise funnel.nothing_left(
            "Check the language, the filters and where the clips are. Where no rule applies, try "
            "--flip-types values, or your own --rules."
        )
    groups = {row.stimulus_id: (row.language, row.question.flip_type) for row, *_ in made}
    position = even_positions(groups, 2, recipe.seed)
    card = _card(made, corpora[0], builder, funnel)
    card = card.model_copy(update={"deaf_rules": _deaf_scores(made, position)})
    if output:
        media = {one.row.audio_path: one.clip for one in made if one.row.audio_path and one.clip}
        output.write(card, {STIMULI_FILE: _rows(made, position)}, media, funnel.items)
    return card


def _flipper(corpus: Corpus, recipe: StimuliRecipe) -> Flipper:
    if corpus.language not in LANGUAGES and not recipe.rules:
        raise InputError(
            f"There are no flip rules for {corpus.language.lower()!r} in {recipe.source}. Set "
            f"--languages to some of {', '.join(LANGUAGES).lower()}, or give your own with --rules."
        )
    by_rule = tuple(name for name in recipe.flip_types if name != ASR_ERROR)
    return load_flipper(corpus.language, recipe.rules, by_rule)


def _question_writer(recipe: StimuliRecipe, models: ModelOptions) -> QuestionWriter:
    writer = ModelClient(models.model, models) if models.model else None
    other = recipe.review_model not in (None, models.model)
    return QuestionWriter(
        writer, ModelClient(str(recipe.review_model), models) if other else writer
    )


def _voicer(recipe: StimuliRecipe, corpora: Sequence[Corpus]) -> Voicer | None:
    if not corpora or corpora[0].kind != "sentences":
        if recipe.tts or recipe.voice:
            raise InputError(
                "--tts and --voice are for a .txt file of sentences. To hear this set in "
                "synthetic voices, build it without them and run it with -T speech=tts."
            )
        return None
    if voicing := voicer(recipe.tts):  # A voice that does not exist is refused now.
        voicing.engine.voice_for(corpora[0].language, recipe.seed, "", recipe.voice)
    return voicing


def _deaf_scores(
    made: Sequence[BuiltStimulus], position: Mapping[str, int]
) -> dict[str, dict[str, float]]:
    by_language = defaultdict(list)
    for one in made:
        by_language[one.row.language].append(one)
    return {
        language: scores(
            [one.guesses for one in some], [not position[one.row.stimulus_id] for one in some]
        )
        for language, some in sorted(by_language.items())
    }


def _rows(
    made: Sequence[BuiltStimulus], position: Mapping[str, int]
) -> Iterator[dict[str, object]]:
    """The rows, each with its correct answer at its position."""
    for row, _, source, columns, _ in sorted(made, key=lambda one: one.row.stimulus_id):
        fields = row.model_dump(mode="json", exclude_none=True)
        if position[row.stimulus_id]:
            fields["question"]["choices"].reverse()
        own = {name: json.loads(value) for name, value in columns}
        yield fields | ({"source": source} if source else {}) | own


def _card(
    made: Sequence[BuiltStimulus], corpus: Corpus, builder: StimulusBuilder, funnel: Funnel
) -> Card:
    recipe, writer, reviewer = (
        builder.recipe,
        builder.question_writer.writer,
        builder.question_writer.reviewer,
    )
    settings: dict[str, str | int | float] = {
        "source": f"{recipe.source.resolve().name} ({corpus.kind})",
        "questions": writer.credit if writer else "gaps to fill, with no model",
        "reviewer": reviewer.credit if reviewer else "none",
        "prompts": prompt_hash(),
        "target": recipe.target,
        "words": f"{recipe.min_words} to {recipe.max_words}",
    }
    if corpus.kind == "sentences":
        settings["tts"] = builder.voicer.engine.name if builder.voicer else "none"
    else:
        settings["seconds"] = f"{recipe.min_seconds:g} to {recipe.max_seconds:g}"
        settings["per_speaker"] = recipe.per_speaker
    if corpus.kind == "Common Voice":
        settings["votes"] = (
            f"{recipe.min_up_votes} or more up, {recipe.max_down_votes} down at most"
        )
    picked = {"channel": recipe.channel, "speaker": recipe.speaker, "asr": recipe.asr}
    settings |= {name: value for name, value in picked.items() if value is not None}
    if recipe.flip_types:
        settings["flip_types"] = ", ".join(recipe.flip_types)
    if recipe.balanced:
        is_voiced = corpus.kind == "sentences"
        settings["balanced"] = "half speak the changed sentence" if is_voiced else "by dropping"
    if recipe.rules:
        settings["rules"] = recipe.rules.name
    return Card(
        kind="stimuli",
        settings=settings | {"seed": recipe.seed},
        read=funnel.read,
        losses=funnel.losses,
        contents=contents_of((one.row.language, one.row.question.flip_type) for one in made),
        notes=[*_notes(made, corpus), *corpus.notes, *_confirmation(corpus, builder)],
    )


def _confirmation(corpus: Corpus, builder: StimulusBuilder) -> Iterator[str]:
    types = builder.recipe.flip_types
    if ASR_ERROR in types:
        yield (
            "Stimuli of the type asr_error are a recogniser's real errors. They are hard speech, "
            "and nothing confirmed them: where a transcript is wrong, they score backwards."
        )
    if builder.asr and types != (ASR_ERROR,):
        yield (
            f"{builder.asr.name} confirmed each key word in its clip. That leaves out hard speech, "
            "and favours models that hear as it does."
        )
    elif corpus.kind == "calls" and not builder.asr:
        yield (
            "No key word was confirmed, and a wrong one scores a model backwards. Unless people "
            "wrote the transcripts, add --asr or run alme build review."
        )


def _notes(made: Sequence[BuiltStimulus], corpus: Corpus) -> Iterator[str]:
    rows = [one.row for one in made]
    speakers = {row.speaker_id for row in rows if row.speaker_id}
    sentences = {row.ref_text for row in rows}
    yield f"As built: {len(sentences):,} distinct sentences and {len(speakers):,} known speakers."
    yield "No language model made a flip. Any question or review by a model is model-labelled."
    if corpus.kind == "Common Voice":
        yield "The recordings are by Mozilla Common Voice's volunteers. Models may have heard them."
    if corpus.kind == "sentences":
        voiced = "The speech is synthetic, and each voice counts as a speaker."
        yield voiced if speakers else "There is no audio: run the set with -T speech=tts."
    elif unknown := sum(not row.speaker_id for row in rows):
        yield f"{unknown:,} stimuli have no speaker, so intervals may be too narrow."
    if 0 < len(speakers) < MANY_CLUSTERS:
        yield f"With under {MANY_CLUSTERS} speakers, intervals are rough."
