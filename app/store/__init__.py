"""The database: tables, releases and queries."""

from app.store.releases import LexiconInfo, Release
from app.store.store import Store
from app.store.upgrade import open_store

__all__ = ["LexiconInfo", "Release", "Store", "open_store"]
