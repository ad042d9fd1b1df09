import numpy as np
import pytest
from sklearn.datasets import make_classification
from sklearn.model_selection import StratifiedKFold


@pytest.fixture(scope="session")
def two():
    """Noisy rows with a rarer class, 1."""
    return make_classification(240, 6, n_informative=4, weights=[0.7], flip_y=0.1, random_state=0)


@pytest.fixture(scope="session")
def three():
    X, y = make_classification(240, 6, n_informative=4, n_classes=3, flip_y=0.1, random_state=0)
    return X, np.array(["cat", "dog", "eel"])[y]


@pytest.fixture
def folds():
    return StratifiedKFold(4, shuffle=True, random_state=1)
