"""Every source with its size and the health of its feeds."""

from collections import defaultdict
from typing import Any

from . import days, feeds, sources
from .database import Store

_FEED_FIELDS = ("address", "last_attempt", "last_success", "error")


def overview(store: Store) -> list[dict[str, Any]]:
    followed = defaultdict(list)
    with store.read() as connection:
        totals = days.totals(connection)
        for feed in feeds.all_feeds(connection):
            followed[feed.source_id].append(feed)
        return [
            _describe(source, totals.get(source.id, days.Totals()), followed[source.id])
            for source in sources.all_sources(connection)
        ]


def _describe(source: sources.Source, totals: days.Totals, own: list[feeds.Feed]) -> dict[str, Any]:
    errors = (f"{f.address}: {f.error}" if len(own) > 1 else f.error for f in own if f.error)
    return {
        **source._asdict(),
        **totals._asdict(),
        "last_success": max((f.last_success for f in own if f.last_success), default=None),
        "error": " ".join(errors) or None,
        "feeds": [{name: getattr(feed, name) for name in _FEED_FIELDS} for feed in own],
    }
