"""What the streams must raise, and the model-labelled list of real crises that they are held to."""

import re
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple


class Crisis(NamedTuple):
    name: str
    onset: date
    last: date
    pattern: str  # that one of an alert's terms matches

    def covers(self, raised: date, terms: Sequence[str] | None, lead_days: int = 0) -> bool:
        """A baseline has no terms, and is judged by its date alone."""
        in_time = (self.onset - raised).days <= lead_days and raised <= self.last
        return in_time and (terms is None or any(re.match(self.pattern, term) for term in terms))


def _crisis(name: str, onset: str, last: str, pattern: str) -> Crisis:
    return Crisis(name, date.fromisoformat(onset), date.fromisoformat(last), pattern)


# Italy's first lockdown stands for the start of COVID-19 in Europe and the United States.
COVID = _crisis("COVID-19", "2020-02-21", "2020-03-18", "[ck]orona|covid")
UKRAINE = _crisis("Ukraine", "2022-02-24", "2022-03-03", "ukrain")
GAZA = _crisis("Israel and Gaza", "2023-10-07", "2023-10-16", "israel|gaza|hamas")
SEPTEMBER = _crisis("September 2001", "2001-09-11", "2001-09-20", "terror|attack")

# By source. Each must be raised by its `last` day; Israel and Gaza in three of the five.
TARGETS = (
    ("nyt_2018_2021", COVID), ("guardian_business_2017_2020", COVID),
    ("tagesschau_2014_2023", COVID), ("iltalehti_2018_2022", COVID),
    ("bbc_2021_2023", UKRAINE), ("tagesschau_2014_2023", UKRAINE),
    ("bbc_2021_2023", GAZA), ("cnn", GAZA), ("lat", GAZA), ("nbc", GAZA), ("npr", GAZA),
    ("nyt_2000_2002", SEPTEMBER),
)  # fmt: skip

# Wars, attacks, epidemics and natural disasters. A company's collapse, one death or one
# accident is bad news but is not listed, so an alert on it counts against the rule.
REAL = (
    _crisis("September 2001 and anthrax", "2001-09-11", "2001-11-30", "terror|attack|anthrax"),
    _crisis("the United States and Iran", "2020-01-03", "2020-01-15", "iran|suleimani"),
    _crisis("COVID-19", "2020-01-20", "2020-05-31", COVID.pattern),
    _crisis("the fall of Kabul", "2021-08-12", "2021-09-05", "afghan|taliban|kabul"),
    _crisis("Omicron", "2021-11-26", "2022-01-15", "omi[ck]ron"),
    _crisis("Ukraine", "2022-02-14", "2022-03-31", UKRAINE.pattern),
    _crisis("Hurricane Ian", "2022-09-27", "2022-10-08", "hurricane"),
    _crisis("the winter storm", "2022-12-21", "2022-12-30", "storm"),
    _crisis("the earthquake", "2023-02-06", "2023-02-20", "earthquake|erdbeben"),
    _crisis("Hurricane Hilary", "2023-08-18", "2023-08-25", "hilary|hurricane"),
    _crisis("Israel and Gaza", "2023-10-07", "2023-11-15", GAZA.pattern),
)
