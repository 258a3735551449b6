"""Which other followed outlets and social accounts carry the same story."""

from .base import Document, Line, Unknown
from .history import comparable
from .history.matching import NEARBY, Story

NAME = "Coverage"
METHOD = (
    "Counts the other sources you follow with a headline on the same story within two days, "
    "judged by the rare words they share. Of 100 such matches between four US outlets, "
    "94 were right (model-labelled); stories told in other words are missed."
)
_LINKS_SHOWN = 10


def measure(document: Document) -> Line | Unknown:
    around = comparable(document)
    if isinstance(around, Unknown):
        return around
    own = frozenset(source.id for source in around.own)
    first, last = around.day - NEARBY, around.day + NEARBY
    compared = around.index.sources(first, last) - own
    if not compared or not around.is_contemporary:
        return Unknown("No other source's news stored for its date")
    carriers: dict[int, Story] = {}
    matches, _ = around.similar(first, last, own)
    for story, _, same_story in matches:
        if same_story:
            carriers.setdefault(story.source_id, story)
    found = [around.sources[source_id] for source_id in carriers]
    outlets = [source.name for source in found if source.kind == "news"]
    social = [source.name for source in found if source.kind == "social"]
    reach = around.index.reach(own, around.day) if own else None
    evidence = [around.evidence(story) for story in list(carriers.values())[:_LINKS_SHOWN]]
    return Line(
        len(carriers),
        _summarise(len(outlets), len(social)),
        evidence,
        {"outlets": outlets, "social": social, "compared": len(compared), "outlet_reach": reach},
    )


def _summarise(outlets: int, social: int) -> str:
    counts = ((outlets, "outlet"), (social, "social source"))
    parts = [f"{count} {noun}{'s' * (count > 1)}" for count, noun in counts if count]
    return f"Also in {' and '.join(parts)}" if parts else "Not found in your other sources"
