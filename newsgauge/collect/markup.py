"""HTML and XML from strangers, read without expanding an entity or opening anything."""

import re
from html import unescape

from lxml import etree

from ..errors import FetchError

# Building a tree for each item would be slow. Every pattern also ends
# at the end of the text, so that an unclosed tag is scanned once.
_TAG_END = r"(?:[^>=]++|=\"[^\"]*+\"|=)*+(?:>|\Z)"
_UNSEEN = re.compile(
    r"<(?:!--.*?(?:-->|\Z)|(script|style|iframe|noscript|template|svg|object)\b"
    r"(?:[^>]*+(?<=/)>|.*?(?:</\1\s*>|\Z)))",
    re.IGNORECASE | re.DOTALL,
)
_BLOCK_TAG = re.compile(
    r"</?(?:p|div|[bh]r|li|t[rdh]|d[td]|pre|blockquote|figcaption|section|article|h[1-6])\b"
    + _TAG_END,
    re.IGNORECASE,
)
_OTHER_TAG = re.compile(r"<[/!?]?[a-zA-Z]" + _TAG_END)
_BREAK = "\u2029"
_ROOT = re.compile(r"<!--.*?(?:-->|\Z)|<((?:\w+:)?(rss|feed|RDF|opml|(?i:html|body)))[\s>]", re.S)
_FORBIDDEN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_CDATA = r"<!\[CDATA\[.*?(?:\]\]>|\Z)"
_STRAY = re.compile(
    rf"{_CDATA}|&(?:amp|lt|gt|quot|apos);|&(?!#\d+;|#x[0-9a-fA-F]+;)|<(?![^\W\d]|[/!?])", re.S
)
_PROSE = re.compile(
    rf"{_CDATA}|(<(title|description|summary|content|content:encoded)(?:\s[^<>]*)?(?<!/)>)"
    r"(.*?)(?=</\2>|\Z)",
    re.S,
)


def html_text(html: str) -> str:
    """What a reader would see, one paragraph a line."""
    if "<" not in html and "&" not in html:
        return _paragraphs(html.splitlines())
    text = _OTHER_TAG.sub("", _BLOCK_TAG.sub(_BREAK, _UNSEEN.sub("", html)))
    return _paragraphs(unescape(text).split(_BREAK))


def _paragraphs(parts: list[str]) -> str:
    return "\n".join(
        [
            line if line.isprintable() and "  " not in line else " ".join(line.split())
            for line in map(str.strip, parts)
            if line
        ]
    )


def local_name(element: etree._Element) -> str:
    return str(element.tag).rpartition("}")[2]


def parse_xml(text: str) -> etree._Element | None:
    """The root of a feed or an OPML list, or None if `text` is neither.

    Parsing starts at the root element, so no DOCTYPE is seen and no entity is ever defined.
    """
    start = next((found for found in _ROOT.finditer(text) if found[1]), None)
    if start is None or start[2].lower() in ("html", "body"):
        return None
    end = text.rfind(f"</{start[1]}")
    if end < 0:
        raise FetchError("The XML is cut off before its end.")
    text = f"{text[start.start() : end]}</{start[1]}>"
    try:
        return etree.fromstring(text.encode(), _parser(recover=False))
    except etree.XMLSyntaxError:
        mended = _PROSE.sub(_escape_prose, _STRAY.sub(_escape_stray, _FORBIDDEN.sub("", text)))
    try:
        return etree.fromstring(mended.encode(), _parser(recover=True))
    except etree.XMLSyntaxError as error:
        raise FetchError("The XML is too damaged to read.") from error


def _parser(recover: bool) -> etree.XMLParser:
    return etree.XMLParser(
        recover=recover, resolve_entities=False, remove_comments=True, remove_pis=True
    )


def _escape_stray(found: re.Match[str]) -> str:
    """The recovering parser drops a bare `&` or `<`, and after an error even `&amp;`."""
    return found[0] if found[0].startswith("<!") else f"&#{ord(unescape(found[0]))};"


def _escape_prose(found: re.Match[str]) -> str:
    """Raw HTML in a field, whose unclosed tags would swallow the fields after it."""
    if not found[1] or "<![CDATA[" in found[3]:
        return found[0]
    return found[1] + found[3].replace("<", "&#60;")
