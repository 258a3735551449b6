import gzip

import pytest
import requests
from yarl import URL

from newsgauge.collect import poll
from newsgauge.collect.sites import HomePage
from tests.support.web import Reply, item, rss

STORY = (
    "The harbour bridge reopened on Monday after two years of repairs, the city council said. "
    "Engineers replaced every cable and widened the footpath, and the work ended under budget. "
    "Shop owners on both banks said that they expect their old customers to return by summer."
)


def page(body="", head=""):
    return f"<!doctype html><html><head>{head}</head><body>{body}</body></html>"


def story(title="Harbour bridge reopens"):
    date = '<meta property="article:published_time" content="2024-07-01T09:00:00Z">'
    head = f'<title>{title}</title><meta property="og:type" content="article">{date}'
    return page(f"<article><h1>{title}</h1><p>{STORY}</p><p>{STORY[::-1]}</p></article>", head)


def announce(path):
    return f'<link rel="alternate" type="application/rss+xml" href="{path}">'


@pytest.fixture(autouse=True)
def no_downloads_by_newspaper(monkeypatch):
    monkeypatch.setattr(requests.Session, "send", lambda *_, **__: pytest.fail("a download"))


def test_a_home_page_leads_to_its_feed_and_not_to_its_comments(user, web):
    web.routes = {"/news.xml": rss(item(1)), "/comments/feed": rss(item(2))}
    user.follow(web.add("/", page(head=announce("/comments/feed") + announce("news.xml"))))
    user.poll()
    user.poll()
    assert [article.title for article in user.articles()] == ["Story 1"]
    assert web.paths == ["/", "/news.xml", "/news.xml"]


def test_an_unannounced_feed_in_a_usual_place_is_found(user, web):
    web.add("/rss.xml", rss(item(1)))
    user.follow(web.add("/", page("Welcome")))
    assert user.poll()[0]["new"] == 1


def test_a_feed_that_moved_is_found_again(user, web):
    web.add("/old", rss(item(1)))
    user.follow(web.add("/", page(head=announce("/old"))))
    user.poll()
    web.routes = {"/": page(head=announce("/new")), "/new": rss(item(2))}
    assert [user.poll()[0]["new"] for _ in range(3)] == [0, 0, 1]


def test_a_site_without_a_feed_gives_its_articles_once(user, web):
    paths = ["/2024/07/01/bridge", "/2024/07/01/hidden", "/2024/07/01/empty", "/about"]
    web.routes = dict.fromkeys(paths, story()) | {paths[2]: page("Nothing")}
    web.add("/robots.txt", "User-agent: newsgauge\nDisallow: /*hidden")
    links = "".join(f'<a href="{path}">More</a><a href="{path}#top">Top</a>' for path in paths)
    user.follow(web.add("/", page(links, "<title>Harbour Times</title>")))
    assert [user.poll()[0]["new"] for _ in range(2)] == [1, 0]
    (article,) = user.articles()
    assert (article.title, str(article.published.date())) == (
        "Harbour bridge reopens",
        "2024-07-01",
    )
    assert STORY in article.text
    assert [web.paths.count(path) for path in paths] == [1, 0, 1, 0]
    assert user.sources()[0].name == "Harbour Times"


def test_a_page_with_neither_says_so(user, web):
    user.follow(web.add("/", page("Under construction")))
    assert "no feed and no articles" in user.poll()[0]["error"]


def test_full_text_is_an_option_and_each_page_is_fetched_once(user, web):
    web.add("/2024/story-1", story())
    url = web.add("/feed", Reply(rss(item(1, description="Teaser")), headers={"ETag": "1"}))
    user.follow(url)
    user.poll()
    assert user.articles()[0].text == "Teaser"
    user.follow(url, "--full-text")
    user.poll()
    assert "If-None-Match" not in web.requests[1].headers
    user.poll()
    (article,) = user.articles()
    assert article.title == "Story 1"
    assert STORY in article.text
    assert web.paths.count("/2024/story-1") == 1


def test_a_consent_notice_does_not_replace_the_summary(user, web):
    notice = "We use cookies to improve your experience. Accept all cookies to continue. " * 4
    web.add("/2024/story-1", page(f"<article><p>{notice}</p></article>"))
    user.follow(web.add("/feed", rss(item(1, description="Teaser"))), "--full-text")
    user.poll()
    assert user.articles()[0].text == "Teaser"


def test_a_link_in_a_feed_may_not_lead_to_another_private_host(user, web):
    link = web.url("/2024/story-1", "localhost")
    user.follow(web.add("/feed", rss(item(1, link=link))), "--full-text")
    assert "private host" in user.poll()[0]["error"]
    assert web.paths == ["/feed"]
    assert len(user.articles()) == 1


@pytest.mark.parametrize("trouble", [Reply(delay=60), Reply(status=500)])
def test_a_page_not_fetched_in_one_poll_is_fetched_in_the_next(user, web, monkeypatch, trouble):
    web.add("/2024/story-1", trouble)
    user.follow(web.add("/feed", rss(item(1))), "--full-text")
    with monkeypatch.context() as patch:
        patch.setattr(poll, "_PAGE_SECONDS", 0.3)
        user.poll()
    web.routes = {"/feed": Reply(status=304), "/2024/story-1": story()}
    user.poll()
    assert STORY in user.articles()[0].text


@pytest.mark.parametrize(
    ("name", "home"),
    [("bbc-news-2026", "www.bbc.com/news"), ("guardian-us-2017", "www.theguardian.com/us")],
)
def test_real_front_pages_give_articles(shared, name, home):
    html = gzip.decompress((shared / f"pages/fronts/{name}.html.gz").read_bytes()).decode()
    assert len(HomePage(html, URL(f"https://{home}")).articles()) >= 25
