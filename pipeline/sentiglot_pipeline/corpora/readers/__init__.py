"""One module for each format of Bible.

Each has `read(path) -> Reading`, and `language(path)`, the code that its files state, if any.
"""
