import functools

from nbeval import labs


@functools.cache
def opened(name, **parameters):
    """A lab that tests share, and so must leave as it is."""
    return labs.find(name)(**parameters)
