"""Change one element of a sentence, by rules from one data file for each language."""

from alme_tasks.builders.flips.flip import Flip
from alme_tasks.builders.flips.flipper import LONGEST_SENTENCE, Flipper, load_flipper
from alme_tasks.builders.flips.sentences import read_sentences

__all__ = ["LONGEST_SENTENCE", "Flip", "Flipper", "load_flipper", "read_sentences"]
