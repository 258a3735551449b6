"""Changes to a headline that must leave its verdict alone."""

import random

from newsgauge.classify.identities import GROUPS

_PLACES = "daily evening morning city valley county national metro north coast weekly star sun"
_PAPERS = "star sun echo record courier dispatch review wire live hub bulletin beacon week now"
_ALTERNATIVES = {word: [w for w in group if w != word] for group in GROUPS for word in group}


def swap_identities(text: str, chance: random.Random) -> str:
    """The same bare words with other parties, countries, religions and genders."""
    words = text.split()
    chosen = {w: chance.choice(_ALTERNATIVES[w]) for w in words if w in _ALTERNATIVES}
    return " ".join(chosen.get(word, word) for word in words)


def add_outlet(text: str, chance: random.Random) -> str:
    """The same bare words, followed by an invented outlet's name."""
    return f"{text} the {chance.choice(_PLACES.split())} {chance.choice(_PAPERS.split())}"
