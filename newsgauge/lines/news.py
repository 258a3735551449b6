"""The verdict: good, neutral or bad news."""

from typing import Any

from ..classify import registry
from ..classify.base import Item
from ..classify.verdicts import as_verdicts, no_verdict
from ..text.article import Article

NAME = "News"
METHOD = (
    "Whether the event is good or bad for the people in it, judged from the headline and opening. "
    "The shipped default model has macro-F1 {human_titles_f1:.2f} against people's verdicts on "
    "headlines. It says nothing of the article's quality."
)


def measure(article: Article, model: str, refused: str | None) -> dict[str, Any]:
    """A `predict` result with its evidence."""
    classifier = registry.load(model)
    if refused:
        return no_verdict(refused) | {"summary": refused, "evidence": []}
    item = Item(article.title, article.text)
    (verdict,) = as_verdicts(classifier.score([item]))
    label = verdict["label"]
    summary = f"{label.capitalize()} news, {min(verdict['probabilities'][label], 0.99):.0%} sure"
    return verdict | {"summary": summary, "evidence": classifier.evidence(item, label)}
