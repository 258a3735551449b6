"""The requests and replies of the labelling routes."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, model_validator

from newsgauge.classify.base import LABELS, SUBJECTS
from newsgauge.classify.registry import MODELS

from .messages import MAX_ITEMS

ModelName: TypeAlias = Literal[tuple(MODELS)]  # type: ignore[valid-type]
Probability = Annotated[float, Field(ge=0, le=1)]


def _needs(*fields: str) -> ConfigDict:
    options = [{"required": [name], "properties": {name: {"type": "string"}}} for name in fields]
    return ConfigDict(json_schema_extra={"anyOf": options})  # type: ignore[dict-item]


class Item(BaseModel):
    """A headline, a body, or both."""

    model_config = _needs("title", "text")
    title: str | None = Field(None, examples=["Miners rescued after three days underground"])
    text: str | None = Field(None, examples=["All twelve were brought up unhurt on Friday."])

    @model_validator(mode="after")
    def _has_words(self) -> Self:
        if self.title is None and self.text is None:
            raise ValueError("Give a title, a text or both")
        return self


class PredictRequest(BaseModel):
    items: list[Item] = Field(max_length=MAX_ITEMS, fail_fast=True)
    model: ModelName | None = "default"


class LabelRequest(BaseModel):
    """A page's HTML or an article's text."""

    model_config = _needs("html", "text", "title")
    html: str | None = None
    text: str | None = None
    title: str | None = Field(None, description="Used instead of the page's own headline.")
    url: str | None = Field(None, description="Where the page came from. Never fetched.")
    model: ModelName | None = "default"

    @model_validator(mode="after")
    def _has_article(self) -> Self:
        if self.html is None and self.text is None and self.title is None:
            raise ValueError("Give html or text")
        return self


class Probabilities(BaseModel):
    good: Probability
    neutral: Probability
    bad: Probability


class Verdict(BaseModel):
    """Whether the event is good, neutral or bad news."""

    label: Literal[LABELS] | None  # type: ignore[valid-type]
    probabilities: Probabilities | None
    subject: Literal[SUBJECTS] | None  # type: ignore[valid-type]
    reason: str | None = Field(None, description="Why `label` is null.")


class PredictReply(BaseModel):
    model: str
    results: list[Verdict] = Field(description="One for each item, in order.")


class Evidence(BaseModel):
    text: str = Field(description="Quoted exactly from the article, unless it has a `url`.")
    weight: float | None = None
    note: str | None = None
    url: str | None = None


class Explained(BaseModel):
    name: str = Field(description="The line's name for display.")
    summary: str
    evidence: list[Evidence]
    method: str = Field(description="How the line is measured, and how well.")
    percentile: float | None = Field(ge=0, le=100, description="Its place among typical news.")


class NewsLine(Verdict, Explained):
    """The verdict, with the words behind it."""


class Line(Explained):
    """A measurement. Each line adds details of its own."""

    model_config = ConfigDict(extra="allow")
    value: float | None = Field(description="Higher means more of the line's name.")
    reason: str | None = Field(None, description="Why `value` is null.")


class Lines(BaseModel):
    news: NewsLine
    tone: Line
    emotion: Line
    opinion: Line
    loaded_wording: Line
    slant: Line
    clickbait: Line
    reading_ease: Line
    technicality: Line
    sourcing: Line
    coverage: Line
    novelty: Line
    source: Line


class Article(BaseModel):
    title: str | None
    text: str = Field(description="One paragraph a line.")
    published: str | None = Field(description="An ISO 8601 date, or date and time.")
    source: str | None
    language: str | None = Field(description="An ISO 639 code.")


class LabelReply(BaseModel):
    article: Article
    lines: Lines


class Health(BaseModel):
    status: Literal["ok"]
    service: Literal["newsgauge"]
    version: str
    model_version: str
