"""Matching and the scoring methods. Pure: no web framework and no database."""
