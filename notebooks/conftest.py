"""nbval runs the solved notebooks and compares their outputs. tests/course runs the unsolved ones."""

import os
from unittest import mock

import pytest

from nbeval.course.build import STATIC
from nbeval.course.source import sources

collect_ignore = [str(source.path()) for source in sources() if source.has_exercises]


def pytest_itemcollected(item):
    item.add_marker(pytest.mark.slow)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup():
    # A notebook's kernel starts here, and no other test should inherit its environment.
    with mock.patch.dict(os.environ, STATIC):
        return (yield)
