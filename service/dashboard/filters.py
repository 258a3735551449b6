"""How templates word dates, numbers and addresses."""

from datetime import UTC, date, datetime

_UNITS = (("day", 86400), ("hour", 3600), ("minute", 60))


def as_date(value: date | str) -> date:
    return date.fromisoformat(value[:10]) if isinstance(value, str) else value


def day(value: date | str) -> str:
    when = as_date(value)
    return f"{when.day}\xa0{when:%b}\xa0{when.year}"


def through(first: date | str, last: date | str) -> str:
    """Days from one to another, without repeating their month or year."""
    start, end = day(first).split("\xa0"), day(last).split("\xa0")
    shared = next(count for count in (3, 2, 1, 0) if start[3 - count :] == end[3 - count :])
    return day(last) if shared == 3 else "\xa0".join(start[: 3 - shared]) + f" to {day(last)}"


def ago(time: datetime) -> str:
    seconds = int((datetime.now(UTC) - time).total_seconds())
    spans = (f"{counted(seconds // size, unit)} ago" for unit, size in _UNITS if seconds >= size)
    return next(spans, "just now")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def percent(share: float) -> str:
    return "<1%" if 0 < share < 0.005 else f"{share:.0%}"


def decimal(value: float | None) -> str:
    return "–" if value is None else f"{value:z.2f}"


def is_web_address(url: str | None) -> bool:
    """Only these become links. A feed may hold any address, `javascript:` included."""
    return url is not None and url.lower().startswith(("http://", "https://"))


def without_secrets(address: str) -> str:
    from newsgauge.collect.addresses import shown

    return shown(address)


ALL = (day, through, ago, counted, percent, decimal, is_web_address, without_secrets)
