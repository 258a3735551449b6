"""How likely the headline is to stir feeling, and which feeling most."""

from bisect import bisect

from ..classify.base import LABELS, Evidence, Floats
from ..classify.encoder import FEELINGS, softmax
from .base import Document, Line

NAME = "Emotion"
METHOD = (
    "The chance that the headline tells of something good or bad; it cannot tell what one reader "
    "will feel. Of five feelings, it names the one people chose for {emotion_accuracy:.0%} of "
    "headlines; always naming the commonest gets {emotion_commonest:.0%}."
)
_STEPS = (0.3, 0.7)
_WORDS = ("Calm; if anything, {}", "May stir {}", "Likely to stir {}")


def stirring(news_logits: Floats) -> Floats:
    """A head trained on what readers said they felt is no better than this baseline."""
    chances: Floats = 1 - softmax(news_logits)[..., LABELS.index("neutral")]
    return chances


def measure(document: Document) -> Line:
    value = float(stirring(document.reading.of_headline("news")))
    shares = softmax(document.reading.of_headline("feeling"))
    feeling = FEELINGS[shares.argmax()]
    feelings = {name: round(float(share), 3) for name, share in zip(FEELINGS, shares, strict=True)}
    evidence = [Evidence(text=document.article.title or document.reading.sentences[0])]
    summary = _WORDS[bisect(_STEPS, value)].format(feeling)
    return Line(value, summary, evidence, {"feeling": feeling, "feelings": feelings})
