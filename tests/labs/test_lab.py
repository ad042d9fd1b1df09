"""What every lab can do, and the rules for writing one."""

import json
import pickle
import re
import subprocess
import sys

import pytest
from matplotlib.text import Text
from sklearn.dummy import DummyClassifier
from sklearn.tree import DecisionTreeClassifier

from nbeval import datasets, labs
from nbeval.labs import Lab, Picture, Scene, Slider
from nbeval.views.text import plain
from nbeval.views.wire import pack
from tests.labs.opening import opened

every_lab = pytest.mark.parametrize("name", labs.LABS)


def size(lab):
    return len(json.dumps(pack(lab._view())))


@every_lab
def test_a_lab_sends_at_most_one_and_a_half_megabytes(name):
    assert size(opened(name)) <= 1_500_000


def test_the_largest_boosting_lab_is_small_enough_too():
    assert size(labs.boosting(rows=200, rounds=50, noise=0.2)) <= 1_500_000


@every_lab
def test_every_position_has_a_finished_caption_and_a_row_of_figures(name):
    lab = opened(name)
    for tab, scene in lab._scenes.items():
        frame = lab.to_frame(tab)
        assert len(frame) == len(scene.pictures)
        assert not set(frame.columns) & set(frame.index.names)
        for at, picture in scene.pictures.items():
            caption = plain(
                picture.caption, scene.symbols(lab._state | dict(zip(scene.axes, at, strict=True)))
            )
            assert re.search(r"\d", caption)
            assert caption[-1] in ".?"
            assert not re.search(r"\bnan\b|[*{}–]|np\.|  | -\d", caption), caption


@every_lab
def test_a_lab_survives_pickling_and_draws_every_tab(name):
    lab = pickle.loads(pickle.dumps(opened(name)))
    assert repr(lab) == repr(opened(name))
    for tab in lab.tabs:
        assert lab.plot(tab).axes
    assert lab.tab == lab.tabs[0]


@pytest.mark.slow
def test_labs_are_the_same_in_another_process_and_need_neither_scikit_learn_nor_pandas():
    code = (
        "import sys; from nbeval import labs\n"
        "print(ascii([repr(labs.find(name)()) for name in labs.LABS]))\n"
        "print([name for name in ('sklearn', 'pandas', 'scipy.stats') if name in sys.modules])"
    )
    texts, heavy = subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()
    assert texts == ascii([repr(opened(name)) for name in labs.LABS])
    assert heavy == "[]"


def test_controls_flow_both_ways_between_python_and_widgets():
    lab = labs.roc()
    first, second, heard = lab.widget(), lab.widget(), []
    first.observe(lambda change: heard.append(change.new), "threshold")
    lab.threshold = 0.9
    assert (heard, lab.numbers["TP"]) == ([0.9], 2)
    first.threshold = 0.2
    assert (lab.threshold, second.threshold, lab.numbers["TP"]) == (0.2, 0.2, 10)
    lab.alarms = 0.5
    assert (lab.tab, first.tab) == ("crossing", "crossing")


def test_the_copied_line_reproduces_the_position():
    moved = labs.roc(scores=[k / 20 for k in range(20)], flagged=3)
    assert repr(eval(moved._code(), {"lab": labs.roc()})) == repr(moved)
    third = labs.holdout(share=1 / 3)
    assert eval(third._code(), {"lab": labs.holdout()}).share == 1 / 3


def test_a_figure_shows_the_position_of_its_own_tab():
    figure = labs.roc(threshold=0.1).plot("point by point")
    text = "".join(each.get_text() for each in figure.findobj(Text))
    assert "Cases flagged: 5" in text
    assert "top 5 cases" in text


def test_own_models_and_rows_are_used_and_left_unfitted():
    stump = DecisionTreeClassifier(max_depth=1)
    assert labs.spirals({"**我的** stump": stump}).to_frame().loc["**我的** stump", "train_error"] > 0.4
    assert labs.voting({"stump": stump}).to_frame("mixed")["error"].nunique() == 1
    X, y = datasets.iris()
    found = labs.holdout(stump, X.to_numpy(), y, split=30).numbers
    assert (found["test_rows"], round(found["running_mean"], 1)) == (50, 0.6)
    assert not hasattr(stump, "tree_")


def test_no_leak_can_flatter_a_model_that_ignores_its_rows():
    assert labs.iid(DummyClassifier(), visits=12).numbers["shuffled"] < 0.55


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: labs.find("spiral"), ValueError, "Did you mean 'spirals'"),
        (lambda: labs.votting, AttributeError, "Did you mean 'voting'"),
        (lambda: labs.matrix(tp=3), TypeError, "takes no tp=.*'TP'"),
        (lambda: labs.matrix(TP=-1), ValueError, "TP must be a whole number"),
        (lambda: labs.matrix(TP=float("nan")), ValueError, "TP must be a whole number"),
        (lambda: labs.matrix(beta=7), ValueError, "beta=7 is not one of"),
        (lambda: labs.matrix(tab="four"), ValueError, "tab='four' is not one of"),
        (lambda: setattr(labs.matrix(), "bta", 2), TypeError, "'bta' is not among"),
        (lambda: labs.roc(threshold=2), ValueError, "between 0 and 1"),
        (lambda: labs.roc().set(scores=[0.5]), ValueError, "20 numbers"),
        (lambda: labs.roc([0, 1] * 30, [0.5] * 60), ValueError, "up to 50 cases"),
        (lambda: labs.roc([0, 1], [-3, 4]), ValueError, "scores from 0 to 1"),
        (lambda: labs.spirals("forest"), TypeError, "must be a scikit-learn classifier"),
        (lambda: labs.holdout(X=[[1]], y=[1]), TypeError, "give all three"),
        (lambda: labs.spirals(rows=10**6), ValueError, "10 to 1,000"),
        (lambda: labs.spirals(noise=-1), ValueError, "noise"),
        (lambda: labs.tradeoff(noise=2), ValueError, "noise"),
        (lambda: labs.boosting(rounds=500), ValueError, "2 to 50 rounds"),
        (lambda: Scene("a", "", lambda depth: None), TypeError, "needs a Slider"),
        (lambda: Scene("a", "", lambda k: None, k=Slider("k", range(3000))), ValueError, "2,000 positions"),
        (
            lambda: Lab("", Scene("a", "", lambda: Picture("", []), plot=Slider("", [1]))),
            ValueError,
            "can't be named 'plot'",
        ),
    ],
)
def test_mistakes_are_named(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_the_gallery_lists_every_lab_file():
    from importlib.resources import files

    modules = {each.name.removesuffix(".py") for each in files("nbeval.labs.experiments").iterdir()}
    assert set(labs.gallery().to_frame().index) == {name for name in modules if not name.startswith("_")}
