"""What a label line is given and what it returns."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..classify.base import Evidence
from ..text.article import Article
from ..text.sentences import split_sentences, split_words


@dataclass
class Document:
    """An article with the work that its lines share, each piece done once and on demand."""

    article: Article

    @cached_property
    def sentences(self) -> list[str]:
        return split_sentences(self.article.text)

    @cached_property
    def words(self) -> list[str]:
        return split_words(self.article.text)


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
