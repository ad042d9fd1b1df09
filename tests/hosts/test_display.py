"""The messages that a real kernel sends, on whichever versions are installed."""

import base64
import os

import pytest
from jupyter_client.manager import start_new_kernel

import nbeval

WIDGET = "application/vnd.jupyter.widget-view+json"
START = """import nbeval
from sklearn.naive_bayes import GaussianNB
report = nbeval.evaluate([0, 1, 0, 1, 1], [0.1, 0.4, 0.5, 0.8, 0.9])
fit = lambda: nbeval.cross_validate(GaussianNB(), [[i] for i in range(20)], [0] * 10 + [1] * 10, cv=2)"""


@pytest.fixture(scope="module")
def run():
    """Runs a cell, and gives the contents of its messages of one kind."""
    manager, client = start_new_kernel(env=os.environ | {"NBEVAL_OUTPUT": "live"})

    def run(source, kind="display_data", **metadata):
        request = client.session.msg("execute_request", {"code": source, "silent": False}, metadata=metadata)
        client.shell_channel.send(request)
        found = []
        while True:
            message = client.get_iopub_msg(timeout=120)
            if message["parent_header"].get("msg_id") != request["header"]["msg_id"]:
                continue
            assert message["msg_type"] not in ("error", "execute_result"), message["content"]
            if message["content"].get("execution_state") == "idle":
                return found
            found += [message["content"]] * (message["msg_type"] == kind)

    run(START)
    yield run
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def kinds(outputs):
    return [sorted(each["data"]) for each in outputs]


@pytest.mark.parametrize("source", ["report", "display(report)", "report.widget()", "fit()", "cv = fit()"])
def test_a_widget_and_then_one_small_picture(run, source):
    first, second = run(source), run(source)
    assert kinds(first) == [[WIDGET, "text/plain"], ["image/png", "text/plain"]]
    assert [each["data"]["text/plain"] for each in first] == [each["data"]["text/plain"] for each in second]
    assert len(base64.b64decode(first[1]["data"]["image/png"])) < 70_000


@pytest.mark.parametrize("source", ["report", "report.widget()", "fit()"])
def test_static_output_is_the_picture_alone(run, source):
    run("nbeval.set_output('static')")
    outputs = run(source)
    run("nbeval.set_output(None)")
    assert kinds(outputs) == [["image/png", "text/plain"]]


def test_a_failure_to_draw_leaves_the_widget_and_the_text(run):
    outputs = run("broken = report.at(0.3); broken.plot = lambda: 1 / 0; broken")
    assert kinds(outputs) == [[WIDGET, "text/plain"], ["text/plain"]]
    assert "TP 3" in outputs[1]["data"]["text/plain"]
    assert "ZeroDivisionError" in outputs[1]["data"]["text/plain"]


@pytest.mark.parametrize("named", [lambda name: {"cellId": name}, lambda name: {"colab": {"cell_id": name}}])
def test_a_cell_closes_what_it_showed_before_but_not_what_the_user_holds(run, named):
    run("report", **named("other"))
    shown = run("mine = report.widget(); display(report, mine)", **named("this"))
    closed = {each["comm_id"] for each in run("pass", "comm_close", **named("this"))}
    assert shown[0]["data"][WIDGET]["model_id"] in closed
    assert len(closed) == 2  # the widget and its layout


def test_a_mistyped_setting_is_refused(monkeypatch):
    with pytest.raises(ValueError, match="'live' or 'static'"):
        nbeval.set_output("png")
    monkeypatch.setenv("NBEVAL_OUTPUT", "1")
    with pytest.raises(ValueError, match="NBEVAL_OUTPUT"):
        nbeval.evaluate([0, 1], [0, 1])._display_()
