"""The parts of a request, and its place in an Inspect conversation."""
