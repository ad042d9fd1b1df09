"""An order of the classes that puts those which are mistaken for each other side by side."""

import numpy as np

from nbeval.core.types import Array


def confused_together(matrix: Array) -> Array:
    """The leaves of an average-linkage tree, where classes are close if they take each other's rows.

    Shares of each class are used, not counts, so that a large class doesn't attract every other.

    >>> confused_together(np.array([[9, 0, 4, 0], [0, 9, 0, 1], [3, 0, 9, 0], [0, 2, 0, 9]]))
    array([0, 2, 1, 3])
    """
    support = matrix.sum(axis=1, keepdims=True)
    shares = (matrix / np.where(support > 0, support, 1)).astype(np.float32)
    likeness = shares + shares.T
    np.fill_diagonal(likeness, 0)
    links = likeness.copy()
    runs = {index: [index] for index in range(len(matrix))}
    finished: list[list[int]] = []
    # Follow nearest neighbours until two are each other's: such a pair can always be joined at once.
    chain: list[int] = []
    while runs:
        chain = chain or [next(iter(runs))]
        last = chain[-1]
        nearest = int(links[last].argmax())
        if links[last, nearest] == 0:
            finished.append(runs.pop(chain.pop()))
        elif len(chain) == 1 or links[last, nearest] > links[last, chain[-2]]:
            chain.append(nearest)
        else:
            kept, gone = sorted([chain.pop(), chain.pop()])
            one, other = runs[kept], runs.pop(gone)
            mean = (links[kept] * len(one) + links[gone] * len(other)) / (len(one) + len(other))
            mean[[kept, gone]] = 0
            links[kept] = links[:, kept] = mean
            links[:, gone] = 0
            runs[kept] = _join(one, other, likeness)
    return np.concatenate(finished)


def _join(one: list[int], other: list[int], likeness: Array) -> list[int]:
    """Two runs end to end, turned so that the ends which meet are the most alike."""
    ways = [(left, right) for left in (one, one[::-1]) for right in (other, other[::-1])]
    left, right = max(ways, key=lambda way: likeness[way[0][-1], way[1][0]])
    return left + right
