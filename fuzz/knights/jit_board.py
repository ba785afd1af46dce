"""Call a user's numba function on millions of boards without leaving compiled code.

numba allocates a new string for every `board[i]`, which makes a plain loop over the board cost
microseconds. So the function gets a string of a subtype, whose `[i]` is a view. Anything else that
it does with the board works as for any string.
"""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from numba.cpython import unicode
from numpy.typing import NDArray

from solvers.board import SQUARES
from solvers.space import Packed


def over_boards(function: Any) -> Callable[[Packed], NDArray[np.int64]]:
    @numba.njit(nogil=True)  # type: ignore[untyped-decorator]
    def each(boards: Packed) -> NDArray[np.int64]:
        values = np.empty(len(boards), np.int64)
        for index, board in enumerate(boards):
            text = unicode._empty_string(unicode.PY_UNICODE_1BYTE_KIND, SQUARES, 1)
            for square in range(SQUARES):
                unicode._set_code_point(text, square, np.uint32(48 + (board >> (5 + square) & 1)))
            unicode._set_code_point(text, board & 31, np.uint32(42))
            values[index] = function(text) | 0  # only an integer compiles
        return values

    return each  # type: ignore[no-any-return]
