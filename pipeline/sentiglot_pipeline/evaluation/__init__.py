"""Metrics, the papers' tables and peers."""
