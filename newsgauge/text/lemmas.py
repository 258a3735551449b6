"""Content words in their dictionary form, by spaCy's lookup tables and stop words.

The tables are read directly: importing spaCy also imports PyTorch wherever that is installed.
"""

import gzip
import json
import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from .stopwords import stop_words

NUMBER = "#"

_CONTRACTION = re.compile(r"\b[a-z]+n['’]t\b|['’](?:ll|re|ve)\b")
_TOKEN = re.compile(r"([^\W\d_]{2,})|\d+(?:[.,]\d+)*")


def tokens(text: str) -> list[str]:
    """Casefolded words without punctuation or contractions, and NUMBER for each number."""
    text = unicodedata.normalize("NFKC", text).casefold()
    if "'" in text or "’" in text:
        text = _CONTRACTION.sub(" ", text)
    return [word or NUMBER for word in _TOKEN.findall(text)]


def lemmatise(words: Iterable[str], language: str | None) -> list[str]:
    """The lemmas of those tokens that are not stop words."""
    table, stop = lemma_table(language), stop_words(language)
    found = (table.get(word, word) for word in words if word not in stop)
    return [lemma for lemma in found if lemma not in stop]


def lemmas(texts: Iterable[str], language: str | None) -> list[list[str]]:
    """Each text's lemmas, without stop words or numbers."""
    return [lemmatise(filter(NUMBER.__ne__, tokens(text)), language) for text in texts]


@cache
def lemma_table(language: str | None) -> dict[str, str]:
    """Lemmas by casefolded form, for an ISO 639-1 code; empty if spaCy has no table for it."""
    name = f"spacy_lookups_data/data/{'nb' if language == 'no' else language}_lemma_lookup.json.gz"
    path = Path(str(distribution("spacy-lookups-data").locate_file(name)))
    if not path.is_file():
        return {}
    table: dict[str, str] = {}
    for form, entry in json.loads(gzip.decompress(path.read_bytes())).items():
        lemma = entry if isinstance(entry, str) else entry[0]
        if form.islower() or form.casefold() not in table:
            table[form.casefold()] = lemma.casefold()
    return table
