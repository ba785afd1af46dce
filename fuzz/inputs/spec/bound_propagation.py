"""The bounds of each name, given the names that are drawn before it."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from typing import NamedTuple

from fuzz.inputs.formula import Axis, Call, Element, Formula, Name, Total, Type
from fuzz.inputs.spec.model import (
    NOWHERE,
    Condition,
    Distinct,
    Origin,
    Range,
    Relation,
    Sign,
    Spec,
)
from fuzz.inputs.spec.ranges import Intervals, as_column_rule, part_length, simplified_rules
from fuzz.model.records import record

# Pairs of a lower and an upper bound that are combined for one name. Without a limit, elimination
# can square the number of rules at each name.
_MOST_PAIRS = 12
# Terms of a derived rule. A longer one costs time on every input, and is left to the final check.
_MOST_DERIVED_TERMS = 12


@record
class LinearBound:
    """slope * name + rest >= 0, unless an exception holds."""

    slope: Formula
    rest: Formula
    exceptions: tuple[Relation, ...] = ()
    origin: Origin = NOWHERE

    @cached_property
    def is_fixed(self) -> bool:
        return None not in (self.slope.constant, self.rest.constant) and not self.exceptions


class SortedPart(NamedTuple):
    """Each value is in order with the one before it, except where an exception holds."""

    gap: int
    falling: bool
    exceptions: tuple[Relation, ...]


@dataclass
class Step:
    """How to draw one name."""

    name: Name
    lows: list[LinearBound] = field(default_factory=list)
    highs: list[LinearBound] = field(default_factory=list)
    repairs: list[Condition] = field(default_factory=list)
    """The rules that bounds do not settle."""
    totals: list[tuple[Total, LinearBound]] = field(default_factory=list)
    """The bounds on sums of its values."""
    gap: int | None = None
    """If its values are in order, the least difference between neighbours."""
    falling: bool = False
    sorted_parts: list[SortedPart] = field(default_factory=list)
    distinct_parts: list[Distinct] = field(default_factory=list)
    """The rules that make only some of its numbers distinct."""
    stride: tuple[int, int] = (1, 0)
    """A modulus, and the remainder that its values leave."""


class BoundPropagator:
    """Gives each rule to the last name in it, and passes on what that asks of the earlier ones.

    This is Fourier and Motzkin's elimination. From l < r <= N it follows that l < N, so l can be
    drawn first and will leave a value for r. What it cannot foresee is found by the final check.
    """

    def __init__(self, spec: Spec, order: list[Name]) -> None:
        self._spec, self._order, self._intervals = spec, order, Intervals(dict(spec.ranges))
        self.steps = {name: Step(name) for name in order}
        self.shares: dict[Name, Name] = {}
        """For a sum of formulas, a hidden name that says how much each turn may take of it."""

    def solve(self) -> list[Step]:
        for rule in simplified_rules(self._spec):
            self._assign(rule)
            if rule.division and self._intervals(rule.division[1]).low > 0:
                divisor, multiple = rule.division  # A positive number has no larger divisor.
                self._assign(replace(rule, claim=Relation(multiple - divisor, Sign.AT_LEAST_0)))
        for distinct in (rule for rule in self._spec.rules if isinstance(rule, Distinct)):
            name, *others = distinct.names
            if distinct.exceptions and not others and not name.length:
                self.steps[name].distinct_parts.append(distinct)
        for name in reversed(list(self._order)):
            self._eliminate(self.steps[name])
            if name in self.shares:
                self._eliminate(self.steps[self.shares[name]])
        return [self.steps[name] for name in self._order]

    def _narrow(self, name: Name, bound: LinearBound) -> None:
        """A fixed bound goes into the name's range, so that it is not worked out for each input."""
        low, high = self._spec.ranges[name]
        slope, rest = (self._intervals(each).low for each in (bound.slope, bound.rest))
        new = (
            Range(max(low, -(rest // slope)), high)
            if slope > 0
            else Range(low, min(high, rest // -slope))
        )
        self._spec.ranges[name] = self._intervals.ranges[name] = new

    def _assign(self, rule: Condition) -> None:
        """Give the rule to the step of its last name: as a sum, an order, a bound or a repair."""
        names = rule.names
        if not names:
            return
        name = max(names, key=self._order.index)
        counts = (count for axis in rule.axis.path for count in axis.length.names())
        if rule.origin is NOWHERE and any(
            c not in self._order[: self._order.index(name) + 1] for c in counts
        ):
            return  # In M rows of N values, no row exists yet when N is drawn.
        step, rule = self.steps[name], as_column_rule(name, rule)
        formula = rule.claim.formula
        totals = [a for a in formula.atoms() if isinstance(a, Total) and name in a.body.names()]
        if totals:
            self._assign_total(rule, totals[0])
        elif (rule.is_sorted_part or not rule.exceptions) and _absorb_order_or_stride(step, rule):
            return
        elif not self._assign_bound(step, rule):
            step.repairs.append(rule)

    def _sign(self, slope: Formula) -> int:
        """1 if it is never negative, -1 if it is never positive, and 0 if it can be either."""
        low, high = self._intervals(slope)
        if low >= 0:
            return 1
        return -1 if high <= 0 else 0

    def _assign_bound(self, step: Step, rule: Condition) -> bool:
        """Add the rule as a bound if it is linear in the name. Returns whether it was."""
        name = step.name
        solved = rule.claim.formula.solved(name) if rule.claim.sign is Sign.AT_LEAST_0 else None
        if not solved or rule.axis is not name.axis or not self._sign(solved[0]):
            return False
        others = [*solved, *(exception.formula for exception in rule.exceptions)]
        if any(name in formula.names() for formula in others):
            return False
        bounds = step.lows if self._sign(solved[0]) > 0 else step.highs
        bound = LinearBound(*solved, rule.exceptions, rule.origin)
        if bound.is_fixed:
            self._narrow(name, bound)
        for place, old in enumerate(bounds):
            margin = (bound.rest - old.rest).constant
            is_parallel = old.slope == bound.slope and old.exceptions == bound.exceptions
            if is_parallel and margin is not None:  # Only the tighter of the two is needed.
                bounds[place] = bound if margin < 0 else old
                return True
        bounds.append(bound)
        return True

    def _assign_total(self, rule: Condition, total: Total) -> None:
        solved = rule.claim.formula.solved(total) if rule.claim.sign is Sign.AT_LEAST_0 else None
        if not solved or solved[0].constant is None or rule.exceptions:
            return
        name = total.body.atom
        if not isinstance(name, Name) or name.axis is not total.axis:
            name = self._share(total, rule.origin, is_lower_bound=solved[0].constant > 0)
        if all(self._order.index(each) < self._order.index(name) for each in solved[1].names()):
            self.steps[name].totals.append((total, LinearBound(*solved, (), rule.origin)))

    def _share(self, total: Total, origin: Origin, is_lower_bound: bool) -> Name:
        """The hidden name that is drawn before a sum's terms, and then bounds each of them.

        For sum of H * W <= 10^6, each case first draws its share, and then H and W within it.
        """
        first = min(total.body.names(), key=self._order.index)
        first = next((name for name in self._order if name.axis is total.axis), first)
        if first not in self.shares:
            share = self.shares[first] = Name("share", total.axis)
            self._intervals.ranges[share] = self._spec.ranges[share] = self._intervals(total.body)
            self._order.insert(self._order.index(first), share)
            self.steps[share] = Step(share)
        share = self.shares[first]
        side = (Formula.of(share) - total.body) * (-1 if is_lower_bound else 1)
        self._assign(Condition(origin, total.axis, Relation(side, Sign.AT_LEAST_0)))
        return share

    def _eliminate(self, step: Step) -> None:
        """Derive the rules on earlier names that leave this one a value."""
        name = step.name
        if name.type in (Type.TEXT, Type.WORD):
            return
        low, high = self._spec.ranges[name]
        for side in (Formula.of(name) - low, Formula.of(high) - name):
            self._assign_bound(step, Condition(NOWHERE, name.axis, Relation(side, Sign.AT_LEAST_0)))
        lows, highs = (
            [b for b in bounds if not b.exceptions] for bounds in (step.lows, step.highs)
        )
        spreads = [self._spread(step), *_spreads_of_parts(step)]
        for lower, upper in list(product(lows, highs))[:_MOST_PAIRS]:
            slack = upper.rest * lower.slope - lower.rest * upper.slope
            for spread in spreads:
                self._derive(slack + spread * lower.slope * upper.slope, name.axis, upper.origin)
        for total, bound in step.totals:
            is_upper_bound = (bound.slope.constant or 0) < 0
            if is_upper_bound and total.axis.parent is total.scope:
                self._derive(
                    bound.rest + bound.slope * total.axis.length * low, total.scope, bound.origin
                )

    def _spread(self, step: Step) -> Formula:
        """How far apart its least and largest values must lie."""
        axis = step.name.axis
        rules = (rule for rule in self._spec.rules if isinstance(rule, Distinct))
        distinct = any(
            rule.tables == ((step.name,),) and rule.scope is axis.parent and not rule.exceptions
            for rule in rules
        )
        return (axis.length - 1) * max(step.gap or 0, int(distinct))

    def _derive(self, formula: Formula, axis: Axis, origin: Origin) -> None:
        """Add the rule that the formula is at least 0 at every turn of the axis."""
        atoms = list(formula.atoms())
        if self._intervals(formula).low >= 0 or len(formula.terms) > _MOST_DERIVED_TERMS:
            return
        shared = [a for a in atoms if isinstance(a, Axis)] + [name.axis for name in formula.names()]
        while axis.parent and axis not in shared:
            if self._intervals(axis.length).low < 1:  # With no items, anything goes.
                return
            axis = axis.parent
        divisor = math.gcd(*(int(factor) for _, factor in formula.terms))
        terms = tuple((atoms, int(factor) // divisor) for atoms, factor in formula.terms)
        self._assign(Condition(origin, axis, Relation(Formula(terms), Sign.AT_LEAST_0)))


def _spreads_of_parts(step: Step) -> list[Formula]:
    """How far apart the least and largest values of each sorted or distinct part must lie."""
    axis = step.name.axis
    spreads = []
    for part in step.sorted_parts:
        if (later_items := part_length(axis, axis.first + 1, part.exceptions)) is not None:
            spreads.append(later_items * part.gap)
    for rule in step.distinct_parts:
        if (length := part_length(axis, axis.first, rule.exceptions)) is not None:
            spreads.append(length - 1)
    return spreads


def _absorb_order_or_stride(step: Step, rule: Condition) -> bool:
    """If the rule is an order or a remainder, record it in the step. Returns whether it was."""
    name, (formula, sign) = step.name, rule.claim
    if name.indices and sign is Sign.AT_LEAST_0:
        *outer, inner = map(Formula.of, name.indices)
        rises = ((Formula.of(name) - Element(name, (*outer, inner - d))) * d for d in (1, -1))
        for falling, rise in product((False, True), rises):
            rest = (-rise if falling else rise) - formula
            if isinstance(rest.constant, int) and rest.constant >= 0:
                if rule.exceptions:
                    step.sorted_parts.append(SortedPart(rest.constant, falling, rule.exceptions))
                else:
                    step.gap, step.falling = max(step.gap or 0, rest.constant), falling
                return True
    if rule.exceptions:
        return False
    match formula.shifted_atom():
        case Call("%", [value, modulus]), offset if sign is Sign.ZERO and step.stride[0] == 1:
            atom, shift = value.shifted_atom() or (None, 0)
            if atom is name and isinstance(modulus.constant, int) and modulus.constant > 0:
                step.stride = modulus.constant, (-offset - shift) % modulus.constant
                return True
    return False
