"""Lesson 5: drag twenty cases and the threshold, and see where the curves come from."""

from statistics import NormalDist
from typing import Any

import numpy as np

from nbeval.core.formulas import FN, FP, TN, TP, Formula
from nbeval.core.inputs.reading import read_predictions
from nbeval.core.types import Array
from nbeval.core.wording import number, percent
from nbeval.labs import Lab, Picture, Scene, Slider, Steps, experiment
from nbeval.labs.cases import Cases
from nbeval.labs.charts import bars, say
from nbeval.labs.controls import Grip
from nbeval.labs.scoring import formula_of
from nbeval.views.card import Table
from nbeval.views.chart import Axis, Band, Bar, Chart, Dot, Line, Mark, Rule, Text
from nbeval.views.text import Phrase, Slot, Span, When, noun

_POSITIVES = [0.95, 0.9, 0.83, 0.76, 0.7, 0.62, 0.56, 0.52, 0.41, 0.28]
_NEGATIVES = [0.79, 0.59, 0.54, 0.45, 0.37, 0.33, 0.24, 0.18, 0.12, 0.06]
_CUT, _PAIRS, _TPS, _FPS = map(Formula, ("cut", "pairs", "tps", "fps"))
_AUC = _PAIRS / ((TP + FN) * (FP + TN))
_NOW = {name: formula_of(name) for name in ("recall", "fpr", "precision")}
_CHANCE = [Rule(0, 1, 0, 1, color="muted", dash=True), Text(0.62, 0.5, ["chance"], color="muted")]


def _square(title: str, x: str, y: str, marks: list[Mark], note: Phrase, name: str) -> Chart:
    return Chart(
        Axis(x, (0, 1)), Axis(y, (0, 1)), marks, name=name, title=title, note=note, square=True, height=180
    )


def _panels(cases: Cases, whole: bool) -> list[list[Any]]:
    """The cases above their curves, which are `whole` or drawn as far as the threshold."""
    positive, heights, scores = np.array(cases.positive), np.array(cases.heights), Formula("scores")
    marks: list[Mark] = [
        Bar(_CUT, 1.01, 0, 2, color="wash"),
        Rule(y0=1, y1=1, color="track"),
        Rule(_CUT, _CUT, 0, 2.1, width=2),
    ]
    for among, color, shape in (positive, "positive", "triangle"), (~positive, "negative", "circle"):
        style: dict[str, Any] = {"color": color, "shape": shape, "size": 6}
        y = np.where(among, heights, np.nan)
        marks += [Dot(scores, y, **style), Dot(scores * Formula("wrong"), y, hollow=True, **style)]
    lanes = Axis(
        "", (0, 2.3), [(1.5, "positive"), (0.5, "negative")], grid=False, tick_colors=["positive", "negative"]
    )
    strip = Chart(
        Axis("Score", (0, 1), grid=False),
        lanes,
        marks,
        name="cases",
        description="The cases, by score",
        height=170,
        right=26,
    )

    shown = Formula(1) if whole else Formula("reached")
    tpr, fpr, precision = _TPS / (TP + FN) * shown, _FPS / (FP + TN) * shown, _TPS / (_TPS + _FPS)
    area = [Band(fpr, 0, tpr, color="positive", opacity=0.13)] if whole else []
    curve = [
        *area,
        *_CHANCE,
        Line(fpr, tpr),
        Dot(fpr, tpr, size=2.5),
        Dot(_NOW["fpr"], _NOW["recall"], size=7, hollow=True),
    ]
    base = positive.mean()
    trade = [
        Rule(y0=base, y1=base, color="muted", dash=True),
        Text(0.14, base, ["chance"], color="muted", dy=11),
    ]
    trade += [
        Line(tpr, precision),
        Dot(tpr, precision, size=2.5),
        Dot(_NOW["recall"], _NOW["precision"], size=7, hollow=True),
    ]
    shares = {
        "True positive rate": (TP, TP + FN),
        "False positive rate": (FP, FP + TN),
        "Precision": (TP, TP + FP),
    }
    shares |= {"AUC: pairs in order": (_PAIRS, (TP + FN) * (FP + TN))} if whole else {}
    rows: list[list[Phrase]] = [
        [name, [Slot(a, "count"), " of ", Slot(b, "count")], Slot(a / b, "short", True)]
        for name, (a, b) in shares.items()
    ]
    return [
        [strip],
        [
            _square(
                "ROC",
                "False positive rate",
                "True positive rate",
                curve,
                ["AUC ", Slot(_AUC)] if whole else "",
                "roc",
            ),
            _square("Precision–recall", "Recall", "Precision", trade, "", "precision_recall"),
            Table(["Measure", "Count", "Value"], rows, name="rates", title="At this threshold"),
        ],
    ]


def _dragged(scores: Array, positive: Array) -> list[Scene]:
    heights = np.zeros(len(scores))
    for among, lane in (positive, 1), (~positive, 0):
        heights[among] = lane + 0.17 + np.arange(among.sum()) * 2 % 5 / 6
    cases = Cases("Cases", scores.tolist(), positive.tolist(), heights.tolist())
    numbers = {"TP": TP, "FN": FN, "FP": FP, "TN": TN, "threshold": _CUT, **_NOW, "auc": _AUC}
    flags = [Slot(TP, "count", True), " of ", Slot(TP + FN, "count"), " positives and "]
    flags += [Slot(FP, "count", True), " of ", Slot(FP + TN, "count"), " negatives"]

    def draw() -> Picture:
        caption = [
            [
                "At ",
                Slot(_CUT, "short"),
                " the model flags ",
                flags,
                ". The positive outscores the negative in ",
            ],
            [Slot(_PAIRS, "count", True), " of the ", Slot((TP + FN) * (FP + TN), "count"), " pairs"],
            [", so the AUC is ", Slot(_AUC, bold=True), " at any threshold."],
            When(0.35 - _AUC, " That is well below chance: look for a bug, such as swapped labels."),
        ]
        return Picture(caption, _panels(cases, True), numbers)

    partly = _panels(cases, False)

    def step(flagged: int) -> Picture:
        total = TP + FP
        caption = [
            ["Flagging the top ", Slot(total, "count", True), " ", noun(total, "case"), " takes in ", flags],
            [
                ", which is the point (",
                Slot(_NOW["fpr"], "short"),
                ", ",
                Slot(_NOW["recall"], "short"),
                "). ",
            ],
            ["Each positive moves the curve ", Span("up", color="positive"), ", and each negative to the "],
            [Span("right", color="negative"), "."],
        ]
        return Picture(caption, partly, numbers)

    even, ranks = np.linspace(0.05, 0.95, len(scores)).round(2), np.lexsort((scores, positive)).argsort()
    presets = {
        "Start": scores,
        "Perfect": even[ranks],
        "All tied": 0.5 + 0 * scores,
        "Backwards": (1 - scores).round(12),
        "Squeezed": (0.1 + scores / 3).round(12),
    }
    setup = "Drag any case, or the threshold. Cases at or above it are flagged, and hollow ones are mistakes."
    return [
        Scene(
            "drag",
            setup,
            draw,
            {name: {"scores": each.tolist()} for name, each in presets.items()},
            scores=cases,
            threshold=Grip("Threshold", 0.5, 2.2),
        ),
        Scene(
            "point by point",
            "Lower the threshold past one case at a time, from the highest score down.",
            step,
            scores=cases,
            flagged=Steps("Cases flagged", range(len(scores) + 1), min(5, len(scores))),
        ),
    ]


def _crossing() -> Scene:
    normal, limits = NormalDist(), (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8)
    # Negatives score as a standard normal, and each model's positives as these.
    models = {
        "A": NormalDist(1.2 * np.hypot(1, 2) / np.sqrt(2), 2),
        "B": NormalDist(1.2 * np.hypot(1, 0.5) / np.sqrt(2), 0.5),
    }
    cuts = np.linspace(8, -6, 200)
    fpr, *tprs = (np.array([1 - each.cdf(cut) for cut in cuts]) for each in (normal, *models.values()))
    areas = [np.trapezoid(tpr, fpr) for tpr in tprs]
    lines = [
        Line(fpr, tpr, color=color, dash=dash)
        for tpr, color, dash in zip(tprs, ("c0", "c1"), (False, True), strict=True)
    ]
    names = Text([0.62, 0.32], [0.81, 0.94], list(models), color=["c0", "c1"], bold=True, size=14, dy=4)

    def draw(alarms: float) -> Picture:
        a, b = (1 - each.cdf(normal.inv_cdf(1 - alarms)) for each in models.values())
        now = [
            Rule(alarms, alarms, color="track"),
            *lines,
            Dot(alarms, [a, b], color=["c0", "c1"], size=6, hollow=True),
        ]
        chart = Chart(
            Axis("False positive rate", (0, 1)),
            Axis("True positive rate", (0, 1)),
            [*_CHANCE, *now, names],
            name="crossing",
            title="ROC",
            square=True,
            height=210,
        )
        caption = (
            f"A has an AUC of {number(areas[0], 2)} and B of {number(areas[1], 2)}. Yet if "
            f"{percent(alarms)} false alarms are allowed, A finds **{percent(a)}** of the positives and B "
            f"**{percent(b)}**: choose **{'B' if b > a else 'A'}**."
        )
        found = bars("Positives found", {"Model A": a, "Model B": b}, ["c0", "c1"])
        return Picture(
            say(caption),
            [[chart, found]],
            {"auc_a": areas[0], "auc_b": areas[1], "recall_a": a, "recall_b": b},
        )

    setup = "Two models whose curves cross. Which is better depends on where you will work."
    return Scene("crossing", setup, draw, alarms=Slider("False positive rate", limits, 0.05, percent))


@experiment
def roc(y: Any = None, scores: Any = None, *, positive: Any = None) -> Lab:
    """Drag twenty cases and the threshold, build the curve point by point, and compare curves that cross.

    Args:
        y, scores: Up to 50 cases of your own, with scores from 0 to 1. They are saved with the lab.
        positive: The class that high scores stand for.

    >>> roc([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]).numbers["auc"]
    0.75
    """
    if y is not None and scores is None:
        raise TypeError("Give scores too: one from 0 to 1 for each case in y.")
    y, scores = [1] * 10 + [0] * 10 if y is None else y, _POSITIVES + _NEGATIVES if scores is None else scores
    rows = read_predictions(y, scores, positive=positive, kind="scores")
    if not rows.binary or len(rows) > 50 or not rows.probabilistic or len(np.unique(rows.truth)) < 2:
        raise ValueError(
            "The roc lab takes up to 50 cases of two classes, with scores from 0 to 1. "
            "For anything else, use nbeval.evaluate(y, scores)."
        )
    own = np.asarray(rows.scores, dtype=float)
    own = own if rows.scored == rows.positive else 1 - own
    return Lab("The ROC curve", *_dragged(own, rows.truth == rows.positive), _crossing())
