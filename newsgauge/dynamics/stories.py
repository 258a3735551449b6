"""What an alert is about: its terms, its headlines, and whether they tell of a crisis."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from .tokens import Floats, content, tokenize

_HEADLINES_RATED = 20
# A word belongs to a story if this share of its headlines do.
_LEAST_SHARED = 0.2
_LEAST_BAD = 0.5
# Much of the news of a pandemic, a war or a flood is advice and plain fact, and so neutral.
_GRAVE_SUBJECTS = frozenset({"health", "war", "disaster"})
_LEAST_BAD_IF_GRAVE = 0.25


class Story(NamedTuple):
    terms: list[str]
    headlines: list[int]  # places in the given list, the most typical first


def tell(
    parts: Mapping[int, float], titles: Sequence[str], stop_words: frozenset[str]
) -> list[Story]:
    """The story behind the stems in `parts`, or the stories if several broke at once.

    A word with half the leading word's part starts a story, unless it appears in one.
    """
    major = max(parts.values()) / 2
    tokens = tokenize(titles)
    chosen = content(tokens, stop_words)
    stories: list[tuple[list[str], Floats]] = []  # terms, and how well each title fits them
    for stem, part in parts.items():
        places = np.flatnonzero(chosen & (tokens.stems == stem))
        using = np.unique(tokens.headlines[places])
        least = max(2, _LEAST_SHARED * len(using))
        homes = [story for story in stories if np.sum(story[1][using] >= major) >= least]
        if not homes and part >= major and len(using):
            homes = [([], np.zeros(len(titles)))]
            stories += homes
        for terms, fit in homes[:1]:
            forms = Counter(tokens.text[tokens.starts[i] : tokens.ends[i]] for i in places)
            terms.append(max(sorted(forms), key=forms.__getitem__))
            fit[using] += part
    # Beside the leading story, a word with no company, such as "year", is no story of its own.
    stories[1:] = [story for story in stories[1:] if len(story[0]) > 1]
    return [Story(terms, _typical(titles, fit, major)) for terms, fit in stories]


def _typical(titles: Sequence[str], fit: Floats, least: float) -> list[int]:
    fitting = sorted(np.flatnonzero(fit >= least).tolist(), key=lambda place: -fit[place])
    distinct = {titles[place].casefold(): place for place in fitting}
    return list(distinct.values())[:_HEADLINES_RATED]


def kind(verdicts: Sequence[Mapping[str, Any]]) -> str:
    """`crisis`, `focus` or `unrated`, from the classifier's verdicts on a story's headlines."""
    rated = [verdict for verdict in verdicts if verdict["label"]]
    if 2 * len(rated) <= len(verdicts):
        return "unrated"
    bad, good = (fmean(v["probabilities"][label] for v in rated) for label in ("bad", "good"))
    grave = fmean(verdict["subject"] in _GRAVE_SUBJECTS for verdict in rated)
    least = grave * _LEAST_BAD_IF_GRAVE + (1 - grave) * _LEAST_BAD
    return "crisis" if bad > max(least, good) else "focus"
