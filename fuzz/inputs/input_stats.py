"""What a solver has been tried on: how many different inputs, and of what sizes and numbers."""

import heapq
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from fuzz.model.results import InputsTried, Span

_KEPT_HASHES, _HASHES, _READ_BYTES, _WIDEST_HEADER = 4096, 2**32, 1 << 15, 5


def _joined(one: Span | None, other: Span | None) -> Span | None:
    return (min(one[0], other[0]), max(one[1], other[1])) if one and other else one or other


def _span(tokens: Iterable[bytes]) -> Span | None:
    distinct = set(tokens)
    try:
        numbers = list(map(int, distinct))
    except ValueError:
        numbers = [int(t) for t in distinct if len(t) < 20 and t.removeprefix(b"-").isdigit()]
    return (min(numbers), max(numbers)) if numbers and max(numbers) < 10**30 else None


@dataclass
class InputStats:
    """Surveys of batches add up. The least hashes stand for all, so memory stays small."""

    hashes: set[int] = field(default_factory=set)
    ceiling: int = _HASHES
    """Every hash below this is there."""
    sizes: Span | None = None
    header: list[Span | None] = field(default_factory=list)
    rest: Span | None = None

    @classmethod
    def of(cls, inputs: Sequence[bytes]) -> "InputStats":
        """Of a large input, only the start is read for its numbers."""
        if not inputs:
            return cls()
        starts = (data if len(data) < _READ_BYTES else _start(data) for data in inputs)
        firsts, _, rests = zip(*(start.partition(b"\n") for start in starts), strict=True)
        rows, sizes = list(map(bytes.split, set(firsts))), list(map(len, inputs))
        if len(set(map(len, rows))) > 1 or len(rows[0]) > _WIDEST_HEADER:
            rows, rests = [], firsts + rests
        # A CRC is linear, so like inputs would get like hashes without the multiplication.
        hashes = {zlib.crc32(data) * 2654435761 % _HASHES for data in inputs}
        header = [_span(column) for column in zip(*rows, strict=True)]
        return cls(
            hashes, _HASHES, (min(sizes), max(sizes)), header, _span(b" ".join(rests).split())
        )

    def add(self, other: "InputStats") -> None:
        self.hashes.update(each for each in other.hashes if each < self.ceiling)
        if len(self.hashes) > 2 * _KEPT_HASHES:
            *kept, self.ceiling = heapq.nsmallest(_KEPT_HASHES + 1, self.hashes)
            self.hashes = set(kept)
        if not self.sizes or len(self.header) == len(other.header):
            self.header = list(map(_joined, self.header or other.header, other.header))
        elif other.sizes:
            for span in self.header + other.header:
                self.rest = _joined(self.rest, span)
            self.header = []
        self.sizes, self.rest = _joined(self.sizes, other.sizes), _joined(self.rest, other.rest)

    def tried(self, cases: int) -> InputsTried | None:
        if not self.sizes:
            return None
        different = min(cases, len(self.hashes) * _HASHES // self.ceiling)
        return InputsTried(different, self.ceiling == _HASHES, self.sizes, self.header, self.rest)


def _start(data: bytes) -> bytes:
    return data[:_READ_BYTES].rsplit(None, 1)[0] if data[:_READ_BYTES].strip() else b""
