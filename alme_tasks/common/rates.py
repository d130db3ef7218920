"""How a rate is rounded, wherever it is printed."""

import math


def rounded(share: float) -> float:
    """To three places, as Inspect prints it. Scaling first would make 16.2% of its 0.163."""
    return round(float(share), 3)  # numpy's own rounding scales first


def percent(share: float) -> str:
    return "n/a" if math.isnan(share) else f"{rounded(share):.1%}"
