"""Loading, each time in a fresh Python. Every figure includes starting IPython, which anywidget needs too."""

import subprocess
import sys
from functools import partial

from benchmarks.harness import Row

SHELL = "from IPython import InteractiveShell; InteractiveShell.instance().run_cell({!r}).raise_error()"


def run_fresh(cell):
    return subprocess.run([sys.executable, "-c", SHELL.format(cell)], check=True).returncode


ROWS = [
    Row(
        "`%load_ext nbeval`",
        tuple,
        partial(run_fresh, "%load_ext nbeval"),
        {"skore": partial(run_fresh, "import skore")},
        floor=("numpy with anywidget", partial(run_fresh, "import numpy, anywidget")),
        within=1.5,
    )
]
