"""Writes docs/api.md from the docstrings: `python -m docs.reference`."""

import importlib
import inspect
import re
from functools import cached_property
from pathlib import Path

import nbeval
from nbeval.core.measures import MEASURES

FILE = Path(__file__).parent / "api.md"
SECTIONS = {
    "One test set": [
        *("evaluate", "evaluate_model", "from_counts", "Report", "results.explorer.ThresholdReport"),
        *("results.matrix.MatrixReport", "results.choice.Choice", "results.slices.Slices"),
        *("results.facets.Costs", "results.facets.Calibration", "Estimate", "Counts", "measure"),
    ],
    "Cross-validation": ["cross_validate", "from_folds", "CrossValidation", "results.study.Study"],
    "Comparison": ["compare", "results.comparison.Comparison", "rank", "results.rank.Ranking"],
    "Selection": [
        *("select", "results.selection.Selection", "learning_curve", "results.learning_curve.LearningCurve"),
        *("bias_variance", "results.bias_variance.BiasVariance", "diversity", "results.diversity.Diversity"),
        *("holdout", "results.holdout.SealedTest"),
    ],
    "Every result": ["results.base.Result", "save_html", "set_output", "labs.lab.Lab"],
}
MODULES = {"stats": "Intervals and tests", "datasets": "Data sets"}


def find(path):
    module, _, name = f"nbeval.{path}".rpartition(".")
    return getattr(importlib.import_module(module), name)


def signature(function):
    """Without annotations, whose text differs between versions of Python and numpy."""
    given = inspect.signature(function).parameters.values()
    bare = [each.replace(annotation=each.empty) for each in given if each.name != "self"]
    return str(inspect.Signature(bare))


def prose(thing):
    blocks = []
    for block in inspect.cleandoc(thing.__doc__ or "").split("\n\n"):
        if block.startswith(">>>"):
            block = f"```pycon\n{block}\n```"
        elif block.startswith(("Args:", "Attributes:")):
            block = re.sub(r"\n {8}", " ", block).partition("\n")[2]
            block = re.sub(r"(?m)^ {4}([*\w, ]+):", r"- `\1`:", block)
        blocks.append(block)
    return "\n\n".join(blocks)


def entry(thing, prefix):
    if not inspect.isclass(thing):
        return [f"### `{prefix}{thing.__name__}{signature(thing)}`", prose(thing)]
    parts = [f"### `{thing.__name__}`", prose(thing)]
    for name, member in vars(thing).items():
        attribute = isinstance(member, property | cached_property)
        if not name.startswith("_") and (attribute or inspect.isfunction(member)):
            parts += [f"#### `.{name}{'' if attribute else signature(member)}`", prose(member)]
    return parts


def measures():
    lines = ["| Name | Measure | Formula | Better |", "|---|---|---|---|"]
    for each in MEASURES.values():
        formula = getattr(each, "formula", "from the scores")
        lines.append(
            f"| `{each.name}` | {each.title} | {formula} | {'high' if each.higher_is_better else 'low'} |"
        )
    return "\n".join(lines)


def render():
    parts = ["# API reference", "This page is written from the docstrings by `make docs`."]
    parts += ["## Measures", measures()]
    parts.append(
        "`fbeta` takes `beta=` and `top_k_accuracy` takes `k=`. A name can also carry its parameter or "
        "average: `f2`, `top_3_accuracy`, `f1_weighted`. The usual aliases work, such as `sensitivity`, "
        "`tpr`, `ppv` and `auc`."
    )
    parts += ["## Plain numbers: `nbeval.metrics`", prose(nbeval.metrics)]
    for name in "roc_auc", "fbeta", "top_k_accuracy", "confusion_matrix", "threshold_counts":
        parts += entry(getattr(nbeval.metrics, name), "metrics.")
    for title, paths in SECTIONS.items():
        parts += [f"## {title}", *(part for path in paths for part in entry(find(path), "nbeval."))]
    for name, title in MODULES.items():
        module = getattr(nbeval, name)
        parts += [f"## {title}: `nbeval.{name}`", prose(module)]
        own = [
            key for key, value in vars(module).items() if getattr(value, "__module__", "") == module.__name__
        ]
        for key in getattr(module, "__all__", own):
            parts += [] if key.startswith("_") else entry(getattr(module, key), f"{name}.")
    return "\n\n".join(filter(None, parts)) + "\n"


if __name__ == "__main__":
    FILE.write_text(render(), encoding="utf-8")
