"""The rules that a sentence such as `(u, v) is a tree on N vertices` makes."""

from dataclasses import replace
from itertools import combinations
from typing import Any

from fuzz.inputs.formula import Formula, Name, Type, Word
from fuzz.inputs.spec.binding import Binder
from fuzz.inputs.spec.grammar import parse_formulas
from fuzz.inputs.spec.model import (
    Condition,
    Graph,
    Origin,
    ParentArray,
    Relation,
    Rule,
    Sign,
    SpecError,
)
from fuzz.inputs.spec.statement_kinds import Edges


def rules_of_parent_array(name: Name, origin: Origin) -> list[Rule]:
    """The tree's rule, and the bounds that make each parent a vertex."""
    if not name.indices or name.type is not Type.INTEGER:
        raise SpecError("a parent array is a list of integers such as P_2 ... P_N")
    axis = name.axis
    sides = Formula.of(name) - axis.first + 1, axis.last - name
    bounds = (Condition(origin, axis, Relation(side, Sign.AT_LEAST_0)) for side in sides)
    return [*bounds, ParentArray(origin, name)]


class GraphRules:
    """Adds to a spec's rules, from which it also learns what a sentence leaves unsaid."""

    def __init__(self, binder: Binder, rules: list[Rule]) -> None:
        self._binder, self._rules = binder, rules

    def add(self, edges: Edges, ends: tuple[Name, ...], origin: Origin) -> None:
        """Add a graph's rule, or add properties to the one that an earlier line made."""
        graphs = [rule for rule in self._rules if isinstance(rule, Graph)]
        if not ends:
            ends = graphs[0].ends if len(graphs) == 1 else self._only_edges()
        if len(ends) != 2 or ends[0].axis is not ends[1].axis or not ends[0].indices:
            raise SpecError("name the two ends of each edge, as in: (u, v) is a tree on N vertices")
        if other := next((end for end in ends if end.type is not Type.INTEGER), None):
            raise SpecError(f"the ends of an edge must be integers, and {other.text} is not one")
        graph = next((each for each in graphs if each.ends == ends), None)
        if graph:
            has_other_size = edges.vertices and self._vertices(edges, ends[0]) != graph.vertices
            if has_other_size or edges.first not in (None, graph.first):
                raise SpecError(f"line {graph.origin.line} gives this graph other vertices")
            self._rules.remove(graph)
        else:
            first = 1 if edges.first is None else edges.first
            graph = Graph(origin, (ends[0], ends[1]), self._vertices(edges, ends[0]), first=first)
            last = graph.vertices + first - 1
            for side in (s for end in ends for s in (Formula.of(end) - first, last - end)):
                self._rules.append(Condition(origin, ends[0].axis, Relation(side, Sign.AT_LEAST_0)))
        properties: dict[str, Any] = dict.fromkeys(edges.words - {"tree", "loopless"}, True)
        self._rules.append(replace(graph, **properties))
        if "loopless" in edges.words:
            apart = Relation(Formula.of(ends[0]) - ends[1], Sign.NONZERO)
            self._rules.append(Condition(origin, ends[0].axis, apart))
        if "tree" in edges.words:
            spare = ends[0].axis.length - graph.vertices + 1
            axis = spare.deepest_axis(ends[0].axis.parent or ends[0].axis)
            self._rules.append(Condition(origin, axis, Relation(spare, Sign.ZERO)))

    def _vertices(self, edges: Edges, end: Name) -> Formula:
        """The number of vertices: as it is stated, or else by the edges' count or their bound."""
        if edges.vertices:
            binding, *_ = self._binder.bindings(
                parse_formulas(edges.vertices, self._binder.meaning)
            )
            for word in (atom for atom in binding.formulas[0].atoms() if isinstance(atom, Word)):
                raise self._binder.unknown(word)
            return binding.formulas[0]
        if "tree" in edges.words:
            return end.axis.length + 1
        if edges.first != 0 and (upper := self._upper_bound_name(end)):
            return Formula.of(upper)
        raise SpecError("say how many vertices it has, as in: (u, v) is a graph on N vertices")

    def _upper_bound_name(self, name: Name) -> Name | None:
        """The name that bounds this one from above: the N of u <= N, or of u < v <= N."""
        for rule in self._rules:
            if isinstance(rule, Condition) and not rule.exceptions:
                above, offset = (rule.claim.formula + name).shifted_atom() or (None, 0)
                if isinstance(above, Name) and above.serial != name.serial and offset <= 0:
                    if above.axis is not name.axis:
                        return above
                    if above.serial > name.serial:
                        return self._upper_bound_name(above)
        return None

    def _only_edges(self) -> tuple[Name, ...]:
        """For "the graph is simple": the one pair of names that can be its edges."""
        names = [
            name
            for name in self._binder.layout.names
            if name.indices and self._upper_bound_name(name)
        ]
        pairs = [
            (one, other)
            for one, other in combinations(names, 2)
            if one.axis is other.axis
            and self._upper_bound_name(one) is self._upper_bound_name(other)
        ]
        if len(pairs) != 1:
            raise SpecError("say which names are its edges, as in: (u, v) is a tree on N vertices")
        return pairs[0]
