import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsgauge.classify.base import LABELS, Item
from newsgauge.training.labelled import Row
from newsgauge.training.paper import evaluation, study


def test_macro_scores_weigh_each_label_alike():
    rows = [Row(Item("x"), label) for label in ("good", "neutral", "bad", "bad")]
    measures = evaluation.measure(rows, ["good", "bad", "bad", "bad"])
    assert [measures[name] for name in ("precision", "recall", "f1")] == [0.5556, 0.6667, 0.6]
    assert measures["confusion"] == [[1, 0, 0], [0, 0, 1], [0, 0, 2]]


@given(st.lists(st.integers(0, 20)))
def test_each_row_is_held_out_once_and_never_beside_its_copy(repeats):
    rows = [Row(Item(str(number)), LABELS[number % 3]) for number in [*range(9), *repeats]]
    folds = list(evaluation.split_folds(rows, 3))
    assert sum(len(held_out) for _, held_out in folds) == len(rows)
    assert all(set(train).isdisjoint(held_out) for train, held_out in folds)


def test_a_difference_must_survive_bonferronis_correction():
    scores = {"a": [0.6, 0.7, 0.65], "b": [0.5, 0.5, 0.5]}
    (alone,) = evaluation.t_tests(scores)
    among_three, _, equal = evaluation.t_tests(scores | {"c": scores["b"]})
    assert alone["p"] == among_three["p"] == pytest.approx(0.0351, abs=1e-4)
    assert alone["significant"] and not among_three["significant"]
    assert equal["p"] is None and not equal["significant"]


def test_random_labels_score_as_chance_since_words_are_chosen_inside_each_fold(tmp_path):
    chance = random.Random(0)
    words = ["".join(chance.choices("bcdfgklmnprstvz", k=7)) for _ in range(3000)]
    rows = [Row(Item(" ".join(chance.sample(words, 40))), label) for label in LABELS * 50]
    (report,) = study.run(["nb"], rows, "noise", tmp_path, folds=5).models
    assert report["cross_validation"]["f1"] < 0.45
