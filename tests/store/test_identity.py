from datetime import UTC, datetime, timedelta

import pytest

from newsgauge.store import articles, sources
from newsgauge.store.articles import Entry

NOON = datetime(2024, 3, 4, 12, tzinfo=UTC)
SITE = "https://gazette.example"
STORY = f"{SITE}/news/4711"
TITLE = "Council approves new bridge"
EDITED = "Council approves new river bridge after long vote"
OTHER = "Storm closes the harbour"


def entry(title=TITLE, url=STORY, guid=None, hours=0, text=""):
    return Entry(None if hours is None else NOON + timedelta(hours=hours), title, text, url, guid)


SAME = {
    "tracking parameters": (entry(), entry(url=f"{STORY}?utm_source=rss&fbclid=x&CMP=share")),
    "tracking in the fragment": (entry(url=f"{STORY}#xtor=1"), entry(url=f"{STORY}#xtor=2")),
    "scheme, www and slash": (entry(), entry(url="http://WWW.gazette.example/news/4711/")),
    "order of parameters": (entry(url=f"{SITE}/?a=x&b=y"), entry(url=f"{SITE}/?b=y&a=x")),
    "unknown parameter": (entry(), entry(url=f"{STORY}?mailing=spring")),
    "changed GUID": (entry(guid="1"), entry(guid="2", hours=100)),
    "rewritten headline": (entry(), entry(OTHER, hours=30)),
    "changed GUID and headline": (entry(guid="1"), entry(EDITED, guid="2", hours=30)),
    "edit at a short address": (entry(url=f"{SITE}/a"), entry(EDITED, f"{SITE}/a", hours=2)),
    "edit that moves the address": (entry(guid="1"), entry(EDITED, f"{SITE}/news/9", "1")),
    "edit with only a GUID": (entry(url=None, guid="1"), entry(OTHER, None, "1")),
    "changed GUID, no address": (entry(url=None, guid="1"), entry(url=None, guid="2")),
    "text updated days later": (entry(text="Early"), entry(text="Late", hours=60)),
    "redated at a short address": (
        entry(url=f"{SITE}/a", guid="1"),
        entry(EDITED, f"{SITE}/a", "1", hours=60),
    ),
    "redated with only a GUID": (entry(url=None, guid="1"), entry(url=None, guid="1", hours=60)),
    "rewritten at a numbered address": (
        entry(url=f"{SITE}/a1"),
        entry(OTHER, f"{SITE}/a1", hours=2),
    ),
    "edited post": (entry("", text=TITLE), entry("", text=EDITED)),
    "escaping": (entry("Q&A", None), entry("Q&amp;amp;A", None)),
    "undated, no address": (entry(url=None, hours=None), entry(url=None, hours=None)),
    "post without a title": (entry("", None, text="Hello"), entry("", None, text="Hello ")),
}
APART = {
    "shared GUID": (entry(guid="1"), entry(OTHER, f"{SITE}/news/9", "1")),
    "shared GUID in a series": (entry("Part 1", guid="1"), entry("Part 2", f"{SITE}/news/9", "1")),
    "shared GUID, no address": (entry(url=None, guid="1"), entry(OTHER, None, "1", hours=1)),
    "ids in the query": (entry(url=f"{SITE}/?id=1"), entry(url=f"{SITE}/?id=2")),
    "ids in the query of a dated path": (entry(url=f"{STORY}?id=1"), entry(url=f"{STORY}?id=2")),
    "ids called ref": (entry(url=f"{SITE}/a?ref=101"), entry(OTHER, f"{SITE}/a?ref=102")),
    "N/A for an address": (entry(url="N/A"), entry(OTHER, "N/A")),
    "editions of a programme": (entry(guid="1", text="A"), entry(guid="2", text="B", hours=24)),
    "posts that quote one article": (
        entry("", text=f"So true: {TITLE}"),
        entry("", text=f"Madness! {TITLE}", hours=1),
    ),
    "one title, two addresses": (entry(), entry(url=f"{SITE}/news/4712")),
    "one title on two days": (entry(url=None), entry(url=None, hours=24)),
    "one title, two texts": (entry(url=None, text="Fish"), entry(url=None, text="Chips")),
    "link to the home page": (entry(url=SITE), entry(EDITED, SITE)),
    "link to a listing": (entry(url=f"{SITE}/en/live/"), entry(EDITED, f"{SITE}/en/live/")),
    "daily column": (entry(url=f"{SITE}/column"), entry(url=f"{SITE}/column", hours=24)),
    "entries of a live blog": (entry(url=f"{STORY}#a"), entry(EDITED, f"{STORY}#b", hours=1)),
    "episodes of one page": (entry(guid="1"), entry(OTHER, guid="2", hours=24)),
    "one player page": (entry(url=f"{STORY}?v=a"), entry(EDITED, f"{STORY}?v=b")),
    "posts about one article": (entry("", text="Well done"), entry("", text="A waste", hours=1)),
    "posts at one time": (entry("", None, text="Hello"), entry("", None, text="Goodbye")),
}


def stored_counts(store, cases):
    """For each pair, how many are stored after two polls, twice over."""
    counts = {}
    with store.write() as connection:
        for name, pair in cases.items():
            source = sources.ensure(connection, name).id
            counts[name] = sum(articles.add(connection, source, [one]) for one in pair * 2)
    return counts


def test_one_article_is_stored_once(store):
    assert stored_counts(store, SAME) == dict.fromkeys(SAME, 1)


def test_different_articles_stay_apart(store):
    assert stored_counts(store, APART) == dict.fromkeys(APART, 2)


@pytest.mark.parametrize(
    ("url", "guid"),
    [(SITE, ""), (f"{SITE}/column", ""), (STORY, ""), (STORY, "{n}"), (STORY, "x"), (None, "x")],
)
def test_many_items_under_one_link_or_guid_stay_apart(store, source, url, guid):
    feed = [entry(f"Council news {'abc'[n % 3] * n}", url, guid.format(n=n)) for n in range(1, 32)]
    with store.write() as connection:
        assert articles.add(connection, source, feed[:30]) == 30
        assert articles.add(connection, source, feed[1:]) == 1


def test_two_unrelated_items_of_a_feed_may_link_to_one_section(store, source):
    feed = [entry(TITLE, f"{SITE}/local", "1"), entry(OTHER, f"{SITE}/local", "2")]
    with store.write() as connection:
        assert [articles.add(connection, source, poll) for poll in (feed, feed[1:])] == [2, 0]


def test_an_edit_keeps_the_first_headline_and_gains_its_text(store, source):
    with store.write() as connection:
        articles.add(connection, source, [entry(EDITED, hours=1), entry()])
        articles.add(connection, source, [entry(OTHER, hours=2, text="The vote was close.")])
        (stored,) = articles.between(connection, source)
    assert (stored.title, stored.published, stored.text) == (TITLE, NOON, "The vote was close.")


def test_two_sources_may_carry_one_article(store, source):
    with store.write() as connection:
        other = sources.ensure(connection, "Herald").id
        assert [articles.add(connection, each, [entry()]) for each in (source, other)] == [1, 1]
