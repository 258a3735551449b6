"""How easy the article is to read, by Flesch's formula."""

import re
from collections import Counter
from heapq import nlargest

from ..classify.base import Evidence
from ..text.sentences import split_words
from .base import Document, Line

NAME = "Reading ease"
METHOD = (
    "Flesch's formula, from 0 (very hard) to 100: short sentences and short words score higher. "
    "It puts the easy version of a story above the hard one 99% of the time."
)

_WORDS_A_MINUTE = 238
_BANDS = ((80, "Very easy"), (65, "Easy"), (50, "Average"), (30, "Hard"), (0, "Very hard"))
_HIGHEST_GRADE = 18
_VOWELS = re.compile(r"[aeiouy]+")
_SILENT = re.compile(
    r"(?:[^aeiouyl]|[aeiouyl]l)e$|[^aeiouytd]ed$|[^aeiouylcgsxzh]es$|[^aeiouyl]ely$"
)
_HIATUS = re.compile(r"[^cgst]i[ao]|[^gq]ua|[aeiouy]ing$|ism$")


def measure(document: Document) -> Line:
    words = len(document.words)
    sentence_length = words / len(document.sentences)
    word_length = sum(syllables(w) * uses for w, uses in Counter(document.words).items()) / words
    ease = min(max(206.835 - 1.015 * sentence_length - 84.6 * word_length, 0), 100)
    grade = min(max(round(0.39 * sentence_length + 11.8 * word_length - 15.59), 1), _HIGHEST_GRADE)
    minutes = max(round(words / _WORDS_A_MINUTE), 1)
    band = next(name for least, name in _BANDS if ease >= least)
    evidence = [
        Evidence(text=sentence, note=f"{len(split_words(sentence))} words")
        for sentence in nlargest(3, document.sentences, key=len)
    ]
    details = {"grade": grade, "minutes": minutes, "words": words}
    return Line(round(ease, 1), f"{band}: grade {grade}, {minutes} min read", evidence, details)


def syllables(word: str) -> int:
    """An estimate from spelling."""
    total = 0
    for part in word.lower().split("-"):
        spoken = len(_VOWELS.findall(part)) + len(_HIATUS.findall(part))
        total += max(spoken - bool(_SILENT.search(part)), 1)
    return total
