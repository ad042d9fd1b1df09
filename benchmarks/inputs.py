"""Seeded test sets for the benchmarks."""

import numpy as np


def scored(rows: int, prevalence: float = 0.3) -> tuple[np.ndarray, np.ndarray]:
    """0/1 labels, and the probabilities of a middling model."""
    rng = np.random.default_rng(0)
    truth = (rng.random(rows) < prevalence).astype(np.int64)
    truth[:2] = 0, 1
    return truth, 1 / (1 + np.exp(1 - 1.5 * truth - rng.normal(size=rows)))


def labelled(rows: int, classes: int) -> tuple[np.ndarray, np.ndarray]:
    """Integer labels, and predictions of which about four in five are right."""
    rng = np.random.default_rng(0)
    truth = rng.integers(classes, size=rows)
    return truth, np.where(rng.random(rows) < 0.8, truth, rng.integers(classes, size=rows))


def named(rows: int, classes: int) -> tuple[np.ndarray, ...]:
    """The same, as text."""
    names = np.array([f"class {index:02}" for index in range(classes)])
    return tuple(names[codes] for codes in labelled(rows, classes))


def probabilities(rows: int, classes: int) -> tuple[np.ndarray, np.ndarray]:
    """Integer labels, and a column of probabilities for each class."""
    truth, predicted = labelled(rows, classes)
    truth[:classes] = np.arange(classes)
    scores = np.random.default_rng(1).random((rows, classes))
    scores[np.arange(rows), predicted] += 0.5
    return truth, scores / scores.sum(axis=1, keepdims=True)


def details(rows: int) -> dict[str, np.ndarray]:
    """Uneven weights, and the IDs of groups of about five rows."""
    rng = np.random.default_rng(1)
    return {"weights": rng.exponential(size=rows), "groups": rng.integers(rows // 5, size=rows) * 7}
