"""Finding the stored headlines that tell the same story, by the rare words they share."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

from ...text.lexicon import english
from ...text.stopwords import stop_words

FEWEST_TERMS = 2
NEARBY = timedelta(2)
WEEK = timedelta(7)
_SAME_STORY = 0.45
_SAME_STORY_TERMS = 3
# A post or an opening sentence is longer than a headline without being about more.
_HEADLINE_TERMS = 14
_LEAD_WEIGHT = 0.35
_MOST_SCANNED = 1000
_CANDIDATES = 100
_LOOSE_MATCHES = 12  # past these, only a candidate that could be the same story is scored
_REACH_SAMPLE = 50
_FEWEST_FOR_REACH = 5
# Word counts start from those of this many ordinary headlines, which steadies a small store.
_PRIOR_HEADLINES = 1500
_COMMON_WORDS = 2000

_WORD = re.compile(r"([^\W_]+(?:['’][^\W_]+)?)(?:-\d+\b)?")  # "COVID-19" is one word
_LINK = re.compile(r"https?://\S+|@\S+")
_ENDING = re.compile(r"(?<=\w{3})(?:ie[sd]|ings?|ed|es|(?<![su])s|[ey])$")
_DOUBLED = re.compile(r"(?<=\w{2}([b-z]))\1$")


class Story(NamedTuple):
    """A stored headline, or the start of a post. `time` is in seconds since 1970."""

    id: int
    source_id: int
    time: int
    headline: str
    url: str | None
    terms: tuple[str, ...]


class Match(NamedTuple):
    story: Story
    similarity: float
    same_story: bool


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    """Empty for a word that says nothing."""
    word = word.replace("’", "'").removesuffix("'s")
    if len(word) < 2 or word in stop_words("en") or word.endswith("n't"):
        return ""
    word = word.replace("'", "")
    return word if word.isdigit() else _DOUBLED.sub("", _ENDING.sub("", word))


def terms(text: str, language: str | None = None) -> tuple[str, ...]:
    """The distinct stems of a text's content words."""
    if "/" in text or "@" in text:
        text = _LINK.sub(" ", text)
    words = _WORD.findall(text.casefold())
    if language not in (None, "en"):
        skipped = stop_words(language)
        words = [word for word in words if word not in skipped]
    return tuple(filter(None, dict.fromkeys(map(_stem, words))))


def _telling(shared: set[str]) -> int:
    """How many terms these are, counting all numbers as one: a date is no story."""
    return len({"#" if term.isdigit() else term for term in shared})


@cache
def _prior_counts() -> dict[str, float]:
    """How many of the ordinary headlines would hold each common word, by Zipf's law."""
    common = list(enumerate(islice(english().ranks, _COMMON_WORDS)))
    return {_stem(word): _PRIOR_HEADLINES * 3 / (rank + 100) for rank, word in reversed(common)}


class Shelf:
    """One day's stories, filed under their terms."""

    def __init__(self, stories: Iterable[Story]) -> None:
        self.stories = {story.id: story for story in stories}
        self.sources = {story.source_id for story in self.stories.values()}
        filed = defaultdict(list)
        for story in self.stories.values():
            for term in story.terms:
                filed[term].append(story)
        self.filed = dict(filed)


class Index:
    """Some days' shelves, searched together. A term weighs by how rare it is in those days."""

    def __init__(self, shelves: Mapping[date, Shelf]) -> None:
        self.shelves = shelves
        self.size = sum(len(shelf.stories) for shelf in shelves.values())
        self._weights = _Weights(list(shelves.values()), self.size)
        self._reaches: dict[tuple[frozenset[int], date], float | None] = {}

    def between(self, first: date, last: date) -> list[Shelf]:
        return [shelf for day, shelf in self.shelves.items() if first <= day <= last]

    def sources(self, first: date, last: date) -> set[int]:
        return {source for shelf in self.between(first, last) for source in shelf.sources}

    def search(
        self,
        headline: Sequence[str],
        lead: Sequence[str],
        first: date,
        last: date,
        skipped_sources: frozenset[int] = frozenset(),
    ) -> list[Match]:
        """The stories of these days most like a headline's terms, closest first. Terms found
        only in the article's `lead` count for less."""
        wanted, length = set(headline), self._length(headline)
        further = set(lead) - wanted
        matches: list[Match] = []
        for story in self._candidates(headline, self.between(first, last), skipped_sources):
            shared, in_lead = wanted.intersection(story.terms), further.intersection(story.terms)
            if len(shared) < _SAME_STORY_TERMS and len(matches) >= _LOOSE_MATCHES:
                continue
            overlap = self._weight(shared) + _LEAD_WEIGHT * self._weight(in_lead)
            similarity = min(1.0, overlap / math.sqrt(length * self._length(story.terms)))
            same = similarity >= _SAME_STORY and _telling(shared) >= _SAME_STORY_TERMS
            matches.append(Match(story, similarity, same))
        return sorted(matches, key=lambda match: (-match.similarity, match.story.id))

    def reach(self, own: frozenset[int], day: date) -> float | None:
        """The share of a sample of these sources' stories, from the days before `day`, that
        another source carries too. None with too few to tell."""
        if (own, day) not in self._reaches:
            stories = [
                (when, story)
                for when, shelf in self.shelves.items()
                if when < day and shelf.sources - own
                for story in shelf.stories.values()
                if story.source_id in own
            ]
            carried = [
                any(m.same_story for m in self.search(s.terms, (), d - NEARBY, d + NEARBY, own))
                for d, s in stories[:: len(stories) // _REACH_SAMPLE + 1]
            ]
            enough = len(carried) >= _FEWEST_FOR_REACH
            self._reaches[own, day] = round(sum(carried) / len(carried), 2) if enough else None
        return self._reaches[own, day]

    def _candidates(
        self, headline: Sequence[str], shelves: list[Shelf], skipped_sources: frozenset[int]
    ) -> list[Story]:
        """Those sharing the most, looking under the rarest terms first and stopping early."""
        overlaps: dict[int, float] = {}
        stories: dict[int, Story] = {}
        for term in sorted(headline, key=self._weights.__getitem__, reverse=True):
            if len(stories) > _MOST_SCANNED:
                break
            weight = self._weights[term]
            for shelf in shelves:
                for story in shelf.filed.get(term, ()):
                    if story.source_id not in skipped_sources:
                        stories[story.id] = story
                        overlaps[story.id] = overlaps.get(story.id, 0) + weight
        best = sorted(overlaps, key=overlaps.__getitem__, reverse=True)[:_CANDIDATES]
        return [stories[story_id] for story_id in best]

    def _weight(self, some: Iterable[str]) -> float:
        return math.fsum(map(self._weights.__getitem__, some))

    def _length(self, some: Sequence[str]) -> float:
        return self._weight(some) * _HEADLINE_TERMS / max(len(some), _HEADLINE_TERMS)


class _Weights(dict[str, float]):
    """Inverse document frequencies, worked out on demand. Only stored terms are remembered."""

    def __init__(self, shelves: list[Shelf], size: int) -> None:
        self._filed, self._size = [shelf.filed for shelf in shelves], size

    def __missing__(self, term: str) -> float:
        count = sum([len(filed[term]) for filed in self._filed if term in filed])
        expected = count + _prior_counts().get(term, 0) + 2
        weight = math.log((self._size + _PRIOR_HEADLINES) / expected)
        if count:
            self[term] = weight
        return weight
