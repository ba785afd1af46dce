"""Draw the two columns of an edge list together, and keep them a graph of the kind asked for."""

from collections.abc import Iterator

from fuzz.inputs.formula import Name
from fuzz.inputs.spec import graphs
from fuzz.inputs.spec.generation_plan import EdgeList
from fuzz.inputs.spec.model import Graph
from fuzz.inputs.spec.proposals import Proposer
from fuzz.inputs.spec.values import Frame, Values, each

# Where two names only look like an edge's ends, the share of inputs that draw them as a graph. They
# may as well be ranges or pairs, which the other inputs serve.
_SHAPED_SHARE = 0.4


class EdgeDrawer:
    """Draws the graphs of one input, and remembers them as they were made."""

    def __init__(self, values: Values) -> None:
        self._values = values
        self._made: dict[Graph, graphs.Ends] = {}

    def proposed(self, edges: EdgeList, name: Name, proposer: Proposer) -> list[int] | None:
        """One end's column, or None to leave the name to the styles.

        The whole graph is made when its first end is asked for.
        """
        graph, pattern, rng = edges.graph, proposer.pattern, proposer.rng
        if not any(end in self._values.columns for end in graph.ends):
            self._made.pop(graph, None)
            is_wanted = pattern.graph != "random" if pattern else rng.random() < _SHAPED_SHARE
            if edges.is_required or is_wanted:
                self._made[graph] = self._shaped(edges, proposer)
        return self._made[graph][graph.ends.index(name)][:] if graph in self._made else None

    def _shaped(self, edges: EdgeList, proposer: Proposer) -> graphs.Ends:
        graph, pattern, rng = edges.graph, proposer.pattern, proposer.rng
        firsts, seconds = [], []
        for size, start, stop in self._graphs(graph):
            shape = pattern.graph if pattern else rng.choice(graphs.SHAPES)
            made = graphs.shaped(graph, shape, max(1, size), stop - start, rng)
            is_a_tree = shape in graphs.TREES and graph.connected and len(made) == size - 1
            if edges.is_required and not is_a_tree:
                made = graphs.repaired(graph, size, made, rng)
            one, other = graphs.columns(made)
            if not pattern or shape == "random":
                one, other = graphs.scrambled(graph, size, one, other, rng)
            firsts += one
            seconds += other
        firsts, seconds = (_shifted(ends, graph.first - 1) for ends in (firsts, seconds))
        return graphs.directed(firsts, seconds, edges.direction)

    def _graphs(self, graph: Graph) -> Iterator[tuple[int, int, int]]:
        """For each case's graph, its number of vertices and where its edges start and stop."""
        axis = graph.ends[0].axis
        assert axis.parent
        sizes = each(Frame(self._values, axis.parent)(graph.vertices))
        spans = self._values.spans(axis, axis.parent)
        return ((size, a, b) for size, (a, b) in zip(sizes, spans, strict=False) if a < b)

    def are_as_made(self, graph: Graph) -> bool:
        """Whether the edges are unchanged. Then they keep the rule, and need no costly check."""
        return self._made.get(graph) == tuple(self._values.columns[end] for end in graph.ends)

    def repair(self, edges: EdgeList, proposer: Proposer) -> None:
        """Repair the graph once both ends are drawn, if a tape or another rule has moved some."""
        graph, columns = edges.graph, self._values.columns
        if (
            not edges.is_required
            or not columns.keys() >= set(graph.ends)
            or self.are_as_made(graph)
        ):
            return
        one, other = (columns[end] for end in graph.ends)
        for size, start, stop in self._graphs(graph):
            ends = (_shifted(column[start:stop], 1 - graph.first) for column in (one, other))
            given = list(zip(*ends, strict=True))
            repaired = graphs.columns(graphs.repaired(graph, size, given, proposer.rng))
            firsts, seconds = (_shifted(column, graph.first - 1) for column in repaired)
            one[start:stop], other[start:stop] = graphs.directed(firsts, seconds, edges.direction)


def _shifted(ends: list[int], offset: int) -> list[int]:
    """graphs.py numbers vertices from 1, and a spec may number them from 0."""
    return [end + offset for end in ends] if offset else ends
