"""The gates: is a model worse than the last, and is it good enough? See docs/compare.md."""
