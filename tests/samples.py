"""Seeded test sets, and counts worked out the slow and obvious way."""

import numpy as np
import pandas as pd

import nbeval


def scored(n=600, prevalence=0.25, seed=0, digits=None, gap=1.6):
    """0/1 labels and calibrated scores."""
    random = np.random.default_rng(seed)
    y = (random.random(n) < prevalence).astype(int)
    logit = gap * (random.normal(y * gap) - gap / 2) + np.log(prevalence / (1 - prevalence))
    scores = 1 / (1 + np.exp(-logit))
    return y, scores if digits is None else scores.round(digits)


def fraud(n=2500, **keywords):
    """A report with string labels, and a frame in which the model knows nothing about the east."""
    y, scores = scored(n, 0.21, gap=2.1)
    random = np.random.default_rng(1)
    region = random.choice(["north", "south", "east", "islands", None], n, p=[0.4, 0.35, 0.2, 0.005, 0.045])
    scores = np.where(region == "east", random.permutation(scores), scores)
    data = pd.DataFrame({"region": region, "amount": random.lognormal(3, 1, n), "holder": "secret holder"})
    data.index += 10_000
    labels = np.where(y, "fraud", "normal")
    return nbeval.evaluate(labels, scores, positive="fraud", data=data, **keywords), y, scores, data


def tally(y, flagged, weights=None):
    weights = np.ones(len(y), dtype=int) if weights is None else weights
    y = np.asarray(y, dtype=bool)
    return nbeval.Counts(
        *(weights[cell].sum() for cell in (y & flagged, ~y & flagged, y & ~flagged, ~y & ~flagged))
    )
