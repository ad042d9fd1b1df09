"""Run the lessons and write notebooks/ with their outputs: `python -m nbeval.course.build [03 07 ...]`."""

import argparse
import os
import re
import sys
from pathlib import Path
from typing import Any

from nbeval.course.source import Notebook, Source, as_text, sources

STATIC = {"NBEVAL_OUTPUT": "static"}
"""The environment of a kernel whose outputs are pictures, with no widgets."""

_NUMBER = re.compile(r"(?<![\w.])(\d+(?:[,_]\d{3})*(?:\.\d+)?(?:e-\d+)?)(%?)")
_NOT_A_FIGURE = re.compile(
    r"\]\(.*?\)|\[\d\d .*?(?=\])|^#.*|[Ll]essons? \d+((, | and | to )\d+)*|\d+ minutes", re.M
)


def run(source: Source) -> tuple[Notebook, Notebook]:
    """The student's notebook and the solved one, from one run. The student's own cells stay unrun."""
    import nbformat
    from nbclient import NotebookClient

    student, solved = source.notebook(), nbformat.from_dict(source.notebook(solved=True))
    if any(cell.kind == "code" for cell in source.cells):
        client = NotebookClient(solved, record_timing=False, store_widget_state=False, coalesce_streams=True)
        client.execute(env=os.environ | STATIC)
    solved["metadata"] = student["metadata"]
    ran = {cell["id"]: cell for cell in solved["cells"]}
    personal = {f"cell-{at}" for at, cell in enumerate(source.cells) if cell.personal}
    student["cells"] = [
        ran[cell["id"]] if cell["cell_type"] == "code" and cell["id"] not in personal else cell
        for cell in student["cells"]
    ]
    return student, solved


def faults(solved: Notebook) -> list[str]:
    """What a writer has to mend in a solved notebook that has been run."""
    printed = ["".join(each.get("text") or each["data"].get("text/plain", "")) for each in _outputs(solved)]
    found = [f"A solution is not accepted: {text}" for text in printed if text.startswith(("Not q", "Not y"))]
    found += [f"An exercise is never checked: {text}" for text in printed if "Still to do" in text]
    found += [f"A cell warns: {each['text']}" for each in _outputs(solved) if each.get("name") == "stderr"]
    texts = [(cell["cell_type"], "".join(cell["source"])) for cell in solved["cells"]]
    # A quiz question makes up its own figures.
    prose = [text for kind, text in texts if kind == "markdown" and not text.startswith("**Question")]
    code = [text for kind, text in texts if kind == "code"]
    if code and (loose := unbacked("\n".join(prose), "\n".join(code + printed))):
        found.append(f"No cell prints or asserts {', '.join(loose)}")
    return found


def unbacked(prose: str, evidence: str) -> list[str]:
    """The figures in some prose, other than whole numbers up to 10, that no figure in the evidence rounds to.

    >>> unbacked("Lesson 12 found 67% of 1,200 rows, or 0.7, in 3 of 45 runs.", "0.667 1200")
    ['45']
    """
    known = {value for digits, sign in _NUMBER.findall(evidence) for value in _readings(digits, sign)}
    loose = []
    for digits, sign in _NUMBER.findall(_NOT_A_FIGURE.sub("", prose)):
        value = _readings(digits, sign)[-1]
        room = 0.5001 * 10.0 ** -(len(digits.partition(".")[2]) + 2 * bool(sign))
        small = not sign and digits.isdigit() and value <= 10
        if not small and all(abs(value - each) > room for each in known):
            loose.append(digits + sign)
    return list(dict.fromkeys(loose))


def _readings(digits: str, sign: str) -> list[float]:
    value = float(digits.replace(",", "_"))
    return [value, value / 100] if sign else [value]


def _outputs(notebook: Notebook) -> list[dict[str, Any]]:
    return [output for cell in notebook["cells"] for output in cell.get("outputs", [])]


def main() -> None:
    parser = argparse.ArgumentParser(description="Run the lessons, and write their notebooks.")
    parser.add_argument(
        "only", nargs="*", help="how the names of the pages start, such as 03; by default all"
    )
    parser.add_argument("--into", type=Path, default=Path("notebooks"), help="the folder to write")
    options = parser.parse_args()
    chosen = [each for each in sources() if each.file.name.startswith(tuple(options.only) or "")]
    if not chosen:
        parser.error(f"no page's name starts with {' or '.join(options.only)}")
    failed = False
    for source in chosen:
        student, solved = run(source)
        for path, notebook in {source.path(): student, source.path(solved=True): solved}.items():
            (options.into / path).parent.mkdir(parents=True, exist_ok=True)
            (options.into / path).write_text(as_text(notebook), encoding="utf-8", newline="\n")
        found = faults(solved)
        print(options.into / source.path(), *found, sep="\n  ", flush=True)
        failed |= bool(found)
    sys.exit(failed)


if __name__ == "__main__":
    main()
