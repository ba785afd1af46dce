"""What a problem can tell of its inputs beyond their text, such as a puzzle's board."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from fuzz.model.cases import Case

if TYPE_CHECKING:  # so that workers need not load it
    from fuzz.model.results import Coverage, Figure


class View:
    """This base class tells nothing. Puzzles override it."""

    def labels(self, cases: Sequence[Case]) -> Counter[int]:
        """How many of the cases are in each class, such as a distance. Runs in a worker."""
        return Counter()

    def coverage(self, labels: Counter[int]) -> Coverage | None:
        """What a hunt has covered, given the sum of its `labels`."""
        return None

    def figures(self, data: bytes) -> list[Figure]:
        """Pictures of an input, for the report."""
        return []
