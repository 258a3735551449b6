"""The store's format. Each revision is a file `versions/NNNN_subject.py`."""

from pathlib import Path

import sqlalchemy as sa

from ...errors import StoreError

_FOLDER = Path(__file__).parent


def is_current(connection: sa.Connection) -> bool:
    """Whether the store has today's format. Answers without Alembic, which is slow to import."""
    if not sa.inspect(connection).has_table("alembic_version"):
        return False
    found = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
    known = sorted(file.name[:4] for file in _FOLDER.glob("versions/[0-9]*.py"))
    if found not in known:
        raise StoreError(
            f"The store was written by a newer release of newsgauge (format {found}; this one "
            f"reads up to {known[-1]}). Upgrade newsgauge to open it."
        )
    return bool(found == known[-1])


def upgrade(connection: sa.Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    command.upgrade(config, "head")
