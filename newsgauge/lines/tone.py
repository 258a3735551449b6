"""How positive the wording is, from -1 to 1."""

from bisect import bisect

from .base import Document, Line

NAME = "Tone"
METHOD = (
    "The average warmth of sentences from across the article, from -1 to 1. It correlates "
    "{tone_r:.2f} with people's ratings of newspaper sentences. Grim facts darken it too."
)
_RATED_UP_TO = 4
_STEPS = (-0.2, -0.06, 0.06, 0.2)
_WORDS = ("Very negative", "Somewhat negative", "Even", "Somewhat positive", "Very positive")


def measure(document: Document) -> Line:
    reading = document.reading
    tones = (reading.of_sentences("tone") / _RATED_UP_TO).clip(-1, 1)
    value = float(tones.mean())
    evidence = reading.strongest(tones if value >= 0 else -tones, least=0)
    return Line(value, f"{_WORDS[bisect(_STEPS, value)]} wording", evidence)
