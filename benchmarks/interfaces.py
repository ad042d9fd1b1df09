"""Every kind of result through every interface, on small and large input, with the slowest first.

    python -m benchmarks.interfaces            # every case
    python -m benchmarks.interfaces compare    # the cases with this word

Each interface gets a fresh result, so none profits from what another worked out, and its time leaves out
that of the call. The last column says whether a bootstrap ran before the widget was ready.
"""

import json
from collections.abc import Callable, Iterator
from functools import cache, partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from unittest.mock import patch

import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from sklearn.naive_bayes import GaussianNB

import nbeval
from benchmarks.harness import Clock, command_line, figure, print_line
from benchmarks.inputs import details, labelled, probabilities, scored
from nbeval.core.bootstrap import Resampler

GRID = {"var_smoothing": np.logspace(-9, 0, 5)}
TEST_SET, TRAINING_SET = (1000, 10**6), (300, 30_000)


class Case(NamedTuple):
    name: str
    input: Callable[[int], tuple[Any, ...]]
    call: Callable[..., Any]
    sizes: tuple[int, ...] = TEST_SET
    detailed: bool = True
    """Whether to try the largest size with weights and groups too."""


def rivals(rows, models):
    truth, scores = scored(rows)
    return truth, 0.8 * scores + 0.2 * np.random.default_rng(2).random((models, rows))


def of_reports(function):
    return lambda truth, each, **more: function(
        {f"model {index}": nbeval.evaluate(truth, scores, **more) for index, scores in enumerate(each)}
    )


def learning(rows):
    truth, _ = scored(rows)
    return GaussianNB(), np.random.default_rng(3).normal(size=(rows, 5)) + truth[:, None] / 2, truth


def sealed(model, X, y, **more):
    train, test = nbeval.holdout(X, y, **more)
    test.evaluate(model.fit(*train))
    return test


def table(rows):
    import pandas as pd

    scores = np.random.default_rng(0).random((rows, 20)) + np.arange(20) / 50
    return (pd.DataFrame(scores).add_prefix("model "),)


def of_report(method, *arguments, **keywords):
    return lambda *given, **more: getattr(nbeval.evaluate(*given, **more), method)(*arguments, **keywords)


def slices(truth, scores, **more):
    return nbeval.evaluate(truth, scores, **more).by(np.arange(len(truth)) % 200, bins=200)


def magic(name, line=""):
    """A line magic, as a function of its arguments."""

    def call(*arguments, **keywords):
        names = {f"given{index}": each for index, each in enumerate(arguments)}
        shell().push(names | keywords)
        return shell().run_line_magic(name, " ".join([*names, *(f"{key}={key}" for key in keywords), line]))

    return call


@cache
def shell():
    made = InteractiveShell.instance()
    made.extension_manager.load_extension("nbeval")
    return made


CASES = [
    Case("report", scored, nbeval.evaluate),
    Case("%evaluate", scored, magic("evaluate"), detailed=False),
    Case("choice", scored, of_report("choose_threshold", "f1")),
    Case("costs", scored, of_report("costs", {"fp": 1, "fn": 20})),
    Case("calibration", scored, of_report("calibration")),
    Case("200 slices", scored, slices),
    Case("10 classes", partial(labelled, classes=10), nbeval.evaluate),
    Case("10 classes, scores", partial(probabilities, classes=10), nbeval.evaluate, (1000, 10**5)),
    Case("1,000 classes", partial(labelled, classes=1000), nbeval.evaluate, (10**4, 10**6)),
    Case("compare 2", partial(rivals, models=2), of_reports(nbeval.compare)),
    Case("%compare 2", partial(rivals, models=2), of_reports(magic("compare")), (1000,), False),
    Case("compare 20", partial(rivals, models=20), of_reports(nbeval.compare), (1000, 10**5)),
    Case("diversity of 5", partial(rivals, models=5), of_reports(nbeval.diversity), (1000, 10**5)),
    Case("rank 20", table, nbeval.rank, (10, 1000), False),
    Case("cv", learning, nbeval.cross_validate, TRAINING_SET),
    Case("%cv", learning, magic("cv"), (300,), False),
    Case("cv 10x10", learning, partial(nbeval.cross_validate, cv=10, repeats=10), TRAINING_SET),
    Case("cv leave-one-out", learning, partial(nbeval.cross_validate, cv="loo"), (300,), False),
    Case("select", learning, partial(nbeval.select, grid=GRID, metric="f1"), TRAINING_SET),
    Case("learning_curve", learning, nbeval.learning_curve, TRAINING_SET),
    Case("bias_variance", learning, nbeval.bias_variance, TRAINING_SET),
    Case("holdout", learning, sealed),
]


def widget(result):
    shown = result.widget()
    json.dumps(shown.get_state())
    shown.close()


def page(result):
    with TemporaryDirectory() as folder:
        result.to_html(Path(folder) / "page.html")


INTERFACES = {
    "repr": repr,
    "widget": widget,
    "plot": lambda result: result.plot().savefig(BytesIO(), format="png"),
    "to_frame": lambda result: result.to_frame(),
    "to_html": page,
}


def timed(clock: Clock, call: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
    start = clock()
    result = call(*arguments)
    return clock() - start, result


def resamples_first(make: Callable[[], Any]) -> bool:
    with patch.object(Resampler, "half_rows", autospec=True, side_effect=Resampler.half_rows) as drawn:
        widget(make())
    return drawn.called


def measure_case(case: Case, clock: Clock) -> Iterator[tuple[list[float], str, bool]]:
    for rows, detailed in [
        *((rows, False) for rows in case.sizes),
        *[(case.sizes[-1], True)] * case.detailed,
    ]:
        make = partial(case.call, *case.input(rows), **(details(rows) if detailed else {}))
        early, calls, uses = resamples_first(make), [], []
        for use in INTERFACES.values():
            if rows == case.sizes[0] and not detailed:
                use(make())  # which loads libraries and fonts
            seconds, result = timed(clock, make)
            calls.append(seconds)
            uses.append(timed(clock, use, result)[0])
        yield [min(calls), *uses], f"{case.name}, {rows:,} rows" + ", weights and groups" * detailed, early


def main() -> None:
    options = command_line("benchmarks.interfaces").parse_args()
    cases = [case for case in CASES if all(word in case.name for word in options.words)]
    lines = [line for case in cases for line in measure_case(case, options.clock)]
    print_line("Milliseconds for", "the call", *INTERFACES, "Bootstrap first", header=True)
    for times, name, early in sorted(lines, key=lambda line: -max(line[0])):
        print_line(name, *(figure(1000 * seconds) for seconds in times), "yes" if early else "no")


if __name__ == "__main__":
    main()
