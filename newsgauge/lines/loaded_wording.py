"""The share of sentences with slanted words, and those words."""

import re
from itertools import groupby

import numpy as np

from ..classify.base import Evidence
from ..classify.encoder import sigmoid
from .base import Document, Line
from .reading import Reading

NAME = "Loaded words"
METHOD = (
    "The share of sentences, from across the article, with a slanted word where a plain one would "
    "do. Macro-F1 {loaded_f1:.2f} against media experts' judgements of single sentences."
)
_WORD = re.compile(r"\w+(?:['’-]\w+)*")
# A word is shown from this share of its sentence's most loaded word's chance.
_LEAST_CHANCE = 0.6
_MOST_PHRASES = 12


def measure(document: Document) -> Line:
    reading = document.reading
    loaded = np.flatnonzero(reading.of_sentences("loaded") > 0)
    phrases = [phrase for index in loaded for phrase in _phrases(reading, int(index))]
    phrases.sort(key=lambda phrase: -phrase["weight"])
    count = len(reading.sentences)
    summary = f"{f'In {len(loaded)} of' if len(loaded) else 'None in'} {count} sentences read"
    return Line(len(loaded) / count, summary, phrases[:_MOST_PHRASES], {"sentences_read": count})


def _phrases(reading: Reading, index: int) -> list[Evidence]:
    """A loaded sentence's slanted words, neighbours joined. `note` holds the sentence."""
    sentence, (vectors, spans) = reading.sentences[index], reading.tokens[index]
    by_character = np.zeros(len(sentence))
    chances = sigmoid(reading.encoder.head("loaded_word", vectors))[:, 0]
    for (start, end), chance in zip(spans, chances, strict=True):
        by_character[start:end] = chance
    words = [(by_character[slice(*w.span())].max(), *w.span()) for w in _WORD.finditer(sentence)]
    least = _LEAST_CHANCE * max(words, default=[0])[0]
    runs = [list(run) for slanted, run in groupby(words, lambda word: word[0] > least) if slanted]
    return [
        Evidence(
            text=sentence[run[0][1] : run[-1][2]],
            weight=round(float(max(run)[0]), 3),
            note=sentence,
        )
        for run in runs
    ]
