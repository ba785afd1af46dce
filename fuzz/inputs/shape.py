"""The shape of a contest input, and reading and writing inputs by it.

A shape is a sequence of blocks. One kind of block, the table, covers a header (one row), an array
(one row of n), a string (one row of n letters), a grid (n rows of m) and a list of edges or
queries (m rows). The other repeats a shape, for inputs that hold T tests.

A shape is inferred from inputs, or written as a spec's layout, which also names its cells.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from fuzz.inputs.formula import Axis, Name

Row = list[bytes]
Variable = tuple[int, int]
"""A number in a header: its block and its column."""
Record = list[list[Any]]
"""For each block of a shape: a table's rows, or a repeat's records."""
Where = tuple[int, int] | None
"""Which record: one of a repeat's, or the outermost."""


class Size(NamedTuple):
    offset: int
    variable: Variable | None = None

    def value(self, record: Record) -> int:
        return self.offset + (number_at(record, self.variable) if self.variable else 0)


ONE = Size(1)


class RowPart(NamedTuple):
    """A stretch of a row: its names once, or in turn along an axis."""

    names: tuple[Name, ...]
    axis: Axis | None = None


class RowForm(NamedTuple):
    """What a row holds."""

    parts: tuple[RowPart, ...]
    text: str
    axis: Axis | None = None
    """For one of several kinds of row: has one turn in each row of this kind."""


@dataclass(frozen=True)
class TableBlock:
    rows: Size | None
    """None: to the end of the input, or as many as only the axis can say."""
    columns: Size | None
    """None: each row has its own length."""
    letters: bool = False
    """A row is one word, and its letters are the cells."""
    counted: bool = False
    """Each row starts with its own length."""
    keyed: bool = False
    """A row's first cell names an operation, which gives the others their meaning."""
    forms: tuple[RowForm, ...] = ()
    axis: Axis | None = None
    """That of its rows, unless it is one row."""
    kind: Name | None = None
    """Says which form each row has, where there are several."""

    @property
    def has_fields(self) -> bool:
        """Each column means something of its own."""
        return self.keyed or (self.columns is not None and self.columns.variable is None)

    @property
    def is_header(self) -> bool:
        return self.rows == ONE and self.has_fields


@dataclass(frozen=True)
class Repeat:
    rows: Size | None
    body: "Shape"
    axis: Axis | None = None
    heading: str = ""
    """What a spec calls each turn, such as "case" or "query"."""


Shape = tuple[TableBlock | Repeat, ...]


class Mismatch(ValueError):
    """An input does not have this shape."""


def is_number(token: bytes) -> bool:
    digits = token.removeprefix(b"-")
    padded = digits.startswith(b"0") and token != b"0"  # such as a row of a 0/1 grid
    return digits.isdigit() and len(digits) < 20 and not padded


def number_at(record: Record, variable: Variable) -> int:
    token = record[variable[0]][0][variable[1]]
    if not is_number(token):
        raise Mismatch
    return int(token)


def split_lines(data: bytes) -> list[Row]:
    return list(filter(None, map(bytes.split, data.splitlines())))


def parse(shape: Shape, lines: list[Row]) -> Record:
    record, end = parse_from(shape, lines, 0)
    if end != len(lines):
        raise Mismatch
    return record


def fits(shape: Shape, lines: list[Row]) -> bool:
    try:
        parse(shape, lines)
    except Mismatch:
        return False
    return True


def parse_from(shape: Shape, lines: list[Row], at: int) -> tuple[Record, int]:
    record: Record = []
    for block in shape:
        count = block.rows.value(record) if block.rows else len(lines) - at
        if not 0 <= count <= len(lines) + 1:
            raise Mismatch
        record.append([])
        if isinstance(block, Repeat):
            for _ in range(count):
                inner, at = parse_from(block.body, lines, at)
                record[-1].append(inner)
            continue
        width = block.columns.value(record) if block.columns else None
        if width == 0:  # Empty lines are not among `lines`.
            record[-1] = [[] for _ in range(count)]
        elif at + count > len(lines):
            raise Mismatch
        else:
            record[-1] = _cells(block, lines[at : at + count], width)
            at += count
    return record, at


def _cells(table: TableBlock, rows: list[Row], width: int | None) -> list[Row]:
    if table.letters:
        if any(len(row) != 1 for row in rows):
            raise Mismatch
        rows = [[_LETTERS[byte] for byte in word] for (word,) in rows]
    elif table.counted:
        if any(row[0] != b"%d" % (len(row) - 1) for row in rows):
            raise Mismatch
        rows = [row[1:] for row in rows]
    if width is not None and set(map(len, rows)) - {width}:
        raise Mismatch
    return rows


_LETTERS = [bytes([byte]) for byte in range(256)]


def render(shape: Shape, record: Record) -> bytes:
    parts = []
    for block, rows in zip(shape, record, strict=True):
        if isinstance(block, Repeat):
            parts += [render(block.body, inner) for inner in rows]
        elif rows:
            if block.counted:
                rows = [[b"%d" % len(row), *row] for row in rows]
            parts += [b"\n".join(map((b"" if block.letters else b" ").join, rows)), b"\n"]
    return b"".join(parts)


def records(shape: Shape, record: Record) -> Iterator[tuple[Where, Shape, Record]]:
    """The outermost record, then each test's."""
    yield None, shape, record
    for index, block in enumerate(shape):
        if isinstance(block, Repeat):
            for turn, inner in enumerate(record[index]):
                yield (index, turn), block.body, inner


def replaced(record: Record, where: Where, new: Record) -> Record:
    if where is None:
        return new
    index, turn = where
    return [
        [*rows[:turn], new, *rows[turn + 1 :]] if place == index else rows
        for place, rows in enumerate(record)
    ]


def counts(shape: Shape) -> set[Variable]:
    sizes = (size for block in shape for size in (block.rows, getattr(block, "columns", None)))
    return {size.variable for size in sizes if size and size.variable}
