"""Every exercise and question of every lesson, found by itself."""

import numpy as np
import pytest

from nbeval.course import lesson
from nbeval.course.progress import NUMBERS

EXERCISES = {f"{n:02}-{name}": each for n in NUMBERS for name, each in lesson(n)._exercises.items()}
QUESTIONS = {f"{n:02}-{at}": each for n in NUMBERS for at, each in enumerate(lesson(n)._quiz, start=1)}
every_exercise = pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)


@pytest.mark.parametrize("number", NUMBERS)
def test_a_lesson_has_enough_to_do(number):
    assert len(lesson(number)._exercises) >= 3
    assert len(lesson(number)._quiz) >= 3
    assert len({question.letter for question in lesson(number)._quiz}) > 1


@every_exercise
def test_the_answer_is_accepted(exercise):
    assert repr(exercise.judge(exercise.answer)) == f"Correct. {exercise.why}"


@every_exercise
def test_each_typical_mistake_meets_its_own_misconception(exercise):
    assert exercise.mistakes
    assert len(exercise.hints) >= 2
    for wrong, misconception in exercise.mistakes:
        feedback = exercise.judge(exercise.answer | wrong if isinstance(wrong, dict) else wrong)
        assert feedback.kind == "wrong"
        assert misconception in feedback.text


@every_exercise
def test_a_blank_waits_and_nonsense_is_wrong(exercise):
    assert exercise.judge(...).kind == "waiting"
    for nonsense in "nonsense", -123.4, [[], [1]], np.zeros((3, 7)), object(), lambda *_: -123.4, {"x": 1}:
        assert exercise.judge(nonsense).kind == "wrong"


@pytest.mark.parametrize("question", QUESTIONS.values(), ids=QUESTIONS)
def test_one_option_is_right_and_the_others_say_why_not(question):
    assert len(question.options) >= 3
    assert [letter for letter in question.options if question.judge(letter)] == [question.letter]
    for letter, option in question.options.items():
        assert question.judge(letter).text == question.wrong.get(option, question.why)
    assert question.judge("?").kind == "waiting"


def test_guessing_does_not_pass_the_quizzes():
    questions = QUESTIONS.values()
    for letter in "abcd":
        assert np.mean([each.letter == letter for each in questions]) <= 0.5
    assert np.mean([len(each.right) > max(map(len, each.wrong)) for each in questions]) <= 0.5
    assert np.mean([len(each.right) < min(map(len, each.wrong)) for each in questions]) <= 0.5
