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


def all_feeds(connection: sa.Connection) -> list[Feed]:
    return [Feed(*row) for row in connection.execute(sa.select(feeds).order_by(feeds.c.id))]


def find(connection: sa.Connection, address: str) -> Feed | None:
    row = connection.execute(sa.select(feeds).where(feeds.c.address == address)).first()
    return None if row is None else Feed(*row)


def add(connection: sa.Connection, source_id: int, address: str) -> Feed:
    insert = sa.insert(feeds).values(source_id=source_id, address=address).returning(feeds)
    return Feed(*connection.execute(insert).one())


def update(connection: sa.Connection, feed_id: int, **state: object) -> None:
    connection.execute(sa.update(feeds).where(feeds.c.id == feed_id).values(**state))
