"""The shape of a contest input, and reading and writing inputs by it.

A shape is a sequence of blocks. One kind of block, the table, covers a header (one row), an array
(one row of n), a string (one row of n letters), a grid (n rows of m) and a list of edges or
queries (m rows). The other kind repeats a shape, for inputs that hold T tests.

A shape is either inferred from inputs or written as a spec's layout. Both kinds have sizes, which
are all that this module reads. A spec's shape also has names and axes (`forms`, `axis`, `kind`).

A `Size` is not an `Axis`, because they answer different questions. An axis says which names repeat
together, and its length is any formula of names, such as 2N or K_i. A size says which cell to
change when items are removed, so it can only be one header's number plus a constant. A spec's
sizes are derived from its axes by `Size.of`, and are None where an axis is not that simple. Sizes
as formulas would also slow down inference, which hashes and compares them all the time.

`parse` is likewise not spec/reading.py's `InputReader`. It keeps cells by position, so that they
can be edited and rendered again, and it only says whether an input fits. Inference and shrinking
call it thousands of times. The reader keeps values by name with their line numbers, to explain
what is wrong. That needs names, which an inferred shape lacks, and takes about three times as long.
"""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from fuzz.inputs.formula import Atom, Axis, Name
from fuzz.model.records import record

_MOST_DIGITS = 19
"""Those of a signed 64-bit integer. A longer token is taken for a string of digits."""

Row = list[bytes]
LINE_BREAK = b"\n"
"""A query of several lines is held as one row, with this cell wherever a new line starts."""
Variable = tuple[int, int]
"""A number in a header: its block and its column."""
Record = list[list[Any]]
"""A parsed input, or one test of it. For each block: a table's rows, or a repeat's records."""
Where = tuple[int, int] | None
"""Which record: a repeat's block and the number of the test, or None for the whole input."""


class Size(NamedTuple):
    """A number of rows or columns: a constant, or a header's number plus a constant."""

    offset: int
    variable: Variable | None = None

    @classmethod
    def of(cls, axis: Axis, headers: Mapping[Atom, Variable]) -> "Size | None":
        """The length of an axis, if it has this form. `headers` says where each name stands."""
        if isinstance(axis.length.constant, int):
            return cls(axis.length.constant)
        if shifted := axis.length.shifted_atom():
            atom, offset = shifted
            if atom in headers:
                return cls(offset, headers[atom])
        return None

    def value(self, record: Record) -> int:
        return self.offset + (number_at(record, self.variable) if self.variable else 0)


ONE = Size(1)


class RowPart(NamedTuple):
    """A stretch of a row in a spec: one value, or names that repeat along an axis."""

    names: tuple[Name, ...]
    axis: Axis | None = None


class RowForm(NamedTuple):
    """The names in a row of a spec."""

    parts: tuple[RowPart, ...]
    text: str
    """The line as the user wrote it, for messages."""
    axis: Axis | None = None
    """Where rows are of several kinds: its length is 1 in a row of this kind, and else 0."""
    lines: "Shape" = ()
    """Where rows are of several kinds: all the lines of this kind, starting with the row itself."""

    @property
    def more_lines(self) -> "Shape":
        return self.lines[1:]


@record
class TableBlock:
    """Consecutive lines that hold the same kind of thing."""

    rows: Size | None
    """None if no simple size counts them. `parse` then takes all the lines that it can."""
    columns: Size | None
    """None if each row has its own length."""
    letters: bool = False
    """A row is one word, and its letters are the cells."""
    counted: bool = False
    """Each row starts with its own length."""
    keyed: bool = False
    """A row's first cell names an operation, which gives the others their meaning."""
    forms: tuple[RowForm, ...] = ()
    """One for each kind of row."""
    axis: Axis | None = None
    """The axis along which its rows repeat. A single row has none."""
    kind: Name | None = None
    """Says which form each row has, where there are several."""

    @property
    def has_fields(self) -> bool:
        """Each column means something of its own."""
        return self.keyed or (self.columns is not None and self.columns.variable is None)

    @property
    def has_long_queries(self) -> bool:
        """Some kind of its rows takes several lines."""
        return self.keyed and any(form.more_lines for form in self.forms)

    def lines_of(self, row: Row) -> "Shape":
        """The shape of the query that starts with this row. Raises Mismatch."""
        for form in self.forms:
            pairs = zip((part.names[0] for part in form.parts), row, strict=False)
            if all(name.text.encode() == token for name, token in pairs if name.is_literal):
                return form.lines
        raise Mismatch

    @property
    def is_header(self) -> bool:
        return self.rows == ONE and self.has_fields


@record
class Repeat:
    """A group of blocks that comes several times, as the tests of an input do."""

    rows: Size | None
    """How many times, or None as for a table."""
    body: "Shape"
    axis: Axis | None = None
    heading: str = ""
    """What a spec calls the group, such as "case" or "query"."""


Block = TableBlock | Repeat
Shape = tuple[Block, ...]


class Mismatch(ValueError):
    """An input does not have this shape."""


def is_number(token: bytes) -> bool:
    """Whether it is an integer as a program would print one."""
    digits = token.removeprefix(b"-")
    padded = digits.startswith(b"0") and token != b"0"  # such as a row of a 0/1 grid
    return digits.isdigit() and len(digits) <= _MOST_DIGITS and not padded


def number_at(record: Record, variable: Variable) -> int:
    block, column = variable
    token = record[block][0][column]
    if not is_number(token):
        raise Mismatch
    return int(token)


def set_number(record: Record, variable: Variable, value: int) -> None:
    """Change a header's number. Its row is copied, since other records share it."""
    block, column = variable
    header = list(record[block][0])
    header[column] = b"%d" % value
    record[block] = [header]


def is_counted_by(size: Size | None, variable: Variable) -> bool:
    """Whether this size follows that number of a header."""
    return size is not None and size.variable == variable


def split_lines(data: bytes) -> list[Row]:
    """The tokens of each line that is not blank."""
    return list(filter(None, map(bytes.split, data.splitlines())))


def parse(shape: Shape, lines: list[Row]) -> Record:
    """Raises Mismatch, unless the shape takes up exactly these lines."""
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
    """The record that starts at this line, and the line after it. Raises Mismatch."""
    record: Record = []
    for block in shape:
        end = len(lines) if block.rows else len(lines) - _fixed_lines(shape[len(record) + 1 :])
        count = block.rows.value(record) if block.rows else end - at
        if not 0 <= count <= len(lines) + 1:  # which also bounds the work on rows of no cells
            raise Mismatch
        record.append([])
        if isinstance(block, Repeat):
            for _ in range(count):
                if not block.rows and at >= end:
                    break
                inner, at = parse_from(block.body, lines, at)
                record[-1].append(inner)
            continue
        if block.has_long_queries:
            for _ in range(count):
                if at >= len(lines):
                    raise Mismatch
                query = block.lines_of(lines[at])
                inner, at = parse_from(query, lines, at)
                record[-1].append(as_one_row(query, inner))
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


def as_one_row(shape: Shape, record: Record) -> Row:
    """A query of several lines, as a row of its table. See `LINE_BREAK`."""
    lines = render(shape, record).splitlines()
    return [cell for line in lines for cell in (LINE_BREAK, *line.split())][1:]


def _fixed_lines(shape: Shape) -> int:
    """The lines of the tables whose number of rows is fixed, such as a closing `0 0`."""
    sizes = (block.rows for block in shape if isinstance(block, TableBlock))
    return sum(size.offset for size in sizes if size and not size.variable)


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
            separator = b"" if block.letters else b" "
            text = b"\n".join(map(separator.join, rows))
            if block.has_long_queries:
                text = text.replace(b" \n", b"\n").replace(b"\n ", b"\n")
            parts += [text, b"\n"]
    return b"".join(parts)


def records(shape: Shape, record: Record) -> Iterator[tuple[Where, Shape, Record]]:
    """The whole input's record, then each test's."""
    yield None, shape, record
    for index, block in enumerate(shape):
        if isinstance(block, Repeat):
            for test, inner in enumerate(record[index]):
                yield (index, test), block.body, inner


def replaced(record: Record, where: Where, new: Record) -> Record:
    """A copy in which `new` stands at `where`."""
    if where is None:
        return new
    index, test = where
    return [
        [*rows[:test], new, *rows[test + 1 :]] if place == index else rows
        for place, rows in enumerate(record)
    ]


def size_variables(shape: Shape) -> set[Variable]:
    """The header's numbers that count rows, columns or tests. Those inside tests are left out."""
    sizes = [block.rows for block in shape]
    sizes += [block.columns for block in shape if isinstance(block, TableBlock)]
    return {size.variable for size in sizes if size and size.variable}
