"""The parameters of `mena`, checked."""

from typing import Self

from pydantic import field_validator, model_validator

from alme_tasks.assembly.options import Options, Typed
from alme_tasks.common.errors import one_of
from alme_tasks.datasets.triplets import TripletSet, load_triplets
from alme_tasks.datasets.triplets.trials import Modality
from alme_tasks.prompts.mena import MODALITIES


class TripletOptions(Options, frozen=True):
    """docs/triplets.md gives their meanings."""

    split: Typed = None
    modality: Modality = "text"
    language: Typed = None

    @field_validator("modality", mode="before")
    @classmethod
    def _listed(cls, modality: object) -> str:
        return one_of("modality", modality, MODALITIES)

    @model_validator(mode="after")
    def _noise_needs_speech(self) -> Self:
        degrades = self.noise or self.rt60 or self.line or self.packet_loss
        if self.modality == "text" and (degrades or self.snr_db is not None):
            raise ValueError(
                "snr_db, noise, rt60, line and packet_loss apply to speech: "
                "also set -T modality=speech or joint."
            )
        return self

    def load(self) -> TripletSet:
        """The set that these options name."""
        dataset = self.dataset or "demo"
        return load_triplets(f"{dataset}:{self.split}" if self.split else dataset, self.language)
