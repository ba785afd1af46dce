"""Find the range of each name, whatever values the others take.

This is interval arithmetic. Every name starts unbounded, and each inequality narrows the names in
it by the ranges of the others. A range may be wider than the truth, as the rules are still checked
on each input.
"""

import contextlib
import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product

from fuzz.inputs.formula import Atom, Axis, Call, Element, Formula, Name, Total, Type
from fuzz.inputs.spec.conflicts import lines_about, with_lines
from fuzz.inputs.spec.model import (
    NOWHERE,
    Balanced,
    Condition,
    Graph,
    LetterCount,
    Origin,
    Range,
    Relation,
    Sign,
    Spec,
    SpecError,
)
from fuzz.inputs.spec.values import FUNCTIONS

UNBOUNDED = 10**4100
"""Stands for no bound. A float's infinity would not mix with such large integers."""
# Passes over the rules. Each carries a bound at least one link along a chain such as a <= b <= c.
# Rules such as a < b < a would go on narrowing almost for ever. Further passes are made only
# while some name has no bound yet.
_ROUNDS = 12


def split(formula: Formula) -> Iterator[Formula]:
    """Split a formula that must be at least 0 into simpler ones that all must be.

    x <= min(a, b) is x <= a and x <= b. A max or an |x| on the smaller side splits likewise.
    """
    for atoms, factor in formula.terms:
        splittable = ("min",) if factor > 0 else ("max", "abs")
        match atoms:
            case [Call(function, arguments) as atom] if function in splittable:
                if function == "abs":
                    arguments = (*arguments, -arguments[0])
                for argument in arguments:
                    yield from split(formula + (argument - atom) * factor)
                return
    yield formula


def simplified_rules(spec: Spec) -> Iterator[Condition]:
    """The conditions as single inequalities where they can be, and those that other rules imply."""

    def implied(origin: Origin, axis: Axis, formula: Formula) -> Condition:
        return Condition(origin, axis, Relation(formula * formula.denominator, Sign.AT_LEAST_0))

    for axis in {name.axis: None for name in spec.names if name.axis.parent}:
        yield implied(NOWHERE, axis.parent or axis, axis.length)
    for name in spec.names:
        if name.length:
            shortest = 0 if name.may_be_empty else 1
            yield implied(NOWHERE, name.axis, Formula.of(name.length) - shortest)
        if name.choices:
            yield implied(NOWHERE, name.axis, Formula.of(name) - min(name.choices))
            yield implied(NOWHERE, name.axis, Formula.of(max(name.choices)) - name)
    for rule in spec.rules:
        if isinstance(rule, Graph):
            for spare in _edge_counts(rule):
                yield implied(rule.origin, spare.deepest_axis(spec.root), spare)
        elif isinstance(rule, Condition):
            yield from _simplified(rule)
        elif isinstance(rule, Balanced):
            for length in lengths_of(rule.name, spec.conditions):
                is_even = Relation(Formula.of(Call("%", (length, Formula.of(2)))), Sign.ZERO)
                if isinstance(length.atom, Name):
                    yield Condition(rule.origin, length.atom.axis, is_even)
        elif isinstance(rule, LetterCount):
            for spare in _spare_letters(spec, rule):
                yield implied(rule.origin, spare.deepest_axis(rule.scope), spare)


def lengths_of(name: Name, conditions: Iterable[Condition]) -> list[Formula]:
    """A string's length, and then each formula that equals it, as N does with |S| = N."""
    assert name.length
    lengths = [Formula.of(name.length)]
    for rule in conditions:
        is_equation = rule.claim.sign is Sign.ZERO and not rule.exceptions
        solved = rule.claim.formula.solved(name.length) if is_equation else None
        if solved and solved[0].constant in (1, -1):
            lengths.append(-solved[0] * solved[1])
    return lengths


def _spare_letters(spec: Spec, rule: LetterCount) -> Iterator[Formula]:
    """Formulas that must be at least 0, as the strings need a place for each letter counted."""
    alike = [
        other
        for other in spec.rules
        if isinstance(other, LetterCount) and (other.name, other.scope) == (rule.name, rule.scope)
    ]
    needed = sum({other.letter: other.least for other in alike}.values(), Formula())
    rows = [axis.length for axis in rule.name.axis.path[len(rule.scope.path) :]]
    for length in lengths_of(rule.name, spec.conditions):
        letters = math.prod(rows, start=length)
        axes = [a.axis if isinstance(a, Name) else a for a in letters.atoms()]
        if all(axis in rule.scope.path for axis in axes):  # Each row has the same length.
            yield letters - needed


def _simplified(rule: Condition) -> Iterator[Condition]:
    is_text = any(name.type in (Type.TEXT, Type.WORD) for name in rule.claim.formula.names())
    is_remainder = any(
        isinstance(atom, Call) and atom.function not in ("min", "max", "abs")
        for atom in rule.claim.formula.atoms()
    )
    has_alternatives = set(rule.claim.formula.names()[-1:]) & {
        n for e in rule.exceptions for n in e.formula.names()
    }
    must_stay_equation = rule.claim.sign is Sign.ZERO and (is_remainder or has_alternatives)
    if not rule.claim.sides or is_text or must_stay_equation:
        yield rule
        return
    for side in rule.claim.sides:
        yield from (replace(rule, claim=Relation(each, Sign.AT_LEAST_0)) for each in split(side))


def as_column_rule(name: Name, rule: Condition) -> Condition:
    """A_1 = 0 is A_i = 0 where i = 1, and in that form it is a bound on the column."""
    atoms = set(rule.claim.formula.atoms())
    elements = [a for a in atoms if isinstance(a, Element) and a.name is name]
    if len(elements) != 1 or name in atoms or name.length or rule.axis not in name.axis.path:
        return rule
    pairs = zip(name.indices, elements[0].at, strict=True)
    elsewhere = (Relation(at - axis, Sign.NONZERO) for axis, at in pairs if at.atom is not axis)
    claim = rule.claim._replace(formula=rule.claim.formula.replaced(elements[0], name))
    return Condition(rule.origin, name.axis, claim, (*rule.exceptions, *elsewhere))


def part_length(axis: Axis, first: Formula, exceptions: tuple[Relation, ...]) -> Formula | None:
    """The number of indices from `first` on that remain, if the exceptions only cut off ends."""
    last = axis.last
    for formula, sign in exceptions:
        slope, rest = formula.solved(axis) or (Formula(), formula)
        if sign is not Sign.AT_LEAST_0 or slope.constant not in (1, -1):
            return None
        if slope.constant == 1:
            last = -rest - 1
        else:
            first = rest + 1
    return last - first + 1


def _edge_counts(graph: Graph) -> Iterator[Formula]:
    """The bounds on a graph's number of edges, as formulas that must be at least 0."""
    edges, size = graph.ends[0].axis.length, graph.vertices
    if graph.connected:
        yield edges - size + 1
    if graph.acyclic and not graph.directed:
        yield size - 1 - edges
    elif graph.simple:
        yield size * (size - 1) - edges * (1 if graph.directed and not graph.acyclic else 2)


class Intervals:
    """The values that a formula can take, given a range for each name."""

    def __init__(self, ranges: dict[Name, Range]) -> None:
        self.ranges = ranges

    def __call__(self, formula: Formula) -> Range:
        low = high = 0
        for atoms, factor in formula.terms:
            term = Range(int(factor), int(factor))
            for atom in atoms:
                term = _product(term, self._atom(atom))
            low, high = low + term.low, high + term.high
        return Range(low, high)

    def _atom(self, atom: Atom) -> Range:
        if isinstance(atom, Axis):
            return Range(self(atom.first).low, self(atom.last).high)
        if isinstance(atom, Total):
            total = self(atom.body)
            for axis in atom.axis.path[len(atom.scope.path) :]:
                length = self(axis.length)
                total = _product(total, Range(max(0, length.low), length.high))
            return total
        if isinstance(atom, Call):
            return self._call(atom.function, [self(argument) for argument in atom.arguments])
        name = atom.name if isinstance(atom, Element) else atom
        assert isinstance(name, Name)
        return self.ranges.get(name, Range(-UNBOUNDED, UNBOUNDED))

    def _call(self, function: str, arguments: list[Range]) -> Range:
        if function in ("=", "divides", "prime"):
            return Range(0, 1)
        largest = max(abs(end) for end in arguments[-1])
        if function in ("%", "gcd"):
            return Range(0, largest)
        if function == "abs":
            return Range(max(0, arguments[0].low, -arguments[0].high), largest)
        corners = [FUNCTIONS[function](*corner) for corner in product(*arguments)]
        return Range(max(-UNBOUNDED, min(corners)), min(UNBOUNDED, max(corners)))


def _product(one: Range, other: Range) -> Range:
    corners = [max(-UNBOUNDED, min(UNBOUNDED, a * b)) for a in one for b in other]
    return Range(min(corners), max(corners))


def is_unbounded(end: int) -> bool:
    """Whether an end is UNBOUNDED, even after it was divided by an ordinary number."""
    return abs(end) > UNBOUNDED // 10**50


def find_ranges(spec: Spec) -> dict[Name, Range]:
    """Narrow every name by every rule until that stops helping.

    Raises SpecError if the rules contradict each other.
    """
    numbers = [name for name in spec.names if name.type is not Type.TEXT]
    intervals = Intervals(dict.fromkeys(numbers, Range(-UNBOUNDED, UNBOUNDED)))
    rules = [rule for rule in simplified_rules(spec) if rule.claim.sign is Sign.AT_LEAST_0]
    limits = [
        (name, formula, rule)
        for rule in rules
        if not rule.exceptions and not _skips_an_end(rule)
        for formula in _with_terms_of_totals(rule.claim.formula)
        for name in dict.fromkeys(formula.names())
    ]
    for done in range(_ROUNDS + len(numbers)):
        if done >= _ROUNDS:
            if not any(is_unbounded(end) for ends in intervals.ranges.values() for end in ends):
                break
            limits.reverse()  # One pass then carries a bound along a whole chain.
        before = dict(intervals.ranges)
        for name, formula, rule in limits:
            # A rule for the items of an array says nothing of the rest while there may be none.
            below = rule.axis.path[len(name.axis.path) :]
            if name.axis in rule.axis.path and any(intervals(a.length).low < 1 for a in below):
                continue
            if formula is rule.claim.formula or _terms_are_positive(rule.claim.formula, intervals):
                try:
                    _narrow(intervals, name, formula, rule.origin)
                except SpecError as error:
                    lines = lines_about(spec, name)
                    line = error.line or max(lines, default=name.line)
                    raise SpecError(with_lines(str(error), lines), line) from None
        for rule in (rule for rule in spec.conditions if rule.exceptions):
            _narrow_to_alternatives(intervals, rule)
        if intervals.ranges == before:
            _widest_of_cases(intervals, rules)
            if intervals.ranges == before:
                break
    return intervals.ranges


def _skips_an_end(rule: Condition) -> bool:
    """A_i < A_{i+1} says nothing of the last item."""
    elements = (atom for atom in rule.claim.formula.atoms() if isinstance(atom, Element))
    shifts = (at.shifted_atom() or (None, 0) for element in elements for at in element.at)
    return any(isinstance(atom, Axis) and offset for atom, offset in shifts)


def _with_terms_of_totals(formula: Formula) -> Iterator[Formula]:
    """What a sum may not exceed, none of its terms may."""
    yield formula
    for atoms, factor in formula.terms:
        if len(atoms) == 1 and isinstance(atoms[0], Total) and factor < 0:
            yield formula + (atoms[0].body - atoms[0]) * factor


def _terms_are_positive(formula: Formula, intervals: Intervals) -> bool:
    return all(intervals(atom.body).low >= 0 for atom in formula.atoms() if isinstance(atom, Total))


def _narrow(intervals: Intervals, name: Name, formula: Formula, origin: Origin) -> None:
    """Narrow the name's range to the values at which the formula can be at least 0."""
    low, high = intervals.ranges[name]
    if not (solved := formula.solved(name)):
        return
    slope, rest = map(intervals, solved)
    if is_unbounded(rest.high) or slope.low <= 0 <= slope.high:
        return
    if slope.low > 0:
        low = max(low, min(-(rest.high // each) for each in slope))
    else:
        high = min(high, max(rest.high // -each for each in slope))
    if low > high:
        raise SpecError(
            f"with the other lines, no value is left for {name.text}: check its bounds", origin.line
        )
    intervals.ranges[name] = Range(low, high)


def _range_by_only(intervals: Intervals, name: Name, comparison: Relation) -> Range:
    """The range that the name would have if this comparison were its only rule."""
    unbounded = Intervals({**intervals.ranges, name: Range(-UNBOUNDED, UNBOUNDED)})
    for side in comparison.sides:
        with contextlib.suppress(SpecError):
            _narrow(unbounded, name, side, NOWHERE)
    return unbounded.ranges[name]


def _narrow_to_alternatives(intervals: Intervals, rule: Condition) -> None:
    """x = -1 or 1 <= x keeps x from going below -1."""
    if any(isinstance(a, Element) for each in rule.comparisons for a in each.formula.atoms()):
        return
    for name in rule.names:
        if name.axis is rule.axis and name.type in (Type.INTEGER, Type.DECIMAL):
            lows, highs = zip(
                *(_range_by_only(intervals, name, c) for c in rule.comparisons), strict=True
            )
            low, high = intervals.ranges[name]
            intervals.ranges[name] = Range(max(low, min(lows)), min(high, max(highs)))


def _widest_of_cases(intervals: Intervals, rules: list[Condition]) -> None:
    """A name that is bounded only under conditions gets the widest of those bounds."""
    for name, (low, high) in intervals.ranges.items():
        if not is_unbounded(low) and not is_unbounded(high):
            continue
        cases = [_range_by_only(intervals, name, rule.claim) for rule in rules if rule.exceptions]
        # A_1 = 0 widens the bounds of the other items, but cannot stand for them.
        items = [
            _range_by_only(intervals, name, as_column_rule(name, rule).claim) for rule in rules
        ]
        if is_unbounded(low) and not all(is_unbounded(each.low) for each in cases):
            low = min(each.low for each in cases + items if not is_unbounded(each.low))
        if is_unbounded(high) and not all(is_unbounded(each.high) for each in cases):
            high = max(each.high for each in cases + items if not is_unbounded(each.high))
        intervals.ranges[name] = Range(low, high)
