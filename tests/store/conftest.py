import itertools

import pytest

from newsgauge.store import open_store, sources
from tests.support.postgres import running_postgres

_numbers = itertools.count()


@pytest.fixture(scope="package")
def postgres():
    with running_postgres() as url:
        yield url


@pytest.fixture
def postgres_url(postgres):
    """An empty store of its own: a schema, which is quicker to make than a database."""
    import psycopg

    schema = f"test_{next(_numbers)}"
    with psycopg.connect(postgres, autocommit=True) as connection:
        connection.execute(f"CREATE SCHEMA {schema}")
    return f"{postgres}?options=-csearch_path%3D{schema}"


@pytest.fixture(params=["sqlite", "postgresql"])
def store(request, monkeypatch):
    if request.param == "postgresql":
        monkeypatch.setenv("NEWSGAUGE_DATABASE_URL", request.getfixturevalue("postgres_url"))
    store = open_store()
    yield store
    store.close()


@pytest.fixture
def source(store):
    with store.write() as connection:
        return sources.ensure(connection, "Gazette").id
