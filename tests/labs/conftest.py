import functools

import pytest

from nbeval import labs


@functools.cache
def _open(name, seed):
    return labs.find(name)(seed=seed)


@pytest.fixture(params=[0, 1, 2], ids="seed{}".format)
def table(request):
    """Gives the figures of one tab of a lab. A test that uses it runs with each of several seeds."""
    return lambda name, tab=None: _open(name, request.param).to_frame(tab)
