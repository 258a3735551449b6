"""A page as a flat list of paragraphs, without what is never part of a story."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from lxml import etree

from .article import check_length
from .markup import Element, headlines

_UNSEEN = (
    "title", "script", "style", "svg", "template", "iframe", "video", "audio", "nav",
    "figcaption", "dialog", "button", "select", "textarea", "label",
)  # fmt: skip
_INLINE = frozenset({
    "a", "abbr", "b", "bdi", "big", "cite", "code", "del", "dfn", "em", "font", "i", "img", "ins",
    "kbd", "mark", "nobr", "q", "s", "small", "span", "strong", "sub", "sup", "time", "u", "wbr",
    "acronym", "bdo", "data", "rp", "rt", "ruby", "samp", "strike", "tt", "var",
})  # fmt: skip
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
OTHER_WEIGHT = 0.05
_SIDE_WEIGHT = 0.3
_TAG_WEIGHTS = {
    "footer": 0.0, "aside": OTHER_WEIGHT, "noscript": OTHER_WEIGHT,
    "header": _SIDE_WEIGHT, "figure": _SIDE_WEIGHT,
}  # fmt: skip
_OTHER_ROLES = frozenset({"dialog", "alertdialog", "complementary", "contentinfo", "navigation"})
# Words in a class or id. Those of the second kind also turn up on wrappers of the whole story.
_OTHER_MATTER = re.compile(
    r"(?<![a-z])(?:comments?|commentlist|disqus|consent|cookies?|gdpr|onetrust|didomi|newsletter"
    r"|related|recirc\w*|trending|recommended|outbrain|taboola|caption|breadcrumbs?)(?![a-z])"
)
_SIDE_MATTER = re.compile(
    r"(?<![a-z])(?:signup|promo|teasers?|popular|credit|share|sharing|bio|byline|author|tags|menu"
    r"|footer|sidebar|modal|advert\w*|ads?|gallery|carousel)(?![a-z])"
)
_OFF_SCREEN = re.compile(r"sr-only|visually-?hidden|screen-?reader|tooltip", re.IGNORECASE)
# "has-comments" and "tag-cookies" say what an element has or is about, not what it is.
_QUALIFIER = re.compile(r"(?<![a-z])(?:has|with|without|no)[-_]\S+|(?<!\S)(?:category|tag)-\S+")
COMMENTS_HEADING = re.compile(
    r"(?:(?:no|all|top|your|user|reader\S*) )?comments(?: \(\d+\))?|(?:replies|responses) \(\d+\)"
    r"|(?:\d+|one) (?:comment|repl|response|thought)\w*(?: (?:on|to) .*)?|leave a (?:comment|reply)"
    r"|join the (?:conversation|discussion)|have your say|what (?:our )?readers (?:are )?say\w*",
    re.IGNORECASE,
)
_TEASERS_HEADING = re.compile(
    r"(?:more|related|other|latest|top|recommended) (?:stories|articles|news|posts)|related"
    r"|most (?:read|popular|viewed)|you (?:may|might) also like|read next|trending(?: now)?",
    re.IGNORECASE,
)
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_SENTENCE_MARK = re.compile(r"[.!?:…。।؟]")
_SENTENCE = re.compile(r"""(?:\S+ ){3,}\S*[.!?]["'”’]?""")
_LONGEST_NAMES = 300
_PROSE_CHARACTERS = 60
HEADLINE_CHARACTERS = 30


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
    def is_teaser(self) -> bool:
        """A link that reads as another story's headline."""
        is_long = len(self.text) >= HEADLINE_CHARACTERS
        return self.is_link and self.element.tag != "h1" and (self.is_heading or is_long)

    @property
    def is_sentence(self) -> bool:
        return not self.is_heading and _SENTENCE.fullmatch(self.text) is not None

    @property
    def prose(self) -> int:
        """Its length outside links if it reads like running text, else 0."""
        unlinked = len(self.text) - self.linked
        if unlinked < _PROSE_CHARACTERS or self.is_heading:
            return 0
        return unlinked if _SENTENCE_MARK.search(self.text) else 0


def read_blocks(tree: Element) -> list[Block]:
    """The paragraphs in page order. Scripts and the like are taken out of `tree` for good."""
    for fallback in tree.xpath("//noscript[not(.//p)]"):
        fallback.tag = "template"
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
        is_inline = tag in _INLINE or ("-" in tag and outer.element.tag == "p")
        own_weight, is_hidden = _standing(element)
        if own_weight < 1:
            if is_inline and (is_hidden or self._is_label(element)):
                return
            clutter = element
            weight *= 1 if element in self._around_headline and not is_hidden else own_weight
        is_cell = tag in ("td", "th") and len(element) == 0
        starts_block = not is_inline and not is_cell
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

    def _is_label(self, inline: Element) -> bool:
        """Whether it stands apart, as a credit does, or a sentence runs on after it."""
        runs_on = self._open.element.tag == "p" and (inline.tail or "").strip()
        return inline.tag != "a" and len(inline) == 0 and not runs_on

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


def _standing(element: Element) -> tuple[float, bool]:
    """How likely the element is to hold the story, and whether it is out of sight."""
    style = element.get("style")
    if element.get("hidden") is not None or (style and _HIDDEN.search(style)):
        return OTHER_WEIGHT, True
    if element.get("role") in _OTHER_ROLES or _opens_with_other_matter(element):
        return OTHER_WEIGHT, False
    names = f"{element.get('class', '')} {element.get('id', '')}"
    return _standing_by_name(element.tag, names[:_LONGEST_NAMES])


def _opens_with_other_matter(element: Element) -> bool:
    first = next(iter(element), None)
    if first is None or first.tag not in _HEADINGS or first.tag == "h1":
        return False
    text = " ".join("".join(first.itertext()).split()).rstrip(":")
    is_other = COMMENTS_HEADING.fullmatch(text) or _TEASERS_HEADING.fullmatch(text)
    return bool(is_other) and not (element.text or "").strip()


@lru_cache(maxsize=4096)
def _standing_by_name(tag: str, names: str) -> tuple[float, bool]:
    names = _QUALIFIER.sub("", _CAMEL_HUMP.sub("-", names).lower())
    is_off_screen = _OFF_SCREEN.search(names) is not None
    is_side = is_off_screen or _SIDE_MATTER.search(names)
    weight = OTHER_WEIGHT if _OTHER_MATTER.search(names) else _SIDE_WEIGHT if is_side else 1.0
    return min(weight, _TAG_WEIGHTS.get(tag, 1.0)), is_off_screen
