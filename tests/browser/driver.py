"""Chromium and real notebook servers, for tests and for the scripts that take the pictures in the docs."""

import contextlib
import itertools
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import nbformat
import nbformat.sign

ROOT = Path(__file__).parents[2]
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
_LOOPBACK_ONLY = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
_SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
}


def launch(playwright):
    """The Chromium on PATH, else Playwright's own. It can reach nothing but this machine."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    return playwright.chromium.launch(executable_path=path, args=_QUIET + _LOOPBACK_ONLY)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextlib.contextmanager
def serving(command, url, folder, **environment):
    """Runs a server of our own on loopback until the block ends."""
    env = {
        **os.environ,
        "PYTHONPATH": str(ROOT),
        "JUPYTER_RUNTIME_DIR": str(folder / ".runtime"),
        "JUPYTER_DATA_DIR": str(folder / ".data"),
        "NBEVAL_OUTPUT": "live",
        **environment,
    }
    (folder / ".data").mkdir(exist_ok=True)
    log = folder / ".server.log"
    with log.open("w") as output:
        server = subprocess.Popen(command, cwd=folder, env=env, stdout=output, stderr=output)
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        for _ in range(600):
            with contextlib.suppress(OSError), direct.open(url, timeout=30):
                break
            assert server.poll() is None, log.read_text()
            time.sleep(0.2)
        yield
    finally:
        server.terminate()
        server.wait(60)


def new_notebook(*cells):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    return nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells], metadata=kernel)


def drag(handle, across, release=True):
    """Drags an element sideways with the mouse, by some pixels."""
    handle.hover()
    box, mouse = handle.bounding_box(), handle.page.mouse
    mouse.down()
    mouse.move(box["x"] + box["width"] / 2 + across, box["y"] + box["height"] / 2, steps=10)
    if release:
        mouse.up()


def wait_for_kernel(page):
    page.wait_for_function(
        """() => {
          const panel = window.jupyterapp?.shell.currentWidget;
          const kernel = panel?.sessionContext?.session?.kernel;
          const ready = panel?.context?.isReady && kernel?.connectionStatus === "connected";
          return ready && kernel.status === "idle";
        }""",
        timeout=120_000,
    )


class Lab:
    """A JupyterLab server that opens each notebook in a workspace of its own."""

    def __init__(self, folder, port, token):
        self.folder, self.base, self.token = folder, f"http://127.0.0.1:{port}", token
        self._numbers = itertools.count()

    def open(self, page, *cells):
        """A new notebook of these code cells, with its kernel ready."""
        name = f"notebook{next(self._numbers)}.ipynb"
        nbformat.write(new_notebook(*cells), self.folder / name)
        return self.open_file(page, name)

    def trust(self, name):
        notary = nbformat.sign.NotebookNotary(data_dir=str(self.folder / ".data"))
        notary.sign(nbformat.read(self.folder / name, 4))
        notary.store.close()

    def open_file(self, page, name):
        page.goto(f"{self.base}/lab/workspaces/w{next(self._numbers)}/tree/{name}?token={self.token}")
        wait_for_kernel(page)
        page.evaluate("jupyterapp.shell.collapseLeft()")
        return Notebook(page, self.folder / name)


@contextlib.contextmanager
def jupyterlab(folder, python=sys.executable):
    for plugin, values in _SETTINGS.items():
        file = folder / ".settings" / f"{plugin}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))
    port, token = free_port(), secrets.token_hex(16)
    command = [
        *(python, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"),
        f"--IdentityProvider.token={token}",
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.extension_manager=readonly",
        f"--LabApp.user_settings_dir={folder / '.settings'}",
        f"--LabApp.workspaces_dir={folder / '.workspaces'}",
    ]
    with serving(command, f"http://127.0.0.1:{port}/api", folder):
        yield Lab(folder, port, token)


class Notebook:
    def __init__(self, page, path):
        self.page, self.path = page, path

    def command(self, name, wait=True, **arguments):
        script = "([name, args, wait]) => { const done = jupyterapp.commands.execute(name, args); "
        self.page.evaluate(script + "return wait ? done.then(() => null) : null; }", [name, arguments, wait])

    def run(self, index, wait=True):
        """Runs a cell, and gives its output area."""
        self.page.evaluate("i => { jupyterapp.shell.currentWidget.content.activeCellIndex = i; }", index)
        self.command("notebook:run-cell", wait)
        return self.output(index)

    def output(self, index):
        return self.page.locator(".jp-Notebook .jp-Cell").nth(index).locator(".jp-OutputArea")

    def python(self, expression):
        """The repr of an expression, from the notebook's kernel."""
        result = self.page.evaluate(
            """async (value) => {
              const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
              // A widget holds back its last change until the kernel has dealt with the one before.
              for (const _ of [1, 2]) await kernel.requestExecute({ code: "", silent: true }).done;
              const reply = await kernel.requestExecute({ code: "", user_expressions: { value } }).done;
              return reply.content.user_expressions.value;
            }""",
            expression,
        )
        assert result["status"] == "ok", result
        return result["data"]["text/plain"]

    def theme(self, name):
        """Switches to "Light" or "Dark"."""
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        self.page.wait_for_selector(f"body[data-jp-theme-name='JupyterLab {name}']", state="attached")
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def close(self):
        self.page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
