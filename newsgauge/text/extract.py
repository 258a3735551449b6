"""From a page's HTML to its article."""

import re
from itertools import pairwise
from urllib.parse import urlsplit

from lxml import etree

from .article import Article
from .blocks import HEADLINE_CHARACTERS, Block, read_blocks
from .dates import iso_date
from .language import detect
from .markup import parse
from .metadata import Metadata, host_of
from .screening import PAYWALL, STORY_CHARACTERS, notice
from .story import find_story

_FRONT_PAGE_HEADLINES = 10
_FEWEST_CARDS = 3
_UNDECLARED_STORY_CHARACTERS = 300
_PARAGRAPHS_TO_OVERRULE_TYPE = 3  # some sites call every page a "website"
_LINES_ABOVE = 8
_LINES_BELOW = 6
_LABEL_CHARACTERS = 100
_ASKS_PASSWORD = etree.XPath("boolean(//input[@type='password'])")
_BYLINE = re.compile(r"(?:By|BY|by|Written by):? ((?:[A-Z][\w.'’-]*(?: and | |$)){2,6})")


def extract(html: str | bytes, url: str | None = None) -> Article:
    """The article on a page. `url` is where the page came from; it is never fetched."""
    tree = parse(html)
    about = Metadata(tree, url)
    title, published, authors = about.title(), about.published(), about.authors()
    blocks = read_blocks(tree)
    story = _without_notices([block for block in find_story(blocks) if block.text != title])
    is_article = _is_article(about, blocks, story)
    if len(_text(story)) < STORY_CHARACTERS:
        story += _paywall_below(story, blocks)
        is_article &= bool(about.declared_type == "article" or not _ASKS_PASSWORD(tree))
    text = _text(story)
    if len(text) < STORY_CHARACTERS and notice(text) != PAYWALL:
        declared = _declared_text(about)
        if len(declared) > len(text):
            text, is_article = declared, True
    labels = _labels_above(story, blocks)
    links = (link.strip() for block in story for link in block.links)
    return Article(
        title=title,
        text=text,
        published=published or _dateline(labels),
        source=about.source,
        language=detect(f"{title}\n{text}"),
        url=about.url,
        authors=authors or _byline(labels),
        links=tuple(dict.fromkeys(filter(host_of, links))),
        is_article=is_article,
    )


def _text(story: list[Block]) -> str:
    return "\n".join(block.text for block in story)


def _declared_text(about: Metadata) -> str:
    return _text(read_blocks(parse(about.body().replace("\n", "<br>"))))


def _paywall_below(story: list[Block], blocks: list[Block]) -> list[Block]:
    """The prompts which show that these few lines are only the story's opening."""
    end = blocks.index(story[-1]) + 1 if story else len(blocks)
    below = (block for block in blocks[end : end + _LINES_BELOW] if not block.is_link)
    prompts = [block for block in below if block.weight and notice(block.text) == PAYWALL]
    return prompts if notice(_text(story + prompts)) else []


def _without_notices(story: list[Block]) -> list[Block]:
    """Prompts to consent or subscribe go, unless they are all there is: that must be seen."""
    if notice(_text(story)):
        return story
    return [block for block in story if not notice(block.text)]


def _labels_above(story: list[Block], blocks: list[Block]) -> list[str]:
    """The short lines just before the story or opening it, where bylines and dates stand."""
    start = blocks.index(story[0]) if story else 0
    near = blocks[max(0, start - _LINES_ABOVE) : start + 1]
    return [b.text for b in reversed(near) if len(b.text) < _LABEL_CHARACTERS and not b.is_heading]


def _byline(labels: list[str]) -> tuple[str, ...]:
    found = next(filter(None, (_BYLINE.match(label.replace(",", " ,")) for label in labels)), None)
    return tuple(filter(None, map(str.strip, found[1].split(" and ")))) if found else ()


def _dateline(labels: list[str]) -> str | None:
    dates = (iso_date(label) for label in labels if not label.endswith("."))
    return next(filter(None, dates), None)


def _is_article(about: Metadata, blocks: list[Block], story: list[Block]) -> bool:
    """Whether the page tells one story, rather than listing many or holding none."""
    prose = [block for block in story if block.prose]
    if not prose and not any(block.element.tag == "p" for block in story):
        return False
    if about.declared_type != "article" and _is_blurbs(prose or story, blocks):
        return False
    if _headlines(blocks) < _FRONT_PAGE_HEADLINES:
        return True
    if _is_home(about.url):
        return False
    if about.declared_type == "article":
        return True
    fewest = _PARAGRAPHS_TO_OVERRULE_TYPE if about.declared_type else 1
    among_story = _headlines(blocks[blocks.index(story[0]) : blocks.index(story[-1])])
    return (
        len(prose) >= max(fewest, 2 * among_story)
        and sum(block.prose for block in prose) >= _UNDECLARED_STORY_CHARACTERS
    )


def _is_blurbs(text: list[Block], blocks: list[Block]) -> bool:
    """Whether the page is made of cards, and most of this text is the blurb under their links."""
    blurbs = {below for link, below in pairwise(blocks) if link.is_teaser}
    return len(blurbs) >= _FEWEST_CARDS and 2 * len(blurbs.intersection(text)) > len(text)


def _headlines(blocks: list[Block]) -> int:
    return sum(block.is_link and len(block.text) >= HEADLINE_CHARACTERS for block in blocks)


def _is_home(url: str | None) -> bool:
    return bool(url and host_of(url) and urlsplit(url)[2:4] in (("", ""), ("/", "")))
