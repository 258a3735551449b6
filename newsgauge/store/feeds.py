"""The addresses that make up each source, and how fetching them has gone."""

from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from .schema import feeds


class Feed(NamedTuple):
    id: int
    source_id: int
    address: str
    kind: str | None
    url: str | None
    etag: str | None
    last_modified: str | None
    cursor: str | None
    last_attempt: datetime | None
    last_success: datetime | None
    next_attempt: datetime | None
    failures: int
    error: str | None
    hold_until: datetime | None
    covered_since: datetime | None
    covered_until: datetime | None
    trusted: bool
    provisional_name: str | None
    provisional_kind: bool


def all_feeds(connection: sa.Connection) -> list[Feed]:
    return [Feed(*row) for row in connection.execute(sa.select(feeds).order_by(feeds.c.id))]


def find(connection: sa.Connection, address: str) -> Feed | None:
    row = connection.execute(sa.select(feeds).where(feeds.c.address == address)).first()
    return None if row is None else Feed(*row)


def add(connection: sa.Connection, source_id: int, address: str, **state: object) -> Feed:
    row = {"source_id": source_id, "address": address, **state}
    return Feed._make(connection.execute(sa.insert(feeds).returning(feeds), row).one())


def update(connection: sa.Connection, feed_id: int, **state: object) -> None:
    connection.execute(sa.update(feeds).where(feeds.c.id == feed_id).values(**state))


def of_source(connection: sa.Connection, source_id: int) -> list[Feed]:
    query = sa.select(feeds).where(feeds.c.source_id == source_id).order_by(feeds.c.id)
    return [Feed(*row) for row in connection.execute(query)]


def read_afresh(connection: sa.Connection, source_id: int) -> None:
    """Have the source's feeds fetched soon and in full, even if they have not changed."""
    change = sa.update(feeds).where(feeds.c.source_id == source_id)
    connection.execute(change.values(etag=None, last_modified=None, last_attempt=None))
