"""Flips of the values that callers give: digit strings, amounts, dates and times, and names."""
