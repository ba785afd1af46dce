"""Call a user's numba function on millions of boards without leaving compiled code."""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from numba.core.typing.templates import builtin_registry
from numba.cpython import unicode
from numpy.typing import NDArray

from solvers.board import SQUARES
from solvers.space import Packed


def _index_by_view() -> None:
    """Make `text[i]` a view, not a new string. That saves a tenth to a half of the time.

    It relies on numba's private functions, and does nothing if they have moved.
    """
    original = getattr(unicode, "unicode_getitem", None)

    def choose(s: Any, idx: Any) -> Any:
        def view(s: Any, idx: Any) -> Any:
            return unicode._get_str_slice_view(s, unicode.normalize_str_idx(idx, len(s)), 1)

        fits = isinstance(s, numba.types.UnicodeType) and isinstance(idx, numba.types.Integer)
        return view if fits else unicode.unicode_getitem(s, idx)

    for template in builtin_registry.functions:
        if original and getattr(template, "_overload_func", None) is original:
            template._overload_func = staticmethod(choose)


def compile_board_loop(function: Any) -> Callable[[Packed], NDArray[np.int64]]:
    """Compile a loop that writes each packed board as text, and calls `function` on it."""
    _index_by_view()

    def each(boards: Packed) -> NDArray[np.int64]:
        values = np.empty(len(boards), np.int64)
        for index, board in enumerate(boards):
            # numba has no public way to fill a string, and joining 25 would take far longer.
            text = unicode._empty_string(unicode.PY_UNICODE_1BYTE_KIND, SQUARES, 1)
            # 48 is the code of "0", and 42 that of "*".
            for square in range(SQUARES):
                unicode._set_code_point(text, square, np.uint32(48 + (board >> (5 + square) & 1)))
            unicode._set_code_point(text, board & 31, np.uint32(42))
            values[index] = function(text) | 0  # only an integer compiles
        return values

    compiled: Callable[[Packed], NDArray[np.int64]] = numba.njit(nogil=True)(each)
    return compiled
