"""A speaker's review of a lexicon: which words to ask about, and what the answers correct."""
