"""The share of sentences that give the writer's own view, quotations apart."""

from bisect import bisect

from ..classify.encoder import sigmoid
from .base import Document, Line

NAME = "Opinion"
METHOD = (
    "The share of sentences, from across the article, that give the writer's own view. Quotations "
    "are left out. Macro-F1 {opinion_f1:.2f} against people's judgements of single sentences."
)
_STEPS = (0.15, 0.4)
_WORDS = ("Mostly reporting", "Some opinion", "Much opinion")


def measure(document: Document) -> Line:
    reading = document.reading
    chances = sigmoid(reading.of_sentences("opinion")) * ~reading.quoted
    subjective, own = int((chances > 0.5).sum()), int((~reading.quoted).sum())
    value = subjective / max(own, 1)
    summary = f"{_WORDS[bisect(_STEPS, value)]}: {subjective} of {own} sentences read"
    details = {"subjective": subjective, "sentences_read": own}
    return Line(
        value, summary if own else "Only quotations", reading.strongest(chances, 0.5), details
    )
