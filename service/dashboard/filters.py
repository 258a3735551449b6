"""How templates word dates, numbers and addresses."""

from datetime import UTC, date, datetime

_UNITS = (("day", 86400), ("hour", 3600), ("minute", 60))


def day(value: date | str) -> str:
    when = date.fromisoformat(value[:10]) if isinstance(value, str) else value
    return f"{when.day} {when:%b} {when.year}"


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


ALL = (day, ago, counted, percent, decimal, is_web_address, without_secrets)
