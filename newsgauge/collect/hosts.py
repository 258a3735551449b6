"""Which addresses may be fetched: web addresses, and private hosts only on the user's word."""

import ipaddress
import socket

from aiohttp.abc import AbstractResolver, ResolveResult
from yarl import URL

from ..errors import FetchError

LONGEST_ADDRESS = 2000
_NAT64 = ipaddress.ip_network("64:ff9b::/96")
_PRIVATE = (
    "The address leads to a private host. "
    "newsgauge only contacts such a host when you type its address yourself."
)


def web_url(address: str, base: URL | None = None) -> URL | None:
    """`address` as an absolute http or https URL, or None if it is not one."""
    try:
        url = URL(address.strip())
        url = url if base is None or url.scheme else base.join(url)
        usable = url.scheme in ("http", "https") and url.host and url.port
    except ValueError:
        return None
    return url if usable and len(str(url)) <= LONGEST_ADDRESS else None


def is_public(ip: str) -> bool:
    try:
        address = ipaddress.ip_address(ip)
    except ValueError:  # 127.1 and 2130706433 are addresses to the system
        return False
    if address.version == 6:
        if address.ipv4_mapped or address in _NAT64:
            address = ipaddress.IPv4Address(address.packed[-4:])
        elif address.sixtofour:
            address = address.sixtofour
        elif address.is_site_local:
            return False
    return address.is_global and not (address.is_multicast or address.is_reserved)


def is_this_computer(url: URL) -> bool:
    """Whether the address says so itself, whatever DNS would answer."""
    try:
        return url.host == "localhost" or ipaddress.ip_address(url.host or "").is_loopback
    except ValueError:
        return False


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
