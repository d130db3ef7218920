"""Build a conflict set from recordings or sentences. See docs/builders.md."""
