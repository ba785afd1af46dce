"""A generator's random draws.

A draw is three 64-bit numbers: its call site, its bound (0 if unknown, as for `rand() % n`) and
its value. The hook keeps a queue for each site, so that lowering `n` drops the last items of its
loops and shifts nothing else. A value too large for its draw is clamped, or wraps round if its
bound on the tape is 0. If that is WIDE it stands, as a signed number, and so widens the range.
A site whose queue is empty gets the generator's real randomness, which
ends rejection loops.

The tape goes in on standard input, after an entry that holds MARK. The trace of the draws that
were made comes back at the end of standard error, followed by their number and MARK.
"""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

MARK = 0x6475697061693031
WIDE = 2**64 - 1
_WIDTH, _ENDING = 24, 16  # in bytes: a draw, and the number and the mark after a trace


def _numbers(values: Iterable[int] = ()) -> "array[int]":
    return array("Q", values)


def signed(value: int) -> int:
    return value - 2**64 if value >> 63 else value


@dataclass
class Tape:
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
        """Where each site's draws stand."""
        places: dict[int, list[int]] = {}
        for place, site in enumerate(self.sites):
            places.setdefault(site, []).append(place)
        return places

    def changed(self, values: Iterable[tuple[int, int]]) -> "Tape":
        """A copy with new values at these places."""
        copy = Tape(self.sites, self.bounds, self.values[:])
        for place, value in values:
            copy.values[place] = value
        return copy

    def without(self, spans: Iterable[tuple[int, int]]) -> "Tape":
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


def trace_in(errors: bytes) -> bytes | None:
    """The draws at the end of a generator's standard error, if it got as far as writing them."""
    if not errors.endswith(_numbers([MARK]).tobytes()):
        return None
    count, _ = array("Q", errors[-_ENDING:])
    return errors[-_ENDING - count * _WIDTH : -_ENDING]


def without_trace(errors: bytes) -> bytes:
    """What the generator itself wrote to standard error."""
    trace = trace_in(errors)
    return errors if trace is None else errors[: -len(trace) - _ENDING]


def trace_of(tape: Tape) -> bytes:
    """What `trace_in` finds."""
    return tape.encode() + _numbers([len(tape), MARK]).tobytes()
