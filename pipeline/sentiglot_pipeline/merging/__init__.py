"""The `combined` lexicon: every source of a language, merged."""
