"""The table of boards, for an audit. A part is the boards that share an empty square."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import numba
import numpy as np

from fuzz.model.programs import Program
from fuzz.model.ranges import Ranges
from fuzz.model.results import Progress
from fuzz.problems.knights.compiled_heuristic import compile_board_loop
from fuzz.problems.puzzles.heuristic_audit import (
    CALL_SECONDS,
    AuditTable,
    HeuristicChoice,
    Numbers,
    Region,
    estimate_each,
    is_among,
    load_heuristic,
)
from fuzz.problems.puzzles.watchdog_child import announce_call, send_to_parent
from solvers import space
from solvers.board import BOARD_COUNT, JUMPS, SQUARES
from solvers.heuristics import HEURISTICS
from solvers.ranking import ranking
from solvers.table import table

_PYTHON_DISTANCES = Ranges(((0, 12),))
"""The default for a heuristic that is not compiled, which is too slow for all 67 million boards."""
_BOARDS_A_CALL = 1 << 16
"""A compiled heuristic gets its time limit for this many boards, which take milliseconds."""


class KnightsAuditTable(AuditTable):
    parts = SQUARES
    built_in = ("ida", "overestimate")
    dtype = np.int16

    def usual_distances(self, heuristic: HeuristicChoice) -> Ranges | None:
        return None if isinstance(heuristic, str) or _is_compiled(heuristic) else _PYTHON_DISTANCES

    def region(self, part: int, wanted: Ranges) -> Region:
        ranks = space.ranks(boards := space.boards_with_empty(part))
        inside = is_among(depths := self.depths(ranks), wanted)
        return Region(ranks[inside], depths[inside], boards[inside])

    def estimates(self, heuristic: HeuristicChoice, part: int, region: Region) -> Numbers:
        if isinstance(heuristic, str):
            return _built_in(heuristic, region.values, part)
        if _is_compiled(heuristic):
            try:
                return _compiled_estimates(heuristic, region.values)
            except Exception:  # From Python, it shows its error and its board.
                send_to_parent(
                    Progress("estimating slowly from Python, because the compiled loop failed")
                )
        return estimate_each(heuristic, map(self.state, region.ranks.tolist()))

    def moves(self, part: int, region: Region) -> Iterator[tuple[Any, Numbers]]:
        for square in (square for square in JUMPS[part] if square > part):
            yield slice(None), space.ranks(space.moved(region.values, part, square))

    def depths(self, ranks: Numbers) -> Numbers:
        return np.frombuffer(table().data, np.uint8, BOARD_COUNT)[ranks]

    def state(self, rank: int) -> str:
        return ranking().board(rank)


@cache
def _is_compiled(heuristic: Program) -> bool:
    space.ranks(space.boards_with_empty(0)[:1])  # numba imports our modules by name to load it
    return bool(numba.extending.is_jitted(load_heuristic(heuristic)))


@cache
def _compiled(heuristic: Program) -> Callable[[space.Packed], Numbers]:
    return compile_board_loop(load_heuristic(heuristic))


def _compiled_estimates(heuristic: Program, boards: space.Packed) -> Numbers:
    parts = []
    for some in np.array_split(boards, len(boards) // _BOARDS_A_CALL + 1):
        announce_call(heuristic.entry, CALL_SECONDS)
        parts.append(_compiled(heuristic)(some))
    return np.concatenate(parts)


def _built_in(name: str, boards: space.Packed, empty: int) -> Numbers:
    """Estimate with a built-in heuristic.

    Its h is a sum over squares, so each half of the mask of black knights is looked up in a table
    of sums.
    """
    rule = HEURISTICS[name]
    total = np.full(len(boards), rule.base + rule.cost("*", empty), np.int64)
    for squares in (range(13), range(13, SQUARES)):
        sums = np.zeros(1, np.int64)
        for square in squares:
            white, black = (0 if square == empty else rule.cost(cell, square) for cell in "01")
            sums = np.concatenate([sums + white, sums + black])
        total += sums[boards >> (5 + squares.start) & (len(sums) - 1)]
    return total
