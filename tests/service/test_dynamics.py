from datetime import date

import feedparser
import pytest

from newsgauge.service.api.dynamics import AlertsReply, ChangePointsReply, NoveltyReply
from newsgauge.store import gaps, open_store, sources
from newsgauge.training.jobs.dynamics import refresh
from tests.support.streams import calm, save, with_story

MARKUP = "<b>Herald</b> & Sons"


@pytest.fixture
def ids():
    store = open_store()
    streams = {
        "Gazette": with_story(calm(70, 15), range(30, 50)),
        MARKUP: with_story(calm(45, 15, seed=1), range(32, 45)),
        "New": calm(5),
    }
    saved = [save(store, name, stream, "fi") for name, stream in streams.items()]
    refresh(store)
    return saved


def test_an_empty_store_gives_empty_lists(client):
    assert client.get("/v1/sources").json == {"sources": []}
    assert client.get("/v1/alerts").json == {"alerts": [], "events": []}
    assert feedparser.parse(client.get("/v1/alerts.atom").data).version == "atom10"


def test_sources_give_their_results_or_the_history_they_need(client, ids):
    listed = {source["name"]: source for source in client.get("/v1/sources").json["sources"]}
    assert (listed["Gazette"]["days_needed"], listed["Gazette"]["nid"]) == (0, True)
    assert (listed["New"]["days_needed"], listed["New"]["nid"]) == (12, None)
    series = NoveltyReply(**client.get(f"/v1/sources/{ids[0]}/novelty?since=2024-03-01").json)
    assert [day.resonance is None for day in series.days] == [False] * 3 + [True] * 7
    fitted, new = (
        ChangePointsReply(**client.get(f"/v1/sources/{source_id}/changepoints").json)
        for source_id in ids[::2]
    )
    assert "2024-01-31" <= fitted.changepoints["start"]["date"] <= "2024-02-06"
    assert (new.changepoints, "three weeks" in new.reason) == (None, True)


def test_a_shared_event_is_listed_once(client, ids):
    reply = AlertsReply(**client.get("/v1/alerts").json)
    [event] = reply.events
    assert (len(reply.alerts), event["sources"], event["end"]) == (2, ["Gazette", MARKUP], None)
    for query, source_id in ((f"source={ids[0]}", ids[0]), ("open=true", ids[1])):
        found = client.get(f"/v1/alerts?{query}").json["alerts"]
        assert [alert["source_id"] for alert in found] == [source_id]


def test_the_feed_has_one_entry_an_event_and_keeps_text_as_text(client, ids):
    reply = client.get("/v1/alerts.atom")
    feed = feedparser.parse(reply.data)
    [entry] = feed.entries
    assert (reply.mimetype, feed.bozo) == ("application/atom+xml", False)
    assert "earthquake" in entry.title
    assert "&lt;b&gt;Herald" in entry.content[0].value


def test_a_topic_that_only_social_sources_have_is_filed_under_those_that_do(client, monkeypatch):
    with open_store().write() as connection:
        social = frozenset(sources.ensure(connection, name, "social") for name in ("A", "B"))
    post = {"side": "social", "text": "Tap water\x01 tastes odd", "source": "B", "url": None}
    comparison = gaps.Comparison(1, gaps.Question(frozenset(), social), automatic=True)
    days = date(2024, 1, 7), date(2024, 1, 1), date(2024, 1, 7)
    rumour = gaps.Rumour(comparison, *days, {"terms": ["water"], "examples": [post]})
    monkeypatch.setattr(gaps, "rumours", lambda connection: [rumour])
    [alert] = client.get("/v1/alerts").json["alerts"]
    assert (alert["source"], alert["kind"], alert["end"]) == ("B", "social_only", "2024-01-07")
    assert client.get("/v1/alerts?open=true").json["alerts"] == []
    feed = feedparser.parse(client.get("/v1/alerts.atom").data)
    assert (feed.bozo, feed.entries[0].title) == (False, "Not in the news you follow: water")


@pytest.mark.parametrize(
    "path", ["/v1/sources/9/novelty", f"/v1/sources/{10**30}/changepoints", "/v1/alerts?source=-1"]
)
def test_an_unknown_source_is_not_found(client, path):
    reply = client.get(path)
    assert (reply.status_code, "no source" in reply.json["error"]) == (404, True)
