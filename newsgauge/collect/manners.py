"""How hard one host may be pressed, and when it has asked for a rest."""

import asyncio
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

from yarl import URL

from .dates import parse_date
from .failures import HoldError
from .hosts import is_reddit, is_this_computer

AT_ONCE = 2
AT_ONCE_ON_THIS_COMPUTER = 8
_LONGEST_HOLD = timedelta(days=1)
_REFUSALS_IN_A_ROW = 3
_REDDIT_SECONDS = 6.0  # ten requests a minute without a login


class Host:
    """The turns at one server."""

    def __init__(self, url: URL) -> None:
        self.spacing = _REDDIT_SECONDS if is_reddit(url) else 0.0
        self._slots = asyncio.Semaphore(
            AT_ONCE_ON_THIS_COMPUTER if is_this_computer(url) else AT_ONCE
        )
        self._last_start = float("-inf")
        self._refusals = 0
        self._hold: HoldError | None = None

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        async with self._slots:
            while True:
                if self._hold and (not self._hold.until or self._hold.until > datetime.now(UTC)):
                    raise HoldError(self._hold.until)
                wait = self._last_start + self.spacing - time.monotonic()
                if wait <= 0:
                    break
                await asyncio.sleep(wait)
            self._last_start = time.monotonic()
            yield

    def heed(self, status: int, headers: Mapping[str, str]) -> None:
        """Raise HoldError if this reply asks to wait.

        One such reply holds back its own address. The whole host rests once its quota is spent
        or it keeps refusing: until the time it names, or else for this round.
        """
        if reset := _quota_reset(headers):
            self._hold = HoldError(reset)
        if status != 429 and not (status == 503 and "Retry-After" in headers):
            self._refusals = 0
            return
        hold = HoldError(_moment(headers.get("Retry-After", "")) or reset, status)
        self._refusals += 1
        if self._refusals >= _REFUSALS_IN_A_ROW:
            self._hold = hold
        raise hold


def _quota_reset(headers: Mapping[str, str]) -> datetime | None:
    for prefix in ("X-RateLimit", "RateLimit"):
        if headers.get(f"{prefix}-Remaining") in ("0", "0.0"):
            return _moment(headers.get(f"{prefix}-Reset", ""))
    return None


def _moment(value: str) -> datetime | None:
    """A date (HTTP, Mastodon), seconds from now (HTTP, Reddit) or since 1970 (Bluesky)."""
    now = datetime.now(UTC)
    if value.isdecimal():
        seconds = float(value)
        if seconds > 1e9:
            seconds = max(seconds - now.timestamp(), 0)
        return now + timedelta(seconds=min(seconds, _LONGEST_HOLD.total_seconds()))
    moment = parse_date(value)
    return moment and min(moment, now + _LONGEST_HOLD)
