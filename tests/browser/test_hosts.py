"""A report is shown, dragged and read back in each host. JupyterLab has test_live_widgets.py as well."""

import secrets
import sys
from importlib.metadata import version

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser import driver

pytestmark = pytest.mark.slow

REPORT = """import nbeval
report = nbeval.evaluate([i % 3 == 0 or i > 70 for i in range(100)], [i / 100 for i in range(100)])
report"""
# A button reads the threshold, since a dashboard has no cell to run.
READER = """import ipywidgets
button, label = ipywidgets.Button(description="Read"), ipywidgets.Label()
button.on_click(lambda _: setattr(label, "value", f"Python has {report.threshold}"))
ipywidgets.HBox([button, label])"""
MARIMO = f"""import marimo

app = marimo.App()

@app.cell
def _():
    import marimo as mo
    {REPORT.replace(chr(10), chr(10) + "    ")}
    return mo, report

@app.cell
def _(report):
    report
    return

@app.cell
def _(mo):
    button = mo.ui.run_button(label="Read")
    button
    return (button,)

@app.cell
def _(button, mo, report):
    mo.md(f"Python has {{report.threshold}}" if button.value else "")
    return
"""


def drag_and_read_back(page, pictures=2):
    handles = page.get_by_role("slider", name="Threshold")
    expect(handles).to_have_count(2, timeout=120_000)
    read = page.get_by_role("button", name="Read", exact=True)
    read.wait_for()
    shown = page.locator("img[src^='data:image/png']")
    expect(shown).to_have_count(pictures)
    expect(shown.filter(visible=True)).to_have_count(0)

    driver.drag(handles.first, 150)
    threshold = handles.first.get_attribute("aria-valuenow")
    assert float(threshold) > 0.55
    expect(handles.last).to_have_attribute("aria-valuenow", threshold)
    read.click()
    expect(page.get_by_text(f"Python has {threshold}", exact=True)).to_be_visible()
    # A question goes by message, which is another road than state takes.
    page.get_by_role("button", name="true positives").first.click()
    expect(page.get_by_role("group", name="Table of rows").first).to_be_visible()


@pytest.fixture
def serve(tmp_path):
    """Starts `python -m ...` on a notebook of the cells above, and gives its address and token."""
    nbformat.write(driver.new_notebook(REPORT, "report", READER), tmp_path / "host.ipynb")
    port, token = driver.free_port(), secrets.token_hex(16)
    base = f"http://127.0.0.1:{port}"

    def serve(*arguments, ready="/api"):
        command = [sys.executable, "-m", *(each.format(port=port, token=token) for each in arguments)]
        return driver.serving(command, base + ready, tmp_path, XDG_CONFIG_HOME=str(tmp_path / ".config"))

    serve.base, serve.token = base, token
    return serve


JUPYTER = "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port={port}"


def test_jupyterlab(notebook, page):
    nb = notebook(REPORT, "report", READER)
    nb.command("notebook:run-all-cells")
    drag_and_read_back(page)


@pytest.mark.thorough
def test_notebook_7(serve, page):
    exposed = "--JupyterNotebookApp.expose_app_in_browser=True"
    with serve("notebook", *JUPYTER, "--IdentityProvider.token={token}", exposed):
        page.set_viewport_size({"width": 1200, "height": 2600})
        page.goto(f"{serve.base}/notebooks/host.ipynb?token={serve.token}")
        driver.wait_for_kernel(page)
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => null)")
        drag_and_read_back(page)


@pytest.mark.thorough
def test_voila(serve, page):
    options = "--no-browser", "--Voila.ip=127.0.0.1", "--port={port}", "--token={token}"
    with serve("voila", "host.ipynb", *options, ready=f"/voila/static/voila.js?token={serve.token}"):
        page.goto(f"{serve.base}/?token={serve.token}", timeout=120_000)
        drag_and_read_back(page)


@pytest.mark.thorough
def test_marimo(serve, page, tmp_path):
    (tmp_path / "host.py").write_text(MARIMO)
    options = "--headless", "--host=127.0.0.1", "--port={port}", "--token-password={token}"
    with serve("marimo", "run", "host.py", *options, ready="/health"):
        page.goto(f"{serve.base}/?access_token={serve.token}")
        drag_and_read_back(page, pictures=0)


@pytest.mark.colab
def test_colab_versions(serve, page):
    if not version("notebook").startswith("6."):
        pytest.skip("Run by `make colab`.")
    with serve("notebook", *JUPYTER, "--NotebookApp.token={token}"):
        page.goto(f"{serve.base}/notebooks/host.ipynb?token={serve.token}")
        page.wait_for_function(
            """() => {
              const { kernel, _fully_loaded } = window.Jupyter?.notebook ?? {};
              const connected = kernel?.is_connected() && kernel.info_reply.status;
              return Boolean(_fully_loaded && connected && kernel.widget_manager);
            }"""
        )
        page.evaluate("Jupyter.notebook.execute_all_cells()")
        drag_and_read_back(page)

        # This host doesn't name its cells, so a widget is closed once its view has gone.
        held = "print('Widgets:', len(nbeval.widgets.cell._adopted), len(ipywidgets.Widget.widgets))"
        page.evaluate("code => Jupyter.notebook.insert_cell_at_bottom('code').set_text(code)", held)
        counts = []
        for _ in range(3):
            page.evaluate("Jupyter.notebook.execute_cells([1])")
            expect(page.locator(".cell").nth(1).locator("img")).to_have_count(1)
            expect(page.locator(".nbeval")).to_have_count(2)
            page.evaluate("Jupyter.notebook.execute_cells([3])")
            counts.append(page.locator(".output_text", has_text="Widgets:").inner_text().split())
        assert counts[0][1] == "2"
        assert counts[0] == counts[2]
