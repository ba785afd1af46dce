"""The heuristics that turn one deepening search into three solvers."""

from typing import NamedTuple

from solvers.board import GOAL

CELLS = "01*"


class Heuristic(NamedTuple):
    """h is `base`, plus a penalty for each knight or empty square that differs from the goal."""

    base: int
    knight: int
    empty: int

    def cost(self, cell: str, square: int) -> int:
        if cell == GOAL[square]:
            return 0
        return self.empty if cell == "*" else self.knight

    def __call__(self, board: str) -> int:
        return self.base + sum(self.cost(cell, square) for square, cell in enumerate(board))


HEURISTICS = {
    # With h = 1, the cut `depth + h > bound` is `depth >= bound`.
    "iddfs": Heuristic(base=1, knight=0, empty=0),
    "ida": Heuristic(base=0, knight=1, empty=0),
    # Wrong on purpose: the last move puts a knight and the empty square in place at once.
    "overestimate": Heuristic(base=0, knight=1, empty=1),
}
