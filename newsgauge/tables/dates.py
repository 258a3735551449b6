"""Dates and times as people and programs write them, read as UTC. Nothing is guessed."""

import re
from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta
from functools import lru_cache

from ..errors import InputError
from .table import Batch

ORDERS = ("dmy", "mdy")

_EARLIEST, _LATEST = 1600, 2200
_MONTHS = "january february march april may june july august september october november december"
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_MONTH = {
    name[:length]: number for number, name in enumerate(_MONTHS.split(), 1) for length in (3, 4, 9)
}
_FILLER = {name[:length] for name in _WEEKDAYS.split() for length in (3, 4, 5, 9)} | {
    "st", "nd", "rd", "th", "of", "at", "t",
}  # fmt: skip
# Hours from UTC. IST is left out: it is used in India, Ireland and Israel.
_ZONES = {
    "Z": 0, "UT": 0, "UTC": 0, "GMT": 0, "WET": 0, "WEST": 1, "BST": 1, "CET": 1, "CEST": 2,
    "MEZ": 1, "MESZ": 2, "EET": 2, "EEST": 3, "MSK": 3, "WAT": 1, "SAST": 2, "EAT": 3, "PKT": 5,
    "SGT": 8, "HKT": 8, "AWST": 8, "JST": 9, "KST": 9, "ACST": 9.5, "ACDT": 10.5, "AEST": 10,
    "AEDT": 11, "NZST": 12, "NZDT": 13, "BRT": -3, "EDT": -4, "EST": -5, "CDT": -5, "CST": -6,
    "MDT": -6, "MST": -7, "PDT": -7, "PST": -8, "AKDT": -8, "AKST": -9, "HST": -10,
}  # fmt: skip
_CLOCK = re.compile(
    r"(?<!\d)(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?\s*(?:([ap])\.?m\b\.?)?"
    r"\s*([a-z]{1,4}(?![a-z]))?\s*(?:([+-])(\d\d?):?(\d\d)?)?(?:\s*\(.*\))?",
    re.IGNORECASE,
)
_DAY_AND_MONTH = re.compile(r"(?:\w+,? )??(\d\d?)[/.-] ?(\d\d?)[/.-] ?(?:\d{4}|\d\d)(?!\d)")
_NUMBER = re.compile(r"(\d+)(?:[.,](\d+))?")
_UNIX_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)


class DateReader:
    """Reads one column. `whole_column` is called only if a date like 01/02/2024 turns up."""

    def __init__(self, order: str | None, whole_column: Callable[[], Iterable[str]]) -> None:
        self._order = order
        self._whole_column = whole_column

    def read(self, text: str) -> datetime | None:
        """The time in UTC, or None if `text` is not one. A time without a zone is UTC."""
        try:
            time = self._parse(text)
            time = time.replace(tzinfo=UTC) if time.tzinfo is None else time.astimezone(UTC)
        except InputError:
            raise
        except (ValueError, KeyError, OverflowError):
            return None
        return time if _EARLIEST <= time.year <= _LATEST else None

    def _parse(self, text: str) -> datetime:
        if text[4:5] == "-" or text[8:9] == "T":
            try:
                return datetime.fromisoformat(text)
            except ValueError:
                pass
        if len(text) > 80:
            raise ValueError(text)
        if number := _NUMBER.fullmatch(text):
            return _from_number(*number.groups(default="0"))
        if self._order is None and _DAY_AND_MONTH.match(text):
            self._order = _tell_order(self._whole_column())
        if clock := _CLOCK.search(text):
            day = _day(f"{text[: clock.start()]} {text[clock.end() :]}", self._order)
            return day + _since_utc_midnight(clock)
        return _day(text, self._order)


def read_dates(batch: Batch, column: str, order: str | None = None) -> list[datetime]:
    """A column in which every cell must be a date."""
    cells = batch[column]
    reader = DateReader(order, lambda: cells)
    times = []
    for index, cell in enumerate(cells):
        if (time := reader.read(cell)) is None:
            raise batch.error(index, not_a_date(cell))
        times.append(time)
    return times


def not_a_date(cell: str) -> str:
    if not cell:
        return "it has no date"
    return f"{cell[:40]!r} is not a date like 2024-01-31 or 2024-01-31 09:30+01:00"


def _tell_order(column: Iterable[str]) -> str:
    examples: dict[str | None, str] = {}
    for cell in column:
        if match := _DAY_AND_MONTH.match(cell):
            first, second = map(int, match.groups())
            if first != second and min(first, second) <= 12 and max(first, second) <= 31:
                examples.setdefault("dmy" if first > 12 else "mdy" if second > 12 else None, cell)
    told = [order for order in ORDERS if order in examples]
    if len(told) == 1 or not examples:
        return told[0] if told else ORDERS[0]
    if told:
        problem = f"{examples['dmy']!r} has the day first, but {examples['mdy']!r} has the month"
    else:
        problem = f"In dates like {examples[None]!r}, day and month cannot be told apart"
    raise InputError(
        f"{problem}. Write the year first, or add --date-order dmy (day first) or "
        "--date-order mdy to the command."
    )


def _from_number(whole: str, fraction: str) -> datetime:
    """A spreadsheet's day number, 20240131, 20240131093000, or Unix time in any usual unit."""
    digits = len(whole)
    if digits == 5:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(float(f"{whole}.{fraction}") * 86400))
    if digits == 8 or digits == 14 or (digits == 12 and whole.startswith(("19", "20"))):
        return datetime.fromisoformat(f"{whole[:8]}T{whole[8:] or '00'}")
    if digits in (9, 10, 12, 13, 15, 16, 18, 19):
        return _UNIX_EPOCH + timedelta(seconds=int(whole) // 1000 ** ((digits - 8) // 3))
    raise ValueError(whole)


@lru_cache(maxsize=4096)
def _day(text: str, order: str | None) -> datetime:
    words = [w for w in re.findall(r"\d+|[^\W\d_]+", text.casefold()) if w not in _FILLER]
    first, second, third = words
    if len(first) == 4 and first.isdigit():
        year, month, day = first, second, third
    elif first in _MONTH or (order == "mdy" and second.isdigit()):
        month, day, year = first, second, third
    elif second in _MONTH or order == "dmy":
        day, month, year = first, second, third
    else:
        raise ValueError(text)
    century = 0 if len(year) != 2 else 1900 if int(year) >= 69 else 2000
    return datetime(century + int(year), _MONTH.get(month) or int(month), int(day), tzinfo=UTC)


def _since_utc_midnight(clock: re.Match[str]) -> timedelta:
    hour, minute, second = (int(part or 0) for part in clock.group(1, 2, 3))
    half, zone, sign, zone_hours, zone_minutes = clock.groups()[3:]
    if hour > (12 if half else 23) or minute > 59 or second > 60 or int(zone_hours or 0) > 14:
        raise ValueError(clock[0])
    if half:
        hour = hour % 12 + (12 if half in "pP" else 0)
    if sign:
        offset = int(f"{sign}1") * (int(zone_hours) * 60 + int(zone_minutes or 0))
    else:
        offset = int(_ZONES[zone.upper()] * 60) if zone else 0
    return timedelta(seconds=hour * 3600 + (minute - offset) * 60 + second)
