"""A tape holds a generator's random draws. duipai records it, edits it and plays it back.

A draw is three 64-bit numbers: its call site, its bound and its value, which is below the bound.
A raw draw, such as that of `rand() % n`, shows no bound and has 0. The tape of the draws that a
run really made is called its trace.

In playback, the hook in the generator keeps a queue for each site. So lowering `n` drops the last
items of its loops, and shifts nothing else. A site whose queue is empty gets the generator's real
randomness, which ends rejection loops. The bound on the tape then only says what becomes of a value
that is too large for its draw: see WRAP, CLAMP and WIDE.

The tape goes in on standard input, after an entry that holds MARK. The trace comes back at the end
of standard error, followed by its length and MARK.
"""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

MARK = 0x6475697061693031
"""The letters of "duipai01". It tells a tape from other data."""
WRAP = 0
"""As a bound on the tape: a value that is too large wraps round."""
CLAMP = 1
"""Such a value becomes the highest in range. Any bound but WRAP and WIDE means the same."""
WIDE = 2**64 - 1
"""Such a value is used as it is, as a signed number, and so widens the generator's range."""
_DRAW_BYTES = 24
"""Three 64-bit numbers."""
_ENDING_BYTES = 16
"""The length and the mark after a trace."""


def _numbers(values: Iterable[int] = ()) -> "array[int]":
    return array("Q", values)


def signed(value: int) -> int:
    return value - 2**64 if value >> 63 else value


@dataclass
class Tape:
    """The draws in order, as three parallel arrays. A place is an index into them."""

    sites: "array[int]" = field(default_factory=_numbers)
    bounds: "array[int]" = field(default_factory=_numbers)
    values: "array[int]" = field(default_factory=_numbers)

    @classmethod
    def decode(cls, data: bytes) -> "Tape":
        numbers = _numbers()
        numbers.frombytes(data)
        return cls(numbers[0::3], numbers[1::3], numbers[2::3])

    def encode(self) -> bytes:
        numbers = _numbers([0]) * (3 * len(self))
        numbers[0::3], numbers[1::3], numbers[2::3] = self.sites, self.bounds, self.values
        return numbers.tobytes()

    def __len__(self) -> int:
        return len(self.sites)

    @cached_property
    def places(self) -> dict[int, list[int]]:
        """The places of each site's draws. It is cached, so finish extending the tape first."""
        places: dict[int, list[int]] = {}
        for place, site in enumerate(self.sites):
            places.setdefault(site, []).append(place)
        return places

    def changed(self, values: Iterable[tuple[int, int]]) -> "Tape":
        """A copy with new values, each given as a place and its value."""
        copy = Tape(self.sites, self.bounds, self.values[:])
        for place, value in values:
            copy.values[place] = value
        return copy

    def without(self, spans: Iterable[tuple[int, int]]) -> "Tape":
        """A copy that lacks these ranges of places, which may overlap."""
        copy, kept = Tape(), 0
        for start, stop in [*sorted(spans), (len(self), len(self))]:
            copy.sites += self.sites[kept:start]
            copy.bounds += self.bounds[kept:start]
            copy.values += self.values[kept:start]
            kept = max(kept, stop)
        return copy

    def extend(self, site: int, bound: int, values: list[int]) -> None:
        self.sites += _numbers([site]) * len(values)
        self.bounds += _numbers([bound]) * len(values)
        self.values.extend(values)


OPENING = _numbers([MARK, 0, 0]).tobytes()
"""Goes before a tape on standard input."""


def trace_in(errors: bytes) -> bytes | None:
    """The draws at the end of a generator's standard error, if it got as far as writing them."""
    if not errors.endswith(_numbers([MARK]).tobytes()):
        return None
    count, _ = array("Q", errors[-_ENDING_BYTES:])
    return errors[-_ENDING_BYTES - count * _DRAW_BYTES : -_ENDING_BYTES]


def without_trace(errors: bytes) -> bytes:
    """What the generator itself wrote to standard error."""
    trace = trace_in(errors)
    return errors if trace is None else errors[: -len(trace) - _ENDING_BYTES]


def trace_of(tape: Tape) -> bytes:
    """The tape as a generator writes it to standard error, for `trace_in` to find."""
    return tape.encode() + _numbers([len(tape), MARK]).tobytes()
