"""A parsed input by its columns: the cells that mean the same kind of thing."""

import contextlib
from collections import defaultdict
from itertools import chain
from typing import NamedTuple

from fuzz.inputs.shape import Record, Row, Shape, TableBlock, Variable


class Column(NamedTuple):
    nested: bool
    """It is inside one of several tests."""
    block: int
    key: bytes | None = None
    """The operation whose rows it is in, where rows start with one."""
    field: int | None = None
    """Its place in a row, where each place means something of its own."""


def column_of(nested: bool, block: int, table: TableBlock, row: Row, place: int) -> Column:
    key = row[0] if table.keyed and place else None
    return Column(nested, block, key, place if table.has_fields else None)


def _columns(nested: bool, shape: Shape, record: Record) -> dict[Column, list[bytes]]:
    found: defaultdict[Column, list[bytes]] = defaultdict(list)
    for block, (table, rows) in enumerate(zip(shape, record, strict=True)):
        if not isinstance(table, TableBlock) or not rows:
            continue
        if table.keyed:
            for row in rows:
                for place, cell in enumerate(row):
                    found[column_of(nested, block, table, row, place)].append(cell)
        elif table.has_fields:
            for place, cells in enumerate(zip(*rows, strict=True)):
                found[Column(nested, block, None, place)] += cells
        elif any(rows):
            found[Column(nested, block)] += chain.from_iterable(rows)
    return found


class Columns:
    """One record's columns, as numbers where they are numbers."""

    def __init__(self, nested: bool, shape: Shape, record: Record) -> None:
        self.nested, self.shape, self.record = nested, shape, record
        self.cells = _columns(nested, shape, record)
        self.numbers: dict[Column, list[int]] = {}
        for column, cells in self.cells.items():
            table = self.table(column)
            names_operations = table.keyed and not column.field
            if not table.letters and not names_operations:
                with contextlib.suppress(ValueError):
                    self.numbers[column] = list(map(int, cells))
        self.variables: dict[Variable, int] = {
            (column.block, column.field or 0): values[0]
            for column, values in self.numbers.items()
            if self.table(column).is_header
        }

    def table(self, column: Column) -> TableBlock:
        table = self.shape[column.block]
        assert isinstance(table, TableBlock)
        return table
