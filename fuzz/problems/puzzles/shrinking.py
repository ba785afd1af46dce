"""Shrink a puzzle's input: the fewest states, then the least distance, then the first in text.

Cheap passes run first, until none of them helps. If one state of the table is left, every smaller
state is then tried in order, which proves the result smallest.
"""

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice, product, takewhile
from random import Random

from fuzz.model.results import Minimal
from fuzz.problems.puzzles.puzzle import UNSOLVABLE, Puzzle
from fuzz.shrinking.context import ShrinkContext
from fuzz.shrinking.evaluator import OutOfBudget
from fuzz.shrinking.gate import Gate
from fuzz.shrinking.shrinker import shrink_by_strategy

_SAMPLES_A_DISTANCE = 40
"""States tried from the start of a distance, and again at random. Fewer leave more to the scan."""
_SAMPLES_BEYOND = 3
"""States tried at each distance outside the table. They are few, as each costs a search."""
_SECONDS_BEYOND = 3.0
"""Seconds for a state outside the table. No proof is possible there, so more would gain little."""
_PAIR_DISTANCES = 3
"""Distances, from 0, whose first states are tried in every pair."""
_PAIR_STATES = 8
"""States from each of those distances. The number of pairs grows with the square of this."""
_TIMED_STATES = 2000
"""States that a distance needs for its time to predict the next. With fewer, overhead dominates."""
_TIME_MARGIN = 1.5
"""A distance is given up if it needs this many times the time left. The estimate is rough."""


def shrink_states(puzzle: Puzzle, work: ShrinkContext, cleared: int = 0) -> Minimal:
    """`cleared` is how many of the smallest states are known to pass, as after a proof."""
    if work.gate.best.case.recipe:
        shrink_by_strategy(work)
    moves = _StatePasses(puzzle, work.gate)
    if not puzzle.in_table(moves.states[0]):  # Only some of what is nearer can be tried.
        with work.gate.evaluator.spending(_SECONDS_BEYOND):
            moves.run_cheap_passes()
            if not puzzle.in_table(moves.states[0]):
                moves.scan_nearer(cleared)
        if not puzzle.in_table(moves.states[0]):
            work.notes.append("it is outside the table, so only some nearer states were tried")
            return Minimal.LOCAL
    moves.run_cheap_passes()
    if len(moves.states) > 1:  # a proof would take every single state
        return Minimal.LOCAL
    moves.scan_nearer(cleared)
    return Minimal.LOCAL if work.objective.unclear_runs else Minimal.PROVED


def _swapped(states: list[str], place: int, other: str) -> list[str]:
    return [*states[:place], other, *states[place + 1 :]]


@dataclass
class _StatePasses:
    """The shrinking passes. Each cheap one returns whether the gate accepted a smaller input."""

    puzzle: Puzzle
    gate: Gate

    @property
    def states(self) -> list[str]:
        return self.puzzle.states_in(self.gate.input)

    def run_cheap_passes(self) -> None:
        while self.drop_states() or self.descend() or self.sample_nearer() or self.reorder():
            pass

    def _attempt(self, inputs: Iterable[Sequence[str]]) -> bool:
        origin = self.gate.best.case.origin
        return self.gate.first(self.puzzle.case(origin, states) for states in inputs) is not None

    def _smallest_first(self, inputs: Iterable[Sequence[str]]) -> list[Sequence[str]]:
        return sorted(inputs, key=lambda states: self.puzzle.order(self.puzzle.input_of(states)))

    def _distances_up_to(self, state: str) -> range:
        """The table's distances, up to this state's."""
        return range(min(self.puzzle.distance(state), self.puzzle.radius) + 1)

    def drop_states(self) -> bool:
        """Keep one state, or two, or all but one."""
        states = self.states
        fewer = [
            kept
            for count in sorted({1, 2, len(states) - 1} & set(range(1, len(states))))
            for kept in combinations(states, count)
        ]
        return self._attempt(self._smallest_first(fewer))

    def descend(self) -> bool:
        """Move a state to the first of a nearer distance, or along its way to the goal."""
        puzzle, states, moves = self.puzzle, self.states, set()
        for place, state in enumerate(states):
            firsts = [next(puzzle.states(nearer)) for nearer in self._distances_up_to(state)]
            nearer = (*firsts, *puzzle.path(state), *puzzle.neighbours(state))
            moves |= {(puzzle.distance(other), other, place) for other in nearer}
        return self._attempt(_swapped(states, place, other) for _, other, place in sorted(moves))

    def sample_nearer(self) -> bool:
        """Replace a state with samples of each distance up to its own."""
        states = self.states
        return any(
            self._attempt(_swapped(states, place, other) for other in self._samples(state))
            for place, state in enumerate(states)
        )

    def _samples(self, state: str) -> Iterator[str]:
        puzzle, own = self.puzzle, self.puzzle.distance(state)
        for distance in self._distances_up_to(state):
            yield from islice(puzzle.states(distance), _SAMPLES_A_DISTANCE)
            rng = Random(distance)
            drawn = (puzzle.sample(distance, rng) for _ in range(_SAMPLES_A_DISTANCE))
            yield from sorted(filter(None, drawn))
        if own >= UNSOLVABLE:
            return
        beyond = range(puzzle.radius + 1, min(own, puzzle.limit + 1))
        for distance, turn in product(beyond, range(_SAMPLES_BEYOND)):
            yield from filter(None, [puzzle.sample(distance, Random(turn))])

    def reorder(self) -> bool:
        """Change two states at once, for faults that hang on how one relates to another."""
        puzzle, states, edits = self.puzzle, self.states, []
        for one, other in combinations(range(len(states)), 2):
            tiny = [
                state
                for level in range(_PAIR_DISTANCES)
                for state in islice(puzzle.states(level), _PAIR_STATES)
            ]
            pairs = [(states[other], states[one])]
            if states[one] == states[other]:
                pairs += [(step, step) for step in puzzle.path(states[one])]
            for pair in [*pairs, *(product(tiny, tiny) if len(states) == 2 else [])]:
                edits.append(list(states))
                edits[-1][one], edits[-1][other] = pair
        return self._attempt(self._smallest_first(edits))

    def scan_nearer(self, cleared: int) -> None:
        """Try every smaller state, in order. Raises OutOfBudget if that cannot be done."""
        puzzle, (state,) = self.puzzle, self.states
        own, seconds_a_state = puzzle.distance(state), 0.0
        for distance in self._distances_up_to(state):
            count, started = puzzle.count(distance) - max(0, cleared), time.monotonic()
            # Farther states are no faster, so do not start on a distance that cannot be finished.
            allowed_seconds = _TIME_MARGIN * self.gate.evaluator.seconds_left()
            if distance < own and count * seconds_a_state > allowed_seconds:
                raise OutOfBudget
            level = puzzle.states(distance, max(0, cleared))
            if self._attempt([other] for other in takewhile(state.__ne__, level)):
                return
            cleared -= puzzle.count(distance)
            seconds_a_state = (time.monotonic() - started) / count if count > _TIMED_STATES else 0.0
