from datetime import date, timedelta

import pytest

from newsgauge.dynamics.events import Sighting, name_events
from newsgauge.dynamics.stories import kind
from newsgauge.dynamics.tokens import content, tokenize


def verdict(bad, good=0.05, subject="politics"):
    return {"label": "neutral", "probabilities": {"bad": bad, "good": good}, "subject": subject}


@pytest.mark.parametrize(
    ("verdicts", "expected"),
    [
        ([verdict(0.9), verdict(0.2)], "crisis"),
        ([verdict(0.3, subject="health")], "crisis"),
        ([verdict(0.3, good=0.6, subject="health")], "focus"),
        ([verdict(0.3)], "focus"),
        ([verdict(0.9), {"label": None}], "unrated"),
        ([], "unrated"),
    ],
)
def test_kind(verdicts, expected):
    assert kind(verdicts) == expected


def sighting(day, *terms):
    raised = date(2020, 3, 1) + timedelta(day)
    return Sighting(raised, raised + timedelta(5), terms)


def test_outlets_share_an_event_across_languages_but_not_across_months():
    names = name_events(
        [
            sighting(0, "coronavirus", "italy"),
            sighting(1, "election", "vote", "italy"),
            sighting(9, "koronaviruksen"),
            sighting(90, "corona"),
        ]
    )
    first = "2020-03-01-coronavirus"
    assert names == [first, "2020-03-02-election", first, "2020-05-30-corona"]


@pytest.mark.parametrize(
    ("headline", "expected"),
    [
        ("The MH17 report: 298 dead in l'Ukraine", ["mh17", "report", "dead", "in", "ukraine"]),
        ("दिल्ली में भूकंप", ["दिल्ली", "में", "भूकंप"]),
        ("地震。", ["地", "震"]),
        ("U\u0308berflutung\n\ud800", ["überflutung"]),
    ],
)
def test_words_in_any_script(headline, expected):
    tokens = tokenize([headline])
    chosen = content(tokens, frozenset({"the"}))
    spans = zip(tokens.starts[chosen], tokens.ends[chosen], strict=True)
    assert [tokens.text[start:end] for start, end in spans] == expected
