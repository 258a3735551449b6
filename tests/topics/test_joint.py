from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from scipy.optimize import nnls
from scipy.stats import entropy

from newsgauge.topics import joint, scores
from newsgauge.topics.settings import PRESETS, Settings


def problem(seed):
    rng = np.random.default_rng(seed)
    batch = sparse.random_array((80, 40), density=0.15, rng=rng, dtype=np.float32, format="csr")
    return batch, (rng.random((5, 40)) ** 6).astype(np.float32)


def objective(batch, memory, factors, chosen):
    """The paper's, written out densely, with the best L."""
    old, new, loadings, common = factors
    return (
        sum(nnls(memory.T, row)[1] ** 2 for row in old) / 2
        + ((batch.toarray() - loadings.T @ new) ** 2).sum() / 2
        + chosen.alpha * ((old[:common] - new[:common]) ** 2).sum()
        + chosen.beta * (old[common:] @ new[common:].T).sum()
    )


@settings(max_examples=10)
@given(st.integers(0, 1000), st.sampled_from([0.1, 5.0, 1000.0]))
def test_more_steps_lower_the_papers_objective(seed, alpha):
    batch, memory = problem(seed)
    runs = [Settings(2, 3, alpha, 0.1, steps, 40) for steps in (1, 3, 10, 40)]
    values = [objective(batch, memory, joint.factorise(batch, memory, r, 0), r) for r in runs]
    assert all(later <= earlier + 1e-3 for earlier, later in pairwise(values))
    assert values[-1] < values[0]


@settings(max_examples=10)
@given(st.integers(0, 1000))
def test_penalties_cannot_be_met_by_shrinking(seed):
    old, new, loadings, _ = joint.factorise(*problem(seed), PRESETS["paper"], seed)
    assert np.linalg.norm(np.vstack([old, new]), axis=1) == pytest.approx(1, abs=1e-4)
    assert min(old.min(), new.min(), loadings.min()) >= 0


def test_alpha_ties_common_topics_and_beta_parts_distinct_ones():
    batch, memory = problem(0)

    def fit(alpha, beta):
        factors = joint.factorise(batch, memory, Settings(2, 3, alpha, beta, 50, 40), 0)
        return scores.score(batch, factors)

    assert fit(1000, 0).cscore < 0.01 * fit(0, 0).cscore
    assert fit(0, 1).dscore > fit(0, 0).dscore


def test_scores_match_their_definitions():
    batch, memory = problem(1)
    factors = old, new, loadings, _ = joint.factorise(
        batch, memory, Settings(2, 3, 1, 0.1, 9, 40), 0
    )
    pairs = [(p + 1e-8, q + 1e-8) for p in old[2:].astype(float) for q in new[2:].astype(float)]
    expected = (
        np.linalg.norm(old[:2] - new[:2]) ** 2 / 2,
        np.mean([entropy(p, q) + entropy(q, p) for p, q in pairs]) / 2,
        np.linalg.norm(batch.toarray() - loadings.T @ new),
    )
    assert scores.score(batch, factors) == pytest.approx(expected, rel=1e-4)


def test_memory_keeps_what_the_batch_does_not_contradict():
    batch, memory = problem(2)
    factors = joint.factorise(batch, memory, PRESETS["default"], 0)
    with_past, without = (joint.advance(past, batch, factors) for past in (memory, memory[:0]))
    closeness = [
        (joint.unit(h) @ joint.unit(memory).T).max(axis=0).mean() for h in (with_past, without)
    ]
    assert closeness[0] > closeness[1]
