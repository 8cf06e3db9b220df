"""The one normaliser and tokeniser, and language codes."""
