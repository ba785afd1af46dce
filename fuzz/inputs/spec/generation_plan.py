"""How a spec's inputs are drawn: in which order, and along which dimensions they can grow."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from fuzz.inputs.formula import Axis, Formula, Name, Total, Type
from fuzz.inputs.spec.model import MOST_NUMBERS, NOWHERE, Distinct, Graph, Range, Sign, Spec
from fuzz.inputs.spec.ranges import Intervals
from fuzz.inputs.spec.solving import BoundPropagator, Step

_NARROW, _FOLLOWING = 3, 200


class Dimension(NamedTuple):
    """A name that may be drawn small or large."""

    name: Name
    is_size: bool
    start: int
    """How far from zero its plainest value is."""
    span: int
    """How much further it can go."""


class EdgeList(NamedTuple):
    graph: Graph
    binding: bool
    """The spec demands such a graph. Otherwise the two names merely look like an edge's ends."""
    direction: int
    """1 if the first end may not be the larger, -1 if the second may not, or else 0."""


@dataclass
class GenerationPlan:
    spec: Spec
    steps: list[Step]
    sizes: set[Name]
    shares: set[Name]
    vertices: set[Name]
    """Of the graphs that can be dense."""
    widths: Counter[Axis]
    """How many names each axis has."""
    unique: dict[Name, Distinct] = field(default_factory=dict)
    """Numbers that are distinct each by itself."""
    distinct: dict[Name, list[Distinct]] = field(default_factory=dict)
    """The other such rules, under the last name of each of their tables."""
    dimensions: list[Dimension] = field(default_factory=list)
    rivals: dict[Name, int] = field(default_factory=dict)
    """Sizes that take room from a later one, as H from W, and up to where they take none."""
    cases: set[Name] = field(default_factory=set)
    """Those of them that count cases."""
    edge_lists: dict[Name, EdgeList] = field(default_factory=dict)
    """Under both their ends."""


def generation_plan(spec: Spec) -> GenerationPlan:
    graphs = [rule for rule in spec.rules if isinstance(rule, Graph)]
    vertices = {name for graph in graphs for name in graph.vertices.names()}
    counts = {n for name in spec.names for axis in name.axis.path for n in axis.length.names()}
    lengths = {name.length for name in spec.names if name.length}
    sizes = {name for name in vertices | counts | lengths if name.line or not name.choices}
    sizes |= _sizes_in_effect(spec, sizes)
    late = _bounded_by_totals(spec) - sizes

    def rank(name: Name) -> tuple[bool, int, bool, bool]:
        return name in late, len(name.axis.path), name not in counts | sizes, name not in vertices

    solver = BoundPropagator(spec, sorted(spec.names, key=rank))
    steps = solver.solve()
    dense = {n for g in graphs if g.directed or not g.acyclic for n in g.vertices.names()}
    widths = Counter(name.axis for name in spec.names)
    made = GenerationPlan(spec, steps, sizes, set(solver.shares.values()), dense, widths)
    order = [step.name for step in steps]
    for rule in (rule for rule in spec.rules if isinstance(rule, Distinct)):
        if all(len(table) == 1 and not table[0].length for table in rule.tables):
            made.unique |= dict.fromkeys(rule.names, rule)
            continue
        for table in rule.tables:
            made.distinct.setdefault(max(table, key=order.index), []).append(rule)
    made.dimensions, made.cases = _dimensions(made), _crowding_cases(made)
    made.rivals = _rivals(made)
    made.edge_lists = {end: each for each in _edge_lists(made, graphs) for end in each.graph.ends}
    return made


def _sizes_in_effect(spec: Spec, sizes: set[Name]) -> set[Name]:
    """The W that equals a string's length, and the N of u_i <= N where N things could be stored."""
    found = set()
    for rule in spec.conditions:
        names, (formula, sign) = set(rule.names), rule.claim
        if sign is Sign.ZERO and len(names) == 2 and len(names & sizes) == 1:
            found |= {name for name in names if formula.solved(name)}
        for name in names:
            index, _ = (Formula.of(name) - formula).shifted_atom() or (None, 0)
            is_ceiling = isinstance(index, Name) and name.axis in index.axis.path[:-1]
            if is_ceiling and name.type is Type.INTEGER and spec.ranges[name].high <= MOST_NUMBERS:
                found.add(name)
    return found


def _bounded_by_totals(spec: Spec) -> set[Name]:
    """The K of K <= sum of A is best drawn after A, unless some A_i depends on it."""
    late, early = set(), set()
    for rule in spec.conditions:
        totals = [atom for atom in rule.claim.formula.atoms() if isinstance(atom, Total)]
        summed = {name for total in totals for name in total.body.names()}
        late |= set(rule.names) - summed if totals else set()
        early |= summed | {name for name in rule.names if name.axis is not rule.axis}
    return late - early


def _dimensions(made: GenerationPlan) -> list[Dimension]:
    """A name that stays small while the sizes do, as an index does, needs none of its own."""
    tiny, found = Intervals(dict(made.spec.ranges)), []
    for step in made.steps:
        name = step.name
        if name.type not in (Type.INTEGER, Type.DECIMAL) or name.choices or name in made.shares:
            continue
        low, high = made.spec.ranges[name]
        start = abs(max(low, min(high, 0)))
        span = max(high, -low) - start
        ceilings = (b for b in step.highs if not b.exceptions and b.slope.constant)
        reached = min(tiny(b.rest).high // -tiny(b.slope).low for b in ceilings)
        is_size = name in made.sizes
        tiny.ranges[name] = Range(low, max(low, min(reached, low + _NARROW if is_size else high)))
        follows = not is_size and reached < high and reached - low < _FOLLOWING
        is_pinned = any(
            a.rest == -b.rest and not a.exceptions for a in step.lows for b in step.highs
        )
        if span > _NARROW and not follows and not is_pinned:
            found.append(Dimension(name, is_size, start, span))
    return found


def _crowding_cases(made: GenerationPlan) -> set[Name]:
    """The T, where its cases cannot all be of full size."""
    found: set[Name] = set()
    ranges = Intervals(made.spec.ranges)
    for step in made.steps:
        name = step.name
        everything = Formula.of(Total(Formula.of(name), name.axis, made.spec.root))
        if name in made.sizes | made.shares and (
            step.totals or ranges(everything).high > MOST_NUMBERS
        ):
            found.update(
                n for axis in name.axis.path if not axis.subscripted for n in axis.length.names()
            )
    return found & made.sizes


def _rivals(made: GenerationPlan) -> dict[Name, int]:
    ranges = made.spec.ranges
    found = {name: ranges[name].low for name in made.cases}
    for step in (step for step in made.steps if step.name in made.sizes):
        for bound in step.highs:
            at_its_largest = bound.slope * ranges[step.name].high + bound.rest
            for name in made.sizes.intersection(at_its_largest.names()):
                slope, rest = map(
                    Intervals(ranges), at_its_largest.solved(name) or (Formula(),) * 2
                )
                if slope.high < 0 and (room := rest.high // -slope.high) < ranges[name].high:
                    found[name] = max(room, ranges[name].low)
    return found


def _edge_lists(made: GenerationPlan, graphs: list[Graph]) -> list[EdgeList]:
    steps = {step.name: step for step in made.steps}
    found = []
    for graph in graphs:
        direction = _direction(*map(steps.__getitem__, graph.ends))
        goes_one_way = graph.directed and bool(direction)
        found.append(
            EdgeList(replace(graph, acyclic=graph.acyclic or goes_one_way), True, direction)
        )
    taken = {end for graph in graphs for end in graph.ends}
    distinct = [rule.tables for rule in made.spec.rules if isinstance(rule, Distinct)]
    for one, other in pairwise(made.spec.names):
        alike = one.axis is other.axis and one.axis.parent and not taken & {one, other}
        vertices = alike and _vertices(made, steps[one], steps[other])
        if not vertices or made.sizes & {one, other}:
            continue
        direction = _direction(steps[one], steps[other])
        binding = ((one, other),) in distinct and _are_apart(steps[one], steps[other])
        graph = Graph(NOWHERE, (one, other), vertices, simple=binding, directed=not direction)
        found.append(EdgeList(graph, binding, direction))
        taken |= {one, other}
    return found


def _vertices(made: GenerationPlan, *steps: Step) -> Formula | None:
    """The N, if both lie between 1 and N, and nothing but the other bounds either."""
    ends, ceilings = {step.name for step in steps}, []
    for step in steps:
        bounds = [b for b in step.lows + step.highs if b.rest.names() or b.rest.constant is None]
        others = [bound for bound in bounds if not ends & set(bound.rest.names())]
        ceilings += [(bound.rest.shifted_atom() or (None, 0))[0] for bound in others]
    if any(step.name.type is not Type.INTEGER or step.gap is not None for step in steps):
        return None
    size = ceilings[0] if len(set(ceilings)) == 1 and len(ceilings) > 1 else None
    is_from_one = min(made.spec.ranges[name].low for name in ends) == 1
    above = steps[0].name.axis.path[:-1]
    return (
        Formula.of(size) if isinstance(size, Name) and is_from_one and size.axis in above else None
    )


def _direction(one: Step, other: Step) -> int:
    def bounded(step: Step, by: Step) -> int:
        below = any(by.name in bound.rest.names() for bound in step.lows)
        return below - any(by.name in bound.rest.names() for bound in step.highs)

    return bounded(other, one) or -bounded(one, other)


def _are_apart(one: Step, other: Step) -> bool:
    """Whether the rules forbid an edge from a vertex to itself."""
    gap = Formula.of(other.name) - one.name
    claims = [rule.claim for rule in other.repairs if not rule.exceptions]
    sides = [bound.slope * other.name + bound.rest for bound in other.lows + other.highs]
    unequal = any(claim.sign is Sign.NONZERO and claim.formula in (gap, -gap) for claim in claims)
    return unequal or gap - 1 in sides or -gap - 1 in sides
