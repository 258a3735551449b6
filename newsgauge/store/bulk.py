"""Statements on many rows. They go straight to the driver: SQLAlchemy's work for each
parameter would double the time of an import."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from typing import Any

import sqlalchemy as sa

_ROWS_A_STATEMENT = 1000
_KEYS_A_STATEMENT = 2000


def _marks(connection: sa.Connection, count: int) -> str:
    return ",".join(["?" if connection.dialect.paramstyle == "qmark" else "%s"] * count)


def insert(
    connection: sa.Connection,
    table: str,
    columns: Sequence[str],
    rows: Sequence[tuple[Any, ...]],
    clause: str = "",
) -> None:
    names = ",".join(f'"{name}"' for name in columns)
    marks = f"({_marks(connection, len(columns))})"
    for start in range(0, len(rows), _ROWS_A_STATEMENT):
        some = rows[start : start + _ROWS_A_STATEMENT]
        statement = f"INSERT INTO {table} ({names}) VALUES {','.join([marks] * len(some))} {clause}"
        connection.exec_driver_sql(statement, tuple(chain.from_iterable(some)))


def select_in(connection: sa.Connection, query: str, keys: Collection[int]) -> Iterator[Any]:
    """The rows of `query IN (keys)`."""
    ordered = sorted(keys)
    for start in range(0, len(ordered), _KEYS_A_STATEMENT):
        some = tuple(ordered[start : start + _KEYS_A_STATEMENT])
        statement = f"{query} IN ({_marks(connection, len(some))})"
        yield from connection.exec_driver_sql(statement, some).all()
