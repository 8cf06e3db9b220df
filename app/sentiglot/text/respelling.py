"""Bringing a lexicon that an older normaliser spelled up to date."""

import dataclasses

from sentiglot.lexicons import Entry, Lexicon
from sentiglot.text.tokens import term_of


def respelled(lexicon: Lexicon) -> Lexicon:
    """Terms as today's normaliser spells them. Of two that merge, the more confident stays."""
    entries: dict[str, Entry] = {}
    for entry in sorted(lexicon.entries, key=lambda entry: entry.confidence):
        term = term_of(entry.term, lexicon.language) or entry.term
        entries[term] = entry._replace(term=term)
    return dataclasses.replace(lexicon, entries=[entries[term] for term in sorted(entries)])
