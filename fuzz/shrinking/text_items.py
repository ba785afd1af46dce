"""Take items out of a parsed input, together with their count and the references to them.

To remove vertices 3 and 4 of a graph, for example, n must fall by two, every array of n values must
lose two, the later vertices must be renumbered, and the edges that touched 3 or 4 must move or go.
There is often more than one way to do that, so each is offered, and the gate decides.
This module shortens the lists, and text_references.py repairs what pointed into them.
"""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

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
    is_counted_by,
    is_number,
    number_at,
    parse,
    set_number,
    size_variables,
    split_lines,
)
from fuzz.shrinking.text_references import ItemReferences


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
        return self._references.last_pointed_at < previous_start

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
        return sorted(
            item for item in {0, count, *self._references.pointed_at} if 0 <= item <= count
        )

    @cached_property
    def _lists(self) -> list[Sequence[object]]:
        """The tables and the rows that have an entry for each item."""
        found: list[Sequence[object]] = []
        for block, rows in zip(self.shape, self.record, strict=True):
            if is_counted_by(block.rows, self.variable):
                found.append(rows)
            if isinstance(block, TableBlock) and is_counted_by(block.columns, self.variable):
                found += rows
        return found

    @cached_property
    def _references(self) -> ItemReferences:
        return ItemReferences(self.nested, self.shape, self.record, self.inferred, self.variable)

    def _without_items(self, start: int, stop: int) -> Iterator[Record]:
        cut, references = self.cut(start, stop), self._references
        if references.columns:
            yield from references.repaired(cut, start, stop)
        yield cut
        if stop - start == 1 and not references.columns:
            yield from self._merged(cut, start)

    def cut(self, start: int, stop: int) -> Record:
        """The record with a lower count and shorter lists, but with its references unchanged."""

        def cut(items: list[Row] | Row, size: Size | None) -> list[Row] | Row:
            if not size or not is_counted_by(size, self.variable):
                return items
            # A list of n - 1, such as one of parents, has no entry for the first item.
            first = max(0, start + min(0, size.offset))
            return items[:first] + items[first + stop - start :]  # type: ignore[operator]

        record: Record = []
        for block, rows in zip(self.shape, self.record, strict=True):
            if isinstance(block, TableBlock) and is_counted_by(block.columns, self.variable):
                rows = [cut(row, block.columns) for row in rows]
            record.append(cut(rows, block.rows))
        set_number(record, self.variable, self._count - (stop - start))
        return record

    def _merged(self, cut: Record, item: int) -> Iterator[Record]:
        """Add a removed number to its neighbour, which keeps the sums that a fault may need."""
        for block, table in enumerate(self.shape):
            if (
                isinstance(table, TableBlock)
                and table.rows == ONE
                and is_counted_by(table.columns, self.variable)
            ):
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
