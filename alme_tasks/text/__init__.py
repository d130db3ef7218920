"""Text normalisation, numbers in words, and the key element. Knows nothing of rows or tasks."""
