import subprocess
import sys
from datetime import timedelta

from newsgauge.collect import readers, schedule
from newsgauge.collect.failures import StatusError, UnreachableError
from newsgauge.store import open_store, sources
from tests.support.web import Reply, ago, item, rss, wait_until


def test_a_feed_is_stored_once_and_names_its_source(user, web):
    user.follow(web.add("/feed", rss(item(1), item(2))))
    assert [user.poll()[0]["new"] for _ in range(2)] == [2, 0]
    assert [source.name for source in user.sources()] == ["The Bugle"]
    assert user.articles()[0].url == web.url("/2024/story-1")
    assert web.paths == ["/feed", "/feed"]


def test_a_chosen_name_stays_and_its_feeds_share_articles(user, web):
    feeds = web.add("/a", rss(item(1), item(2))), web.add("/b", rss(item(2), item(3)))
    user.follow(*feeds, "--source", "Mine")
    user.poll()
    assert [source.name for source in user.sources()] == ["Mine"]
    assert len(user.articles()) == 3


def test_requests_are_conditional(user, web):
    known = {"ETag": '"v1"', "Last-Modified": "Mon, 01 Jul 2024 12:00:00 GMT"}
    user.follow(web.add("/feed", Reply(rss(item(1)), headers=known)))
    user.poll()
    web.add("/feed", Reply(status=304))
    assert [user.poll()[0]["error"] for _ in range(2)] == [None, None]
    sent = web.requests[-1].headers
    assert [sent["If-None-Match"], sent["If-Modified-Since"]] == list(known.values())


def test_one_guid_on_every_item_loses_none(user, web):
    user.follow(web.add("/feed", rss(*(item(n, guid="same") for n in range(3)))))
    assert user.poll()[0]["new"] == 3


def test_an_edited_headline_is_not_stored_twice(user, web):
    user.follow(web.add("/feed", rss(item(1, title="Storm nears the coast"))))
    user.poll()
    edited = item(1, title="Storm hits the coast", guid="new", link="/2024/story-1?utm_source=a")
    web.add("/feed", rss(edited))
    assert user.poll()[0]["new"] == 0


def test_an_impossible_date_becomes_the_time_first_seen(user, web):
    user.follow(web.add("/feed", rss(item(1, ago(days=-400)), item(2, pubDate="1970-01-01"))))
    user.poll()
    user.poll()
    assert [article.published > ago(minutes=5) for article in user.articles()] == [True, True]
    assert user.articles()[-1].published <= ago(seconds=0)


def test_bad_sources_stop_no_other_and_recover(user, web, monkeypatch):
    def parse(text, url, real=readers.parse_feed):
        return real(text, url) if text != "unforeseen" else [][0]

    monkeypatch.setattr(readers, "parse_feed", parse)
    bad = [Reply(status=500), "just text", "unforeseen", Reply(status=429)]
    user.follow(*(web.add(f"/{n}", reply) for n, reply in enumerate([*bad, rss(item(1))])))
    assert [bool(row["error"]) for row in user.poll()] == [True] * 4 + [False]
    assert len(user.articles()) == 1
    assert "HTTP 500" in user.run("sources", "--json").stdout
    web.add("/0", rss(item(1)))
    assert user.poll()[0]["error"] is None


def test_retry_after_outlasts_the_command(user, web):
    user.follow(web.add("/feed", Reply(status=503, headers={"Retry-After": "3600"})))
    assert all("next try waits" in user.poll()[0]["error"] for _ in range(2))
    assert len(web.requests) == 1
    (feed,) = user.feeds()
    due = [schedule.is_due(feed, ago(minutes=-m), schedule.INTERVAL) for m in (50, 70)]
    assert due == [False, True]


def test_a_refusal_that_names_no_time_holds_back_watch_but_not_poll(user, web):
    user.follow(web.add("/feed", Reply(status=429)))
    assert "HTTP 429" in user.poll()[0]["error"]
    assert not schedule.is_due(user.feeds()[0], ago(minutes=-10), schedule.INTERVAL)
    web.add("/feed", rss(item(1)))
    assert user.poll()[0]["new"] == 1


def test_back_off_doubles_but_stays_short_when_offline():
    hours = [schedule.back_off(n, StatusError(500)) / timedelta(hours=1) for n in (1, 2, 3, 999)]
    assert hours == [0.25, 0.5, 1, 6]
    assert schedule.back_off(999, UnreachableError()) == schedule.INTERVAL


def test_a_password_is_sent_but_never_shown_or_stored_in_links(user, web):
    url = web.add("/feed", rss(item(1), title="")).replace("://", "://ann:sesame@")
    output = user.follow(url), user.poll(), user.articles(), user.sources()
    assert web.requests[0].headers["Authorization"].startswith("Basic ")
    assert "sesame" not in str(output) + user.run("sources", "--opml").stdout


def test_a_source_removed_during_its_fetch_stays_removed(user, web):
    def remove_then_answer(_):
        with open_store().write() as connection:
            sources.remove(connection, 1)
        return rss(item(1))

    user.follow(web.add("/feed", remove_then_answer))
    assert user.poll() == []
    assert user.sources() == []


def test_a_killed_poll_keeps_what_it_stored_and_the_next_gets_the_rest(user, web):
    user.follow(web.add("/quick", rss(item(1))), web.add("/slow", Reply(delay=60)))
    with subprocess.Popen([sys.executable, "-m", "newsgauge", "poll"]) as process:
        try:
            wait_until(user.articles)
        finally:
            process.kill()
    web.add("/slow", rss(item(2)))
    assert [row["new"] for row in user.poll()] == [0, 1]


def test_polling_nothing_creates_nothing(user, home):
    assert "Nothing to fetch" in user.run("poll").output
    assert not home.exists()
