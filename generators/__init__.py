"""Knights boards for testing. The Hypothesis strategies are in `generators.strategies`."""

from generators.exact import boards_at, sample_at
from generators.walk import walk_boards

__all__ = ["boards_at", "sample_at", "walk_boards"]
