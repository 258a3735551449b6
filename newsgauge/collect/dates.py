"""The dates that feeds and servers write."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from ..errors import InputError
from ..tables.dates import DateReader

# Feeds should name months in English, but many use German, Dutch, Nordic or Romance names.
_FOREIGN = {
    "jan": "gen ene janv", "feb": "fev fév févr", "mar": "mär mrz mrt mars", "apr": "abr avr",
    "may": "mai mei maj mag", "jun": "juin giu juni", "jul": "juil lug juli", "aug": "ago août",
    "sep": "set", "oct": "okt ott out", "dec": "dez déc dic des",
}  # fmt: skip
_IN_ENGLISH = {name: month for month, names in _FOREIGN.items() for name in names.split()}
_USUAL = re.compile(r"\w{3}, \d\d \w{3} 20\d\d \d\d:\d\d:\d\d (?:GMT|(?!-0000)[-+]\d{4})")
_WEEKDAY_DAY_MONTH = re.compile(r"(?:[^\W\d]+\.?, ?)?(\d\d?) ([^\W\d]+)\.?")


def parse_date(text: str) -> datetime | None:
    """The moment in UTC, or None if it cannot be told."""
    text = text.strip()
    if _USUAL.fullmatch(text):  # a short cut for nearly every RSS date
        with suppress(ValueError):
            return parsedate_to_datetime(text).astimezone(UTC)
    if found := _WEEKDAY_DAY_MONTH.match(text):
        text = f"{found[1]} {_IN_ENGLISH.get(found[2].lower(), found[2])}{text[found.end() :]}"
    try:
        return DateReader(None, lambda: [text]).read(text)
    except InputError:  # 01/02/2024
        return None
