import numpy as np
import pytest

from newsgauge.topics.api import by_span, read_items
from newsgauge.topics.simulate import invent, stream
from newsgauge.training.experiments.gap import baselines, paper, quality

TOPICS = invent()
NEWS, POSTS = (
    read_items(stream(TOPICS, side, items=150, periods=2), side) for side in ("news", "social")
)


@pytest.mark.parametrize("name", baselines.METHODS)
def test_each_method_explains_part_of_each_batch(name):
    table = paper.measure(baselines.METHODS[name], paper.alternating(NEWS, POSTS))
    assert table.shape == (3, 4)
    assert np.isfinite(table).all()
    assert (table[:, 2] < 0.97 * np.sqrt(150)).all()


def test_coherence_tells_a_topic_from_a_mixture():
    span, news = min(by_span(NEWS, "month").items())
    judge = quality.Coherence((span, news, by_span(POSTS, "month")[span]))
    assert judge([TOPICS[0].words[:5]]) > 0.5
    assert judge([[topic.words[0] for topic in TOPICS]]) == -1


def test_agreement_ignores_order_and_counts_missing_topics():
    assert quality.agreement([["a", "b"], ["c"]], [["c"], ["b", "a"]]) == 1
    assert quality.agreement([["a", "b"], ["c"]], [["c"]]) == 0.5
