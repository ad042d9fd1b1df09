import warnings

import joblib
import numpy as np
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

import nbeval
from nbeval.results import study
from nbeval.studies.runs import plan_runs
from nbeval.studies.sample import read_sample
from nbeval.studies.splits import make_splits
from tests.cv.models import Cued, Grumbling, data, dying

X, y = data()
CLEAN = nbeval.cross_validate(GaussianNB(), X, y).scores("roc_auc")


def test_an_interrupt_keeps_finished_folds_and_resumes():
    with pytest.warns(UserWarning, match="Interrupted. This result is partial, with 3 of 5 fits"):
        cv = nbeval.cross_validate(Cued(at=[3]).reset(), X, y)
    assert cv.partial
    assert np.array_equal(cv.scores("roc_auc"), [*CLEAN[:3], np.nan, np.nan], equal_nan=True)
    assert "partial" in cv["accuracy"].note
    with pytest.raises(ValueError, match="resume"):
        cv.fold(4)
    assert cv.resume() is cv
    assert (cv.partial, Cued.fits, cv.notes) == (False, 6, [])
    assert np.array_equal(cv.scores("roc_auc"), CLEAN)


def test_an_interrupt_with_nothing_to_keep_is_raised():
    with pytest.raises(KeyboardInterrupt):
        nbeval.cross_validate(Cued(at=[0]).reset(), X, y)


def test_a_failed_fit_is_marked_everywhere():
    with pytest.warns(UserWarning, match="failed on fold 1"):
        cv = nbeval.cross_validate(Cued([1], ArithmeticError).reset(), X, y)
    assert np.isnan(cv.scores("roc_auc")).tolist() == [False, True, False, False, False]
    assert cv["roc_auc"].value == pytest.approx(np.delete(CLEAN, 1).mean())
    assert cv["roc_auc"].note == "1 of 5 fits failed (ArithmeticError: on cue)"
    assert cv.to_frame().error[1] == "ArithmeticError: on cue"
    assert "failed" in repr(cv)
    assert "failed" in cv.pooled()._notes[0]
    with pytest.raises(ValueError, match="on cue"):
        cv.fold(1)


def test_when_all_fits_fail_the_models_own_error_is_raised():
    with pytest.raises(ArithmeticError, match="on cue"):
        nbeval.cross_validate(Cued(range(99), ArithmeticError).reset(), X, y)
    with pytest.warns(UserWarning, match="bad failed"):
        cv = nbeval.cross_validate(
            {"bad": Cued(range(99), ArithmeticError).reset(), "good": GaussianNB()}, X, y
        )
    assert "5 of 5 fits failed" in cv.model("bad")["accuracy"].reason
    assert np.array_equal(cv.model("good").scores("roc_auc"), CLEAN)


def test_repeated_warnings_show_once():
    with warnings.catch_warnings(record=True, action="always") as caught:
        nbeval.cross_validate(Grumbling(), X, y)
    assert [(each.category, each.filename) for each in caught] == [(FutureWarning, __file__)]
    assert str(caught[0].message).endswith("(in 5 of 5 fits)")


def test_a_script_gets_a_progress_bar_on_long_runs_only(capsys, monkeypatch):
    nbeval.cross_validate(GaussianNB(), X, y)
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(study, "_QUIET_START", 0)
    monkeypatch.setattr(study, "_EVERY", 0)
    nbeval.cross_validate(GaussianNB(), X, y)
    bar = capsys.readouterr().err
    assert "1 of 5 fits done, about 1 s left" in bar
    assert f"[{'#' * 24}] 5 fits done" in bar


def test_a_probe_gets_the_fitted_model_and_can_predict_changed_inputs():
    runs = nbeval.cross_validate(GaussianNB(), X, y)._runs.again(lambda model, X, predict: predict(0 * X))
    runs.run()
    assert [len(set(record.probed.decisions)) for record in runs.records("GaussianNB")] == [1] * 5


@pytest.mark.slow
@pytest.mark.parametrize("backend", ["loky", "threading"])
def test_parallel_runs_give_the_serial_numbers(backend):
    keywords = {"repeats": 2, "balance": "over"}
    serial = nbeval.cross_validate(RandomForestClassifier(3), X, y, **keywords)
    with joblib.parallel_config(backend=backend):
        parallel = nbeval.cross_validate(RandomForestClassifier(3), X, y, n_jobs=2, **keywords)
    assert parallel.predictions().equals(serial.predictions())


@pytest.mark.slow
def test_a_lost_joblib_worker_leaves_a_result_that_resumes(tmp_path):
    with pytest.warns(UserWarning, match="Stopped by TerminatedWorkerError"):
        cv = nbeval.cross_validate(dying(tmp_path, at=4), X, y, n_jobs=2)
    assert cv.partial
    assert np.array_equal(cv.resume().scores("roc_auc"), CLEAN)


@pytest.mark.slow
def test_a_dask_cluster_gives_the_serial_numbers_though_a_worker_dies(tmp_path):
    from distributed import Client, LocalCluster

    local = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path / "dask"}
    local["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster, Client(cluster) as client:
        workers = set(client.nthreads())
        with joblib.parallel_config(backend="dask"):
            cv = nbeval.cross_validate(dying(tmp_path, at=2), X, y, n_jobs=-1)
        assert workers - set(client.nthreads())
    assert not cv.partial
    assert np.array_equal(cv.scores("roc_auc"), CLEAN)


def test_scores_are_asked_for_only_on_the_sides_that_need_them():
    sample = read_sample(X, y)
    runs = plan_runs({"a": GaussianNB()}, sample, make_splits(sample), scored=("test",))
    runs.run()
    assert {(r.test.scores is None, r.train.scores is None) for r in runs.records("a")} == {(False, True)}


@pytest.mark.parametrize("encoder", ["passthrough", OneHotEncoder(sparse_output=False)])
def test_values_that_an_error_quotes_stay_out_of_widgets_and_files(encoder, tmp_path):
    names = np.array([[f"O'Private {row}"] for row in range(len(y))], dtype=object)
    models = {"fails": make_pipeline(encoder, GaussianNB()), "blind": DummyClassifier()}
    with pytest.warns(UserWarning, match="fails failed .* ValueError"):
        cv = nbeval.cross_validate(models, names, y)
    cv.to_html(tmp_path / "page.html")
    shown = (tmp_path / "page.html").read_text() + repr(cv.widget().get_state()) + repr(cv)
    assert "Private" not in shown
    assert "Private" in cv.to_frame()["error"].iloc[0]


def test_pooled_repeats_count_and_list_each_row_once():
    pooled = nbeval.cross_validate(GaussianNB(), X, y, repeats=3, data=np.arange(len(y))).pooled()
    assert f"({len(y)} rows" in repr(pooled)
    assert "groups" not in repr(pooled)
    assert sorted(pooled.rows(actual=1)) == np.flatnonzero(y).tolist()
    assert pooled.by(y).to_frame()["rows"].sort_index().tolist() == np.bincount(y).tolist()


def test_tables_take_one_measure_or_a_list():
    cv = nbeval.cross_validate(GaussianNB(), X, y)
    assert cv.to_frame(["f1", "mcc"]).equals(cv.to_frame("f1", "mcc"))
    assert cv.fold(0).to_frame("f1").index.tolist() == ["f1"]
