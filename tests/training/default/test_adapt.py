import random

import pytest

import newsgauge
from newsgauge.classify import registry
from newsgauge.classify.base import LABELS, Item
from newsgauge.errors import InputError
from newsgauge.training.default import evaluate
from newsgauge.training.default.adapt import adapt

FINDS = ["a distant galaxy", "a dim comet", "a young star", "a ringed planet", "an icy moon"]
SEEN = ["Telescope photographs {}", "Astronomers measure {}", "Probe flies past {}", "Nasa maps {}"]
SPACE = [Item(frame.format(find)) for frame in SEEN for find in FINDS]


def test_a_readers_taste_is_learned_and_used_at_once():
    report = adapt(SPACE, ["good"] * len(SPACE))
    assert report["held_out_accuracy_after"] > report["held_out_accuracy_before"] + 0.3
    verdicts = newsgauge.predict(["Observatory studies a faint nebula", "Ten die in bus crash"])
    assert [verdict["label"] for verdict in verdicts] == ["good", "bad"]


def test_too_few_rows_leave_the_model_alone():
    with pytest.raises(InputError, match="at least 5"):
        adapt(SPACE[:1] * 9, ["good"] * 9)
    assert not registry.user_folder("default").exists()


def test_even_random_labels_do_not_wreck_general_accuracy(shared):
    rows = evaluate.sources.corpus("test")[::2]
    items = evaluate.sources.items(rows)

    def accuracy():
        verdicts = newsgauge.predict(items[60:])
        return sum(v["label"] == r["label"] for v, r in zip(verdicts, rows[60:], strict=True))

    before = accuracy()
    adapt(items[:60], random.Random(0).choices(LABELS, k=60))
    assert accuracy() > 0.96 * before
