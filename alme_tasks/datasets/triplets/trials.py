"""A triplet as one sample. It is stored in the log as the sample's metadata."""

from typing import ClassVar, Literal

from alme_tasks.datasets.trials import BaseTrial
from alme_tasks.measurement.outcomes import spelt

Modality = Literal["text", "speech", "joint"]


class TripletTrial(BaseTrial, frozen=True):
    """One triplet in one modality."""

    n_requests: ClassVar[int] = 3

    triplet_id: str
    modality: Modality

    statements: tuple[str, str, str]
    labels: tuple[bool, bool, bool] | None = None
    country: str | None = None
    category: str | None = None

    image_path: str
    image_hash: str
    audio_paths: tuple[str, str, str] | None = None
    audio_hashes: tuple[str, str, str] | None = None

    @property
    def sample_id(self) -> str:
        return self.triplet_id

    @property
    def input(self) -> str:
        return " | ".join(self.statements)

    @property
    def target(self) -> str:
        return ", ".join(spelt(label) for label in self.labels or ())
