"""The whole label of one article."""

import json
from bisect import bisect_left, bisect_right
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from types import ModuleType
from typing import Any

from ..errors import InputError
from ..text.article import Article, check_length
from ..text.extract import extract
from ..text.language import detect
from ..text.metadata import host_of
from ..text.screening import EMPTY, notice, refusal
from . import (
    clickbait,
    coverage,
    emotion,
    loaded_wording,
    news,
    novelty,
    opinion,
    reading_ease,
    slant,
    source,
    sourcing,
    technicality,
    tone,
)
from .base import Document, Line, Unknown
from .reading import shipped_manifest

# The lines that read the article alone, and so can be placed among typical news.
OF_WORDING = (
    tone, emotion, opinion, loaded_wording, slant, clickbait, reading_ease, technicality, sourcing
)  # fmt: skip
_OF_HEADLINE = (emotion, clickbait)

TYPICAL = "typical.json"
_LEAST_WORDS = 25
# Values this close share a place among typical news: 0.1% and 0.4% are both "not at all".
_SAME = 0.005
_NO_ARTICLE = "This page is not a single article."


def label(
    text: str | None = None,
    *,
    html: str | bytes | None = None,
    title: str | None = None,
    url: str | None = None,
    model: str = "default",
) -> dict[str, Any]:
    """The label of an article, given as plain `text` or as a page's `html`.

    `url` names the outlet and is never fetched. A line that cannot be given has a `reason`.
    """
    article = _article(text, html, title, url)
    no_story = _no_story(article)
    refused = no_story or refusal(article.title, article.text)
    with ThreadPoolExecutor(1) as beside:  # the verdict's one long pass would leave a core idle
        verdict = beside.submit(news.measure, article, model, refused)
        results = _measure(Document(article), no_story, refused)
    lines = {news: verdict.result() | {"percentile": None}}
    lines |= {line: _fields(name_of(line), result) for line, result in results.items()}
    shown = ("title", "text", "published", "source", "language")
    return {
        "article": {field: getattr(article, field) for field in shown},
        "lines": {name_of(line): _about(line) | fields for line, fields in lines.items()},
    }


def name_of(line: ModuleType) -> str:
    return line.__name__.rpartition(".")[2]


def _article(
    text: str | None, html: str | bytes | None, title: str | None, url: str | None
) -> Article:
    if html is not None and text is not None:
        raise InputError("Give either 'html' or 'text', not both.")
    for name, given in {"text": text, "title": title, "url": url}.items():
        if not isinstance(given, str | None):
            raise InputError(f"'{name}' must be text, not {type(given).__name__}.")
        check_length(len(given or ""))
    title = (title or "").strip()
    if isinstance(html, str | bytes):
        article = extract(html, url)
        return replace(article, title=title or article.title)
    if text is None and not title:
        raise InputError("Give the article as 'html' or as 'text'.")
    text = (text or "").strip()
    return Article(title, text, source=host_of(url), language=detect(f"{title}\n{text}"), url=url)


def _measure(
    document: Document, no_story: str | None, refused: str | None
) -> dict[ModuleType, Line | Unknown]:
    reasons = {line: refused or _too_short(line, document) for line in OF_WORDING}
    reasons |= {coverage: no_story, novelty: no_story, source: None}
    return {line: Unknown(why) if why else line.measure(document) for line, why in reasons.items()}


def _no_story(article: Article) -> str | None:
    """Why there is nothing to label in any language."""
    if stub := notice(article.text or article.title):
        return stub
    if not (article.title or article.text):
        return EMPTY
    return None if article.is_article else _NO_ARTICLE


def _too_short(line: ModuleType, document: Document) -> str | None:
    if len(document.words) >= _LEAST_WORDS or (line in _OF_HEADLINE and document.article.title):
        return None
    return f"Too short to judge: under {_LEAST_WORDS} words."


def _fields(name: str, result: Line | Unknown) -> dict[str, Any]:
    if isinstance(result, Unknown):
        return {
            "value": None,
            "summary": result.reason,
            "evidence": [],
            "percentile": None,
            "reason": result.reason,
        } | result.details
    return {
        "value": round(result.value, 4),
        "summary": result.summary,
        "evidence": result.evidence,
        "percentile": _percentile(name, result.value),
    } | result.details


def _percentile(name: str, value: float) -> int | None:
    if (quantiles := _typical().get(name)) is None:
        return None
    middle = (bisect_left(quantiles, value - _SAME) + bisect_right(quantiles, value + _SAME)) / 2
    return round(100 * middle / len(quantiles))


@cache
def _typical() -> dict[str, list[float]]:
    quantiles: dict[str, list[float]] = json.loads(shipped_manifest().content(TYPICAL))
    return quantiles


@cache
def _about(line: ModuleType) -> dict[str, Any]:
    """A line's method quotes the scores that were measured when the model was built."""
    return {"name": line.NAME, "method": line.METHOD.format_map(shipped_manifest().metrics)}
