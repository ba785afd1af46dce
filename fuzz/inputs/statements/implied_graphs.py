"""Guess what a statement takes for granted of its graph. See `implied_rules`."""

import math
import re
from collections.abc import Iterator

from fuzz.inputs.formula import Name
from fuzz.inputs.spec.missing_bounds import shown_name
from fuzz.inputs.spec.wording.facts import GraphIs
from fuzz.inputs.spec.wording.resolving import line_of_graph
from fuzz.inputs.spec.wording.topics import Topic
from fuzz.inputs.statements.hints import Hints
from fuzz.inputs.statements.sampled_spec import SampledSpec, stem_of_name

# With more values than two ends and a length, a row may as well be an operation.
_VALUES_OF_A_ROAD = 3


class ImpliedGraphs:
    def __init__(self, sampled: SampledSpec, hints: Hints) -> None:
        self._sampled, self._hints, self._ranges = sampled, hints, sampled.ranges
        self._tables = [row for row in sampled.rows if row[0].axis.parent]

    def usual(self) -> Iterator[str]:
        """The rules that an informal statement leaves unsaid."""
        for row in self._tables:
            yield from self._usual_edges(row)
            yield from self._one_root(row)
            yield from self._parents(row)
            yield from self._two_things(row)
            yield from self._other_items(row)
            yield from self._comparisons(row)

    def told(self) -> Iterator[str]:
        """What the story says of its roads or ropes, which are the first table of pairs."""
        sampled, hints = self._sampled, self._hints
        yield from self._second_graph() if hints.is_informal else ()
        yield from self._edges_from_the_root()
        pairs = list(filter(self._size_of_pair, sampled.rows))
        row = next((x for x in pairs if self._is_called_edge(x)), pairs[0] if pairs else [])
        size, graphs = self._size_of_pair(row), sampled.graphs
        if not size or len(row[0].indices) != 1:
            return
        if any(x.ends[0] is not row[0] or x.acyclic for x in graphs):
            return
        is_directed = hints.is_directed() or any(x.directed for x in graphs)
        is_two_way = any(x.simple and not x.directed for x in graphs)
        if is_two_way and is_directed and not hints.found("either_way"):
            # An edge from u to v does not repeat one from v to u.
            yield self._graph_line("directed", row, size)
        if not any(x.simple for x in graphs):
            # A road that is listed once is not listed again from its other end.
            is_listed_once = sampled.relates_items(row[0]) and hints.has(Topic.UNDIRECTED)
            if (is_listed_once and sampled.are_related(*row[:2])) or hints.told("no_repeated_edge"):
                yield self._graph_line("simple directed" if is_directed else "simple", row, size)
            elif not sampled.are_related(*row[:2]) and hints.told("no_loop"):
                yield " != ".join(map(shown_name, row[:2]))
        if is_directed or any(x.connected for x in graphs):
            return
        count = row[0].axis.length.atom
        stated = hints.comparisons_of(count.text) if isinstance(count, Name) else []
        one_less = f"{size.text}-1"
        lows, highs = ({x[side].replace(" ", "") for x in stated} for side in (0, -1))
        if one_less in highs and hints.told("forest"):
            yield self._graph_line("acyclic", row, size)
        # Only a connected graph has a reason for at least n - 1 edges.
        elif one_less in lows or hints.told("connected") or self._needs_a_connection(row, size):
            yield self._graph_line("connected", row, size)

    def _is_called_edge(self, row: list[Name]) -> bool:
        return Topic.EDGE in self._hints.topics_of_line(stem_of_name(row[0]))

    def _edges_from_the_root(self) -> Iterator[str]:
        """Where each edge of a tree leads from a parent to a child, no vertex is a child twice."""
        for graph in (x for x in self._sampled.graphs if x.acyclic and x.connected):
            is_told = self._hints.found("parent_and_child", stem_of_name(graph.ends[0]))
            if not is_told or any(map(self._sampled.relates_items, graph.ends)):
                continue
            for child in reversed(graph.ends):
                columns = [sample.columns[child] for sample in self._sampled.samples]
                if all(len(set(each)) == len(each) for each in columns):
                    yield f"{child.text} is distinct"
                    yield f"{graph.first + 1} <= {shown_name(child)}"
                    break

    def _parents(self, row: list[Name]) -> Iterator[str]:
        """Where row i names the parent of item i, or 0 for none, the parents form no cycle."""
        sampled, count = self._sampled, row[0].axis.length.atom
        named = [x for x in row if sampled.size_above(x) is count and 0 in sampled.seen(x)]
        if len(named) != 1 or not self._hints.found("parent_of_item", stem_of_name(row[0])):
            return
        lines = "\n".join(rule.origin.text for rule in sampled.spec.rules if named[0] in rule.names)
        if not re.search("parent|<=? i", lines):
            yield f"{named[0].text} is a parent array"
            if len(row) == 1 and self._hints.found("part_of_tree"):
                yield f"{named[0].text} has exactly 1 '0'"

    def _needs_a_connection(self, row: list[Name], size: Name) -> bool:
        """Whether the task asks for a route or a spanning tree, and has no answer for "none"."""
        hints, count = self._hints, row[0].axis.length.atom
        if hints.found("spanning_tree"):
            return not hints.has(Topic.UNREACHABLE)
        if not hints.is_informal or not isinstance(count, Name):
            return False
        is_edge = self._is_called_edge(row) or len(row) == _VALUES_OF_A_ROAD
        is_edge |= hints.has(Topic.UNDIRECTED)
        has_room = self._ranges[count].high >= self._ranges[size].high - 1
        may_be_apart = hints.found("apart") or any(map(hints.has, (Topic.DIRECTED, Topic.ACYCLIC)))
        is_one_way = hints.found("one_way", stem_of_name(row[0])) and not hints.has(
            Topic.UNDIRECTED
        )
        needs_one = hints.has(Topic.ROUTE) or bool(hints.found("journey"))
        needs_one = needs_one and not is_one_way and not hints.may_have_no_answer()
        return is_edge and has_room and needs_one and not may_be_apart

    def _usual_edges(self, row: list[Name]) -> Iterator[str]:
        ends, sampled, graphs = row[:2], self._sampled, self._sampled.graphs
        size, count = sampled.size_above(ends[0]), ends[0].axis.length.atom
        if len(ends) < 2 or not ends[0].indices or not isinstance(count, Name):
            return
        if not size or size is not sampled.size_above(ends[1]) or self._ranges[ends[0]].low != 1:
            return
        topics = self._hints.topics_of_line(stem_of_name(ends[0]))
        is_tie = topics & {Topic.TIE, Topic.EDGE, Topic.QUERY} == {Topic.TIE}
        if is_tie and self._ranges[size].low > 1 and not sampled.are_related(*ends):
            yield " != ".join(map(shown_name, ends))
        if Topic.EDGE not in topics or Topic.QUERY in topics:
            return
        if any(graph.ends[0] is not ends[0] for graph in graphs):
            return
        if self._hints.has(Topic.ACYCLIC) and not self._hints.has(Topic.UNDIRECTED):
            if not any(graph.acyclic for graph in graphs):
                yield self._graph_line("directed acyclic", row, size)
            return
        edges, vertices = self._ranges[count], self._ranges[size]
        # Only a graph with no repeated edges has this bound on their number.
        if edges.high == math.comb(vertices.high, 2) and not any(x.simple for x in graphs):
            yield self._graph_line("simple", row, size)
        is_loopless = any(graph.simple for graph in graphs) or sampled.are_related(*ends)
        if not is_loopless and (vertices.low > 1 or edges.low == 0):
            yield " != ".join(map(shown_name, ends))

    def _size_of_pair(self, row: list[Name]) -> Name | None:
        """The size that bounds the first two values of a table's row, unless they are queries."""
        if len(row) < 2 or not row[0].indices or self._ranges[row[0]].low not in (0, 1):
            return None
        size = self._sampled.size_above(row[0])
        topics = self._hints.topics_of_line(stem_of_name(row[0]))
        is_other = topics & {Topic.QUERY, Topic.INTERVAL, Topic.CELL}
        return size if size is self._sampled.size_above(row[1]) and not is_other else None

    def _graph_line(self, kind: str, row: list[Name], size: Name) -> str:
        line = line_of_graph(GraphIs((kind,), size.text), f"({row[0].text}, {row[1].text})")
        return line if self._ranges[row[0]].low else f"{line} numbered from 0"

    def _second_graph(self) -> Iterator[str]:
        """Where edges of two kinds have a table each, "it is connected" may be about both."""
        graphs = self._sampled.graphs
        if len(graphs) != 1 or not graphs[0].connected:
            return
        first = self._sampled.row_of(graphs[0].ends[0])
        for row in (x for x in self._sampled.rows if len(x) == len(first) > 1 and x[0].indices):
            size, second, earlier = map(self._sampled.size_above, (row[0], row[1], first[0]))
            if size and size is second and size is not earlier:
                yield self._graph_line("connected", row, size)

    def _two_things(self, row: list[Name]) -> Iterator[str]:
        """Nobody is their own friend or rival."""
        sampled, stem = self._sampled, stem_of_name(row[0])
        size, count = self._size_of_pair(row), row[0].axis.length.atom
        if not size or not isinstance(count, Name) or sampled.are_related(*row[:2]):
            return
        if any(x.ends[0] is row[0] for x in sampled.graphs):
            return
        is_free = self._ranges[size].low > 1 or self._ranges[count].low == 0
        is_pair = self._hints.found("pair", stem) or self._hints.is_said_of("rivals", stem)
        if self._hints.found("two_things", stem) or (is_free and is_pair):
            yield " != ".join(map(shown_name, row[:2]))

    def _comparisons(self, row: list[Name]) -> Iterator[str]:
        """True comparisons form no cycle. Where they may be false, the output has a mark for it."""
        hints, size = self._hints, self._size_of_pair(row)
        if not size or len(row) != 2 or self._sampled.graphs or hints.may_have_no_answer():
            return
        if all(hints.is_said_of("outranks", stem_of_name(x)) for x in row):
            yield self._graph_line("directed acyclic", row, size)

    def _other_items(self, row: list[Name]) -> Iterator[str]:
        """Where row i names those whom item i likes or sits beside, it does not name i."""
        count, stem = row[0].axis.length.atom, stem_of_name(row[0])
        if not isinstance(count, Name) or len(row[0].indices) != 1 or self._ranges[count].low < 2:
            return
        if self._is_called_edge(row) or not self._hints.found("fellow", stem):
            return
        named = (
            x for x in row if self._sampled.size_above(x) is count and self._ranges[x].low == 1
        )
        yield from (f"{shown_name(name)} != i" for name in named)

    def _one_root(self, row: list[Name]) -> Iterator[str]:
        """Where each vertex has an earlier one for its parent, only the first has the parent 0."""
        if self._hints.has(Topic.FROM_ZERO):
            return
        for name in (each for each in row if self._ranges[each].low == 0):
            shown, count = shown_name(name), name.axis.length.atom
            lines = (rule.origin.text for rule in self._sampled.spec.conditions)
            is_parent = any(line.endswith(f"{shown} < i") for line in lines)
            if is_parent and isinstance(count, Name):
                yield f"1 <= {shown} (2 <= i <= {shown_name(count)})"
