"""Names for the types that every layer passes around."""

from typing import Any, TypeAlias

import numpy as np

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]
Label: TypeAlias = Any
"""A class as the user wrote it: a Python int, bool or string."""
