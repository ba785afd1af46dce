"""Breadth-first searches over a rulebook: back from the goals, and forward to the table."""

import sys
from array import array
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from fuzz.model.files import as_bytes
from fuzz.model.limits import MIB
from fuzz.problems.puzzles.rulebook import Rulebook
from fuzz.problems.puzzles.watchdog_child import announce_own_work

SEARCH_MEMORY = 512 * MIB
"""Bytes for one search. Use is estimated, not measured, so that every run stops at one radius."""
_MOST_RADIUS = 2**16
"""Moves. It ends the search of a puzzle whose states form an endless, narrow chain."""
_OVERHEAD_BYTES = 170
"""What a state takes in the sets, lists and arrays of a search, and in the table's file."""
_CHECKED_CALLS = 20_000
"""Calls of the rules for one pass of `check_sample`. More would find rarer mistakes, but slowly."""
_SPREAD_STATES = 3000
"""States in the second pass. With about six moves each, they fit in `_CHECKED_CALLS`."""
_PROGRESS_STATES = 4096
"""States between two reports of progress, each of which costs a message to the parent."""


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
    is_complete: bool = False

    def add_level(self, book: Rulebook, level: dict[Hashable, int]) -> None:
        """Add the next distance. `level` maps each of its states to the number of a nearer one."""
        texts = {value: as_bytes(book.show(value)) for value in level}
        announce_own_work()
        values = sorted(level, key=texts.__getitem__)
        ordered = list(map(texts.__getitem__, values))
        self.values += values
        self.toward.extend(map(level.__getitem__, values))
        self.ends.extend(accumulate(map(len, ordered), initial=self.ends.pop()))
        self.texts += b"".join(ordered)
        self.starts.append(len(self.values))


def explore(
    book: Rulebook, on_progress: Callable[[int, int], None], radius: int = _MOST_RADIUS
) -> BfsLayers:
    """Search back from the goals, for as many whole distances as fit in memory.

    `on_progress` is called with the number of states seen, and the distance being searched.
    """
    layers, seen, free_bytes = BfsLayers(), set(book.goals), book.memory
    level = dict.fromkeys(book.goals, 0)
    while level:
        layers.add_level(book, level)
        first, stop = layers.starts[-2:]
        size = max(_estimated_bytes(book, layers.values[number]) for number in (first, stop - 1))
        free_bytes -= size * len(level)
        if len(layers.starts) - 2 == radius:
            return layers
        level, most = {}, free_bytes // size
        for number in range(first, stop):
            for value in book.unmoves(layers.values[number]) - seen:
                seen.add(value)
                level[value] = number
            if len(level) > most:
                return layers
            if not number % _PROGRESS_STATES:
                on_progress(len(seen), len(layers.starts) - 1)
    layers.is_complete = True
    return layers


def _estimated_bytes(book: Rulebook, value: Hashable) -> int:
    return _OVERHEAD_BYTES + _deep_size(value) + 2 * len(book.show(value))


def _deep_size(value: object) -> int:
    is_small_int = isinstance(value, int) and -5 <= value <= 256
    is_one_letter = isinstance(value, str) and not value[1:]
    if is_small_int or is_one_letter:
        return 0  # Python keeps one shared copy of these.
    if isinstance(value, tuple | frozenset):
        return sys.getsizeof(value) + sum(map(_deep_size, value))
    attributes = getattr(value, "__dict__", {}).values()
    return sys.getsizeof(value) + sum(map(_deep_size, attributes))


def check_sample(book: Rulebook, values: list[Hashable]) -> None:
    """Check every state of a small puzzle. Of a larger one, the nearest and some of the rest."""
    if not _check_until_limit(book, values):
        stride = len(values) // _SPREAD_STATES + 1
        _check_until_limit(book, values[::-stride] if stride > 1 else values)


def _check_until_limit(book: Rulebook, values: list[Hashable]) -> bool:
    """Returns whether all were checked within `_CHECKED_CALLS`."""
    calls = 0
    for value in values:
        calls += book.check(value)
        if calls > _CHECKED_CALLS:
            return False
    return True


class PathSearch(NamedTuple):
    """The result of `shortest_path`."""

    path: list[Hashable]
    """The shortest way to the first state that is wanted, if one was found."""
    is_dead_end: bool = False
    """Every reachable state was seen, so there is no path of any length."""


def shortest_path(
    book: Rulebook, start: Hashable, is_wanted: Callable[[Hashable], bool], depth: int
) -> PathSearch:
    """Search forward from `start`, for up to `depth` moves or until memory runs out."""
    before: dict[Hashable, list[Hashable]] = {start: []}
    level, most = [start], book.memory // _estimated_bytes(book, start)
    for _ in range(depth):
        further = []
        for value in level:
            for other in book.moves(value):
                if other not in before:
                    before[other] = [value]
                    further.append(other)
            if len(before) > most:
                return PathSearch([])
        if found := list(filter(is_wanted, further)):
            path = [min(found, key=book.show)]
            while before[path[-1]]:
                path += before[path[-1]]
            return PathSearch(path[::-1])
        if not (level := further):
            return PathSearch([], is_dead_end=True)
    return PathSearch([])
