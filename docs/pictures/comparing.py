"""The pictures of docs/comparing.md."""

from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB

import nbeval


def _models():
    X, y = make_classification(2000, n_informative=6, weights=[0.8], flip_y=0.03, random_state=0)
    forest = RandomForestClassifier(40, random_state=0)
    return {"logistic": LogisticRegression(), "forest": forest, "naive Bayes": GaussianNB()}, X, y


def verdict(tab="verdict"):
    models, X, y = _models()
    fitted = {name: model.fit(X[:1000], y[:1000]) for name, model in models.items()}
    comparison = nbeval.compare(
        {name: nbeval.evaluate_model(m, X[1000:], y[1000:]) for name, m in fitted.items()}
    )
    comparison._update(tab=tab)
    return comparison


def ranks():
    import numpy as np

    random = np.random.default_rng(0)
    skills = {"boosting": 0.03, "forest": 0.025, "logistic": 0.01, "tree": -0.01}
    difficulty = random.uniform(0.7, 0.9, 15)
    return nbeval.rank({name: difficulty + random.normal(skill, 0.015, 15) for name, skill in skills.items()})


PICTURES = {"comparison": verdict, "comparison-curves": lambda: verdict("curves"), "ranking": ranks}
