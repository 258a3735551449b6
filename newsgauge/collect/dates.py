"""The dates that feeds and servers write, in UTC."""

import re
from datetime import UTC, datetime, timedelta

# Where an abbreviation has several meanings: RFC 822's, else the one news feeds most often mean.
_ZONES_BY_HOURS = {
    -10: "HST", -9: "AKST", -8: "PST AKDT", -7: "PDT MST", -6: "MDT CST", -5: "CDT EST",
    -4: "EDT AST", -3.5: "NST", -3: "ADT BRT ART", -2.5: "NDT", -2: "BRST", 0: "GMT UT UTC Z WET",
    1: "BST CET MET MEZ WEST WAT", 2: "CEST MEST MESZ EET SAST CAT", 3: "EEST MSK EAT TRT IDT",
    5: "PKT", 5.5: "IST", 5.75: "NPT", 7: "ICT WIB", 8: "HKT SGT MYT PHT AWST", 9: "JST KST",
    9.5: "ACST", 10: "AEST", 10.5: "ACDT", 11: "AEDT", 12: "NZST", 13: "NZDT",
}  # fmt: skip
_ZONES = {name: hours for hours, names in _ZONES_BY_HOURS.items() for name in names.split()}
# English, then where they differ: German, Dutch, the Nordic and the Romance languages.
_MONTH_NAMES = (
    "jan gen ene", "feb fev fév", "mar mär mrz mrt maa", "apr abr avr", "may mai mei maj mag",
    "jun juin giu", "jul juil lug", "aug ago aoû aou", "sep set", "oct okt ott out", "nov",
    "dec dez déc dic des",
)  # fmt: skip
_MONTHS = {name: n for n, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}

_MONTH = r"(?P<month>[^\W\d]{3,})\.?"
_CLOCK = (
    r"(?:\D{1,5}?(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?"
    r" ?(?:(?P<half>[ap])\.?m\b\.?)?)?"
    r" ?(?P<zone>[a-z]*) ?(?:(?P<sign>[-+])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?"
)
_FORMS = [
    re.compile(form + _CLOCK, re.IGNORECASE)
    for form in (
        rf"\D*(?P<day>\d\d?)(?:st|nd|rd|th|\.)?[ -]{_MONTH},?[ -](?P<year>\d{{4}}|\d\d)\b",
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
        rf"(?:\w+,? )?{_MONTH} (?P<day>\d\d?)(?:st|nd|rd|th)?,? (?P<year>\d{{4}})",
        r"\D*(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4})",
    )
]


def parse_date(text: str) -> datetime | None:
    """The moment that `text` names, or None if that cannot be told. No zone means UTC."""
    text = " ".join(text[:200].split())
    for form in _FORMS:
        if found := form.match(text):
            try:
                return _moment(found)
            except (KeyError, ValueError, OverflowError):
                return None
    return None


def _moment(found: re.Match[str]) -> datetime:
    name = found["month"].lower()
    month = int(name) if name.isdigit() else _MONTHS.get(name[:3]) or _MONTHS[name[:4]]
    year = int(found["year"])
    if len(found["year"]) == 2:
        year += 2000 if year < 70 else 1900
    hour = int(found["hour"] or 0)
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"] in "pP")
    seconds = hour * 3600 + int(found["minute"] or 0) * 60 + int(found["second"] or 0)
    midnight = datetime(year, month, int(found["day"]), tzinfo=UTC)
    return midnight + timedelta(0, seconds - _offset(found))


def _offset(found: re.Match[str]) -> float:
    if not found["sign"]:
        return _ZONES[found["zone"].upper() or "UTC"] * 3600
    seconds = int(found["hours"]) * 3600 + int(found["minutes"] or 0) * 60
    return -seconds if found["sign"] == "-" else seconds
