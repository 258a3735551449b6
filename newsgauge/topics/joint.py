"""Joint online NMF. For a batch U and the topics so far H, it minimises

    1/2 |P - L H|^2 + 1/2 |U - W Q|^2 + alpha |Pc - Qc|^2 + beta sum(Pd Qd^T)

over non-negative factors, with the rows of P = [Pc; Pd] and Q = [Qc; Qd] of length 1. Each update
is the exact minimum for one row. No dense matrix is larger than topics by items or by terms.
"""

from typing import NamedTuple

import numpy as np

from . import anchors
from .batches import Dense, Sparse
from .settings import Settings

_FADING = 0.7
_MEMORY_STEPS = 3
_JITTER = 1e-6  # the start comes from the data: the seed only breaks ties


class Factors(NamedTuple):
    """The first `common` rows of `old` and `new` are the common topics."""

    old: Dense  # P
    new: Dense  # Q
    loadings: Dense  # W, transposed
    common: int


def factorise(batch: Sparse, memory: Dense, settings: Settings, seed: int) -> Factors:
    """`memory` is H, each row as long as its topic is strong. With none, this is plain NMF."""
    new = anchors.starts(batch, settings.common + settings.distinct)
    new = unit(new + _JITTER * np.random.default_rng(seed).random(new.shape, np.float32))
    loadings = np.zeros((len(new), batch.shape[0]), np.float32)
    if not len(memory) or not len(new):
        refine(batch, new, loadings, settings.steps)
        return Factors(new[:0], new, loadings, 0)

    known = unit(memory)
    common = max(1, round(len(new) * settings.common / (settings.common + settings.distinct)))
    new, old = _pair(new, known, common)
    mixture, overlap = np.zeros((len(known), len(old)), np.float32), known @ known.T
    tie, by_term = np.float32(2 * settings.alpha), batch.T

    def pull(other: Dense) -> Dense:
        apart = -settings.beta * other[common:].sum(axis=0)
        return np.vstack([tie * other[:common], np.tile(apart, (len(other) - common, 1))])

    for _ in range(settings.steps):
        descend(loadings, new @ new.T, (batch @ new.T).T)
        target = (by_term @ loadings.T).T + pull(old)
        descend(new, loadings @ loadings.T, target, unit_rows=True)
        descend(mixture, overlap, known @ old.T)
        closest = unit(np.maximum(mixture.T @ known + pull(new), 0))
        old = np.where(closest.any(axis=1, keepdims=True), closest, old)
    descend(loadings, new @ new.T, (batch @ new.T).T)
    return Factors(old, new, loadings, common)


def _pair(new: Dense, known: Dense, common: int) -> tuple[Dense, Dense]:
    """Q with its most familiar topics first, and P: their matches, then the least matched."""
    likeness = new @ known.T
    order = np.argsort(-likeness.max(axis=1), kind="stable")
    matches = likeness[order[:common]].argmax(axis=1)
    unmatched = np.argsort(likeness.max(axis=0), kind="stable")
    return new[order], known[np.concatenate([matches, np.resize(unmatched, len(new) - common)])]


def advance(memory: Dense, batch: Sparse, factors: Factors) -> Dense:
    """The next H: NMF of the stack [H; U], from the batch's topics, with the past fading."""
    topics = factors.new.copy()
    past = np.float32(_FADING) * memory
    # As a mean over items, so that the larger stream does not drown the other.
    scale = np.float32(batch.shape[0] ** -0.5)
    before, now = np.zeros((len(topics), len(past)), np.float32), factors.loadings * scale
    for _ in range(_MEMORY_STEPS):
        overlap = topics @ topics.T
        descend(before, overlap, topics @ past.T)
        descend(now, overlap, scale * (batch @ topics.T).T)
        gram = before @ before.T + now @ now.T
        descend(topics, gram, before @ past + scale * (batch.T @ now.T).T, unit_rows=True)
    topics *= np.sqrt((before**2).sum(axis=1) + (now**2).sum(axis=1))[:, None]
    return topics


def refine(matrix: Sparse, topics: Dense, loadings: Dense, steps: int) -> None:
    """Steps of plain NMF, in place."""
    by_term = matrix.T
    for _ in range(steps):
        descend(loadings, topics @ topics.T, (matrix @ topics.T).T)
        descend(topics, loadings @ loadings.T, (by_term @ loadings.T).T, unit_rows=True)
    descend(loadings, topics @ topics.T, (matrix @ topics.T).T)


def descend(factor: Dense, gram: Dense, target: Dense, *, unit_rows: bool = False) -> None:
    """Lower 1/2 <F, gram F> - <F, target> over non-negative F, a row at a time, in place.

    Without `unit_rows`, `gram` must be that of topics of length 1.
    """
    others = gram - np.diag(gram.diagonal())
    for row, weights, wanted in zip(factor, others, np.ascontiguousarray(target), strict=True):
        best = wanted - weights @ factor
        np.maximum(best, 0, out=best)
        if not unit_rows:
            row[:] = best
        elif (squared := best @ best) > 1e-20:
            np.multiply(best, squared**-0.5, out=row)


def unit(rows: Dense) -> Dense:
    """The rows at length 1; a row of zeros stays as it is."""
    scaled: Dense = rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-12)
    return scaled
