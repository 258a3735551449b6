"""The share of specialist words: long ones that everyday news seldom uses."""

import re
from collections import Counter
from heapq import nlargest

from ..classify.base import Evidence
from ..text.lexicon import english
from .base import Document, Line

NAME = "Technicality"
METHOD = (
    "The share of words that are long and outside the 10,000 commonest in news, names apart. "
    "It puts technical writing above news in 96% of pairs, but counts rare literary words too."
)

_EVERYDAY_WORDS = 10_000
_SHORTEST_TERM = 6
_BANDS = (
    (0.10, "Very technical"), (0.05, "Technical"), (0.02, "Some jargon"), (0, "Everyday words"),
)  # fmt: skip
_ENDING = re.compile(r"(?:ies|ied|ily|iest|ier|es|s|ed|ing|ly|ers?|est|ness|ful|less)$")
_BRITISH = re.compile(r"(?<=[iy])s(?=e|ing|ation)|(?<=..o)u(?=r)")


def measure(document: Document) -> Line:
    uses = Counter(document.words)
    terms = Counter({word: count for word, count in uses.items() if _is_specialist(word)})
    share = terms.total() / len(document.words)
    band = next(name for least, name in _BANDS if share >= least)
    ranks = english().ranks
    telling = nlargest(10, terms, key=lambda term: terms[term] * ranks.get(term, len(ranks)))
    evidence = [Evidence(text=term) for term in telling]
    return Line(round(share, 4), f"{band}: {share:.0%} specialist", evidence)


def _is_specialist(word: str) -> bool:
    """Words that start with a capital are passed over, as most of the rare ones are names."""
    return word[0].islower() and any(map(_is_rare, word.lower().split("-")))


def _is_rare(word: str) -> bool:
    ranks, names = english()
    if len(word) < _SHORTEST_TERM or not word.isalpha() or word in names:
        return False
    if ranks.get(word, _EVERYDAY_WORDS) < _EVERYDAY_WORDS:
        return False
    american = _BRITISH.sub(lambda letter: "z" if letter[0] == "s" else "", word)
    stems = {_ENDING.sub("", form) for form in (word, american)}
    forms = {american, *(stem + end for stem in stems for end in ("", "e", "y", "ed", "ing"))}
    return all(ranks.get(form, _EVERYDAY_WORDS) >= _EVERYDAY_WORDS for form in forms)
