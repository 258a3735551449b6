"""The whole label, and the lines that the encoder gives."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import newsgauge
from newsgauge.errors import InputError, LimitError
from newsgauge.text.quotations import quotations

REPORT = (
    "The city council approved next year's budget on Tuesday by nine votes to four. The plan sets "
    "aside 12 million for roads and 3 million for libraries. Property tax will stay at its present "
    "rate, according to the finance office. The budget takes effect on 1 April. A public meeting "
    "on the road works is set for next month."
)
RANT = (
    "This disgraceful budget is a shameless giveaway to the mayor's corrupt cronies. Only a fool "
    "could believe the radical left's pathetic lies about it. We should all be furious at these "
    "arrogant, incompetent clowns. Frankly, I think they are the worst leaders we have ever had. "
    "It is time to throw the whole rotten regime out."
)
PRAISE = (
    "The new library is a wonderful, welcoming place full of light. Children love its beautiful "
    "garden, and parents praise the kind and talented staff. It is a splendid gift to the town and "
    "a joy to visit. Everyone who helped to build it can be proud of a great success."
)


def lines(text, **more):
    return newsgauge.label(text, **more)["lines"]


def test_fifty_words_are_enough_for_every_line_of_wording():
    label = lines(" ".join(REPORT.split()[:50]), title="Council approves budget")
    assert list(label)[:2] == ["news", "tone"]
    for name in set(label) - {"news", "coverage", "novelty", "source"}:
        assert label[name]["value"] is not None, name
        assert 0 <= label[name]["percentile"] <= 100, name
        assert label[name]["summary"] and "{" not in label[name]["method"], name


def test_the_verdict_is_the_one_that_predict_gives():
    (verdict,) = newsgauge.predict({"title": "Council approves budget", "text": REPORT})
    assert verdict.items() <= lines(REPORT, title="Council approves budget")["news"].items()


@pytest.mark.parametrize("name", ["opinion", "loaded_wording", "slant"])
def test_a_rant_scores_above_a_report(name):
    assert lines(RANT)[name]["value"] > lines(REPORT)[name]["value"] + 0.4


def test_tone_follows_the_wording():
    rant, report, praise = (lines(text)["tone"]["value"] for text in (RANT, REPORT, PRAISE))
    assert rant < -0.2 < report < 0.2 < praise


def test_loaded_words_are_shown_with_their_sentence():
    evidence = lines(RANT)["loaded_wording"]["evidence"]
    assert any("cronies" in each["text"] for each in evidence)
    assert all(each["text"] in each["note"] and each["note"] in RANT for each in evidence)


@pytest.mark.parametrize("marks", ['""', "“”", "‘’"])
def test_quoted_opinion_is_not_the_writers(marks):
    opinion = lines(f"{REPORT}\nOne resident said: {marks[0]}{RANT}{marks[1]}")["opinion"]
    assert opinion["value"] == 0


def test_a_headline_alone_gets_the_lines_of_a_headline():
    bait = lines(None, title="17 Things You Won't Believe Your Cat Is Thinking")
    plain = lines(None, title="Central bank raises interest rates to curb inflation")
    assert bait["clickbait"]["value"] > 0.5 > plain["clickbait"]["value"]
    assert plain["tone"]["value"] is None and "short" in plain["tone"]["reason"]


def test_emotion_names_the_feeling():
    assert lines(None, title="Puppy reunited with delighted family")["emotion"]["feeling"] == "joy"
    assert (
        lines(None, title="Deadly virus could spread, experts warn")["emotion"]["feeling"] == "fear"
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no text"),
        ("We use cookies to improve your visit. Accept all cookies", "consent"),
        (
            "Die Regierung hat am Montag ein neues Gesetz zum Schutz der Wälder beschlossen.",
            "English",
        ),
    ],
)
def test_no_story_gets_a_reason_and_no_values(text, cause):
    label = lines(text)
    assert label["news"]["label"] is None and cause in label["news"]["reason"]
    assert all(line.get("value") is None and line["reason"] for line in label.values())


@pytest.mark.parametrize("given", [{}, {"text": "a", "html": "<p>a</p>"}, {"text": 3}])
def test_wrong_arguments_are_named(given):
    with pytest.raises(InputError, match="text"):
        newsgauge.label(**given)


def test_text_past_the_limit_is_refused():
    with pytest.raises(LimitError):
        newsgauge.label("word " * 1_100_000)


@given(st.lists(st.sampled_from([REPORT, RANT, "\n", '"', " "]) | st.text(max_size=30), max_size=5))
def test_any_text_gives_json_whose_evidence_is_in_the_text(pieces):
    label = newsgauge.label("".join(pieces))
    json.dumps(label, allow_nan=False)
    for line in label["lines"].values():
        assert all(each["text"] in label["article"]["text"] for each in line["evidence"])


def test_apostrophes_and_inches_are_not_quotation_marks():
    text = "The players' union didn't want a 12\" screen. ‘We can't pay,’ it said."
    assert [text[start:end] for start, end in quotations(text)] == ["‘We can't pay,’"]
