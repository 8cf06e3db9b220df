"""The alignment paper's experiments (section 5): its baselines and its tables."""
