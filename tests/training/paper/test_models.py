import keras
import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer

from newsgauge.classify.base import LABELS, Item
from newsgauge.classify.lstm import Lstm, padded
from newsgauge.classify.vocabulary import Vocabulary
from newsgauge.training.commands.train import EXAMPLE
from newsgauge.training.labelled import Row, read_labelled
from newsgauge.training.paper import export, linear, lstm, words

UNSEEN = [
    Row(Item("Rescuers saved 12 children", "Floods destroyed homes, and floods killed 3."), "bad"),
    Row(Item("Councils reviewing plans"), "neutral"),
    Row(Item("Zebra quartz"), "neutral"),
]


@pytest.fixture(scope="module")
def rows():
    return read_labelled(EXAMPLE).rows[:-5]


@pytest.mark.parametrize("name", ["nb", "svm", "lr"])
def test_a_served_linear_model_agrees_with_scikit_learn(rows, name, monkeypatch):
    monkeypatch.setattr(linear, "FEWEST_TERMS", 100)
    counter = CountVectorizer(analyzer=list)
    counts = counter.fit_transform(words.documents(rows, linear.WORDS))
    reference = linear.pipeline(name).fit(counts, [LABELS.index(row.label) for row in rows])
    unseen = counter.transform(words.documents(UNSEEN, linear.WORDS))

    model, settings = linear.fit(name, rows, grid_search=False)
    served = model.score([row.item for row in UNSEEN]).probabilities
    assert settings["terms"] == 100
    assert served.argmax(axis=1).tolist() == reference.predict(unseen).tolist()
    if name != "svm":
        assert served == pytest.approx(reference.predict_proba(unseen), abs=1e-5)


def test_grid_search_replaces_a_poor_setting(rows, monkeypatch):
    monkeypatch.setitem(linear._GRIDS, "nb", ("alpha", [1e9, 0.5]))
    assert linear.fit("nb", rows, grid_search=True)[1]["alpha"] == 0.5


def test_the_served_lstm_agrees_with_keras_whatever_the_padding():
    network = lstm.network(3)
    chance = np.random.default_rng(0)
    weights = [chance.normal(0, 0.3, w.shape).astype(np.float16) for w in network.get_weights()]
    network.set_weights(weights)
    known = Vocabulary(400, {"fire": 0, "mill": 1, "rescue": 2})
    items = [Item("fire"), Item("rescue fire mill mill rescue"), Item("nothing known")]

    served = Lstm(known, export.to_onnx(network.get_weights())).score(items).probabilities
    expected = keras.ops.convert_to_numpy(network(padded([known.terms(item) for item in items])))
    assert served == pytest.approx(expected, abs=1e-5)


def test_the_lstm_learns_and_keeps_its_best_epoch(rows):
    model, settings = lstm.fit(rows * 4, dev=rows)
    predicted = model.score([row.item for row in rows]).probabilities.argmax(axis=1)
    assert np.mean(predicted == [LABELS.index(row.label) for row in rows]) > 0.9
    assert settings["epochs"] < lstm.EPOCHS
