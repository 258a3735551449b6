"""The one way newsgauge reaches the network: polite, concurrent and bounded."""

import asyncio
import ssl
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version
from typing import Self

import aiohttp
import truststore
from aiohttp.abc import AbstractResolver
from protego import Protego
from yarl import URL

from ..errors import FetchError
from ..text.markup import decode
from .failures import StatusError, explain
from .guard import PublicResolver, refuse_private_number
from .hosts import is_this_computer, web_url
from .manners import Host

AGENT = "newsgauge"
MOST_MEGABYTES = 20
TIMEOUT = aiohttp.ClientTimeout(total=30, connect=10, sock_read=15)
_MOST_REDIRECTS = 10
_AT_ONCE = 64
_LONGEST_CRAWL_DELAY = 30.0


class ForbiddenError(FetchError):
    """The site's robots.txt rules this page out."""


@dataclass(frozen=True)
class Response:
    url: URL  # after redirects
    status: int
    headers: Mapping[str, str]
    body: bytes
    charset: str | None

    @cached_property
    def text(self) -> str:
        return decode(self.body, self.charset)


class Fetcher:
    """Use as `async with Fetcher() as fetcher`, for one round of fetching."""

    def __init__(self, resolver: AbstractResolver | None = None) -> None:
        resolver = resolver or aiohttp.ThreadedResolver()
        certificates = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        # Two pools, so that a connection opened on trust is never reused without it.
        self._anywhere = _session(resolver, certificates)
        self._public = _session(PublicResolver(resolver), certificates)
        self._slots = asyncio.Semaphore(_AT_ONCE)
        self._hosts: dict[tuple[str | None, int | None], Host] = {}
        self._robots: dict[tuple[URL, str | None], asyncio.Task[Protego]] = {}

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._robots.values():
            task.cancel()
        await self._anywhere.close()
        await self._public.close()

    async def get(
        self,
        url: URL,
        trusted_host: str | None = None,
        headers: Mapping[str, str] | None = None,
        *,
        robots: bool = False,
    ) -> Response:
        """A successful or "not modified" reply, else FetchError.

        Only `trusted_host`, the one that the user typed, may be a private host.
        """
        for _ in range(_MOST_REDIRECTS + 1):
            if robots and not (await self._rules(url, trusted_host)).can_fetch(str(url), AGENT):
                raise ForbiddenError("The site's robots.txt forbids fetching this page.")
            response = await self._request(url, url.host == trusted_host, headers)
            if response.status < 300 or (response.status == 304 and headers):
                return response
            if response.status >= 400 or "Location" not in response.headers:
                raise StatusError(response.status)
            if (target := web_url(response.headers["Location"], url)) is None:
                raise FetchError("The server redirects to something that is not a web address.")
            url = target
        raise FetchError("The server redirects in a loop, or too many times.")

    def _host(self, url: URL) -> Host:
        key = (url.host, url.port if is_this_computer(url) else None)
        return self._hosts.setdefault(key, Host(url))

    async def _request(
        self, url: URL, trusted: bool, headers: Mapping[str, str] | None
    ) -> Response:
        if not trusted:
            refuse_private_number(url)
        session = self._anywhere if trusted else self._public
        host = self._host(url)
        # The deadline starts once it is this request's turn.
        async with host.turn(), self._slots:
            try:
                async with session.get(url, headers=headers, allow_redirects=False) as reply:
                    host.heed(reply.status, reply.headers)
                    body = await _read(reply) if reply.status < 300 else b""
                    return Response(url, reply.status, reply.headers, body, reply.charset)
            except (aiohttp.ClientError, OSError, ValueError) as error:
                raise explain(error) from error

    async def _rules(self, url: URL, trusted_host: str | None) -> Protego:
        key = (url.origin(), trusted_host)
        if key not in self._robots:
            self._robots[key] = asyncio.create_task(self._read_robots(*key))
        return await asyncio.shield(self._robots[key])

    async def _read_robots(self, origin: URL, trusted_host: str | None) -> Protego:
        """As in RFC 9309: no file allows everything, and a failing server allows nothing."""
        try:
            response = await self.get(origin / "robots.txt", trusted_host)
        except StatusError as error:
            if error.status >= 500:
                raise
            return Protego.parse("")
        rules = Protego.parse(response.text[:512_000])
        host = self._host(origin)
        host.spacing = max(host.spacing, min(rules.crawl_delay(AGENT) or 0, _LONGEST_CRAWL_DELAY))
        return rules


def _session(resolver: AbstractResolver, certificates: ssl.SSLContext) -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(resolver=resolver, ssl=certificates, keepalive_timeout=2),
        headers={"User-Agent": f"{AGENT}/{version('newsgauge')} (feed reader)"},
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=TIMEOUT,
        max_field_size=65536,  # news sites send very long Content-Security-Policy headers
    )


async def _read(reply: aiohttp.ClientResponse) -> bytes:
    """The body, counted as it is decompressed."""
    body = bytearray()
    async for chunk in reply.content.iter_any():
        body += chunk
        if max(len(body), reply.content_length or 0) > MOST_MEGABYTES * 2**20:
            raise FetchError(f"The reply is too large: the limit is {MOST_MEGABYTES} MB.")
    return bytes(body)


def fetch_pages(addresses: Iterable[str], *, typed: bool = False) -> list[Response | FetchError]:
    """Each address's page, or why there is none, in order.

    An address that the user `typed` is fetched as their browser would. Others, from a file of
    theirs, obey robots.txt and may name this computer but no other private host.
    """

    async def fetch(fetcher: Fetcher, address: str) -> Response | FetchError:
        if (url := web_url(address)) is None:
            return FetchError("The address is not a valid http or https address.")
        trusted_host = url.host if typed or is_this_computer(url) else None
        try:
            return await fetcher.get(url, trusted_host, robots=not typed)
        except FetchError as error:
            return error

    async def fetch_all() -> list[Response | FetchError]:
        async with Fetcher() as fetcher:
            return await asyncio.gather(*(fetch(fetcher, address) for address in addresses))

    return asyncio.run(fetch_all())
