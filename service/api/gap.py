"""Stored comparisons of news with social media. Nothing is fitted here."""

from datetime import date
from typing import Any, Literal

import sqlalchemy as sa
from apiflask import APIBlueprint
from flask import Response, jsonify, request
from pydantic import BaseModel, Field, ValidationInfo, field_validator

from newsgauge.errors import NotFoundError
from newsgauge.store import gaps, open_store
from newsgauge.topics.results import Period

blueprint = APIBlueprint("gap", __name__)

_NOTHING_YET = (
    "Nothing has been compared yet. Follow or import a news source and a social source, "
    "then run: newsgauge gap"
)


class GapQuery(BaseModel):
    news: list[str] = Field([], max_length=500, description="Source names; all news if left out.")
    social: list[str] = Field([], max_length=500, description="The same for social sources.")
    period: Literal["month", "week", "day"] | None = None
    preset: Literal["default", "paper"] | None = None
    seed: int | None = None
    since: date = Field(date.min, description="Leave out periods that start before this day.")
    until: date = Field(date.max, description="Leave out periods that start after this day.")

    @field_validator("news", "social", mode="before")
    @classmethod
    def _every_value(cls, _first: object, info: ValidationInfo) -> list[str]:
        # APIFlask hands pydantic only the first value of a repeated parameter.
        return request.args.getlist(str(info.field_name))


class Comparison(BaseModel):
    news: list[str]
    social: list[str]
    period: str
    preset: str
    seed: int


class GapReply(BaseModel):
    comparison: Comparison | None
    periods: list[Period]
    available: list[Comparison] = Field(description="Every comparison that is stored.")
    reason: str | None = Field(description="What to do, when nothing has been compared yet.")


@blueprint.get("/v1/gap")
@blueprint.input(GapQuery, location="query", arg_name="query")
@blueprint.output(GapReply)
@blueprint.doc(responses=[404])
def gap(query: GapQuery) -> Response:
    """Show, period by period, where social media and the news part ways

    With no sources named, the reply is the newest comparison. One that has not been computed
    gives 404, with the command that computes it.
    """
    with open_store().read() as connection:
        stored = gaps.all_comparisons(connection)
        if not stored and not (query.news or query.social):
            return jsonify(comparison=None, periods=[], available=[], reason=_NOTHING_YET)
        found = _find(connection, query, stored)
        periods = gaps.periods(connection, found.id, query.since, query.until)
    available = [_describe(comparison.question) for comparison in stored]
    return jsonify(
        comparison=_describe(found.question), periods=periods, available=available, reason=None
    )


def _find(
    connection: sa.Connection, query: GapQuery, stored: list[gaps.Comparison]
) -> gaps.Comparison:
    wanted = query.model_dump(include={"period", "preset", "seed"}, exclude_none=True)
    sides = {
        "news": gaps.chosen(connection, query.news, "news"),
        "social": gaps.chosen(connection, query.social, "social"),
    }
    question = gaps.Question(sides["news"], sides["social"], **wanted)
    if query.news or query.social:
        wanted |= sides
        stored = sorted(stored, key=lambda comparison: comparison.question != question)
    for comparison in stored:
        if comparison.question._replace(**wanted) == comparison.question:
            return comparison
    raise NotFoundError(f"This comparison has not been computed yet. Run: {question.command()}")


def _describe(question: gaps.Question) -> dict[str, Any]:
    return question._asdict() | {side: question.names(side) for side in ("news", "social")}
