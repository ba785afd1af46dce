"""Knights boards for testing.

There are three ways to get one. `walk` moves at random back from the goal: that needs no table, but
the board is often nearer than the walk is long. `exact` takes boards at a true distance from the
table. `strategies` offers both to Hypothesis, which is slow to load, so it is not imported here.

Invariants:

- Every board is legal.
- A seed's walk never changes: docs/knights.md specifies it bit for bit.
- Nothing here imports `fuzz`, so the package can be used with `solvers` alone.

To add a generator, write a function that takes its randomness as an argument, so that its boards
can be made again, and export it below.
"""

from generators.exact import boards_at, sample_at
from generators.walk import walk_boards

__all__ = ["boards_at", "sample_at", "walk_boards"]
