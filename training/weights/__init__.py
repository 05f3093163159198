"""Fit and validate the weights that turn evidence into probabilities."""
