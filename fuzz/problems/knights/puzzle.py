"""Knights as a `Puzzle`, on the table of every board in `solvers.table`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING

from fuzz.model.cases import Case
from fuzz.model.errors import DuipaiError
from fuzz.model.files import cache_folder
from fuzz.model.ranges import Ranges
from fuzz.model.results import Figure, Observer, Progress
from fuzz.problems.knights.inputs import boards_of, input_of, read_boards
from fuzz.problems.knights.names import NAME
from fuzz.problems.puzzles.bundled_packages import bundled_packages
from fuzz.problems.puzzles.puzzle import Puzzle, Walks
from fuzz.problems.puzzles.view import SEVERAL, by_distance
from generators.walk import follow
from solvers import board as rules
from solvers.board import BOARD_COUNT, LIMIT, MAX_BOARDS, MAX_DISTANCE, SAMPLES, SIDE
from solvers.table import table

if TYPE_CHECKING:
    from fuzz.problems.puzzles.heuristic_audit import AuditTable

_ANSWERS = [b"%d\n" % rules.capped(distance) for distance in range(MAX_DISTANCE + 1)]
_NEAR = range(LIMIT + 3)
"""Every distance up to two past the limit, where the answer has turned to -1."""
_FAR = (18, 20, 24, 30, MAX_DISTANCE)
"""A few larger distances. Their answers are all -1, so one is much like another."""
_SAMPLED = (*[LIMIT] * 12, *[LIMIT + 1] * 8, *[LIMIT - 1] * 4, *range(7, 22), *range(22, 40, 2))
"""The distances of later inputs. Faults gather at the limit, so half are within a move of it."""
_EASY = (*range(12), 30)
"""The distances of an input's other boards: easy, so that a slow but right solver stays in time."""
_SEVERAL_BOARDS_SHARE = 0.1
"""The share of later inputs with several boards. They find uncleared state, but take longer."""


class Knights(Puzzle):
    name = NAME
    noun = "board"
    most_states = MAX_BOARDS
    radius = MAX_DISTANCE
    limit = LIMIT
    proof_distances = Ranges(((0, LIMIT + 1),))

    def open(self, observe: Observer) -> None:
        done = 0

        def advance(boards: int) -> None:
            nonlocal done
            done += boards
            observe(Progress("building the table of distances (once)", done, BOARD_COUNT, "boards"))

        try:
            with bundled_packages():
                table(advance)
        except OSError as error:
            raise DuipaiError(
                f"cannot write the table of distances (70 MB) in {cache_folder()}: "
                f"{error.strerror}. Make room, or set DUIPAI_CACHE to another folder"
            ) from None

    def distance(self, state: str) -> int:
        return table().distance(state)

    def answer(self, distance: int) -> bytes:
        return _ANSWERS[distance]

    def count(self, distance: int) -> int:
        return table().count(distance)

    def states(self, distance: int, start: int = 0) -> Iterator[str]:
        return table().boards(distance, start)

    def path(self, state: str) -> list[str]:
        return table().path(state)

    def neighbours(self, state: str) -> list[str]:
        return rules.neighbours(state)

    def ends_of(self, inputs: Sequence[Walks]) -> list[list[str]]:
        return [list(map(follow, walks.choices)) for walks in inputs]

    def input_of(self, states: Sequence[str]) -> bytes:
        return input_of(states)

    def states_in(self, data: bytes) -> list[str]:
        return boards_of(data)

    def read(self, data: bytes, name: str) -> list[str]:
        try:
            return read_boards(data, name)
        except DuipaiError as error:
            raise DuipaiError(f"{error} (with no --ref, this is the knights puzzle)") from None

    def opening(self) -> list[Sequence[int] | Case]:
        several = [[LIMIT + 1, 3], [3, LIMIT + 1], [2, 9], [9, 2], list(range(MAX_BOARDS))]
        singles = [*_NEAR, *_FAR, *[LIMIT] * 6, LIMIT + 1]
        return [
            *([distance] for distance in (0, LIMIT, LIMIT + 1)),
            *(self.case("a sample", [board]) for board in SAMPLES),
            *([distance] for distance in (1, LIMIT - 1, LIMIT, LIMIT + 2)),
            *several,
            *([distance] for distance in singles * 3 if distance),
        ]

    def mixed(self, rng: Random) -> list[int]:
        others = rng.randrange(1, MAX_BOARDS) if rng.random() < _SEVERAL_BOARDS_SHARE else 0
        distances = [rng.choice(_SAMPLED), *rng.choices(_EASY, k=others)]
        rng.shuffle(distances)
        return distances

    def boundary(self) -> list[Sequence[int] | Case]:
        return [
            self.case("the samples", SAMPLES),
            *([distance] for distance in (0, LIMIT, LIMIT + 1)),
            [LIMIT + 1, 1, LIMIT, 0, MAX_DISTANCE, 8, LIMIT - 1, 20, 2, 11],
        ]

    def blind_spots(self, labels: Counter[int]) -> list[str]:
        spots = []
        if max(by_distance(labels)) <= LIMIT:
            spots.append(f"no -1 answer: use --distance {LIMIT + 1}-20")
        if not labels[SEVERAL]:
            spots.append("no input with several boards: use --boards 10")
        return spots

    def figure(self, state: str) -> Figure:
        path = self.path(state)
        squares = [divmod(step.index("*"), SIDE) for step in path]
        names = [f"{'abcde'[column]}{row + 1}" for row, column in squares]
        # A knight jumps from where the empty square will be to where it is.
        moves = [f"{after}-{before}" for before, after in zip(names, names[1:], strict=False)]
        beyond = f", over {LIMIT}, so the answer is -1" if len(moves) > LIMIT else ""
        return Figure(f"distance {len(moves)}{beyond}", list(map(rules.rows, path)), moves)

    def audit_table(self) -> AuditTable:
        from fuzz.problems.knights.audit_table import KnightsAuditTable

        return KnightsAuditTable()
