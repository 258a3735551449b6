"""A period's two streams as TF-IDF matrices over the period's own terms."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from . import copies, words
from .results import Item

Dense: TypeAlias = NDArray[np.floating[Any]]
Sparse: TypeAlias = Any  # scipy.sparse.csr_array


class Cleaned(NamedTuple):
    """The items that say something of their own, and which terms each has (0 or 1)."""

    items: list[Item]
    terms: list[str]
    presence: Sparse
    written_rates: Dense  # the share of those items with each term, boilerplate included


class Batch(NamedTuple):
    items: list[Item]
    matrix: Sparse  # one row per item, of length 1 before rare terms were left out

    def rates(self) -> Dense:
        """The share of items with each term."""
        return np.bincount(self.matrix.indices, minlength=self.matrix.shape[1]) / len(self.items)


def clean(items: Sequence[Item]) -> Cleaned:
    items = sorted(items)
    found = words.split(items)
    presence = _presence(found, copies.original(found), len(items))
    usable = np.flatnonzero(np.diff(presence.indptr))
    written = _presence(found, np.flatnonzero(found.is_term[found.numbers]), len(items))[usable]
    rates = written.sum(axis=0) / max(len(usable), 1)
    return Cleaned([items[i] for i in usable], found.spellings, presence[usable], rates)


def _presence(found: words.Words, places: NDArray[np.intp], items: int) -> Sparse:
    rows = np.cumsum(found.numbers == words.END)[places]
    entries = (np.ones(len(rows), np.float32), (rows, found.numbers[places]))
    presence = sparse.csr_array(entries, shape=(items, len(found.spellings)))
    presence.data[:] = 1
    return presence


def weigh(streams: Sequence[Cleaned], most_terms: int) -> tuple[list[str], list[Batch]]:
    """The terms, and each stream's batch. The streams count equally, whatever their sizes."""
    numbering: dict[str, int] = {}
    numbers = [
        np.array([numbering.setdefault(t, len(numbering)) for t in s.terms]) for s in streams
    ]
    counts = np.zeros((len(streams), len(numbering)))
    for row, stream, own in zip(counts, streams, numbers, strict=True):
        row[own] = stream.presence.sum(axis=0)
    per_item = 1 / np.array([len(stream.items) for stream in streams])
    # A single use counts for little, or a small stream's stray words would fill the list.
    merit = per_item @ np.maximum(counts - 0.9, 0)
    chosen = largest(merit * (counts.sum(axis=0) > 1), most_terms)
    idf = (1 - np.log(per_item @ counts[:, chosen] / len(streams))).astype(np.float32)
    columns = np.full(len(numbering), -1)
    columns[chosen] = np.arange(len(chosen))
    spellings = list(numbering)
    weighed = [_batch(s, columns[own], idf) for s, own in zip(streams, numbers, strict=True)]
    return [spellings[number] for number in chosen], weighed


def _batch(stream: Cleaned, column: NDArray[np.intp], idf: Dense) -> Batch:
    known = np.flatnonzero(column >= 0)
    weights = (idf[column[known]], (known, column[known]))
    matrix = stream.presence @ sparse.csr_array(weights, shape=(len(column), len(idf)))
    # Rare terms count towards an item's length, or one familiar word would be all it says.
    sizes = np.diff(matrix.indptr)
    rare = np.diff(stream.presence.indptr) - sizes
    lengths = np.sqrt(matrix.power(2).sum(axis=1) + rare * idf.max(initial=1) ** 2)
    matrix.data /= np.repeat(lengths, sizes).astype(np.float32)
    return Batch(stream.items, matrix)


def largest(values: Dense, most: int) -> list[int]:
    """The places of the largest positive values, largest first; ties go to the earlier."""
    places = np.flatnonzero(values > 0)
    if len(places) > most:
        places = places[values[places] >= np.partition(values[places], -most)[-most]]
    return list(places[np.argsort(-values[places], kind="stable")[:most]].tolist())
