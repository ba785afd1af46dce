"""The reverse random walk from the goal. docs/knights.md specifies it bit for bit."""

import random
from collections.abc import Iterable

from solvers.board import GOAL, JUMPS, move

DEFAULT_MOVES = 12
_MASK = 0xFFFFFFFF


def mt19937(seed: int) -> random.Random:
    """MT19937 under its standard single-integer seeding, which `random.seed` does not use."""
    state = [seed]
    for index in range(1, 624):
        seed = (1812433253 * (seed ^ seed >> 30) + index) & _MASK
        state.append(seed)
    stream = random.Random(0)
    stream.setstate((3, (*state, 624), None))
    return stream


def follow(choices: Iterable[int]) -> str:
    """Walk from the goal. Each choice, modulo the number of legal moves, picks one."""
    board = GOAL
    for choice in choices:
        squares = JUMPS[board.index("*")]
        board = move(board, squares[choice % len(squares)])
    return board


def walk_boards(seed: int, moves: int = DEFAULT_MOVES, count: int = 1) -> list[str]:
    """The boards of one seed's input."""
    stream = mt19937((seed * 2654435761 + 29) & _MASK)
    return [follow(stream.getrandbits(32) for _ in range(moves)) for _ in range(count)]
