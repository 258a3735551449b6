"""Which topics are one. Each function gives a table of groups by topics, with 1 for a member."""

import numpy as np

from .batches import Dense, Sparse

_SAME_TERMS = 0.6
_SAME_COMPANY = 0.6
_LEADING = 0.7
_LEAST_SIGNAL = 0.3
_BACKGROUND = 0.75


def by_terms(topics: Dense) -> Dense:
    """Near-duplicates, as when both streams found the same topic."""
    return _groups(topics @ topics.T, _SAME_TERMS)


def by_company(topics: Dense, members: Sparse, pooled: Sparse) -> Dense:
    """Topics whose items are alike apart from the leading terms that sorted them.

    A subject that NMF has cut in two leaves halves whose other words are the same.
    """
    sizes = np.maximum(members.sum(axis=1), 1)[:, None]
    company = (members @ pooled).toarray() / sizes - _BACKGROUND * pooled.mean(axis=0)
    company = np.maximum(company, 0)
    # Chance lengthens the mean of a few items, which would make small topics look unalike.
    chance = (members @ pooled.power(2)).toarray() / sizes**2
    second, first = np.sort(np.pad(topics, ((0, 0), (1, 0))), axis=1)[:, -2:].T
    leading = topics >= np.maximum(_LEADING * first, second)[:, None]
    company[leading] = chance[leading] = 0
    squares, signals = company**2 @ ~leading.T, (company**2 - chance) @ ~leading.T
    lengths = np.sqrt(np.maximum(signals, _LEAST_SIGNAL * squares) + 1e-12)
    return _groups(company @ company.T / (lengths * lengths.T), _SAME_COMPANY)


def _groups(alike: Dense, least: float) -> Dense:
    """Average-linkage clusters. SciPy's would add a third of a second to every start."""
    groups = np.eye(len(alike), dtype=np.float32)
    alike = alike.astype(np.float64)
    np.fill_diagonal(alike, -np.inf)
    while alike.max() >= least:
        pair = list(divmod(int(alike.argmax()), len(alike)))
        kept, gone = pair
        sizes = groups[pair].sum(axis=1, keepdims=True)
        alike[kept] = alike[:, kept] = (sizes * alike[pair]).sum(axis=0) / sizes.sum()
        alike[gone] = alike[:, gone] = -np.inf
        groups[kept] += groups[gone]
        groups[gone] = 0
    merged: Dense = groups[groups.any(axis=1)]
    return merged
