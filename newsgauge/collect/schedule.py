"""When each feed is next fetched."""

from datetime import datetime, timedelta

from ..errors import FetchError
from ..store.feeds import Feed
from .failures import HoldError, UnreachableError

INTERVAL = timedelta(minutes=15)
_LONGEST_BACK_OFF = timedelta(hours=6)


def is_held(feed: Feed, now: datetime) -> bool:
    return feed.hold_until is not None and now < feed.hold_until


def is_due(feed: Feed, now: datetime, interval: timedelta) -> bool:
    if is_held(feed, now):
        return False
    if feed.last_attempt is None or feed.last_attempt > now:  # the clock was set back
        return True
    return now >= (feed.next_attempt or feed.last_attempt + interval)


def back_off(failures: int, error: FetchError) -> timedelta:
    """The wait doubles with each failure, but stays short while this computer may be offline."""
    doubling: int = 2 ** min(failures - 1, 10)
    if isinstance(error, UnreachableError) or (isinstance(error, HoldError) and error.until):
        return min(timedelta(minutes=doubling), INTERVAL)
    return min(INTERVAL * doubling, _LONGEST_BACK_OFF)
