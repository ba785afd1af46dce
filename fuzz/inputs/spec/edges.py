"""Draw the two columns of an edge list together, and keep them a graph of the kind asked for."""

from collections.abc import Iterator

from fuzz.inputs.formula import Name
from fuzz.inputs.spec import graphs
from fuzz.inputs.spec.generation_plan import EdgeList
from fuzz.inputs.spec.model import Graph
from fuzz.inputs.spec.proposals import Proposer
from fuzz.inputs.spec.values import Frame, Values, each

_SHAPED_SHARE = 0.4
"""Of the inputs, where two names only look like an edge's ends."""


class EdgeDrawer:
    def __init__(self, values: Values) -> None:
        self._values = values
        self._made: dict[Graph, graphs.Ends] = {}

    def proposed(self, edges: EdgeList, name: Name, proposer: Proposer) -> list[int] | None:
        """The graph is made when its first end is asked for. None leaves the name to the styles."""
        graph, pattern, rng = edges.graph, proposer.pattern, proposer.rng
        if not any(end in self._values.columns for end in graph.ends):
            self._made.pop(graph, None)
            is_wanted = pattern.graph != "random" if pattern else rng.random() < _SHAPED_SHARE
            if edges.binding or is_wanted:
                self._made[graph] = self._shaped(edges, proposer)
        return self._made[graph][graph.ends.index(name)][:] if graph in self._made else None

    def _shaped(self, edges: EdgeList, proposer: Proposer) -> graphs.Ends:
        graph, pattern, rng = edges.graph, proposer.pattern, proposer.rng
        firsts, seconds = [], []
        for size, start, stop in self._graphs(graph):
            shape = pattern.graph if pattern else rng.choice(graphs.SHAPES)
            made = graphs.shaped(graph, shape, max(1, size), stop - start, rng)
            is_a_tree = shape in graphs.TREES and graph.connected and len(made) == size - 1
            if edges.binding and not is_a_tree:
                made = graphs.mended(graph, size, made, rng)
            one, other = graphs.columns(made)
            if not pattern or shape == "random":
                one, other = graphs.disguised(graph, size, one, other, rng)
            firsts += one
            seconds += other
        return graphs.directed(firsts, seconds, edges.direction)

    def _graphs(self, graph: Graph) -> Iterator[tuple[int, int, int]]:
        """Each one's number of vertices, and where its edges start and stop."""
        axis = graph.ends[0].axis
        assert axis.parent
        sizes = each(Frame(self._values, axis.parent)(graph.vertices))
        spans = self._values.spans(axis, axis.parent)
        return ((size, a, b) for size, (a, b) in zip(sizes, spans, strict=False) if a < b)

    def are_as_made(self, graph: Graph) -> bool:
        """Then they are sound, which spares checking a large graph twice more."""
        return self._made.get(graph) == tuple(self._values.columns[end] for end in graph.ends)

    def mend(self, edges: EdgeList, proposer: Proposer) -> None:
        """Once both ends are there, and a tape or another rule has moved some."""
        graph, columns = edges.graph, self._values.columns
        if not edges.binding or not columns.keys() >= set(graph.ends) or self.are_as_made(graph):
            return
        one, other = (columns[end] for end in graph.ends)
        for size, start, stop in self._graphs(graph):
            given = list(zip(one[start:stop], other[start:stop], strict=True))
            mended = graphs.columns(graphs.mended(graph, size, given, proposer.rng))
            one[start:stop], other[start:stop] = graphs.directed(*mended, edges.direction)
