"""Read the answer in a model's reply, in any form but with no guess. See scorers/replies.md."""

from alme_tasks.scorers.replies.choice import MATCH_RULES, read_choice
from alme_tasks.scorers.replies.reading import Reading, Reason
from alme_tasks.scorers.replies.verdict import read_verdict

READER_VERSION = 2
"""Rises when the same reply may be read differently."""

__all__ = ["MATCH_RULES", "READER_VERSION", "Reading", "Reason", "read_choice", "read_verdict"]
