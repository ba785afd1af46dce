"""Change the values in a parsed input. That never changes its layout, so one parse serves."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from random import Random
from typing import NamedTuple

from fuzz.inputs.columns import Column, column_of
from fuzz.inputs.inferred_constraints import InferredConstraints
from fuzz.inputs.shape import Record, Row, Shape, TableBlock, is_number, records, render
from fuzz.shrinking.bisection import Offer, approach, edit_stretches, move_together

_LETTERS_TRIED = 8  # earlier letters that are tried in place of one. Each try is a run.
_LETTERS_DRAWN = 6  # the first of an alphabet. With few, random strings often repeat a letter.
_REDRAWN_SHARES = (0.2, 0.5, 1)  # of the cells: from keeping most of a failing input to none of it
_STYLES = ("ends", "anywhere", "copied", "tiny", "small")
_DISTANCES = {"tiny": 3, "small": 5}  # how far from zero those styles go, so that values collide


class Cell(NamedTuple):
    """A place in a record. Writing to its row changes that record."""

    row: Row
    place: int
    column: Column

    @property
    def token(self) -> bytes:
        return self.row[self.place]


Edit = list[tuple[Cell, bytes]]
"""Some cells, each with its new token."""


def _write(edit: Edit) -> None:
    for cell, token in edit:
        cell.row[cell.place] = token


def _all_set(cells: list[Cell], token: bytes) -> Edit:
    return [(cell, token) for cell in cells]


class Cells:
    """Every cell of a record except the sizes. Accepted edits are written into the record."""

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

    def lower(self, offer: Offer[bytes], below_range: bool) -> None:
        """Make the values simpler, with the edits that change the most cells first.

        `below_range` lets numbers go nearer to zero than any seen, which needs a validator.
        """
        cells, attempt = self._cells, partial(self._attempt, offer)

        def simplest(start: int, stop: int) -> list[Edit]:
            return [[(cell, self._simplest(cell)) for cell in cells[start:stop]]]

        edit_stretches(lambda: len(cells), simplest, attempt, shortest=2)
        for column in self._inferred.ranges:
            for first in (1, self._nearest_zero(column)):
                attempt([self._as_ranks(column, first)])
        by_token = defaultdict(list)
        for cell in cells:
            by_token[cell.token].append(cell)
        equal_groups = [group for group in by_token.values() if len(group) > 1]
        for group in [*equal_groups, *([cell] for cell in cells)]:
            self._lower_group(group, attempt, below_range)

    def _as_ranks(self, column: Column, first: int) -> Edit:
        """Number a column's values from `first`, which keeps their order but not their gaps."""
        numbers = [cell for cell in self._cells if cell.column == column and is_number(cell.token)]
        tokens = sorted({cell.token for cell in numbers}, key=int)
        ranks = {token: b"%d" % rank for rank, token in enumerate(tokens, first)}
        return [(cell, ranks[cell.token]) for cell in numbers]

    def move_related(self, offer: Offer[bytes]) -> None:
        """Change several numbers at once, for a failure that depends on how they relate."""
        ranges = self._inferred.ranges
        cells = [cell for cell in self._cells if cell.column in ranges and is_number(cell.token)]
        origins = [self._nearest_zero(cell.column) for cell in cells]
        move_together(
            lambda: [int(cell.token) - origin for cell, origin in zip(cells, origins, strict=True)],
            lambda new: [(cells[at], b"%d" % (origins[at] + number)) for at, number in new.items()],
            partial(self._attempt, offer),
        )

    def _attempt(self, offer: Offer[bytes], edits: Iterable[Edit]) -> int | None:
        """Offer the text of each edit. Keep the first that is accepted, and return its index."""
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

    def _lower_group(self, group: list[Cell], attempt: Offer[Edit], below_range: bool) -> None:
        """Lower cells that hold the same token, and keep them equal."""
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

    def _simplest(self, cell: Cell) -> bytes:
        if cell.column in self._inferred.ranges:
            return b"%d" % self._nearest_zero(cell.column)
        alphabet = self._inferred.alphabets[cell.column]
        return min(alphabet, key=lambda token: (len(token), token), default=cell.token)

    def redrawn(self, rng: Random, longest: int) -> bytes:
        """The text, with some share of the cells drawn anew. `longest` bounds the references."""
        inferred = self._inferred
        share = rng.choice(_REDRAWN_SHARES)
        style = rng.choice(_STYLES)
        for cell in self._cells:
            if rng.random() > share:
                continue
            if cell.column in inferred.ranges:
                cell.row[cell.place] = self._drawn(cell.column, style, rng, longest)
            else:
                letters = sorted(inferred.alphabets[cell.column])[:_LETTERS_DRAWN]
                cell.row[cell.place] = rng.choice(letters or [cell.token])
        for row, place, column in self._cells:
            starts_an_array = place == 0 and column.field is None
            if starts_an_array and inferred.has("rising", column):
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
            middle, distance = self._nearest_zero(column), _DISTANCES[style]
            low, high = max(low, middle - distance), min(high, middle + distance)
        return b"%d" % rng.randint(low, high)
