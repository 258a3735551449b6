"""A topic as people read it: its terms and examples."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

import numpy as np

from .batches import Batch, Dense
from .results import Example, Side
from .shares import Membership

_TERMS = 10
_EXAMPLES = 3
_EXAMPLE_CHARACTERS = 280
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def telling_terms(
    terms: Sequence[str], batches: Sequence[Batch], members: Sequence[Membership], topics: int
) -> list[list[str]]:
    """For each topic, the terms that most set its items apart from the others."""
    inside, overall = np.zeros((topics, len(terms))), np.zeros(len(terms))
    counts, share = np.zeros_like(inside), np.zeros((topics, 1))
    for batch, membership in zip(batches, members, strict=True):
        presence, table = batch.matrix.sign(), membership.table(topics)
        found = (table @ presence).toarray()
        counts += found
        inside += np.maximum(found - 1, 0) / len(batch.items)
        overall += presence.sum(axis=0) / len(batch.items)
        share += table.sum(axis=1)[:, None] / len(batch.items)
    expected = np.minimum(share / 2, 0.5) * overall
    weight = inside * np.log(np.maximum(inside / np.maximum(expected, 1e-12), 1))
    return [[terms[column] for column in _strongest(row)] for row in weight]


def _strongest(weights: Dense) -> list[int]:
    columns = np.flatnonzero(weights)
    columns = columns[np.argsort(-weights[columns], kind="stable")[:_TERMS]]
    # Where a topic has few terms of its own, chance words do not make up the number.
    return [int(c) for c in columns if weights[c] >= 0.1 * weights[columns[:3]][-1]]


def examples(side: Side, batch: Batch, members: Membership, topic: int) -> list[Example]:
    """The items that fit best, preferring those that say more than the leading term."""
    rows = np.flatnonzero(members.topic == topic)
    sizes = batch.matrix.indptr[rows + 1] - batch.matrix.indptr[rows]
    merit = members.fit[rows] * np.sqrt(np.minimum(sizes, 8))
    found = []
    for row in rows[np.argsort(-merit, kind="stable")[:_EXAMPLES]]:
        item = batch.items[row]
        text = " ".join((item.title or item.text).split())
        if len(text) > _EXAMPLE_CHARACTERS:
            text = f"{text[: _EXAMPLE_CHARACTERS - 1]}…"
        published = (_EPOCH + timedelta(seconds=item.seconds)).isoformat().replace("+00:00", "Z")
        source, url = item.source or None, item.url or None
        found.append(Example(side=side, text=text, published=published, source=source, url=url))
    return found
