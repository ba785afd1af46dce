"""The knights puzzle: its board, the exact distances and the searches.

`board` has the rules, and `text` the judge's input format. `ranking` numbers the boards, `space`
searches all of them once, and `table` keeps each one's distance in a file. `search` has the four
searches that duipai tests against that table. docs/knights.md describes them.

Invariants:

- Nothing here imports `fuzz` or `generators`, so the package can be used alone.
- The table and the searches share only the rules, so each is a check on the other.
- The order of the moves is fixed, as node counts and seeded walks depend on it.
- Only `search`, `space` and `jit` load numba, which is slow, so they are not imported here.

To add a deepening search, add its heuristic to `heuristics.HEURISTICS`. To make it a built-in
solver of duipai, also name it in `fuzz/problems/knights/names.py`.
"""

from solvers.board import GOAL, LIMIT, neighbours
from solvers.table import answer, distance

__all__ = ["GOAL", "LIMIT", "answer", "distance", "neighbours"]
