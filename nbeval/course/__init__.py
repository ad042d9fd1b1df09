"""The course's exercises and quizzes, which check themselves. `nbeval course DIR` writes the notebooks.

>>> import nbeval
>>> lesson = nbeval.course.lesson(3)
>>> lesson.check("f_beta", ...)
Not yet. Replace each `...` with your answer, and run the cell again. For a hint, run `lesson.hint("f_beta")`.
"""

from nbeval.course.exercise import Exercise
from nbeval.course.feedback import Feedback
from nbeval.course.progress import Lesson, lesson
from nbeval.course.question import Question

__all__ = ["Exercise", "Feedback", "Lesson", "Question", "lesson"]
