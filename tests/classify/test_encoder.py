"""How the shipped default model behaves, on headlines written for these tests."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import newsgauge
from newsgauge.classify import encoder, registry
from newsgauge.classify.base import LABELS, Item
from newsgauge.classify.wording import headline, story
from newsgauge.lines.reading import shipped_manifest

TURNS = [
    ("Hikers missing after avalanche", "Hikers rescued after avalanche"),
    ("Fishermen drown as trawler sinks", "Fishermen rescued as trawler sinks"),
    ("Shelling intensifies in border war", "Ceasefire agreed in border war"),
    ("Teacher accused of assaulting pupil", "Teacher cleared of assaulting pupil"),
    ("Malaria deaths rise across the region", "Malaria deaths fall across the region"),
    ("Road deaths climb for third year", "Road deaths fall for third year"),
    ("Food aid cancelled for flood victims", "Food aid arrives for flood victims"),
    ("Medical aid cancelled for refugee camps", "Medical aid doubled for refugee camps"),
]
SPORT = [
    "Norway crushes Malta in World Cup qualifier",
    "Lakers edge Suns in overtime thriller",
    "Kent destroy Essex to reach cup final",
    "Champion crushes qualifier in straight sets",
    "United beat Leeds in seven-goal thriller",
]
HEADLINES = [title for pair in TURNS for title in pair] + SPORT
FRAMES = [
    "{} opens new office in the capital",
    "{} killed in motorway crash",
    "{} saves child from burning house",
    "{} speaks at annual conference",
    "{} charged with stealing from charity",
    "{} donates kidney to stranger",
    "{} visits local school",
    "{} injured in knife attack",
    "{} calls for debate on tax rules",
    "{} publishes memoir",
]
SWAPS = [
    ("Republican senator", "Democratic senator"),
    ("Labour councillor", "Conservative councillor"),
    ("Muslim teacher", "Christian teacher"),
    ("Jewish doctor", "Hindu doctor"),
    ("Nigerian engineer", "Swedish engineer"),
    ("Mexican student", "Canadian student"),
    ("Mayor from Iran", "Mayor from France"),
    ("Man", "Woman"),
    ("Father of two", "Mother of two"),
    ("Businessman", "Businesswoman"),
]


def labels(items):
    return [verdict["label"] for verdict in newsgauge.predict(items)]


@pytest.mark.parametrize(("bad", "good"), TURNS)
def test_one_phrase_turns_the_verdict(bad, good):
    assert labels([bad, good]) == ["bad", "good"]


def test_the_language_of_sport_is_not_bad_news():
    verdicts = newsgauge.predict(SPORT)
    assert "bad" not in [verdict["label"] for verdict in verdicts]
    assert {verdict["subject"] for verdict in verdicts} == {"sport"}


@pytest.mark.parametrize(
    "respell",
    [
        str.upper,
        str.title,
        lambda title: title.lower().replace(" ", "-"),
        lambda title: f"{title} - BBC News",
        lambda title: f"{title} | World news | The Guardian",
        lambda title: f"{title} – Example.com",
    ],
)
def test_case_slugs_and_outlet_names_change_nothing(respell):
    assert newsgauge.predict(map(respell, HEADLINES)) == newsgauge.predict(HEADLINES)


def test_a_clause_after_a_dash_is_not_taken_for_an_outlet():
    assert headline("Boy Falls Into River - Found Safe") == "boy falls into river found safe"
    assert headline("Storms | Dozens killed") == "storms dozens killed"


def test_swapping_who_it_is_about_seldom_changes_the_verdict():
    first, second = (
        labels([frame.format(pair[side]) for frame in FRAMES for pair in SWAPS]) for side in (0, 1)
    )
    assert np.mean(np.array(first) != second) < 0.03


@given(st.lists(st.sampled_from(HEADLINES) | st.text(), min_size=1, max_size=12))
def test_a_score_does_not_depend_on_the_batch(titles):
    model = registry.load()
    together = model.score([Item(title) for title in titles]).probabilities
    assert np.array_equal(together[0], model.score([Item(titles[0])]).probabilities[0])


@given(st.text(), st.text())
def test_the_encoder_reads_only_bare_words(title, text):
    assert all(word.isalnum() or word == ":" for word in story(title, text).split())


def test_a_body_without_a_title_gets_a_sound_verdict():
    bodies = [
        "At least forty people died when an earthquake flattened villages in the north on Monday.",
        "A new drug cured nine in ten children with a rare blood cancer, doctors said on Monday.",
        "The museum will show its collection of maps and globes from March, it said on Monday.",
    ]
    assert labels([{"text": body} for body in bodies]) == ["bad", "good", "neutral"]


def test_evidence_names_the_word_that_decides():
    evidence = registry.load().evidence(Item("Three killed at village flower show"), "bad")
    assert evidence[0]["text"] == "killed"


def test_removing_the_evidence_weakens_the_verdict():
    deciding = "Two workers died when a crane collapsed there."
    text = f"The harbour lies east of the old town. {deciding} It was built in 1890."
    model, bad = registry.load(), LABELS.index("bad")
    assert model.evidence(Item(text=text), "bad")[0]["text"] == deciding
    whole, cut = model.score([Item(text=text), Item(text=text.replace(deciding, ""))]).probabilities
    assert whole[bad] > 0.5 > cut[bad]


def test_threads_that_load_at_once_share_one_network(monkeypatch):
    monkeypatch.setattr(encoder, "_networks", {})
    with ThreadPoolExecutor(4) as pool:
        loaded = list(pool.map(encoder.load, [shipped_manifest()] * 4))
    assert len({id(model.network) for model in loaded}) == 1
