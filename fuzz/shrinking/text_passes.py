"""Shrink an input as text, where a generator's draws cannot be edited or are not enough.

The text is parsed by a shape, so that an item can be removed together with its count. After any
pass has helped, all start again from the first.
"""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import islice
from random import Random

from fuzz.inputs.inferred_constraints import InferredConstraints, likeliest_constraints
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
from fuzz.model.cases import Case
from fuzz.shrinking.bisection import edit_stretches
from fuzz.shrinking.gate import Gate
from fuzz.shrinking.restarts import Candidates, try_fresh_inputs
from fuzz.shrinking.text_items import ItemList, item_lists
from fuzz.shrinking.text_values import Cells

_SMALL_INPUT = 600
"""Bytes. Passes that change many values at once seldom keep a larger input failing."""
_FRESH_TRIES = 3000
"""Texts that one pass redraws. Many break a constraint, and are dropped without a run."""
_FRESH_OFFERS = 700
"""Of those, the most that are offered. More would find rarer failures, but delay every result."""
_FRESH_BATCH = 50
"""Texts that are made before any is offered. Few are wasted if an early one is accepted."""
_FRESH_ITEMS = 30
"""The first items of each list, whose removal is tried. This bounds the work of preparing."""


def shrink_text(gate: Gate, samples: list[bytes], validated: bool, known: Shape = ()) -> None:
    """Shrink the gate's best input by the known shape, or else by the likeliest one.

    With a validator, the other likely shapes are then tried too. Without one they are not, since
    the shape is all that keeps an input valid.
    """
    examples = [split_lines(data) for data in (gate.input, *samples)]
    shapes = infer(examples[0], examples[1:])
    if known and fits(known, examples[0]):
        first = InferredConstraints(known, examples)
    elif shapes or validated:
        first = likeliest_constraints(shapes or [LOOSE], examples)
    else:
        return
    _apply(PASSES, gate, first, validated, is_likeliest=not known or first.shape == known)
    for shape in [*shapes, LOOSE] if validated else []:
        if shape != first.shape:
            other = InferredConstraints(shape, examples)
            _apply(_EDITING_PASSES, gate, other, validated, is_likeliest=False)


def shrink_if_sure(gate: Gate, inferred: InferredConstraints) -> None:
    """Shrink only if the shape fits every input seen, and says how many lines there are."""
    if inferred.fits_all and all(block.rows for block in inferred.shape):
        _apply(_EDITING_PASSES, gate, inferred, validated=False, is_likeliest=True)


def _apply(
    passes: "Sequence[TextPass]",
    gate: Gate,
    inferred: InferredConstraints,
    validated: bool,
    is_likeliest: bool,
) -> None:
    with contextlib.suppress(Mismatch):  # what an earlier shape made may not fit this one
        text = ShapedText(gate, inferred, validated, is_likeliest)
        while any(text.improved_by(shrink) for shrink in passes):
            pass


class ShapedText:
    """The gate's best input as the text passes see it: parsed, with the constraints to keep."""

    def __init__(
        self, gate: Gate, inferred: InferredConstraints, validated: bool, is_likeliest: bool
    ) -> None:
        self.gate, self.inferred, self.validated = gate, inferred, validated
        self.shape, self._is_likeliest = inferred.shape, is_likeliest
        self.rng = Random(0)
        self.load_best()

    def parsed(self, data: bytes) -> Record:
        return parse(self.shape, split_lines(data))

    def improved_by(self, shrink: "TextPass") -> bool:
        before = self.gate.input
        shrink(self)
        return self.gate.input != before

    def keeps_inferred_constraints(self, data: bytes) -> bool:
        try:
            return self.inferred.allow(self.parsed(data))
        except Mismatch:
            return False

    def is_legal(self, data: bytes) -> bool:
        """A validator will check the constraints. Without one, the inferred ones must hold."""
        if not data.strip() or self._loses_empty_lines:
            return False
        if self.validated:
            return fits(self.shape, split_lines(data))
        return self.keeps_inferred_constraints(data)

    def attempt(self, texts: Iterable[bytes]) -> int | None:
        """Offer these texts, and return the place of the one that is accepted."""
        place = self.gate.first(map(self.gate.case, texts), self.is_legal)
        if place is not None:
            self.load_best()
        return place

    def load_best(self) -> None:
        self.record = self.parsed(self.gate.input)
        # An empty line may be an array of no values. A solver that reads by lines needs it, though
        # a validator may not. So only the likeliest shape is trusted to say that it can go.
        self._loses_empty_lines = not self._is_likeliest and (
            _empty_lines(render(self.shape, self.record)) < _empty_lines(self.gate.input)
        )

    def item_lists(self) -> Iterator[tuple[Where, ItemList]]:
        """Each list of items that can be shortened, with the test case that it is in."""
        for where, shape, record in records(self.shape, self.record):
            for axis in item_lists(where is not None, shape, record, self.inferred):
                yield where, axis

    def removals(self, where: Where, axis: ItemList, start: int, stop: int) -> Iterator[bytes]:
        # An inferred constraint may not hold of an input that the validator let through.
        with contextlib.suppress(ValueError, IndexError, KeyError):
            for record in axis.without(start, stop):
                yield render(self.shape, replaced(self.record, where, record))


def _empty_lines(data: bytes) -> int:
    return data.splitlines().count(b"")


def remove_stretches(text: ShapedText) -> None:
    """Remove runs of items from each list in turn."""
    number = 0

    def current() -> list[tuple[Where, ItemList]]:
        """Each removal gives a new record, in which our axis may be gone."""
        return axis_in(text.gate.input, number)

    @lru_cache(maxsize=1)  # An axis studies its record, which is worth doing only once.
    def axis_in(data: bytes, place: int) -> list[tuple[Where, ItemList]]:
        return list(islice(text.item_lists(), place, place + 1))

    def removals(start: int, stop: int) -> Iterator[bytes]:
        for where, axis in current():
            yield from text.removals(where, axis, start, stop)

    while current():
        edit_stretches(lambda: sum(axis.length() for _, axis in current()), removals, text.attempt)
        number += 1


def try_fresh_texts(text: ShapedText) -> None:
    if try_fresh_inputs(text.gate, Candidates(partial(_fresh_batches, text), text.is_legal)):
        text.load_best()


def _fresh_batches(text: ShapedText) -> Iterator[list[Case]]:
    """Each candidate is the best input with one item removed and some values drawn again."""
    if len(text.gate.input) > _SMALL_INPUT:
        return
    starts = [
        data
        for where, axis in text.item_lists()
        for item in range(min(axis.length(), _FRESH_ITEMS))
        for data in text.removals(where, axis, item, item + 1)
        if text.is_legal(data)
    ]
    longest = max([1, *(axis.length() for _, axis in text.item_lists())])

    def redrawn() -> bytes:
        cells = Cells(text.shape, text.parsed(text.rng.choice(starts)), text.inferred)
        return cells.redrawn(text.rng, longest)

    texts = (redrawn() for _ in range(_FRESH_TRIES if starts else 0))
    # The inferred constraints apply even with a validator, since a blind try is seldom valid.
    offers = islice(filter(text.keeps_inferred_constraints, texts), _FRESH_OFFERS)
    while batch := list(islice(offers, _FRESH_BATCH)):
        yield list(map(text.gate.case, batch))


def lower_cells(text: ShapedText) -> None:
    cells = Cells(text.shape, text.parsed(text.gate.input), text.inferred)
    cells.lower(text.attempt, below_range=text.validated)


def move_related(text: ShapedText) -> None:
    if len(text.gate.input) <= _SMALL_INPUT:
        Cells(text.shape, text.parsed(text.gate.input), text.inferred).move_related(text.attempt)


TextPass = Callable[[ShapedText], None]
PASSES = (remove_stretches, try_fresh_texts, lower_cells, move_related)
_EDITING_PASSES = [shrink for shrink in PASSES if shrink is not try_fresh_texts]
"""For a less likely shape and for a hint, which are not worth hundreds of random tries."""
