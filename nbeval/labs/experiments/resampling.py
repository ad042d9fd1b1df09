"""Lesson 7: watch twenty rows being dealt into folds, and drawn into a bootstrap sample."""

from functools import partial

import numpy as np

from nbeval import datasets
from nbeval.core.inference.across_splits import point_632, point_632_plus
from nbeval.core.types import Array
from nbeval.core.wording import listing, percent, plural
from nbeval.labs import Choice, Lab, Picture, Scene, Slider, Steps, experiment, learners
from nbeval.labs.charts import Series, bars, curves, grid, plane, points, regions, rows_at, say, shares
from nbeval.views.chart import Axis, Bar, Chart, Dot, Mark, Text

ROWS, FOLDS = 20, 5
_ALL = np.arange(ROWS)
_ACROSS = Axis("Row", (-0.7, ROWS - 0.3), [(row, str(row)) for row in range(ROWS)], grid=False)
_learn = partial(learners.neighbours, k=3)


def _sample(n: int, gap: float, rng: np.random.Generator) -> tuple[Array, Array]:
    X, y = datasets.noise(n, features=2, seed=rng)
    return X + gap * y[:, None], y


def deal(y: Array, stratified: bool, rng: np.random.Generator) -> tuple[Array, Array]:
    """The order in which rows are dealt, like cards, and the fold that each one lands in."""
    order = rng.permutation(len(y))
    order = order[np.argsort(-y[order], kind="stable")] if stratified else order
    return order, order.argsort() % FOLDS


def _wrong(X: Array, y: Array, folds: Array) -> Array:
    """Whether each row is missed by the model that was trained without its fold."""
    wrong = np.zeros(len(y), dtype=bool)
    for fold in np.unique(folds):
        test = folds == fold
        wrong[test] = _learn(X[~test], y[~test], X[test]) != y[test]
    return wrong


def _model(X: Array, y: Array, test: Array, title: str) -> Chart:
    held = [Dot(*X[test].T, size=11, color="ink", opacity=0.16)]
    wrong = test & (_learn(X[~test], y[~test], X) != y)
    marks = [regions(_learn(X[~test], y[~test], grid(72))), *held, *points(X, y, hollow=wrong, size=5)]
    return plane(title, marks, "test rows have a halo" * bool(test.any()), "model")


def _lanes(y: Array, folds: Array, wrong: Array, tested: int, lit: int | None = None) -> Chart:
    """Each row in the lane of its fold, or above them all while its fold is -1."""
    marks: list[Mark] = [
        Bar(-0.7, ROWS - 0.3, np.arange(FOLDS) - 0.42, np.arange(FOLDS) + 0.42, color="wash")
    ]
    marks += [] if lit is None else [Bar(-0.7, ROWS - 0.3, lit - 0.42, lit + 0.42, color="track")]
    marks += rows_at(_ALL, folds, y, hollow=wrong & (folds >= 0) & (folds < tested), size=6)
    if tested:
        scores = [percent(1 - wrong[folds == fold].mean()) for fold in range(tested)]
        marks.append(Text(ROWS - 0.3, np.arange(tested), scores, anchor="start", dx=8, bold=True))
    names = [(-1, "to deal"), *((fold, f"Fold {fold}") for fold in range(FOLDS))]
    lanes = Axis("", (FOLDS - 0.5, -1.5), names, grid=False)
    return Chart(
        _ACROSS,
        lanes,
        marks,
        name="folds",
        title="Folds",
        note="hollow: wrong",
        height=270,
        span=1.7,
        right=44,
    )


def _k_fold(X: Array, y: Array, rng: np.random.Generator) -> Scene:
    dealt = {stratified: deal(y, stratified, rng) for stratified in (False, True)}
    errors = {stratified: _wrong(X, y, folds) for stratified, (_, folds) in dealt.items()}
    whole, rows = (
        _model(X, y, _ALL < 0, "The final model"),
        plane("The rows", points(X, y, size=5), name="model"),
    )

    def draw(stratified: bool, step: int) -> Picture:
        (order, folds), wrong, fold = dealt[stratified], errors[stratified], step - ROWS - 1
        placed, tested = np.where(order.argsort() < step, folds, -1), int(np.clip(fold + 1, 0, FOLDS))
        positives = np.bincount(folds, y).astype(int).tolist()
        model, estimate = rows, 1 - wrong[folds < tested].mean() if tested else np.nan
        if step == 0:
            caption = (
                f"{ROWS} rows, of which **{y.sum()} are positive** (triangles), wait to be dealt. Press Play."
            )
        elif step < ROWS:
            caption = f"Row **{order[step - 1]}** goes to fold **{folds[order[step - 1]]}**. "
            caption += "The positives are dealt first." if stratified else "The rows were shuffled once."
        elif step == ROWS:
            caption = f"Every row is in one fold. The folds hold **{listing(positives)}** positives."
        elif fold < FOLDS:
            model = _model(X, y, folds == fold, f"Trained without fold {fold}")
            caption = (
                f"A new model trains on the other 16 rows, and gets **{4 - wrong[folds == fold].sum()} of "
                "the 4** "
            )
            caption += f"in fold {fold} right. The mean so far is **{percent(estimate)}**."
        else:
            model = whole
            caption = (
                f"Each row was tested once, and the estimate is **{percent(estimate)}**. The five models are "
            )
            caption += f"thrown away: the one to use is fitted on **all {ROWS} rows**."
        numbers = {"dealt": min(step, ROWS), "tested": tested, "accuracy": estimate}
        numbers |= {"fewest_positives": min(positives), "most_positives": max(positives)}
        return Picture(
            say(caption),
            [[_lanes(y, placed, wrong, tested, fold if 0 <= fold < FOLDS else None), model]],
            numbers,
        )

    def show(step: int) -> str:
        return (
            f"{step} dealt"
            if step <= ROWS
            else f"test {step - ROWS - 1}"
            if step <= ROWS + FOLDS
            else "final fit"
        )

    setup = (
        "The rows are dealt into five folds. Each fold in turn tests a 3-NN that was trained on the others."
    )
    steps = Steps("Step", range(ROWS + FOLDS + 2), show=show)
    return Scene("k-fold", setup, draw, stratified=Choice("Stratified", [False, True]), step=steps)


def _repeated(X: Array, y: Array, rng: np.random.Generator) -> Scene:
    repeats = np.arange(1, 21)
    dealt = [deal(y, True, rng)[1] for _ in repeats]
    wrong = np.array([_wrong(X, y, folds) for folds in dealt])
    scores = 1 - wrong.mean(axis=1)
    means = scores.cumsum() / repeats

    def draw(repeat: int) -> Picture:
        so_far, lines = scores[:repeat], {"mean": Series(np.where(repeats <= repeat, means, np.nan), "c1")}
        dots = [Dot(repeats[:repeat], so_far, color="muted", size=3.5)]
        chart = curves(
            "Estimates",
            Axis("Repeat", (0, 20), grid=False),
            shares("Accuracy", 0.4),
            repeats,
            lines,
            repeat,
            dots,
            height=270,
        )
        caption = (
            f"This deal gives **{percent(so_far[-1])}**. The mean of {plural(repeat, 'deal')} is "
            f"**{percent(means[repeat - 1])}**. "
        )
        caption += "Repeating evens out the luck of the deal, but not the luck of having these 20 rows."
        numbers = {"accuracy": so_far[-1], "running_mean": means[repeat - 1]}
        return Picture(
            say(caption), [[_lanes(y, dealt[repeat - 1], wrong[repeat - 1], FOLDS), chart]], numbers
        )

    return Scene(
        "repeated",
        "The same rows are shuffled and dealt again, stratified.",
        draw,
        repeat=Steps("Repeat", repeats, 20),
    )


def _leave_one_out(X: Array, y: Array) -> Scene:
    wrong = _wrong(X, y, _ALL)

    def draw(row: int) -> Picture:
        done = row >= _ALL
        marks = [
            Bar(row - 0.5, row + 0.5, -0.4, 2.4, color="wash"),
            *rows_at(_ALL, done * (1 + wrong), y, hollow=wrong & done, size=6),
        ]
        lanes = Axis("", (2.5, -0.5), list(enumerate(["to test", "right", "wrong"])), grid=False)
        tally = Chart(_ACROSS, lanes, marks, name="tally", title="One row at a time", height=270, span=1.7)
        right = int((done & ~wrong).sum())
        caption = (
            f"Trained on the other 19 rows, the model gets row {row} "
            f"**{'wrong' if wrong[row] else 'right'}**. "
        )
        caption += f"That makes **{right} of {row + 1}** right, from {plural(row + 1, 'fit')}."
        return Picture(
            say(caption),
            [[tally, _model(X, y, np.equal(_ALL, row), f"Trained without row {row}")]],
            {"accuracy": right / (row + 1)},
        )

    setup = "There are as many folds as rows, so nothing is left to chance, and every row costs a fit."
    return Scene("leave-one-out", setup, draw, row=Steps("Row", _ALL))


def _bootstrap(y: Array, rng: np.random.Generator) -> Scene:
    picks, draws = rng.integers(ROWS, size=ROWS), np.arange(ROWS + 1)
    storeys = np.array([(picks[: index + 1] == row).sum() for index, row in enumerate(picks)])
    seen, usual = np.r_[0, np.cumsum(storeys == 1)] / ROWS, 1 - (1 - 1 / ROWS) ** draws

    def draw(drawn: int) -> Picture:
        left = np.setdiff1d(_ALL, picks[:drawn])
        marks = [
            Bar(-0.7, ROWS - 0.3, -0.42, 0.42, color="wash"),
            *rows_at(left, 0 * left, y[left], hollow=True, size=6),
        ]
        marks += rows_at(picks[:drawn], storeys[:drawn], y[picks[:drawn]], size=6)
        top = max(4, storeys.max())
        times = Axis(
            "Times drawn", (-0.5, top + 0.5), [(k, str(k or "never")) for k in range(top + 1)], grid=False
        )
        bag = Chart(_ACROSS, times, marks, name="bag", title="The sample", height=270, span=1.5)
        lines = {
            "this one": Series(np.where(draws <= drawn, seen, np.nan), "c1"),
            "average": Series(usual, "ink", True),
        }
        chart = curves(
            "Rows drawn at least once",
            Axis("Draws", (0, ROWS), grid=False),
            shares(""),
            draws,
            lines,
            drawn,
            height=270,
        )
        caption = (
            f"After {plural(drawn, 'draw')}, **{ROWS - len(left)} of the {ROWS}** rows are in the sample."
        )
        if drawn == ROWS:
            caption += (
                f" The other **{len(left)}** are out of the bag, and test the model. On average "
                f"**{usual[-1]:.1%}**"
            )
            caption += " are in, which tends to 63.2% as the rows grow many."
        elif drawn:
            caption += (
                f" Row {picks[drawn - 1]} came up{' again' * bool(storeys[drawn - 1] > 1)}, and is put back."
            )
        numbers = {"in_bag": ROWS - len(left), "out_of_bag": len(left), "average_share": usual[drawn]}
        return Picture(say(caption), [[bag, chart]], numbers)

    setup = f"{ROWS} draws with replacement from the {ROWS} rows."
    return Scene("bootstrap", setup, draw, drawn=Steps("Draws", draws, ROWS))


def _point_632(rng: np.random.Generator) -> Scene:
    def study(k: int, gap: float) -> list[float]:
        (X, y), (X_new, y_new) = _sample(60, gap, rng), _sample(300, gap, rng)
        bags = rng.integers(60, size=(8, 60))
        wrong = np.array([learners.neighbours(X[bag], y[bag], X, k) != y for bag in bags])
        apparent = float(np.mean(learners.neighbours(X, y, X, k) != y))
        left_out = wrong[~np.eye(60, dtype=bool)[bags].any(axis=1)].mean()
        truth = np.mean(learners.neighbours(X, y, X_new, k) != y_new)
        return [
            apparent,
            left_out,
            point_632(apparent, left_out),
            point_632_plus(apparent, left_out, 0.5),
            truth,
        ]

    def draw(k: int, signal: str) -> Picture:
        found = np.mean([study(k, {"none": 0, "some": 1, "strong": 2}[signal]) for _ in range(40)], axis=0)
        errors = dict(zip(["Training rows", "Out of bag", ".632", ".632+", "Truth"], found, strict=True))
        caption = (
            f"The true error is **{percent(found[4])}**. The .632 estimate mixes in the training error of "
            f"{percent(found[0])} and says **{percent(found[2])}**. The .632+ estimate trusts it less the "
            f"more the model overfits, and says **{percent(found[3])}**."
        )
        names = ["train_error", "out_of_bag", "point_632", "point_632_plus", "true_error"]
        chart = bars("Error", errors, ["muted", "muted", "c1", "c0", "ink"], 0.6)
        return Picture(say(caption), [[chart]], dict(zip(names, found, strict=True)))

    setup = "Bootstrap estimates of the error of k-NN on 60 rows, averaged over 40 data sets."
    return Scene(
        ".632+",
        setup,
        draw,
        k=Choice("Neighbours", [1, 9]),
        signal=Slider("Signal", ["none", "some", "strong"]),
    )


@experiment
def resampling(*, seed: int = 0) -> Lab:
    """Watch rows being dealt: k-fold, stratified, repeated, leave-one-out, the bootstrap and .632+.

    >>> resampling(stratified=True, step=20).caption
    'Every row is in one fold. The folds hold 1, 1, 1, 1 and 1 positives.'
    """
    rng = np.random.default_rng(seed)
    # One row to each cell of a loose grid, so that none hides another.
    X = rng.permutation(np.c_[_ALL % 5 * 0.44 - 0.88, _ALL // 5 * 0.54 - 0.81]) + rng.uniform(
        -0.13, 0.13, (ROWS, 2)
    )
    y = ((X.sum(axis=1) + rng.normal(0, 0.4, ROWS)).argsort().argsort() >= ROWS - 5).astype(int)
    folding = _k_fold(X, y, rng), _repeated(X, y, rng), _leave_one_out(X, y)
    return Lab("Resampling", *folding, _bootstrap(y, rng), _point_632(rng))
