import json
import random

import pandas as pd
import pytest

from newsgauge import compare
from newsgauge.errors import InputError
from newsgauge.topics.results import LISTS
from newsgauge.topics.simulate import Planted, invent, placed_right, stream
from newsgauge.training.experiments.gap.streams import stream_rows


def streams(topics, **options):
    return stream(topics, "news", **options), stream(topics, "social", **options)


def listed(result):
    return {term for name in LISTS for topic in result[name] for term in topic["terms"]}


def test_planted_topics_land_in_the_right_list_over_twenty_seeds():
    right = []
    for seed in range(20):
        topics = invent(seed=seed)
        for result in compare(*streams(topics, periods=2, items=200, seed=seed), seed=seed):
            right += placed_right(topics, result)
    assert sum(right) >= 0.95 * len(right)


@pytest.mark.parametrize(
    ("planted", "news_items", "posts"),
    [((1, 1, 1), 300, 300), ((10, 10, 10), 600, 600), ((2, 3, 3), 80, 3000), ((2, 3, 3), 3000, 80)],
)
def test_few_or_many_topics_and_unequal_streams(planted, news_items, posts):
    topics = invent(*planted)
    news = stream(topics, "news", items=news_items, periods=1)
    (result,) = compare(news, stream(topics, "social", items=posts, periods=1))
    assert all(placed_right(topics, result))


def test_shares_and_examples_are_those_of_the_planted_topic():
    first, second = (topic.words for topic in invent(2, 0, 0))
    news, social = streams([Planted(first, 1, 1), Planted(second, 0, 3)], periods=1, items=600)
    (result,) = compare(news, social)
    assert result["gap"] == pytest.approx(0.75, abs=0.06)
    assert sum(t["social_share"] for t in result["social_only"]) == pytest.approx(0.75, abs=0.06)
    assert {example["side"] for example in result["common"][0]["examples"]} == {"news", "social"}
    for example in result["social_only"][0]["examples"]:
        assert example["text"] in {row["title"] for row in social}
        assert set(example["text"].split()) & set(second)


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_halves_have_no_gap_and_unrelated_streams_share_nothing(preset):
    news, social = streams(invent(0, 3, 3), items=600, periods=2)
    for result in compare(news[::2], news[1::2], preset=preset):
        assert result["gap"] < 0.1
        assert not result["news_only"] + result["social_only"]
    for result in compare(news, social, preset=preset):
        assert result["gap"] > 0.95
        assert not result["common"]


def test_a_shared_word_with_another_meaning_is_no_common_topic():
    tennis, *others = invent(0, 1, 6)
    news, social = streams([tennis, *invent(0, 3, 0, seed=1), *others], periods=1, items=600)
    rng = random.Random(0)
    for row in social[:100]:
        row["title"] = (
            f"rare{rng.random() * 1e9:.0f} {tennis.words[0]} rare{rng.random() * 1e9:.0f}"
        )
    assert placed_right([tennis], compare(news, social)[0]) == [True]


def test_words_first_seen_later_become_a_growing_topic_once():
    *topics, late = invent()
    results = compare(*streams([*topics, late._replace(first_period=2)], periods=4))
    assert [placed_right([late], result)[0] for result in results] == [False, False, True, True]
    growing = [
        [t["terms"][0] in late.words for t in r["social_only"] if t["growing"]] for r in results
    ]
    assert growing == [[], [], [True], []]


def test_no_period_uses_later_data_and_order_does_not_matter():
    news, social = streams(invent(), items=150)
    whole = compare(news, social, seed=3)
    assert compare(news[:300], social[:300], seed=3) == whole[:2]
    assert compare(news[::-1], social[::-1], seed=3) == whole
    assert json.loads(json.dumps(whole, allow_nan=False)) == whole


def test_empty_and_thin_periods_say_so():
    news, social = streams(invent(), items=100, periods=5)
    spam = [row | {"title": "buy cheap watches"} for row in social[300:400]]
    results = compare(news[:105] + news[300:], social[:200] + spam + social[400:])
    assert [result["status"] for result in results] == ["ok", "thin", "empty", "thin", "ok"]
    for result in results[1:4]:
        assert (result["gap"], listed(result)) == (None, set())
    assert "20 news items" in results[1]["reason"]
    assert "reposts" in results[3]["reason"]


@pytest.mark.parametrize("title", ["word{0} other{0}", "same word{0}", "https://example.org/{0}"])
def test_items_with_nothing_to_group_them_by_give_no_topics(title):
    rows = [{"published": "2021-01-05", "title": title.format(n)} for n in range(80)]
    (result,) = compare(rows[:40], rows[40:])
    assert not listed(result)


def test_data_frames_as_people_hold_them():
    news, social = streams(invent(), items=100, periods=1)
    zoned = pd.DataFrame(news).assign(text=None)
    zoned["published"] = zoned["published"].dt.tz_convert("Asia/Tokyo")
    written = pd.DataFrame(social).astype(str).set_axis(["Date", "Text"], axis=1)
    assert compare(zoned.set_index("published"), written) == compare(news, social)
    assert compare(pd.DataFrame(), []) == []


@pytest.mark.parametrize(
    ("news", "options", "message"),
    [
        ([{"title": "a"}], {}, "needs a column named 'published'"),
        ([{"published": "soon", "title": "a"}], {}, "row 1: 'soon' is not a date"),
        (pd.DataFrame({"published": [pd.NaT], "title": ["a"]}), {}, "row 1: it has no date"),
        ("news.csv", {}, "data frame or a list of dicts"),
        ([], {"period": "year"}, "month, week, day"),
        ([], {"seed": -1}, "whole number"),
    ],
)
def test_bad_input_names_its_cause(news, options, message):
    with pytest.raises(InputError, match=message):
        compare(news, [], **options)


def test_real_tweets(shared):
    news, tweets = (
        stream_rows(n, "2021-01", "2021-02") for n in ("vaccine_news", "vaccine_tweets")
    )
    assert compare(tweets[::2], tweets[1::2])[0]["gap"] < 0.1
    (result,) = compare(news, tweets)
    assert any("sore" in topic["terms"] for topic in result["social_only"])
    assert not {"user", "amp", "https", "rt"} & listed(result)


@pytest.mark.parametrize("words", [10, 200])
def test_steady_topics_are_not_growing(words):
    results = compare(*streams(invent(words=words), periods=6))
    topics = [topic for result in results for topic in result["social_only"]]
    assert len(topics) >= 15
    assert not any(topic["growing"] for topic in topics)
