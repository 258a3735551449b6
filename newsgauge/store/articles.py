"""Storing articles, each once, and reading them back."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, date, datetime
from operator import attrgetter
from typing import NamedTuple

import sqlalchemy as sa

from ..tables.cells import tidy
from . import bulk, days, identity, schema
from .identity import Entry, Traits
from .links import parse_link
from .schema import articles, to_seconds

__all__ = ["Entry", "Stored", "add", "add_described", "between", "last_id", "set_text"]

# A key that this many different articles have is no use for finding one, and would be slow.
_MOST_UNDER_A_KEY = 8
_FIRST_DAY = date(1970, 1, 1).toordinal()
_ALWAYS_SET = ("source_id", "fingerprint", "link_key", "title", "text")
_OFTEN_NULL = ("url", "guid", "guid_key")


class Stored(NamedTuple):
    id: int
    source_id: int
    published: datetime
    title: str
    text: str
    url: str | None
    guid: str | None
    verdict: str | None
    subject: str | None


def add(connection: sa.Connection, source_id: int, entries: Sequence[Entry]) -> int:
    """Store the entries that are new to the source, and return how many that is.

    Pass a whole feed at once. An edited article keeps the headline and time it first had;
    an undated one gets the present time.
    """
    return add_described(connection, identity.describe(source_id, entries))


def add_described(
    connection: sa.Connection,
    batch: list[Traits],
    *,
    observed: bool = False,
    distinct_after: int | None = None,
) -> int:
    """As `add`, for entries of any sources that were described before the transaction began.

    With `observed`, the day of every entry, new or not, counts as observed. With
    `distinct_after`, entries are known to differ from each other and from articles of higher id.
    """
    fresh = _unseen(connection, batch, distinct_after)
    now = to_seconds(datetime.now(UTC))
    for item in fresh:
        if item.time is None:
            identity.give_time(item, now)
    # The driver is slow to bind a null, so a column with nothing else is left out.
    names = [*_ALWAYS_SET, *(name for name in _OFTEN_NULL if any(map(attrgetter(name), fresh)))]
    rows = list(map(attrgetter("time", *names), fresh))
    bulk.insert(connection, "articles", ["published", *names], rows)
    counts = Counter(map(_day_number, fresh))
    touched = set(map(_day_number, batch)) if observed and len(fresh) < len(batch) else counts
    added = {
        (source_id, date.fromordinal(_FIRST_DAY + day)): counts[source_id, day]
        for source_id, day in touched
    }
    days.record(connection, added, last_id(connection), observed=observed)
    return len(fresh)


def _day_number(item: Traits) -> tuple[int, int]:
    return item.source_id, (item.time or 0) // 86400


def _unseen(
    connection: sa.Connection, batch: list[Traits], distinct_after: int | None
) -> list[Traits]:
    query = "SELECT fingerprint FROM articles WHERE fingerprint"
    seen = {row[0] for row in bulk.select_in(connection, query, [i.fingerprint for i in batch])}
    batch = [item for item in batch if item.fingerprint not in seen]
    by_link = _stored_under(connection, "link_key", {item.link_key for item in batch})
    by_guid = _stored_under(connection, "guid_key", {item.guid_key for item in batch})
    fresh = []
    for item in batch:
        if item.fingerprint in seen:
            continue
        seen.add(item.fingerprint)
        known = None
        if item.link_key in by_link:
            known = _match(item, by_link[item.link_key], identity.same_by_link, distinct_after)
        if known is None and item.guid_key in by_guid:
            known = _match(item, by_guid[item.guid_key], identity.same_by_guid, distinct_after)
        if known is None:
            item.link_key = _file_under(by_link, item.link_key, item)
            item.guid_key = item.guid_key and _file_under(by_guid, item.guid_key, item)
            fresh.append(item)
        elif item.text and not known.text:
            known.text = item.text
            if known.id is not None:
                set_text(connection, known.id, item.text)
    return fresh


def _match(
    item: Traits,
    others: list[Traits],
    same: Callable[[Traits, Traits], bool],
    distinct_after: int | None,
) -> Traits | None:
    if distinct_after is not None:
        others = [other for other in others if other.id and other.id <= distinct_after]
    return next((other for other in others if same(item, other)), None)


def _file_under(index: dict[int | None, list[Traits]], key: int | None, item: Traits) -> int | None:
    if key is None or len(others := index.setdefault(key, [])) >= _MOST_UNDER_A_KEY:
        return None
    others.append(item)
    return key


def _stored_under(
    connection: sa.Connection, column: str, keys: set[int | None]
) -> dict[int | None, list[Traits]]:
    query = f"SELECT {column}, id, source_id, published, title, text, url, guid FROM articles"
    found: dict[int | None, list[Traits]] = {}
    wanted = [key for key in keys if key is not None]
    for key, article_id, source_id, time, title, text, url, guid in bulk.select_in(
        connection, f"{query} WHERE {column}", wanted
    ):
        item = Traits(source_id, time, title, text, url, guid, parse_link(url), id=article_id)
        found.setdefault(key, []).append(item)
    return found


def set_text(connection: sa.Connection, article_id: int, text: str) -> None:
    """Give an article its full text. It will be labelled again."""
    change = sa.update(articles).where(articles.c.id == article_id)
    change = change.values(text=tidy(text), model_version=None)
    changed = connection.execute(change.returning(articles.c.source_id, articles.c.published))
    for source_id, published in changed.all():
        day = sa.update(schema.days).filter_by(source_id=source_id, day=published.date())
        connection.execute(day.values(model_version=None, edits=schema.days.c.edits + 1))


def last_id(connection: sa.Connection) -> int:
    """The highest article id, or 0. Whatever is stored later has a higher one."""
    return connection.scalar(sa.select(sa.func.max(articles.c.id))) or 0


def between(
    connection: sa.Connection,
    source_id: int,
    first: date | None = None,
    last: date | None = None,
) -> Iterator[Stored]:
    """A source's articles from the `first` to the `last` day inclusive, oldest first."""
    query = sa.select(*(articles.c[name] for name in Stored._fields))
    query = query.where(articles.c.source_id == source_id)
    if first is not None:
        query = query.where(articles.c.published >= days.midnight(first))
    if last is not None:
        query = query.where(
            articles.c.published <= datetime.combine(last, datetime.max.time(), UTC)
        )
    query = query.order_by(articles.c.published, articles.c.id)
    return map(Stored._make, connection.execute(query.execution_options(yield_per=2000)))
