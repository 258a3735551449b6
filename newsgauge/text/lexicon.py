"""The words of English news, commonest first. `training/lexicon.py` rebuilds the list."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

WORD_LIST = Path(__file__).with_name("english.txt")


class Lexicon(NamedTuple):
    """Ordinary words with their rank, and the names. All are in lower case."""

    ranks: dict[str, int]
    names: frozenset[str]


@cache
def english() -> Lexicon:
    entries = WORD_LIST.read_text(encoding="ascii").split()
    ranks = {word: rank for rank, word in enumerate(filter(str.islower, entries))}
    return Lexicon(ranks, frozenset(word.lower() for word in entries if not word.islower()))
