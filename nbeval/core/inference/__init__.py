"""Comparing models: paired tests on rows, splits and data sets, and the optimism of a winner."""
