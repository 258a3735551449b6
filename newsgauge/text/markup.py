"""Parsing a page, within limits."""

import re
from itertools import islice
from typing import TypeAlias

from lxml import etree

from ..errors import LimitError

Element: TypeAlias = etree._Element

MAX_PAGE_CHARACTERS = 20_000_000
MAX_TAGS = 200_000
MAX_DEPTH = 500  # browsers stop nesting at 512
MAX_ATTRIBUTES = 5000  # the parser's time grows with their square

_CROWDED_TAG = re.compile(rf"<[a-zA-Z](?:[^<> ]*+ ++){{{MAX_ATTRIBUTES}}}")
_HEADLINES_READ = 10
_TOO_DEEP = etree.XPath(f"boolean({'/*' * (MAX_DEPTH + 1)})")


def parse(html: str | bytes) -> Element:
    """The tree of a whole page or of a fragment."""
    if len(html) > MAX_PAGE_CHARACTERS:
        raise LimitError(f"The page is too large: the limit is {MAX_PAGE_CHARACTERS // 10**6} MB.")
    page = html if isinstance(html, str) else decode(html)
    if page.count("<") > MAX_TAGS:
        raise LimitError(f"The page has too many tags: the limit is {MAX_TAGS:,}.")
    if _CROWDED_TAG.search(page):
        raise LimitError(f"A tag has too many attributes: the limit is {MAX_ATTRIBUTES:,}.")
    # A parser is not thread-safe, and without `huge_tree` it drops the rest of a deep page.
    parser = etree.HTMLParser(
        encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True, collect_ids=False
    )
    source = page.removeprefix("\ufeff").encode(errors="replace")
    tree = etree.fromstring(b"<html>" + source, parser)
    if _TOO_DEEP(tree):
        raise LimitError(f"The page is nested too deeply: the limit is {MAX_DEPTH} levels.")
    return tree


def headlines(tree: Element) -> list[Element]:
    """The page's first `<h1>`s, one of which should be its headline."""
    return list(islice(tree.iter("h1"), _HEADLINES_READ))


def decode(body: bytes, charset: str | None = None) -> str:
    """`charset` is a server's word. UTF-8 comes first: other text is hardly ever valid as it."""
    # These are slow to import, and the service is never given bytes.
    from bs4.dammit import UnicodeDammit
    from w3lib.encoding import html_body_declared_encoding, resolve_encoding

    named = ("utf-8", html_body_declared_encoding(body), resolve_encoding(charset or ""), "cp1252")
    return UnicodeDammit(body, user_encodings=[name for name in named if name]).unicode_markup or ""
