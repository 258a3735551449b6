"""From each batch's topics to one set for the period, and the items that belong to each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from . import merging
from .batches import Batch, Dense, Sparse
from .joint import unit

_LEAST_FIT = 0.12
_LEAST_MEMBERS = 5
_ROUNDS = 2
_SAME_SENSE = 0.5
_STANDARD_ERRORS = 3


class Membership(NamedTuple):
    """For each item: its topic, or -1 if none fits, and its cosine with it."""

    topic: NDArray[np.intp]
    fit: Dense

    def table(self, topics: int, weights: Dense | None = None) -> Sparse:
        """Topics by items, with 1 or the item's weight for a member."""
        member = self.topic >= 0
        values = np.ones(member.sum(), np.float32) if weights is None else weights[member]
        entries = (values, self.topic[member], np.concatenate([[0], np.cumsum(member)]))
        return sparse.csc_array(entries, shape=(topics, len(member))).tocsr()

    def counts(self, topics: int) -> NDArray[np.intp]:
        return np.bincount(self.topic + 1, minlength=topics + 1)[1:]


def settle(topics: Dense, batches: Sequence[Batch]) -> tuple[int, list[Membership]]:
    """Merge the topics that are one and fit both batches to them: how many, and their members."""
    sizes = np.array([len(batch.items) for batch in batches])
    # Between every item and every stream counting the same: a small one is heard, not its noise.
    weights = np.repeat(sizes**-0.5, sizes).astype(np.float32)
    pooled = sparse.vstack([batch.matrix for batch in batches], format="csr")
    topics = unit(merging.by_terms(topics) @ topics)
    members = _best(pooled @ topics.T)
    for _ in range(2):
        groups = merging.by_company(topics, members.table(len(topics)), pooled)
        members = members._replace(topic=np.append(groups.argmax(axis=0), -1)[members.topic])
        for _ in range(_ROUNDS):
            topics, members = _refit(pooled, weights, members)
    members = _without_namesakes(pooled, sizes, topics, members)
    parts = (np.split(column, sizes[:1]) for column in members)
    return len(topics), [Membership(*part) for part in zip(*parts, strict=True)]


def _best(cosines: Dense) -> Membership:
    best = cosines.argmax(axis=1)
    fit = cosines[np.arange(len(best)), best]
    return Membership(np.where(fit >= _LEAST_FIT, best, -1), fit)


def _refit(pooled: Sparse, weights: Dense, members: Membership) -> tuple[Dense, Membership]:
    """Make each topic the sum of its members, and give each item the topic that fits it best.

    An item is judged against its topic without itself in it. Otherwise a few unrelated items
    would hold together as a topic of whichever stream they were found in.
    """
    count = int(members.topic.max(initial=0)) + 1
    weights = weights * members.fit
    sums = (members.table(count, weights) @ pooled).toarray()
    products, squares = pooled @ sums.T, (sums**2).sum(axis=1)
    cosines = products / np.sqrt(np.maximum(squares, 1e-12))

    items = np.flatnonzero(members.topic >= 0)
    own, weight = members.topic[items], weights[items]
    itself = weight * pooled.power(2).sum(axis=1)[items]
    others = products[items, own] - itself
    length = np.sqrt(np.maximum(squares[own] - weight * (2 * others + itself), 1e-12))
    cosines[items, own] = others / length

    counts = members.counts(count)
    kept = counts >= min(_LEAST_MEMBERS, counts.max())
    return unit(sums[kept]), _best(cosines[:, kept])


def _without_namesakes(
    pooled: Sparse, sizes: NDArray[np.intp], topics: Dense, members: Membership
) -> Membership:
    """Leave out the items that share a topic's word but not its subject.

    Posts about shops that are open do not use the topic of the Australian Open. That shows in the
    rest of their words, which fit the topic far worse than the rest of the other stream's do.
    """
    terms = np.diff(pooled.indptr)
    rows = np.repeat(np.arange(len(terms)), terms)
    largest = np.zeros_like(members.fit)
    np.maximum.at(largest, rows, pooled.data * topics[members.topic[rows], pooled.indices])
    rest = np.maximum(members.fit - largest, 0)

    # One cell per stream and topic; each stream's first is for the items with no topic.
    width = len(topics) + 1
    cell = np.repeat([1, width + 1], sizes) + members.topic
    counts = np.bincount(cell, minlength=2 * width).reshape(2, width)

    def mean(values: Dense) -> Dense:
        return np.bincount(cell, values, 2 * width).reshape(2, width) / np.maximum(counts, 1)

    # The first favours long items and the second short ones, so both must be low.
    whole, per_term = mean(rest), mean(rest / np.sqrt(np.maximum(terms - 1, 1)))
    low = (whole < _SAME_SENSE * whole[::-1]) & (per_term < _SAME_SENSE * per_term[::-1])
    error = np.sqrt((np.maximum(mean(rest**2) - whole**2, 0) / np.maximum(counts, 1)).sum(axis=0))
    clear = (whole[::-1] - whole > _STANDARD_ERRORS * error) & (counts[::-1] >= _LEAST_MEMBERS)
    namesake = (low & clear).ravel()[cell] & (rest < whole[::-1].ravel()[cell])
    return members._replace(topic=np.where(namesake, -1, members.topic))
