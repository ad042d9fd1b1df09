"""Choosing a model: searches, learning curves, bias and variance, and the sealed test set."""
