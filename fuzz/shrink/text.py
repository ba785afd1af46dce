"""Shrink the text of an input whose generator we cannot see into."""

import contextlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from random import Random

from fuzz.model import Case
from fuzz.shrink.gate import Gate
from fuzz.shrink.habits import Column, Habits, column_of
from fuzz.shrink.infer import LOOSE, infer
from fuzz.shrink.removal import Axis, axes
from fuzz.shrink.searches import approach, edit_stretches
from fuzz.shrink.shape import (
    Mismatch,
    Path,
    Record,
    Row,
    Shape,
    Table,
    is_number,
    parse,
    records,
    render,
    replaced,
    split_lines,
)

_SMALL_INPUT, _FRESH_TRIES, _FRESH_OFFERS = 600, 3000, 700
Cell = tuple[Row, int, Column]


def shrink_text(gate: Gate, samples: list[bytes], validated: bool) -> None:
    """With a validator every likely shape is tried. Without, the likeliest is the only guard."""
    others = [split_lines(sample) for sample in samples]
    shapes = infer(split_lines(gate.input), others)
    examples = [split_lines(gate.input), *others]
    for rank, shape in enumerate([*shapes, LOOSE] if validated else shapes[:1]):
        with contextlib.suppress(Mismatch):  # what an earlier shape made may not fit this one
            _TextShrinker(gate, shape, examples, validated).run(thorough=rank == 0)


class _TextShrinker:
    def __init__(self, gate: Gate, shape: Shape, examples: list[list[Row]], validated: bool):
        self._gate, self._shape, self._validated = gate, shape, validated
        self._record = parse(shape, split_lines(gate.input))
        parsed = []
        for lines in examples:
            with contextlib.suppress(Mismatch):
                parsed.append(parse(shape, lines))
        self._habits = Habits(shape, parsed)
        self._chance = Random(0)

    def run(self, thorough: bool) -> None:
        while True:
            before = self._gate.input
            self.remove_items()
            if self._gate.input != before or (thorough and self.search_afresh()):
                continue
            self.lower_values()
            if self._gate.input == before:
                return

    def _case(self, data: bytes) -> Case | None:
        try:
            record = parse(self._shape, split_lines(data))
        except Mismatch:
            return None
        allowed = self._validated or self._habits.allow(record)
        return self._gate.case(data, valid=None) if allowed and data.strip() else None

    def _attempt(self, texts: Iterable[bytes]) -> int | None:
        return self._offer(map(self._case, texts))

    def _offer(self, cases: Iterable[Case | None]) -> int | None:
        place = self._gate.first(cases)
        if place is not None:
            self._record = parse(self._shape, split_lines(self._gate.input))
        return place

    def _axes(self) -> Iterator[tuple[Path, Axis]]:
        for path, shape, record in records(self._shape, self._record):
            for axis in axes(path is not None, shape, record, self._habits):
                yield path, axis

    def _removals(self, path: Path, axis: Axis, start: int, stop: int) -> Iterator[bytes]:
        # A habit learned from other inputs may not hold of one that the validator let through.
        with contextlib.suppress(ValueError, IndexError, KeyError):
            for record in axis.without(start, stop):
                yield render(self._shape, replaced(self._record, path, record))

    def remove_items(self) -> None:
        number = 0

        def current() -> tuple[Path, Axis] | None:
            return next(islice(self._axes(), number, None), None)

        while current():
            edit_stretches(
                lambda: found[1].length() if (found := current()) else 0,
                lambda start, stop: (
                    self._removals(*found, start, stop) if (found := current()) else []
                ),
                self._attempt,
            )
            number += 1

    def _cells(self, record: Record) -> list[Cell]:
        """Every cell but the sizes."""
        return [
            (row, place, column)
            for path, shape, inner in records(self._shape, record)
            for block, (table, rows) in enumerate(zip(shape, inner, strict=True))
            if isinstance(table, Table)
            for row in rows
            for place in range(len(row))
            if (column := column_of(path is not None, block, table, row, place))
            not in self._habits.sizes
        ]

    def _plainest(self, column: Column, token: bytes) -> bytes:
        if column in self._habits.ranges:
            low, high = self._habits.ranges[column]
            return b"%d" % max(low, min(high, 0))
        return min(self._habits.alphabets[column], key=lambda t: (len(t), t), default=token)

    def lower_values(self) -> None:
        # Values never change the layout, so one parse serves, with accepted values written in.
        record = parse(self._shape, split_lines(self._gate.input))
        cells = self._cells(record)

        def written(changes: list[tuple[Cell, bytes]]) -> bytes:
            old = [row[place] for (row, place, _), _ in changes]
            _write(changes)
            text = render(self._shape, record)
            _write(zip((cell for cell, _ in changes), old, strict=True))
            return text

        def attempt(edits: Iterable[list[tuple[Cell, bytes]]]) -> int | None:
            tried = []
            place = self._attempt(written(tried.append(edit) or edit) for edit in edits)  # type: ignore[func-returns-value]
            if place is not None:
                _write(tried[place])
            return place

        def lower(group: list[Cell]) -> None:
            row, place, column = group[0]
            token, plainest = row[place], self._plainest(column, row[place])
            if column not in self._habits.ranges or not is_number(token):
                letters = sorted(t for t in self._habits.alphabets[column] if t < token)[:8]
                attempt([(cell, letter) for cell in group] for letter in letters)
                return
            attempt([[(cell, token.lstrip(b"-")) for cell in group]])
            target = 0 if self._validated else int(plainest)
            approach(int(row[place]), target, lambda n: [(c, b"%d" % n) for c in group], attempt)

        edit_stretches(
            lambda: len(cells),
            lambda start, stop: [
                [(c, self._plainest(c[2], c[0][c[1]])) for c in cells[start:stop]]
            ],
            attempt,
            shortest=2,
        )
        for column in self._habits.ranges:  # keep the numbers' order, but not their gaps
            own = [cell for cell in cells if cell[2] == column and is_number(cell[0][cell[1]])]
            tokens = sorted({row[place] for row, place, _ in own}, key=int)
            for first in (1, int(self._plainest(column, b""))):
                ranks = {token: b"%d" % rank for rank, token in enumerate(tokens, first)}
                attempt([[(cell, ranks.get(token := cell[0][cell[1]], token)) for cell in own]])
        equals = defaultdict(list)
        for cell in cells:
            equals[cell[0][cell[1]]].append(cell)
        for group in [*(g for g in equals.values() if len(g) > 1), *([cell] for cell in cells)]:
            lower(group)

    def search_afresh(self) -> bool:
        """Remove an item and redraw some values. This finds what no single step leads to."""
        if len(self._gate.input) > _SMALL_INPUT:
            return False
        starts = [
            text
            for path, axis in self._axes()
            for item in range(min(axis.length(), 30))
            for text in self._removals(path, axis, item, item + 1)
            if self._case(text)
        ]
        texts = (self._redrawn(self._chance.choice(starts)) for _ in range(_FRESH_TRIES) if starts)
        # The habits steer this even under a validator, since a blind try is seldom valid.
        fitting = (text for text in texts if self._fits_habits(text))
        cases = (self._gate.case(text, valid=None) for text in islice(fitting, _FRESH_OFFERS))
        return self._offer(cases) is not None

    def _fits_habits(self, data: bytes) -> bool:
        try:
            return self._habits.allow(parse(self._shape, split_lines(data)))
        except Mismatch:
            return False

    def _redrawn(self, data: bytes) -> bytes:
        chance, habits = self._chance, self._habits
        record = parse(self._shape, split_lines(data))
        cells, share, style = self._cells(record), chance.choice([0.2, 0.5, 1]), chance.randrange(5)
        largest_size = max([1, *(axis.length() for _, axis in self._axes())])
        for row, place, column in cells:
            if chance.random() > share:
                continue
            if column not in habits.ranges:
                row[place] = chance.choice(sorted(habits.alphabets[column])[:6] or [row[place]])
                continue
            low, high = habits.ranges[column]
            plain = int(self._plainest(column, b""))
            if column in habits.references:
                value = chance.randint(low, max(low, largest_size))
            elif style == 0:
                value = chance.choice([low, high, high])
            elif style == 1:
                value = chance.randint(low, high)
            elif style == 2:
                row[place] = chance.choice([r[p] for r, p, other in cells if other == column])
                continue
            else:
                value = chance.randint(
                    max(low, plain - 2 * style + 3), min(high, plain + 2 * style - 3)
                )
            row[place] = b"%d" % value
        for row, place, column in cells:
            if not place and column.field is None and habits.has("rising", column):
                row.sort(key=int)
        return render(self._shape, record)


def _write(changes: Iterable[tuple[Cell, bytes]]) -> None:
    for (row, place, _), token in changes:
        row[place] = token
