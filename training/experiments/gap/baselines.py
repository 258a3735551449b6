"""Joint ONMF and the paper's three baselines, each giving one batch's factors after another.

All share one solver, one start and the paper's settings, so that only the method differs.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse
from scipy.optimize import linear_sum_assignment

from newsgauge.topics import anchors, joint
from newsgauge.topics.batches import Dense, Sparse
from newsgauge.topics.joint import Factors
from newsgauge.topics.settings import PRESETS

PAPER = PRESETS["paper"]
_TOPICS = PAPER.common + PAPER.distinct


def joint_onmf(batches: Sequence[Sparse]) -> Iterator[Factors]:
    memory = np.zeros((0, batches[0].shape[1]), np.float32)
    for batch in batches:
        factors = joint.factorise(batch, memory, PAPER, seed=0)
        memory = joint.advance(memory, batch, factors)
        yield factors


def snmf(batches: Sequence[Sparse]) -> Iterator[Factors]:
    """NMF refitted on everything so far."""
    old = None
    for count, batch in enumerate(batches, 1):
        everything = sparse.vstack(batches[:count], format="csr")
        new, _ = _nmf(everything, anchors.starts(everything, _TOPICS))
        yield _closest_are_common(new if old is None else old, new, batch)
        old = new


def onmf(batches: Sequence[Sparse]) -> Iterator[Factors]:
    """NMF of the topics so far, each as long as it is strong, stacked on the batch."""
    memory = np.zeros((0, batches[0].shape[1]), np.float32)
    for batch in batches:
        stack = sparse.vstack([sparse.csr_array(memory), batch], format="csr")
        new, loadings = _nmf(stack, anchors.starts(batch, _TOPICS))
        yield _closest_are_common(joint.unit(memory) if len(memory) else new, new, batch)
        memory = new * np.linalg.norm(loadings, axis=1, keepdims=True)


def pseudo_deflation(batches: Sequence[Sparse]) -> Iterator[Factors]:
    """Joint NMF of everything so far and the batch, one pair of distinct topics at a time.

    After each pair, the items that belong to it are set aside, and the rest are fitted again with
    one common topic fewer.
    """
    for count, batch in enumerate(batches):
        sides = [sparse.vstack(batches[: count or 1], format="csr"), batch]
        topics = [anchors.starts(batch, _TOPICS) for _ in sides]
        distinct: list[list[Dense]] = [[], []]
        for _ in range(PAPER.distinct):
            loadings = _tie_all_but_last(sides, topics)
            for side in (0, 1):
                distinct[side].append(topics[side][-1])
                rest = loadings[side].argmax(axis=0) < len(topics[side]) - 1
                sides[side], topics[side] = sides[side][rest], topics[side][:-1].copy()
        old, new = (np.vstack([topics[side], *distinct[side]]) for side in (0, 1))
        yield Factors(old, new, _fit(batch, new), PAPER.common)


def _tie_all_but_last(sides: Sequence[Sparse], topics: Sequence[Dense]) -> list[Dense]:
    loadings = [np.zeros((len(topics[0]), side.shape[0]), np.float32) for side in sides]
    pull = np.array([2 * PAPER.alpha] * (len(topics[0]) - 1) + [-PAPER.beta], np.float32)[:, None]
    for _ in range(PAPER.steps):
        for side, own, other, weights in zip(sides, topics, topics[::-1], loadings, strict=True):
            joint.descend(weights, own @ own.T, (side @ own.T).T)
            target = (side.T @ weights.T).T + pull * other
            joint.descend(own, weights @ weights.T, target, unit_rows=True)
    return loadings


def _nmf(matrix: Sparse, topics: Dense) -> tuple[Dense, Dense]:
    loadings = np.zeros((len(topics), matrix.shape[0]), np.float32)
    joint.refine(matrix, topics, loadings, PAPER.steps)
    return topics, loadings


def _fit(batch: Sparse, topics: Dense) -> Dense:
    loadings = np.zeros((len(topics), batch.shape[0]), np.float32)
    for _ in range(20):
        joint.descend(loadings, topics @ topics.T, (batch @ topics.T).T)
    return loadings


def _closest_are_common(old: Dense, new: Dense, batch: Sparse) -> Factors:
    likeness = old @ new.T
    rows, columns = linear_sum_assignment(likeness, maximize=True)
    order = np.argsort(-likeness[rows, columns])
    new = new[columns[order]]
    return Factors(old[rows[order]], new, _fit(batch, new), PAPER.common)


METHODS = {
    "joint ONMF": joint_onmf,
    "SNMF": snmf,
    "ONMF": onmf,
    "pseudo-deflation": pseudo_deflation,
}
