"""HTML and XML from strangers, read without expanding an entity or opening anything."""

import re

from lxml import etree

from ..errors import FetchError

_BLOCK_EDGE = re.compile(
    r"<(?=/?(?:p|div|[bh]r|li|t[rdh]|d[td]|pre|blockquote|figcaption|section|article|h[1-6])\b)",
    re.IGNORECASE,
)
_UNSEEN = ("script", "style", "iframe", "noscript", "template", "svg", "object", "form")
_BREAK = "\u2029"
_ROOT = re.compile(r"<!--.*?(?:-->|\Z)|<((?:\w+:)?(rss|feed|RDF|opml|(?i:html|body)))[\s>]", re.S)
_FORBIDDEN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_STRAY = re.compile(
    r"<!\[CDATA\[.*?(?:\]\]>|\Z)|(&)(?!(?:amp|lt|gt|quot|apos);)|(<)(?![^\W\d]|[/!?])"
    r"|<(?:br|hr|img)\b[^<>]*(?<!/)(>)",
    re.S,
)
_MENDED = {1: "&amp;", 2: "&lt;"}


def parse_html(html: str) -> etree._Element:
    return etree.HTML(b'<meta charset="utf-8">' + html.encode(errors="replace"))


def html_text(html: str) -> str:
    """What a reader would see, one paragraph a line."""
    if "<" not in html and "&" not in html:
        return _paragraphs(html.splitlines())
    root = parse_html("<body>" + _BLOCK_EDGE.sub(_BREAK + "<", html))
    etree.strip_elements(root, *_UNSEEN, with_tail=False)
    return _paragraphs(etree.tostring(root, method="text", encoding=str).split(_BREAK))


def _paragraphs(parts: list[str]) -> str:
    return "\n".join(filter(None, (" ".join(part.split()) for part in parts)))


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
        return etree.fromstring(text, _parser(recover=False))
    except etree.XMLSyntaxError:
        mended = _STRAY.sub(_mend, _FORBIDDEN.sub("", text))
    try:
        return etree.fromstring(mended, _parser(recover=True))
    except etree.XMLSyntaxError as error:
        raise FetchError("The XML is too damaged to read.") from error


def _parser(recover: bool) -> etree.XMLParser:
    return etree.XMLParser(
        recover=recover, resolve_entities=False, remove_comments=True, remove_pis=True
    )


def _mend(found: re.Match[str]) -> str:
    """Escape what the recovering parser would drop, and close what it would leave open."""
    if found[3]:
        return found[0][:-1].replace("&", "&amp;") + "/>"
    return _MENDED.get(found.lastindex or 0, found[0])
