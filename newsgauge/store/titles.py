"""Titles as plain text."""

import html
import re
from html.entities import html5

from ..tables.cells import tidy

_MOST_LAYERS = 20
# Only known tags: "<Untitled>" and "x < y > z" are text.
_TAG = re.compile(
    r"<(script|style)\b[^<>]*>[^<]*</\1>|<!\[CDATA\[|\]\]>|<!--[^<>]*-->"
    r"|</?(?:(br|p|div|li|h[1-6])|a|b|i|u|s|em|strong|span|font|img|sub|sup|small|big|mark|code"
    r"|cite|abbr|q|del|ins|time|wbr|nobr)(?:\s+[\w:-]+\s*=[^<>]*)?\s*/?>",
    re.IGNORECASE,
)
# Only with the semicolon: "R&D&copy" and "?a=1&not=2" are text.
_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});")


def plain_title(title: str) -> str:
    """One line without markup, however often it was escaped. Applying it again changes nothing."""
    return without_markup(tidy(title))


def without_markup(title: str) -> str:
    """As `plain_title`, for text that is tidy already."""
    if "  " in title or not title.isprintable():
        title = " ".join(title.split())
    if "&" in title or ">" in title:
        for _ in range(_MOST_LAYERS):
            plainer = _TAG.sub(lambda tag: " " if tag[2] else "", _ENTITY.sub(_character, title))
            if plainer == title:
                break
            title = " ".join(tidy(plainer).split())
    return title


def _character(entity: re.Match[str]) -> str:
    name = entity[1]
    return html.unescape(f"&{name};") if name[0] == "#" else html5.get(f"{name};", f"&{name};")
