"""How one-sided the article is."""

from bisect import bisect

from ..classify.encoder import sigmoid
from .base import Document, Line

NAME = "Slant"
METHOD = (
    "The chance that people would call the article strongly one-sided, from its sentences' "
    "wording. Right for {slant_accuracy:.0%} of political articles. It does not say which side."
)
_STEPS = (0.25, 0.5, 0.75)
_WORDS = ("Little sign of one side", "Some sign of one side", "Leans to one side", "Very one-sided")


def measure(document: Document) -> Line:
    # The head is linear, so the article's log-odds are the mean of its sentences'.
    logits = document.reading.of_sentences("slant")
    value = float(sigmoid(logits.mean()))
    evidence = document.reading.strongest(sigmoid(logits), least=0.5) if value >= _STEPS[0] else []
    return Line(value, _WORDS[bisect(_STEPS, value)], evidence)
