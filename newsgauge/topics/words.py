"""The words of a batch of items, without links, mentions and function words."""

import html
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from ..text.language import detect
from ..text.stopwords import stop_words
from . import hashtags
from .filler import FILLER
from .results import LEAD_CHARACTERS, Item

# Word numbers with a meaning of their own: an item's end, and a break such as "." or "|".
END, BREAK = 0, 1

_LANGUAGE_SAMPLE = 24
_END_MARK = "END"  # no lower-cased text holds it
_NOT_WORDS = regex.compile(
    r"(?:https?://|www\.|(?<![\w.-])[\w.-]+\.(?:[a-z]{2,}/|(?:com|org|net|gov|edu|io)\b)).*"
    r"|@[\w.@-]*:?|(?<!\w)[ur]/\w+|^(?:rt|mt)$|(?<!\w)\w+…$|^\[\w+\]"
)
_TAG = regex.compile(r"</?[a-zA-Z][^<>]*>")
# Scripts written without spaces are read as overlapping pairs of characters.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー]"
_PIECE = regex.compile(
    rf"(?V1)(?=({_UNSPACED}{{2}})).|(#?\p{{Alnum}}(?<!{_UNSPACED})[\w--{_UNSPACED}]*)"
    r"|[.!?:|\])—–•·。]\W*$|^[-\[(]"
)
_NUMBER = regex.compile(r"#?\d+(?:st|nd|rd|th|[ap]m|[skm])?")


class Words(NamedTuple):
    """`numbers` runs through all the items, with END after each, and indexes `spellings`."""

    numbers: NDArray[np.intp]
    spellings: list[str]
    is_term: NDArray[np.bool_]


class _Numbering(dict[str, tuple[int, ...]]):
    """The word numbers of each run of non-space characters, worked out once."""

    def __init__(self) -> None:
        super().__init__({_END_MARK: (BREAK, END)})
        self.words = {_END_MARK: END, "": BREAK}

    def __missing__(self, run: str) -> tuple[int, ...]:
        words = self.words
        numbers: tuple[int, ...]
        if run.isalpha() and run.isascii() and len(run) > 2:
            self[run] = numbers = (words.setdefault(run, len(words)),)
        elif run[-1] in ",.?!" and run[:-1].isalpha():
            self[run] = numbers = self[run[:-1]] + (BREAK,) * (run[-1] != ",")
        else:
            self[run] = numbers = tuple(words.setdefault(w, len(words)) for w in _pieces(run))
        return numbers


def _pieces(run: str) -> list[str]:
    """The words in a run of non-space characters, and "" for a break."""
    plain = unicodedata.normalize("NFKC", _NOT_WORDS.sub(" ", html.unescape(run))).lower()
    pieces = (pair or word for pair, word in _PIECE.findall(plain))
    return [piece for piece in pieces if not _NUMBER.fullmatch(piece)]


def split(items: Sequence[Item]) -> Words:
    texts = [_lead(item) for item in items]
    numbering = _Numbering()
    runs = chain.from_iterable(f"{text.lower()} {_END_MARK}".split() for text in texts)
    numbers = np.fromiter(chain.from_iterable(map(numbering.__getitem__, runs)), np.intp)
    numbers = _spell_out_hashtags(numbers[without_spare_breaks(numbers)], numbering.words)
    spellings = list(numbering.words)
    stops = _stop_words(texts)
    is_term = np.array([len(word) > 1 and word.casefold() not in stops for word in spellings])
    is_term[END] = False
    return Words(numbers, spellings, is_term)


def without_spare_breaks(numbers: NDArray[np.intp]) -> NDArray[np.bool_]:
    """The places to keep so that "Done", "Done." and "- Done!? |" all end in one BREAK."""
    kept: NDArray[np.bool_] = (numbers != BREAK) | (np.roll(numbers, 1) > BREAK)
    return kept


def _spell_out_hashtags(numbers: NDArray[np.intp], words: dict[str, int]) -> NDArray[np.intp]:
    tags = [word for word in words if word[:1] == "#"]
    if not tags:
        return numbers
    uses = dict(zip(words, np.bincount(numbers, minlength=len(words)).tolist(), strict=True))
    first, length, parts = np.arange(len(words)), np.ones(len(words), np.intp), [*words.values()]
    for tag in tags:
        spelt = hashtags.spell_out(tag[1:], uses[tag], uses)
        first[words[tag]], length[words[tag]] = len(parts), len(spelt)
        parts += [words.setdefault(word, len(words)) for word in spelt]
    lengths = length[numbers]
    shifts = np.repeat(first[numbers] + lengths - np.cumsum(lengths), lengths)
    spelt_out: NDArray[np.intp] = np.array(parts)[shifts + np.arange(len(shifts))]
    return spelt_out


def _lead(item: Item) -> str:
    title, text = item.title[:LEAD_CHARACTERS], item.text[:LEAD_CHARACTERS]
    if len(text) == LEAD_CHARACTERS:
        text += "…"  # marks the last word as cut short
    lead = text if text.startswith(title) else f"{title}\n{text}"
    return (_TAG.sub(" ", lead) if "<" in lead else lead).replace("\n", " | ")


def _stop_words(texts: Sequence[str]) -> frozenset[str]:
    """Those of English, which turns up everywhere, and of each language a sample shows twice."""
    sample = texts[:: max(1, len(texts) // _LANGUAGE_SAMPLE)]
    seen = Counter(detect(text[:200]) for text in sample)
    languages = [language for language, count in seen.items() if count > 1]
    return FILLER.union(*map(stop_words, {"en", *languages}))
