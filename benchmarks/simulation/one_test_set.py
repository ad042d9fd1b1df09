"""Intervals and paired tests on one test set."""

import math
from dataclasses import replace
from itertools import product

import numpy as np

from benchmarks.simulation.tally import Tally
from benchmarks.simulation.worlds import FIVE_POSITIVES, MANY_CLASSES, POPULATION, SIZES, SKILLS, TWO_CLASSES
from nbeval.core.inference.paired import pair_test
from nbeval.core.measures import find_measure, measure


def own_accuracy(y_true, y_pred, sample_weight=None):
    right = y_true == y_pred
    return right.mean() if sample_weight is None else right @ sample_weight / sample_weight.sum()


OWN = measure(own_accuracy, name="a function of your own")
# The measures left out are one of these turned round: the false positive rate is 1 - specificity, and so on.
BINARY = "accuracy recall specificity precision npv f1 f2 balanced_accuracy mcc kappa lr_positive lr_negative"
MANY = "accuracy recall precision f1 f1_weighted mcc kappa top_2_accuracy roc_auc_micro"
SCORED = " roc_auc average_precision brier log_loss"
PAIRED = "accuracy recall precision f1 mcc" + SCORED


def _measures(names, own):
    return {name: find_measure(name) for name in names.split()} | ({OWN.name: OWN} if own else {})


def _test_sets(worlds, measures, repeats, seed):
    """Each test set of the grid, with the true value of every measure for each model."""
    for index, world, skill in [(i, each, skill) for i, each in enumerate(worlds) for skill in each.skills]:
        random = np.random.default_rng([seed, index, len(world.shares), round(skill * 100)])
        population = world.sample(random, POPULATION * 2 // len(world.shares), skill)
        true = {
            (model, name): each.value(population[model])
            for model in ("a", "weak")
            for name, each in measures.items()
        }
        for size, repeat in product(SIZES, range(repeats)):
            # A function of rows is called thousands of times for each interval, so it sees every third set.
            chosen = {name: each for name, each in measures.items() if each is not OWN or repeat % 3 == 0}
            yield (size, world.name), world.sample(random, size, skill), chosen, true


def intervals(worlds, repeats, seed):
    binary = worlds is TWO_CLASSES
    covered = Tally(f"Coverage, {'two' if binary else 'many'} classes", at_least=0.93)
    measures = _measures((BINARY if binary else MANY) + SCORED, own=binary)
    for place, models, chosen, true in _test_sets(worlds, measures, repeats, seed):
        estimates = [(name, name, each.estimate(models["a"])) for name, each in chosen.items()]
        if binary:
            textbook = measures["roc_auc"].estimate(models["a"], method="delong")
            estimates.append(("(roc_auc by textbook DeLong)", "roc_auc", textbook))
        for label, name, estimate in estimates:
            if not math.isnan(estimate.value):  # a value with no interval counts as a miss
                covered.add(label, *place, outcome=estimate.low <= true["a", name] <= estimate.high)
    return [covered]


def paired_tests(repeats, seed):
    alarms = Tally("False alarms", at_most=0.07)
    covered, found = Tally("Coverage of a difference", at_least=0.93), Tally("Real differences found")
    parts = (
        (TWO_CLASSES, PAIRED, ""),
        ([FIVE_POSITIVES], "roc_auc", ", 5 positives"),
        ([replace(MANY_CLASSES[0], skills=SKILLS)], "f1 roc_auc", ", macro of 4 classes"),
    )
    for worlds, names, suffix in parts:
        measures = _measures(names, own=worlds is TWO_CLASSES)
        for place, models, chosen, true in _test_sets(worlds, measures, repeats, seed + 1):
            tests = [(name + suffix, name, None) for name in chosen]
            if models["a"].binary and models["a"].groups is None:
                tests.append((f"(roc_auc by textbook DeLong{suffix})", "roc_auc", "delong"))
            place = place[:1] if suffix else place
            for label, name, which in tests:
                if any(math.isnan(measures[name].value(rows)) for rows in models.values()):
                    continue
                test = pair_test(models, measures[name], test=which)
                null, real = test("a", "b"), test("a", "weak")
                if not math.isnan(null.p_value):  # with one row in a class, there is no test
                    low, high = real.difference.interval
                    alarms.add(label, *place, outcome=null.p_value < 0.05)
                    covered.add(label, *place, outcome=low <= true["a", name] - true["weak", name] <= high)
                    found.add(label, *place, outcome=real.p_value < 0.05)
    return alarms, covered, found
