"""What a hunt's boards covered, and its blind spots in words."""

from collections import Counter

from fuzz.results import Coverage
from fuzz.sources.ranges import Ranges
from solvers.board import LIMIT

SEVERAL_BOARDS = -1
"""The label that counts inputs of more than one board. Every other label is a distance."""


def by_distance(labels: Counter[int]) -> dict[int, int]:
    return {distance: count for distance, count in sorted(labels.items()) if distance >= 0}


def coverage(labels: Counter[int]) -> Coverage:
    tried = by_distance(labels)
    farthest, spots = max(tried), []
    gaps = [distance for distance in range(min(farthest, LIMIT + 2)) if distance not in tried]
    for parity, word in enumerate(("even", "odd")):
        if len(tried) > 1 and all(distance % 2 != parity for distance in tried):
            missing = Ranges.of(range(parity, LIMIT + 2, 2))
            spots.append(f"no {word} distance: use --distance {missing}")
            gaps = [distance for distance in gaps if distance % 2 != parity]
    if gaps:
        spots.append(f"nothing at distance {Ranges.of(gaps)}: use --distance {Ranges.of(gaps)}")
    if farthest < LIMIT:
        beyond = Ranges.of(range(farthest + 1, LIMIT + 1))
        spots.append(f"nothing above {farthest}: use --distance {beyond}")
    if farthest <= LIMIT:
        spots.append(f"no -1 answer: use --distance {LIMIT + 1}-20")
    if not labels[SEVERAL_BOARDS]:
        spots.append("no input with several boards: use --boards 10")
    return Coverage("True distances tried", tried, spots)
