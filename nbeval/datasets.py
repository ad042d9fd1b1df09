"""Small data sets for teaching. Nothing is downloaded.

The made-up ones are drawn from a seed, so another seed gives fresh rows from the same source. The real ones
are those that scikit-learn ships, with their classes named.

>>> from nbeval import datasets
>>> X, y = datasets.spirals(300)
>>> X.shape, sorted(set(y.tolist()))
((300, 2), [0, 1, 2])
"""

from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from nbeval.core.types import Array

if TYPE_CHECKING:
    import pandas as pd

__all__ = [
    "breast_cancer",
    "digits",
    "drifting",
    "grouped",
    "iris",
    "noise",
    "screening",
    "spirals",
    "waves",
    "waves_boundary",
    "waves_chance",
    "wine",
]

Seed: TypeAlias = int | np.random.Generator
Labelled: TypeAlias = "tuple[pd.DataFrame, pd.Series]"


def spirals(n: int = 300, *, noise: float = 0.06, seed: Seed = 0) -> tuple[Array, Array]:
    """Three interlocking spirals: two features between about -1 and 1, and the classes 0, 1 and 2.

    >>> X, y = spirals(90)
    >>> np.bincount(y)
    array([30, 30, 30])
    """
    _check_sizes(n=n)
    if not noise >= 0:
        raise ValueError(f"noise is how far rows stray from their spiral, so it can't be {noise!r}.")
    rng = np.random.default_rng(seed)
    y = rng.permutation(n) % 3
    radius = rng.uniform(0.12**1.5, 1, n) ** (1 / 1.5)
    angle = 2 * np.pi * (1.1 * radius + y / 3)
    return radius[:, None] * np.c_[np.cos(angle), np.sin(angle)] + rng.normal(0, noise, (n, 2)), y


def waves(n: int = 300, *, noise: float = 0.1, seed: Seed = 0) -> tuple[Array, Array]:
    """Two classes on either side of a wave, with the share `noise` of the labels flipped at random.

    No model can have a test error below `noise`.

    >>> X, y = waves(200, noise=0)
    >>> bool((y == waves_chance(X, noise=0)).all())
    True
    """
    _check_sizes(n=n)
    rng = np.random.default_rng(seed)
    X = rng.uniform(-1, 1, (n, 2))
    return X, (rng.random(n) < waves_chance(X, noise=noise)).astype(int)


def waves_chance(X: Any, *, noise: float = 0.1) -> Array:
    """The true chance of class 1 at each row of `waves`, which only made-up data can tell.

    >>> waves_chance([[0, 1], [0, -1]], noise=0.25)
    array([0.75, 0.25])
    """
    if not 0 <= noise <= 0.5:
        raise ValueError(f"noise is the share of labels that are flipped, from 0 to 0.5, not {noise!r}.")
    across, up = np.asarray(X, dtype=float).T
    return np.where(up > waves_boundary(across), 1 - noise, noise)


def waves_boundary(across: Any) -> Array:
    """The second feature's value on the true boundary of `waves`, for each value of the first.

    >>> waves_boundary([0.0])
    array([0.])
    """
    return 0.55 * np.sin(4.2 * np.asarray(across)) + 0.2 * np.asarray(across)


def noise(n: int = 100, *, features: int = 20, share: float = 0.5, seed: Seed = 0) -> tuple[Array, Array]:
    """Features that say nothing about the labels, of which the given `share` is 1. Any skill here is a leak.

    >>> X, y = noise(100, share=0.1)
    >>> X.shape, int(y.sum())
    ((100, 20), 10)
    """
    _check_sizes(n=n, features=features)
    rng = np.random.default_rng(seed)
    return rng.normal(size=(n, features)), _exact_share(n, share, "share", rng).astype(int)


def screening(n: int = 5000, *, prevalence: float = 0.01, seed: Seed = 0) -> Labelled:
    """A made-up screen for a rare disease: age and three measurements, labelled "ill" or "healthy".

    >>> X, y = screening(100)
    >>> list(X), y.value_counts().to_dict()
    (['age', 'marker', 'pressure', 'pulse'], {'healthy': 99, 'ill': 1})
    """
    import pandas as pd

    _check_sizes(n=n)
    rng = np.random.default_rng(seed)
    ill = _exact_share(n, prevalence, "prevalence", rng)
    X = {
        "age": rng.normal(50 + 9 * ill, 12).clip(18, 95).round(),
        "marker": rng.normal(5 + 2 * ill, 1).round(2),
        "pressure": rng.normal(122 + 10 * ill, 14).round(),
        "pulse": rng.normal(72, 9, n).round(),
    }
    return pd.DataFrame(X), pd.Series(np.where(ill, "ill", "healthy"), name="diagnosis")


def grouped(
    patients: int = 60, visits: int = 8, *, features: int = 6, seed: Seed = 0
) -> tuple[Array, Array, Array]:
    """Several visits by each patient: features, labels, and the patient of each row.

    A patient's visits look alike and share one label, so a model can score well by recognising the patient.
    Only the first feature says anything about a new one.

    >>> X, y, groups = grouped(10, 3)
    >>> X.shape, groups[:7]
    ((30, 6), array([0, 0, 0, 1, 1, 1, 2]))
    """
    _check_sizes(patients=patients, visits=visits, features=features)
    rng = np.random.default_rng(seed)
    labels = rng.permutation(patients) % 2
    centres = rng.normal(size=(patients, features))
    centres[:, 0] += 1.2 * (labels - 0.5)
    groups = np.repeat(np.arange(patients), visits)
    return centres[groups] + rng.normal(0, 0.03 * features, (len(groups), features)), labels[groups], groups


def drifting(n: int = 1000, *, turn: float = 180, seed: Seed = 0) -> tuple[Array, Array]:
    """Rows in order of time, while the boundary between two classes turns by `turn` degrees.

    The columns are two features and the time, which runs from 0 to 1.

    >>> X, y = drifting(5)
    >>> X[:, 2]
    array([0.  , 0.25, 0.5 , 0.75, 1.  ])
    """
    _check_sizes(n=n)
    rng = np.random.default_rng(seed)
    # Rows fill a disc, so that the problem is as hard at every angle.
    time, radius, bearing = np.linspace(0, 1, n), np.sqrt(rng.random(n)), rng.uniform(0, 2 * np.pi, n)
    side = radius * np.cos(bearing - np.radians(turn) * time)
    return np.c_[radius * np.cos(bearing), radius * np.sin(bearing), time], (
        side + rng.normal(0, 0.1, n) > 0
    ).astype(int)


def breast_cancer() -> Labelled:
    """569 tumours, "malignant" or "benign", by Wolberg, Street and Mangasarian (University of Wisconsin).

    scikit-learn codes malignant as 0, which makes benign the positive class by accident. Names avoid that.

    >>> X, y = breast_cancer()
    >>> X.shape, int((y == "malignant").sum())
    ((569, 30), 212)
    """
    return _shipped("breast_cancer", "diagnosis")


def digits() -> Labelled:
    """1,797 handwritten digits of 8 x 8 pixels, by Alpaydin and Kaynak.

    >>> digits()[0].shape
    (1797, 64)
    """
    return _shipped("digits", "digit")


def iris() -> Labelled:
    """150 irises of three species, measured by Anderson and published by Fisher.

    >>> iris()[1].unique().tolist()
    ['setosa', 'versicolor', 'virginica']
    """
    return _shipped("iris", "species")


def wine() -> Labelled:
    """The chemistry of 178 wines from three cultivars, by Forina and others.

    >>> wine()[0].shape
    (178, 13)
    """
    return _shipped("wine", "cultivar")


def _shipped(name: str, target: str) -> Labelled:
    import sklearn.datasets

    loaded = getattr(sklearn.datasets, f"load_{name}")(as_frame=True)
    return loaded.data, loaded.target.map(dict(enumerate(loaded.target_names.tolist()))).rename(target)


def _exact_share(n: int, share: float, name: str, rng: np.random.Generator) -> Array:
    if not 0 <= share <= 1:
        raise ValueError(f"{name} must lie between 0 and 1, such as 0.01, not {share!r}.")
    return rng.permutation(n) < round(n * share)


def _check_sizes(**sizes: int) -> None:
    for name, size in sizes.items():
        if not isinstance(size, int | np.integer) or size < 1:
            raise ValueError(f"{name} must be a whole number of at least 1, not {size!r}.")
