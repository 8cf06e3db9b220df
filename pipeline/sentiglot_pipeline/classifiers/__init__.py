"""Training for the methods that have a model."""
