"""The one reader of users' tables: CSV, TSV, JSON Lines, spreadsheets and Parquet."""

from .table import Batch, Table, read_table

__all__ = ["Batch", "Table", "read_table"]
