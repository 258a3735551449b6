"""All that one period hands to the next. Its size does not grow with the history."""

import zlib
from collections.abc import Mapping, Sequence
from heapq import nlargest
from typing import NamedTuple

import numpy as np
import orjson

from .batches import Dense

_TERMS_A_TOPIC = 50
_RATES = 1000


class State(NamedTuple):
    """Terms are held by name, since every period has its own vocabulary."""

    topics: Sequence[Mapping[str, float]] = ()
    social_rates: Mapping[str, float] = {}

    @classmethod
    def of(cls, memory: Dense, terms: Sequence[str], social_rates: Mapping[str, float]) -> "State":
        topics = []
        for row in memory:
            used = np.flatnonzero(row)
            strongest = used[np.argsort(-row[used], kind="stable")[:_TERMS_A_TOPIC]]
            topics.append({terms[column]: round(float(row[column]), 6) for column in strongest})
        commonest = nlargest(_RATES, social_rates, key=social_rates.__getitem__)
        return cls(topics, {term: round(social_rates[term], 7) for term in commonest})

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
