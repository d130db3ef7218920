"""A set of triplets and a modality become the plan of the task `mena`."""

import re
from collections.abc import Mapping

from alme_tasks.assembly.context import check_active_model, tell
from alme_tasks.assembly.plan import TaskPlan, announced, describe_clusters
from alme_tasks.assembly.trials import CHARACTERS_A_SECOND
from alme_tasks.assembly.triplet_options import TripletOptions
from alme_tasks.common.errors import CodedWarning, InputError
from alme_tasks.common.seeding import digest
from alme_tasks.datasets.clips import clip_warnings
from alme_tasks.datasets.images import CheckedImage
from alme_tasks.datasets.order import fair_order
from alme_tasks.datasets.triplets import Triplet, TripletSet, TripletTrial
from alme_tasks.datasets.triplets.media import Spoken, triplet_images, triplet_speech
from alme_tasks.formats.three_verdicts import ThreeVerdicts
from alme_tasks.measurement.measures import CONTRASTIVE_INSTABILITY
from alme_tasks.measurement.record import TripletRecord
from alme_tasks.prompts.mena import triplet_prompt
from alme_tasks.providers.audio_window import long_clips

BLIND_WARNING = CodedWarning(
    "blind_set",
    "This set has no labels, so the run gives no metrics. For its predictions, run: "
    "alme data submission LOG --output prediction.csv",
)
_NAMES_CLIPS = re.compile("audio|clip|speech|recording|wav|mp3")


def plan_triplets(options: TripletOptions) -> TaskPlan:
    """Check all that can be checked, cheapest first."""
    prompt = triplet_prompt(options.modality, options.prompts)
    degradation, has_speech = options.degradation, options.modality != "text"
    check_active_model(audio=has_speech, images=True)

    triplets = options.load()
    if triplets.licence:
        tell(triplets.licence)
    if triplets.blind and options.precision:
        raise InputError(f"{triplets.name} has no labels, so no interval. Leave out precision.")
    speech = (
        triplet_speech(triplets, options.tts, options.voice, options.seed) if has_speech else {}
    )
    images = triplet_images(triplets)
    rows = fair_order(
        triplets.rows,
        options.seed,
        key=lambda row: row.id,
        strata=(lambda row: row.country or "", lambda row: row.category or ""),
    )
    trials = [_trial(row, triplets, options, images[row.id], speech.get(row.id)) for row in rows]

    record = TripletRecord(
        task="mena",
        measure=CONTRASTIVE_INSTABILITY.name,
        language=triplets.language,
        dataset=triplets.name,
        dataset_kind=triplets.kind,
        dataset_hash=triplets.content_hash,
        blind=triplets.blind,
        licence=triplets.licence,
        image_hash=digest({trial.triplet_id: trial.image_hash for trial in trials}),
        audio_hash=_audio_hash(trials) if has_speech else None,
        audio_seconds=round(sum(_seconds(row, speech[row.id]) for row in rows if has_speech), 1),
        requests_per_sample=TripletTrial.n_requests,
        framing=prompt.framing,
        prompt_source=prompt.source,
        prompt_hash=prompt.content_hash,
        cluster_unit="triplet",
        tts=trials[0].tts,
        voice=options.voice if has_speech else None,
        **options.recorded("modality"),
    )
    warnings = [*_unread_warnings(triplets, options), *_warnings(triplets, trials, speech)]
    return TaskPlan(
        announced(record, warnings),
        trials,
        ThreeVerdicts(),
        prompt,
        degradation,
        columns=("outcome", "country", "category", *(["voice"] if has_speech else [])),
        sample_ids=[trial.sample_id for trial in trials],
        languages=[trials[0].language],
        image_bytes=sum(image.file_bytes for image in images.values()),
        has_metrics=not triplets.blind,
        long_clips=long_clips(
            (row, max(clip.seconds for clip in each.clips))
            for row, each in speech.items()
            if each.clips
        ),
    )


def _trial(
    row: Triplet,
    triplets: TripletSet,
    options: TripletOptions,
    image: CheckedImage,
    spoken: Spoken | None,
) -> TripletTrial:
    fields = row.model_dump(include={"statements", "labels", "country", "category"})
    if spoken:
        fields |= {
            "voice": spoken.voice,
            "tts": spoken.tts,
            "audio_paths": [str(clip.path) for clip in spoken.clips] or None,
            "audio_hashes": [clip.content_hash for clip in spoken.clips] or None,
        }
    return TripletTrial(
        triplet_id=row.id,
        language=triplets.language.upper(),
        modality=options.modality,
        cluster=f"triplet:{row.id}",
        seed=options.seed,
        image_path=str(image.path),
        image_hash=image.content_hash,
        **fields,
    )


def _seconds(row: Triplet, spoken: Spoken) -> float:
    """The length of a triplet's audio. It is an estimate for speech not yet synthesised."""
    if spoken.clips:
        return sum(clip.seconds for clip in spoken.clips)
    return sum(map(len, row.statements)) / CHARACTERS_A_SECOND


def _audio_hash(trials: list[TripletTrial]) -> str:
    return digest({each.triplet_id: each.audio_hashes or (each.tts, each.voice) for each in trials})


def _unread_warnings(triplets: TripletSet, options: TripletOptions) -> list[CodedWarning]:
    """Labels or clips under a name of the user's own would be passed over unseen."""
    warnings, unread = [], triplets.unread_columns
    if triplets.blind and unread:
        text = (
            f"The column(s) {', '.join(unread)} are not read. If one holds the labels, stop and "
            "name it labels."
        )
        warnings.append(CodedWarning("unread_labels", text))
    has_audio = any(row.audio for row in triplets.rows)
    clips = [name for name in unread if _NAMES_CLIPS.search(name)]
    if clips and options.modality != "text" and not (has_audio or options.tts):
        text = (
            f"The speech is synthesised, and the column(s) {', '.join(clips)} are not read. "
            "To send the set's own clips, name them audio, or audio_1 to audio_3."
        )
        warnings.append(CodedWarning("unread_clips", text))
    return warnings


def _warnings(
    triplets: TripletSet, trials: list[TripletTrial], speech: Mapping[str, Spoken]
) -> list[CodedWarning]:
    clips = (clip for spoken in speech.values() for clip in spoken.clips)
    _, few_clusters = describe_clusters(trial.cluster for trial in trials)
    return [
        *triplets.warnings,
        *([BLIND_WARNING] if triplets.blind else few_clusters),
        *clip_warnings(clips),
    ]
