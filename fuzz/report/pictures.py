"""A picture of a small input that is a tree, a graph or a grid.

Each kind of picture lists the shapes that it can draw, and the input's start is parsed by each in
turn. Whatever follows, such as queries, is ignored. The inferred shape is not used, because it has
to explain every line: that can take a second, and for one tiny input its best guess may have no
grid or edges where the input does.
"""

import math
from typing import NamedTuple

from fuzz.inputs.shape import (
    ONE,
    Mismatch,
    Row,
    Shape,
    Size,
    TableBlock,
    is_number,
    parse_from,
    split_lines,
)
from fuzz.model.files import as_bytes, as_text

# A picture of anything larger would be too crowded to help.
_MOST_VERTICES = 16
_MOST_EDGES = 40
_LONGEST_GRID_SIDE = 30  # in cells
_MOST_CHARACTERS = 2000  # in the whole input

_WIDEST_TEST_HEADER = 3  # in tokens. A lone 1 before a longer line is not taken for T.

_SPACING = 56  # pixels between the centres of neighbouring vertices: twice a vertex's width
_CIRCLE_MARGIN = 0.7 * _SPACING  # pixels, which leaves space for a loop above the top vertex
_VERTICES_ON_SMALLEST_CIRCLE = 5  # With more, the circle grows, so that they stay as far apart.
_SHADES = 6  # the `shade-` classes of page.css. A grid with more kinds of cell is not shaded.

_AS_A_TREE = "as a tree"

_ANY_LINE = TableBlock(ONE, None)
_N = Size(0, (0, 0))  # the first line's first number
_M = Size(0, (0, 1))  # its second number
_N_MINUS_1 = _N._replace(offset=-1)


class Vertex(NamedTuple):
    """A vertex's number, and its centre in pixels."""

    label: int
    x: float
    y: float


class Edge(NamedTuple):
    one: Vertex
    other: Vertex
    label: str


class Network(NamedTuple):
    """A tree or a graph, ready to be drawn."""

    caption: str
    vertices: list[Vertex]
    edges: list[Edge]

    @property
    def size(self) -> tuple[float, float]:
        """The width and height of the picture, in pixels."""
        _, xs, ys = zip(*self.vertices, strict=True)
        return max(xs) + _SPACING / 2, max(ys) + _SPACING / 2


class GridSquare(NamedTuple):
    text: str
    shade: int


_EdgeList = list[tuple[int, int, str]]
"""The two ends of each edge, and its label."""


def _lines(text: str) -> list[Row]:
    """The input's lines, with only the counts kept of the first. A large input gives none."""
    lines = split_lines(as_bytes(text)) if len(text) < _MOST_CHARACTERS else []
    if len(lines) > 2 and lines[0] == [b"1"] and len(lines[1]) <= _WIDEST_TEST_HEADER:
        del lines[0]  # It only says that there is one test.
    header = list(filter(_is_count, lines[0])) if lines else []
    return [header, *lines[1:]] if header else []


def _is_count(token: bytes) -> bool:
    return token.isdigit() and is_number(token)


def _last_table(shape: Shape, lines: list[Row]) -> list[Row]:
    """The rows of the shape's last block, or none if the input does not start with that shape."""
    try:
        record, _ = parse_from(shape, lines, 0)
    except Mismatch:
        return []
    return record[-1]


def grid_in(text: str) -> list[list[GridSquare]]:
    """Rows of letters, or of numbers, as many and as long as the first line says."""
    lines = _lines(text)
    if not lines or not text.isascii():  # To a shape, each byte is a letter.
        return []
    sides = list(map(int, lines[0][:2]))
    if min(sides) < 1 or not 1 < max(sides) <= _LONGEST_GRID_SIDE:
        return []
    width = _M if len(sides) == 2 else _N
    rows = _last_table((_ANY_LINE, TableBlock(_N, width, letters=True)), lines)
    if not rows and min(sides) > 1:  # One row or column of numbers is just an array.
        rows = _last_table((_ANY_LINE, TableBlock(_N, width)), lines)
    return _shaded([list(map(as_text, row)) for row in rows])


def _shaded(rows: list[list[str]]) -> list[list[GridSquare]]:
    """Each kind of cell gets a shade. Those that usually mean an empty cell come first."""
    cells = {cell for row in rows for cell in row}
    kinds = sorted(cells, key=lambda cell: (cell not in ".0", cell))
    shades = {cell: rank if len(kinds) <= _SHADES else 0 for rank, cell in enumerate(kinds)}
    return [[GridSquare(cell, shades[cell]) for cell in row] for row in rows]


def network_in(text: str) -> Network | None:
    """The tree or graph of n vertices, given by one line of parents or by m or n - 1 edges."""
    if not (lines := _lines(text)):
        return None
    n, *others = map(int, lines[0])
    if not 2 <= n <= _MOST_VERTICES:
        return None
    if len(lines) == 2 and not others and (edges := _edges_to_parents(lines)):
        return _laid_out(n, edges)
    for count in (_M, _N_MINUS_1) if others else (_N_MINUS_1,):
        for array in ((), (_ANY_LINE,)):  # The vertices' values may come before the edges.
            rows = _last_table((_ANY_LINE, *array, TableBlock(count, None)), lines)
            if not (edges := _edges(rows, n)):
                continue
            network = _laid_out(n, edges)
            # After an array, ordered pairs are more often the ranges of queries.
            are_ranges = bool(array) and all(one <= other for one, other, _ in edges)
            if network.caption == _AS_A_TREE or (count == _M and not are_ranges):
                return network
    return None


def _edges_to_parents(lines: list[Row]) -> _EdgeList:
    """The edges, if the second line gives a smaller parent for each vertex from 2 on."""
    rows = _last_table((_ANY_LINE, TableBlock(ONE, _N_MINUS_1)), lines)
    if not rows or not all(map(_is_count, rows[0])):
        return []
    edges = [(int(parent), child, "") for child, parent in enumerate(rows[0], 2)]
    return edges if all(1 <= parent < child for parent, child, _ in edges) else []


def _edges(rows: list[Row], n: int) -> _EdgeList:
    """The edges, if the rows are equally long and each starts with two vertices up to n."""
    if len(rows) > _MOST_EDGES or len(set(map(len, rows))) != 1 or len(rows[0]) < 2:
        return []
    if not all(_is_count(end) and 1 <= int(end) <= n for row in rows for end in row[:2]):
        return []
    return [(int(one), int(other), as_text(b" ".join(rest))) for one, other, *rest in rows]


def _laid_out(n: int, edges: _EdgeList) -> Network:
    """A tree hangs from vertex 1. Any other graph stands on a circle."""
    places = _places_in_a_tree(edges)
    is_tree = len(places) == n == len(edges) + 1
    if not is_tree:
        places |= _places_on_a_circle(n)
    vertices = {label: Vertex(label, *place) for label, place in places.items()}
    drawn = [Edge(vertices[one], vertices[other], label) for one, other, label in edges]
    return Network(_AS_A_TREE if is_tree else "as a graph", list(vertices.values()), drawn)


def _places_in_a_tree(edges: _EdgeList) -> dict[int, tuple[float, float]]:
    """The vertices that 1 reaches. Each leaf has a column, and a parent is centred over its own."""
    places: dict[int, tuple[float, float]] = {}
    columns = 0

    def place(vertex: int, depth: int) -> None:
        nonlocal columns
        first_column = columns
        places[vertex] = 0, 0  # This marks it as visited.
        for neighbour in sorted(a + b - vertex for a, b, _ in edges if vertex in (a, b)):
            if neighbour not in places:
                place(neighbour, depth + 1)
        if columns == first_column:  # It is a leaf.
            columns += 1
        places[vertex] = (first_column + columns) / 2 * _SPACING, (depth + 0.5) * _SPACING

    place(1, 0)
    return places


def _places_on_a_circle(n: int) -> dict[int, tuple[float, float]]:
    """Clockwise from the top."""
    places: dict[int, tuple[float, float]] = {}
    radius = _SPACING * max(1, n / _VERTICES_ON_SMALLEST_CIRCLE)
    for vertex in range(1, n + 1):
        angle = math.tau * (vertex - 1) / n
        x, y = radius * (1 + math.sin(angle)), radius * (1 - math.cos(angle))
        places[vertex] = round(x + _CIRCLE_MARGIN), round(y + _CIRCLE_MARGIN)
    return places
