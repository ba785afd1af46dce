"""The reverse random walk from the goal. docs/knights.md specifies it bit for bit."""

import random
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from solvers.board import GOAL, neighbours

T = TypeVar("T")
DEFAULT_MOVES = 12
"""The length of a walk where `--walk` is not given."""
_MASK = 0xFFFFFFFF


def mt19937(seed: int) -> random.Random:
    """MT19937 under its standard single-integer seeding, which `random.seed` does not use."""
    state = [seed]  # The state has 624 words. The multiplier is that of the standard seeding.
    for index in range(1, 624):
        seed = (1812433253 * (seed ^ seed >> 30) + index) & _MASK
        state.append(seed)
    stream = random.Random(0)
    stream.setstate((3, (*state, 624), None))
    return stream


def wander(start: T, steps: Callable[[T], Sequence[T]], choices: Iterable[int]) -> T:
    """Each choice, modulo the number of steps, picks one. At a dead end the walk stays."""
    state = start
    for choice in choices:
        if legal := steps(state):
            state = legal[choice % len(legal)]
    return state


def walk_choices(seed: int, moves: int, count: int) -> list[list[int]]:
    """The choices of one seed's `count` walks. They serve for any puzzle."""
    stream = mt19937((seed * 2654435761 + 29) & _MASK)
    return [[stream.getrandbits(32) for _ in range(moves)] for _ in range(count)]


def walks(
    start: T, steps: Callable[[T], Sequence[T]], seed: int, moves: int, count: int
) -> list[T]:
    """The ends of one seed's walks."""
    return [wander(start, steps, choices) for choices in walk_choices(seed, moves, count)]


def follow(choices: Iterable[int]) -> str:
    """The board at the end of a walk from the goal, with these choices."""
    return wander(GOAL, neighbours, choices)


def walk_boards(seed: int, moves: int = DEFAULT_MOVES, count: int = 1) -> list[str]:
    """The boards of one seed's input."""
    return walks(GOAL, neighbours, seed, moves, count)
