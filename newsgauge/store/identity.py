"""When two entries of a source are one article. In doubt they stay apart: a loss is worse
than a repeat.

Three keys find the stored articles to compare an entry with: its fingerprint (an exact
repeat), its link (or, without a telling one, its headline and time) and its GUID.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from xxhash import xxh3_64_intdigest

from ..tables.cells import tidy
from .links import Link, Reach, parse_link
from .schema import to_seconds
from .titles import plain_title

_HOUR = 3600
_WORD = re.compile(r"[^\W\d_]+")
# More headlines than this under one link at once are different items, not edits of one.
_MOST_EDITS = {Reach.VAGUE: 2, Reach.EXACT: 24}


class Entry(NamedTuple):
    """An article or post as a feed or archive gives it, in plain text. Times are aware."""

    published: datetime | None
    title: str = ""
    text: str = ""
    url: str | None = None
    guid: str | None = None


@dataclass(slots=True)
class Traits:
    """What is compared of an entry or a stored article."""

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


def _key(text: str) -> int:
    return xxh3_64_intdigest(text.encode()) >> 1


def describe(source_id: int, entries: Sequence[Entry]) -> list[Traits]:
    """The traits of entries that arrived together, which shows what links and GUIDs they share."""
    batch = []
    for published, title, text, url, guid in entries:
        time = None if published is None else to_seconds(published)
        title, text = plain_title(title), tidy(text)
        url, guid = tidy(url) or None if url else None, tidy(guid) or None if guid else None
        page, query, anchor, reach = link = parse_link(url)
        # The month comes first, so that an import writes to one end of the index.
        content = _key(f"{source_id}\n{time}\n{page}?{query}#{anchor}\n{title}\n{text}")
        fingerprint = ((time or 0) >> 21 & 1023) << 53 | content >> 10
        item = Traits(time, title, text, url, guid, link, fingerprint)
        if reach is Reach.NONE:
            item.link_key = _headline_key(source_id, item)
        else:
            item.link_key = _key(f"{source_id}\n{page}?{query}")
        if guid:
            item.guid_key = _key(f"{source_id}\n{guid}")
        batch.append(item)
    _discount_shared(source_id, batch)
    return batch


def _headline_key(source_id: int, item: Traits) -> int:
    content = _key(f"{source_id}\n{item.time}\n{item.wording.casefold()}")
    return item.fingerprint >> 53 << 53 | content >> 10


def _discount_shared(source_id: int, batch: list[Traits]) -> None:
    links = Counter(key for key, _ in {(item.link_key, item.wording) for item in batch})
    guids = Counter(key for key, _ in {(i.guid_key, i.wording) for i in batch if i.guid})
    for item in batch:
        if item.guid and guids[item.guid_key] > 1:
            item.guid = item.guid_key = None
        if (count := links[item.link_key]) > 1 and count > _MOST_EDITS.get(item.link.reach, count):
            item.link = item.link._replace(reach=Reach.NONE)
            item.link_key = _headline_key(source_id, item)


def same_by_link(new: Traits, old: Traits) -> bool:
    """Whether two entries with one link key are one article."""
    if new.link.reach is Reach.NONE:
        return _texts_agree(new, old) and new.link.anchor == old.link.anchor
    if new.guid and new.guid == old.guid:
        return new.link.reach is Reach.EXACT or _within(new, old, 48) or new.wording == old.wording
    if new.link.anchor and old.link.anchor and new.link.anchor != old.link.anchor:
        return _within(new, old, 12) and _reworded(new.wording, old.wording)
    if new.link.reach is Reach.EXACT and not (new.guid and old.guid):
        return True
    if new.wording == old.wording and (new.text or new.link.reach is Reach.EXACT):
        return _texts_agree(new, old) or _within(new, old, 12)
    return new.time == old.time or (_within(new, old, 12) and _reworded(new.wording, old.wording))


def same_by_guid(new: Traits, old: Traits) -> bool:
    """Whether two entries with one GUID, but not one link, are one article."""
    reworded = _reworded(new.wording, old.wording)
    if new.link.reach is Reach.NONE or old.link.reach is Reach.NONE:
        return (new.time == old.time and new.time is not None) or (
            reworded and _within(new, old, 12)
        )
    if new.wording == old.wording:
        return _within(new, old, 12)
    return reworded and new.time == old.time


def _within(new: Traits, old: Traits, hours: int) -> bool:
    return new.time is None or old.time is None or abs(new.time - old.time) <= hours * _HOUR


def _texts_agree(new: Traits, old: Traits) -> bool:
    return not new.text or not old.text or new.text == old.text


def _reworded(first: str, second: str) -> bool:
    """Whether they share half their words. "Part 1" and "Part 2" are a series, not an edit."""
    if first.casefold() == second.casefold():
        return True
    ours, theirs = (set(_WORD.findall(text.casefold())) for text in (first, second))
    if ours == theirs:
        return re.findall(r"\d+", first) == re.findall(r"\d+", second)
    return 2 * len(ours & theirs) >= max(min(len(ours), len(theirs)), 3)
