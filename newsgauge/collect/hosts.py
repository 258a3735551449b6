"""Telling web addresses from other text, and public hosts from private ones."""

import ipaddress

from yarl import URL

LONGEST_ADDRESS = 2000
_NAT64 = ipaddress.ip_network("64:ff9b::/96")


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


def is_reddit(url: URL) -> bool:
    return f".{url.host}".endswith(".reddit.com")
