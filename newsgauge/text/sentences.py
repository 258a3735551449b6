"""Sentences and words, each an exact substring of the text, so that a page can highlight it."""

import re
from collections.abc import Iterator

_WORD = re.compile(r"[^\W_]+(?:(?:['’-]|(?<=\d)[.,](?=\d))[^\W_]+)*")
_ENDING = re.compile(r"""(?<![.!?…])([.!?…]++)["'”’)\]]*+\s++(?=["'“‘(\[]*+([^\W_]))""")
_LAST_WORD = re.compile(r"[\w.]*$")
_INITIALS = re.compile(r"(?:[A-Za-z]\.)+[A-Za-z]|[A-Z]")
_ABBREVIATION = re.compile(
    "Mrs?|Ms|Dr|Prof|Sens?|Reps?|Gov|Gen|Lt|Col|Sgt|Capt|Cmdr|Maj|Adm|Det|Supt|Rev|Hon|St|Mt|Ft"
    "|Jr|Sr|Inc|Corp|Co|Ltd|Bros|Nos?|Fig|vs?|approx|Jan|Feb|Aug|Sept?|Oct|Nov|Dec"
)
# "... in the U.S. The talks" ends a sentence, where "the U.S. Senate" does not.
_OPENER = re.compile(r"""["“]|(?:The|He|She|It|They|We|But|And|In|This|That|There|However)\b""")


def split_words(text: str) -> list[str]:
    """Words and numbers. "don't", "well-known" and "1,000" are one each."""
    return _WORD.findall(text)


def split_sentences(text: str) -> list[str]:
    """The sentences of `text`. The end of a line always ends one."""
    pieces = (piece.strip() for line in text.splitlines() for piece in _split_line(line))
    return [piece for piece in pieces if piece]


def _split_line(line: str) -> Iterator[str]:
    start = 0
    for ending in _ENDING.finditer(line):
        if _ends_sentence(line, ending):
            yield line[start : ending.end()]
            start = ending.end()
    yield line[start:]


def _ends_sentence(line: str, ending: re.Match[str]) -> bool:
    if ending[2].islower():
        return False
    if ending[1] != ".":
        return True
    word = _LAST_WORD.findall(line[max(0, ending.start() - 12) : ending.start()])[0]
    if _ABBREVIATION.fullmatch(word) or _INITIALS.fullmatch(word):
        return _OPENER.match(line, ending.end()) is not None
    return True
