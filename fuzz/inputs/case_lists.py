"""Lists of cases, which may be endless. A case is made only when it is asked for by its number."""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence

from fuzz.model.cases import Case
from fuzz.model.limits import MIB
from fuzz.model.ranges import Ranges
from fuzz.model.runs import SLICE_SECONDS

_MOST_BYTES = 8 * MIB
"""Of tests that are read at one time. It keeps a folder of large tests from filling the memory."""


class CaseList:
    size: float = math.inf
    essential: float = 1
    """How many of its first cases every solver meets, whatever the budget."""
    warnings: Sequence[str] = ()

    @property
    def is_finite(self) -> bool:
        return self.size < math.inf

    def cases(self, start: int, stop: int) -> list[Case]:
        """The cases from number `start`: at least one unless it has ended, and none from `stop`."""
        raise NotImplementedError

    def close(self) -> None:
        """Release what it holds."""


def in_one_slice(cases: Iterable[Case]) -> list[Case]:
    """The first, and as many more as can be made in a slice of time."""
    made, deadline = [], time.monotonic() + SLICE_SECONDS
    for case in cases:
        made.append(case)
        if time.monotonic() > deadline:
            break
    return made


class GivenCases(CaseList):
    def __init__(self, cases: Sequence[Case | Callable[[], Case]]) -> None:
        """A function stands for a case that is read only when it is wanted."""
        self._cases = cases
        self.size = self.essential = len(cases)
        self.warnings: list[str] = []

    def __iter__(self) -> Iterator[Case]:
        return (item() if callable(item) else item for item in self._cases)

    def cases(self, start: int, stop: int) -> list[Case]:
        cases, size = [], 0
        for item in self._cases[start:stop]:
            cases.append(item() if callable(item) else item)
            size += len(cases[-1].input or b"")
            if size > _MOST_BYTES:
                break
        return cases


class SeededCases(CaseList):
    """One case for each of these seeds, or for every seed from 1."""

    def __init__(self, seeds: Ranges | None, make: Callable[[int], Case]) -> None:
        self._seeds, self._make = seeds, make
        self.size = seeds.size if seeds else math.inf

    def cases(self, start: int, stop: int) -> list[Case]:
        return in_one_slice(map(self._make, seeds_between(self._seeds, start, stop)))


def seeds_between(seeds: Ranges | None, start: int, stop: int) -> Iterable[int]:
    """Those at these positions. None stands for every seed from 1."""
    return seeds.between(start, stop) if seeds else range(start + 1, stop + 1)


class AlternatingCases(CaseList):
    """Lists of one size, taking turns."""

    def __init__(self, parts: Sequence[CaseList]) -> None:
        self._parts = parts
        self.size = sum(part.size for part in parts)

    def close(self) -> None:
        for part in self._parts:
            part.close()

    def cases(self, start: int, stop: int) -> list[Case]:
        if len(self._parts) == 1:
            return self._parts[0].cases(start, stop)
        turns = (divmod(index, len(self._parts)) for index in range(start, stop))
        return [self._parts[part].cases(index, index + 1)[0] for index, part in turns]
