"""Sources, feeds, articles and days."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _source(primary_key: bool = False) -> sa.Column[int]:
    owner = sa.ForeignKey("sources.id", ondelete="CASCADE")
    return sa.Column("source_id", sa.Integer, owner, nullable=False, primary_key=primary_key)


def upgrade() -> None:
    op.create_table(
        "sources",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False, unique=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("language", sa.Text),
        sa.Column("full_text", sa.Boolean, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "feeds",
        sa.Column("id", sa.Integer, primary_key=True),
        _source(),
        sa.Column("address", sa.Text, nullable=False, unique=True),
        sa.Column("kind", sa.Text),
        sa.Column("url", sa.Text),
        sa.Column("etag", sa.Text),
        sa.Column("last_modified", sa.Text),
        sa.Column("cursor", sa.Text),
        sa.Column("last_attempt", sa.BigInteger),
        sa.Column("last_success", sa.BigInteger),
        sa.Column("next_attempt", sa.BigInteger),
        sa.Column("failures", sa.Integer, nullable=False),
        sa.Column("error", sa.Text),
        sa.Column("hold_until", sa.BigInteger),
        sa.Column("covered_since", sa.BigInteger),
        sa.Column("covered_until", sa.BigInteger),
        sa.Column("trusted", sa.Boolean, nullable=False),
        sa.Column("provisional_name", sa.Text),
        sa.Column("provisional_kind", sa.Boolean, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "pages",
        sa.Column(
            "feed_id", sa.Integer, sa.ForeignKey("feeds.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("url", sa.Text, primary_key=True),
        sa.Column("article_id", sa.Integer),
        sa.Column("found", sa.BigInteger, nullable=False),
        sa.Column("tries_left", sa.Integer, nullable=False),
    )
    op.create_table(
        "articles",
        sa.Column("id", sa.Integer, primary_key=True),
        _source(),
        sa.Column("published", sa.BigInteger, nullable=False),
        sa.Column("verdict", sa.Text),
        sa.Column("subject", sa.Text),
        sa.Column("model_version", sa.Text),
        sa.Column("fingerprint", sa.BigInteger, nullable=False),
        sa.Column("link_key", sa.BigInteger),
        sa.Column("guid_key", sa.BigInteger),
        sa.Column("guid", sa.Text),
        sa.Column("url", sa.Text),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Index("articles_by_time", "source_id", "published"),
        sa.Index("articles_by_fingerprint", "fingerprint"),
        sa.Index("articles_by_link", "link_key"),
        sa.Index("articles_by_guid", "guid_key", sqlite_where=sa.text("guid_key IS NOT NULL")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "days",
        _source(primary_key=True),
        sa.Column("day", sa.Date, primary_key=True),
        sa.Column("observed", sa.Boolean, nullable=False),
        sa.Column("articles", sa.Integer, nullable=False),
        sa.Column("good", sa.Integer, nullable=False),
        sa.Column("neutral", sa.Integer, nullable=False),
        sa.Column("bad", sa.Integer, nullable=False),
        sa.Column("last_article_id", sa.Integer, nullable=False),
        sa.Column("model_version", sa.Text),
        sa.Column("edits", sa.Integer, nullable=False, server_default="0"),
        sa.Index("days_by_day", "day"),
        sqlite_with_rowid=False,
    )
