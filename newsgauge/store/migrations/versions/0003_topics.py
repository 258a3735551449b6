"""Comparisons of news with social sources."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "gap_comparisons",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("news", sa.JSON, nullable=False),
        sa.Column("social", sa.JSON, nullable=False),
        sa.Column("period", sa.Text, nullable=False),
        sa.Column("preset", sa.Text, nullable=False),
        sa.Column("seed", sa.BigInteger, nullable=False),
        sa.Column("automatic", sa.Boolean, nullable=False),
        sa.Column("format", sa.Integer, nullable=False),
        sqlite_autoincrement=True,
    )
    owner = sa.ForeignKey("gap_comparisons.id", ondelete="CASCADE")
    op.create_table(
        "gap_periods",
        sa.Column("comparison_id", sa.Integer, owner, primary_key=True),
        sa.Column("start", sa.Date, primary_key=True),
        sa.Column("stamp", sa.Text, nullable=False),
        sa.Column("period", sa.Text, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("gap", sa.Float),
        sa.Column("growing", sa.Boolean, nullable=False),
        sa.Column("result", sa.Text, nullable=False),
        sa.Column("state", sa.LargeBinary),
    )
