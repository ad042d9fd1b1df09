"""The `nbeval` command."""

import argparse
import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from nbeval.core.wording import plural
from nbeval.course.delivery import write_course


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="nbeval", description="Classifier evaluation in a notebook.")
    course = parser.add_subparsers(dest="command", required=True).add_parser(
        "course",
        help="write the course's notebooks into a folder",
        description="Write the course's notebooks into a folder. A file that is already there is left alone.",
    )
    course.add_argument("folder", metavar="DIR", type=Path, help="the folder, which is made if need be")
    course.add_argument("--solutions", action="store_true", help="add the solved lessons, in DIR/solutions")
    course.add_argument("--open", action="store_true", help="then start JupyterLab on the index page")
    course.add_argument(
        "--colab",
        metavar="URL",
        help="start each notebook by installing nbeval from this git or wheel address",
    )
    options = parser.parse_args(arguments)
    folder = options.folder.expanduser()
    try:
        written = write_course(folder, options.solutions, options.colab)
    except ValueError as error:
        course.error(str(error))
    except OSError as error:
        course.error(f"DIR must be a folder that you can write to. {error.filename}: {error.strerror}.")

    print(f"Wrote {plural(sum(written.values()), 'notebook')} to {folder}.")
    if kept := len(written) - sum(written.values()):
        print(f"Kept {plural(kept, 'notebook')} already there. For a fresh copy of one, move it away first.")
    if not options.open:
        print(f"Start with {folder / 'index.ipynb'}.")
        return 0
    if find_spec("jupyterlab") is None:
        course.error("--open needs JupyterLab. Install it with: python -m pip install jupyterlab")
    return _open_index(folder)


def _open_index(folder: Path) -> int:
    # Containers often have no user but root, whom JupyterLab turns away unless told.
    as_root = ["--allow-root"] if os.name == "posix" and os.geteuid() == 0 else []
    index = str(folder.resolve() / "index.ipynb")
    with subprocess.Popen([sys.executable, "-m", "jupyterlab", *as_root, index], cwd=folder) as lab:
        while lab.poll() is None:
            # Ctrl-C is for JupyterLab, which asks before it stops.
            with suppress(KeyboardInterrupt):
                lab.wait()
    return lab.returncode
