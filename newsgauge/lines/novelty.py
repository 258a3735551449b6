"""How new an article's story is, against the past week of the user's sources."""

from .base import Document, Line, Unknown
from .history import surroundings
from .history.matching import WEEK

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
    around = surroundings(document)
    if isinstance(around, Unknown):
        return around
    if around.obstacle:
        return Unknown(around.obstacle)
    first, last = around.day - WEEK, around.day
    compared = sum(len(shelf.stories) for shelf in around.index.between(first, last))
    if not compared:
        return Unknown("No news stored from the week before it")
    matches = around.similar(first, last)
    closeness = sum(w * match.similarity for w, match in zip(_WEIGHTS, matches, strict=False))
    repeats = sum(match.same_story for match in matches)
    related = [match for match in matches if match.similarity >= _RELATED]
    if repeats:
        summary = f"Seen before: {repeats} like it in the past week"
    elif related:
        summary = "A new turn on a subject of the past week"
    else:
        summary = f"New: none like it in {compared:,} recent stories"
    return Line(
        round(1 - closeness, 3),
        summary,
        [around.evidence(match.story) for match in related[: len(_WEIGHTS)]],
        {"compared": compared, "first_day": first.isoformat(), "last_day": last.isoformat()},
    )
