"""Noting what to follow. Nothing is contacted until a poll."""

from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

import sqlalchemy as sa
from yarl import URL

from ..errors import InputError
from ..store import Store, existing_store, feeds, sources
from ..store.sources import Source
from .addresses import is_social, parse_address, short_name, shown


class Wanted(NamedTuple):
    url: URL
    source: str | None = None
    kind: str | None = None
    full_text: bool | None = None
    trusted: bool = False  # whether its host may be a private one


class Followed(NamedTuple):
    source: Source
    address: str
    new: bool


def record(
    store: Store, address: str, source: str | None = None, full_text: bool = False
) -> Followed:
    """Follow an address that the user typed."""
    wanted = Wanted(parse_address(address), source or None, None, full_text or None, trusted=True)
    return record_all(store, [wanted])[0]


def record_all(store: Store, wanted: Iterable[Wanted], *, listed: bool = False) -> list[Followed]:
    """Follow all of these or none.

    An address belongs to one source. If that is not the one named for it, a `listed` address
    stays where it is and a typed one is an error.
    """
    with store.write() as connection:
        return [_record(connection, one, listed) for one in wanted]


def typed_hosts() -> set[str | None]:
    """The hosts that the user has vouched for so far."""
    if (store := existing_store()) is None:
        return set()
    with store.read() as connection:
        return {URL(feed.address).host for feed in feeds.all_feeds(connection) if feed.trusted}


def _record(connection: sa.Connection, wanted: Wanted, listed: bool) -> Followed:
    address = str(wanted.url)
    known = feeds.find(connection, address)
    if known is None:
        source = _add(connection, wanted)
    else:
        source = sources.by_id(connection, known.source_id)
        if not listed and wanted.source and sources.find(connection, wanted.source) != source:
            raise InputError(
                f"This address is already followed as {source.name!r}. "
                "`newsgauge sources rename` gives a source another name."
            )
        if wanted.trusted and not known.trusted:
            feeds.update(connection, known.id, trusted=True, last_attempt=None)
    if wanted.kind:
        sources.update(connection, source.id, kind=wanted.kind)
    if wanted.full_text not in (None, source.full_text):
        sources.update(connection, source.id, full_text=bool(wanted.full_text))
        feeds.read_afresh(connection, source.id)
    return Followed(sources.by_id(connection, source.id), shown(address), new=known is None)


def _add(connection: sa.Connection, wanted: Wanted) -> Source:
    name = wanted.source
    if name is None:
        name = _free_name(connection, short_name(wanted.url))
    is_new = sources.find(connection, name) is None
    source = sources.ensure(connection, name, "social" if is_social(wanted.url) else "news")
    feeds.add(
        connection,
        source.id,
        str(wanted.url),
        trusted=wanted.trusted,
        provisional_name=None if wanted.source else source.name,
        provisional_kind=is_new and not wanted.kind,
    )
    return source


def _free_name(connection: sa.Connection, name: str) -> str:
    names = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(name for name in names if sources.find(connection, name) is None)
