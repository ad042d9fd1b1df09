"""Labels that are filled in from outlines, against matplotlib's own text."""

from io import StringIO
from itertools import pairwise

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text

import nbeval
from nbeval.figures.labels import Label, Run


def ink(text, by_matplotlib=False):
    figure = Figure(figsize=(2, 2), dpi=200)
    figure.add_artist(text)
    if by_matplotlib:
        text.draw = lambda renderer: Text.draw(text, renderer)
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    return 1 - np.asarray(canvas.buffer_rgba())[..., :3].mean(axis=2) / 255


def edges(darkness):
    dark = np.argwhere(darkness > 0.3)
    return [*dark.min(axis=0), *dark.max(axis=0)]


@pytest.mark.parametrize("ha", ["left", "center", "right"])
@pytest.mark.parametrize("va", ["baseline", "center", "center_baseline"])
@pytest.mark.parametrize(("bold", "rotation"), [(False, 0), (True, 0), (False, 45), (False, 90)])
def test_outlines_lie_where_matplotlib_puts_the_text(ha, va, bold, rotation):
    ours, theirs = (
        ink(Label(0.5, 0.5, "Help $5–9$", 13, "ink", bold, ha=ha, va=va, rotation=rotation), by_matplotlib)
        for by_matplotlib in (False, True)
    )
    assert not np.array_equal(ours, theirs)
    assert edges(ours) == pytest.approx(edges(theirs), abs=3)
    assert ours.sum() == pytest.approx(theirs.sum(), rel=0.15)


@pytest.mark.parametrize(
    "style",
    [
        {"fontsize": 20},
        {"fontstyle": "italic"},
        {"text": "a\nb"},
        {"text": "λόγος"},
        {"va": "top"},
        {"bbox": {}},
    ],
)
def test_a_restyled_label_is_left_to_matplotlib(style):
    ours, theirs = (Label(0.5, 0.5, "Recall", 13, "ink", False) for _ in range(2))
    ours.set(**style)
    theirs.set(**style)
    assert np.array_equal(ink(ours), ink(theirs, by_matplotlib=True))


@pytest.mark.parametrize("style", [{"visible": False}, {"alpha": 0}, {"color": "white"}, {"text": " "}])
def test_a_label_can_be_hidden(style):
    label = Label(0.5, 0.5, "Recall", 13, "ink", False)
    label.set(**style)
    assert not ink(label).any()


def test_a_vector_file_holds_real_text():
    file = StringIO()
    with mpl.rc_context({"svg.fonttype": "none"}):
        nbeval.evaluate(list("aabc"), list("abbc")).plot().savefig(file, format="svg")
    assert ">Worst confusions</text>" in file.getvalue()


@pytest.mark.parametrize("dpi", [72, 300])
@pytest.mark.parametrize("name", ["fraud", "απάτη"])
def test_the_runs_of_a_sentence_meet_at_any_resolution(dpi, name):
    figure = nbeval.evaluate([name, "ok", "ok"], [0.9, 0.6, 0.1], positive=name).plot()
    figure.set_dpi(dpi)
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    runs = figure.findobj(Run)
    height = next(run.get_position()[1] for run in runs if run.get_text().startswith("At "))
    line = [run for run in runs if run.get_position()[1] == height]
    assert len(line) > 4
    for before, after in pairwise(line):
        gap = (after.get_position()[0] - before.get_position()[0]) * figure.bbox.width
        assert gap == pytest.approx(before.width(canvas.get_renderer()))
