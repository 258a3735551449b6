"""The factorisation's settings, and the two presets."""

from typing import NamedTuple


class Settings(NamedTuple):
    common: int  # at most this many topics of a batch are tied to the topics so far
    distinct: int  # and at most this many are kept apart from them
    alpha: float
    beta: float
    steps: int
    terms: int


PRESETS = {
    "default": Settings(common=10, distinct=15, alpha=0.1, beta=0.1, steps=8, terms=4000),
    "paper": Settings(common=2, distinct=3, alpha=1000.0, beta=0.1, steps=100, terms=3000),
}
LARGEST_SEED = 2**32 - 1
