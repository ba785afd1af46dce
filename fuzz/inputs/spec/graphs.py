"""Check a graph against its rule, build the shapes that problem setters use, and repair a graph."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import chain, count, islice
from random import Random
from typing import NamedTuple

from fuzz.inputs.spec.model import DeadEnd, Graph
from fuzz.inputs.styles import permutation

Edge = tuple[int, int]
Ends = tuple[list[int], list[int]]
"""Edges as two columns: all their first ends, and all their second ends."""

# Random edges that a repair tries before it goes through all pairs, which bounds its time.
_MOST_RANDOM_EDGES = 1 << 21
# The shares of graphs that are scrambled in each way. The rest stay tidy, as a chain numbered in
# order is the worst case for some programs and a scrambled one for others.
_RENUMBERED_SHARE = 0.6
_REORDERED_SHARE = 0.5
# Of the graphs whose vertices or edges are not shuffled, the share that have them reversed.
_REVERSED_SHARE = 0.3
# The share of graphs in which no edge has its two ends swapped.
_UNSWAPPED_SHARE = 0.35


class GraphFault(NamedTuple):
    """How a graph breaks its rule."""

    edge: int
    """The place of the edge at fault, or -1 if it is no single edge."""
    words: str


class _Components:
    """Union-find over the vertices. `joins` counts the edges that joined two components."""

    def __init__(self) -> None:
        self._above: dict[int, int] = {}
        self.joins = 0

    def root(self, vertex: int) -> int:
        above = self._above
        while vertex in above:
            parent = above[vertex]
            above[vertex] = vertex = above.get(parent, parent)  # which halves the path
        return vertex

    def join(self, one: int, other: int) -> bool:
        one, other = self.root(one), self.root(other)
        if one != other:
            self._above[other] = one
            self.joins += 1
        return one != other


def _key(graph: Graph, edge: Edge) -> Edge:
    return edge if graph.directed or edge[0] < edge[1] else (edge[1], edge[0])


def _has_cycle(edges: list[Edge]) -> bool:
    """Whether directed edges have a cycle, by Kahn's topological sort."""
    waiting, onward = Counter(head for _, head in edges), defaultdict(list)
    for tail, head in edges:
        onward[tail].append(head)
    free = [vertex for vertex in onward if not waiting[vertex]]
    for vertex in free:
        for head in onward[vertex]:
            waiting[head] -= 1
            if not waiting[head]:
                free.append(head)
    return any(waiting.values())


def graph_fault(graph: Graph, size: int, edges: list[Edge]) -> GraphFault | None:
    """The first way in which the edges break the rule, if there is one."""
    is_forest = graph.acyclic and not graph.directed
    if graph.simple and not is_forest:
        seen = set()
        for place, edge in enumerate(edges):
            if edge[0] == edge[1] or (key := _key(graph, edge)) in seen:
                return GraphFault(place, "is a loop" if edge[0] == edge[1] else "is an edge again")
            seen.add(key)
    if graph.connected or is_forest:
        parts = _Components()
        for place, edge in enumerate(edges):
            if not parts.join(*edge) and is_forest:
                return GraphFault(place, "closes a cycle")
        if graph.connected and parts.joins < size - 1:
            return GraphFault(-1, f"the graph has {size - parts.joins} parts")
    if graph.acyclic and graph.directed and _has_cycle(edges):
        return GraphFault(-1, "the graph has a cycle")
    return None


def _pairs(size: int) -> Iterator[Edge]:
    """Every pair, in an order that completes the first few vertices before it touches another."""
    return ((one, other) for other in range(2, size + 1) for one in range(1, other))


def _spare_edges(graph: Graph, size: int, rng: Random) -> Iterator[Edge]:
    """Candidates for a new edge: random ones while those are likely to be free, then every one."""
    both_ways = graph.directed and not graph.acyclic
    for _ in range(min(size * size, _MOST_RANDOM_EDGES) if size > 1 else 0):
        one, other = int(rng.random() * size) + 1, int(rng.random() * size) + 1
        yield (one, other) if both_ways or one < other else (other, one)
    for one, other in _pairs(size):
        yield from [(one, other), (other, one)] if both_ways else [(one, other)]


def repaired(graph: Graph, size: int, edges: list[Edge], rng: Random) -> list[Edge]:
    """The edges, with as few replaced as it takes to keep the rule. Raises DeadEnd.

    Illegal edges are replaced first, and then redundant ones if the graph must be connected.
    """
    is_forest, is_dag = graph.acyclic and not graph.directed, graph.acyclic and graph.directed
    if is_dag and _has_cycle(edges):
        edges = [(min(edge), max(edge)) for edge in edges]
    parts, seen = _Components(), set()
    redundant: list[int] = []
    illegal: list[int] = []
    for place, edge in enumerate(edges):
        key = _key(graph, edge)
        if not parts.join(*edge):
            is_loop = edge[0] == edge[1] and (graph.simple or is_dag)
            bad = is_forest or is_loop or (graph.simple and key in seen)
            (illegal if bad else redundant).append(place)
        seen.add(key)
    if not illegal and (not graph.connected or parts.joins == size - 1):
        return edges
    edges = [(min(edge), max(edge)) for edge in edges] if is_dag else list(edges)
    seen = {_key(graph, edge) for edge in edges}
    for vertex in range(2, size + 1) if graph.connected or is_forest else ():
        if not illegal and not (graph.connected and redundant):
            break
        if parts.join(vertex - 1, vertex):
            edges[(illegal or redundant).pop()] = vertex - 1, vertex
            seen.add((vertex - 1, vertex))
    for edge in _spare_edges(graph, size, rng) if illegal and not is_forest else ():
        if edge[0] != edge[1] and (not graph.simple or _key(graph, edge) not in seen):
            seen.add(_key(graph, edge))
            edges[illegal.pop()] = edge
            if not illegal:
                break
    if illegal or (graph.connected and parts.joins < size - 1):
        raise DeadEnd("there is no such graph with that many edges", graph.origin.line)
    return edges


def _random_tree(size: int, rng: Random) -> Callable[[int], int]:
    return lambda vertex: 1 + int(rng.random() * (vertex - 1))


def _deep_tree(size: int, rng: Random) -> Callable[[int], int]:
    return lambda vertex: max(1, vertex - 1 - int(rng.random() * 3))


def _spider(size: int, rng: Random) -> Callable[[int], int]:
    legs = rng.choice([2, 3, math.isqrt(size) + 1])
    return lambda vertex: max(1, vertex - legs)


TREES: dict[str, Callable[[int, Random], Callable[[int], int]]] = {
    "random": _random_tree,
    "chain": lambda size, rng: lambda vertex: vertex - 1,
    "star": lambda size, rng: lambda vertex: 1,
    "binary tree": lambda size, rng: lambda vertex: vertex // 2,
    "caterpillar": lambda size, rng: lambda vertex: max(1, vertex - 2 + (vertex % 2 == 0)),
    "broom": lambda size, rng: lambda vertex: min(vertex - 1, (size + 1) // 2),
    "deep tree": _deep_tree,
    "spider": _spider,
}
"""Each gives the parent of a vertex, from the second on."""
SHAPES = (*TREES, "random", "random", "cycle", "clique", "bipartite", "halves", "grid")


def shaped(graph: Graph, shape: str, size: int, wanted: int, rng: Random) -> list[Edge]:
    """`wanted` edges in this shape, with random ones once it runs out. They may need repair."""

    def between(low: int, middle: int, start: int, high: int) -> Edge:
        one, other = rng.randint(low, middle), rng.randint(min(start, high), high)
        return min(one, other), max(one, other)

    def anywhere() -> Edge:
        one, other = int(rng.random() * size) + 1, int(rng.random() * size) + 1
        return (
            (one, other) if one < other or (graph.directed and not graph.acyclic) else (other, one)
        )

    half, width = max(1, size // 2), math.isqrt(size) + 1
    first: Iterator[Edge] = iter(())
    if shape in TREES and (shape != "random" or graph.connected or graph.acyclic):
        parent = TREES[shape](size, rng)
        first = ((parent(vertex), vertex) for vertex in range(2, size + 1))
    elif shape == "cycle":
        closing = (size, 1) if not graph.acyclic else (1, size)
        first = chain(((v - 1, v) for v in range(2, size + 1)), [closing])
    elif shape == "clique":
        first = _pairs(size)
    elif shape == "bipartite":
        first = (between(1, half, half + 1, size) for _ in count())
    elif shape == "halves":
        sides = (1, half, 1, half), (min(half + 1, size), size, half + 1, size)
        first = (between(*sides[turn % 2]) for turn in count())
    elif shape == "grid":
        steps = ((v, v + step) for v in range(1, size) for step in (1, width))
        first = ((v, w) for v, w in steps if w <= size and (w - v > 1 or v % width))
    return list(islice(chain(first, iter(anywhere, None)), wanted))


def scrambled(graph: Graph, size: int, one: list[int], other: list[int], rng: Random) -> Ends:
    """Perhaps renumber the vertices, reorder the edges and swap the ends of some."""
    if rng.random() < _RENUMBERED_SHARE and size <= 4 * len(one) + 4:
        numbers = [0, *permutation(1, size + 1, rng)]
        one, other = (list(map(numbers.__getitem__, ends)) for ends in (one, other))
    elif rng.random() < _REVERSED_SHARE:
        one, other = ([size + 1 - end for end in ends] for ends in (one, other))
    if rng.random() < _REORDERED_SHARE:
        order = permutation(0, len(one), rng)
        one, other = (list(map(ends.__getitem__, order)) for ends in (one, other))
    elif rng.random() < _REVERSED_SHARE:
        one, other = one[::-1], other[::-1]
    if (graph.directed and (graph.acyclic or graph.simple)) or rng.random() < _UNSWAPPED_SHARE:
        return one, other
    coins = rng.randbytes(len(one))
    return (
        [a if coin & 1 else b for a, b, coin in zip(one, other, coins, strict=True)],
        [b if coin & 1 else a for a, b, coin in zip(one, other, coins, strict=True)],
    )


def columns(edges: list[Edge]) -> Ends:
    return [one for one, _ in edges], [other for _, other in edges]


def directed(one: list[int], other: list[int], direction: int) -> Ends:
    """With a direction of 1 the first end is never the larger, and with -1 never the smaller."""
    if not direction:
        return one, other
    lower, higher = list(map(min, one, other)), list(map(max, one, other))
    return (lower, higher) if direction > 0 else (higher, lower)
