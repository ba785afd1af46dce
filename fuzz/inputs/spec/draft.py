"""Draft a spec from samples. They show the layout, but not the bounds: those are left blank."""

import re
from collections.abc import Iterator
from itertools import chain, count

from fuzz.inputs.formula import Name
from fuzz.inputs.shape import (
    ONE,
    Record,
    Repeat,
    Row,
    Shape,
    Size,
    TableBlock,
    Variable,
    counts,
    fits,
    parse,
    split_lines,
)
from fuzz.inputs.shape_inference import infer
from fuzz.inputs.spec.layout import Layout
from fuzz.inputs.spec.model import SpecError
from fuzz.inputs.spec.normalize import lines_of
from fuzz.inputs.spec.reading import InputReader, Invalid
from fuzz.model.files import as_text

_HEADING = """\
# The layout is drafted from the samples: compare it with the statement. Then put the statement's
# bounds in place of each ?, and add its other promises, such as: A is distinct
"""
_DECIMAL = re.compile(rb"-?\d+\.(\d+)")


def drafted(samples: list[bytes]) -> str | None:
    """None if no layout that it can write reads them all."""
    examples = sorted(map(split_lines, samples), key=len, reverse=True)
    for shape in infer(examples[0], examples[1:]):
        if not all(fits(shape, lines) for lines in examples):
            continue
        try:
            text = _Writer().layout(shape, [parse(shape, lines) for lines in examples])
            layout, readers = (
                Layout([line for line in lines_of(text) if line.text]),
                list(map(InputReader, samples)),
            )
            for reader in readers:
                reader.read(layout.shape)
        except (SpecError, Invalid):
            continue
        named = (name for name in layout.names if name.line and not name.is_literal)
        lines = (_constraint(name, [t for r in readers for t in r.tokens[name]]) for name in named)
        return f"{_HEADING}{text}\n{''.join(lines)}"
    return None


def _constraint(name: Name, tokens: list[bytes]) -> str:
    shown = name.text + ("", "_i", "_{i,j}")[len(name.indices)]
    if name.text.startswith("S"):
        letters = as_text(bytes(sorted(set(b"".join(tokens)))))
        lengths = sorted(map(len, tokens)) or [0]
        seen = f"# In the samples: {lengths[0]} to {lengths[-1]} letters, from {letters}\n"
        return f"{seen}{shown} is a string of length ? over ?\n"
    decimals = [len(found[1]) for token in tokens if (found := _DECIMAL.fullmatch(token))]
    places = f"{shown} has at most {max(decimals)} decimals\n" if decimals else ""
    numbers = sorted(tokens, key=float) or [b"none"]
    seen = f"# In the samples: {as_text(numbers[0])} to {as_text(numbers[-1])}\n"
    return f"{seen}? <= {shown} <= ?\n{places}"


def _names(letters: str, stem: str) -> Iterator[str]:
    return chain(
        letters, (f"{stem}{chr(ord('a') + n // 26)}{chr(ord('a') + n % 26)}" for n in count())
    )


class _Writer:
    def __init__(self) -> None:
        self._sizes, self._values = _names("NMQ", "N"), _names("KXYZ", "X")
        self._items, self._strings = _names("ABCDEFG", "A"), _names("S", "S")
        self._blocks: list[str] = []

    def layout(self, shape: Shape, records: list[Record]) -> str:
        lines = self._lines(shape, records)
        return "\n".join([*lines, *self._blocks]) + "\n"

    def _lines(self, shape: Shape, records: list[Record]) -> list[str]:
        headers: dict[Variable, str] = {}

        def counted(size: Size | None, seen: set[int]) -> str:
            if size and size.variable:
                return (
                    "{" + headers[size.variable] + (f"{size.offset:+}" if size.offset else "") + "}"
                )
            if len(seen) != 1:
                raise SpecError("nothing counts these")
            return f"{{{seen.pop()}}}"

        lines = []
        for place, block in enumerate(shape):
            rows = [row for record in records for row in record[place]]
            last = counted(block.rows, {len(record[place]) for record in records})
            if isinstance(block, Repeat):
                self._blocks += ["", "case:", *self._lines(block.body, rows)]
                lines += ["case_1", ":", f"case_{last}"]
            elif block.is_header:
                for column, cells in enumerate(zip(*rows, strict=True)):
                    is_cases = any(
                        isinstance(b, Repeat) and b.rows == Size(0, (place, column)) for b in shape
                    )
                    names = self._sizes if (place, column) in counts(shape) else self._values
                    headers[place, column] = "T" if is_cases else self._name(list(cells), names)
                lines.append(" ".join(headers[place, column] for column in range(len(rows[0]))))
            elif block.keyed and block.columns is None:
                self._queries(rows)
                lines += ["query_1", ":", f"query_{last}"]
            else:
                width = (
                    ""
                    if block.letters or block.counted
                    else counted(block.columns, set(map(len, rows)))
                )
                row = self._row(block, rows, width)
                lines += (
                    [row.replace("_{@}", "").replace("@,", "")]
                    if block.rows == ONE
                    else [row.replace("@", "1"), ":", row.replace("@", last[1:-1])]
                )
        return [re.sub(r"_\{(\w)\}", r"_\1", line) for line in lines]

    def _name(self, cells: list[bytes], numbers: Iterator[str]) -> str:
        are_numbers = all(re.fullmatch(rb"-?(0|[1-9]\d*)(\.\d+)?", cell) for cell in cells)
        return next(numbers if are_numbers else self._strings)

    def _row(self, table: TableBlock, rows: list[Row], width: str) -> str:
        """With @ for the row's subscript."""
        if table.letters:
            return f"{next(self._strings)}_{{@}}"
        if table.has_fields:
            columns = zip(*rows, strict=True)
            return " ".join(f"{self._name(list(cells), self._items)}_{{@}}" for cells in columns)
        name = self._name([cell for row in rows for cell in row], self._items)
        length = f"{next(self._values)}_{{@}}" if table.counted else ""
        return f"{length} {name}_{{@,1}} ... {name}_{{@,{length or width[1:-1]}}}".strip()

    def _queries(self, rows: list[Row]) -> None:
        for key in sorted({row[0] for row in rows}):
            columns = zip(*(row[1:] for row in rows if row[0] == key), strict=False)
            names = [self._name(list(cells), self._items) for cells in columns]
            self._blocks += ["", "query:", " ".join([as_text(key), *names])]
