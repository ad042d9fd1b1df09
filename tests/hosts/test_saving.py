import sys

import pandas as pd
import pytest

import nbeval
from nbeval.export.code import code

SCORES = [0.1, 0.4, 0.5, 0.8]


@pytest.mark.parametrize("predictions", [SCORES, [0, 1, 2, 1]])
def test_rows_are_saved_only_when_asked_for(tmp_path, predictions):
    data = pd.DataFrame({"name": [f"secret{i}" for i in range(4)]})
    truth = [0, 1, 0, 1] if predictions is SCORES else [0, 1, 2, 2]
    report = nbeval.evaluate(truth, predictions, data=data)
    report._update(selection=[1, 1])
    assert "secret" not in nbeval.save_html(tmp_path / "a.html", report).read_text()
    assert "secret" not in str(report.widget().get_state())
    text = nbeval.save_html(tmp_path / "a.html", report, rows=True).read_text()
    assert all(name in text for name in data.name)


def test_a_number_caps_the_rows_of_a_cell(tmp_path):
    report = nbeval.evaluate([1] * 40 + [0], [1] * 40 + [0], data=["secret"] * 40 + ["other"])
    assert nbeval.save_html(tmp_path / "a.html", report, rows=13).read_text().count("secret") == 13


def test_a_refusal_leaves_the_file_alone(tmp_path):
    file, report = tmp_path / "a.html", nbeval.evaluate([0, 1, 0, 1], SCORES)
    file.write_text("old")
    for error, words, arguments, keywords in [
        (TypeError, "path comes first", (report, file), {}),
        (ValueError, "results is empty", (file,), {}),
        (TypeError, "Unpack it", (file, [report]), {}),
        (ValueError, "rows must be", (file, report), {"rows": "all"}),
    ]:
        with pytest.raises(error, match=words):
            nbeval.save_html(*arguments, **keywords)
    assert file.read_text() == "old"


def test_the_line_takes_the_users_name_and_leaves_their_labels(monkeypatch):
    result = object()
    for name in "_7", "诈骗":
        monkeypatch.setattr(sys.modules["__main__"], name, result, raising=False)
    line = "report.positive = 'é report.threshold = 1'; report.threshold = -float('inf')"
    assert code(line, {"threshold": -float("inf")}, result).parts == [
        ("诈骗.positive = 'é report.threshold = 1'; 诈骗.threshold = ", None),
        ("-float('inf')", "threshold"),
        ("", None),
    ]
