"""The notebooks against their sources. nbval runs the solved ones: see notebooks/conftest.py."""

import re
from pathlib import Path

import nbformat
import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from nbeval.course import Feedback
from nbeval.course.build import faults
from nbeval.course.source import sources

FOLDER = Path(__file__).parents[2] / "notebooks"
PAGES = {source.file.stem: source for source in sources()}
LESSONS = {name: source for name, source in PAGES.items() if source.has_exercises}
every_page = pytest.mark.parametrize("source", PAGES.values(), ids=PAGES)
every_lesson = pytest.mark.parametrize("source", LESSONS.values(), ids=LESSONS)


def committed(source, solved):
    return nbformat.read(FOLDER / source.path(solved), as_version=4)


def texts(notebook):
    return [(cell["id"], cell["cell_type"], cell["source"]) for cell in notebook["cells"]]


def test_every_notebook_has_a_source():
    found = {
        path.relative_to(FOLDER) for path in [*FOLDER.glob("*.ipynb"), *FOLDER.glob("solutions/*.ipynb")]
    }
    assert found == {source.path(solved) for source in PAGES.values() for solved in (False, True)}


@every_page
@pytest.mark.parametrize("solved", [False, True], ids=["student", "solved"])
def test_the_notebook_is_fresh_small_and_static(source, solved):
    notebook, file = committed(source, solved), FOLDER / source.path(solved)
    assert texts(notebook) == texts(source.notebook(solved)), "run `make notebooks`"
    nbformat.validate(notebook)
    assert file.stat().st_size < 1_000_000
    text = file.read_text(encoding="utf-8")
    assert "vnd.jupyter.widget" not in text
    assert ("image/png" in text) == (source.number is not None)
    for link in re.findall(r"\]\(([\w./]+\.ipynb)\)", text):
        assert (file.parent / link).exists()


@every_page
def test_solutions_are_accepted_and_the_figures_in_the_text_come_from_cells(source):
    notebook = committed(source, solved=True)
    assert all(cell.execution_count for cell in notebook.cells if cell.cell_type == "code")
    assert faults(notebook) == []


@every_lesson
def test_the_student_sees_the_checked_outputs_and_no_answers(source):
    solved = {cell.id: cell for cell in committed(source, solved=True).cells}
    for cell in committed(source, solved=False).cells:
        assert "# =>" not in cell.source
        if cell.cell_type == "code":
            personal = re.search(r"lesson\.(check|answer|progress)\(", cell.source)
            assert cell.outputs == ([] if personal else solved[cell.id].outputs)


@pytest.fixture(scope="module")
def shell():
    """IPython with no kernel. It draws nothing and imports once, which makes a second run cheap."""
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    yield shell
    shell.restore_sys_module_state()
    InteractiveShell.clear_instance()


@pytest.mark.slow
@every_lesson
def test_an_unsolved_lesson_runs_to_the_end(source, shell, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shell.reset()
    shell.extension_manager.loaded.clear()
    told = []
    for cell in source.cells:
        if cell.kind == "code" and cell.student:
            outcome = shell.run_cell(cell.student)
            outcome.raise_error()
            told += [outcome.result] if isinstance(outcome.result, Feedback) else []
    lesson = shell.user_ns["lesson"]
    assert lesson.number == source.number
    assert [each.kind for each in told] == ["waiting"] * (len(lesson._exercises) + len(lesson._quiz)) + [
        "progress"
    ]
    assert not list(tmp_path.iterdir())
