"""Whether the headline baits."""

from bisect import bisect

from ..classify.base import Evidence
from ..classify.encoder import sigmoid
from ..classify.wording import headline
from .base import Document, Line, Unknown

NAME = "Clickbait"
METHOD = (
    "The chance that the headline is written as clickbait sites write theirs. F1 "
    "{clickbait_f1:.2f} on such sites' headlines; it flags {clickbait_hard_news:.1%} of hard news."
)
_STEPS = (0.5, 0.85)
_WORDS = ("A plain headline", "The headline teases", "The headline baits")


def measure(document: Document) -> Line | Unknown:
    if not headline(document.article.title):
        return Unknown("There is no headline.")
    value = float(sigmoid(document.reading.of_headline("clickbait"))[0])
    return Line(value, _WORDS[bisect(_STEPS, value)], [Evidence(text=document.article.title)])
