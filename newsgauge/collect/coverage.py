"""Which days a source was observed on, so that days missed never look like quiet ones."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from itertools import pairwise
from statistics import median_low

from ..store.feeds import Feed

_SHORT_BREAK = timedelta(hours=3)
_LONG_SILENCE = timedelta(hours=12)
_SILENCE_IN_USUAL_GAPS = 10
_GIVEN_UP = timedelta(days=7)
_MOST_DAYS = 1000


def covered_since(feed: Feed, times: Sequence[datetime], gapless: bool, now: datetime) -> datetime:
    """Since when nothing has been missed, now that the feed shows items of these times."""
    start = _reach(times) if times else now
    if feed.covered_since is None or feed.covered_until is None:
        return start
    already_seen = sum(time <= feed.covered_until for time in times)
    joins_up = (
        gapless
        or now - feed.covered_until <= _SHORT_BREAK
        or start <= feed.covered_until
        or 2 * already_seen > len(times)
    )
    return feed.covered_since if joins_up else start


def _reach(times: Sequence[datetime]) -> datetime:
    """How far back the items run unbroken. Feeds keep a few old, pinned items beyond that."""
    steps = list(pairwise(sorted(set(times), reverse=True)))
    if not steps:
        return times[0]
    usual = median_low(newer - older for newer, older in steps)
    silence = max(_LONG_SILENCE, _SILENCE_IN_USUAL_GAPS * usual)
    return next((newer for newer, older in steps if newer - older > silence), steps[-1][1])


def observed_days(feeds: Sequence[Feed], first: date, last: date, now: datetime) -> list[date]:
    """Today, if all of a source's feeds were read today, and the days they all cover in full.

    A feed that has failed for a week, or has never worked, no longer counts.
    """
    counted = [
        feed
        for feed in feeds
        if not feed.failures or (feed.last_success and now - feed.last_success < _GIVEN_UP)
    ]
    starts = [feed.covered_since.date() for feed in counted if feed.covered_since]
    ends = [feed.covered_until.date() for feed in counted if feed.covered_until]
    if not ends:
        return []
    days = [now.date()] if min(ends) == now.date() else []
    if len(ends) == len(counted):
        first = max(first, max(starts) + timedelta(1))
        last = min(last, min(ends) - timedelta(1))
        days += [last - timedelta(n) for n in range(min((last - first).days + 1, _MOST_DAYS))]
    return days
