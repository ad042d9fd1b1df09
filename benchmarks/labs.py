"""Opening each lab in a fresh IPython, imports and widget included. Each should take under 3 seconds."""

from functools import partial

from benchmarks.harness import Row
from benchmarks.startup import run_fresh
from nbeval.labs import LABS

ROWS = [
    Row(f"`%lab {name}`", tuple, partial(run_fresh, f"import nbeval; _ = nbeval.labs.{name}().widget()"))
    for name in LABS
]
