"""The line magics. Each one calls the function of the same name, with Python expressions as arguments."""

import ast
import sys
from collections.abc import Callable
from typing import Any

from IPython.core.error import UsageError
from IPython.core.magic import needs_local_scope, no_var_expand

import nbeval

_FUNCTIONS = {
    "evaluate": "evaluate",
    "cv": "cross_validate",
    "compare": "compare",
}
_HELP = """nbeval {version}: classifier evaluation that you can handle

  %evaluate y scores          one test set, from labels, scores or a matrix of scores
  %evaluate model X y         the same, from a fitted model
  %cv model X y cv=10         cross-validation, fold by fold
  %compare reports            is one model really better? Takes {{name: report}} or a %cv result
  %lab roc                    an experiment from the course; %lab alone lists them

Arguments are Python expressions, with keywords such as positive="fraud". Each magic returns
its result, so `report = %evaluate y scores` keeps it. For more, see help(nbeval.evaluate)."""


def load(shell: Any) -> None:
    for magic, function in _FUNCTIONS.items():
        shell.register_magic_function(_line_magic(shell, function), "line", magic)
    shell.register_magic_function(_lab_magic(shell), "line", "lab")
    shell.register_magic_function(_help, "line", "nbeval")
    shell.user_ns.setdefault("nbeval", sys.modules["nbeval"])


def _help(line: str) -> None:
    """List nbeval's magics."""
    print(_HELP.format(version=nbeval.__version__))


def _line_magic(shell: Any, function: str) -> Callable[..., Any]:
    def magic(line: str, local_ns: dict[str, Any] | None = None) -> Any:
        args, keywords = _evaluate_arguments(line, shell.user_ns | (local_ns or {}))
        if not args and not keywords:
            raise UsageError(_HELP.format(version=nbeval.__version__))
        from_model = function == "evaluate" and hasattr(args[0] if args else keywords.get("model"), "predict")
        if function == "compare":
            args = _named(args, split_arguments(line))
        return getattr(nbeval, "evaluate_model" if from_model else function)(*args, **keywords)

    magic.__doc__ = f"Call nbeval.{function} with the Python expressions on this line. See %nbeval."
    # Without no_var_expand, IPython would take the braces of a dict for a template.
    return no_var_expand(needs_local_scope(magic))


def _named(args: tuple[Any, ...], texts: list[str]) -> tuple[Any, ...]:
    """For `%compare forest logistic`, the results under the names of their variables."""
    names = texts[: len(args)]
    results = all(hasattr(each, "to_html") and len(getattr(each, "models", [])) < 2 for each in args)
    if results and len(set(names)) == len(args) > 1 and all(name.isidentifier() for name in names):
        return (dict(zip(names, args, strict=True)),)
    return args


def _lab_magic(shell: Any) -> Callable[..., Any]:
    def magic(line: str, local_ns: dict[str, Any] | None = None) -> Any:
        """Open a lab by name, with any keywords. With no name, list the labs."""
        name, _, rest = line.partition("#")[0].strip().partition(" ")
        if not name:
            return nbeval.labs.gallery()
        args, keywords = _evaluate_arguments(rest, shell.user_ns | (local_ns or {}))
        return nbeval.labs.find(name.strip("'\""))(*args, **keywords)

    return no_var_expand(needs_local_scope(magic))


def _evaluate_arguments(line: str, names: dict[str, Any]) -> tuple[tuple[Any, ...], dict[str, Any]]:
    call = compile(f"__collect__({', '.join(split_arguments(line))})", "<magic>", "eval")
    return eval(call, names | {"__collect__": lambda *args, **keywords: (args, keywords)})


def split_arguments(line: str) -> list[str]:
    """A line as arguments, which spaces or commas separate.

    >>> split_arguments('df.y == "a b" proba[:, 1] [0, 1], positive = -1  # comment')
    ['df.y == "a b"', 'proba[:, 1]', '[0, 1]', 'positive = -1']
    """
    pieces = _pieces(line)
    arguments = []
    while pieces:
        # Take the most pieces that read as one argument. A bracket or sign after a space starts a new one.
        ends = [end for end in range(len(pieces), 0, -1) if _is_argument(pieces[:end])]
        if not ends:
            raise UsageError(f"This is not a Python expression: {' '.join(pieces)}")
        arguments.append(" ".join(pieces[: ends[0]]).removesuffix(",").strip())
        pieces = pieces[ends[0] :]
    return [argument for argument in arguments if argument]


def _pieces(line: str) -> list[str]:
    """The line cut at spaces and after commas, outside brackets and quotes."""
    pieces, depth, quote, escaped = [""], 0, "", False
    for letter in line:
        if quote:
            quote, escaped = "" if letter == quote and not escaped else quote, letter == "\\" and not escaped
        elif letter in "#;":
            break
        elif letter in "'\"":
            quote = letter
        else:
            depth += (letter in "([{") - (letter in ")]}")
        pieces[-1] += letter
        if not quote and depth == 0 and (letter.isspace() or letter == ","):
            pieces.append("")
    return [piece.strip() for piece in pieces if piece.strip()]


def _is_argument(pieces: list[str]) -> bool:
    for count, piece in enumerate(pieces[1:], start=1):
        opens = piece[0] in "([" or (piece[0] in "-+~*" and piece.strip("-+~*") != "")
        if opens and _parses(pieces[:count]):
            return False
    return pieces == [","] or _parses(pieces)


def _parses(pieces: list[str]) -> bool:
    try:
        call = ast.parse(f"f({' '.join(pieces)})", mode="eval").body
    except SyntaxError:
        return False
    return isinstance(call, ast.Call) and len(call.args) + len(call.keywords) == 1
