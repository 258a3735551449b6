"""A page as a flat list of paragraphs, without what is never part of a story."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from lxml import etree

from .article import check_length
from .markup import Element, headlines

_UNSEEN = (
    "title", "script", "style", "svg", "noscript", "template", "iframe", "video", "audio", "nav",
    "figcaption", "dialog", "button", "select", "textarea", "label",
)  # fmt: skip
_INLINE = frozenset({
    "a", "abbr", "b", "bdi", "big", "cite", "code", "del", "dfn", "em", "font", "i", "img", "ins",
    "kbd", "mark", "nobr", "q", "s", "small", "span", "strong", "sub", "sup", "time", "u", "wbr",
})  # fmt: skip
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_SIDE_TAGS = frozenset({"aside", "footer", "header", "figure"})
# Words in a class or id. Those of the second kind also turn up on wrappers of the whole story.
_OTHER_MATTER = re.compile(
    r"(?<![a-z])(?:comments?|commentlist|disqus|consent|cookies?|gdpr|onetrust|didomi|newsletter"
    r"|related|recirc\w*|trending|recommended|outbrain|taboola|caption|breadcrumbs?)(?![a-z])"
)
_SIDE_MATTER = re.compile(
    r"(?<![a-z])(?:signup|promo|teasers?|popular|credit|share|sharing|bio|byline|author|tags|menu"
    r"|footer|sidebar|modal|advert\w*|ads?|gallery|carousel|sr-only|visually-?hidden|screen-reader"
    r"|tooltip)(?![a-z])"
)
_OTHER_WEIGHT = 0.05
_SIDE_WEIGHT = 0.3
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_HIDDEN = re.compile(r"display:\s*none")
_SENTENCE_MARK = re.compile(r"[.!?:…。।؟]")
_LONGEST_NAMES = 300
_PROSE_CHARACTERS = 60


@dataclass(slots=True, eq=False)
class Block:
    """A paragraph, heading or other run of text."""

    element: Element
    clutter: Element | None  # the nearest enclosing comments, advert, sidebar or the like
    weight: float  # under 1 inside clutter
    text: str = ""
    linked: int = 0  # characters inside links
    links: list[str] = field(default_factory=list)

    @property
    def is_heading(self) -> bool:
        return self.element.tag in _HEADINGS

    @property
    def is_link(self) -> bool:
        return self.linked > 0.8 * len(self.text)

    @property
    def prose(self) -> int:
        """Its length outside links if it reads like running text, else 0."""
        unlinked = len(self.text) - self.linked
        if unlinked < _PROSE_CHARACTERS or self.is_heading:
            return 0
        return unlinked if _SENTENCE_MARK.search(self.text) else 0


def read_blocks(tree: Element) -> list[Block]:
    """The paragraphs in page order. Scripts and the like are taken out of `tree` for good."""
    etree.strip_elements(tree, *_UNSEEN, with_tail=False)
    check_length(int(tree.xpath("string-length(normalize-space())")))
    reader = _Reader(tree)
    reader.read(tree, None, 1.0, in_link=False)
    return reader.blocks


class _Reader:
    def __init__(self, root: Element) -> None:
        self.blocks: list[Block] = []
        self._open = Block(root, None, 1.0)
        self._pieces: list[str] = []
        self._around_headline = {outer for h1 in headlines(root) for outer in h1.iterancestors()}

    def read(
        self, element: Element, clutter: Element | None, weight: float, *, in_link: bool
    ) -> None:
        tag, outer = element.tag, self._open
        names = f"{element.get('class', '')} {element.get('id', '')}"
        is_hidden = _HIDDEN.search(element.get("style", ""))
        own_weight = _OTHER_WEIGHT if is_hidden else _weight(tag, names[:_LONGEST_NAMES])
        if own_weight < 1:
            if tag in _INLINE and (is_hidden or (tag != "a" and len(element) == 0)):
                return
            clutter = element
            weight *= 1 if element in self._around_headline and not is_hidden else own_weight
        is_cell = tag in ("td", "th") and len(element) == 0
        starts_block = tag not in _INLINE and not is_cell
        if starts_block:
            self._start(element, clutter, weight)
        elif tag == "a" and (address := element.get("href")):
            in_link = True
            outer.links.append(address)
        self._add(element.text, in_link)
        for child in element:
            self.read(child, clutter, weight, in_link=in_link)
            self._add(child.tail, in_link)
        if starts_block:
            self._start(outer.element, outer.clutter, outer.weight)
        elif is_cell:
            self._pieces.append(" ")

    def _add(self, text: str | None, in_link: bool) -> None:
        if text:
            self._pieces.append(text)
            if in_link:
                self._open.linked += len(" ".join(text.split()))

    def _start(self, element: Element, clutter: Element | None, weight: float) -> None:
        if text := " ".join("".join(self._pieces).split()):
            self._open.text = text
            self.blocks.append(self._open)
        self._pieces.clear()
        self._open = Block(element, clutter, weight)


@lru_cache(maxsize=4096)
def _weight(tag: str, names: str) -> float:
    """How likely an element so named is to hold the story."""
    names = _CAMEL_HUMP.sub("-", names).lower()
    if _OTHER_MATTER.search(names):
        return _OTHER_WEIGHT
    return _SIDE_WEIGHT if tag in _SIDE_TAGS or _SIDE_MATTER.search(names) else 1.0
