from datetime import UTC, datetime

import pytest
import sqlalchemy as sa

from newsgauge.store import articles, feeds, schema, sources
from newsgauge.store.articles import Entry
from tests.support.archives import run, run_json

FEED = "https://gazette.example/feed"


@pytest.fixture
def followed(store, source):
    with store.write() as connection:
        articles.add(connection, source, [Entry(None, "Vote today")])
        feed = feeds.add(connection, source, FEED)
        success = datetime(2024, 3, 4, 9, 30, tzinfo=UTC)
        feeds.update(connection, feed.id, last_success=success, error="Timeout.")


def test_the_list_shows_last_success_and_error(followed):
    (row,) = run_json("sources")
    assert (row["articles"], row["error"]) == (1, "Timeout.")
    assert row["last_success"] == "2024-03-04T09:30:00Z"
    assert all(part in run("sources", "list").output for part in ("2024-03-04", "Timeout."))
    assert f'xmlUrl="{FEED}"' in run("sources", "--opml").output


def test_a_feeds_password_is_not_listed(store, source):
    with store.write() as connection:
        feeds.add(connection, source, FEED.replace("//", "//reader:secret@"))
    assert run_json("sources")[0]["feeds"][0]["address"] == FEED


def test_renaming_keeps_the_articles_and_never_merges(store, followed):
    with store.write() as connection:
        sources.ensure(connection, "Herald")
    assert "already a source" in run("sources", "rename", "Gazette", "Herald").output
    assert run("sources", "rename", "gazette", "The 'Post'; --").exit_code == 0
    assert [row["source"] for row in run_json("export")] == ["The 'Post'; --"]


def test_removing_leaves_nothing_and_frees_no_id(store, source, followed):
    assert run_json("sources", "remove", "Gazette")[0]["articles"] == 1
    with store.write() as connection:
        for table in (schema.sources, schema.feeds, schema.articles, schema.days):
            assert connection.execute(sa.select(table)).all() == []
        assert sources.ensure(connection, "Gazette").id > source


def test_with_no_store_the_commands_say_so_and_create_none(home):
    assert "No sources yet" in run("sources").output
    assert "no source named 'Gazette'" in run("sources", "remove", "Gazette").output
    assert not home.exists()
