"""The fetcher as one followed address uses it."""

from dataclasses import dataclass
from typing import Any

import orjson
from yarl import URL

from ..errors import FetchError
from ..store.feeds import Feed
from .fetcher import Fetcher, Response


@dataclass(frozen=True)
class Client:
    fetcher: Fetcher
    feed: Feed

    async def get(
        self, url: URL, headers: dict[str, str] | None = None, *, robots: bool = False
    ) -> Response:
        trusted_host = URL(self.feed.address).host if self.feed.trusted else None
        return await self.fetcher.get(url, trusted_host, headers, robots=robots)

    async def json(self, url: URL) -> Any:
        response = await self.get(url, {"Accept": "application/json"})
        try:
            return orjson.loads(response.body)
        except orjson.JSONDecodeError as error:
            raise FetchError("The server's reply is not the JSON that was asked for.") from error
