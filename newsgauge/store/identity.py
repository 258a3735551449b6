"""When two entries of a source are one article. In doubt they stay apart: a loss is worse
than a repeat.

Three keys find the stored articles to compare an entry with: its fingerprint (an exact
repeat), its link (or, without a telling one, its headline and time) and its GUID.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from operator import attrgetter
from typing import NamedTuple

from xxhash import xxh3_64_intdigest

from ..tables.cells import tidy
from .links import Link, Reach, parse_link
from .schema import to_seconds
from .titles import plain_title

_DAY = 86400
_SAME_EDITION = _DAY * 5 // 6  # a daily column is further apart than this
_STILL_EDITED = 2 * _DAY
# More versions than this under one link at once are different items, not edits of one.
_MOST_IN_A_FEED = 2
_MOST_IN_AN_ARCHIVE = {Reach.VAGUE: 4, Reach.EXACT: 24}
_COMPARED = 1000  # characters
_WORD = re.compile(r"[^\W\d_]+")
_NUMBER = re.compile(r"\d+")


class Entry(NamedTuple):
    """An article or post as a feed or archive gives it. `published` has a time zone."""

    published: datetime | None
    title: str = ""
    text: str = ""
    url: str | None = None
    guid: str | None = None


@dataclass(slots=True)
class Traits:
    """What is compared of an entry or a stored article."""

    source_id: int
    time: int | None
    title: str
    text: str
    url: str | None
    guid: str | None
    link: Link
    fingerprint: int = 0
    link_key: int | None = None
    guid_key: int | None = None
    id: int | None = None

    @property
    def wording(self) -> str:
        return self.title or self.text


def describe(source_id: int, entries: Iterable[Entry]) -> list[Traits]:
    """The traits of entries that arrived together, in plain text."""
    batch = [
        traits(source_id, published, plain_title(title), *(tidy(part or "") for part in rest))
        for published, title, *rest in entries
    ]
    return together([item for item in batch if item.title or item.text])


def together(batch: list[Traits]) -> list[Traits]:
    """The batch oldest first, without the links and GUIDs that it shows to be shared."""
    for group in _sharing([item for item in batch if item.guid], "guid_key"):
        if len({(item.wording, item.link.page, item.link.query) for item in group}) > 1:
            for item in group:
                item.guid_key = None
    for group in _sharing([item for item in batch if item.link.reach], "link_key"):
        if _is_listing(group):
            for item in group:
                item.link = item.link._replace(reach=Reach.NONE)
                item.link_key = _headline_key(item)
    batch.sort(key=lambda item: item.time or 0)
    return batch


def traits(
    source_id: int, published: datetime | None, title: str, text: str, url: str, guid: str
) -> Traits:
    """The traits of one entry whose title is plain and whose other parts are tidy."""
    time = None if published is None else to_seconds(published)
    page, query, anchor, reach, stem = link = parse_link(url)
    fingerprint = _dated_key(time, f"{source_id}\n{time}\n{page}?{query}#{anchor}\n{title}\n{text}")
    item = Traits(source_id, time, title, text, url or None, guid or None, link, fingerprint)
    item.link_key = _key(f"{source_id}\n{stem}") if reach else _headline_key(item)
    if guid:
        item.guid_key = _key(f"{source_id}\n{guid}")
    return item


def give_time(item: Traits, time: int) -> None:
    """Date an undated entry. Its fingerprint still finds it in its feed, its key in an export."""
    item.time = time
    if not item.link.reach:
        item.link_key = _headline_key(item)


def _key(content: str) -> int:
    return xxh3_64_intdigest(content.encode()) >> 1


def _dated_key(time: int | None, content: str) -> int:
    """A key that starts with the month or so, so that an import writes to one part of an index."""
    return ((time or 0) >> 21 & 1023) << 53 | xxh3_64_intdigest(content.encode()) >> 11


def _headline_key(item: Traits) -> int:
    return _dated_key(item.time, f"{item.source_id}\n{item.time}\n{item.wording.casefold()}")


def _sharing(items: list[Traits], key: str) -> Iterable[list[Traits]]:
    keys = list(map(attrgetter(key), items))
    groups: dict[int, list[Traits]] = {key: [] for key, n in Counter(keys).items() if n > 1}
    for value, item in zip(keys, items, strict=True):
        if value in groups:
            groups[value].append(item)
    return groups.values()


def _is_listing(group: list[Traits]) -> bool:
    versions = {(item.wording, (item.time or 0) // _DAY) for item in group}
    first, last = group[0], group[-1]
    if not first.guid:
        return len(versions) > _MOST_IN_AN_ARCHIVE[first.link.reach]
    unrelated = first.guid != last.guid and not _alike(first, last)
    return len(versions) > _MOST_IN_A_FEED or (unrelated and first.link.reach is Reach.VAGUE)


def same_by_link(new: Traits, old: Traits) -> bool:
    """Whether two entries with one link key are one article."""
    same_guid = new.guid_key is not None and new.guid == old.guid
    other_text = _differ(new.text, old.text)
    if new.link.reach is Reach.NONE:
        other_link = bool(new.url and old.url and new.link[:3] != old.link[:3])
        return same_guid or not (other_text or other_link)
    if _differ(new.link.anchor, old.link.anchor) or new.link.query != old.link.query:
        # Entries of a live blog or a player, unless all else agrees.
        if same_guid:
            return _edited(new, old)
        return new.wording == old.wording and not other_text and _within(new, old, _SAME_EDITION)
    exact = new.link.reach is Reach.EXACT
    if same_guid:
        return exact or _within(new, old, _STILL_EDITED) or (not other_text and _alike(new, old))
    if not new.title and not old.title and other_text:
        # Several people's posts may all link to one article, and quote it.
        return _within(new, old, 0) and _alike(new, old)
    if exact and new.title and old.title:
        changes = (new.title != old.title) + other_text + _differ(new.guid, old.guid)
        if changes <= 1 or _within(new, old, _SAME_EDITION):
            return True
    return _same_moment(new, old) or _edited(new, old)


def same_by_guid(new: Traits, old: Traits) -> bool:
    """Whether two entries with one GUID, but no telling link in common, are one article."""
    if not new.link.reach or not old.link.reach:
        only_redated = (new.title, new.text) == (old.title, old.text)
        return only_redated or _same_moment(new, old) or _edited(new, old)
    return _edited(new, old) and (new.time == old.time or new.wording == old.wording)


def _differ(first: str | None, second: str | None) -> bool:
    """A missing part differs from nothing."""
    return bool(first and second and first != second)


def _same_moment(new: Traits, old: Traits) -> bool:
    """Midnight does not count: it is what a date without a time becomes."""
    return new.time is not None and new.time == old.time and new.time % _DAY != 0


def _within(new: Traits, old: Traits, seconds: int) -> bool:
    return new.time is None or old.time is None or abs(new.time - old.time) <= seconds


def _edited(new: Traits, old: Traits) -> bool:
    """Alike and close in time. A daily column repeats its very words, so those must be closer."""
    span = _SAME_EDITION if _words(new) == _words(old) else _STILL_EDITED
    return _within(new, old, span) and _alike(new, old)


def _alike(new: Traits, old: Traits) -> bool:
    """With half their words in common. "Part 2" is no edit of "Part 1"."""
    ours, theirs = _words(new), _words(old)
    if ours == theirs:
        return _NUMBER.findall(new.wording[:_COMPARED]) == _NUMBER.findall(old.wording[:_COMPARED])
    return len(ours & theirs) >= max(min(len(ours), len(theirs)) / 2, 2)


def _words(item: Traits) -> set[str]:
    return set(_WORD.findall(item.wording[:_COMPARED].casefold()))
