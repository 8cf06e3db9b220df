"""The database: tables, releases and queries."""

from sentiglot.releases import LexiconInfo, Release
from sentiglot.store.store import Store
from sentiglot.store.upgrade import open_store

__all__ = ["LexiconInfo", "Release", "Store", "open_store"]
