"""The searches that the passes share: over stretches of a sequence, and down numbers."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations
from typing import TypeVar

_NEAREST_TRIED = 4
"""Values next to the target, tried one by one. Bisection can miss them, and they often work."""
_MOST_MOVING = 60
"""Numbers that may move together. Finding the groups among them takes quadratic time."""
_MOST_PAIRS = 45
"""All the pairs of ten numbers. Each costs up to eight runs, so near neighbours go first."""

Edit = TypeVar("Edit")
Offer = Callable[[Iterable[Edit]], int | None]
"""Tries edits in order, and returns the place of the first that is accepted."""
Directions = dict[int, int]
"""For some places, 1 if the number moves as the first one does, and -1 if the other way."""


def edit_stretches(
    length: Callable[[], int],
    edits: Callable[[int, int], Iterable[Edit]],
    attempt: Offer[Edit],
    shortest: int = 1,
) -> None:
    """Try `edits(start, stop)` on halves, then quarters, and so on down to single items."""
    size = 1
    while 2 * size < length():
        size *= 2
    while size >= shortest:
        start: int | None = 0
        while start is not None:
            start = _first_stretch(start, size, length(), edits, attempt)
        size //= 2


def _first_stretch(
    start: int,
    size: int,
    length: int,
    edits: Callable[[int, int], Iterable[Edit]],
    attempt: Offer[Edit],
) -> int | None:
    """Try the stretches of this size from `start` on. Returns where the accepted one began."""
    starts = []

    def offers() -> Iterator[Edit]:
        for at in range(start, length, size):
            for edit in edits(at, min(at + size, length)):
                starts.append(at)
                yield edit

    place = attempt(offers())
    return None if place is None else starts[place]


def approach(value: int, target: int, edit: Callable[[int], Edit], attempt: Offer[Edit]) -> None:
    """Move a number as near to its target as the gate allows."""
    sign = 1 if value > target else -1
    # `high` is a distance from the target that is accepted, and `low` is one that is not.
    high = abs(value - target)
    near = [target + sign * step for step in range(min(high, _NEAREST_TRIED))]
    if attempt(map(edit, near)) is not None:
        return
    # Each round asks for all the steps that a bisection would take while its tries miss.
    low = len(near) - 1
    while high - low > 1:
        steps = [low]
        while high - steps[-1] > 1:
            steps.append((steps[-1] + high) // 2)
        place = attempt(edit(target + sign * step) for step in steps[1:])
        if place is None:
            return
        low, high = steps[place], steps[place + 1]


def move_together(
    numbers: Callable[[], list[int]], edit: Callable[[dict[int, int]], Edit], attempt: Offer[Edit]
) -> None:
    """Move related numbers toward 0 at once, keeping their differences, sum or ratios.

    An edit gives new values to some places among the numbers.
    """
    start = numbers()
    attempt(map(edit, _scaled(start)))
    moves, done = _ways_to_move(numbers()), 0
    while done < len(moves) and len(now := numbers()) == len(start):
        # A few offsets show which move is worth a bisection.
        probes = [
            (number, offset)
            for number, move in enumerate(moves[done:], done)
            for offset in _offsets(now, move)
        ]
        place = attempt(edit(_moved(now, moves[number], offset)) for number, offset in probes)
        if place is None:
            return
        done, offset = probes[place]
        _move_further(now, moves[done], offset, edit, attempt)
        done += 1


def _scaled(numbers: list[int]) -> Iterator[dict[int, int]]:
    """Divide the numbers by a common divisor, rounding up. They may count from 0 or from 1."""
    for first in (0, 1):
        shown = {place: number + first for place, number in enumerate(numbers) if number}
        for divisor in (math.gcd(*shown.values()), 10, 2):
            if divisor > 1:
                yield {place: -(-number // divisor) - first for place, number in shown.items()}


def _ways_to_move(numbers: list[int]) -> list[Directions]:
    """Equal numbers together, all together, and pairs that keep their difference or their sum."""
    places = [place for place, number in enumerate(numbers) if number][:_MOST_MOVING]
    equals = ([p for p in places if numbers[p] == numbers[place]] for place in places)
    groups = dict.fromkeys(tuple(group) for group in [*equals, places] if len(group) > 2)
    pairs = sorted(combinations(places, 2), key=lambda pair: pair[1] - pair[0])[:_MOST_PAIRS]
    return [
        *(dict.fromkeys(group, 1) for group in groups),
        *({one: 1, other: direction} for direction in (1, -1) for one, other in pairs),
    ]


def _offsets(numbers: list[int], move: Directions) -> list[int]:
    """How far to try: until the first or the least is 0, then one step, and two for parity."""
    distances = [abs(numbers[place]) for place in move]
    wanted = (distances[0], min(distances), 1, 2)
    return [offset for offset in dict.fromkeys(wanted) if 0 < offset <= distances[0]]


def _moved(numbers: list[int], move: Directions, offset: int) -> dict[int, int]:
    step = -offset if numbers[next(iter(move))] > 0 else offset
    return {place: numbers[place] + direction * step for place, direction in move.items()}


def _move_further(
    numbers: list[int],
    move: Directions,
    offset: int,
    edit: Callable[[dict[int, int]], Edit],
    attempt: Offer[Edit],
) -> None:
    """Go on from an offset that was accepted. If that was 2, keep the parity."""
    distance = abs(numbers[next(iter(move))])
    stride = 2 if offset == 2 else 1
    most_steps = (distance - offset) // stride

    def with_steps_left(steps: int) -> Edit:
        return edit(_moved(numbers, move, offset + stride * (most_steps - steps)))

    approach(most_steps, 0, with_steps_left, attempt)
