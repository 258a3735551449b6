"""What an alert is about: its terms, its headlines, and whether they tell of a crisis."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from .tokens import content, tokenize

_HEADLINES_RATED = 30
# A word with less than this part of the leading word's is noise.
_LEAST_PART = 0.02


class Story(NamedTuple):
    terms: list[str]
    headlines: list[int]  # places in the given list, the most typical first


def tell(parts: Mapping[int, float], titles: Sequence[str], stop_words: frozenset[str]) -> Story:
    """Spell out the stems in `parts` as `titles` most often do, and find the titles they fit."""
    least = _LEAST_PART * max(parts.values())
    tokens = tokenize(titles)
    chosen = content(tokens, stop_words)
    terms = []
    fit = np.zeros(len(titles))
    for stem, part in parts.items():
        places = np.flatnonzero(chosen & (tokens.stems == stem))
        if part >= least and len(places):
            forms = Counter(tokens.text[tokens.starts[i] : tokens.ends[i]] for i in places)
            terms.append(max(sorted(forms), key=forms.__getitem__))
            fit[np.unique(tokens.headlines[places])] += part
    # One minor word does not make a headline part of the story.
    fitting = np.flatnonzero(fit >= max(parts.values()) / 2).tolist()
    fitting.sort(key=lambda place: (-fit[place], titles[place]))
    distinct = {titles[place].casefold(): place for place in fitting}
    return Story(terms, list(distinct.values())[:_HEADLINES_RATED])


def kind(probabilities: Sequence[Mapping[str, float]]) -> str:
    """`crisis` if bad news has over its even third of the story, and twice the share of good.

    A majority would be too strict: much of a pandemic's news is advice, and so neutral.
    """
    if not probabilities:
        return "unrated"
    bad, good = (np.mean([row[label] for row in probabilities]) for label in ("bad", "good"))
    return "crisis" if bad > max(1 / 3, 2 * good) else "focus"
