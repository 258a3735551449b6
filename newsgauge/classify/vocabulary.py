"""How the paper's models read a story: its opening words, as numbers of known lemmas."""

import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Self

import numpy as np

from ..text.lemmas import tokens
from ..text.sentences import split_words
from .base import LABELS, Evidence, Floats, Item, Scores
from .manifest import Manifest

FILE = "vocabulary.json"

_CHARACTERS_PER_WORD = 20
_EVIDENCE_WORDS = 8

Terms = Sequence[int]


def _opening(item: Item, limit: int) -> str:
    end = limit * _CHARACTERS_PER_WORD
    return f"{item.title.lstrip()[:end]}\n{item.text.lstrip()[:end]}"


def opening_words(item: Item, limit: int) -> list[str]:
    """The first `limit` tokens of the title and body."""
    return tokens(_opening(item, limit))[:limit]


@dataclass(frozen=True)
class Vocabulary:
    """Holds every form of each lemma, so a model reads the same whatever spaCy later changes."""

    limit: int
    forms: dict[str, int]

    @classmethod
    def read(cls, manifest: Manifest) -> Self:
        return cls(**json.loads(manifest.content(FILE)))

    def files(self) -> dict[str, bytes]:
        return {FILE: json.dumps(asdict(self), separators=(",", ":")).encode()}

    def terms(self, item: Item) -> list[int]:
        forms = self.forms
        return [forms[word] for word in opening_words(item, self.limit) if word in forms]


@dataclass(frozen=True)
class TermModel(ABC):
    """A classifier that sees a story only as its terms."""

    vocabulary: Vocabulary

    @abstractmethod
    def probabilities(self, stories: Sequence[Terms]) -> Floats:
        """One row per story, in the order of LABELS."""

    def score(self, items: Sequence[Item]) -> Scores:
        stories = [self.vocabulary.terms(item) for item in items]
        return Scores(self.probabilities(stories), [None] * len(items))

    def evidence(self, item: Item, label: str) -> list[Evidence]:
        """The words without which `label` would lose most, in log-odds."""
        terms = self.vocabulary.terms(item)
        spellings: dict[int, str] = {}
        for word in split_words(_opening(item, self.vocabulary.limit)):
            for term in self.vocabulary.terms(Item(word)):
                spellings.setdefault(term, word)
        known = [term for term in dict.fromkeys(terms) if term in spellings]
        without = [[term for term in terms if term != left_out] for left_out in known]
        scores = np.maximum(self.probabilities([terms, *without]), np.finfo(np.float32).tiny)
        column = LABELS.index(label)
        log_odds = np.log(scores[:, column]) - np.log(np.delete(scores, column, 1).sum(axis=1))
        weights: dict[str, float] = {}
        for term, drop in zip(known, (log_odds[0] - log_odds[1:]).tolist(), strict=True):
            weights[spellings[term]] = round(weights.get(spellings[term], 0) + drop, 3)
        strongest = sorted(weights, key=weights.__getitem__, reverse=True)[:_EVIDENCE_WORDS]
        return [{"text": word, "weight": weights[word]} for word in strongest if weights[word] > 0]
