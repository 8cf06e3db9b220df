"""Lexicon files, in and out."""
