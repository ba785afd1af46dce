"""Hypothesis strategies for knights boards. All of them shrink toward the goal."""

from hypothesis import strategies as st

from generators.exact import boards_at, count_at
from generators.walk import follow
from solvers.board import LIMIT, MAX_BOARDS, MAX_DISTANCE
from solvers.table import table
from solvers.text import format_input

__all__ = ["at_distance", "boards", "inputs", "walks"]


def walks(max_moves: int = LIMIT) -> st.SearchStrategy[str]:
    """Boards at the end of a reverse walk of up to `max_moves` moves."""
    # A square has 2, 3, 4, 6 or 8 moves, and each of these divides 24.
    return st.lists(st.integers(0, 23), max_size=max_moves).map(follow)


def at_distance(low: int, high: int | None = None) -> st.SearchStrategy[str]:
    """Boards at true distance `low`, or from `low` to `high`."""
    table()  # A first build must not count against Hypothesis's health checks.

    def level(distance: int) -> st.SearchStrategy[str]:
        places = st.integers(0, count_at(distance) - 1)
        return places.map(lambda place: next(boards_at(distance, place)))

    return st.integers(low, low if high is None else high).flatmap(level)


def boards() -> st.SearchStrategy[str]:
    """Any legal board."""
    return at_distance(0, MAX_DISTANCE)


def inputs(
    board: st.SearchStrategy[str] | None = None, max_boards: int = MAX_BOARDS
) -> st.SearchStrategy[str]:
    """Whole inputs in the judge's format. By default, boards near the limit get extra weight."""
    if board is None:
        board = st.one_of(at_distance(0, LIMIT + 2), at_distance(LIMIT, LIMIT + 1), boards())
    return st.lists(board, min_size=1, max_size=max_boards).map(format_input)
