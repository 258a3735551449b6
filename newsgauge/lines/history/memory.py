"""The searchable history that a process keeps, rebuilt only for the days that changed."""

from collections.abc import Collection, Sequence
from datetime import date

import sqlalchemy as sa

from ...store import articles, feeds, recent
from ...store.sources import Source
from . import outlets
from .matching import Index, Shelf, Story, terms
from .outlets import Outlet

MOST_STORIES_A_DAY = 4000
_MOST_STORIES_KEPT = 50_000
_MOST_DAYS_KEPT = 400


class Memory:
    """Of one store. Not for use by two threads at once; what it returns is."""

    def __init__(self) -> None:
        self._sources: Sequence[Source] = ()
        self._shelves: dict[date, tuple[object, Shelf]] = {}
        self._index = Index({})
        self._outlets: list[Outlet] = []
        self._outlets_version: object = None

    def use(self, sources: Sequence[Source]) -> None:
        """Forget everything if a source has come, gone or changed."""
        if sources != self._sources:
            self._sources, self._shelves, self._outlets_version = sources, {}, None

    def outlets(self, connection: sa.Connection) -> list[Outlet]:
        version = articles.last_id(connection)
        if version != self._outlets_version:
            followed = feeds.all_feeds(connection)
            self._outlets = [
                outlets.describe(
                    source,
                    recent.latest_links(connection, source.id),
                    [feed.address for feed in followed if feed.source_id == source.id],
                )
                for source in self._sources
                if source.kind == "news"
            ]
            self._outlets_version = version
        return self._outlets

    def index(self, connection: sa.Connection, first: date, last: date) -> Index:
        shelves = {}
        for day, version in recent.day_versions(connection, first, last).items():
            kept = self._shelves.pop(day, None)
            if kept is None or kept[0] != version:
                kept = version, self._shelve(connection, day, kept[1] if kept else Shelf(()))
            self._shelves[day] = kept
            shelves[day] = kept[1]
        if shelves != self._index.shelves:
            self._index = Index(shelves)
            self._forget_least_used()
        return self._index

    def _shelve(self, connection: sa.Connection, day: date, old: Shelf) -> Shelf:
        counts = recent.day_counts(connection, day)
        most = _fair_limit(counts.values())
        return Shelf(
            old.stories.get(key)
            or Story(key, source.id, time, headline, url, terms(headline, source.language))
            for source in self._sources
            if source.id in counts
            for key, time, headline, url in recent.headlines(connection, source.id, day, most)
        )

    def _forget_least_used(self) -> None:
        size = sum(len(shelf.stories) for _, shelf in self._shelves.values())
        while size > _MOST_STORIES_KEPT or len(self._shelves) > _MOST_DAYS_KEPT:
            size -= len(self._shelves.pop(next(iter(self._shelves)))[1].stories)


def _fair_limit(counts: Collection[int]) -> int:
    """The most stories per source that keeps a day within bounds, cutting only the busiest."""
    room = MOST_STORIES_A_DAY
    for done, count in enumerate(sorted(counts)):
        if count > (share := room // (len(counts) - done)):
            return max(share, 1)
        room -= count
    return MOST_STORIES_A_DAY
