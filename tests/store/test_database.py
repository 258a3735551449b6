from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
import sqlalchemy as sa

from newsgauge.errors import StoreError
from newsgauge.store import articles, existing_store, open_store, sources
from newsgauge.store.articles import Entry
from tests.support.archives import differences_from_declared


def test_the_migrations_give_the_declared_tables(store):
    assert differences_from_declared(store) == []


def test_a_newer_store_is_refused(store):
    with store.write() as connection:
        connection.execute(sa.text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(StoreError, match=r"newer release.*Upgrade"):
        store.migrate()


def test_a_failed_write_leaves_nothing(store):
    with pytest.raises(StoreError, match="Cannot write"), store.write() as connection:
        sources.ensure(connection, "Gazette")
        articles.add(connection, 999, [Entry(None, "No such source")])
    with store.read() as connection:
        assert sources.all_sources(connection) == []


def test_a_reader_keeps_its_view_and_holds_up_no_writer(store, source):
    with store.read() as reading:
        assert articles.last_id(reading) == 0
        with store.write() as writing:
            articles.add(writing, source, [Entry(None, "Vote today")])
        assert articles.last_id(reading) == 0
    with store.read() as reading:
        assert articles.last_id(reading) == 1


def test_writers_at_once_store_an_article_once(store, source):
    feed = [Entry(datetime(2024, 3, 4, tzinfo=UTC), f"Story {n}") for n in range(200)]

    def poll(_):
        with store.write() as connection:
            return articles.add(connection, source, feed)

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(poll, range(8))) == 200


def test_looking_for_a_store_creates_none(home):
    assert existing_store() is None
    assert not home.exists()
    assert open_store() is existing_store()
    with open_store().read() as connection:
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"


def test_a_damaged_file_says_what_to_do(home):
    home.mkdir()
    (home / "store.db").write_text("not a database, " * 100)
    with pytest.raises(StoreError, match="newsgauge restore"):
        open_store()


@pytest.mark.parametrize("address", ["nonsense", "mysql://user:secret@127.0.0.1/news"])
def test_an_unusable_address_is_explained(monkeypatch, address):
    monkeypatch.setenv("NEWSGAUGE_DATABASE_URL", address)
    with pytest.raises(StoreError, match="must look like"):
        open_store()


def test_a_failed_connection_shows_no_password(monkeypatch, postgres):
    address = postgres.replace("tests@", "tests:secret@").replace("/postgres", "/missing")
    monkeypatch.setenv("NEWSGAUGE_DATABASE_URL", address)
    with pytest.raises(StoreError, match="does not exist") as raised:
        open_store()
    assert "secret" not in str(raised.value)
