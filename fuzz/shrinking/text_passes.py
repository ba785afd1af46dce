"""Shrink the text of an input whose generator we cannot see into."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from random import Random

from fuzz.inputs.inferred_constraints import InferredConstraints, likeliest
from fuzz.inputs.shape import (
    Mismatch,
    Record,
    Shape,
    Where,
    fits,
    parse,
    records,
    render,
    replaced,
    split_lines,
)
from fuzz.inputs.shape_inference import LOOSE, infer
from fuzz.shrinking.bisection import edit_stretches
from fuzz.shrinking.gate import Gate
from fuzz.shrinking.text_items import ItemList, axes
from fuzz.shrinking.text_values import Cells

_SMALL_INPUT, _FRESH_TRIES, _FRESH_OFFERS, _FRESH_ITEMS = 600, 3000, 700, 30


def shrink_text(gate: Gate, samples: list[bytes], validated: bool, known: Shape = ()) -> None:
    """With a validator every likely shape is tried. Without, the likeliest is the only guard."""
    examples = [split_lines(data) for data in (gate.input, *samples)]
    shapes = infer(examples[0], examples[1:])
    if known and fits(known, examples[0]):
        first = InferredConstraints(known, examples)
    elif shapes or validated:
        first = likeliest(shapes or [LOOSE], examples)
    else:
        return
    _apply(MOVES, gate, first, validated)
    for shape in [*shapes, LOOSE] if validated else []:
        if shape != first.shape:
            _apply(_STEPS, gate, InferredConstraints(shape, examples), validated)


def shrink_if_sure(gate: Gate, inferred: InferredConstraints) -> None:
    """Only by a shape that fits every input seen, and that says how many lines there are."""
    if inferred.fits_all and all(block.rows for block in inferred.shape):
        _apply(_STEPS, gate, inferred, validated=False)


def _apply(
    moves: "Sequence[Move]", gate: Gate, inferred: InferredConstraints, validated: bool
) -> None:
    with contextlib.suppress(Mismatch):  # what an earlier shape made may not fit this one
        text = ShapedText(gate, inferred.shape, inferred, validated)
        while any(text.improved_by(move) for move in moves):
            pass


class ShapedText:
    """The gate's best input as the text moves see it: parsed, and with the habits to keep."""

    def __init__(
        self, gate: Gate, shape: Shape, inferred: InferredConstraints, validated: bool
    ) -> None:
        self.gate, self.shape, self.inferred, self.validated = gate, shape, inferred, validated
        self.record = self.parsed(gate.input)
        self.rng = Random(0)

    def parsed(self, data: bytes) -> Record:
        return parse(self.shape, split_lines(data))

    def improved_by(self, move: "Move") -> bool:
        before = self.gate.input
        move(self)
        return self.gate.input != before

    def keeps_inferred_constraints(self, data: bytes) -> bool:
        try:
            return self.inferred.allow(self.parsed(data))
        except Mismatch:
            return False

    def allowed(self, data: bytes) -> bool:
        if not self.validated:
            return bool(data.strip()) and self.keeps_inferred_constraints(data)
        return bool(data.strip()) and fits(self.shape, split_lines(data))

    def attempt(self, texts: Iterable[bytes]) -> int | None:
        place = self.gate.first(map(self.gate.case, texts), self.allowed)
        if place is not None:
            self.record = self.parsed(self.gate.input)
        return place

    def axes(self) -> Iterator[tuple[Where, ItemList]]:
        for where, shape, record in records(self.shape, self.record):
            for axis in axes(where is not None, shape, record, self.inferred):
                yield where, axis

    def removals(self, where: Where, axis: ItemList, start: int, stop: int) -> Iterator[bytes]:
        # A habit learned from other inputs may not hold of one that the validator let through.
        with contextlib.suppress(ValueError, IndexError, KeyError):
            for record in axis.without(start, stop):
                yield render(self.shape, replaced(self.record, where, record))


def remove_stretches(text: ShapedText) -> None:
    number = 0

    def current() -> list[tuple[Where, ItemList]]:
        """Each removal gives a new record, in which our axis may be gone."""
        return axis_in(text.gate.input, number)

    @lru_cache(maxsize=1)  # An axis studies its record, which is worth doing only once.
    def axis_in(data: bytes, place: int) -> list[tuple[Where, ItemList]]:
        return list(islice(text.axes(), place, place + 1))

    def removals(start: int, stop: int) -> Iterator[bytes]:
        for where, axis in current():
            yield from text.removals(where, axis, start, stop)

    while current():
        edit_stretches(lambda: sum(axis.length() for _, axis in current()), removals, text.attempt)
        number += 1


def search_afresh(text: ShapedText) -> None:
    """Remove an item and redraw some values. This finds what no single step leads to."""
    if len(text.gate.input) > _SMALL_INPUT:
        return
    starts = [
        data
        for where, axis in text.axes()
        for item in range(min(axis.length(), _FRESH_ITEMS))
        for data in text.removals(where, axis, item, item + 1)
        if text.allowed(data)
    ]
    longest = max([1, *(axis.length() for _, axis in text.axes())])

    def redrawn() -> bytes:
        cells = Cells(text.shape, text.parsed(text.rng.choice(starts)), text.inferred)
        return cells.redrawn(text.rng, longest)

    texts = (redrawn() for _ in range(_FRESH_TRIES if starts else 0))
    # The habits steer this even under a validator, since a blind try is seldom valid.
    text.attempt(islice(filter(text.keeps_inferred_constraints, texts), _FRESH_OFFERS))


def lower_cells(text: ShapedText) -> None:
    cells = Cells(text.shape, text.parsed(text.gate.input), text.inferred)
    cells.lower(text.attempt, below_range=text.validated)


def move_related(text: ShapedText) -> None:
    if len(text.gate.input) <= _SMALL_INPUT:
        Cells(text.shape, text.parsed(text.gate.input), text.inferred).move_related(text.attempt)


Move = Callable[[ShapedText], None]
# After any move that helps, all start again from the first.
MOVES = (remove_stretches, search_afresh, lower_cells, move_related)
_STEPS = [move for move in MOVES if move is not search_afresh]
