"""Fitting the head of `contextual`, and choosing the languages in which it answers."""
