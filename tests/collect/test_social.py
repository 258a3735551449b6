import json

import pytest
from yarl import URL

from newsgauge.collect import bluesky, mastodon
from tests.support.web import Reply, ago, item, rss

START = ago(days=1)
TAG = "/api/v1/timelines/tag/storm"
AUTHOR_FEED = "/xrpc/app.bsky.feed.getAuthorFeed"


def moment(number):
    return START.replace(minute=0, second=0).timestamp() + number


def time_of(number):
    return START.fromtimestamp(moment(number), START.tzinfo).isoformat()


class Timeline:
    """Pages as Mastodon does: newest first, at most 40, `min_id` from the oldest end."""

    def __init__(self, count):
        self.count = count
        self.headers = {}

    def __call__(self, request):
        limit = min(int(request.query.get("limit", 20)), 40)
        low, high = int(request.query.get("min_id", 0)), int(request.query.get("max_id", 10**9))
        ids = [n for n in range(1, self.count + 1) if low < n < high]
        ids = ids[:limit] if "min_id" in request.query else ids[-limit:]
        return Reply(json.dumps([self.status(n) for n in reversed(ids)]), headers=self.headers)

    def status(self, n):
        return {
            "id": str(n),
            "created_at": time_of(n),
            "url": f"https://social.test/@ann/{n}",
            "uri": f"https://social.test/users/ann/statuses/{n}",
            "content": f'<p>Post {n} <a href="/tags/storm">#<span>storm</span></a></p>',
            "spoiler_text": "",
            "reblog": None,
        }


def test_a_mastodon_tag_misses_no_post_between_polls(user, web):
    web.add(TAG, timeline := Timeline(9))
    user.follow(web.url("/tags/storm"))
    user.poll()
    timeline.count = 130
    assert user.poll()[0]["new"] == 121
    assert [(a.title, a.text) for a in user.articles()] == [
        ("", f"Post {n} #storm") for n in range(1, 131)
    ]
    assert user.sources()[0][1:3] == ("#storm@127.0.0.1", "social")


def test_a_mastodon_account_is_looked_up_once(user, web):
    web.add("/api/v1/accounts/lookup", lambda request: json.dumps({"id": request.query["acct"]}))
    web.add("/api/v1/accounts/ann/statuses", Timeline(50))
    user.follow(web.url("/@ann"))
    assert [user.poll()[0]["new"] for _ in range(2)] == [50, 0]
    assert web.paths.count("/api/v1/accounts/lookup") == 1


def test_a_long_backlog_goes_on_at_the_next_poll(user, web, monkeypatch):
    monkeypatch.setattr(mastodon, "_MOST_PAGES", 2)
    web.add(TAG, timeline := Timeline(1))
    user.follow(web.url("/tags/storm"))
    user.poll()
    timeline.count = 101
    assert [user.poll()[0]["new"] for _ in range(2)] == [80, 20]


def test_a_spent_quota_stops_the_paging_and_keeps_the_posts(user, web):
    web.add(TAG, timeline := Timeline(100))
    reset = ago(minutes=-5).isoformat()
    timeline.headers = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": reset}
    user.follow(web.url("/tags/storm"))
    assert [user.poll()[0]["new"] for _ in range(2)] == [40, 0]
    assert len(web.requests) == 1


@pytest.mark.parametrize("status", [401, 422])
def test_a_server_that_demands_a_login_says_so_or_gives_its_feed(user, web, status):
    web.add(TAG, Reply('{"error": "This method requires an authenticated user"}', status))
    user.follow(web.add("/tags/storm", "<html><body>Loading</body></html>"))
    assert "demands a login" in user.poll()[0]["error"]
    web.add("/tags/storm.rss", rss(item(1, title="", description="&lt;p&gt;No title&lt;/p&gt;")))
    user.poll()
    assert [(a.title, a.text) for a in user.articles()] == [("", "No title")]
    assert user.sources()[0].kind == "social"


def test_a_blog_with_a_path_like_mastodons_is_news(user, web):
    web.add("/feed", rss(item(1)))
    link = '<link rel="alternate" type="application/rss+xml" href="/feed">'
    user.follow(web.add("/@ann", f"<html><head>{link}</head></html>"))
    assert user.poll()[0]["new"] == 1
    assert user.sources()[0].kind == "news"


def author_feed(count):
    def post(n):
        record = {"text": f"Post {n} <b>", "createdAt": "2999-01-01T00:00:00Z"}
        uri = f"at://did:plc:ann/app.bsky.feed.post/3k{n:011}"
        return {"post": {"uri": uri, "record": record, "indexedAt": time_of(n)}}

    def answer(request):
        top, limit = int(request.query.get("cursor", count)), int(request.query["limit"])
        assert limit <= 100
        repost = post(-5) | {"reason": {"$type": "app.bsky.feed.defs#reasonRepost"}}
        page = {"feed": [repost, *map(post, range(top, max(top - limit, 0), -1))]}
        return json.dumps(page | ({"cursor": str(top - limit)} if top > limit else {}))

    return answer


def test_a_bluesky_account_pages_back_to_the_last_post_read_and_skips_reposts(user, web):
    web.add(AUTHOR_FEED, author_feed(150))
    user.follow(web.url("/profile/ann.test"))
    assert user.poll()[0]["new"] == 150
    web.add(AUTHOR_FEED, author_feed(400))
    assert user.poll()[0]["new"] == 250
    assert len(web.requests) == 2 + 3
    first = user.articles()[0]
    assert (first.title, first.text, first.published.timestamp()) == ("", "Post 1 <b>", moment(1))
    assert user.sources()[0][1:3] == ("@ann.test", "social")


def test_an_unknown_bluesky_account(user, web):
    web.add(AUTHOR_FEED, Reply('{"error": "InvalidRequest"}', 400))
    user.follow(web.url("/profile/nobody.test"))
    assert "no such account" in user.poll()[0]["error"]


def test_bluesky_is_read_through_its_public_api():
    url = bluesky.author_feed(URL("https://bsky.app/profile/ann.test"))
    assert (url.host, url.query["actor"]) == ("public.api.bsky.app", "ann.test")
