"""What goes into a comparison and what comes out. Results are plain JSON values."""

from typing import Literal, NamedTuple

from typing_extensions import TypedDict  # the service describes replies from these, by pydantic

ListName = Literal["common", "news_only", "social_only"]
LISTS: tuple[ListName, ...] = ("common", "news_only", "social_only")
# Only the start of a text is read, so that an article compares with a post.
LEAD_CHARACTERS = 1000
Side = Literal["news", "social"]


class Item(NamedTuple):
    """An article or a post. Items sort the same way whatever order they arrived in."""

    seconds: int  # since 1970, UTC
    title: str
    text: str
    source: str = ""
    url: str = ""


class Example(TypedDict):
    side: Side
    text: str
    published: str
    source: str | None
    url: str | None


class Topic(TypedDict):
    terms: list[str]
    news_share: float
    social_share: float
    news_items: int
    social_items: int
    growing: bool
    examples: list[Example]


class Period(TypedDict):
    """Unless `status` is "ok", the scores are null, the lists empty, and `reason` says why."""

    period: str
    start: str
    end: str
    status: Literal["ok", "thin", "empty"]
    reason: str | None
    news_items: int
    social_items: int
    gap: float | None
    cscore: float | None
    dscore: float | None
    re: float | None
    common: list[Topic]
    news_only: list[Topic]
    social_only: list[Topic]
