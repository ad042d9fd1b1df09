"""A lesson's one source, a Markdown file, and the student's and the solved notebook that come from it.

A `python` fence is a code cell. In one, a run of `# => ` lines is the solution, which takes the place of the
line above it. A `python verify` fence is for the solved notebook only. `{{quiz}}` and `{{contents}}` are
filled in.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from nbeval.course.progress import NUMBERS, lesson

Notebook = dict[str, Any]

_FENCE = re.compile(r"^```python( verify)?\n(.*?)\n```$", re.DOTALL | re.MULTILINE)
_SOLUTION = re.compile(r"^.*\n((?: *# =>.*(?:\n|$))+)", re.MULTILINE)
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


class Cell(NamedTuple):
    """A cell's text in each notebook. It is left out of one where its text is empty."""

    kind: str
    student: str
    solved: str
    personal: bool = False
    """Whether its output depends on the student's answers."""


@dataclass(frozen=True)
class Source:
    file: Path

    @cached_property
    def text(self) -> str:
        return self.file.read_text(encoding="utf-8")

    @property
    def number(self) -> int | None:
        """The number of the lesson. The index and the glossary have none."""
        return int(self.file.name[:2]) if self.file.name[:2].isdigit() else None

    @property
    def has_exercises(self) -> bool:
        return self.number in NUMBERS

    @property
    def title(self) -> str:
        return self.text.partition("\n")[0].removeprefix("# ")

    @property
    def question(self) -> str:
        """The paragraph under the title."""
        return " ".join(self.text.split("\n\n")[1].strip("*").split())

    def path(self, solved: bool = False) -> Path:
        """Where its notebook goes in a course folder."""
        return Path("solutions" if solved and self.has_exercises else "", f"{self.file.stem}.ipynb")

    @cached_property
    def cells(self) -> list[Cell]:
        first, *rest = _FENCE.split(self.text)
        cells = list(self._prose(first))
        for verify, code, prose in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            cells += [_code(code, bool(verify)), *self._prose(prose)]
        if self.has_exercises:
            cells.append(Cell("code", "lesson.progress()", "lesson.progress()", personal=True))
        if self.number is not None:
            later = [each for each in sources() if each.number == self.number + 1]
            links = [f"Next: [{each.title}]({each.path()})" for each in later]
            cells.append(self._markdown(" | ".join([*links, _ALWAYS_LINKED])))
        return cells

    def notebook(self, solved: bool = False) -> Notebook:
        """The notebook, not yet run. A cell has the same id in both versions."""
        texts = [(cell.kind, cell.solved if solved else cell.student) for cell in self.cells]
        cells = [new_cell(kind, text, f"cell-{at}") for at, (kind, text) in enumerate(texts) if text]
        return {"cells": cells, "metadata": _METADATA, "nbformat": 4, "nbformat_minor": 5}

    def _prose(self, text: str) -> Iterator[Cell]:
        if "{{contents}}" in text:
            text = text.replace("{{contents}}", _contents())
        # A cell for each heading lets JupyterLab fold sections and list them.
        for part in re.split(r"^(?=#{2,3} )|^({{quiz}})$", text, flags=re.MULTILINE):
            if part == "{{quiz}}":
                yield from self._quiz()
            elif part and part.strip():
                yield self._markdown(part.strip())

    def _quiz(self) -> Iterator[Cell]:
        for number, question in enumerate(lesson(self.number or 0)._quiz, start=1):
            options = "\n".join(f"- **{letter}.** {option}" for letter, option in question.options.items())
            yield self._markdown(f"**Question {number}.** {question.text}\n\n{options}")
            blank, right = (f'lesson.answer({number}, "{letter}")' for letter in ("?", question.letter))
            yield Cell("code", blank, right, personal=True)

    def _markdown(self, text: str) -> Cell:
        # Solutions are one folder down, where they have each other but not the other pages.
        moved = re.sub(r"\]\((?=(index|glossary|00_\w+)\.ipynb)", "](../", text)
        return Cell("markdown", text, moved if self.has_exercises else text)


_ALWAYS_LINKED = "[All lessons](index.ipynb) | [Glossary](glossary.ipynb)"


def _code(code: str, verify: bool) -> Cell:
    if verify:
        return Cell("code", "", f"# Confirms figures that the text quotes.\n{code}")
    student = re.sub(r"\n *# =>.*", "", code)
    solved = _SOLUTION.sub(lambda found: re.sub("# => ?", "", found[1]), code)
    return Cell("code", student, solved, personal=student != solved)


def _contents() -> str:
    rows = [f"| [{each.title}]({each.path()}) | {each.question} |" for each in sources() if each.number]
    return "\n".join(["| Lesson | The question it answers |", "|:--|:--|", *rows])


def sources() -> list[Source]:
    """Every page of the course: the tour and the lessons in order, then the glossary and the index."""
    return [Source(file) for file in sorted(Path(__file__).with_name("lessons").glob("*.md"))]


def new_cell(kind: str, text: str, name: str) -> dict[str, Any]:
    unrun: dict[str, Any] = {"execution_count": None, "outputs": []} if kind == "code" else {}
    return {"cell_type": kind, "id": name, "metadata": {}, "source": text, **unrun}


def as_text(notebook: Notebook) -> str:
    """The file's text, with a line for each line of source, as Jupyter writes it."""
    cells = [cell | {"source": cell["source"].splitlines(keepends=True)} for cell in notebook["cells"]]
    return json.dumps(notebook | {"cells": cells}, ensure_ascii=False, indent=1, sort_keys=True) + "\n"
