"""Repair the numbers that refer to items, such as the ends of edges, once some items are removed.

Later items get lower numbers. In a graph or a tree, a removed vertex is contracted into a neighbour
where it can be, so that what was connected stays so.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from fuzz.inputs.columns import Column, Columns, column_of
from fuzz.inputs.inferred_constraints import InferredConstraints
from fuzz.inputs.shape import (
    ONE,
    Record,
    Row,
    Shape,
    TableBlock,
    Variable,
    is_counted_by,
    number_at,
    set_number,
)


@dataclass
class ItemReferences:
    """Everything in a record that points at the items which one header's number counts."""

    nested: bool
    """The record is one of several tests."""
    shape: Shape
    record: Record
    inferred: InferredConstraints
    variable: Variable

    @cached_property
    def columns(self) -> list[Column]:
        """The columns whose numbers refer to these items, such as the ends of edges."""
        return [
            column
            for column, variable in self.inferred.references.items()
            if variable == self.variable and column.nested == self.nested
        ]

    @cached_property
    def pointed_at(self) -> set[int]:
        """The items that something refers to, numbered from 0."""
        if not self.columns:
            return set()
        numbers = Columns(self.nested, self.shape, self.record).numbers
        bases = {column: self._base(column) for column in self.columns}
        return {n - base for column, base in bases.items() for n in numbers.get(column, ())}

    @cached_property
    def last_pointed_at(self) -> int:
        return max(self.pointed_at, default=-1)

    def repaired(self, cut: Record, start: int, stop: int) -> Iterator[Record]:
        """The ways to repair `cut`, which is the record without these items."""
        # What pointed at a removed item moves to a neighbour in the graph, or to the nearest
        # item in line, or goes with it.
        gone = (item for item in self.pointed_at if start <= item < stop)
        nearest = dict.fromkeys(gone, start - 1 if start else stop)
        if neighbours := self._graph_replacements(start, stop):
            yield self._renumber(cut, range(start, stop), neighbours)
        yield self._renumber(cut, range(start, stop), nearest)
        yield self._renumber(cut, range(start, stop), {})

    def _base(self, column: Column) -> int:
        """The number by which this column refers to the first item."""
        if self.inferred.has("below", column, self.variable):
            return self.inferred.ranges[column][0]
        return 1

    def _edge_ends(self) -> list[Column]:
        """The two columns of a table of edges, if there is one."""
        has = self.inferred.has
        for one, other in pairwise(self.columns):
            in_one_table = one.block == other.block and one.key is None and other.key is None
            are_ranges = has("<=", one, other) and not has("apart", one, other)
            if in_one_table and self.shape[one.block].rows != ONE and not are_ranges:
                return [one, other]
        return []

    def _graph_replacements(self, start: int, stop: int) -> dict[int, int]:
        """For each removed vertex, the kept one that it is contracted into."""
        base = self._base(self.columns[0])
        replacements: dict[int, int] = {}
        if ends := self._edge_ends():
            links: dict[int, list[int]] = {}
            for row in self.record[ends[0].block]:
                one, other = (int(row[end.field or 0]) - base for end in ends)
                links.setdefault(one, []).append(other)
                links.setdefault(other, []).append(one)
            queue = deque(vertex for vertex in sorted(links) if not start <= vertex < stop)
            while queue:
                vertex = queue.popleft()
                for other in links[vertex]:
                    if start <= other < stop and other not in replacements:
                        replacements[other] = replacements.get(vertex, vertex)
                        queue.append(other)
        elif self.inferred.has("parents", self.columns[0]) and start:
            column = self.columns[0]
            rows = self.record[column.block]
            cells = [
                c for row in rows for c in (row if column.field is None else [row[column.field]])
            ]
            first_vertex = number_at(self.record, self.variable) - len(cells)
            for vertex, cell in list(enumerate(cells, first_vertex))[:stop]:
                if start <= vertex < stop:
                    replacements[vertex] = replacements.get(int(cell) - base, int(cell) - base)
        return replacements

    def _renumber(self, cut: Record, gone: range, replacements: dict[int, int]) -> Record:
        """Point the references at the items' new numbers.

        A reference to a removed item moves to its replacement. If it has none, its row is removed.
        """

        def moved(cell: bytes, base: int) -> bytes | None:
            item = replacements.get(int(cell) - base, int(cell) - base)
            if item in gone:
                return None
            return b"%d" % (base + (item - len(gone) if item >= gone.stop else item))

        record, ends = list(cut), self._edge_ends()
        bases = {column: self._base(column) for column in self.columns}
        for block in dict.fromkeys(column.block for column in self.columns):
            table, rows = self.shape[block], record[block]
            assert isinstance(table, TableBlock)
            whole = Column(self.nested, block)
            is_distinct = self.inferred.has("distinct", whole)
            if is_distinct and is_counted_by(table.columns, self.variable):  # a permutation
                ranks = {c: b"%d" % n for n, c in enumerate(sorted(rows[0], key=int), bases[whole])}
                record[block] = [[ranks.get(cell, cell) for cell in row] for row in rows]
                continue
            is_graph = bool(ends) and ends[0].block == block
            kept = []
            if is_graph and is_counted_by(table.rows, self.variable):
                rows = self.record[block]  # A tree loses the contracted edges, not those at `gone`.
            for row in rows:
                kinds = (column_of(self.nested, block, table, row, i) for i in range(len(row)))
                pairs = zip(row, kinds, strict=True)
                new = [moved(cell, bases[kind]) if kind in bases else cell for cell, kind in pairs]
                if None not in new:
                    kept.append([cell for cell in new if cell])
                elif table.rows == ONE:
                    kept.append(row)
            if is_graph:
                kept = self._tidy_edges(kept, ends)
            record[block] = kept
            if table.rows and table.rows.variable and not is_counted_by(table.rows, self.variable):
                set_number(record, table.rows.variable, len(kept) - table.rows.offset)
        return record

    def _tidy_edges(self, rows: list[Row], ends: list[Column]) -> list[Row]:
        """Drop the loops and repeated edges that a contraction made, where the graph had none."""
        one, other = (end.field or 0 for end in ends)
        kept: dict[object, Row] = {}
        for index, row in enumerate(rows):
            if self.inferred.has("<=", *ends):
                row[one], row[other] = sorted((row[one], row[other]), key=int)
            if row[one] != row[other] or not self.inferred.has("apart", *ends):
                simple = self.inferred.has("simple", *ends)
                kept.setdefault(frozenset((row[one], row[other])) if simple else index, row)
        return list(kept.values())
