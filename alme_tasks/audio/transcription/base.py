"""The base class of speech recognisers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from alme_tasks.audio.decode import Waveform

# One step of 16-bit audio. Whisper invents words for a clip that never passes it.
SILENCE = 1 / 32767


class Transcript(NamedTuple):
    text: str
    cut_off: bool = False
    """It reached the cap on tokens, as a loop does."""


def base_language(language: str | None) -> str | None:
    """A code such as `zh-CN`, in lower case and without its region."""
    return language.strip().lower().replace("_", "-").partition("-")[0] if language else None


class Transcriber(ABC):
    """A speech recogniser. It loads nothing until it is used, and threads may share it."""

    name: str
    """The `asr` value that chooses it. It holds no address and no key, so a log may record it."""

    workers: int = 1
    """How many batches are worth running at once."""

    @property
    def batch_size(self) -> int:
        """How many clips are worth passing to `transcribe_batch` at once."""
        return 1

    @property
    @abstractmethod
    def settings(self) -> tuple[object, ...]:
        """All that a transcript depends on, besides the audio and its language."""

    def transcribe(self, samples: Waveform, language: str | None) -> str:
        """What is said in a clip of any length. Nothing is cached.

        Args:
            samples: The clip. Digital silence gives an empty string.
            language: A code such as `EN` or `zh-CN`. None has the recogniser detect it.
        """
        return self.transcribe_batch([samples], language)[0]

    def transcribe_batch(self, clips: Sequence[Waveform], language: str | None) -> list[str]:
        """`transcribe` for several clips in one language."""
        audible = [i for i, clip in enumerate(clips) if np.abs(clip).max(initial=0.0) > SILENCE]
        code = base_language(language)
        texts = self._recognise([clips[i] for i in audible], code) if audible else []
        heard = dict(zip(audible, texts, strict=True))
        return [heard.get(i, "").strip() for i in range(len(clips))]

    def transcribe_prompted(
        self, samples: Waveform, language: str | None, prompt: str, max_tokens: int | None = None
    ) -> Transcript:
        """One attempt at a clip, silent or not. A server's error is raised as its client gave it.

        Args:
            samples: The clip.
            language: As for `transcribe`.
            prompt: The text that the recogniser takes as context. It may be empty.
            max_tokens: The longest transcript, where the recogniser has such a setting.
        """
        raise NotImplementedError(f"{self.name} takes no prompt.")

    def release(self) -> None:  # noqa: B027
        """Free what is loaded. It is loaded again when it is next needed."""

    @abstractmethod
    def _recognise(self, clips: Sequence[Waveform], language: str | None) -> list[str]:
        """Transcribe audible clips. The language is in lower case and has no region."""
