"""How new an article's story is, against the past week of the user's sources."""

from datetime import UTC, datetime

from .base import Document, Line, Unknown
from .history import comparable
from .history.matching import NEARBY, WEEK

NAME = "Novelty"
METHOD = (
    "One minus the similarity of the closest headlines your sources ran in the past week, "
    "judged by the rare words they share: 0 is a repeat, 1 shares nothing. "
    "It has no accuracy score; a story retold in other words looks new."
)
# The closest headline decides most; the next two tell a running story from a single mention.
_WEIGHTS = (0.6, 0.25, 0.15)
_RELATED = 0.3


def measure(document: Document) -> Line | Unknown:
    around = comparable(document)
    if isinstance(around, Unknown):
        return around
    first, last = around.day - WEEK, around.day
    matches, copies = around.similar(first, last)
    compared = sum(len(shelf.stories) for shelf in around.index.between(first, last)) - copies
    if not compared:
        return Unknown("No other news stored from its week")
    closeness = sum(w * match.similarity for w, match in zip(_WEIGHTS, matches, strict=False))
    repeats = sum(match.same_story for match in matches)
    related = [match for match in matches if match.similarity >= _RELATED]
    is_current = datetime.now(UTC).date() - last <= NEARBY
    week = "the past week" if is_current else f"the week to {last}"
    if repeats:
        summary = f"Seen {repeats} time{'s' * (repeats > 1)} in {week}"
    else:
        summary = f"{'Partly new' if related else 'New'} against {week}"
    return Line(
        round(1 - closeness, 3),
        summary,
        [around.evidence(match.story) for match in related[: len(_WEIGHTS)]],
        {"compared": compared, "first_day": first.isoformat(), "last_day": last.isoformat()},
    )
