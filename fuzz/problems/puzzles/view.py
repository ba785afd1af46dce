"""What a puzzle's inputs look like, and what a hunt's states covered."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from fuzz.inputs.view import View
from fuzz.model.cases import Case
from fuzz.model.ranges import Ranges
from fuzz.model.results import Coverage, Figure
from fuzz.problems.puzzles.puzzle import UNKNOWN, UNSOLVABLE, Puzzle

SEVERAL = -1
"""The label that counts inputs of more than one state. Every other label is a distance."""
_MOST_BARS = 40
"""Bars in the chart of distances, so that it fits on a screen. Further ones share a bar."""


@dataclass(frozen=True)
class PuzzleView(View):
    puzzle: Puzzle

    def labels(self, cases: Sequence[Case]) -> Counter[int]:
        distance, states_in = self.puzzle.distance, self.puzzle.states_in
        inputs = [case.extent or list(map(distance, states_in(case.text))) for case in cases]
        labels = Counter(chain.from_iterable(inputs))
        labels[SEVERAL] = sum(len(distances) > 1 for distances in inputs)
        return labels

    def figures(self, data: bytes) -> list[Figure]:
        return list(map(self.puzzle.figure, self.puzzle.states_in(data)))

    def coverage(self, labels: Counter[int]) -> Coverage:
        spots = [*self._gaps(by_distance(labels)), *self.puzzle.blind_spots(labels)]
        bars = min(_MOST_BARS, self.puzzle.limit + 5)
        return Coverage(
            "True distances tried", by_distance(labels), spots, labels[UNSOLVABLE], bars
        )

    def _gaps(self, tried: dict[int, int]) -> list[str]:
        """Advice on the distances that were not tried, each with the flag that tries them."""
        limit, farthest, spots = self.puzzle.limit, max(tried, default=-1), []
        stop = min(limit + 1, self.puzzle.sight) + 1
        gaps = [distance for distance in range(min(farthest, stop)) if distance not in tried]
        for parity, word in enumerate(("even", "odd")):
            if len(tried) > 1 and all(distance % 2 != parity for distance in tried):
                missing = Ranges.of(range(parity, stop, 2))
                spots.append(f"no {word} distance: use --distance {missing}")
                gaps = [distance for distance in gaps if distance % 2 != parity]
        if gaps:
            spots.append(f"nothing at distance {Ranges.of(gaps)}: use --distance {Ranges.of(gaps)}")
        if farthest < limit:
            where = f"above {farthest}" if tried else "that can be solved"
            spots.append(f"nothing {where}: use --distance {Ranges(((farthest + 1, limit),))}")
        return spots


def by_distance(labels: Counter[int]) -> dict[int, int]:
    """How many solvable states were tried at each distance."""
    return {label: count for label, count in sorted(labels.items()) if 0 <= label < UNKNOWN}
