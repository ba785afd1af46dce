"""A puzzle's exact answers."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from fuzz.execute.runners import Runners
from fuzz.judge.rules import Oracle
from fuzz.model.cases import Case
from fuzz.model.programs import Program
from fuzz.model.results import Observer
from fuzz.problems.puzzles.puzzle import Puzzle


@dataclass(frozen=True)
class Distances(Oracle):
    """The oracle that answers from the table. A case from outside it brings its own answer."""

    puzzle: Puzzle

    @property
    def programs(self) -> Sequence[Program]:
        return self.puzzle.programs

    def open(self, observe: Observer) -> None:
        self.puzzle.open(observe)

    def knows(self, data: bytes) -> bool:
        return not self.programs or all(map(self.puzzle.in_table, self.puzzle.states_in(data)))

    def answered(self, cases: list[Case], runners: Runners) -> Iterator[Case]:
        self.puzzle.open_in_worker(runners)
        for case in cases:
            yield case.answered(answer_to(self.puzzle, case.text)) if case.answer is None else case

    def second_opinions(self, case: Case, runners: Runners) -> Iterable[bytes]:
        self.puzzle.open_in_worker(runners)
        for state in self.puzzle.states_in(case.text):
            self.puzzle.verify_distance(state)
        return ()


def answer_to(puzzle: Puzzle, data: bytes) -> bytes:
    return b"".join(map(puzzle.answer, map(puzzle.distance, puzzle.states_in(data))))
