"""The magics, in a real IPython shell."""

import subprocess
import sys

import pytest
from IPython.core.error import UsageError
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import nbeval

SET_UP = """
%load_ext nbeval
import numpy as np, pandas as pd
from sklearn.linear_model import LogisticRegression

y, s = np.array([0, 1, 1, 0, 1]), np.array([0.1, 0.9, 0.4, 0.6, 0.7])
X, proba = s[:, None], np.c_[1 - s, s]
df = pd.DataFrame({"true class": np.where(y, "a b", "#c"), "p": s})
model, options, cut = LogisticRegression().fit(X, y), {"threshold": 0.3}, 0.3
"""


@pytest.fixture(scope="module")
def run():
    main = sys.modules["__main__"]
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))

    def run(cell):
        shell.run_cell(cell, silent=True).raise_error()
        return shell.user_ns.get("result")

    run(SET_UP)
    yield run
    InteractiveShell.clear_instance()
    sys.modules["__main__"] = main


@pytest.mark.parametrize(
    ("line", "call"),
    [
        ("y s", "evaluate(y, s)"),
        ("y, s", "evaluate(y, s)"),
        ("y,s,threshold=0.3", "evaluate(y, s, threshold=0.3)"),
        ("y  proba[:, 1]  threshold = cut  # a comment", "evaluate(y, s, threshold=0.3)"),
        ("y s **options", "evaluate(y, s, threshold=0.3)"),
        ("y s **{'threshold': cut}", "evaluate(y, s, threshold=0.3)"),
        ("y 1 - s", "evaluate(y, 1 - s)"),
        ("y -s threshold=-0.8", "evaluate(y, -s, threshold=-0.8)"),
        ("y (s > 0.3)", "evaluate(y, s > 0.3)"),
        ("y == 0 s >= cut", "evaluate(y == 0, s >= 0.3)"),
        ("y [float(v > cut) for v in s]", "evaluate(y, s > 0.3)"),
        ("[0, 1, 1] [0.2, 0.3, 0.9]", "evaluate([0, 1, 1], [0.2, 0.3, 0.9])"),
        ("df['true class'] df.p positive='#c'", "evaluate(y, s, positive=0).one_vs_rest(0)"),
        ("y s weights=y + 1", "evaluate(y, s, weights=y + 1)"),
        ("y_true=y predictions=s", "evaluate(y, s)"),
        ("model X y=y", "evaluate_model(model, X, y)"),
        ("y s;", "evaluate(y, s)"),
        ("model X y", "evaluate_model(model, X, y)"),
        ("model X y threshold=0.6", "evaluate_model(model, X, y, threshold=0.6)"),
        ("y model.predict_proba(X)[:, 1]", "evaluate_model(model, X, y)"),
    ],
)
def test_evaluate_returns_what_the_function_does(run, line, call):
    found, expected = run(f"result = %evaluate {line}"), run(f"result = nbeval.{call}")
    assert isinstance(found, nbeval.Report)
    assert (found.counts, found.threshold) == (expected.counts, expected.threshold)


def test_it_sees_a_functions_own_variables(run):
    cell = "def f(s):\n    report = %evaluate y [v for v in s]\n    return report\nresult = f(y)"
    assert run(cell)["accuracy"].value == 1


@pytest.mark.parametrize(
    ("line", "error", "message"),
    [
        ("", UsageError, "%evaluate y scores"),
        ("y s[", UsageError, r"not a Python expression: s\["),
        ("y scroes", NameError, "scroes"),
        ("y model", TypeError, "evaluate_model"),
        ("s y", ValueError, "swapped"),
    ],
)
def test_mistakes(run, line, error, message):
    with pytest.raises(error, match=message):
        run(f"%evaluate {line}")


def test_help_lists_every_magic(run, capsys):
    run("%nbeval")
    printed = capsys.readouterr().out
    assert all(magic in printed for magic in ("%evaluate", "%cv", "%compare", "%lab"))


FRESH = """
import sys
from IPython import InteractiveShell

shell = InteractiveShell.instance()
shell.run_cell("pass")
before = set(shell.user_ns)
shell.run_cell("%load_ext nbeval").raise_error()
print(*(set(shell.user_ns) - before))
shell.run_cell("report = %evaluate [0, 1, 1] [0.2, 0.4, 0.9]\\nreport['auc'].interval").raise_error()
print("heavy:", *({"sklearn", "scipy", "pandas", "matplotlib"} & set(sys.modules)))
"""


def test_loading_binds_one_name_and_imports_nothing_heavy():
    done = subprocess.run([sys.executable, "-c", FRESH], capture_output=True, text=True)
    lines = done.stdout.splitlines()
    assert (lines[0], lines[-1]) == ("nbeval", "heavy:"), done.stderr


def test_compare_names_reports_after_their_variables(run):
    run("good, poor = nbeval.evaluate(y, s), nbeval.evaluate(y, -s)")
    assert run("result = %compare good poor metric='accuracy'").pair == ("good", "poor")
    assert run("result = %compare good good").pair == ("model 1", "model 2")
