"""Daily words and signals, each source's analysis, and alerts."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _source() -> sa.Column[int]:
    owner = sa.ForeignKey("sources.id", ondelete="CASCADE")
    return sa.Column("source_id", sa.Integer, owner, nullable=False, primary_key=True)


def upgrade() -> None:
    op.create_table(
        "day_words",
        _source(),
        sa.Column("day", sa.Integer, primary_key=True),
        sa.Column("headlines", sa.Float, nullable=False),
        sa.Column("words", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "signals",
        _source(),
        sa.Column("day", sa.Date, primary_key=True),
        sa.Column("headlines", sa.Integer, nullable=False),
        sa.Column("novelty", sa.Float),
        sa.Column("transience", sa.Float),
        sa.Column("resonance", sa.Float),
        sa.Column("novelty_trend", sa.Float),
        sa.Column("resonance_trend", sa.Float),
    )
    op.create_table(
        "analyses",
        _source(),
        sa.Column("settings", sa.Text, nullable=False),
        sa.Column("last_article_id", sa.Integer, nullable=False),
        sa.Column("through", sa.Date, nullable=False),
        sa.Column("days_needed", sa.Integer, nullable=False),
        sa.Column("as_of", sa.Date),
        sa.Column("novelty", sa.Float),
        sa.Column("typical_novelty", sa.Float),
        sa.Column("novelty_percentile", sa.Float),
        sa.Column("changepoints", sa.JSON),
    )
    op.create_table(
        "alerts",
        _source(),
        sa.Column("raised", sa.Date, primary_key=True),
        sa.Column("event", sa.Text, nullable=False),
        sa.Column("start", sa.Date, nullable=False),
        sa.Column("end", sa.Date),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("terms", sa.JSON, nullable=False),
        sa.Column("headlines", sa.JSON, nullable=False),
    )
