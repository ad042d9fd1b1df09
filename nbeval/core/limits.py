"""Sizes past which nbeval refuses, before it allocates anything large."""

MAX_CLASSES = 2_000
MAX_SLICES = 200
MAX_MODELS = 50
MAX_FITS = 100_000
MAX_MEMBERS = 1_000
LARGEST_WEIGHT = (1e-50, 1e50)
"""The MCC multiplies four sums of weights, and float64 has to hold the product."""
