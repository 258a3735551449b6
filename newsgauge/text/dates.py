"""Publication dates, as pages write them."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime
from email.utils import parsedate_to_datetime

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>(?:19|20)\d\d)"
# 03/04/2020 is left out: its order cannot be told.
_WRITTEN = [
    re.compile(rf"\b{pattern}(?!\d)", re.IGNORECASE)
    for pattern in (
        rf"{_YEAR}[/-](?P<month>\d\d)[/-]{_DAY}",
        rf"{_MONTH} {_DAY},? {_YEAR}",
        rf"{_DAY} {_MONTH},? {_YEAR}",
    )
]


def iso_date(text: str) -> str | None:
    """ISO 8601: the moment if `text` is one with a time zone, else the first day that it names."""
    for read in (datetime.fromisoformat, parsedate_to_datetime):
        with suppress(ValueError, OverflowError):
            moment = read(text)
            if moment.tzinfo and _is_plausible(moment):
                return moment.isoformat(timespec="seconds")
    for found in filter(None, (pattern.search(text) for pattern in _WRITTEN)):
        name = found["month"].lower()
        with suppress(ValueError):
            month = int(name) if name.isdigit() else _MONTHS.index(name) + 1
            day = date(int(found["year"]), month, int(found["day"]))
            if _is_plausible(day):
                return day.isoformat()
    return None


def _is_plausible(day: date) -> bool:
    return 1900 <= day.year <= datetime.now(UTC).year + 1
