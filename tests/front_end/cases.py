"""Cases that pin the logic that exists in both languages. Run it to rewrite js/test/cases.json."""

import json
from pathlib import Path

import numpy as np

import nbeval
from nbeval.core import wording
from nbeval.core.counts import Counts
from nbeval.core.decisions.slices import judge, lag_z
from nbeval.core.formulas import named, spell
from nbeval.core.measures import MEASURES, CountMeasure
from nbeval.views import text
from nbeval.views.explorer import costs
from nbeval.views.outcomes import gauge, reading
from nbeval.views.wire import Shared, pack

FILE = Path(__file__).parents[2] / "js" / "test" / "cases.json"
NUMBERS = [
    0,
    1,
    0.125,
    0.0625,
    0.5,
    0.9996,
    0.99999999,
    4e-4,
    1e-9,
    -0.0004,
    -0.25,
    2.5,
    12.25,
    999.96,
    1234567.5,
]
SPECIAL = [float("nan"), float("inf")]
THRESHOLDS = [0, -0.0, 0.3, 0.305, 1, -12, 1500.5, 1e-4, 2.5e-5, 1e-30, 1e16, 0.999999999, 0.1 + 0.2, -np.inf]


def rounded(value):
    """To ten digits, so that the file is the same on every machine."""
    if isinstance(value, dict):
        return {key: rounded(part) for key, part in value.items()}
    return (
        [rounded(each) for each in value]
        if np.ndim(value)
        else value
        if isinstance(value, str)
        else float(f"{value:.10g}")
    )


def gauges():
    plain = [named(Counts(*cells)) for cells in [(398, 221, 136, 1745), (0, 0, 3, 7), (4, 0, 0, 0)]]
    weighted = named(Counts(3.5, 1.25, 9, 40.5)) | named(Counts(4, 1.5, 70, 51), "squared ")
    for measure in MEASURES.values():
        if isinstance(measure, CountMeasure):
            shown, tree = gauge(measure), measure.formula.tree
            at = [
                [values, rounded(reading(shown, values)), spell(tree, values)]
                for values in (*plain, weighted)
            ]
            yield {"gauge": shown, "text": spell(tree), "at": at}


def explorer():
    report = nbeval.evaluate([0, 1, 0, 1, 1, 0], [-2, -1.5, 0.25, 0.25, 3, 4], weights=[1, 2, 0.5, 1, 4, 1])
    scene, prices, cases = report._scene, Counts(-1, 2, 7, 0), []
    for threshold, side in (-9, 1), (-1.5, 0), (0.1234, 1), (0.25, 1), (3.5, 0), (99, 1):
        values = scene.values(threshold, side, "rank")
        values |= costs.values(values, prices, 0.2)
        scalars = {name: value for name, value in values.items() if not np.ndim(value)}
        cases.append({"threshold": threshold, "flipped": side == 0, "values": rounded(scalars)})
    return {"stored": scene.stored(), "cost": costs.COST, "prices": prices, "cases": cases}


def slices():
    counts = Counts(
        *np.array([(90, 9, 10, 300), (20, 30, 60, 200), (0, 0, 1, 1), (0, 0, 0, 5), (45, 3, 2, 99)]).T
    )
    for name in "f1", "error_rate":
        found = judge(MEASURES[name], counts, counts)
        each = [named(counts.pick(index)) for index in range(5)]
        expected = {"lags": found.lags.tolist(), "order": found.order.tolist(), "low": rounded(found.low)}
        yield {"gauge": gauge(MEASURES[name]), "slices": each, "z": rounded(lag_z(5)), **expected}


REPEATS = [{"gauge": gauge(MEASURES["f1"]), "array": np.arange(3), "odd": [np.inf, None]} for _ in range(2)]
REPEATS[1] |= {"odd": [[]], "other": 1.5}


def render():
    formats = {
        name: [[v, show(v)] for v in NUMBERS + SPECIAL[: 1 + (name != "percent")]]
        for name, show in text.FORMATS.items()
        if name != "text"
    }
    limits = [(0.705, 0.78), (0.9101, 0.9149), (0.5001, 0.5004), (-0.1, 0.2), (np.nan, np.nan)]
    cases = {
        "formats": formats,
        "intervals": [[*pair, text.interval(*pair)] for pair in limits],
        "thresholds": [[value, wording.threshold_text(value)] for value in THRESHOLDS],
        "gauges": list(gauges()),
        "explorer": explorer(),
        "slices": list(slices()),
        "sharing": {"whole": REPEATS, "shared": Shared(REPEATS)},
    }
    return json.dumps(pack(cases), ensure_ascii=False, separators=(",", ":")) + "\n"


if __name__ == "__main__":
    FILE.write_text(render(), encoding="utf-8")
