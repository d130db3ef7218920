"""Case folding that needs no knowledge of a language, and loads no library."""

import unicodedata


def fold_case_and_spacing(text: str) -> str:
    """Text without differences of letter case, character width or white space."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
