"""A parsed input by its columns. A column is all the cells that mean the same kind of thing.

An array or a grid is one column. A table of edges `u v w` has three, and each number of a header
is a column of its own. Constraints are inferred for each column.
"""

import contextlib
from collections import defaultdict
from itertools import chain
from typing import NamedTuple

from fuzz.inputs.shape import Record, Row, Shape, TableBlock, Variable


class Column(NamedTuple):
    """Names a column, in a way that is the same for every input of one shape."""

    nested: bool
    """It is inside one of several tests."""
    block: int
    key: bytes | None = None
    """The operation whose rows it is in, where rows start with one."""
    field: int | None = None
    """Its place in a row, where each place means something of its own."""

    @classmethod
    def of_variable(cls, nested: bool, variable: Variable) -> "Column":
        block, field = variable
        return cls(nested, block, None, field)

    @property
    def variable(self) -> Variable:
        """For a header's column, the number that it holds."""
        return self.block, self.field or 0


def column_of(nested: bool, block: int, table: TableBlock, row: Row, place: int) -> Column:
    """The column of the cell at this place in a row."""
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
    """The columns of one record: a whole input, or one of its tests.

    `cells` has every column as text, `numbers` those that are integers, and `variables` the
    numbers in its headers.
    """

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
            column.variable: values[0]
            for column, values in self.numbers.items()
            if self.table(column).is_header
        }

    def table(self, column: Column) -> TableBlock:
        table = self.shape[column.block]
        assert isinstance(table, TableBlock)
        return table
