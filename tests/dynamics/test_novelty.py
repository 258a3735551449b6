from datetime import date

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.spatial.distance import jensenshannon

import newsgauge
from newsgauge.dynamics import divergence
from newsgauge.dynamics.history import DAY_BITS, gather
from newsgauge.dynamics.trend import HALF_WINDOW, trend
from newsgauge.dynamics.words import count_words
from newsgauge.errors import InputError
from tests.support.streams import calm, with_story


def by_loop(vectors, window):
    def mean(j, way):
        if not 0 <= j + way * window < len(vectors):
            return np.nan
        others = (vectors[j + way * d] for d in range(1, window + 1))
        return np.mean([jensenshannon(vectors[j], other, base=2) ** 2 for other in others])

    novelty, transience = (np.array([mean(j, way) for j in range(len(vectors))]) for way in (-1, 1))
    return np.column_stack([novelty, transience, novelty - transience])


def articles(stream):
    return [
        {"published": date.fromordinal(day), "title": title}
        for day, titles in stream.items()
        for title in titles
    ]


@given(st.integers(1, 45), st.integers(1, 9), st.sampled_from([3, 2000]))
def test_vectors_agree_with_a_loop_over_scipy(days, window, width):
    chance = np.random.default_rng(days)
    vectors = chance.random((days, width)) * (chance.random((days, width)) < 0.7)
    vectors[:, :2] += chance.random((days, 2))
    np.testing.assert_allclose(
        newsgauge.novelty(vectors, window), by_loop(vectors, window), 0, 1e-9
    )


def test_sparse_words_agree_with_the_same_as_vectors():
    history = gather(list(count_words(calm(20).items(), frozenset())))
    _, columns = np.unique(history.keys >> DAY_BITS, return_inverse=True)
    vectors = sparse.coo_array((history.counts**3, (history.days, columns)))
    found = np.column_stack(divergence.of_words(history))
    np.testing.assert_allclose(found, newsgauge.novelty(vectors), 0, 1e-9)


def test_an_embedding_s_opposite_is_wholly_new():
    vectors = np.array([[1, -2], [1, -2], [-1, 2]])
    np.testing.assert_allclose(newsgauge.novelty(vectors, 1)["novelty"], [np.nan, 0, 1], 0, 1e-9)


@pytest.mark.parametrize("representation", ["words", "lda"])
def test_articles_give_a_series_whose_fall_is_found(representation):
    stream = with_story(calm(70, 12), range(25, 50), share=0.9)
    series = newsgauge.novelty(
        pd.DataFrame(articles(stream)), 3, representation=representation, language="en", topics=8
    )
    assert series["novelty"].isna().tolist() == [True] * 3 + [False] * 67
    found = newsgauge.changepoints(series)
    assert found["nid"]
    assert "2024-01-26" <= found["start"]["date"] <= "2024-01-30"


def test_any_function_can_make_the_vectors():
    texts = ["aab", "aab", "ccc"]
    found = newsgauge.novelty(
        texts, 1, representation=lambda t: [list(map(x.count, "abc")) for x in t]
    )
    np.testing.assert_allclose(found["novelty"], [np.nan, 0, 1], 0, 1e-9)


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        ([[1, 0], [0, 0]], {}, "Vector 1 is all zeros"),
        ([[1, np.nan]], {}, "not finite"),
        ([1, 2, 3], {}, "one vector a day"),
        ([[1, 2]], {"window": 0}, "`window` must be"),
        ([{"title": "Storm"}], {}, "'published'"),
        ([{"published": "soon", "title": "Storm"}], {}, "not a date"),
        (["Storm"], {"representation": "bert"}, "'lda', 'words' or a function"),
    ],
)
def test_bad_input_is_named(data, options, message):
    with pytest.raises(InputError, match=message):
        newsgauge.novelty(data, **options)


def test_the_trend_keeps_a_line_and_its_gaps_and_removes_noise():
    line = np.linspace(0, 1, 100)
    line[40:50] = np.nan
    np.testing.assert_allclose(trend(line, 5), line, atol=1e-12)
    assert np.nanstd(trend(line + np.resize([0.1, -0.1], 100)) - line) < 0.02


def test_new_days_move_only_the_end_of_the_trend():
    values = np.random.default_rng(0).random(120)
    settled = 100 - 2 * HALF_WINDOW
    np.testing.assert_allclose(trend(values[:100], 3)[:settled], trend(values, 3)[:settled])
