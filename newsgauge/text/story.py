"""Finding the story among a page's paragraphs.

The container with the most running text is the story's core. The story then widens, an ancestor
at a time, for as long as that adds running text rather than links and labels. This joins a story
that adverts have cut into parts, and stops short of teasers.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import dropwhile

from .blocks import Block
from .markup import Element

_PARAGRAPH_TAGS = frozenset({"p", "li", "blockquote", "dd", "pre"})
_AWAY_FROM_HEADLINE = 0.3
_SHORT_TEXT_WEIGHT = 0.05
_LEAST_GAIN = 0.15
_LEAST_PROSE_SHARE = 0.65
_LEAST_SHARE_IN_ARTICLE = 0.5
_SHORT_STORY_CHARACTERS = 200
_WHOLE_STORY_CHARACTERS = 1000
_TEASER_CHARACTERS = 300  # a linked heading outweighs the blurb below it
_COMMENTS = re.compile(
    r"(?:\d+ |readers?'? )?(?:comments|responses)(?: \(\d+\))?|leave a (?:comment|reply)"
    r"|join the (?:conversation|discussion)",
    re.IGNORECASE,
)
_POINTER = re.compile(
    r"""\W*+(?:
        (?:(?:read|see)\ (?:more|also|next)|also\ read|related(?:\ \w+)?|more|watch|tags)
            \s*(?::|\W*$)
        | (?:advertisement|sponsored|don.t\ miss|share\ this(?:\ \w+)?|(?:\d+\ )?comments)\W*$
        | you\ (?:may|might)\ also\ like\W*$
        | (?:click\ here|sign\ up\ (?:for|to)|follow\ (?:us|\S+\ on)|like\ this\ story)\b
        | (?:story|article)\ (?:content|continues)\b.{0,30}$
    )""",
    re.IGNORECASE | re.VERBOSE,
)


def find_story(blocks: list[Block]) -> list[Block]:
    """The story's paragraphs in order, without its headline."""
    core = _core(blocks)
    if core is None:
        return []
    lineage = [core, *core.iterancestors()]
    levels = {element: level for level, element in enumerate(lineage)}
    around_core = set(map(_kind, lineage))
    kept = [
        (_level(block.element, levels), block)
        for block in blocks
        if block.clutter is None or _kind(block.clutter) in around_core
    ]
    reach = _reach(lineage, kept)
    within = (block for level, block in kept if level <= reach)
    return _trimmed(list(filter(_is_story, _before_comments(within))))


def _core(blocks: list[Block]) -> Element | None:
    scores: defaultdict[Element, float] = defaultdict(float)
    for block in blocks:
        if not block.is_heading and not block.is_link:
            size = block.prose or _SHORT_TEXT_WEIGHT * len(block.text)
            scores[_container(block.element)] += size * block.weight
    # Sites append further stories, which may be longer than the one that the page is about.
    homes = (_article_around(block.element) for block in blocks if block.element.tag == "h1")
    if (home := next((home for home in homes if home is not None), None)) is not None:
        for container in scores.keys() - set(home.iter()):
            scores[container] *= _AWAY_FROM_HEADLINE
    return max(scores, key=scores.__getitem__, default=None)


def _kind(element: Element) -> tuple[str | None, ...]:
    return element.tag, element.get("class"), element.get("id")


def _article_around(element: Element) -> Element | None:
    return next(element.iterancestors("article"), None)


def _container(element: Element) -> Element:
    return element.getparent() if element.tag in _PARAGRAPH_TAGS else element


def _level(element: Element, levels: dict[Element, int]) -> int:
    """How far above the core the element's branch leaves its lineage. Fills `levels` as it goes."""
    if element not in levels:
        levels[element] = _level(element.getparent(), levels)
    return levels[element]


def _reach(lineage: list[Element], kept: list[tuple[int, Block]]) -> int:
    """The level of the highest ancestor that still holds mostly story."""
    prose: Counter[int] = Counter()
    text: Counter[int] = Counter()
    for level, block in kept:
        prose[level] += block.prose
        if block.element.tag != "h1":
            text[level] += (
                _TEASER_CHARACTERS if block.is_heading and block.is_link else len(block.text)
            )
    reach, held, gain, cost = 0, prose[0], 0, 0
    for level, inner in enumerate(lineage[:-1], start=1):
        if inner.tag == "main" or (inner.tag == "article" and _is_whole(inner, held + gain)):
            break
        gain, cost = gain + prose[level], cost + text[level]
        share = _LEAST_PROSE_SHARE if _article_around(inner) is None else _LEAST_SHARE_IN_ARTICLE
        if gain and gain >= _LEAST_GAIN * held and gain >= share * cost:
            reach, held, gain, cost = level, held + gain, 0, 0
    return reach


def _is_whole(article: Element, prose: int) -> bool:
    """A live blog makes an `<article>` of each short post."""
    return prose >= _WHOLE_STORY_CHARACTERS or article.find(".//h1") is not None


def _before_comments(blocks: Iterable[Block]) -> Iterator[Block]:
    """Comments that no class gives away still follow a heading that does."""
    prose = 0
    for block in blocks:
        if (
            prose >= _SHORT_STORY_CHARACTERS
            and block.is_heading
            and _COMMENTS.fullmatch(block.text)
        ):
            return
        prose += block.prose
        yield block


def _is_story(block: Block) -> bool:
    return block.element.tag != "h1" and not block.is_link and not _POINTER.match(block.text)


def _trimmed(story: list[Block]) -> list[Block]:
    """Drop the labels, dates and headings that come before and after the text."""

    def is_label(block: Block) -> bool:
        return not block.prose and block.element.tag not in _PARAGRAPH_TAGS

    body = list(dropwhile(is_label, story))
    return list(dropwhile(is_label, body[::-1]))[::-1] or story
