"""Reposts, copied spam and boilerplate: wording that is repeated, not a subject taken up."""

import numpy as np
from numpy.typing import NDArray

from .words import BREAK, END, Words

# Lengths count breaks too, so four words at the start of an item are a run of five.
_COPIED_RUN, _LEAST_COPIES = 7, 3
_SET_PHRASE, _LEAST_PHRASES = 4, 5
_BOUND = 0.8
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)

Mask = NDArray[np.bool_]


def original(words: Words) -> Mask:
    """Which places of `words.numbers` hold a term in an item's own wording."""
    kept: Mask = words.is_term[words.numbers]
    places = np.flatnonzero(~_in_reposts(words.numbers))
    numbers = words.numbers[places]
    fresh = np.zeros_like(kept)
    fresh[places] = ~(_in_copied_runs(numbers) | _in_set_phrases(numbers))
    return kept & fresh


def _in_reposts(numbers: NDArray[np.intp]) -> Mask:
    """Items with the very words of an earlier one, in the same order."""
    ends = np.flatnonzero(numbers == END)
    starts = np.concatenate([[0], ends[:-1] + 1])
    lengths = ends + 1 - starts
    is_word = numbers > BREAK
    rank = np.cumsum(is_word)
    rank -= np.repeat((rank - is_word)[starts], lengths)
    keys = np.add.reduceat(_scramble(numbers + (rank << 32)) * is_word, starts)
    repeated = np.ones(len(ends), bool)
    repeated[np.unique(keys, return_index=True)[1]] = False
    return np.repeat(repeated, lengths)


def _in_copied_runs(numbers: NDArray[np.intp]) -> Mask:
    """Long runs that several items have word for word, such as spam with a detail changed."""
    starts, counts = _runs(numbers, _COPIED_RUN)
    return _cover(starts[counts >= _LEAST_COPIES], _COPIED_RUN, len(numbers))


def _in_set_phrases(numbers: NDArray[np.intp]) -> Mask:
    """Short runs, such as "Sent from my phone", that hold nearly every use of one of their words.

    A phrase that belongs to a story ("stay at home order") is made of words used elsewhere too.
    """
    starts, counts = _runs(numbers, _SET_PHRASE)
    starts, counts = starts[counts >= _LEAST_PHRASES], counts[counts >= _LEAST_PHRASES]
    uses = np.bincount(numbers)[numbers[starts[:, None] + np.arange(_SET_PHRASE)]]
    bound = (counts[:, None] >= _BOUND * uses).sum(axis=1) >= 2
    return _cover(starts[bound], _SET_PHRASE, len(numbers))


def _runs(numbers: NDArray[np.intp], length: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Where each run of `length` within one item starts, and how often the batch has it."""
    # The END before an item stands for its start, and counts as a break.
    marks = _scramble(np.maximum(numbers, BREAK))
    size = max(len(numbers) - length + 1, 0)
    keys, inside = marks[:size].copy(), np.ones(size, bool)
    for offset in range(1, length):
        keys = keys * _MULTIPLIER + marks[offset : offset + size]
        inside &= numbers[offset : offset + size] != END
    _, kind, counts = np.unique(keys[inside], return_inverse=True, return_counts=True)
    return np.flatnonzero(inside), counts[kind]


def _cover(starts: NDArray[np.intp], length: int, size: int) -> Mask:
    covered = np.zeros(size, bool)
    for offset in range(length):
        covered[starts + offset] = True
    return covered


def _scramble(numbers: NDArray[np.intp]) -> NDArray[np.uint64]:
    mixed = numbers.astype(np.uint64) * _MULTIPLIER
    return (mixed ^ (mixed >> np.uint64(29))) * _MULTIPLIER
