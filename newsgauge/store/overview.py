"""Every source with its size and the health of its feeds."""

from collections import defaultdict
from typing import Any

from ..collect.addresses import shown
from . import days, feeds, sources
from .database import Store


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
    states = [_state(feed) for feed in own]
    errors = [
        f"{state['address']}: {state['error']}" if len(own) > 1 else state["error"]
        for state in states
        if state["error"]
    ]
    return {
        **source._asdict(),
        **totals._asdict(),
        "last_success": max((f.last_success for f in own if f.last_success), default=None),
        "error": " ".join(errors) or None,
        "feeds": states,
    }


def _state(feed: feeds.Feed) -> dict[str, Any]:
    return {
        "address": shown(feed.address),
        "last_attempt": feed.last_attempt,
        "last_success": feed.last_success,
        "error": feed.error,
    }
