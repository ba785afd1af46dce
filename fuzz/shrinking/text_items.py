"""Take items out of a parsed input, together with their count and the references to them.

To remove vertices 3 and 4 of a graph, for example, n must fall by two, every array of n values must
lose two, the later vertices must be renumbered, and the edges that touched 3 or 4 must move or go.
There is often more than one way to do that, so each is offered, and the gate decides.
"""

import contextlib
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from fuzz.inputs.columns import Column, Columns, column_of
from fuzz.inputs.inferred_constraints import InferredConstraints
from fuzz.inputs.shape import (
    ONE,
    Mismatch,
    Record,
    Row,
    Shape,
    Size,
    TableBlock,
    Variable,
    as_one_row,
    is_number,
    number_at,
    parse,
    size_variables,
    split_lines,
)


@dataclass
class ItemList:
    """Something in a record that has a length and can lose a stretch."""

    nested: bool
    """The record is one of several tests."""
    shape: Shape
    record: Record
    inferred: InferredConstraints

    def length(self) -> int:
        raise NotImplementedError

    def without(self, start: int, stop: int) -> Iterator[Record]:
        """The ways to remove these items."""
        raise NotImplementedError


@dataclass
class UncountedItems(ItemList):
    """The rows of a table, or the cells of one row, where no header counts them."""

    block: int
    row: int | None
    """The row whose cells are the items, or None if the rows are."""

    def length(self) -> int:
        rows = self.record[self.block]
        return len(rows if self.row is None else rows[self.row])

    def without(self, start: int, stop: int) -> Iterator[Record]:
        rows = self.record[self.block]
        if _is_inside_a_run(rows if self.row is None else rows[self.row], start, stop):
            return
        record, rows = list(self.record), list(rows)
        if self.row is None:
            del rows[start:stop]
        else:
            rows[self.row] = rows[self.row][:start] + rows[self.row][stop:]
        record[self.block] = rows
        yield record


@dataclass
class CountedItems(ItemList):
    """The n things of a header's number: items, rows, columns, tests or vertices."""

    variable: Variable

    def length(self) -> int:
        """The number of pieces, which `_boundaries` explains. Mostly each item is one."""
        return len(self._boundaries) - 1

    def without(self, start: int, stop: int) -> Iterator[Record]:
        first, end = self._boundaries[start], self._boundaries[stop]
        if self._repeats_an_earlier_removal(first, end):
            return
        yield from self._without_items(first, end)
        gap = end - first - 1 if stop - start == 1 else 0
        while gap:  # The piece's first item may be needed, and a part of its gap too.
            yield from self._without_items(end - gap, end)
            gap //= 2

    def _repeats_an_earlier_removal(self, first: int, end: int) -> bool:
        """Whether removing the stretch before this one gives the same text."""
        if not self._lists or not all(_is_inside_a_run(items, first, end) for items in self._lists):
            return False
        previous_start = first - (end - first)
        return self._last_pointed_at < previous_start

    @property
    def _count(self) -> int:
        return number_at(self.record, self.variable)

    @cached_property
    def _boundaries(self) -> Sequence[int]:
        """The item at which each piece starts, and then the end of the last.

        Where the input lists the items, each is a piece. But n may only be a bound, as in
        l <= r <= n, and far larger than the input. Removing one item that nothing points at then
        gives the same text as removing its neighbour, so a piece is then an item that something
        points at, with the whole gap after it.
        """
        count = max(0, self._count)
        if self._lists:
            return range(count + 1)
        return sorted(item for item in {0, count, *self._pointed_at} if 0 <= item <= count)

    @cached_property
    def _lists(self) -> list[Sequence[object]]:
        """The tables and the rows that have an entry for each item."""
        found: list[Sequence[object]] = []
        for block, rows in zip(self.shape, self.record, strict=True):
            if self._counts(block.rows):
                found.append(rows)
            if isinstance(block, TableBlock) and self._counts(block.columns):
                found += rows
        return found

    @cached_property
    def _pointing(self) -> list[Column]:
        """The columns whose numbers refer to these items, such as the ends of edges."""
        return [
            column
            for column, variable in self.inferred.references.items()
            if variable == self.variable and column.nested == self.nested
        ]

    @cached_property
    def _pointed_at(self) -> set[int]:
        """The items that something refers to, numbered from 0."""
        if not self._pointing:
            return set()
        numbers = Columns(self.nested, self.shape, self.record).numbers
        bases = {column: self._base(column) for column in self._pointing}
        return {n - base for column, base in bases.items() for n in numbers.get(column, ())}

    @cached_property
    def _last_pointed_at(self) -> int:
        return max(self._pointed_at, default=-1)

    def _without_items(self, start: int, stop: int) -> Iterator[Record]:
        cut, pointing = self.cut(start, stop), self._pointing
        if pointing:
            # What pointed at a removed item moves to a neighbour in the graph, or to the nearest
            # item in line, or goes with it.
            gone = (item for item in self._pointed_at if start <= item < stop)
            nearest = dict.fromkeys(gone, start - 1 if start else stop)
            if neighbours := self._graph_replacements(pointing, start, stop):
                yield self._renumber(cut, pointing, range(start, stop), neighbours)
            yield self._renumber(cut, pointing, range(start, stop), nearest)
            yield self._renumber(cut, pointing, range(start, stop), {})
        yield cut
        if stop - start == 1 and not pointing:
            yield from self._merged(cut, start)

    def _counts(self, size: Size | None) -> bool:
        """Whether this size follows the number of these items."""
        return size is not None and size.variable == self.variable

    def cut(self, start: int, stop: int) -> Record:
        """The record with a lower count and shorter lists, but with its references unchanged."""

        def cut(items: list[Row] | Row, size: Size | None) -> list[Row] | Row:
            if not size or not self._counts(size):
                return items
            # A list of n - 1, such as one of parents, has no entry for the first item.
            first = max(0, start + min(0, size.offset))
            return items[:first] + items[first + stop - start :]  # type: ignore[operator]

        record: Record = []
        for block, rows in zip(self.shape, self.record, strict=True):
            if isinstance(block, TableBlock) and self._counts(block.columns):
                rows = [cut(row, block.columns) for row in rows]
            record.append(cut(rows, block.rows))
        _set_number(record, self.variable, self._count - (stop - start))
        return record

    def _base(self, column: Column) -> int:
        """The number by which this column refers to the first item."""
        if self.inferred.has("below", column, self.variable):
            return self.inferred.ranges[column][0]
        return 1

    def _edge_ends(self, pointing: list[Column]) -> list[Column]:
        """The two columns of a table of edges, if there is one."""
        has = self.inferred.has
        for one, other in pairwise(pointing):
            in_one_table = one.block == other.block and one.key is None and other.key is None
            are_ranges = has("<=", one, other) and not has("apart", one, other)
            if in_one_table and self.shape[one.block].rows != ONE and not are_ranges:
                return [one, other]
        return []

    def _graph_replacements(self, pointing: list[Column], start: int, stop: int) -> dict[int, int]:
        """For each removed vertex, the kept one that it is contracted into."""
        base = self._base(pointing[0])
        replacements: dict[int, int] = {}
        if ends := self._edge_ends(pointing):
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
        elif self.inferred.has("parents", pointing[0]) and start:
            column = pointing[0]
            rows = self.record[column.block]
            cells = [
                c for row in rows for c in (row if column.field is None else [row[column.field]])
            ]
            for vertex, cell in list(enumerate(cells, self._count - len(cells)))[:stop]:
                if start <= vertex < stop:
                    replacements[vertex] = replacements.get(int(cell) - base, int(cell) - base)
        return replacements

    def _renumber(
        self, cut: Record, pointing: list[Column], gone: range, replacements: dict[int, int]
    ) -> Record:
        """Point the references at the items' new numbers.

        A reference to a removed item moves to its replacement. If it has none, its row is removed.
        """

        def moved(cell: bytes, base: int) -> bytes | None:
            item = replacements.get(int(cell) - base, int(cell) - base)
            if item in gone:
                return None
            return b"%d" % (base + (item - len(gone) if item >= gone.stop else item))

        record, ends = list(cut), self._edge_ends(pointing)
        bases = {column: self._base(column) for column in pointing}
        for block in dict.fromkeys(column.block for column in pointing):
            table, rows = self.shape[block], record[block]
            assert isinstance(table, TableBlock)
            whole = Column(self.nested, block)
            if self.inferred.has("distinct", whole) and self._counts(
                table.columns
            ):  # a permutation
                ranks = {c: b"%d" % n for n, c in enumerate(sorted(rows[0], key=int), bases[whole])}
                record[block] = [[ranks.get(cell, cell) for cell in row] for row in rows]
                continue
            is_graph = bool(ends) and ends[0].block == block
            kept = []
            if is_graph and self._counts(table.rows):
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
            if table.rows and table.rows.variable and not self._counts(table.rows):
                _set_number(record, table.rows.variable, len(kept) - table.rows.offset)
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

    def _merged(self, cut: Record, item: int) -> Iterator[Record]:
        """Add a removed number to its neighbour, which keeps the sums that a fault may need."""
        for block, table in enumerate(self.shape):
            if isinstance(table, TableBlock) and table.rows == ONE and self._counts(table.columns):
                pair = self.record[block][0][item : item + 2]
                if len(pair) == 2 and not table.letters and all(map(is_number, pair)):
                    row = list(cut[block][0])
                    row[item : item + 1] = [b"%d" % sum(map(int, pair))]
                    yield [*cut[:block], [row], *cut[block + 1 :]]


@dataclass
class QueryItems(ItemList):
    """The items that a number within one query of several lines counts."""

    block: int
    row: int
    items: CountedItems
    """The same items, with the query as their whole record."""

    def length(self) -> int:
        return self.items.length()

    def without(self, start: int, stop: int) -> Iterator[Record]:
        rows = list(self.record[self.block])
        rows[self.row] = as_one_row(self.items.shape, self.items.cut(start, stop))
        yield [*self.record[: self.block], rows, *self.record[self.block + 1 :]]


def _query_items(
    nested: bool, shape: Shape, record: Record, inferred: InferredConstraints, block: int
) -> Iterator[QueryItems]:
    table = shape[block]
    assert isinstance(table, TableBlock)
    for place, row in enumerate(record[block]):
        with contextlib.suppress(Mismatch):
            query = table.lines_of(row)
            lines = parse(query, split_lines(b" ".join(row)))
            for variable in sorted(size_variables(query)):
                items = CountedItems(nested, query, lines, inferred, variable)
                yield QueryItems(nested, shape, record, inferred, block, place, items)


def _is_inside_a_run(items: Sequence[object], start: int, stop: int) -> bool:
    """Whether the stretches before and after equal this one, so removing it is nothing new."""
    size = stop - start
    return start >= size and items[start - size : stop] == items[start : stop + size]


def _set_number(record: Record, variable: Variable, value: int) -> None:
    """Change a header's number. Its row is copied, since other records share it."""
    block, column = variable
    header = list(record[block][0])
    header[column] = b"%d" % value
    record[block] = [header]


def item_lists(
    nested: bool, shape: Shape, record: Record, inferred: InferredConstraints
) -> Iterator[ItemList]:
    """Every list in a record from which items can be removed."""
    for column in sorted(column for column in inferred.sizes if column.nested == nested):
        yield CountedItems(nested, shape, record, inferred, column.variable)
    for block, table in enumerate(shape):
        if table.rows is None:
            yield UncountedItems(nested, shape, record, inferred, block, None)
        if isinstance(table, TableBlock) and table.has_long_queries:
            yield from _query_items(nested, shape, record, inferred, block)
        if isinstance(table, TableBlock) and table.columns is None and not table.keyed:
            for row in range(len(record[block])):
                yield UncountedItems(nested, shape, record, inferred, block, row)
