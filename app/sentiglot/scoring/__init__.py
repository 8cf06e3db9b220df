"""One lexicon at work: it reads a text, has a method judge it, and makes the result."""
