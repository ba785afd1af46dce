"""Boards at an exact true distance."""

from collections.abc import Iterator
from random import Random

from solvers.board import MAX_DISTANCE
from solvers.table import table


def count_at(distance: int) -> int:
    if not 0 <= distance <= MAX_DISTANCE:
        raise ValueError(f"boards lie at distances 0 to {MAX_DISTANCE}, not {distance}")
    return table().count(distance)


def boards_at(distance: int, start: int = 0) -> Iterator[str]:
    """Every board at a distance, in text order, from number `start`."""
    return table().boards(distance, start) if start < count_at(distance) else iter(())


def sample_at(distance: int, stream: Random) -> str:
    """A board drawn uniformly from those at a distance."""
    return next(boards_at(distance, stream.randrange(count_at(distance))))
