"""The searches that the passes share: over stretches of a sequence, and down numbers."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations
from typing import TypeVar

_MOST_MOVING, _MOST_PAIRS = 60, 45

Edit = TypeVar("Edit")
Attempt = Callable[[Iterable[Edit]], int | None]
"""Tries edits in order, and returns the place of the first that is accepted."""


def edit_stretches(
    length: Callable[[], int],
    edits: Callable[[int, int], Iterable[Edit]],
    attempt: Attempt[Edit],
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
    attempt: Attempt[Edit],
) -> int | None:
    starts = []

    def offers() -> Iterator[Edit]:
        for at in range(start, length, size):
            for edit in edits(at, min(at + size, length)):
                starts.append(at)
                yield edit

    place = attempt(offers())
    return None if place is None else starts[place]


def approach(value: int, target: int, edit: Callable[[int], Edit], attempt: Attempt[Edit]) -> None:
    """Move a number as near to its target as the gate allows."""
    sign = 1 if value > target else -1
    high = abs(value - target)  # The distance that is known to be accepted. `low` is known not to.
    near = [target + sign * step for step in range(min(high, 4))]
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
    numbers: Callable[[], list[int]], edit: Callable[[dict[int, int]], Edit], attempt: Attempt[Edit]
) -> None:
    """Move related numbers toward 0 at once, keeping their differences, their sum or their ratios.

    An edit gives new values to some places among the numbers.
    """
    start = numbers()
    attempt(map(edit, _scaled(start)))
    moves, done = _moves(numbers()), 0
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
        _follow(now, moves[done], offset, edit, attempt)
        done += 1


Move = dict[int, int]
"""For some places, 1 if the number moves as the first one does, and -1 if the other way."""


def _scaled(numbers: list[int]) -> Iterator[dict[int, int]]:
    """They may count from 0 or from 1."""
    for first in (0, 1):
        shown = {place: number + first for place, number in enumerate(numbers) if number}
        for divisor in (math.gcd(*shown.values()), 10, 2):
            if divisor > 1:
                yield {place: -(-number // divisor) - first for place, number in shown.items()}


def _moves(numbers: list[int]) -> list[Move]:
    places = [place for place, number in enumerate(numbers) if number][:_MOST_MOVING]
    equals = ([p for p in places if numbers[p] == numbers[place]] for place in places)
    groups = dict.fromkeys(tuple(group) for group in [*equals, places] if len(group) > 2)
    pairs = sorted(combinations(places, 2), key=lambda pair: pair[1] - pair[0])[:_MOST_PAIRS]
    return [
        *(dict.fromkeys(group, 1) for group in groups),
        *({one: 1, other: way} for way in (1, -1) for one, other in pairs),
    ]


def _offsets(numbers: list[int], move: Move) -> list[int]:
    """All the way, or as far as the least of them goes; then one step, and two for parity."""
    distances = [abs(numbers[place]) for place in move]
    wanted = (distances[0], min(distances), 1, 2)
    return [offset for offset in dict.fromkeys(wanted) if 0 < offset <= distances[0]]


def _moved(numbers: list[int], move: Move, offset: int) -> dict[int, int]:
    step = -offset if numbers[next(iter(move))] > 0 else offset
    return {place: numbers[place] + way * step for place, way in move.items()}


def _follow(
    numbers: list[int],
    move: Move,
    offset: int,
    edit: Callable[[dict[int, int]], Edit],
    attempt: Attempt[Edit],
) -> None:
    """Go on from an offset that was accepted."""
    whole, stride = abs(numbers[next(iter(move))]), 2 if offset == 2 else 1

    def with_steps_left(steps: int) -> Edit:
        return edit(_moved(numbers, move, offset + stride * ((whole - offset) // stride - steps)))

    approach((whole - offset) // stride, 0, with_steps_left, attempt)
