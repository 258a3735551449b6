"""Rebuild the English word list: `python -m newsgauge.training.lexicon`."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from newsgauge.text.lexicon import WORD_LIST

from .default.sources import rows

CORPORA = ("pool/articles", "goodbad/corpus", "lines/political_lean", "streams/nyt_2018_2021")
FEWEST_TEXTS = 4
# A word that opens a sentence is skipped, as its capital says nothing.
_INNER_WORD = re.compile(r"(?<=[\w,][ -])[A-Za-z]+\b")


def rank_words(texts: Iterable[str]) -> list[str]:
    """Words by the number of texts that use them; those seldom in lower case get a capital."""
    written: Counter[str] = Counter()
    for text in texts:
        written.update(set(_INNER_WORD.findall(text)))
    used: Counter[str] = Counter()
    for word, count in written.items():
        used[word.lower()] += count
    kept = sorted((-count, word) for word, count in used.items() if count >= FEWEST_TEXTS)
    return [word if written[word] * 5 >= used[word] else word.capitalize() for _, word in kept]


def _texts() -> Iterator[str]:
    for name in CORPORA:
        training = (row for row in rows(name) if row.get("split", "train") == "train")
        yield from (row.get("text") or "" for row in training)


if __name__ == "__main__":
    WORD_LIST.write_text("\n".join(rank_words(_texts())) + "\n", encoding="ascii")
