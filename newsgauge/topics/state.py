"""All that one period hands to the next. Its size does not grow with the history."""

import zlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import orjson

from .batches import Cleaned, Dense, largest

_TERMS_A_TOPIC = 50
_RATES = 1000


class State(NamedTuple):
    """Terms are held by name, since every period has its own vocabulary."""

    topics: Sequence[Mapping[str, float]] = ()
    social_rates: Mapping[str, float] = {}

    @classmethod
    def of(cls, terms: Sequence[str], memory: Dense, posts: Cleaned) -> "State":
        topics = [_largest(terms, row, _TERMS_A_TOPIC) for row in memory]
        # Wording left out as boilerplate now must not look like growth in the next period.
        return cls(topics, _largest(posts.terms, posts.written_rates, _RATES))

    def rates(self, terms: Sequence[str]) -> list[float]:
        """The share of the last period's posts with each term, or the most it can have been."""
        rarest = min(self.social_rates.values(), default=1.0)
        return [self.social_rates.get(term, rarest) for term in terms]

    def memory(self, terms: Sequence[str]) -> Dense:
        """The topics so far over `terms`, without those that have none of them."""
        columns = {term: column for column, term in enumerate(terms)}
        memory = np.zeros((len(self.topics), len(terms)), np.float32)
        for row, topic in zip(memory, self.topics, strict=True):
            for term in topic.keys() & columns.keys():
                row[columns[term]] = topic[term]
        return memory[memory.any(axis=1)]

    def to_bytes(self) -> bytes:
        return zlib.compress(orjson.dumps(tuple(self)))

    @classmethod
    def from_bytes(cls, stored: bytes) -> "State":
        return cls(*orjson.loads(zlib.decompress(stored)))


def _largest(terms: Sequence[str], values: Dense, most: int) -> dict[str, float]:
    columns = largest(values, most)
    rounded = values[columns].astype(np.float64).round(7)
    return dict(zip([terms[column] for column in columns], rounded.tolist(), strict=True))
