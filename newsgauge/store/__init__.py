"""Sources, their articles and what is computed from them, in SQLite or PostgreSQL."""

from .database import Store, existing_store, open_store

__all__ = ["Store", "existing_store", "open_store"]
