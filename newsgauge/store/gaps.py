"""Comparisons of news with social sources: one result, and the state after it, per period."""

import shlex
from collections.abc import Collection, Sequence
from datetime import UTC, date, datetime
from typing import NamedTuple

import orjson
import sqlalchemy as sa

from ..errors import StoreError
from ..topics.results import Period, Topic
from . import sources
from .schema import metadata
from .sources import Source

# Raise it when the method or the state changes: older results are then computed again.
FORMAT = 1

comparisons = sa.Table(
    "gap_comparisons",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("news", sa.JSON, nullable=False),  # source ids, rising
    sa.Column("social", sa.JSON, nullable=False),
    sa.Column("period", sa.Text, nullable=False),
    sa.Column("preset", sa.Text, nullable=False),
    sa.Column("seed", sa.BigInteger, nullable=False),
    sa.Column("automatic", sa.Boolean, nullable=False),  # added by `watch`, not asked for
    sa.Column("format", sa.Integer, nullable=False),
    sqlite_autoincrement=True,
)

results = sa.Table(
    "gap_periods",
    metadata,
    sa.Column(
        "comparison_id",
        sa.Integer,
        sa.ForeignKey("gap_comparisons.id", ondelete="CASCADE"),
        primary_key=True,
    ),
    sa.Column("start", sa.Date, primary_key=True),
    sa.Column("stamp", sa.Text, nullable=False),  # of everything the result was computed from
    sa.Column("period", sa.Text, nullable=False),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("gap", sa.Float),
    sa.Column("growing", sa.Boolean, nullable=False),
    sa.Column("result", sa.Text, nullable=False),
    sa.Column("state", sa.LargeBinary),  # null where the period left it unchanged
)


class Question(NamedTuple):
    """What is compared, and how."""

    news: frozenset[Source]
    social: frozenset[Source]
    period: str = "month"
    preset: str = "default"
    seed: int = 0

    def names(self, side: str) -> list[str]:
        return sorted((source.name for source in getattr(self, side)), key=str.casefold)

    def command(self) -> str:
        """The command that computes it."""
        words = [f"--{side}={name}" for side in ("news", "social") for name in self.names(side)]
        for option, default in self._field_defaults.items():
            if getattr(self, option) != default:
                words.append(f"--{option}={getattr(self, option)}")
        return shlex.join(["newsgauge", "gap", *words])


class Comparison(NamedTuple):
    id: int
    question: Question
    automatic: bool


class Point(NamedTuple):
    """A period without its topics."""

    period: str
    start: date
    status: str
    gap: float | None


class Rumour(NamedTuple):
    """A growing social-only topic. It is not in the news the user follows; it may well be true."""

    comparison: Comparison
    raised: date
    start: date
    end: date
    topic: Topic


def chosen(connection: sa.Connection, names: Sequence[str], kind: str) -> frozenset[Source]:
    """The named sources, whatever their kind, or with no names every source of `kind`."""
    if names:
        return frozenset(sources.named(connection, name) for name in names)
    return frozenset(source for source in sources.all_sources(connection) if source.kind == kind)


def all_comparisons(connection: sa.Connection) -> list[Comparison]:
    """Those whose sources all still exist: the user's own, newest first, then the automatic."""
    known = {source.id: source for source in sources.all_sources(connection)}
    query = sa.select(comparisons).order_by(comparisons.c.automatic, comparisons.c.id.desc())
    found = []
    for row in connection.execute(query):
        if row.format > FORMAT:
            raise StoreError(
                f"The stored topics were written by a newer release of newsgauge (format "
                f"{row.format}; this one reads up to {FORMAT}). Upgrade newsgauge to read them."
            )
        if known.keys() >= {*row.news, *row.social}:
            news, social = (frozenset(known[i] for i in ids) for ids in (row.news, row.social))
            question = Question(news, social, row.period, row.preset, row.seed)
            found.append(Comparison(row.id, question, row.automatic))
    return found


def ensure(connection: sa.Connection, question: Question, *, automatic: bool) -> Comparison:
    """The comparison that answers `question`. Once a user has asked for it, it is theirs."""
    for stored in all_comparisons(connection):
        if stored.question == question:
            automatic &= stored.automatic
            change = sa.update(comparisons).filter_by(id=stored.id)
            connection.execute(change.values(automatic=automatic, format=FORMAT))
            return Comparison(stored.id, question, automatic)
    values = question._asdict() | {"automatic": automatic, "format": FORMAT}
    for side in ("news", "social"):
        values[side] = sorted(source.id for source in getattr(question, side))
    insert = sa.insert(comparisons).values(values).returning(comparisons.c.id)
    return Comparison(connection.execute(insert).scalar_one(), question, automatic)


def keep_only(connection: sa.Connection, kept: Collection[Comparison]) -> None:
    ids = [comparison.id for comparison in kept]
    connection.execute(sa.delete(comparisons).where(comparisons.c.id.not_in(ids)))


def timeline(connection: sa.Connection, comparison_id: int) -> list[Point]:
    query = sa.select(*(results.c[name] for name in Point._fields))
    query = query.filter_by(comparison_id=comparison_id).order_by(results.c.start)
    return [Point(*row) for row in connection.execute(query)]


def periods(
    connection: sa.Connection, comparison_id: int, first: date = date.min, last: date = date.max
) -> list[Period]:
    """The results of the periods that start from `first` to `last` inclusive, oldest first."""
    query = sa.select(results.c.result).filter_by(comparison_id=comparison_id)
    query = query.where(results.c.start.between(first, last)).order_by(results.c.start)
    return [orjson.loads(result) for result in connection.scalars(query)]


def rumours(connection: sa.Connection) -> list[Rumour]:
    """Growing social-only topics, oldest first. One that several comparisons find comes once."""
    today = datetime.now(UTC).date()
    found = []
    for comparison in all_comparisons(connection):
        query = sa.select(results.c.result).filter_by(comparison_id=comparison.id, growing=True)
        for period in map(orjson.loads, connection.scalars(query)):
            start, end = date.fromisoformat(period["start"]), date.fromisoformat(period["end"])
            growing = (topic for topic in period["social_only"] if topic["growing"])
            found += [Rumour(comparison, min(end, today), start, end, topic) for topic in growing]
    latest: dict[tuple[Source, str], date] = {}
    kept = []
    for rumour in sorted(found, key=lambda rumour: (rumour.end, rumour.comparison.id)):
        social = rumour.comparison.question.social
        keys = [(source, term) for source in social for term in rumour.topic["terms"][:2]]
        if not any(key in latest and latest[key] >= rumour.start for key in keys):
            kept.append(rumour)
            latest.update(dict.fromkeys(keys, rumour.end))
    return kept
