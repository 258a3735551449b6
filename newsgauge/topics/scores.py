"""The paper's three scores of a factorised batch."""

from typing import NamedTuple

import numpy as np

from .batches import Dense, Sparse
from .joint import Factors

_SMOOTHING = 1e-8


class Scores(NamedTuple):
    cscore: float
    dscore: float
    re: float


def score(batch: Sparse, factors: Factors) -> Scores:
    old, new, loadings, common = factors
    return Scores(
        float(((old[:common] - new[:common]) ** 2).sum()) / common,
        _divergence(old[common:], new[common:]),
        _error(batch, loadings, new),
    )


def _divergence(old: Dense, new: Dense) -> float:
    """The mean over pairs of KL(p|q) + KL(q|p), halved."""
    p, q = _distributions(old), _distributions(new)
    log_p, log_q = np.log(p), np.log(q)
    own = (p * log_p).sum(axis=1).mean() + (q * log_q).sum(axis=1).mean()
    return float(own - (p @ log_q.T).mean() - (log_p @ q.T).mean()) / 2


def _distributions(topics: Dense) -> Dense:
    smoothed = topics.astype(np.float64) + _SMOOTHING
    shares: Dense = smoothed / smoothed.sum(axis=1, keepdims=True)
    return shares


def _error(batch: Sparse, loadings: Dense, topics: Dense) -> float:
    """|U - W Q|, without forming W Q."""
    cross = ((batch @ topics.T).T * loadings).sum(dtype=np.float64)
    fitted = ((loadings @ loadings.T) * (topics @ topics.T)).sum(dtype=np.float64)
    return float(np.sqrt(max((batch.data**2).sum(dtype=np.float64) - 2 * cross + fitted, 0)))
