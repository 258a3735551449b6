"""Telling which followed outlet an article comes from, by its address or the outlet's name."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...store.links import parse_link
from ...store.sources import Source

_EDITION = re.compile(r"^(?:(?:www\d?|m|amp|mobile|edition|rss|feeds?)\.)+(?=.+\.)")
_SUFFIX = re.compile(r"(?:\.(?:co|com|org|net|ac|gov))?\.[a-z]{2,}$")
_FILLER = re.compile(r"^the(?=...)|(?<=...)(?:news|online)$")


class Outlet(NamedTuple):
    source: Source
    hosts: frozenset[str]


def host(address: str | None) -> str:
    return _EDITION.sub("", parse_link(address).page.partition("/")[0])


def describe(source: Source, links: Sequence[str | None], feeds: Iterable[str]) -> Outlet:
    """An outlet's hosts are where its articles live, or until it has any, where its feeds do.
    An aggregator, whose links lead everywhere, has none."""
    counts = Counter(filter(None, map(host, links)))
    usual = {name for name, count in counts.items() if count * 3 > counts.total()}
    return Outlet(source, frozenset(usual if counts else filter(None, map(host, feeds))))


def identify(outlets: Sequence[Outlet], url: str | None, name: str | None) -> list[Source]:
    """The sources that are the article's outlet: several where it is followed by section."""
    site = host(url)
    if by_address := [outlet.source for outlet in outlets if site in outlet.hosts]:
        return by_address
    names = {_plain(site), _plain(name or "")} - {""}
    return [
        source
        for source, hosts in outlets
        if _plain(source.name) in names or any(site.endswith(f".{own}") for own in hosts)
    ]


def _plain(name: str) -> str:
    """ "The Guardian", "guardian" and "theguardian.com" are one name."""
    letters = filter(str.isalnum, _SUFFIX.sub("", name.strip().casefold()))
    return _FILLER.sub("", "".join(letters))
