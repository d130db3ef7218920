"""Measurements of speed and error rates. A package, or one that pyarrow 17 installs hides it."""
