"""`duipai solve`: answer a puzzle's input."""

from typing import NamedTuple

from fuzz.model.files import as_text
from fuzz.model.results import Figure, Observer
from fuzz.problems.puzzles.puzzle import UNSOLVABLE, Puzzle


class Solution(NamedTuple):
    state: str
    answer: str
    distance: int | None
    """None if it is unsolvable."""
    figure: Figure


def solve(puzzle: Puzzle, data: bytes, name: str, observe: Observer) -> list[Solution]:
    puzzle.open(observe)
    solutions = []
    for state in puzzle.read(data, name):
        distance = puzzle.distance(state)
        answer = as_text(puzzle.answer(distance)).removesuffix("\n")
        finite = None if distance == UNSOLVABLE else distance
        solutions.append(Solution(state.removesuffix("\n"), answer, finite, puzzle.figure(state)))
    return solutions
