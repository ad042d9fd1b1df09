"""The line of Python that reproduces a result's state, as `js/src/hosts/Menu.tsx` offers it."""

import ast
import re
import sys
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple


class Code(NamedTuple):
    parts: list[tuple[str, str | None]]
    """The line in pieces. One that spells out a part of the state has its name, for a browser to rewrite."""
    state: Mapping[str, Any]
    """The state that the line was written for."""


def code(line: str, state: Mapping[str, Any], result: object) -> Code:
    """A line that starts with a stand-in for the result's name, in the user's own name for it.

    >>> code("report.threshold = 0.3", {"threshold": 0.3}, object()).parts
    [('report.threshold = ', None), ('0.3', 'threshold'), ('', None)]
    """
    if not line:
        return Code([], {})
    tree, source = ast.parse(line), line.encode()
    start = re.match(r"(?!nbeval\.)\w+(?=[.\[])", line)
    stand_in = start and start[0]
    name = _name_of(result, stand_in)
    edits: list[tuple[ast.expr, str | None, str | None]] = [
        (node, name, None) for node in ast.walk(tree) if isinstance(node, ast.Name) and node.id == stand_in
    ]
    for key, node in _settings(tree):
        # Another tab has other controls, so no new value for `tab` alone would be right.
        if (
            key != "tab"
            and key in state
            and ast.unparse(node).replace("float('inf')", "inf") == repr(state[key])
        ):
            edits.append((node, None, key))
    parts: list[tuple[str, str | None]] = []
    done, text = 0, ""
    for node, new, setting in sorted(edits, key=lambda edit: edit[0].col_offset):
        text += source[done : node.col_offset].decode()
        old, done = source[node.col_offset : node.end_col_offset].decode(), node.end_col_offset or 0
        if setting is None:
            text += new or old
        else:
            parts += [(text, None), (old, setting)]
            text = ""
    return Code([*parts, (text + source[done:].decode(), None)], dict(state))


def _settings(tree: ast.AST) -> Iterator[tuple[str, ast.expr]]:
    """Each `name=value` and `result.name = value`."""
    for node in ast.walk(tree):
        if isinstance(node, ast.keyword) and node.arg:
            yield node.arg, node.value
        elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Attribute):
            yield node.targets[0].attr, node.value


def _name_of(result: object, usual: str | None) -> str | None:
    """The variable that holds a result in the notebook or script. IPython's `_` and `_7` don't last."""
    held = list(vars(sys.modules["__main__"]).items())
    names = [name for name, value in held if value is result and not name.startswith("_")]
    return usual if usual in names or not names else names[0]
