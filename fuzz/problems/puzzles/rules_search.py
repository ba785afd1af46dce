"""The searches that need the rules' own Python values. They run in the watched process.

A state has three forms here: its value, which the rules work on; its text, which `show` gives; and
its number in the table. Values never leave this process. An unlisted state is one that the table
does not hold.
"""

import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from enum import Enum
from functools import cached_property
from itertools import count, islice
from random import Random
from typing import Any, NamedTuple

from fuzz.model.errors import DuipaiError
from fuzz.model.programs import Program
from fuzz.model.runs import SLICE_SECONDS
from fuzz.problems.puzzles.bfs import explore, shortest_path
from fuzz.problems.puzzles.distance_table import DistanceTable, TableFile, reopen
from fuzz.problems.puzzles.puzzle import UNSOLVABLE, Walks
from fuzz.problems.puzzles.rulebook import Rulebook
from fuzz.problems.puzzles.watchdog_child import short_repr

MOST_UNLISTED = 100_000
"""How many unlisted states a process remembers, which takes some tens of MiB."""
_SCALARS = {int, str, bool, float, bytes}
_IMPURE = "they must depend on the state alone"


class MeasuredState(NamedTuple):
    """A state's text, and its exact distance."""

    state: str
    distance: int
    path_to_table: tuple[str, ...] = ()
    """For a solvable unlisted state: the next states of a solution, up to the first listed one."""


class RulesSearch:
    """Answers the calls that other processes make through `LoadedPuzzle.call`."""

    def __init__(self, book: Rulebook, distance_table: DistanceTable) -> None:
        self.book, self.distance_table = book, distance_table
        self._unlisted: dict[Hashable, MeasuredState] = {}

    # From a value to its place in the table, and back

    def _number(self, value: Hashable) -> int | None:
        """A state's number.

        Its text is not enough, as show() may print equal sets in two orders.
        """
        if self._hashes is None or not _has_stable_hash(value):
            return self._numbers.get(value)
        if (last := self._hashes.get(hash(value))) is None:
            return None
        if (number := self.distance_table.find(self.book.show(value))) is not None:
            return number
        alike = [last, *self._hash_collisions.get(hash(value), ())]
        return next((number for number in alike if self._values_along(number)[0] == value), None)

    @cached_property
    def _hashes(self) -> dict[int, int] | None:
        """The last state with each hash. None if this process hashes them in another way."""
        hashes, goals = self.distance_table.hashes, self.book.goals
        is_same = hashes[: len(goals)].tolist() == list(map(hash, goals))
        return dict(zip(hashes, count())) if is_same else None

    @cached_property
    def _hash_collisions(self) -> dict[int, list[int]]:
        """The other states with each hash. There may be many, as hash(-1) is hash(-2)."""
        last, others = self._hashes or {}, defaultdict(list)
        for number, hashed in enumerate(self.distance_table.hashes):
            if last[hashed] != number:
                others[hashed].append(number)
        return others

    @cached_property
    def _numbers(self) -> dict[Hashable, int]:
        return self.numbers_within(self.distance_table.radius)

    def numbers_within(self, radius: int) -> dict[Hashable, int]:
        """The table holds only texts, so this finds the values again, in the same order."""
        layers = explore(self.book, lambda states, distance: None, radius)
        if layers.starts != self.distance_table.starts[: radius + 2]:
            raise self.book.error(f"its moves no longer lead to the same states: {_IMPURE}")
        return {value: number for number, value in enumerate(layers.values)}

    def _is_in_table(self, value: Hashable) -> bool:
        return self._number(value) is not None

    def _values_along(self, number: int) -> list[Hashable]:
        """Retraces the way from the goal to a state. The state comes first."""
        values: list[Hashable] = []
        for text in map(
            self.distance_table.text, reversed(self.distance_table.numbers_along(number))
        ):
            steps = self.book.unmoves(values[-1]) if values else self.book.goals
            if not (found := [value for value in steps if self.book.show(value) == text]):
                raise self.book.error(
                    f"its moves no longer lead to {text!r}: {_IMPURE}, and show() must sort a set"
                )
            values.append(found[0])
        return values[::-1]

    # Distances

    def _measure(self, value: Hashable, furthest: int) -> MeasuredState | None:
        """Work out a state's distance. Returns None if the search ends at `furthest` without it."""
        distance_table, state = self.distance_table, self.book.show(value)
        if (number := distance_table.find(state)) is None:
            number = self._number(value)
        if number is not None:
            return MeasuredState(distance_table.text(number), distance_table.distance(number))
        if known := self._unlisted.get(value):
            return known
        self.book.check(value)
        found = MeasuredState(state, UNSOLVABLE)
        if not distance_table.is_complete:
            # The table is first met at its edge, as no move comes more than one nearer.
            path, is_dead_end = shortest_path(
                self.book, value, self._is_in_table, furthest - distance_table.radius
            )
            if path and (edge := self._number(path[-1])) is not None:
                path_to_table = (*map(self.book.show, path[1:-1]), distance_table.text(edge))
                found = MeasuredState(
                    state, distance_table.distance(edge) + len(path_to_table), path_to_table
                )
            elif not is_dead_end:
                return None
        if len(self._unlisted) == MOST_UNLISTED:
            self._unlisted.clear()
        self._unlisted[value] = found
        return found

    def _measure_solvable(self, value: Hashable, furthest: int) -> MeasuredState | None:
        """Measure a state that was reached by walking back from a goal, and so must be solvable."""
        found = self._measure(value, furthest)
        if found and found.distance == UNSOLVABLE:
            raise self.book.error(
                f"a walk back from the goal reached {short_repr(value)}, but the search did not: "
                f"every move needs its inverse, and {_IMPURE}"
            )
        return found

    def _steps_back(self, value: Hashable) -> list[Hashable]:
        return sorted(self.book.unmoves(value), key=self.book.show)

    # What the other processes ask

    def answer(self, distance: int | None) -> bytes:
        return self.book.answer(distance)

    def ends_of(self, inputs: Sequence[Walks], furthest: int) -> list[list[MeasuredState | None]]:
        ends, deadline = [], time.monotonic() + SLICE_SECONDS
        for seed, walks in inputs:
            ends.append([self._walk(seed, choices, furthest) for choices in walks])
            if time.monotonic() > deadline:
                break
        return ends

    def _walk(self, seed: int, choices: Sequence[int], furthest: int) -> MeasuredState | None:
        value = self.book.goals[seed % len(self.book.goals)]
        for choice in choices:
            steps = self._steps_back(value) or [value]
            value = steps[choice % len(steps)]
        return self._measure_solvable(value, furthest)

    def beyond(self, distance: int, tries: int, rng: Random) -> tuple[MeasuredState | None, Random]:
        """Look for a state at a distance beyond the table.

        `rng` is a pickled copy of the caller's, so it is returned for the caller to go on from.
        """
        for _ in range(tries):
            found = self._measure_solvable(
                self._walk_outward(distance - self.distance_table.radius, rng), distance
            )
            if found and found.distance == distance:
                return found, rng
        return None, rng

    def _walk_outward(self, moves: int, rng: Random) -> Hashable:
        """Walk back from the table's edge, never into it and never to where the walk has been."""
        first, stop = self.distance_table.starts[-2:]
        path = self._values_along(first + rng.randrange(stop - first))[:1]
        for _ in range(moves):
            steps = (value for value in self._steps_back(path[-1]) if value not in path)
            if outside := [value for value in steps if not self._is_in_table(value)]:
                path.append(rng.choice(outside))
        return path[-1]

    def unsolvable(
        self, most: int, tries: int, furthest: int, rng: Random
    ) -> tuple[list[MeasuredState], Random]:
        """Up to `most` unsolvable states from `tries` scrambles, and `rng` as in `beyond`."""
        scrambles = (self._measure(self.book.scramble(rng), furthest) for _ in range(tries))
        wanted = (found for found in scrambles if found and found.distance == UNSOLVABLE)
        return list(islice(wanted, most)), rng

    def read(self, text: str, name: str, furthest: int) -> MeasuredState | None:
        try:
            value = self.book.read(text)
        except ValueError as error:
            raise DuipaiError(f"{name} is not a state of {self.book.name}: {error}") from None
        return self._measure(value, furthest)

    def neighbours(self, number: int) -> list[int]:
        numbers = map(self._number, self.book.moves(self._values_along(number)[0]))
        return [number for number in numbers if number is not None]

    def check_solution(self, number: int) -> None:
        for value in self._values_along(number):
            self.book.check(value)


def _has_stable_hash(value: object) -> bool:
    """Whether every process gives it one hash. That of None, say, may be its address."""
    if type(value) in _SCALARS or isinstance(value, Enum):
        return True
    if isinstance(value, tuple | frozenset):
        return _SCALARS.issuperset(map(type, value)) or all(map(_has_stable_hash, value))
    if type(value).__hash__ is object.__hash__ or not hasattr(value, "__dict__"):
        return False
    return all(map(_has_stable_hash, vars(value).values()))


_search: list[RulesSearch] = []
"""The search of this process, once its rules are loaded. A process serves only one puzzle."""


def set_search(search: RulesSearch) -> None:
    _search.append(search)


def load_rules(rules: Program, table: TableFile) -> None:
    if not _search:
        set_search(RulesSearch(Rulebook(rules, table.memory), reopen(table)))


def search_of(rules: Program, table: TableFile) -> RulesSearch:
    load_rules(rules, table)
    return _search[0]


def call_search(method: Callable[..., Any], *arguments: Any) -> Any:
    return method(_search[0], *arguments)
