"""Which alerts of different outlets are about the same event."""

import unicodedata
from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from .tokens import STEM_LETTERS

_LEADING_TERMS = 3
# Outlets reach a story at different times, and one may drop it and take it up again.
_PAUSE = timedelta(days=14)


class Sighting(NamedTuple):
    raised: date
    until: date  # its end or, while it is open, its source's latest day
    terms: Sequence[str]


def name_events(alerts: Sequence[Sighting]) -> list[str]:
    """Each alert's event, for alerts in the order they were raised.

    An alert joins the latest one that is open or just ended, if they share a leading term. An
    event is named after its first alert, so that later ones change nothing.
    """
    keys = [[_spelling(term) for term in alert.terms[:_LEADING_TERMS]] for alert in alerts]
    names: list[str] = []
    current: list[int] = []
    for index, alert in enumerate(alerts):
        current = [i for i in current if alerts[i].until >= alert.raised - _PAUSE]
        alike = [i for i in current if _alike(keys[i], keys[index])]
        names.append(names[alike[-1]] if alike else f"{alert.raised}-{alert.terms[0]}")
        current.append(index)
    return names


def _alike(one: list[str], other: list[str]) -> bool:
    """Both have the term first or second, or one has it first and the other third."""
    return any(rank + other.index(term) <= 2 for rank, term in enumerate(one) if term in other)


def _spelling(term: str) -> str:
    """The same for a name in neighbouring languages: corona and korona, Israel and Israël."""
    letters = unicodedata.normalize("NFKD", term)
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return plain[:STEM_LETTERS].replace("k", "c")
