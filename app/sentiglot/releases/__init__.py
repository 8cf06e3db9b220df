"""Releases, and the ways to read one that need no database."""

from sentiglot.releases.release import CORRECTIONS, LexiconInfo, Release, UnknownReleaseError
from sentiglot.releases.source import LexiconSource

__all__ = ["CORRECTIONS", "LexiconInfo", "LexiconSource", "Release", "UnknownReleaseError"]
