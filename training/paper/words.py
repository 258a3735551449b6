"""The paper's preprocessing, and the vocabulary that repeats it when a model is served."""

from collections.abc import Sequence

from newsgauge.classify.vocabulary import Vocabulary, opening_words
from newsgauge.errors import InputError
from newsgauge.text.lemmas import lemma_table, lemmatise

from ..labelled import Row


def documents(rows: Sequence[Row], limit: int) -> list[list[str]]:
    """The lemmas among each story's first `limit` words."""
    found = [lemmatise(opening_words(row.item, limit), "en") for row in rows]
    if not any(found):
        raise InputError("There is nothing to learn from: the stories hold only stop words.")
    return found


def vocabulary(kept: Sequence[str], limit: int) -> Vocabulary:
    """Every form of the `kept` lemmas, numbered in their order."""
    numbers = {lemma: number for number, lemma in enumerate(kept)}
    inflected = {form for form, lemma in lemma_table("en").items() if lemma in numbers}
    forms = {
        form: numbers[lemma]
        for form in sorted(inflected.union(kept))
        for lemma in lemmatise([form], "en")
        if lemma in numbers
    }
    return Vocabulary(limit, forms)
