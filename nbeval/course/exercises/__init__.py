"""A module for each lesson, with its `EXERCISES` by name and its `QUIZ`."""
