"""What a label line is given and what it returns."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..classify.base import Evidence
from ..classify.encoder import Encoder
from ..text.article import Article
from ..text.quotations import quotations
from ..text.sentences import split_sentences, split_words
from .reading import Reading, read, shipped_encoder


@dataclass
class Document:
    """An article with the work that its lines share, each piece done once and on demand."""

    article: Article
    encoder: Encoder | None = None
    """In place of the shipped one, while a new model is measured."""

    @cached_property
    def sentences(self) -> list[str]:
        return split_sentences(self.article.text)

    @cached_property
    def words(self) -> list[str]:
        return split_words(self.article.text)

    @cached_property
    def quotations(self) -> list[tuple[int, int]]:
        return quotations(self.article.text)

    @cached_property
    def reading(self) -> Reading:
        encoder = self.encoder or shipped_encoder()
        return read(encoder, self.article, self.sentences, self.quotations)


@dataclass(frozen=True)
class Line:
    """A measurement. A higher `value` means more of the line's name."""

    value: float
    summary: str
    evidence: list[Evidence]
    details: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Unknown:
    """Why a line cannot be given."""

    reason: str
    details: dict[str, Any] = field(default_factory=dict)
