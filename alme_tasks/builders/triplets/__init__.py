"""Build contrastive triplets from images. See docs/builders.md."""
