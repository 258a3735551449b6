import pytest

from newsgauge.store import articles, sources
from tests.store.conftest import postgres, postgres_url, store

__all__ = ["postgres", "postgres_url", "store"]


@pytest.fixture
def add():
    def add(store, name, kind, rows):
        with store.write() as connection:
            source = sources.ensure(connection, name, kind)
            articles.add(connection, source.id, [articles.Entry(**row) for row in rows])
        return source

    return add
