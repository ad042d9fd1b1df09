"""Writing the course into a student's folder."""

import re
from pathlib import Path

from nbeval.course.source import as_text, new_cell, sources

# None of these characters means anything to a shell inside double quotes, or to IPython.
_ADDRESS = re.compile(r"[\w@%+=:,./~#?&-]+")


def install_line(address: str) -> str:
    """The cell that installs nbeval from a git repository or a wheel.

    >>> install_line("https://example.org/nbeval.git@v1")
    '%pip install --quiet "git+https://example.org/nbeval.git@v1"'
    """
    wheel = re.match(r"(https?://|/)[^?#]+\.whl($|[?#])", address)
    repository = re.match(r"(git\+\w+|https?)://\w", address)
    if not (_ADDRESS.fullmatch(address) and (wheel or repository)):
        raise ValueError(
            "--colab takes the address of a git repository (https://HOST/nbeval.git) or of a wheel "
            f"(https://HOST/nbeval-VERSION-py3-none-any.whl), with no spaces or quotes, not {address!r}."
        )
    prefix = "" if wheel or address.startswith("git+") else "git+"
    return f'%pip install --quiet "{prefix}{address}"'


def write_course(folder: Path, solutions: bool = False, colab: str | None = None) -> dict[Path, bool]:
    """Write each notebook that isn't there yet, and tell for each one whether it was written.

    They have no outputs, so a student predicts before seeing, and never takes a picture for a widget.
    """
    install = [] if colab is None else [new_cell("code", install_line(colab), "install")]
    written = {}
    for source in sources():
        for solved in (False, True) if solutions and source.has_exercises else (False,):
            notebook, path = source.notebook(solved), folder / source.path(solved)
            text = as_text(notebook | {"cells": install + notebook["cells"]})
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                with path.open("x", encoding="utf-8", newline="\n") as file:
                    file.write(text)
                written[path] = True
            except FileExistsError:
                written[path] = False
    return written
