"""Opening the store, and its transactions."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from ..errors import MissingExtraError, StoreError
from ..paths import home
from . import migrations

_WAIT_SECONDS = 60
_LARGE_CACHE_KILOBYTES = 64_000
_WRITER_LOCK = 8417
_ADVICE = {
    "SQLITE_FULL": "Free some space and try again; nothing stored is lost.",
    "SQLITE_IOERR": "The disk may be full. Free some space and try again; nothing stored is lost.",
    "SQLITE_BUSY": "Another program is writing to it. Try again when that has finished.",
}


class DamagedStoreError(StoreError):
    """The store's file is not a sound database."""


class Store:
    """A database. Keep transactions short: never hold one over a fetch or a fit."""

    def __init__(self, url: sa.URL) -> None:
        self.url = url
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self._engine = _sqlite_engine(url) if self.is_sqlite else _postgres_engine(url)

    def __str__(self) -> str:
        return str(self.url.database if self.is_sqlite else self.url.set(query={}))

    @contextmanager
    def read(self) -> Iterator[sa.Connection]:
        """One consistent view, which neither waits for writers nor holds them up."""
        begin = "BEGIN" if self.is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
        with self._transaction(begin, "read") as connection:
            yield connection

    @contextmanager
    def write(self, *, large: bool = False) -> Iterator[sa.Connection]:
        """All or nothing. Writers take turns, so that what one looks up stays true.

        `large` lets SQLite keep a million articles' index in memory.
        """
        lock = f"SELECT pg_advisory_xact_lock({_WRITER_LOCK})"
        with self._transaction(
            "BEGIN IMMEDIATE" if self.is_sqlite else lock, "write"
        ) as connection:
            if large and self.is_sqlite:
                connection.exec_driver_sql(f"PRAGMA cache_size = -{_LARGE_CACHE_KILOBYTES}")
            yield connection

    def migrate(self) -> None:
        """Bring an empty or older store to today's format, and refuse a newer one."""
        with self.read() as connection:
            if migrations.is_current(connection):
                return
        with self.write() as connection:
            migrations.upgrade(connection)

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _transaction(self, begin: str, verb: str) -> Iterator[sa.Connection]:
        with self._explained(verb), self._engine.begin() as connection:
            connection.exec_driver_sql(begin)
            yield connection

    @contextmanager
    def driver(self, verb: str) -> Iterator[Any]:
        """The driver's own connection, outside any transaction."""
        with self._explained(verb), self._engine.connect() as connection:
            yield connection.connection.driver_connection

    @contextmanager
    def _explained(self, verb: str) -> Iterator[None]:
        try:
            yield
        except (sa.exc.DBAPIError, sqlite3.Error) as error:
            original = getattr(error, "orig", error)
            # Only the first line: PostgreSQL's details may quote an article.
            cause = str(original).partition("\n")[0].rstrip(".")
            message = f"Cannot {verb} the store at {self}: {cause}."
            code = "_".join(getattr(original, "sqlite_errorname", "").split("_")[:2])
            if code in ("SQLITE_CORRUPT", "SQLITE_NOTADB"):
                advice = "Bring back a backup with `newsgauge restore`."
                raise DamagedStoreError(f"{message} {advice}") from error
            raise StoreError(f"{message} {_ADVICE.get(code, '')}".strip()) from error


def _sqlite_engine(url: sa.URL) -> sa.Engine:
    # The driver's own transaction handling is off: it would begin too late, and not for DDL.
    options = {"timeout": _WAIT_SECONDS, "isolation_level": None}
    engine = sa.create_engine(url, connect_args=options, hide_parameters=True, max_overflow=-1)

    @sa.event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = NORMAL")
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA temp_store = MEMORY")
        connection.execute("PRAGMA journal_size_limit = 67108864")

    return engine


def _postgres_engine(url: sa.URL) -> sa.Engine:
    try:
        return sa.create_engine(
            url.set(drivername="postgresql+psycopg"), hide_parameters=True, pool_pre_ping=True
        )
    except ImportError as error:
        raise MissingExtraError("A PostgreSQL store", "postgres") from error


def file_url(path: Path) -> sa.URL:
    return sa.URL.create("sqlite", database=str(path.absolute()))


def store_url() -> sa.URL:
    """`NEWSGAUGE_DATABASE_URL`, or else the file in the data folder."""
    chosen = os.environ.get("NEWSGAUGE_DATABASE_URL")
    if not chosen:
        return file_url(home() / "store.db")
    try:
        url = sa.make_url(chosen)
    except (sa.exc.ArgumentError, ValueError):
        url = sa.URL.create("")
    if url.get_backend_name() in ("postgresql", "postgres"):
        return url
    if url.get_backend_name() == "sqlite" and url.database:
        return file_url(Path(url.database))
    raise StoreError(
        "NEWSGAUGE_DATABASE_URL must look like postgresql://USER:PASSWORD@HOST/DATABASE "
        "or sqlite:///FILE."
    )


# Keyed by process too, because a connection must not be used on both sides of a fork.
_open: dict[tuple[int, sa.URL], Store] = {}
_opening = threading.Lock()


def open_store() -> Store:
    """The user's store, created or migrated if need be."""
    url = store_url()
    with _opening:
        if (os.getpid(), url) not in _open:
            store = Store(url)
            if store.is_sqlite:
                Path(str(url.database)).parent.mkdir(parents=True, exist_ok=True)
            store.migrate()
            store.close()  # leaves no connection for a fork to inherit
            _open[os.getpid(), url] = store
        return _open[os.getpid(), url]


def existing_store() -> Store | None:
    """The user's store, or None where they have none yet."""
    url = store_url()
    if url.get_backend_name() == "sqlite" and not Path(str(url.database)).exists():
        return None
    return open_store()
