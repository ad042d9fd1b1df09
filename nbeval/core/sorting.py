"""Sorting scores as plain integers, which is several times quicker than argsort.

Without its sign, a float's bits sort as an integer's do. What must follow a score rides in spare bits.
"""

import numpy as np

from nbeval.core.types import Array

# Up to here argsort wins, since it is one call.
_FEW = 2_000


def sort_with_labels(scores: Array, hits: Array) -> tuple[Array, Array]:
    """The scores in rising order and the label of each. Among equal scores, False comes first.

    Each sign is sorted on its own, and the label takes the place that the sign bit leaves. The sign of -0.0
    drops out along the way.
    """
    unsigned = np.dtype(f"u{scores.itemsize}")
    keys = scores.view(unsigned) << 1
    keys |= hits
    split, lowest = 0, scores.min()
    if lowest < 0:
        negative = scores < 0
        split = int(np.count_nonzero(negative))
        if split < len(keys):
            _move_to_front(keys, negative, split)
        reverse = ~unsigned.type(1)  # every bit but the label's: among negatives, larger means lower
        keys[:split] ^= reverse
        keys[:split].sort()
        keys[:split] ^= reverse
    # Without AVX-512, 64-bit floats sort a sixth faster than integers. Probabilities' keys read as normal
    # floats in the same order. That of 0 would be subnormal, which some processes treat as equal to 0.
    as_floats = scores.itemsize == 8 and len(keys) > _FEW and lowest > 1e-300 and scores.max() <= 1
    (keys.view(np.float64) if as_floats else keys[split:]).sort()
    labels = keys.astype(np.uint8)
    labels &= 1
    keys >>= 1
    ranked = keys.view(scores.dtype)
    if split:
        ranked[:split] *= -1
    return ranked, labels.view(bool)


def sort_with_order(scores: Array) -> tuple[Array, Array]:
    """Floats without nan, or signed integers, in rising order, and where each one was.

    A row's position takes the place of its score's last bits, so scores that differ only there may come out
    in the wrong order, and are put right afterwards.
    """
    if len(scores) <= _FEW:
        return _by_argsort(scores)
    keys, spare = _rising_integers(scores), (len(scores) - 1).bit_length()
    lost = max(0, int(keys.max()).bit_length() + spare - 64)
    sample = np.sort(keys[:: len(keys) // _FEW])
    if np.count_nonzero(np.diff(sample >> lost)) < np.count_nonzero(np.diff(sample)):
        return _by_argsort(scores)  # they are packed so closely that the last bits often decide
    keys >>= lost
    keys <<= spare
    keys |= np.arange(len(keys), dtype=np.uint64)
    keys.sort()
    keys &= (1 << spare) - 1
    order = keys.view(np.int64)
    ranked = scores.take(order)
    if lost and (ranked[1:] < ranked[:-1]).any():
        again = ranked.argsort(
            kind="stable"
        )  # which takes little more than one pass over what is nearly sorted
        moved = np.flatnonzero(again != np.arange(len(again)))
        ranked[moved], order[moved] = ranked[again[moved]], order[again[moved]]
    return ranked, order


def _by_argsort(scores: Array) -> tuple[Array, Array]:
    order = scores.argsort()
    return scores.take(order), order


def _move_to_front(keys: Array, chosen: Array, amount: int) -> None:
    """Swap the chosen keys that lie behind the first `amount` with the others that lie among those."""
    behind, among = np.flatnonzero(chosen[amount:]), np.flatnonzero(~chosen[:amount])
    front, back = keys[:amount], keys[amount:]
    front[among], back[behind] = back.take(behind), front.take(among)


def _rising_integers(scores: Array) -> Array:
    """Unsigned integers in the order of the scores, from 0 up."""
    signed = (scores + 0).view(f"i{scores.itemsize}")  # adding 0 turns -0.0 into 0.0
    if scores.dtype.kind == "f" and signed.min() < 0:
        signed ^= (signed >> (8 * scores.itemsize - 1)) & np.iinfo(signed.dtype).max
    keys = signed.astype(np.int64, copy=False)
    keys -= keys.min()
    return keys.view(np.uint64)
