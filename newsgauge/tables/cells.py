"""A cell's value as tidy text, and text as a cell that no spreadsheet takes for a formula."""

import re
from datetime import date, time
from unicodedata import normalize

_COLOUR_OR_CONTROL = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\ufeff\ud800-\udfff]")
_LINE_BREAK = re.compile(r"\r\n?|[\v\f]")
_FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")


def tidy(text: str) -> str:
    """Composed accents, plain spaces and line ends, no control codes, nothing around it."""
    if not text.isprintable():
        text = _LINE_BREAK.sub("\n", _COLOUR_OR_CONTROL.sub("", text)).replace("\xa0", " ")
    return normalize("NFC", text).strip()


def to_text(value: object) -> str:
    if isinstance(value, str):
        return tidy(value)
    if value is None or value != value:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, bytes):
        return tidy(value.decode(errors="replace"))
    if isinstance(value, list):  # paragraphs
        return "\n".join(filter(None, map(to_text, value)))
    if isinstance(value, dict):  # as in news APIs' {"source": {"name": ...}}
        return to_text(value.get("name") or value.get("rendered"))
    return str(value)


def defuse(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def undo_defuse(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
