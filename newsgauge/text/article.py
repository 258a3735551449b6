"""An article as read from a page."""

from dataclasses import dataclass

from ..errors import LimitError

MAX_CHARACTERS = 2_000_000


@dataclass(frozen=True)
class Article:
    """`text` has one paragraph a line; `published` is ISO 8601; `links` are those in the body."""

    title: str = ""
    text: str = ""
    published: str | None = None
    source: str | None = None
    language: str | None = None
    url: str | None = None
    authors: tuple[str, ...] = ()
    links: tuple[str, ...] = ()
    is_article: bool = True

    def __post_init__(self) -> None:
        check_length(len(self.title) + len(self.text))


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise LimitError(f"The text is too long: the limit is {MAX_CHARACTERS:,} characters.")
