"""Breadth-first searches over a rulebook: back from the goals, and forward to meet that."""

import sys
from array import array
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from fuzz.model.files import as_bytes
from fuzz.model.limits import MIB
from fuzz.problems.puzzles.activity import begin_own_work
from fuzz.problems.puzzles.rulebook import Rulebook

MEMORY = 512 * MIB
"""For one search. It is reckoned from the states' sizes, so that every run stops at one radius."""
_MOST_RADIUS = 2**16
_BOOKKEEPING = 170
"""Bytes a state, in the sets, lists and arrays of a search and of the file that it becomes."""
_CHECKED_CALLS, _PROGRESS_STATES = 20_000, 4096


@dataclass
class BfsLayers:
    """The states within some distance of the goals: nearest first, and then in text order."""

    values: list[Hashable] = field(default_factory=list)
    texts: bytearray = field(default_factory=bytearray)
    ends: "array[int]" = field(default_factory=lambda: array("I", [0]))
    """Where each text ends, after a first 0."""
    toward: "array[int]" = field(default_factory=lambda: array("I"))
    """The number of a state that is one move nearer."""
    starts: list[int] = field(default_factory=lambda: [0])
    """The first number at each distance, and then the total."""
    is_whole: bool = False

    def add_level(self, book: Rulebook, level: dict[Hashable, int]) -> None:
        texts = {value: as_bytes(book.show(value)) for value in level}
        begin_own_work()
        values = sorted(level, key=texts.__getitem__)
        ordered = list(map(texts.__getitem__, values))
        self.values += values
        self.toward.extend(map(level.__getitem__, values))
        self.ends.extend(accumulate(map(len, ordered), initial=self.ends.pop()))
        self.texts += b"".join(ordered)
        self.starts.append(len(self.values))


def explore(
    book: Rulebook, advance: Callable[[int, int], None], radius: int = _MOST_RADIUS
) -> BfsLayers:
    """As many whole distances as fit in memory. `advance` hears of the states and the distance."""
    layers, seen, room = BfsLayers(), set(book.goals), book.memory
    level = dict.fromkeys(book.goals, 0)
    while level:
        layers.add_level(book, level)
        first, stop = layers.starts[-2:]
        size = max(_size(book, layers.values[number]) for number in (first, stop - 1))
        room -= size * len(level)
        if len(layers.starts) - 2 == radius:
            return layers
        level, most = {}, room // size
        for number in range(first, stop):
            for value in book.unmoves(layers.values[number]) - seen:
                seen.add(value)
                level[value] = number
            if len(level) > most:
                return layers
            if not number % _PROGRESS_STATES:
                advance(len(seen), len(layers.starts) - 1)
    layers.is_whole = True
    return layers


def _size(book: Rulebook, value: Hashable) -> int:
    return _BOOKKEEPING + _deep_size(value) + 2 * len(book.show(value))


def _deep_size(value: object) -> int:
    if (isinstance(value, int) and -5 <= value <= 256) or (
        isinstance(value, str) and not value[1:]
    ):
        return 0  # Python shares these.
    parts = (
        value if isinstance(value, tuple | frozenset) else getattr(value, "__dict__", {}).values()
    )
    return sys.getsizeof(value) + sum(map(_deep_size, parts))


def check_sample(book: Rulebook, values: list[Hashable]) -> None:
    """Every state of a small puzzle. Of a larger one, the nearest and some from all the rest."""
    for stride in (1, len(values) // 3000 + 1):
        calls = 0
        for value in values[:: -stride if stride > 1 else 1]:
            if (calls := calls + book.check(value)) > _CHECKED_CALLS:
                break
        else:
            return


class Meeting(NamedTuple):
    path: list[Hashable]
    """The shortest way to the first state that is wanted, if one was found."""
    is_dead_end: bool = False
    """There is none, however far."""


def meet(
    book: Rulebook, start: Hashable, is_wanted: Callable[[Hashable], bool], depth: int
) -> Meeting:
    before: dict[Hashable, list[Hashable]] = {start: []}
    level, most = [start], book.memory // _size(book, start)
    for _ in range(depth):
        further = []
        for value in level:
            for other in book.moves(value):
                if other not in before:
                    before[other] = [value]
                    further.append(other)
            if len(before) > most:
                return Meeting([])
        if found := list(filter(is_wanted, further)):
            path = [min(found, key=book.show)]
            while before[path[-1]]:
                path += before[path[-1]]
            return Meeting(path[::-1])
        if not (level := further):
            return Meeting([], is_dead_end=True)
    return Meeting([])
