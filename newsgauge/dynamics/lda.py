"""The paper's representation: each document as a distribution over LDA topics."""

from collections.abc import Sequence

from ..errors import InputError, MissingExtraError
from ..text.lemmas import lemmas
from .tokens import Floats

_VOCABULARY = 10_000


def topic_shares(documents: Sequence[str], language: str | None, topics: int) -> Floats:
    """Fitted to all the documents at once, so a day's value depends on later days too."""
    try:
        from sklearn.decomposition import LatentDirichletAllocation
        from sklearn.feature_extraction.text import CountVectorizer
    except ImportError as error:
        raise MissingExtraError("LDA", "train") from error
    words = lemmas(documents, language)
    if not any(words):
        raise InputError("The texts have no words besides stop words and numbers.")
    counts = CountVectorizer(analyzer=list, max_features=_VOCABULARY).fit_transform(words)
    shares: Floats = LatentDirichletAllocation(topics, random_state=0).fit_transform(counts)
    return shares
