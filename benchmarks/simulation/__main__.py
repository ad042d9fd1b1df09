"""python -m benchmarks.simulation [part ...]: prints the tables of docs/methods.md, and fails on a miss."""

import argparse
import sys
from functools import partial

from benchmarks.simulation import across_splits, one_test_set, selection
from benchmarks.simulation.worlds import MANY_CLASSES, TWO_CLASSES

PARTS = {
    "two": (partial(one_test_set.intervals, TWO_CLASSES), 100),
    "many": (partial(one_test_set.intervals, MANY_CLASSES), 60),
    "paired": (one_test_set.paired_tests, 100),
    "cv": (across_splits.cross_validation, 40),
    "rank": (across_splits.across_data_sets, 300),
    "selection": (selection.winners, 20),
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", help=f"any of: {', '.join(PARTS)}")
parser.add_argument("--share", type=float, default=1, help="the share of the usual repeats to run")
parser.add_argument("--seed", type=int, default=0)
options = parser.parse_args()

misses = []
for name in options.parts or PARTS:
    simulate, repeats = PARTS[name]
    for tally in simulate(max(1, round(repeats * options.share)), options.seed):
        print(tally, end="\n\n", flush=True)
        misses += tally.misses()
sys.exit("\n".join(["Missed:", *misses]) if misses else 0)
