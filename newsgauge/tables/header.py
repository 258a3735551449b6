"""Finding the row of column names, and what each name means."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..errors import InputError
from .cells import to_text

Needs = Sequence[Sequence[str]]

HEAD_ROWS = 40
# Where a table has several names of one column, the earliest here is the one read.
_ALIASES = {
    "title": "title headline head_line headlines titles headline_text heading article_title",
    "text": "text full_text body content article_text article selftext tweet post message "
    "abstract summary description short_description",
    "url": "url link web_url article_url permalink address href",
    "published": "published published_at published_date publish_date publication_date pub_date "
    "date_published published_on datetime date_time timestamp date created_at created_utc "
    "created publish_time day time",
    "source": "source source_name outlet publisher publication newspaper",
    "label": "label majority_score majority_label verdict class sentiment",
    "subject": "subject",
    "kind": "kind",
    "guid": "guid",
    "novelty": "novelty",
    "resonance": "resonance",
}
_MEANINGS = {
    alias.replace("_", ""): (name, rank)
    for name, aliases in _ALIASES.items()
    for rank, alias in enumerate(aliases.split())
}


class Header(NamedTuple):
    row: int
    names: list[str]
    recognised: int


@lru_cache(maxsize=1024)
def meaning(written: str) -> tuple[str, int]:
    """The column that a written name stands for, and its rank among that column's names."""
    plain = _snake_case(written)
    return _MEANINGS.get(plain.replace("_", "").removesuffix("(utc)"), (plain, 0))


def _snake_case(written: str) -> str:
    return re.sub(r"[\s-]+", "_", written.strip().casefold())


def column_names(cells: Iterable[object]) -> list[str]:
    """Each column's name: the standard one for its best alias, its own for the rest."""
    written = [to_text(cell)[:100] for cell in cells]
    meanings = [meaning(name) for name in written]
    best = dict(sorted(meanings, reverse=True))
    return [
        name if rank == best[name] else _snake_case(own)
        for own, (name, rank) in zip(written, meanings, strict=True)
    ]


def find_header(rows: Sequence[Sequence[object]], needs: Needs) -> Header:
    """The row most like a header, which may lie below a title or notes."""
    headers = []
    for index, row in enumerate(rows):
        names = column_names(row)
        headers.append(Header(index, names, len(_ALIASES.keys() & names)))
    return max(headers, key=lambda header: merit(header, needs), default=Header(0, [], 0))


def merit(header: Header, needs: Needs) -> tuple[bool, int]:
    return not missing(header.names, needs), header.recognised


def missing(names: Sequence[str], needs: Needs) -> list[Sequence[str]]:
    return [need for need in needs if not any(name in names for name in need)]


def require(file_name: str, names: Sequence[str], needs: Needs) -> None:
    if not any(names):
        raise InputError(f"{file_name} is empty.")
    if lacking := missing(names, needs):
        wanted = " and ".join("a column named " + " or ".join(map(repr, n)) for n in lacking)
        found = ", ".join(repr(name[:30]) for name in names[:12] if name)
        raise InputError(f"{file_name} needs {wanted}. Its columns are {found}.")
