"""The one encoder pass that the wording lines share: the headline and a sample of sentences."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ..classify import encoder as encoders
from ..classify import manifest
from ..classify.base import Evidence, Floats
from ..classify.encoder import Encoder
from ..classify.identities import without_identities
from ..classify.network import Tokens
from ..classify.wording import headline
from ..paths import shipped
from ..text.article import Article

# A short article is read whole. Of a longer one, this share is read, within these bounds.
_SHARE_READ, _LEAST_CHARACTERS, _MOST_CHARACTERS = 0.4, 1600, 4000
_LONGEST_SENTENCE = 500
_SHORTEST_SENTENCE_WORDS = 4
_EXAMPLES = 3


@cache
def shipped_manifest() -> manifest.Manifest:
    return manifest.read(shipped("models") / "default")


@cache
def shipped_encoder() -> Encoder:
    """The lines keep to the model that their published scores describe."""
    return encoders.load(shipped_manifest())


@dataclass(frozen=True)
class Reading:
    """`tokens`, `vectors` and `quoted` have one entry for each of the `sentences` read."""

    encoder: Encoder
    headline: Floats
    sentences: list[str]
    tokens: list[Tokens]
    vectors: Floats
    quoted: NDArray[np.bool_]

    def of_headline(self, head: str) -> Floats:
        outputs: Floats = self.encoder.head(head, self.headline[None])[0]
        return outputs

    def of_sentences(self, head: str) -> Floats:
        return self.encoder.head(head, self.vectors)[:, 0]

    def strongest(self, weights: Floats, least: float) -> list[Evidence]:
        """The few sentences with the highest weights, if above `least`."""
        return [
            Evidence(text=self.sentences[i], weight=round(float(weights[i]), 3))
            for i in np.argsort(-weights)[:_EXAMPLES]
            if weights[i] > least
        ]


def read(
    encoder: Encoder, article: Article, sentences: list[str], quotations: list[tuple[int, int]]
) -> Reading:
    """Without a title, the first sentence stands in for the headline."""
    sample = [sentence[:_LONGEST_SENTENCE] for sentence in _sample(sentences)]
    title = headline(article.title) or headline("".join(sentences[:1]))
    tokens = encoder.network.tokens([without_identities(title), *sample])
    vectors = np.stack([each.vectors.mean(axis=0) for each in tokens])
    quoted = _quoted(article.text, sample, quotations)
    return Reading(encoder, vectors[0], sample, tokens[1:], vectors[1:], quoted)


def _sample(sentences: list[str]) -> list[str]:
    """Whole sentences, evenly spread from the first to the last."""
    whole = [s for s in sentences if s.count(" ") >= _SHORTEST_SENTENCE_WORDS - 1] or sentences
    size = sum(min(len(sentence), _LONGEST_SENTENCE) for sentence in whole)
    budget = min(max(size * _SHARE_READ, _LEAST_CHARACTERS), _MOST_CHARACTERS)
    if size <= budget:
        return whole
    count = min(round(len(whole) * budget / size), _MOST_CHARACTERS // 50)
    return [whole[i] for i in np.linspace(0, len(whole), count, endpoint=False, dtype=int)]


def _quoted(text: str, sample: list[str], quotations: list[tuple[int, int]]) -> NDArray[np.bool_]:
    """Which sentences lie mostly inside quotation marks."""
    inside = np.zeros(len(text), dtype=bool)
    for start, end in quotations:
        inside[start:end] = True
    shares, start = [], 0
    for sentence in sample:
        start = text.index(sentence, start)
        shares.append(inside[start : start + len(sentence)].mean())
        start += len(sentence)
    return np.array(shares) > 0.5
