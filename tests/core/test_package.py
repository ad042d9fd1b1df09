"""The package installs with no Node, and works outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
USE = """
import json, pathlib, nbeval

home = pathlib.Path(nbeval.__file__).parent
report = nbeval.evaluate([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
report.widget()
report.to_html("report.html")
print(json.dumps([str(home), report["auc"].value]))
"""


def run(*command, **keywords):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **keywords)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The files as they are now, committed or not, in a repository of their own."""
    copy = tmp_path_factory.mktemp("repository")
    shutil.copytree(ROOT / "nbeval", copy / "nbeval")
    for name in "pyproject.toml", "README.md", "LICENSE", ".gitignore":
        shutil.copy(ROOT / name, copy)
    identity = "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"
    for step in ["init"], ["add", "."], [*identity, "commit", "-m", "Everything"]:
        run("git", *step, cwd=copy)
    return copy


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_install(source, repository, tmp_path):
    tools, site = tmp_path / "bin", tmp_path / "site"
    tools.mkdir()
    (tools / "git").symlink_to(shutil.which("git"))
    keywords = {"env": os.environ | {"PATH": str(tools), "PYTHONPATH": str(site)}, "cwd": tmp_path}
    what = f"git+{repository.as_uri()}"
    if source == "wheel":
        # By way of the source distribution, so that this must be complete too.
        run(sys.executable, "-m", "build", "--outdir", "dist", repository, **keywords)
        [what] = tmp_path.glob("dist/*.whl")
    run(
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-compile",
        "--target",
        site,
        what,
        **keywords,
    )

    def files(home):
        return {path.relative_to(home) for path in home.rglob("*.*") if "__pycache__" not in path.parts}

    installed = files(site / "nbeval")
    assert installed == files(ROOT / "nbeval")
    assert installed >= set(map(Path, ["py.typed", "static/nbeval.js", "static/nbeval.css"]))
    assert {path.name for path in site.glob("*.dist-info/licenses/**/*")} >= {"LICENSE", "NOTICES.txt"}
    assert json.loads(run(sys.executable, "-c", USE, **keywords)) == [str(site / "nbeval"), 0.75]
    assert (tmp_path / "report.html").stat().st_size > (site / "nbeval/static/nbeval.js").stat().st_size
