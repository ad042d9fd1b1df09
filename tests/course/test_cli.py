import subprocess
from unittest import mock

import nbformat
import pytest

from nbeval import cli


def course(*arguments):
    return cli.main(["course", *map(str, arguments)])


def notebooks(folder):
    found = sorted(folder.rglob("*.ipynb"))
    return {path.relative_to(folder).as_posix(): nbformat.read(path, as_version=4) for path in found}


def test_a_student_gets_every_page_and_no_solutions(tmp_path):
    assert course(tmp_path / "new" / "课程") == 0
    found = notebooks(tmp_path / "new" / "课程")
    assert [name[:2] for name in found] == [*(f"{n:02}" for n in range(16)), "gl", "in"]
    index = "".join(cell.source for cell in found["index.ipynb"].cells)
    for name, notebook in found.items():
        nbformat.validate(notebook)
        assert name == "index.ipynb" or f"]({name})" in index
        assert not any("# =>" in cell.source or "pip install" in cell.source for cell in notebook.cells)


def test_work_is_never_overwritten(tmp_path, capsys):
    course(tmp_path)
    work, lost = tmp_path / "03_confusion_matrix.ipynb", tmp_path / "02_holdout.ipynb"
    work.write_text("my work")
    lost.unlink()
    course(tmp_path, "--solutions", "--colab", "https://example.org/nbeval.git")
    assert work.read_text() == "my work"
    assert lost.exists()
    assert len(notebooks(tmp_path / "solutions")) == 15
    assert "Kept 17 notebooks" in capsys.readouterr().out


def test_a_link_is_not_written_through(tmp_path):
    (tmp_path / "index.ipynb").symlink_to(tmp_path / "elsewhere")
    course(tmp_path)
    assert not (tmp_path / "elsewhere").exists()


@pytest.mark.parametrize(
    ("address", "installed"),
    [
        ("https://example.org/me/nbeval", "git+https://example.org/me/nbeval"),
        ("git+https://example.org/nbeval.git@v1", None),
        ("https://example.org/nbeval-0.1.0-py3-none-any.whl?a=1&b=2", None),
        ("/content/drive/MyDrive/nbeval-0.1.0-py3-none-any.whl", None),
    ],
)
def test_colab_notebooks_start_by_installing(tmp_path, address, installed):
    course(tmp_path, "--solutions", "--colab", address)
    first = {notebook.cells[0].source for notebook in notebooks(tmp_path).values()}
    assert first == {f'%pip install --quiet "{installed or address}"'}


@pytest.mark.parametrize("address", ["nbeval", "nbeval==1", "", "https://example.org/a b", 'https://x/"$y'])
def test_colab_takes_only_an_address(tmp_path, address, capsys):
    with pytest.raises(SystemExit, match="2"):
        course(tmp_path, "--colab", address)
    assert "git repository" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_a_file_is_no_folder(tmp_path, capsys):
    (tmp_path / "file").write_text("mine")
    with pytest.raises(SystemExit, match="2"):
        course(tmp_path / "file")
    assert "must be a folder" in capsys.readouterr().err


def test_open_starts_jupyterlab_on_the_index(tmp_path, monkeypatch):
    start = mock.MagicMock()
    start().__enter__().returncode = 7
    monkeypatch.setattr(subprocess, "Popen", start)
    monkeypatch.setattr(cli, "find_spec", lambda name: name)
    monkeypatch.chdir(tmp_path)
    assert course("here", "--open") == 7
    command = start.call_args.args[0]
    assert command[1:3] == ["-m", "jupyterlab"]
    assert command[-1] == str(tmp_path / "here" / "index.ipynb")


def test_open_says_when_jupyterlab_is_missing(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(cli, "find_spec", lambda name: None)
    with pytest.raises(SystemExit, match="2"):
        course(tmp_path, "--open")
    assert "pip install jupyterlab" in capsys.readouterr().err
    assert (tmp_path / "index.ipynb").exists()
