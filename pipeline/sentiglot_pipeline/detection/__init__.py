"""Training the language detector: word frequencies from samples, and profiles from those."""
