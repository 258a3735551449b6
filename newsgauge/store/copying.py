"""Copying a whole store, in one transaction on each side, while others use it."""

import sqlalchemy as sa

from .database import DamagedStoreError, Store

_ROWS_AT_ONCE = 2000


def copy(origin: Store, target: Store) -> None:
    """Replace all that `target` holds. Both must have today's format."""
    if origin.is_sqlite and target.is_sqlite:
        with origin.driver("read") as reader, target.driver("write") as writer:
            reader.backup(writer)
        return
    with origin.read() as reading, target.write() as writing:
        # Reflected, so that no table of any migration is left behind.
        metadata = sa.MetaData()
        metadata.reflect(writing)
        for table in reversed(metadata.sorted_tables):
            writing.execute(sa.delete(table))
        for table in metadata.sorted_tables:
            _copy_table(table, reading, writing)


def _copy_table(target: sa.Table, reading: sa.Connection, writing: sa.Connection) -> None:
    origin = sa.Table(target.name, sa.MetaData(), autoload_with=reading)
    rows = reading.execute(sa.select(origin).execution_options(yield_per=_ROWS_AT_ONCE))
    for some in rows.mappings().partitions():
        writing.execute(sa.insert(target), [dict(row) for row in some])
    counter = target.autoincrement_column
    if writing.dialect.name == "postgresql" and counter is not None:
        sequence = sa.func.pg_get_serial_sequence(target.name, counter.name)
        writing.execute(sa.select(sa.func.setval(sequence, sa.func.max(counter))))


def verify(store: Store, name: str) -> None:
    """Refuse an SQLite file with broken pages."""
    with store.read() as connection:
        if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
            raise DamagedStoreError(f"{name} is damaged.")
