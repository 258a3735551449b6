"""How many topics a batch holds, and where their search starts.

A term's company is the sum of the items that have it. Terms of one topic keep the same company,
so each start is the company least explained by those before it.
"""

import numpy as np

from .batches import Dense, Sparse

_CANDIDATES = 600
_LEAST_TOPICS = 5
_ITEMS_A_TOPIC = 6
_ABOVE_CHANCE = 1.45
_UNEXPLAINED = 0.2


def starts(matrix: Sparse, most: int) -> Dense:
    """At most `most` rows of length 1, the strongest first."""
    company, chance = _company(matrix)
    whole = company.power(2).sum(axis=1)
    left = whole.copy()
    basis = np.zeros((most, len(left)))
    found: list[Dense] = []
    for index in range(min(most, len(left), max(_LEAST_TOPICS, matrix.shape[0] // _ITEMS_A_TOPIC))):
        telling = left > np.maximum(_ABOVE_CHANCE * chance, _UNEXPLAINED * whole)
        if not telling.any() and index >= _LEAST_TOPICS:
            break
        best = np.argmax(np.where(telling, left - chance, 0) if telling.any() else left)
        if left[best] <= 1e-4 * whole[best]:
            break
        row = np.zeros(matrix.shape[1], np.float32)
        entries = slice(*company.indptr[best : best + 2])
        row[company.indices[entries]] = company.data[entries]
        # One step of a pivoted Cholesky factorisation of the companies' inner products.
        basis[index] = (company @ row - basis[:, best] @ basis) / np.sqrt(left[best])
        left = np.maximum(left - basis[index] ** 2, 0)
        left[best] = 0
        found.append(row / np.linalg.norm(row))
    return np.array(found, np.float32).reshape(len(found), matrix.shape[1])


def _company(matrix: Sparse) -> tuple[Sparse, Dense]:
    """The commonest terms' company, and the squared length that unrelated items would give it."""
    counts = np.bincount(matrix.indices, minlength=matrix.shape[1])
    terms = np.argsort(-counts, kind="stable")[: min(_CANDIDATES, np.count_nonzero(counts > 1))]
    holders = matrix[:, terms].T.tocsr()
    rows = np.repeat(np.arange(len(terms)), np.diff(holders.indptr))
    own = np.bincount(rows, holders.data**2, len(terms))
    holders.data /= np.sqrt(own[rows]).astype(np.float32)
    company = holders @ matrix
    squares = holders.power(2)
    chance = squares @ matrix.power(2).sum(axis=1) - squares.power(2).sum(axis=1) * own
    # A term is always in its own company: it counts only as much as its closest companion.
    itself = company.indices == np.repeat(terms, np.diff(company.indptr))
    company.data[itself] = 0
    closest = np.maximum.reduceat(company.data, company.indptr[:-1])
    company.data[itself] = np.maximum(closest, 1e-3)
    return company, chance
