"""One round of polling: every feed at once, and then the article pages they lead to."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple, TypeVar

from ..errors import FetchError, InputError
from ..store import Store, feeds, pages, sources
from ..store.feeds import Feed
from ..store.pages import Page
from . import full_text, readers, schedule
from .addresses import shown
from .client import Client
from .failures import HoldError
from .fetcher import Fetcher
from .saving import save

_PAGE_SECONDS = 60
_THREADS = 32  # they mostly wait for DNS

_T = TypeVar("_T")


class Outcome(NamedTuple):
    source: str
    address: str
    new: int
    error: str | None


def poll(store: Store, chosen: Sequence[Feed]) -> list[Outcome]:
    """Fetch these feeds now, except any whose server has asked for a wait."""
    now = datetime.now(UTC)
    new = asyncio.run(_Round(store).run([f for f in chosen if not schedule.is_held(f, now)]))
    ids = {feed.id for feed in chosen}
    with store.read() as connection:
        names = {source.id: source.name for source in sources.all_sources(connection)}
        polled = [feed for feed in feeds.all_feeds(connection) if feed.id in ids]
    return [Outcome(names[f.source_id], shown(f.address), new[f.id], f.error) for f in polled]


class _Round:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._now = datetime.now(UTC)
        self._new: Counter[int] = Counter()
        # Waiting for the store's lock must not use up any request's deadline.
        self._writer = ThreadPoolExecutor(1)

    async def run(self, chosen: Sequence[Feed]) -> Counter[int]:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_THREADS))
        async with Fetcher() as fetcher:
            clients = [Client(fetcher, feed) for feed in chosen]
            with self._writer:
                await asyncio.gather(*map(self._feed, clients))
                with suppress(TimeoutError):  # the rest stay queued for the next round
                    await asyncio.wait_for(self._queued_pages(clients), _PAGE_SECONDS)
        return self._new

    async def _feed(self, client: Client) -> None:
        result = await _or_error(readers.read(client))
        self._new[client.feed.id] = await self._write(save, client.feed, result, self._now)

    async def _queued_pages(self, clients: Sequence[Client]) -> None:
        queues = defaultdict(list)
        with self._store.read() as connection:
            for page in pages.pending(connection):
                queues[page.feed_id].append(page)
        await asyncio.gather(*(self._pages(c, queues[c.feed.id]) for c in clients))

    async def _pages(self, client: Client, queue: list[Page]) -> None:
        """One page at a time, until the queue ends or the server wants a rest."""
        errors: list[FetchError] = []
        for page in queue:
            result = await _or_error(full_text.read_page(client, page))
            self._new[client.feed.id] += await self._write(
                full_text.save_page, client.feed.source_id, page, result
            )
            if isinstance(result, FetchError):
                errors.append(result)
                if isinstance(result, HoldError) or len(errors) == len(queue):
                    await self._write(full_text.note_failure, client.feed.id, result)
                    return

    async def _write(self, work: Callable[..., _T], *arguments: object) -> _T:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._writer, work, self._store, *arguments)


async def _or_error(work: Awaitable[_T]) -> _T | FetchError:
    """Whatever one server sends, the others go on."""
    try:
        return await work
    except FetchError as error:
        return error
    except InputError as error:
        return FetchError(str(error))
    except Exception as error:
        return FetchError(f"The reply could not be understood ({type(error).__name__}).")


def summary(outcomes: Sequence[Outcome]) -> str:
    new, failed = sum(one.new for one in outcomes), sum(bool(one.error) for one in outcomes)
    return f"Feeds polled: {len(outcomes):,}. New articles: {new:,}. Feeds that failed: {failed:,}."
