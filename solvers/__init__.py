"""The knights puzzle: its board, the exact distances and the searches.

`solvers.search` loads numba, so it is not imported here.
"""

from solvers.board import GOAL, LIMIT, neighbours
from solvers.table import answer, distance

__all__ = ["GOAL", "LIMIT", "answer", "distance", "neighbours"]
