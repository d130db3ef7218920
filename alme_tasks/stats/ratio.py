"""The one way to divide. It needs no numpy, which Inspect's entry point must not load."""

import math


def ratio(part: float, whole: float) -> float:
    """`part / whole`, and NaN where there is no whole: undefined is not zero."""
    return part / whole if whole else math.nan
