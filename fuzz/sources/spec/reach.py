"""How far a solver's inputs went in a spec's dimensions, and what the summary says of that."""

import math
from collections.abc import Container, Iterable
from dataclasses import dataclass

from fuzz.inputs.formula import Name
from fuzz.inputs.spec.extent_summary import Extent, figures, in_words
from fuzz.inputs.spec.generation_plan import Dimension
from fuzz.inputs.spec.model import MOST_NUMBERS
from fuzz.model.wording import Heading, counted

_LIMITS = "crashes, time and memory"
_SAME_SCALE_FACTOR = 2
"""Two inputs are about as large if the products of their sizes differ by less than this."""
_FAR_SHORT_FACTOR = 10
"""A size that stays this many times below its bound would hide even a quadratic method."""


@dataclass
class _Furthest:
    """What some inputs have reached."""

    count: int = 0
    extent: Extent | None = None
    """In each dimension, the furthest of any input."""
    largest_product: int = 0
    """Of the sizes of one input."""


class Reach:
    def __init__(self, dimensions: list[Dimension], compares_answers: bool) -> None:
        self._dimensions, self._compares_answers = dimensions, compares_answers
        self._compared, self._uncompared = _Furthest(), _Furthest()

    def add(self, extents: Iterable[Extent], were_compared: bool) -> None:
        """With nothing to compare with, all inputs are alike, and count as compared."""
        known = self._compared if were_compared or not self._compares_answers else self._uncompared
        for extent in extents:
            pairs = zip(self._dimensions, extent, strict=True)
            product = math.prod(max(1, far) for dimension, far in pairs if dimension.is_size)
            known.count += 1
            known.extent = tuple(map(max, extent, known.extent or extent))
            known.largest_product = max(known.largest_product, product)

    def compared_figures(self) -> dict[str, int]:
        extent = self._compared.extent
        return figures(self._dimensions, extent) if self._compares_answers and extent else {}

    def notes(self, slow_to_answer: list[Dimension]) -> list[str]:
        """No size is named both as one at which answers were compared, and one where they were not.

        `slow_to_answer` is a forecast, which a comparison at full size may have proved wrong.
        """
        notes, compared = [], self._by_dimension(self._compared)
        further = {
            dimension: far
            for dimension, far in self._by_dimension(self._uncompared).items()
            if dimension.is_size and far > compared.get(dimension, -1)
        }
        if compared:
            what = "answers" if self._compares_answers else _LIMITS
            product = _SAME_SCALE_FACTOR * self._compared.largest_product
            is_apart = not further and product <= self._uncompared.largest_product
            apart = ", though not with all of these at once" if is_apart else ""
            notes.append(Heading.CHECKED.note(f"{what} up to {_in_words(compared)}{apart}"))
        if further:
            notes.append(Heading.CHECKED.note(f"{_LIMITS} up to {_in_words(further)}"))
        slow = [each for each in slow_to_answer if compared.get(each, 0) < _top(each)]
        unchecked = []
        if slow:
            unchecked.append(f"answers for larger {_names(slow)}, as the brute force is too slow")
        if others := [each for each in further if each not in slow]:
            unchecked.append(
                f"answers for larger {_names(others)}, as the brute force answered no input "
                "that large"
            )
        if not further and (count := self._uncompared.count):
            unchecked.append(
                f"answers on {counted(count, 'large input')} that it only had to finish"
            )
        notes += map(Heading.NOT_CHECKED.note, unchecked)
        return notes

    def sizes_far_short(self, ignored: Container[Name] = ()) -> str:
        """In words, the sizes that no input has come near the bound of. Empty if there are none."""
        compared, uncompared = map(self._by_dimension, (self._compared, self._uncompared))
        short = {}
        for dimension in (each for each in compared | uncompared if each.is_size):
            far = max(compared.get(dimension, 0), uncompared.get(dimension, 0))
            is_short = far * _FAR_SHORT_FACTOR < min(_top(dimension), MOST_NUMBERS)
            if is_short and dimension.name not in ignored:
                short[dimension] = far
        return _in_words(short)

    def _by_dimension(self, known: _Furthest) -> dict[Dimension, int]:
        return dict(zip(self._dimensions, known.extent or (), strict=False))


def _top(dimension: Dimension) -> int:
    return dimension.start + dimension.span


def _names(dimensions: list[Dimension]) -> str:
    return ", ".join(dict.fromkeys(dimension.name.text for dimension in dimensions))


def _in_words(reached: dict[Dimension, int]) -> str:
    return in_words(list(reached), tuple(reached.values()))
