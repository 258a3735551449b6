"""Finding the story among a page's paragraphs.

The container with the most running text is the story's core. The story then widens, an ancestor
at a time, for as long as that adds running text rather than links and labels. This joins a story
that adverts have cut into parts, and stops short of teasers.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import dropwhile

from .blocks import COMMENTS_HEADING, OTHER_WEIGHT, Block
from .markup import Element

_PARAGRAPH_TAGS = frozenset({"p", "li", "blockquote", "dd", "pre"})
_AWAY_FROM_HEADLINE = 0.3
_BELOW_HEADLINE = 0.3  # the least weight of the text there, whatever its wrapper is named
_SHORT_TEXT_WEIGHT = 0.05
_SHORT_SENTENCE_WEIGHT = 0.7
_LINKED_ITEM_WEIGHT = 0.4  # a list of links with a few words each is seldom the story
_MOST_FOR_OTHER_MATTER = 150  # however long a thread of comments grows
_LEAST_GAIN = 0.15
_LEAST_PROSE_SHARE = 0.65
_LEAST_SHARE_IN_ARTICLE = 0.5
_SHORT_STORY_CHARACTERS = 200
_BRIEF_CHARACTERS = 300
_WHOLE_STORY_CHARACTERS = 1000
_TEASER_CHARACTERS = 300  # a teaser outweighs its blurb, and "Reply" its comment
_POINTER = re.compile(
    r"""\W*+(?:
        (?:(?:read|see)\ (?:more|also|next)|also\ read|related(?:\ \w+)?|more|watch|tags)
            \s*(?::|\W*$)
        | (?:advertisement|sponsored|don.t\ miss|share\ this(?:\ \w+)?|(?:\d+\ )?comments)\W*$
        | (?:(?<=©)|(?<=©\ )|copyright\ (?:©\ ?|\(c\)\ )?)\d{4}\b
        | you\ (?:may|might)\ also\ like\W*$
        | (?:click\ here|follow\ (?:us|\S+\ on)|like\ this\ story)\b
        | sign\ up\ (?:for|to)\b.{0,80}\b(?:our|your?|newsletters?|here|e-?mails?|daily|free)\b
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
    around_core = {_kind(element) for element in lineage if element.get("class")}
    kept = [
        (_level(block.element, levels), block)
        for block in blocks
        if block.clutter is None or block.clutter in lineage or _kind(block.clutter) in around_core
    ]
    reach = _reach(lineage, kept)
    within = (block for level, block in kept if level <= reach or _continues(block, core))
    return _trimmed(list(filter(_is_story, _before_comments(within))))


def _core(blocks: list[Block]) -> Element | None:
    scores = _scores(blocks)
    # Sites append further stories, which may be longer than the one that the page is about.
    homes = (_home(block.element) for block in blocks if block.element.tag == "h1")
    if (home := next((home for home in homes if home is not None), None)) is not None:
        inside = set(home.iter())
        has_story = any(scores[c] >= _BRIEF_CHARACTERS for c in scores.keys() & inside)
        for container in scores.keys() - inside:
            scores[container] *= OTHER_WEIGHT if has_story else _AWAY_FROM_HEADLINE
    return max(scores, key=scores.__getitem__, default=None)


def _scores(blocks: list[Block]) -> dict[Element, float]:
    """Each container's running text, discounted where it looks like something else."""
    scores: defaultdict[Element, float] = defaultdict(float)
    opening = _opening(blocks)
    for block in blocks:
        if block.weight and not block.is_heading and not block.is_link:
            container = _container(block.element)
            gain = _size(block) * max(block.weight, _BELOW_HEADLINE if container is opening else 0)
            if block.weight <= OTHER_WEIGHT:
                gain = min(gain, max(_MOST_FOR_OTHER_MATTER - scores[container], 0))
            scores[container] += gain
    return scores


def _opening(blocks: list[Block]) -> Element | None:
    """The container of the first running text below the headline."""
    below = dropwhile(lambda block: block.element.tag != "h1", blocks)
    return next((_container(block.element) for block in below if block.prose), None)


def _home(headline: Element) -> Element | None:
    return next(headline.iterancestors("article", "main"), None)


def _size(block: Block) -> float:
    if block.element.tag == "li" and block.linked:
        return _LINKED_ITEM_WEIGHT * block.prose
    short_weight = _SHORT_SENTENCE_WEIGHT if block.is_sentence else _SHORT_TEXT_WEIGHT
    return block.prose or short_weight * (len(block.text) - block.linked)


def _kind(element: Element) -> tuple[str | None, ...]:
    return element.tag, element.get("class"), element.get("id")


def _continues(block: Block, core: Element) -> bool:
    """Whether it is a sentence in the core's twin, as a story's last lines after an advert are."""
    container = _container(block.element)
    return (
        container.getparent() is core.getparent()
        and _kind(container) == _kind(core)
        and block.is_sentence
        and (container is block.element or _article_around(core) is not None)
    )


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
            is_foreign = block.is_teaser or block.text == "Reply"
            text[level] += _TEASER_CHARACTERS if is_foreign else len(block.text)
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
    is_alone = prose >= _BRIEF_CHARACTERS and article.xpath("count(//article)") == 1
    return is_alone or prose >= _WHOLE_STORY_CHARACTERS or article.find(".//h1") is not None


def _before_comments(blocks: Iterable[Block]) -> Iterator[Block]:
    """Comments that no class gives away still follow a heading that does."""
    prose = 0
    for block in blocks:
        if (
            prose >= _SHORT_STORY_CHARACTERS
            and block.is_heading
            and COMMENTS_HEADING.fullmatch(block.text)
        ):
            return
        prose += block.prose
        yield block


def _is_story(block: Block) -> bool:
    return block.element.tag != "h1" and not block.is_link and not _POINTER.match(block.text)


def _trimmed(story: list[Block]) -> list[Block]:
    """Drop the labels, dates and headings that come before and after the text."""

    def is_label(block: Block) -> bool:
        return not (block.prose or block.is_sentence) and block.element.tag not in _PARAGRAPH_TAGS

    body = list(dropwhile(is_label, story))
    return list(dropwhile(is_label, body[::-1]))[::-1] or story
