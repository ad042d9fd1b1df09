import numpy as np
import pandas as pd
import pytest

import nbeval
from nbeval.course import Exercise, lesson
from nbeval.course.build import faults, unbacked
from nbeval.course.source import Source


def exercise(answer, **more):
    return Exercise(answer, why="Yes.", mistakes=[], hints=[], **more)


RECALL = nbeval.evaluate([1, 1, 1, 0], [1, 1, 0, 0])["recall"]


@pytest.mark.parametrize(
    ("answer", "given"),
    [
        (2 / 3, 0.67),
        (2 / 3, np.float32(2 / 3)),
        (2 / 3, RECALL),
        (0.875, 0.88),
        (0.875, 0.87),
        (3, np.int64(3)),
        (True, np.True_),
        ("plum", np.str_(" Plum")),
        ([1, 2], pd.Series([1, 2], index=[7, 9])),
        ([1, 2], (1.0, 2.0)),
        ({1, 2}, np.array([2, 1])),
    ],
)
def test_a_right_answer_passes_in_any_form(answer, given):
    assert exercise(answer).judge(given)


@pytest.mark.parametrize(
    ("answer", "given", "advice"),
    [
        (2 / 3, 66.7, "percentage"),
        (2 / 3, 0.66, "close"),
        (0.006, 0.01, "close"),
        (2 / 3, "2/3", "one number"),
        (2 / 3, np.array([2 / 3, 2 / 3]), "one number"),
        (2 / 3, float("nan"), "once more"),
        (0, 0.001, "once more"),
        ("plum", 1, "in quotes"),
        ([1, 2], [2, 1], "once more"),
        ([1, 2], 1, "a list"),
        ({"a": 1, "b": 2}, [1, 2], "by name"),
        ({"a": 1, "b": 2}, {"a": 1, "b": 3}, "You have `a` right. Look again at `b`."),
    ],
)
def test_a_slip_is_named(answer, given, advice):
    feedback = exercise(answer).judge(given)
    assert feedback.kind == "wrong"
    assert advice in feedback.text


def test_parts_can_be_done_one_at_a_time():
    told = exercise({"a": 1, "b": 2}).judge({"a": 1, "b": ...})
    assert repr(told) == "Not yet. You have `a` right. Still to do: `b`."


def test_a_function_that_fails_is_told_how():
    double = exercise(lambda x: 2 * x, cases=[(2,), (3,)])
    assert "For `3` your function gives `9`" in double.judge(lambda x: x * x).text
    assert "ZeroDivisionError" in double.judge(lambda x: x / 0).text
    assert "needs a `return`" in double.judge(lambda x: None).text
    assert "function itself" in double.judge(4).text


def test_a_function_cannot_spoil_the_cases():
    first = exercise(lambda values: values[0], cases=[([3, 1],)])
    assert not first.judge(lambda values: values.sort() or values[0])
    assert first.cases == [([3, 1],)]


def test_what_a_student_typed_stays_text():
    page = exercise(lambda: "a", cases=[()]).judge(lambda: "<img src=x>")._repr_html_()
    assert "<img" not in page
    assert "&lt;img src=x&gt;" in page


def test_hints_come_one_at_a_time_for_each_exercise():
    three = lesson(3)
    first, second = three._exercises["count"].hints
    assert three.hint("count").text == f"1 of 2: {first} Run this again for the next hint."
    assert three.hint("macro").text.startswith("1 of")
    assert three.hint("count").text == f"2 of 2: {second}"
    assert first in three.hint("count").text


def test_progress_follows_the_latest_answers():
    three = lesson(3)
    three.check("count", tp=3, fn=1, fp=2, tn=6)
    three.answer(2, f" ({three._quiz[1].letter.upper()})")
    assert three.progress().text.startswith("1 of 4 exercises and 1 of 4 questions. Still to do: `measures`")
    three.check("count", tp=0)
    assert three.progress().text.startswith("0 of 4 exercises")
    assert lesson(3).progress().text.startswith("0 of 4 exercises and 0 of 4")


def test_a_wrong_name_lists_the_right_ones():
    with pytest.raises(ValueError, match="It has 'count'"):
        lesson(3).hint("cuont")
    with pytest.raises(ValueError, match="numbered 1 to 4"):
        lesson(3).answer(0, "a")
    with pytest.raises(ValueError, match="numbered 1 to"):
        lesson(99)


def test_one_source_gives_both_notebooks(tmp_path):
    file = tmp_path / "page.md"
    code = "def f():\n    return ...\n    # => a = 1\n    # => return a\n\nb = ...\n# => b = 2"
    file.write_text(f"# T\n\n## A\n\n```python\n{code}\n```\n\n```python verify\nassert b\n```\n")
    student, solved = ([cell["source"] for cell in Source(file).notebook(each)["cells"]] for each in (0, 1))
    assert student == ["# T", "## A", "def f():\n    return ...\n\nb = ..."]
    assert solved[2] == "def f():\n    a = 1\n    return a\n\nb = 2"
    assert solved[3].endswith("\nassert b")


def test_a_figure_must_round_from_a_cell():
    assert unbacked("It is 67%, or 0.667, not 66% or 0.68.", "0.6667") == ["66%", "0.68"]
    assert unbacked("Of 10,000 rows, 99%.", "n = 10_000\n99.3%") == []


def test_the_build_finds_a_rejected_solution_and_a_warning():
    outputs = [{"data": {"text/plain": "Not quite. No."}}, {"name": "stderr", "text": "FutureWarning"}]
    found = faults({"cells": [{"cell_type": "code", "source": "x", "outputs": outputs}]})
    assert [each.partition(":")[0] for each in found] == ["A solution is not accepted", "A cell warns"]
