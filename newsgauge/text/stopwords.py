"""Function words, by language."""

import runpy
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

_SPACY_CODES = {"no": "nb"}


@cache
def stop_words(language: str | None) -> frozenset[str]:
    """spaCy's list for an ISO 639-1 code, casefolded; empty if it has none."""
    if not language or not language.isalpha():
        return frozenset()
    # The list is read on its own, since importing spaCy costs a second and 100 MB.
    name = f"spacy/lang/{_SPACY_CODES.get(language, language)}/stop_words.py"
    path = Path(str(distribution("spacy").locate_file(name)))
    if not path.is_file():
        return frozenset()
    return frozenset(word.casefold() for word in runpy.run_path(str(path))["STOP_WORDS"])
