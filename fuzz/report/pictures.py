"""A picture of a small input that is a tree, a graph or a grid, as far as its text shows."""

import math
from typing import NamedTuple

_MOST_VERTICES, _MOST_EDGES, _MOST_CELLS, _LONGEST = 16, 40, 30, 2000
_STEP = 56
_SHADES = 6


class Vertex(NamedTuple):
    label: int
    x: float
    y: float


class Edge(NamedTuple):
    one: Vertex
    other: Vertex
    label: str


class Network(NamedTuple):
    caption: str
    vertices: list[Vertex]
    edges: list[Edge]

    @property
    def size(self) -> tuple[float, float]:
        _, xs, ys = zip(*self.vertices, strict=True)
        return max(xs) + _STEP / 2, max(ys) + _STEP / 2


class GridSquare(NamedTuple):
    text: str
    shade: int


def _lines(text: str) -> list[list[str]]:
    """Without a first line that only says that there is one test."""
    lines = [line.split() for line in text.splitlines() if line.strip()] * (len(text) < _LONGEST)
    return lines[1:] if len(lines) > 2 and lines[0] == ["1"] and len(lines[1]) <= 3 else lines


def _numbers(words: list[str]) -> list[int]:
    return [int(word) for word in words if word.isascii() and word.isdigit()]


def grid_in(text: str) -> list[list[GridSquare]]:
    """Rows of letters, or of numbers, as many and as long as the first line says."""
    header, *lines = _lines(text) or [[]]
    sizes = _numbers(header)[:2]
    if not sizes or not 1 < max(sizes) <= _MOST_CELLS:
        return []
    rows = [list(line[0]) if len(line) == 1 else line for line in lines[: sizes[0]]]
    are_letters = all(len(line) == 1 for line in lines[: sizes[0]])
    is_grid = len(rows) == sizes[0] and {len(row) for row in rows} == {sizes[-1]}
    if not is_grid or (not are_letters and min(sizes) < 2) or sizes == [1, 1]:
        return []
    kinds = sorted(
        {cell for row in rows for cell in row}, key=lambda cell: (cell not in ".0", cell)
    )
    shades = {cell: rank if len(kinds) <= _SHADES else 0 for rank, cell in enumerate(kinds)}
    return [[GridSquare(cell, shades[cell]) for cell in row] for row in rows]


def network_in(text: str) -> Network | None:
    """n - 1 or m lines of vertices up to n, or else one line of parents."""
    header, *lines = _lines(text) or [[]]
    sizes = _numbers(header)
    if not sizes or not 2 <= (size := sizes[0]) <= _MOST_VERTICES:
        return None
    if len(lines) == 1 and len(lines[0]) == size - 1 and len(sizes) == 1:
        parents = list(enumerate(_numbers(lines[0]), 2))
        if len(parents) == size - 1 and all(1 <= parent < child for child, parent in parents):
            return _laid_out(size, [(parent, child, "") for child, parent in parents])
    for count in dict.fromkeys([*sizes[1:2], size - 1]):
        for start in range(min(2, len(lines))):
            rows = lines[start : start + count]
            ends = [_numbers(row[:2]) for row in rows]
            fits = all(len(pair) == 2 and 1 <= min(pair) <= max(pair) <= size for pair in ends)
            if (
                not fits
                or not 0 < len(rows) == count <= _MOST_EDGES
                or len(set(map(len, rows))) > 1
            ):
                continue
            edges = [(a, b, " ".join(row[2:])) for (a, b), row in zip(ends, rows, strict=True)]
            network = _laid_out(size, edges)
            # After an array, such pairs are more often the ranges of queries.
            are_ranges = start and all(a <= b for a, b in ends)
            if network.caption == "as a tree" or (count in sizes[1:2] and not are_ranges):
                return network
    return None


def _laid_out(size: int, edges: list[tuple[int, int, str]]) -> Network:
    """A tree hangs from vertex 1. Any other graph stands on a circle."""
    places: dict[int, tuple[float, float]] = {}
    leaves = 0

    def hang(vertex: int, depth: int) -> None:
        nonlocal leaves
        places[vertex], first = (0, 0), leaves
        for other in sorted(a + b - vertex for a, b, _ in edges if vertex in (a, b)):
            if other not in places:
                hang(other, depth + 1)
        leaves += leaves == first
        places[vertex] = (first + leaves) / 2 * _STEP, (depth + 0.5) * _STEP

    hang(1, 0)
    is_tree = len(places) == size == len(edges) + 1
    if not is_tree:
        radius = _STEP * max(1, size / 5)
        for vertex in range(1, size + 1):
            angle = math.tau * (vertex - 1) / size
            x, y = radius * (1 + math.sin(angle)), radius * (1 - math.cos(angle))
            places[vertex] = round(x + _STEP * 0.7), round(y + _STEP * 0.7)
    vertices = {label: Vertex(label, *place) for label, place in places.items()}
    drawn = [Edge(vertices[a], vertices[b], label) for a, b, label in edges]
    return Network("as a tree" if is_tree else "as a graph", list(vertices.values()), drawn)
