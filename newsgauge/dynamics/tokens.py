"""Headlines as arrays of tokens, in any script, with no Python step per word."""

import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Hashes = NDArray[np.uint64]
Mask = NDArray[np.bool_]

SPACE, WORD, IDEOGRAPH, DIVIDER, EDGE, NUMBER = range(6)

# A word's first letters stand for it: koronavirus and koronaviruksen, Israel and Israeli.
STEM_LETTERS = 5
_LONGEST_HEADLINE = 300
_DIVIDERS = ":;|–—•·："
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Tokens(NamedTuple):
    """One entry a token. An EDGE stands before each headline and after the last."""

    text: str  # casefolded; `starts` and `ends` point into it
    starts: Ints
    ends: Ints
    kinds: NDArray[np.uint8]
    words: Hashes
    stems: Hashes  # of 32 bits; equal for all numbers, and for all dividers
    headlines: Ints  # which headline each belongs to


def mix(first: Hashes, second: Hashes) -> Hashes:
    """A hash of each pair."""
    return (first * _MIXER + second) * _MIXER


def tokenize(headlines: Sequence[str]) -> Tokens:
    lines = [headline[:_LONGEST_HEADLINE].replace("\n", " ") for headline in headlines]
    text = "\n".join(["", *lines, ""]).replace(" - ", " – ").casefold()
    text = unicodedata.normalize("NFC", text)
    codes = np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)
    present = np.flatnonzero(np.bincount(codes))
    table = np.zeros(present[-1] + 1, np.uint8)
    table[present] = [_kind(chr(code)) for code in present.tolist()]
    kinds = table.take(codes)
    breaks = np.ones(len(codes) + 1, bool)
    breaks[1:-1] = (kinds[1:] != kinds[:-1]) | (kinds[1:] > WORD)
    starts = np.flatnonzero(breaks[:-1] & (kinds != SPACE))
    lasts = np.flatnonzero(breaks[1:] & (kinds != SPACE))
    kinds = kinds[starts]

    stems = np.zeros(len(starts), np.uint64)
    for offset in range(STEM_LETTERS):
        stems = (stems + codes.take(np.minimum(starts + offset, lasts))) * _MIXER
    words = mix(stems, (lasts - starts).astype(np.uint64))
    for offset in range(4):
        words = (words + codes.take(np.maximum(lasts - offset, starts))) * _MIXER
    is_digit = (codes >= ord("0")) & (codes <= ord("9"))
    kinds[is_digit[starts]] = NUMBER
    # Short words, and names like MH17, are not inflected.
    whole = (lasts - starts < STEM_LETTERS - 1) | is_digit[lasts]
    stems = np.where(kinds > IDEOGRAPH, kinds, np.where(whole, words, stems) >> np.uint64(32))
    return Tokens(text, starts, lasts + 1, kinds, words, stems, np.cumsum(kinds == EDGE) - 1)


def content(tokens: Tokens, stop_words: frozenset[str]) -> Mask:
    """Which tokens are words that can name a story."""
    long_enough = (tokens.kinds == WORD) & (tokens.ends - tokens.starts > 1)
    stops, slots, shift = _stop_table(stop_words)
    is_stop = stops.take(slots.take(tokens.words >> shift)) == tokens.words
    chosen: Mask = (long_enough | (tokens.kinds == IDEOGRAPH)) & ~is_stop
    return chosen


@cache
def _stop_table(words: frozenset[str]) -> tuple[Hashes, NDArray[np.uint16], np.uint64]:
    """A hash table, doubled until each word has a slot of its own."""
    hashes = np.unique(tokenize(list(words)).words)
    shift = np.uint64(56)
    while len(np.unique(hashes >> shift)) < len(hashes):
        shift -= np.uint64(1)
    slots = np.zeros(1 << 64 - int(shift), np.uint16)
    slots[hashes >> shift] = np.arange(len(hashes))
    return hashes, slots, shift


@cache
def _kind(character: str) -> int:
    if character == "\n":
        return EDGE
    if character in _DIVIDERS:
        return DIVIDER
    if unicodedata.name(character, "").startswith("CJK"):
        return IDEOGRAPH
    return WORD if unicodedata.category(character)[0] in "LMN" else SPACE
