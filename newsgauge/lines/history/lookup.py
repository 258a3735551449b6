"""One look into the store for an article: its outlet, and the headlines of its week."""

import threading
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import cached_property, lru_cache

from ...classify.base import Evidence
from ...store import Store, dynamics, existing_store, recent, sources
from ...store.links import Reach, parse_link
from ...store.schema import from_seconds
from ...store.sources import Source
from ...text.article import Article
from ..base import Document
from . import outlets, quote
from .matching import FEWEST_TERMS, NEARBY, WEEK, Index, Match, Story, terms
from .memory import Memory

_LEAD_CHARACTERS = 300

_turn = threading.Lock()


@dataclass
class Surroundings:
    article: Article
    sources: dict[int, Source]
    own: list[Source]  # those that are the article's outlet
    day: date  # the article's, or if nothing is stored from then, the store's last
    is_contemporary: bool  # whether `day` may be the article's
    index: Index
    headline: tuple[str, ...]
    lead: tuple[str, ...]
    status: dynamics.Status | None  # of its outlet
    shares: recent.Shares | None

    @cached_property
    def obstacle(self) -> str | None:
        """Why the article's words cannot be compared with the stored ones."""
        if len(self.headline) < FEWEST_TERMS:
            return "Too few words to compare"
        languages = {source.language for source in self.sources.values()}
        if self.article.language and languages.isdisjoint({None, self.article.language}):
            return "You follow no source in this language"
        return None

    def similar(
        self, first: date, last: date, skipped: frozenset[int] = frozenset()
    ) -> tuple[list[Match], int]:
        """The closest stories of these days, less the article itself, and how many that was."""
        found = self.index.search(self.headline, self.lead, first, last, skipped)
        copies = {m.story.source_id for m in found if m.story.terms == self.headline}
        others = [match for match in found if not self._is_itself(match.story, copies)]
        return others, len(found) - len(others)

    def _is_itself(self, story: Story, sources_with_copies: set[int]) -> bool:
        ours, theirs = parse_link(self.article.url), parse_link(story.url)
        both_linked = Reach.NONE not in (ours.reach, theirs.reach)
        if both_linked and ours[:2] == theirs[:2]:
            return self.sources[story.source_id].kind == "news"  # a post that links to it is not
        if story.terms != self.headline:
            return False
        if self.own:
            return self.sources[story.source_id] in self.own
        # With nothing to tell them apart, a lone copy is more likely this article than a reprint.
        return not both_linked and len(sources_with_copies) == 1

    def evidence(self, story: Story) -> Evidence:
        note = f"{self.sources[story.source_id].name}, {from_seconds(story.time):%Y-%m-%d}"
        return quote(story.headline, note, story.url)


@lru_cache(maxsize=1)
def _memory(store: Store) -> Memory:
    return Memory()


def look_up(document: Document) -> Surroundings | None:
    """None where the store has no articles."""
    store, article, today = existing_store(), document.article, datetime.now(UTC).date()
    if store is None:
        return None
    with _turn, store.read() as connection:
        latest = recent.last_day(connection, today + timedelta(1))
        if latest is None:
            return None
        followed, memory = sources.all_sources(connection), _memory(store)
        memory.use(followed)
        dated = _day_of(article, today)
        day = dated or min(latest, today)
        index = memory.index(connection, day - WEEK, day + NEARBY)
        if not index.size:
            day = latest
            index = memory.index(connection, day - WEEK, day + NEARBY)
        own = outlets.identify(memory.outlets(connection), article.url, article.source)
        status = dynamics.statuses(connection, own[0].id)[0] if own else None
        shares = recent.shares(connection, own[0].id, today) if own else None
    headline = article.title or "".join(document.sentences[:1])
    return Surroundings(
        article=article,
        sources={source.id: source for source in followed},
        own=own,
        day=day,
        is_contemporary=day == (dated or day),
        index=index,
        headline=terms(headline[:_LEAD_CHARACTERS], article.language),
        lead=terms(article.text[:_LEAD_CHARACTERS], article.language),
        status=status,
        shares=shares,
    )


def _day_of(article: Article, today: date) -> date | None:
    try:
        day = date.fromisoformat((article.published or "")[:10])
    except ValueError:
        return None
    return min(day, today) if day > date.min + WEEK else None
