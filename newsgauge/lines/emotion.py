"""How likely the headline is to stir feeling, and which feeling most."""

from bisect import bisect

from ..classify.base import Evidence
from ..classify.encoder import FEELINGS, sigmoid, softmax
from .base import Document, Line

NAME = "Emotion"
METHOD = (
    "The chance that a reader says the headline stirred a feeling. Of five feelings, it names the "
    "one that people chose for {emotion_accuracy:.0%} of headlines; always naming the commonest "
    "gets {emotion_commonest:.0%}."
)
_STEPS = (0.25, 0.45)
_WORDS = ("Calm; if anything, {}", "May stir {}", "Likely to stir {}")


def measure(document: Document) -> Line:
    value = float(sigmoid(document.reading.of_headline("stirs"))[0])
    shares = softmax(document.reading.of_headline("feeling"))
    feeling = FEELINGS[shares.argmax()]
    feelings = {name: round(float(share), 3) for name, share in zip(FEELINGS, shares, strict=True)}
    evidence = [Evidence(text=document.article.title or document.reading.sentences[0])]
    summary = _WORDS[bisect(_STEPS, value)].format(feeling)
    return Line(value, summary, evidence, {"feeling": feeling, "feelings": feelings})
