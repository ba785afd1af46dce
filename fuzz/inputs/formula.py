"""Arithmetic on an input's names, kept as polynomials.

One normal form makes `N - 1` and `-1 + N` equal, and lets a constraint be solved for a name by
sorting its terms. A formula is only data: nothing in it can run code.

A formula is a sum of terms, and a term is a number times some atoms. An atom is anything that
arithmetic cannot take apart: a name, an index, a function's result or a sum over an axis.

A turn is one step along an axis: one item of an array, one row, one case or one query.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property
from itertools import chain, count, product
from typing import NamedTuple

_SERIALS = count()
"""Axes and names are numbered as they are made, which gives atoms a fixed order."""
# Python refuses to print a whole number of over 4,300 digits in decimal.
_LEAST_UNPRINTABLE = 10**4300


@dataclass(eq=False)
class Axis:
    """Something that an input repeats: items, rows, cases or queries. As an atom, its index."""

    parent: Axis | None
    """None for the whole input, which is there once."""
    first: Formula
    last: Formula
    """The first and the last index, such as 1 and N."""
    subscripted: bool = True
    """Its names are written with its index, as A_i is. Those in a case or a query are not."""
    serial: int = field(default_factory=_SERIALS.__next__)

    def __repr__(self) -> str:
        return f"axis {self.serial:09}"

    @cached_property
    def length(self) -> Formula:
        return self.last - self.first + 1

    @cached_property
    def unprinted_count(self) -> Name | None:
        """The name in its length that the input leaves out, if there is one."""
        return next((name for name in self.length.names() if not name.is_printed), None)

    @cached_property
    def path(self) -> list[Axis]:
        """From the whole input down to this."""
        return [*self.parent.path, self] if self.parent else [self]

    @property
    def is_alternative(self) -> bool:
        """It stands for one kind of query: it has one turn in such a query, and none in others."""
        chooser = self.last.atom
        return isinstance(chooser, Call) and chooser.function == "="

    @cached_property
    def enclosing(self) -> Axis:
        """The case that it lies in, or else the whole input."""
        # The axis of one kind of query hangs below that of all queries, which is no case.
        above = self.path[:-2] if self.is_alternative else self.path[:-1]
        return next((each for each in reversed(above) if not each.subscripted), self.path[0])


class Type(Enum):
    """What kind of value a name has."""

    INTEGER = auto()
    DECIMAL = auto()
    """Held as a whole number of its last decimal place."""
    TEXT = auto()
    WORD = auto()
    """One of a few words, each held as the number that its bytes spell."""


@dataclass(eq=False)
class Name:
    """A value for each turn of an axis. The layout makes it, and constraints say what it holds."""

    text: str
    axis: Axis
    line: int = 0
    """Its line in the spec, or 0 if the input does not show it, as with a string's length."""
    type: Type = Type.INTEGER
    choices: tuple[int, ...] = ()
    """The only values that it may have, if the spec lists them."""
    places: int = 0
    """How many decimal places it has."""
    trimmed: bool = False
    """It may have fewer decimal places."""
    alphabet: bytes = b""
    length: Name | None = None
    """For a string, the name that holds its length."""
    may_be_empty: bool = False
    is_printed: bool = True
    """False for a count that the input leaves out, as where rows go on to the end of the file."""
    first_letter: int | None = None
    """The index of its first letter, where the layout spells it out, as in c_1c_2...c_N."""
    serial: int = field(default_factory=_SERIALS.__next__)

    def __repr__(self) -> str:
        return f"name {self.serial:09}"

    @property
    def is_literal(self) -> bool:
        """It stands for itself, as the 1 does in the query `1 x`."""
        return self.type is Type.WORD and self.choices == (as_code(self.text.encode()),)

    @cached_property
    def indices(self) -> list[Axis]:
        """The axes of its subscripts."""
        axes: list[Axis] = []
        axis = self.axis
        while axis.subscripted and axis.parent:
            axes, axis = [axis, *axes], axis.parent
        return axes


class Word(NamedTuple):
    """A name as it is written, before it is looked up."""

    text: str
    at: tuple[Formula, ...] = ()


class Element(NamedTuple):
    """A name's value at other subscripts than the current ones, as in A_{i+1}."""

    name: Name
    at: tuple[Formula, ...]


class Call(NamedTuple):
    """A function or an operator that a polynomial cannot express, such as min or //."""

    function: str
    arguments: tuple[Formula, ...]


class Total(NamedTuple):
    """A sum over an axis, for each turn of a scope above it."""

    body: Formula
    axis: Axis
    scope: Axis


Atom = Axis | Name | Word | Element | Call | Total
Number = int | Fraction
Term = tuple[tuple[Atom, ...], Number]


@dataclass(frozen=True)
class Formula:
    """A polynomial. Its terms are sorted and none is zero, so equal ones compare equal."""

    terms: tuple[Term, ...] = ()

    def __repr__(self) -> str:
        """Atoms are sorted by their repr, so it must work for factors of any size."""
        return f"Formula(terms={tuple((atoms, _printable(n)) for atoms, n in self.terms)!r})"

    @classmethod
    def of(cls, value: Formula | Atom | Number) -> Formula:
        if isinstance(value, Formula):
            return value
        return _collected([((), value) if isinstance(value, int | Fraction) else ((value,), 1)])

    def __add__(self, other: Formula | Atom | Number) -> Formula:
        return _collected(self.terms + Formula.of(other).terms)

    def __mul__(self, other: Formula | Atom | Number) -> Formula:
        pairs = product(self.terms, Formula.of(other).terms)
        return _collected((left + right, a * b) for (left, a), (right, b) in pairs)

    def __neg__(self) -> Formula:
        return Formula(tuple((atoms, -factor) for atoms, factor in self.terms))

    def __sub__(self, other: Formula | Atom | Number) -> Formula:
        return self + -Formula.of(other)

    @property
    def constant(self) -> Number | None:
        """Its value, if it has no atoms."""
        if any(atoms for atoms, _ in self.terms):
            return None
        return self.terms[0][1] if self.terms else 0

    @property
    def atom(self) -> Atom | None:
        """The atom, if the formula is just one atom."""
        match self.terms:
            case [((atom,), 1)]:
                return atom
        return None

    @property
    def denominator(self) -> int:
        return math.lcm(*(factor.denominator for _, factor in self.terms))

    def shifted_atom(self) -> tuple[Atom, int] | None:
        """The atom and the offset, if it is an atom plus an integer. N - 1 gives N and -1."""
        offset = sum(factor for atoms, factor in self.terms if not atoms)
        atom = (self - offset).atom
        return (atom, offset) if atom is not None and isinstance(offset, int) else None

    def atoms(self) -> Iterator[Atom]:
        """All its atoms, including those in subscripts, arguments and sums."""
        for atom in chain.from_iterable(atoms for atoms, _ in self.terms):
            yield atom
            for inner in _inside(atom):
                yield from inner.atoms()

    def names(self) -> list[Name]:
        named = (atom.name if isinstance(atom, Element) else atom for atom in self.atoms())
        return [name for name in named if isinstance(name, Name)]

    def deepest_axis(self, default: Axis) -> Axis:
        """Where a rule on this formula belongs. Axes below it may not be counted yet."""
        return max((name.axis for name in self.names()), key=lambda x: len(x.path), default=default)

    def mapped(self, change: Callable[[Atom], Formula | Atom | Number]) -> Formula:
        """The formula with `change` applied to each outermost atom."""
        result = Formula()
        for atoms, factor in self.terms:
            result += math.prod((Formula.of(change(a)) for a in atoms), start=Formula.of(factor))
        return result

    def replaced(self, old: Atom, new: Formula | Atom | Number) -> Formula:
        """The formula with one atom replaced, also in subscripts and arguments."""

        def change(atom: Atom) -> Formula | Atom | Number:
            inner = tuple(each.replaced(old, new) for each in _inside(atom))
            if atom == old:
                return new
            if isinstance(atom, Word | Element):
                return atom._replace(at=inner)
            return Call(atom.function, inner) if isinstance(atom, Call) else atom

        return self.mapped(change)

    def solved(self, atom: Atom) -> tuple[Formula, Formula] | None:
        """The a and b with which it is a * atom + b, if there are such."""
        slope = _collected(
            (tuple(each for each in atoms if each != atom), factor)
            for atoms, factor in self.terms
            if atoms.count(atom) == 1
        )
        rest = self - slope * atom
        if not slope.terms or atom in chain(slope.atoms(), rest.atoms()):
            return None
        return slope, rest


def _printable(number: Number) -> Number | str:
    if max(abs(number.numerator), number.denominator) < _LEAST_UNPRINTABLE:
        return number
    return f"{number.numerator:x}/{number.denominator:x}"


def _inside(atom: Atom) -> tuple[Formula, ...]:
    if isinstance(atom, Word | Element):
        return atom.at
    if isinstance(atom, Call):
        return atom.arguments
    return (atom.body,) if isinstance(atom, Total) else ()


def _collected(terms: Iterable[Term]) -> Formula:
    """The normal form of a sum of terms."""
    factors: dict[tuple[Atom, ...], Number] = {}
    for atoms, factor in terms:
        key = tuple(sorted(atoms, key=repr)) if len(atoms) > 1 else atoms
        factors[key] = factors.get(key, 0) + factor
    kept = [(atoms, int(n) if n.denominator == 1 else n) for atoms, n in factors.items() if n]
    if len(kept) > 1:  # `repr` is slow, and most formulas have one term.
        kept.sort(key=lambda term: repr(term[0]))
    return Formula(tuple(kept))


def as_code(text: bytes) -> int:
    """A word or a letter as a number, so that formulas can compare it."""
    return int.from_bytes(text)


def as_word(code: int) -> bytes:
    return code.to_bytes((code.bit_length() + 7) // 8)
