import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsgauge import predict
from newsgauge.classify import registry, verdicts
from newsgauge.classify.base import Item, Scores
from newsgauge.errors import InputError

PAPER = ["nb", "svm", "lr", "lstm"]
BAD = "Dozens killed as bomb explodes in crowded market"
GOOD = "Volunteers rescue puppy and donate meals to help the homeless"
NEUTRAL = "Review: what to watch on television this season"


@pytest.mark.parametrize("model", PAPER)
def test_the_shipped_models_know_clear_cases(model):
    results = predict([GOOD, NEUTRAL, BAD], model)
    assert [result["label"] for result in results] == ["good", "neutral", "bad"]


@pytest.mark.parametrize("model", PAPER)
def test_a_verdict_does_not_depend_on_the_batch(model):
    items = [Item(BAD), Item(GOOD, f"{NEUTRAL}. " * 80), Item("What is it all about?")]
    for item, together in zip(items, predict(items, model), strict=True):
        alone = predict(item, model)[0]
        assert alone["probabilities"] == pytest.approx(together["probabilities"], abs=3e-6)


@pytest.mark.parametrize("model", PAPER)
def test_evidence_quotes_the_words_that_drove_the_verdict(model):
    title = "Mayor says dozens were KILLED on Tuesday"
    evidence = registry.load(model).evidence(Item(title), "bad")
    assert evidence[0]["text"] == "KILLED"
    assert all(word["text"] in title and word["weight"] > 0 for word in evidence)


@given(st.lists(st.text() | st.sampled_from([GOOD, BAD]), max_size=5), st.sampled_from(PAPER))
def test_any_text_gets_probabilities_or_a_reason(texts, model):
    for _, result in zip(texts, predict(texts, model), strict=True):
        if result["label"] is None:
            assert result["reason"]
        else:
            probabilities = result["probabilities"]
            assert sum(probabilities.values()) == pytest.approx(1, abs=1e-9)
            assert probabilities[result["label"]] == max(probabilities.values())


@pytest.mark.parametrize(
    "items",
    [
        [BAD, None],
        iter([{"title": BAD, "text": None}, {"text": ""}]),
        [{"text": BAD}, float("nan")],
        pd.DataFrame({"title": [BAD, None], "views": [1, 2]}),
        pd.DataFrame({" Headline": [BAD, None]}),
        [{"TITLE": BAD}, {"Text": pd.NA}],
        pd.Series([BAD, pd.NA], dtype="string"),
    ],
)
def test_every_form_of_input_gives_the_same_verdicts(items):
    first, second = predict(items, "lr")
    assert [first] == predict(BAD, "lr")
    assert second["label"] is None


@pytest.mark.parametrize(
    ("items", "cause"),
    [(7, "not int"), ([BAD, {"name": BAD}], "Item 1 needs"), ([{"title": 7}], "holds int")],
)
def test_input_that_is_no_text_is_refused(items, cause):
    with pytest.raises(InputError, match=cause):
        predict(items, "lr")


def test_a_row_of_a_data_frame_is_one_story():
    row = pd.Series({"title": BAD, "text": GOOD, "views": 3})
    assert predict(row, "lr") == predict(Item(BAD, GOOD), "lr")


def test_many_batches_keep_their_order(monkeypatch):
    items = [GOOD, "", BAD, NEUTRAL, BAD]
    expected = predict(items, "lr")
    monkeypatch.setattr(verdicts, "BATCH", 2)
    assert predict(items, "lr") == expected


def test_a_model_with_no_leaning_says_neutral():
    (verdict,) = verdicts.as_verdicts(Scores(np.full((1, 3), 1 / 3, np.float32), [None]))
    assert verdict["label"] == "neutral"
