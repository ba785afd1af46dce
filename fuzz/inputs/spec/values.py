"""An input as columns, and formulas worked out on whole columns at once.

A name's column holds its value at every turn of its axis, through all cases and rows. So a million
numbers, or a hundred thousand small cases, cost a few passes over lists.
"""

import math
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, chain, compress, pairwise, repeat
from typing import Any

from fuzz.inputs.formula import Atom, Axis, Call, Element, Formula, Name, Total, Type, as_code
from fuzz.inputs.primes import is_prime
from fuzz.inputs.spec.model import Condition, Relation, Sign

Value = int | list[int]
"""A number for each turn that is being evaluated, or one number for them all."""
# Bits at which a power is cut off. A spec's largest number has about 13,300.
_MOST_BITS = 1 << 16


def _power(base: int, exponent: int) -> int:
    """A power, cut off far above any number that a spec can hold so that it stays quick."""
    cutoff = max(1, _MOST_BITS // max(1, base.bit_length() - 1))
    if exponent > cutoff:
        exponent = cutoff + (exponent - cutoff) % 2  # It stays odd or even, to keep the sign.
    return int(base**exponent) if exponent >= 0 else 0


FUNCTIONS: dict[str, Callable[..., int]] = {
    "min": min,
    "max": max,
    "abs": abs,
    "gcd": math.gcd,
    "divides": lambda divisor, value: value % divisor == 0 if divisor else value == 0,
    "prime": is_prime,
    "=": operator.eq,
    "^": _power,
    "//": operator.floordiv,
    "%": lambda value, modulus: value % modulus if modulus else value,
}


def each(value: Value) -> Iterable[int]:
    return value if isinstance(value, list) else repeat(value)


def applied(function: Callable[..., int], *values: Value) -> Value:
    """Apply the function at each turn."""
    if list in map(type, values):
        return list(map(function, *map(each, values)))
    return function(*values)


def least(value: Value) -> int:
    return min(value) if isinstance(value, list) else value


def most(value: Value) -> int:
    return max(value) if isinstance(value, list) else value


class Values:
    """An input, whole or partly drawn: each name's column, and the turns of each axis."""

    def __init__(self, root: Axis) -> None:
        self.columns: dict[Name, list[Any]] = {}
        self.counts: dict[Axis, list[int]] = {}
        """For each turn of an axis's parent, how many turns it has."""
        self.sizes: dict[Axis, int] = {root: 1}
        """How many turns each axis has in the whole input."""
        self._owners: dict[tuple[Axis, Axis], list[int]] = {}
        self._indices: dict[Axis, list[int]] = {}
        self._starts: dict[tuple[Axis, Axis], list[int]] = {}

    def set_counts(self, axis: Axis, counts: list[int]) -> None:
        self.counts[axis], self.sizes[axis] = counts, sum(counts)

    def open(self, axis: Axis) -> None:
        """Work out how many turns the axis has, from the values that count them."""
        if axis not in self.sizes and axis.parent:
            frame = Frame(self, axis.parent)
            counts = frame.listed(frame(axis.length)) if frame.turns else []
            self.set_counts(axis, [max(0, count) for count in counts])

    def starts(self, axis: Axis, scope: Axis) -> list[int]:
        """Where the axis's turns start for each turn of a scope above it, and where they end."""
        if (axis, scope) not in self._starts:
            if axis is scope or not axis.parent:
                starts = list(range(self.sizes[axis] + 1))
            else:
                own = [0, *accumulate(self.counts[axis])]
                starts = [own[start] for start in self.starts(axis.parent, scope)]
            self._starts[axis, scope] = starts
        return self._starts[axis, scope]

    def spans(self, axis: Axis, scope: Axis) -> Iterator[tuple[int, int]]:
        """For each turn of the scope, where the axis's turns within it start and stop."""
        return pairwise(self.starts(axis, scope))

    def owners(self, axis: Axis, scope: Axis) -> list[int]:
        """For each turn of the axis, the scope's turn that it lies in."""
        if (axis, scope) not in self._owners:
            spans = enumerate(self.spans(axis, scope))
            runs = (repeat(owner, stop - start) for owner, (start, stop) in spans)
            self._owners[axis, scope] = list(chain.from_iterable(runs))
        return self._owners[axis, scope]

    def indices(self, axis: Axis) -> list[int]:
        """The value of the axis's index, the i of A_i, at each of its turns."""
        if axis not in self._indices:
            assert axis.parent
            firsts = zip(
                each(Frame(self, axis.parent)(axis.first)), self.counts[axis], strict=False
            )
            self._indices[axis] = list(chain.from_iterable(range(i, i + n) for i, n in firsts))
        return self._indices[axis]


class Frame:
    """Works out formulas at some turns of an axis, by default all."""

    def __init__(self, values: Values, axis: Axis, turns: Sequence[int] | None = None) -> None:
        self._values, self._axis = values, axis
        values.open(axis)
        self._all = turns is None
        self.turns = range(values.sizes[axis]) if turns is None else turns
        self.missing: set[int] = set()
        """Places among the turns where a subscript led nowhere, as in A_{i+1} at the end."""

    def __call__(self, formula: Formula) -> Value:
        result: Any = 0
        for atoms, term in formula.terms:
            product: Any = term
            for atom in atoms:
                value = self.atom(atom)
                if type(value) is int and type(product) is int:
                    product *= value
                else:
                    product = value if product == 1 else applied(operator.mul, product, value)
            if type(result) is int and type(product) is int:
                result += product
            else:
                result = applied(operator.add, result, product) if result != 0 else product
        return result  # type: ignore[no-any-return]

    def listed(self, value: Value) -> list[int]:
        return value if isinstance(value, list) else [value] * len(self.turns)

    def atom(self, atom: Atom) -> Value:
        values = self._values
        if isinstance(atom, Name):
            found = self._spread(values.columns[atom], atom.axis)
            return applied(as_code, found) if atom.type is Type.TEXT else found
        if isinstance(atom, Axis):
            return self._spread(values.indices(atom), atom)
        if isinstance(atom, Call):
            return applied(FUNCTIONS[atom.function], *map(self, atom.arguments))
        if isinstance(atom, Total):
            inner = Frame(values, atom.axis)
            terms = inner.listed(inner(atom.body)) if inner.turns else []
            spans = values.spans(atom.axis, atom.scope)
            return self._spread([sum(terms[start:stop]) for start, stop in spans], atom.scope)
        assert isinstance(atom, Element)
        column, letter = values.columns[atom.name], atom.at[len(atom.name.indices) :]
        found = [column[place] if place >= 0 else 0 for place in self.places(atom)]
        if letter:
            return self._letters(atom.name, found, self(letter[0]))
        return [as_code(text or b"") for text in found] if atom.name.type is Type.TEXT else found  # type: ignore[arg-type]

    def _spread(self, column: list[int], axis: Axis) -> Value:
        """The column of this axis or of one above it, as a value for each of the frame's turns."""
        if len(column) == 1:
            return column[0]
        if axis is self._axis:
            return column if self._all else [column[turn] for turn in self.turns]
        owners = self._values.owners(self._axis, axis)
        return [column[owners[turn]] for turn in self.turns]

    def places(self, element: Element) -> list[int]:
        """For each turn, the element's place in its column, or -1 if there is no such element."""
        values, axes = self._values, element.name.indices
        scope = (axes[0].parent if axes else None) or element.name.axis
        owners = values.owners(self._axis, scope)
        places = [owners[turn] for turn in self.turns]
        for axis, subscript in zip(axes, element.at, strict=False):
            assert axis.parent
            starts, indices = values.starts(axis, axis.parent), values.indices(axis)
            for at, (owner, index) in enumerate(zip(places, each(self(subscript)), strict=False)):
                start, stop = starts[owner], starts[owner + 1]
                place = start + index - indices[start] if owner >= 0 and start < stop else -1
                places[at] = place if start <= place < stop else -1
        self.missing.update(at for at, place in enumerate(places) if place < 0)
        return places

    def _letters(self, name: Name, texts: list[Any], index: Value) -> list[int]:
        first, letters = 1 if name.first_letter is None else name.first_letter, []
        for at, (text, place) in enumerate(zip(texts, each(index), strict=False)):
            inside = text and 0 <= place - first < len(text)
            letters.append(text[place - first] if inside else 0)
            if not inside:
                self.missing.add(at)
        return letters

    def failing(self, comparison: Relation) -> list[int]:
        """The places among the turns where it does not hold."""
        value, sign = self(comparison.formula), comparison.sign
        if not isinstance(value, list):
            holds = value >= 0 if sign is Sign.AT_LEAST_0 else (value == 0) == (sign is Sign.ZERO)
            return [] if holds else list(range(len(self.turns)))
        if sign is Sign.AT_LEAST_0:
            return [at for at, each in enumerate(value) if each < 0]
        wrong = value if sign is Sign.ZERO else map(operator.not_, value)
        return list(compress(range(len(value)), wrong))


def broken(values: Values, rule: Condition, turns: Sequence[int] | None = None) -> Sequence[int]:
    """Those of these turns at which the rule is broken."""
    for comparison in rule.comparisons:
        frame = Frame(values, rule.axis, turns)
        if not frame.turns or (turns is None and _holds_at_the_ends(values, comparison)):
            return []
        turns = [frame.turns[at] for at in frame.failing(comparison) if at not in frame.missing]
    return turns or []


def covered(values: Values, axis: Axis, exceptions: Sequence[Relation]) -> set[int]:
    """The turns of the axis at which none of the exceptions holds."""
    frame = Frame(values, axis)
    if not frame.turns:
        return set()
    return set(frame.turns).intersection(*map(frame.failing, exceptions)) - frame.missing


def _holds_at_the_ends(values: Values, comparison: Relation) -> bool:
    """Most rules are plain bounds, which a column's least or largest value settles."""
    if comparison.sign is not Sign.AT_LEAST_0:
        return False
    worst: Any = 0
    for atoms, factor in comparison.formula.terms:
        if not atoms:
            worst += factor
        elif len(atoms) > 1 or not isinstance(atoms[0], Name):
            return False
        else:
            worst += factor * (min if factor > 0 else max)(values.columns[atoms[0]])
    return bool(worst >= 0)
