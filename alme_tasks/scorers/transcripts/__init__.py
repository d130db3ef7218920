"""Find the transcript in a reply, and judge which value it holds."""

from alme_tasks.scorers.transcripts.alternatives import Alternatives
from alme_tasks.scorers.transcripts.reading import read_bare_transcript, read_transcript

__all__ = ["Alternatives", "read_bare_transcript", "read_transcript"]
