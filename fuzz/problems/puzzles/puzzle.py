"""The interface through which the hunt, the shrinker, the proof and the audit use a puzzle.

Three distances matter. The table holds every state up to `radius`. A hunt should try every distance
up to `limit`. No distance above `sight` can be worked out.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from fuzz.model.cases import Case, ValidatedBy
from fuzz.model.programs import Program
from fuzz.model.ranges import Ranges

if TYPE_CHECKING:
    from fuzz.execute.runners import Runners
    from fuzz.model.results import Figure, Observer
    from fuzz.problems.puzzles.heuristic_audit import AuditTable

UNSOLVABLE = 10**9
"""The distance of a state from which no goal can be reached."""
UNKNOWN = UNSOLVABLE - 1
"""The distance of a state outside the table, in a process that has not worked it out."""


class Walks(NamedTuple):
    """The walks of one input. The seed picks the goal, and each choice picks a step back."""

    seed: int
    choices: list[list[int]]


class Puzzle:
    """A puzzle, whose states are known by their texts.

    It is pickled with every task, so it must be small: the table is opened when it is first needed.
    """

    name: str
    noun = "state"
    most_states = 1
    """How many states one input may hold."""

    @property
    def programs(self) -> Sequence[Program]:
        """The files that define it. A puzzle that is written into duipai has none."""
        return ()

    @property
    def digest(self) -> str:
        """It changes when any state or answer in the table does."""
        return self.name

    @property
    def warnings(self) -> list[str]:
        return []

    def open(self, observe: Observer) -> None:
        """Build the table, unless it is in the cache."""
        raise NotImplementedError

    def open_in_worker(self, runners: Runners) -> None:
        """Open it in a worker, whose machine may hold only a copy of the programs."""

    # Distances

    @property
    def radius(self) -> int:
        raise NotImplementedError

    @property
    def limit(self) -> int:
        """A hunt should try every distance up to this."""
        raise NotImplementedError

    @property
    def sight(self) -> int:
        """The largest distance that can be worked out."""
        return self.radius

    @property
    def proof_distances(self) -> Ranges:
        return Ranges(((0, self.radius),))

    def distance(self, state: str) -> int:
        raise NotImplementedError

    def answer(self, distance: int) -> bytes:
        raise NotImplementedError

    def in_table(self, state: str) -> bool:
        return True

    def verify_distance(self, state: str) -> None:
        """Raise DuipaiError if its distance cannot be trusted. No solver is blamed before this."""

    # States

    def count(self, distance: int) -> int:
        """How many states the table holds at this distance."""
        raise NotImplementedError

    def states(self, distance: int, start: int = 0) -> Iterator[str]:
        """The table's states at this distance, in text order, from number `start`."""
        raise NotImplementedError

    def sample(self, distance: int, rng: Random) -> str | None:
        """A random state at this distance, or None if none is found."""
        return next(self.states(distance, rng.randrange(self.count(distance))))

    def path(self, state: str) -> list[str]:
        """The states of a shortest solution, from this one on."""
        raise NotImplementedError

    def neighbours(self, state: str) -> list[str]:
        raise NotImplementedError

    def ends_of(self, inputs: Sequence[Walks]) -> Sequence[Sequence[str | None]]:
        """Where the walks end, for the first input and as many more as fit in a slice of time.

        An end is None if it is further than `limit` and its distance would take long to work out.
        """
        raise NotImplementedError

    # Inputs

    def input_of(self, states: Sequence[str]) -> bytes:
        raise NotImplementedError

    def states_in(self, data: bytes) -> list[str]:
        """Undoes `input_of`."""
        raise NotImplementedError

    def read(self, data: bytes, name: str) -> list[str]:
        """The states in a file that the user saved. Raises DuipaiError."""
        raise NotImplementedError

    def case(self, origin: str, states: Sequence[str]) -> Case:
        return Case(origin, self.input_of(states), None, None, ValidatedBy.RULES)

    def order(self, data: bytes) -> tuple[int, int, bytes]:
        """The key by which one input is smaller than another."""
        states = self.states_in(data)
        return len(states), sum(map(self.distance, states)), data

    # What a hunt tries, and what it says

    def opening(self) -> Sequence[Sequence[int] | Case]:
        """The first inputs of a hunt, each as its distances. The first three matter most."""
        raise NotImplementedError

    def mixed(self, rng: Random) -> Sequence[int]:
        """Draw the distances of the states of an input that comes after the first ones."""
        raise NotImplementedError

    def boundary(self) -> Sequence[Sequence[int] | Case]:
        """The inputs that any set of tests should hold."""
        raise NotImplementedError

    def blind_spots(self, labels: Counter[int]) -> list[str]:
        """What a hunt left untried, other than distances. `labels` are as `PuzzleView` counts."""
        return []

    def beyond_the_table(self) -> str:
        """Words for the legal states that it lacks, if there may be any."""
        return ""

    def figure(self, state: str) -> Figure:
        raise NotImplementedError

    def audit_table(self) -> AuditTable:
        raise NotImplementedError
