"""Data sets, scoring, and the papers' experiments."""
