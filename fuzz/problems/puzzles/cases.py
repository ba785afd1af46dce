"""Sources of a puzzle's inputs: walks, exact distances, every state in order, and the default."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from random import Random

from fuzz.inputs.case_lists import CaseList, in_one_slice, seeds_between
from fuzz.inputs.hypothesis_cases import StrategyCases
from fuzz.model.cases import Case
from fuzz.model.errors import DuipaiError
from fuzz.model.files import HOME
from fuzz.model.programs import Form, Kind, Program, Role
from fuzz.model.ranges import Ranges
from fuzz.problems.puzzles.puzzle import UNSOLVABLE, Puzzle, Walks
from generators.walk import walk_choices

_STEPS_AT_ONCE = 2000
"""Enough that asking the rules' process costs little beside them, and few enough to waste."""


def distances(puzzle: Puzzle, text: str) -> Ranges:
    return Ranges.parse(text, "--distance", puzzle.sight)


class WalkedCases(CaseList):
    """One input of `count` walks for each of these seeds, or for every seed from 1."""

    def __init__(self, puzzle: Puzzle, seeds: Ranges | None, moves: int, count: int) -> None:
        self._puzzle, self._seeds, self._moves, self._count = puzzle, seeds, moves, count
        self.size = seeds.size if seeds else math.inf

    def cases(self, start: int, stop: int) -> list[Case]:
        most = 1 + _STEPS_AT_ONCE // ((self._moves + 1) * self._count)
        seeds = seeds_between(self._seeds, start, min(stop, start + most))
        return in_one_slice(self._walked(list(seeds), self._moves))

    def _walked(self, seeds: list[int], moves: int) -> Iterator[Case]:
        """A walk that ends too far away to be answered quickly is made shorter."""
        puzzle = self._puzzle
        inputs = [Walks(seed, walk_choices(seed, moves, self._count)) for seed in seeds]
        for seed, ends in zip(seeds, puzzle.ends_of(inputs), strict=False):
            if None in ends:
                yield from self._walked([seed], min(moves - 1, puzzle.limit))
            else:
                yield puzzle.case(f"seed {seed} of --walk {moves}", list(filter(None, ends)))


def at_distances(puzzle: Puzzle, levels: Sequence[int], count: int, seed: int) -> Case:
    """Successive states take the distances in turn, so that few seeds meet them all."""
    turns = range((seed - 1) * count, seed * count)
    wanted = [levels[turn % len(levels)] for turn in turns]
    if case := _sampled(puzzle, wanted, Random(seed), f"seed {seed} of --distance"):
        return case
    raise DuipaiError(
        f"no state was found at distance {max(wanted)}, and there may be none: "
        f"the table goes up to --distance {puzzle.radius}"
    )


def _sampled(
    puzzle: Puzzle, wanted: Sequence[int], rng: Random, origin: str = "distance"
) -> Case | None:
    states = [puzzle.sample(distance, rng) for distance in wanted]
    if None in states:
        return None
    words = f"{origin} {', '.join(map(str, wanted))}"
    return puzzle.case("a scramble" if UNSOLVABLE in wanted else words, list(filter(None, states)))


def boundary(puzzle: Puzzle) -> list[Case]:
    rng = Random(0)
    cases = (w if isinstance(w, Case) else _sampled(puzzle, w, rng) for w in puzzle.boundary())
    return list(filter(None, cases))


def in_order(puzzle: Puzzle, levels: Iterable[int], start: int = 0) -> Iterator[str]:
    """Every state at these distances, smallest first, from number `start`."""
    for distance in levels:
        if start < (count := puzzle.count(distance)):
            yield from puzzle.states(distance, max(0, start))
        start -= count


class EveryState(CaseList):
    """Every state at some distances, nearest first, `group` an input."""

    def __init__(self, puzzle: Puzzle, levels: Sequence[int], group: int) -> None:
        self._puzzle, self._levels, self._group = puzzle, levels, group
        self.states = sum(map(puzzle.count, levels))
        self.size = -(-self.states // group)

    def cases(self, start: int, stop: int) -> list[Case]:
        states = in_order(self._puzzle, self._levels, start * self._group)
        return [
            self._puzzle.case(f"input {number + 1} of the proof", list(islice(states, self._group)))
            for number in range(start, stop)
        ]


class DefaultCases(CaseList):
    """The cases that catch most, then the near states one by one in turn with samples."""

    essential = 3

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle, self._wanted = puzzle, puzzle.opening()
        self._opening: list[Case] = []
        self._rng = Random(0)

    def cases(self, start: int, stop: int) -> list[Case]:
        if start < len(self._wanted):
            return in_one_slice(map(self._opened, range(start, min(stop, len(self._wanted)))))
        return in_one_slice(self._later(range(start - len(self._wanted), stop - len(self._wanted))))

    def _opened(self, number: int) -> Case:
        """They share one stream of chance, so they are made in order."""
        for wanted in self._wanted[len(self._opening) : number + 1]:
            case = wanted if isinstance(wanted, Case) else self._near(wanted, self._rng)
            self._opening.append(case)
        return self._opening[number]

    def _later(self, steps: range) -> Iterator[Case]:
        puzzle = self._puzzle
        near = in_order(puzzle, range(puzzle.radius + 1), (steps.start + 1) // 2)
        for step in steps:
            if state := None if step % 2 else next(near, None):
                yield puzzle.case(f"the nearest {puzzle.noun}s in order", [state])
            else:
                rng = Random(step)
                yield self._near(puzzle.mixed(rng), rng)

    def _near(self, wanted: Sequence[int], rng: Random) -> Case:
        """At these distances or, where there is no such state, at the table's edge."""
        puzzle = self._puzzle
        case = _sampled(puzzle, wanted, rng) or _sampled(puzzle, [puzzle.radius], rng)
        assert case
        return case


def strategy_in(module: str, entry: str) -> Program:
    name, folders = f"{module}:{entry}", (str(HOME),)
    return Program(
        name, Role.GENERATOR, Kind.STRATEGY, module, Form.MODULE, entry=entry, folders=folders
    )


class HypothesisStates(StrategyCases):
    """States that Hypothesis picks from the table."""

    def __init__(self, puzzle: Puzzle, size: int) -> None:
        super().__init__(strategy_in(f"{__package__}.hypothesis_strategy", "picks"), size)
        self._puzzle = puzzle

    def cases(self, start: int, stop: int) -> list[Case]:
        puzzle, cases = self._puzzle, []
        for number, pick in enumerate(super().cases(start, stop), start + 1):
            level, place = map(int, pick.text.split())
            distance = level % (puzzle.radius + 1)
            state = next(puzzle.states(distance, place % puzzle.count(distance)))
            cases.append(puzzle.case(f"example {number} of --hypothesis", [state]))
        return cases
