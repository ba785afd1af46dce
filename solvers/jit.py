"""What the compiled modules share.

numba does not notice when a cached function's callee or global changes in another file. So each
compiled module keeps its callees to itself, and takes tables such as these as arguments.
"""

import warnings
from collections.abc import Callable
from typing import ParamSpec, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from solvers.board import JUMPS

Ints = NDArray[np.int64]
P = ParamSpec("P")
R = TypeVar("R")

# A row a square: where the empty square can go, in move order, then -1.
JUMP_TABLE: Ints = np.array([[*jumps, *[-1] * (9 - len(jumps))] for jumps in JUMPS], np.int64)


def compiled(function: Callable[P, R]) -> Callable[P, R]:
    try:
        return cast(Callable[P, R], numba.njit(cache=True, nogil=True)(function))
    except RuntimeError:  # numba found no writable folder for its cache
        warnings.warn(
            "the searches are compiled on every run: set NUMBA_CACHE_DIR to a writable folder",
            stacklevel=1,
        )
        return cast(Callable[P, R], numba.njit(nogil=True)(function))
