"""Keeping links and redirects away from private hosts, at the moment of connecting."""

import socket

from aiohttp.abc import AbstractResolver, ResolveResult
from yarl import URL

from ..errors import FetchError
from .hosts import is_public

_PRIVATE = (
    "The address leads to a private host. "
    "newsgauge only contacts such a host when you type its address yourself."
)


def refuse_private_number(url: URL) -> None:
    """The check for numeric hosts, which reach no resolver."""
    host = url.raw_host or ""
    if (":" in host or host.replace(".", "").isdigit()) and not is_public(host):
        raise FetchError(_PRIVATE)


class PublicResolver(AbstractResolver):
    """Passes on public addresses only.

    The connection is made to the very addresses checked here, so a name cannot answer one
    way for the check and another way for the connection.
    """

    def __init__(self, resolver: AbstractResolver) -> None:
        self._resolver = resolver

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_INET
    ) -> list[ResolveResult]:
        found = await self._resolver.resolve(host, port, family)
        if public := [result for result in found if is_public(result["host"])]:
            return public
        raise FetchError(_PRIVATE)

    async def close(self) -> None:
        await self._resolver.close()
