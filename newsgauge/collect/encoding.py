"""Bytes to text."""

from bs4.dammit import UnicodeDammit
from w3lib.encoding import html_body_declared_encoding, resolve_encoding


def decode(body: bytes, charset: str | None = None) -> str:
    """`charset` is the server's word. UTF-8 comes first: other text is hardly ever valid as it."""
    named = ("utf-8", html_body_declared_encoding(body), resolve_encoding(charset or ""), "cp1252")
    return UnicodeDammit(body, user_encodings=[name for name in named if name]).unicode_markup or ""
