"""The default model: one encoder, and a linear head for the verdict and for each label line."""

import io
import threading
from collections.abc import Mapping, Sequence
from weakref import WeakValueDictionary

import numpy as np

from ..text.sentences import split_sentences, split_words
from ..text.stopwords import stop_words
from .base import LABELS, SUBJECTS, Evidence, Floats, Item, Scores
from .identities import without_identities
from .manifest import Manifest
from .network import Network
from .wording import lead, story, without_outlet

GRAPH, TOKENIZER, HEADS = "encoder.onnx", "tokenizer.json", "heads.npz"
FEELINGS = ("anger", "fear", "sadness", "shock", "joy")

_MOST_WORDS, _MOST_SENTENCES = 5, 2
# A part counts as evidence from this share of the strongest part's effect.
_LEAST_EFFECT = 0.2

# An adapted model shares the shipped model's network.
_networks: WeakValueDictionary[tuple[str, str], Network] = WeakValueDictionary()
_loading = threading.Lock()


def softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    probabilities: Floats = powers / powers.sum(axis=-1, keepdims=True)
    return probabilities


def sigmoid(logits: Floats) -> Floats:
    probabilities: Floats = np.exp(-np.logaddexp(0, -logits))
    return probabilities


class Encoder:
    """Each of `heads` has one row per output: the weights, then the bias."""

    def __init__(self, network: Network, heads: Mapping[str, Floats], version: str = "") -> None:
        self.network, self.heads, self.version = network, heads, version

    def head(self, name: str, vectors: Floats) -> Floats:
        """A head's outputs, one row per vector."""
        head = self.heads[name]
        # Unlike a matrix product, einsum adds in the same order for any number of rows.
        outputs: Floats = np.einsum("vd,od->vo", vectors, head[:, :-1]) + head[:, -1]
        return outputs

    def embed(self, items: Sequence[Item]) -> Floats:
        return self.network.embed([without_identities(story(*item)) for item in items])

    def score(self, items: Sequence[Item]) -> Scores:
        vectors = self.embed(items)
        subjects = self.head("subject", vectors).argmax(axis=1)
        return Scores(softmax(self.head("news", vectors)), [SUBJECTS[i] for i in subjects])

    def evidence(self, item: Item, label: str) -> list[Evidence]:
        """Of the headline and opening sentences, those that alone point most to `label`.

        Where that is the headline, or there is only one sentence, its telling words are given.
        """
        title, opening = without_outlet(item.title), lead(item.text)
        sentences = _within(split_sentences(item.text[: len(opening) * 2]), len(opening.split()))
        parts = [title] * bool(title) + sentences
        if len(parts) < 2:
            return self._words("".join(parts), label)
        best = _strongest(parts, self._odds(parts, label))[:_MOST_SENTENCES]
        return best + self._words(title, label) if best[0]["text"] == title else best

    def _words(self, text: str, label: str) -> list[Evidence]:
        """The words whose removal lowers the log-odds of `label` most."""
        words, common = split_words(text), stop_words("en") - {"no", "not", "never", "without"}
        places = [i for i, word in enumerate(words) if word.casefold() not in common]
        places = places or list(range(len(words)))
        odds = self._odds([text, *(" ".join(words[:i] + words[i + 1 :]) for i in places)], label)
        return _strongest([words[i] for i in places], odds[0] - odds[1:])[:_MOST_WORDS]

    def _odds(self, texts: list[str], label: str) -> Floats:
        logits = self.head("news", self.embed([Item(text=text) for text in texts]))
        chosen = LABELS.index(label)
        others = np.logaddexp.reduce(np.delete(logits, chosen, axis=1), axis=1)
        odds: Floats = logits[:, chosen] - others
        return odds


def _strongest(parts: list[str], effects: Floats) -> list[Evidence]:
    ranked = sorted(zip(effects.tolist(), parts, strict=True), reverse=True)
    return [
        Evidence(text=part, weight=round(effect, 3))
        for effect, part in ranked
        if effect >= min(ranked[0][0], _LEAST_EFFECT * ranked[0][0])
    ]


def _within(sentences: list[str], words: int) -> list[str]:
    """The sentences, as written, up to the given number of words."""
    kept = []
    for sentence in sentences:
        if words <= 0:
            break
        pieces = sentence.split(maxsplit=words)
        rest = pieces[words] if len(pieces) > words else ""
        kept.append(sentence.removesuffix(rest).rstrip())
        words -= len(pieces)
    return kept


def pack(arrays: Mapping[str, Floats]) -> bytes:
    buffer = io.BytesIO()
    np.savez_compressed(buffer, allow_pickle=False, **arrays)
    return buffer.getvalue()


def unpack(content: bytes) -> dict[str, Floats]:
    return dict(np.load(io.BytesIO(content)))


def load(manifest: Manifest) -> Encoder:
    key = manifest.files[GRAPH], manifest.files[TOKENIZER]
    with _loading:
        if (network := _networks.get(key)) is None:
            network = _networks[key] = Network(manifest.content(GRAPH), manifest.content(TOKENIZER))
    return Encoder(network, unpack(manifest.content(HEADS)), manifest.version)
