"""Check, propose and repair parent arrays, in which a parent may have any number."""

from collections.abc import Iterator
from random import Random

from fuzz.inputs.formula import Name
from fuzz.inputs.spec.graphs import TREES
from fuzz.inputs.spec.values import Values
from fuzz.inputs.styles import permutation

# The share of random trees whose vertices are renumbered. In the rest a parent always has the
# lower number, which many wrong programs rely on, so most must be renumbered.
_RENUMBERED_SHARE = 0.7


def _arrays(values: Values, name: Name) -> Iterator[tuple[int, int, int]]:
    """For each array that has items, where it starts and stops, and the number of its root."""
    assert name.axis.parent
    for start, stop in values.spans(name.axis, name.axis.parent):
        if start < stop:
            yield start, stop, values.indices(name.axis)[start] - 1


def cycles(values: Values, name: Name) -> Iterator[tuple[int, int]]:
    """For each cycle of parents, one place on it in the column, and the root that it misses."""
    column = values.columns[name]
    for start, stop, root in _arrays(values, name):
        first_met_from: dict[int, int] = {}
        for origin in range(start, stop):
            place = origin
            while start <= place < stop and place not in first_met_from:
                first_met_from[place] = origin
                place = start + column[place] - root - 1
                if first_met_from.get(place) == origin:
                    yield place, root


def break_cycles(values: Values, name: Name) -> None:
    for place, root in list(cycles(values, name)):
        values.columns[name][place] = root


def proposed(values: Values, name: Name, shape: str | None, rng: Random) -> list[int]:
    """A column of trees in this shape, or with None each in any shape."""
    column: list[int] = []
    for start, stop, root in _arrays(values, name):
        size = stop - start + 1
        parent_of = TREES[shape if shape in TREES else rng.choice(list(TREES))](size, rng)
        numbers = list(range(size + 1))  # The shapes number their vertices from 1.
        if shape == "random" or (shape is None and rng.random() < _RENUMBERED_SHARE):
            numbers[2:] = permutation(2, size + 1, rng)
        parents = [0] * (size + 1)
        for vertex in range(2, size + 1):
            parents[numbers[vertex]] = numbers[parent_of(vertex)] + root - 1
        column += parents[2:]
    return column
