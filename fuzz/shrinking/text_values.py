"""Change the values in a parsed input. That never changes its layout, so one parse serves."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from random import Random
from typing import NamedTuple

from fuzz.inputs.columns import Column, column_of
from fuzz.inputs.inferred_constraints import InferredConstraints
from fuzz.inputs.shape import Record, Row, Shape, TableBlock, is_number, records, render
from fuzz.shrinking.bisection import Attempt, approach, edit_stretches, move_together

_LETTERS_TRIED, _LETTERS_DRAWN = 8, 6


class Cell(NamedTuple):
    row: Row
    place: int
    column: Column

    @property
    def token(self) -> bytes:
        return self.row[self.place]


Edit = list[tuple[Cell, bytes]]


def _write(edit: Edit) -> None:
    for cell, token in edit:
        cell.row[cell.place] = token


def _all_set(cells: list[Cell], token: bytes) -> Edit:
    return [(cell, token) for cell in cells]


class Cells:
    """Every cell of a record but the sizes."""

    def __init__(self, shape: Shape, record: Record, inferred: InferredConstraints) -> None:
        self._shape, self._record, self._inferred = shape, record, inferred
        every = (
            Cell(row, place, column_of(where is not None, block, table, row, place))
            for where, inner_shape, inner in records(shape, record)
            for block, (table, rows) in enumerate(zip(inner_shape, inner, strict=True))
            if isinstance(table, TableBlock)
            for row in rows
            for place in range(len(row))
        )
        self._cells = [cell for cell in every if cell.column not in inferred.sizes]

    def lower(self, offer: Attempt[bytes], below_range: bool) -> None:
        """From bold edits to careful ones: stretches, ranks, equal cells, single ones."""
        cells, attempt = self._cells, partial(self._attempt, offer)

        def plainest(start: int, stop: int) -> list[Edit]:
            return [[(cell, self._plainest(cell)) for cell in cells[start:stop]]]

        edit_stretches(lambda: len(cells), plainest, attempt, shortest=2)
        for column in self._inferred.ranges:  # keep the numbers' order, but not their gaps
            for first in (1, self._nearest_zero(column)):
                numbers = [
                    cell for cell in cells if cell.column == column and is_number(cell.token)
                ]
                tokens = sorted({cell.token for cell in numbers}, key=int)
                ranks = {token: b"%d" % rank for rank, token in enumerate(tokens, first)}
                attempt([[(cell, ranks[cell.token]) for cell in numbers]])
        equals = defaultdict(list)
        for cell in cells:
            equals[cell.token].append(cell)
        groups = [group for group in equals.values() if len(group) > 1]
        for group in [*groups, *([cell] for cell in cells)]:
            self._lower_group(group, attempt, below_range)

    def move_related(self, offer: Attempt[bytes]) -> None:
        ranges = self._inferred.ranges
        cells = [cell for cell in self._cells if cell.column in ranges and is_number(cell.token)]
        origins = [self._nearest_zero(cell.column) for cell in cells]
        move_together(
            lambda: [int(cell.token) - origin for cell, origin in zip(cells, origins, strict=True)],
            lambda new: [(cells[at], b"%d" % (origins[at] + number)) for at, number in new.items()],
            partial(self._attempt, offer),
        )

    def _attempt(self, offer: Attempt[bytes], edits: Iterable[Edit]) -> int | None:
        tried: list[tuple[int, Edit]] = []

        def texts() -> Iterator[bytes]:
            for number, edit in enumerate(edits):
                if all(cell.token == token for cell, token in edit):
                    continue  # Writing out a large input for each of its cells would take hours.
                tried.append((number, edit))
                undo = [(cell, cell.token) for cell, _ in edit]
                _write(edit)
                text = render(self._shape, self._record)
                _write(undo)
                yield text

        place = offer(texts())
        if place is None:
            return None
        number, edit = tried[place]
        _write(edit)
        return number

    def _lower_group(self, group: list[Cell], attempt: Attempt[Edit], below_range: bool) -> None:
        first = group[0]
        if first.column not in self._inferred.ranges or not is_number(first.token):
            earlier = sorted(t for t in self._inferred.alphabets[first.column] if t < first.token)
            attempt(_all_set(group, letter) for letter in earlier[:_LETTERS_TRIED])
            return
        attempt([_all_set(group, first.token.lstrip(b"-"))])
        target = 0 if below_range else self._nearest_zero(first.column)
        approach(int(first.token), target, lambda number: _all_set(group, b"%d" % number), attempt)

    def _nearest_zero(self, column: Column) -> int:
        low, high = self._inferred.ranges[column]
        return max(low, min(high, 0))

    def _plainest(self, cell: Cell) -> bytes:
        if cell.column in self._inferred.ranges:
            return b"%d" % self._nearest_zero(cell.column)
        alphabet = self._inferred.alphabets[cell.column]
        return min(alphabet, key=lambda token: (len(token), token), default=cell.token)

    def redrawn(self, rng: Random, longest: int) -> bytes:
        """The text, with some share of the cells drawn anew. `longest` bounds the references."""
        inferred, share = self._inferred, rng.choice([0.2, 0.5, 1])
        style = rng.choice(["ends", "anywhere", "copied", "tiny", "small"])
        for cell in self._cells:
            if rng.random() > share:
                continue
            if cell.column in inferred.ranges:
                cell.row[cell.place] = self._drawn(cell.column, style, rng, longest)
            else:
                letters = sorted(inferred.alphabets[cell.column])[:_LETTERS_DRAWN]
                cell.row[cell.place] = rng.choice(letters or [cell.token])
        for row, place, column in self._cells:
            if not place and column.field is None and inferred.has("rising", column):
                row.sort(key=int)
        return render(self._shape, self._record)

    def _drawn(self, column: Column, style: str, rng: Random, longest: int) -> bytes:
        low, high = self._inferred.ranges[column]
        if column in self._inferred.references:
            high = max(low, longest)
        elif style == "ends":
            return b"%d" % rng.choice([low, high, high])
        elif style == "copied":
            return rng.choice([cell.token for cell in self._cells if cell.column == column])
        elif style != "anywhere":
            middle, reach = self._nearest_zero(column), 3 if style == "tiny" else 5
            low, high = max(low, middle - reach), min(high, middle + reach)
        return b"%d" % rng.randint(low, high)
