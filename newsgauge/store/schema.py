"""The tables of sources, feeds, articles and days. A change here needs a migration."""

from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def to_seconds(time: datetime) -> int:
    since = time - _EPOCH
    return since.days * 86400 + since.seconds


def from_seconds(seconds: int) -> datetime:
    return _EPOCH + timedelta(0, seconds)


class UtcTime(sa.TypeDecorator[datetime]):
    """An aware datetime, stored as whole seconds since 1970 and read back in UTC."""

    impl = sa.BigInteger
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> int | None:
        return None if value is None else to_seconds(value)

    def process_result_value(self, value: int | None, dialect: sa.Dialect) -> datetime | None:
        return None if value is None else from_seconds(value)


def source_column(*, primary_key: bool = False) -> sa.Column[int]:
    """The `source_id` of a table whose rows go when their source is removed."""
    owner = sa.ForeignKey("sources.id", ondelete="CASCADE")
    return sa.Column("source_id", sa.Integer, owner, nullable=False, primary_key=primary_key)


metadata = sa.MetaData()

sources = sa.Table(
    "sources",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("name", sa.Text, nullable=False, unique=True),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("language", sa.Text),
    sa.Column("full_text", sa.Boolean, nullable=False, default=False),
    sqlite_autoincrement=True,
)

feeds = sa.Table(
    "feeds",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    source_column(),
    sa.Column("address", sa.Text, nullable=False, unique=True),  # as the user gave it
    sa.Column("kind", sa.Text),  # null until the address has been looked at
    sa.Column("url", sa.Text),  # what is fetched, once known
    sa.Column("etag", sa.Text),
    sa.Column("last_modified", sa.Text),
    sa.Column("cursor", sa.Text),
    sa.Column("last_attempt", UtcTime),
    sa.Column("last_success", UtcTime),
    sa.Column("next_attempt", UtcTime),
    sa.Column("failures", sa.Integer, nullable=False, default=0),
    sa.Column("error", sa.Text),
    sa.Column("hold_until", UtcTime),  # the server's own request to wait
    sa.Column("covered_since", UtcTime),  # nothing published between these two was missed
    sa.Column("covered_until", UtcTime),
    sa.Column("trusted", sa.Boolean, nullable=False, default=False),  # may be a private host
    sa.Column("provisional_name", sa.Text),  # the first poll may improve on these two
    sa.Column("provisional_kind", sa.Boolean, nullable=False, default=False),
    sqlite_autoincrement=True,
)

# Article pages to fetch, and those already fetched.
pages = sa.Table(
    "pages",
    metadata,
    sa.Column("feed_id", sa.ForeignKey("feeds.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("url", sa.Text, primary_key=True),
    sa.Column("article_id", sa.Integer),  # null for a link on a site's home page
    sa.Column("found", UtcTime, nullable=False),
    sa.Column("tries_left", sa.Integer, nullable=False),
)

# Ids rise in commit order and are never reused. An article's time and title never change.
articles = sa.Table(
    "articles",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    source_column(),
    sa.Column("published", UtcTime, nullable=False),
    sa.Column("verdict", sa.Text),
    sa.Column("subject", sa.Text),
    sa.Column("model_version", sa.Text),  # set with no verdict where none is possible
    sa.Column("fingerprint", sa.BigInteger, nullable=False),  # the three keys of identity.py
    sa.Column("link_key", sa.BigInteger),
    sa.Column("guid_key", sa.BigInteger),
    sa.Column("guid", sa.Text),
    sa.Column("url", sa.Text),
    sa.Column("title", sa.Text, nullable=False),
    sa.Column("text", sa.Text, nullable=False),  # last, so that reading the rest skips it
    sa.Index("articles_by_time", "source_id", "published"),
    sa.Index("articles_by_fingerprint", "fingerprint"),
    sa.Index("articles_by_link", "link_key"),
    sa.Index("articles_by_guid", "guid_key", sqlite_where=sa.text("guid_key IS NOT NULL")),
    sqlite_autoincrement=True,
)

# One row per source and UTC day, updated in the transaction that changes its articles.
days = sa.Table(
    "days",
    metadata,
    source_column(primary_key=True),
    sa.Column("day", sa.Date, primary_key=True),
    sa.Column("observed", sa.Boolean, nullable=False),  # polled or imported
    sa.Column("articles", sa.Integer, nullable=False),
    sa.Column("good", sa.Integer, nullable=False),
    sa.Column("neutral", sa.Integer, nullable=False),
    sa.Column("bad", sa.Integer, nullable=False),
    sa.Column("last_article_id", sa.Integer, nullable=False),  # none of the day's ids is higher
    sa.Column("model_version", sa.Text),  # set once this model has seen all of the day's articles
    sa.Column("edits", sa.Integer, nullable=False, server_default="0"),  # texts filled in later
    sa.Index("days_by_day", "day"),
    sqlite_with_rowid=False,
)
