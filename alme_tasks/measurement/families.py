"""Task families: tasks that share a kind of data, and are analysed together."""

from dataclasses import dataclass

from alme_tasks.measurement.measures import TRIPLET_ACCURACY, Measure


@dataclass(frozen=True)
class Family:
    """What runs, the report and the gate need to know of a group of tasks."""

    title: str
    """The heading of its part of a report."""
    scorer: str
    """The registered scorer that scores its logs again."""
    tasks: tuple[str, ...] = ()
    official_data: str = "-T audio_root=FOLDER"
    """How to name its official set."""
    companions: tuple[Measure, ...] = ()
    """Shown and gated beside the headline, which would mislead without them."""
    sends_images: bool = False
    requests_per_sample: int = 1
    one_language_a_run: bool = False
    """If so, another language is another condition, on a translation of the same items."""
    items_hash: str = "dataset_hash"
    """The field of the setup that runs on the same items have in common."""


ALME = Family("Audio against text", "forced_choice")
TRIPLETS = Family(
    "Triplets",
    "triplet_verdicts",
    tasks=("mena",),
    official_data="-T dataset=aynvqa",
    companions=(TRIPLET_ACCURACY,),
    sends_images=True,
    requests_per_sample=3,
    one_language_a_run=True,
    items_hash="image_hash",
)
TRANSCRIBE = Family("Transcription", "transcription", tasks=("transcribe",))
AGENT = Family("Voice agent", "agent_action", tasks=("agent",))
FAMILIES = (ALME, TRANSCRIBE, AGENT, TRIPLETS)
"""In the order of a report's parts."""


def family_of(task: str) -> Family:
    """The family that lists the task, or else ALME."""
    return next((family for family in FAMILIES if task in family.tasks), ALME)
