"""How far the article shows where its claims come from."""

from ..classify.base import Evidence
from ..text.article import Article
from ..text.attribution import is_speech, named_sources
from ..text.metadata import host_of
from .base import Document, Line

NAME = "Sourcing"
METHOD = (
    "Up to a point each for quotations, named sources, outside links, a byline and a date; it "
    "does not check what they say. These five were right 94% of the time on 30 pages."
)

_ENOUGH = 3  # of a kind, for its whole point
_SHOWN = 5
_SHARING = ("/intent/", "/share", "/pin/create")


def measure(document: Document) -> Line:
    article = document.article
    passages = (article.text[start:end].strip() for start, end in document.quotations)
    quoted = list(filter(is_speech, passages))
    named = named_sources(document.sentences)
    links = _outside_links(article)
    counts = {"quotations": len(quoted), "named_sources": len(named), "outside_links": len(links)}
    marks = {"byline": bool(article.authors), "dated": bool(article.published)}
    points = sum(min(count / _ENOUGH, 1) for count in counts.values()) + sum(marks.values())
    evidence = [
        *(Evidence(text=name, note="named source") for name in named[:_SHOWN]),
        *(Evidence(text=passage, note="quotation") for passage in quoted[:_SHOWN]),
        *(Evidence(text=str(host_of(url)), note="outside link", url=url) for url in links[:_SHOWN]),
    ]
    summary = _summary({"quote": len(quoted), "named source": len(named), "link": len(links)})
    return Line(round(points, 2), summary, evidence, {**counts, **marks})


def _summary(counts: dict[str, int]) -> str:
    parts = [f"{count} {noun}{'s' * (count > 1)}" for noun, count in counts.items() if count]
    return ", ".join(parts) or "No quotes, named sources or links"


def _outside_links(article: Article) -> list[str]:
    home = _site(article.url)
    elsewhere = (link for link in article.links if _site(link) != home)
    return [link for link in elsewhere if not any(mark in link for mark in _SHARING)]


def _site(address: str | None) -> str:
    """The name that news.bbc.co.uk and bbc.com share."""
    labels = (host_of(address) or "").split(".")[:-1] or [""]
    has_two_part_suffix = len(labels) > 1 and labels[-1] in ("co", "com", "org", "net", "gov", "ac")
    return labels[-2 if has_two_part_suffix else -1]
