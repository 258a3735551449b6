"""Sources: the outlets and accounts whose articles are stored."""

from typing import NamedTuple, TypedDict, Unpack
from unicodedata import normalize

import sqlalchemy as sa

from ..errors import InputError, LimitError, NotFoundError
from ..tables.cells import tidy
from .schema import sources

KINDS = ("news", "social")
LONGEST_NAME = 200


class Source(NamedTuple):
    id: int
    name: str
    kind: str
    language: str | None
    full_text: bool


class Settings(TypedDict, total=False):
    kind: str
    language: str | None
    full_text: bool


def tidy_name(name: str) -> str:
    tidied = " ".join(tidy(name).split())
    if not tidied:
        raise InputError("A source's name cannot be empty.")
    if len(tidied) > LONGEST_NAME:
        raise LimitError(f"A source's name has at most {LONGEST_NAME} characters.")
    return tidied


def name_key(name: str) -> str:
    """What is the same in "Gazette", "GAZETTE" and "Gazette.", as people type one name."""
    return normalize("NFKC", tidy_name(name)).casefold().removesuffix(".")


def all_sources(connection: sa.Connection) -> list[Source]:
    found = (Source(*row) for row in connection.execute(sa.select(sources)))
    return sorted(found, key=lambda source: source.name.casefold())


def find(connection: sa.Connection, name: str) -> Source | None:
    row = connection.execute(sa.select(sources).where(sources.c.name == tidy_name(name))).first()
    return None if row is None else Source(*row)


def named(connection: sa.Connection, name: str) -> Source:
    """The source that a user means, in whatever case they typed it."""
    if source := find(connection, name):
        return source
    wanted = name_key(name)
    alike = [source for source in all_sources(connection) if name_key(source.name) == wanted]
    if len(alike) != 1:
        raise not_found(name)
    return alike[0]


def not_found(name: str) -> NotFoundError:
    return NotFoundError(f"There is no source named {name!r}. `newsgauge sources` lists them.")


def by_id(connection: sa.Connection, source_id: int) -> Source:
    query = sa.select(sources).where(sources.c.id == source_id)
    row = connection.execute(query).first() if 0 < source_id < 2**31 else None
    if row is None:
        raise NotFoundError(f"There is no source with the id {source_id}.")
    return Source(*row)


def ensure(connection: sa.Connection, name: str, kind: str = "news") -> Source:
    """The source of this name. `kind` applies only if it has to be created."""
    if source := find(connection, name):
        return source
    insert = sa.insert(sources).values(name=tidy_name(name), kind=kind).returning(sources)
    return Source._make(connection.execute(insert).one())


def update(connection: sa.Connection, source_id: int, **settings: Unpack[Settings]) -> None:
    connection.execute(sa.update(sources).where(sources.c.id == source_id).values(**settings))


def rename(connection: sa.Connection, source_id: int, name: str) -> None:
    other = find(connection, name)
    if other and other.id != source_id:
        raise InputError(f"There is already a source named {other.name!r}.")
    change = sa.update(sources).where(sources.c.id == source_id)
    connection.execute(change.values(name=tidy_name(name)))


def remove(connection: sa.Connection, source_id: int) -> None:
    """Delete the source with its feeds, articles and results."""
    from . import gaps  # which imports this module

    connection.execute(sa.delete(sources).where(sources.c.id == source_id))
    gaps.keep_only(connection, gaps.all_comparisons(connection))
