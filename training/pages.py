"""The stories behind a table's addresses, each downloaded once."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from newsgauge.classify.base import Item
from newsgauge.collect.fetcher import Response, fetch_pages
from newsgauge.errors import FetchError, InputError
from newsgauge.files import replacing
from newsgauge.paths import home
from newsgauge.text.extract import extract
from newsgauge.text.screening import refusal

from .progress import track

# Small rounds bound the pages held in memory, and an interrupted run keeps what it has fetched.
_ROUND = 50


def fetch_stories(addresses: Iterable[str]) -> dict[str, Item | None]:
    """Each address's story, or None for a dead link, which the next run tries again."""
    stories = {address: _cached(address) for address in addresses}
    wanted = [address for address, story in stories.items() if story is None]
    stories.update(track(_download(wanted), "Fetching pages", len(wanted)))
    return stories


def _download(addresses: Sequence[str]) -> Iterator[tuple[str, Item | None]]:
    for start in range(0, len(addresses), _ROUND):
        batch = addresses[start : start + _ROUND]
        for address, reply in zip(batch, fetch_pages(batch), strict=True):
            if story := _story(reply):
                _remember(address, story)
            yield address, story


def _story(reply: Response | FetchError) -> Item | None:
    """None also where a front page, consent notice or paywall stands in for the story."""
    if isinstance(reply, FetchError):
        return None
    try:
        article = extract(reply.text, str(reply.url))
    except InputError:
        return None
    usable = article.is_article and not refusal(article.title, article.text)
    return Item(article.title, article.text) if usable else None


def _cache_file(address: str) -> Path:
    return home() / "cache" / "stories-1" / f"{hashlib.sha256(address.encode()).hexdigest()}.json"


def _cached(address: str) -> Item | None:
    try:
        return Item(**json.loads(_cache_file(address).read_bytes()))
    except (FileNotFoundError, ValueError):
        return None


def _remember(address: str, story: Item) -> None:
    path = _cache_file(address)
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(json.dumps(story._asdict()).encode())
