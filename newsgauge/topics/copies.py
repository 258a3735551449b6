"""Reposts, copied spam and boilerplate: wording that is repeated, not a subject taken up."""

import numpy as np
from numpy.typing import NDArray

from .words import BREAK, END, Words, without_spare_breaks

# Lengths count breaks too, so four words at the start of an item are a run of five.
_COPIED_RUN, _LEAST_COPIES = 7, 3
_SET_PHRASE, _SIGNATURE, _LEAST_PHRASES = 5, 4, 5
_BOUND = 0.8
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)

Mask = NDArray[np.bool_]
Pair = tuple[NDArray[np.intp], NDArray[np.intp]]


def original(words: Words) -> NDArray[np.intp]:
    """The places of `words.numbers` that hold a term in an item's own wording."""
    places = np.flatnonzero(~_in_reposts(words.numbers))
    # In turn, and the last one twice, since one footer may hide another.
    for rule in (_in_copied_runs, _in_set_phrases, _in_signatures, _in_sign_offs, _in_sign_offs):
        numbers = words.numbers[places]
        places = places[~rule(numbers) | (numbers <= BREAK)]
        places = places[without_spare_breaks(words.numbers[places])]
    return places[words.is_term[words.numbers[places]]]


def _in_reposts(numbers: NDArray[np.intp]) -> Mask:
    """Items with the very words of an earlier one, in the same order."""
    ends = np.flatnonzero(numbers == END)
    starts = np.concatenate([[0], ends[:-1] + 1])
    lengths = ends + 1 - starts
    is_word = numbers > BREAK
    rank = np.cumsum(is_word.astype(np.intp))
    rank -= np.repeat((rank - is_word)[starts], lengths)
    keys = np.add.reduceat(_scramble(numbers + (rank << 32)) * is_word, starts)
    repeated = np.ones(len(ends), bool)
    repeated[np.unique(keys, return_index=True)[1]] = False
    return np.repeat(repeated, lengths)


def _in_copied_runs(numbers: NDArray[np.intp]) -> Mask:
    """Long runs that several items have word for word, such as spam with a detail changed."""
    starts, counts = _runs(numbers, _COPIED_RUN, _LEAST_COPIES)
    # A run far rarer than one it overlaps is that one plus a few of the item's own words.
    count_at = np.zeros(len(numbers) + _COPIED_RUN, np.intp)
    count_at[starts] = counts
    nearby = count_at[starts[:, None] + np.arange(-3, 4)].max(axis=1, initial=0)
    return _cover(starts[3 * counts >= nearby], _COPIED_RUN, len(numbers))


def _in_set_phrases(numbers: NDArray[np.intp]) -> Mask:
    """Shorter runs, such as "Sent from my phone", that hold nearly every use of one of their words.

    A phrase that belongs to a story ("stay at home order") is made of words used elsewhere too.
    """
    starts, bound = _bound_words(numbers, _SET_PHRASE)
    return _cover(starts[bound > 0], _SET_PHRASE, len(numbers))


def _in_signatures(numbers: NDArray[np.intp]) -> Mask:
    """Two words set apart, such as an outlet's name. "Ukraine war:" opens items, and is none."""
    starts, bound = _bound_words(numbers, _SIGNATURE)
    apart = (numbers[starts] <= BREAK) & (numbers[starts + _SIGNATURE - 1] == BREAK)
    closing = numbers[starts + _SIGNATURE] == END
    return _cover(starts[apart & (bound + closing > 1)], _SIGNATURE, len(numbers))


def _in_sign_offs(numbers: NDArray[np.intp]) -> Mask:
    """Last words that hardly occur anywhere else, such as "#ad #sponsored" or "(crosspost)"."""
    last = np.flatnonzero(numbers[2:] == END)
    before, word = np.maximum(numbers[last - 1], BREAK), numbers[last]
    _, kind, counts = np.unique(before << 32 | word, return_inverse=True, return_counts=True)
    uses = np.bincount(numbers)
    most = np.maximum(uses[word], uses[before] * (before > BREAK))
    fixed = counts[kind] >= np.maximum(_BOUND * most, _LEAST_PHRASES)
    return _cover(last[fixed & (word > BREAK)] - 1, 2, len(numbers))


def _bound_words(numbers: NDArray[np.intp], length: int) -> Pair:
    """Where repeated runs start, and how many of each one's words hardly occur outside it."""
    starts, counts = _runs(numbers, length, _LEAST_PHRASES)
    inside = numbers[starts[:, None] + np.arange(length)]
    bound = (counts[:, None] >= _BOUND * np.bincount(numbers)[inside]) & (inside > BREAK)
    return starts, bound.sum(axis=1)


def _runs(numbers: NDArray[np.intp], length: int, least: int) -> Pair:
    """Where each run that the batch has `least` times or more starts, and how often it has it."""
    # The END before an item stands for its start, and counts as a break.
    marks = _scramble(np.maximum(numbers, BREAK))
    size = max(len(numbers) - length + 1, 0)
    keys, inside = marks[:size].copy(), np.ones(size, bool)
    for offset in range(1, length):
        keys = keys * _MULTIPLIER + marks[offset : offset + size]
        inside &= numbers[offset : offset + size] != END
    _, kind, counts = np.unique(keys[inside], return_inverse=True, return_counts=True)
    repeated = counts[kind] >= least
    return np.flatnonzero(inside)[repeated], counts[kind[repeated]]


def _cover(starts: NDArray[np.intp], length: int, size: int) -> Mask:
    covered = np.zeros(size, bool)
    for offset in range(length):
        covered[starts + offset] = True
    return covered


def _scramble(numbers: NDArray[np.intp]) -> NDArray[np.uint64]:
    mixed = numbers.astype(np.uint64) * _MULTIPLIER
    mixed ^= mixed >> np.uint64(29)
    return mixed * _MULTIPLIER
