"""A topic as people read it: its terms and examples."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

import numpy as np

from .batches import Batch, Dense, largest
from .results import Example, Side
from .shares import Membership

_TERMS = 10
_FAINTEST = 0.07
_EXAMPLES = 3
_EXAMPLE_CHARACTERS = 280
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def telling_terms(
    batches: Sequence[Batch], members: Sequence[Membership], common: Sequence[bool]
) -> list[list[int]]:
    """For each topic, the columns of the terms that most set its items apart from the others."""
    inside, overall, share = [], [], []
    for batch, membership in zip(batches, members, strict=True):
        found = (membership.table(len(common)) @ batch.matrix.sign()).toarray()
        inside.append(np.maximum(found - 1, 0) / len(batch.items))
        overall.append(batch.rates())
        share.append(membership.counts(len(common)) / len(batch.items))
    seen = np.sum(inside, axis=0)
    expected = np.outer(np.minimum(np.mean(share, axis=0), 0.5), np.sum(overall, axis=0))
    # A common topic is named mostly by what both streams say.
    shared = seen / 4 + np.sqrt(inside[0] * inside[1])
    weight = np.where(np.array(common)[:, None], shared, seen)
    weight *= np.log(np.maximum(seen / np.maximum(expected, 1e-12), 1))
    return [_strongest(row) for row in weight]


def _strongest(weights: Dense) -> list[int]:
    columns = largest(weights, _TERMS)
    # Where a topic has few terms of its own, chance words do not make up the number.
    least = _FAINTEST * weights[columns[:3]].min(initial=np.inf)
    return [column for column in columns if weights[column] >= least]


def examples(side: Side, batch: Batch, members: Membership, topic: int) -> list[Example]:
    """The items that fit best, preferring those that say more than the leading term."""
    rows = np.flatnonzero(members.topic == topic)
    sizes = batch.matrix.indptr[rows + 1] - batch.matrix.indptr[rows]
    merit = members.fit[rows] * np.sqrt(np.minimum(sizes, 8))
    found = []
    for row in rows[largest(merit, _EXAMPLES)]:
        item = batch.items[row]
        text = " ".join((item.title or item.text).split())
        if len(text) > _EXAMPLE_CHARACTERS:
            text = f"{text[: _EXAMPLE_CHARACTERS - 1]}…"
        published = (_EPOCH + timedelta(seconds=item.seconds)).isoformat().replace("+00:00", "Z")
        source, url = item.source or None, item.url or None
        found.append(Example(side=side, text=text, published=published, source=source, url=url))
    return found
