"""Sets of whole numbers as users write them: `7`, `1-400`, `1-5,9`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from fuzz.model.errors import DuipaiError

MAX_SEED = 2**64 - 1


@dataclass(frozen=True)
class Ranges:
    spans: tuple[tuple[int, int], ...]
    """The first and last number of each span, in ascending order. No two overlap or touch."""

    @classmethod
    def parse(cls, text: str, option: str, most: int = MAX_SEED) -> "Ranges":
        """Read what the user gave to `option`. Raises DuipaiError, which names that option."""
        spans = []
        for part in text.split(","):
            if not (found := re.fullmatch(r"\s*([0-9]{1,99})\s*(?:-\s*([0-9]{1,99})\s*)?", part)):
                raise DuipaiError(f"{option} {text!r} is not a range: write it as 7, 1-9 or 1-5,9")
            low, high = int(found[1]), int(found[2] or found[1])
            if low > high:
                raise DuipaiError(f"{option} {part.strip()} runs backwards: write {high}-{low}")
            if high > most:
                raise DuipaiError(f"{option} goes from 0 to {most}, so {high} is too large")
            spans.append((low, high))
        return cls.merged(spans)

    @classmethod
    def merged(cls, spans: Iterable[tuple[int, int]]) -> "Ranges":
        result: list[tuple[int, int]] = []
        for low, high in sorted(spans):
            if result and low <= result[-1][1] + 1:
                result[-1] = result[-1][0], max(high, result[-1][1])
            else:
                result.append((low, high))
        return cls(tuple(result))

    @classmethod
    def of(cls, numbers: Iterable[int]) -> "Ranges":
        return cls.merged((number, number) for number in numbers)

    @property
    def size(self) -> int:
        return sum(high - low + 1 for low, high in self.spans)

    def between(self, start: int, stop: int) -> Iterator[int]:
        """The members from index `start` up to but not including index `stop`, as in a slice."""
        for low, high in self.spans:
            yield from range(low + max(start, 0), min(low + stop, high + 1))
            start, stop = start - (high - low + 1), stop - (high - low + 1)

    def __iter__(self) -> Iterator[int]:
        return self.between(0, self.size)

    def __str__(self) -> str:
        return ",".join(f"{low}-{high}" if low < high else f"{low}" for low, high in self.spans)
