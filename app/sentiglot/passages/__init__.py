"""Scoring the passages of a text: its sentences, and the clauses that speak of a target."""
