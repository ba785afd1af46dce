"""Guess an input's shape: the simplest one that explains it and the other inputs seen.

Each block has a price, and the cheapest shape wins. A block that a header's number explains is
cheap, and one that would fit anything is dear. The prices were tuned on tests/search/problems.
"""

import heapq
import math
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import count, islice
from typing import NamedTuple

from fuzz.inputs.shape import (
    ONE,
    Mismatch,
    Repeat,
    Row,
    Shape,
    Size,
    TableBlock,
    Variable,
    counts,
    fits,
    is_number,
    parse,
    parse_from,
    records,
)

_WIDEST_HEADER, _MOST_BLOCKS, _MOST_STEPS, _MOST_SHAPES = 5, 8, 3000, 60
_MARGIN = 2
_DECIMAL = re.compile(rb"-?\d+\.\d+")
LOOSE: Shape = (TableBlock(None, None),)
"""Lines of tokens. Every input has this shape."""


def infer(lines: list[Row], samples: list[list[Row]]) -> list[Shape]:
    """Shapes that fit these lines, the likeliest first."""
    # In a small input, sizes coincide and blocks can be empty, so a rich sample helps.
    richest = sorted(samples, key=lambda sample: sum(map(len, sample)))[-2:]
    found: dict[Shape, float] = {}
    ceiling = math.inf
    for exemplar in [lines, *richest]:
        search = _ShapeSearch(exemplar, ceiling)
        for cost, shape, _ in islice(search.shapes(0, nested=False), _MOST_SHAPES):
            found.setdefault(shape, cost + _unused(shape))
            # Once a shape fits everything, a much dearer one cannot win.
            if cost + _MARGIN < ceiling and all(fits(shape, each) for each in [lines, *samples]):
                search.ceiling = ceiling = cost + _MARGIN
    ranked = []
    for shape in sorted(found, key=found.__getitem__):
        if fits(shape, lines):
            misses = sum(not fits(shape, sample) for sample in samples)
            # A few misses may be odd samples. Many mean the wrong shape.
            ranked.append((found[shape] + 12 * misses / max(1, len(samples)), shape))
            if sum(score <= found[shape] for score, _ in ranked) >= 3:
                break
    ranked.sort(key=lambda item: item[0])
    return [_with_keys(shape, [lines, *samples]) for _, shape in ranked[:3]]


def _unused(shape: Shape) -> float:
    """A header's numbers are more often sizes than not."""
    inner = sum(_unused(block.body) for block in shape if isinstance(block, Repeat))
    return inner - 0.4 * len(counts(shape))


def _with_keys(shape: Shape, inputs: list[list[Row]]) -> Shape:
    """Mark the tables whose first column holds only a few operation codes."""
    firsts: dict[TableBlock, list[bytes]] = {}
    for lines in filter(partial(fits, shape), inputs):
        for _, inner, record in records(shape, parse(shape, lines)):
            for block, rows in zip(inner, record, strict=True):
                if isinstance(block, TableBlock) and block.has_fields and not block.is_header:
                    firsts.setdefault(block, []).extend(row[0] for row in rows if len(row) > 1)

    def mark(block: TableBlock | Repeat) -> TableBlock | Repeat:
        if isinstance(block, Repeat):
            return replace(block, body=tuple(map(mark, block.body)))
        codes = firsts.get(block, [])
        return replace(block, keyed=True) if len(set(codes)) <= 3 < len(codes) / 4 else block

    return tuple(map(mark, shape))


class _LineTraits(NamedTuple):
    """What some lines have in common."""

    widths: set[int]
    lengths: set[int]
    """Of the words, if each line is one word."""
    words: bool
    """Some of those are not numbers."""
    counted: bool
    """Each line starts with the number of tokens that follow."""


class _ShapeSearch:
    """A cheapest-first search over the blocks that could start at each line."""

    def __init__(self, lines: list[Row], ceiling: float) -> None:
        self._lines, self.ceiling = lines, ceiling
        self._steps = 0
        self._surveys: dict[tuple[int, int], _LineTraits] = {}
        self._offers: dict[object, list[tuple[float, TableBlock]]] = {}

    def shapes(self, start: int, nested: bool) -> Iterator[tuple[float, Shape, int]]:
        """Shapes that reach the end of the input; or, if nested, that reach any line."""
        ticket = count()
        queue: list[tuple[float, int, Shape, int, dict[Variable, int]]] = [(0, -1, (), start, {})]
        while queue and self._steps < _MOST_STEPS and queue[0][0] <= self.ceiling:
            cost, _, shape, at, known = heapq.heappop(queue)
            self._steps += 1
            if shape and (nested or at == len(self._lines)):
                yield cost, shape, at
            if at == len(self._lines) or len(shape) == _MOST_BLOCKS:
                continue
            for price, block, end in self._blocks(at, known, nested):
                more = dict(known)
                if isinstance(block, TableBlock) and block.is_header:
                    row = enumerate(self._lines[at])
                    more.update(((len(shape), i), int(t)) for i, t in row if is_number(t))
                heapq.heappush(queue, (cost + price, next(ticket), (*shape, block), end, more))

    def _blocks(
        self, at: int, known: dict[Variable, int], nested: bool
    ) -> Iterator[tuple[float, TableBlock | Repeat, int]]:
        left = len(self._lines) - at
        for price, table in self._tables(ONE, at, 1, known):
            yield price, table, at + 1
        for variable, value in reversed(known.items()):
            for offset in (0, -1):
                rows = value + offset
                if 1 <= rows <= left:
                    for price, table in self._tables(Size(offset, variable), at, rows, known):
                        yield price - 0.2 * offset + 0.3 * (rows == 1), table, at + rows
        if nested:
            return
        if len(known) == 1 and at == 1:  # A lone number on the first line may count the tests.
            ((variable, turns),) = known.items()
            yield from self._repeats(at, Size(0, variable), turns) if 1 <= turns <= left else ()
        for price, table in self._tables(None, at, left, known):
            yield price + 4, table, at + left

    def _repeats(self, at: int, size: Size, turns: int) -> Iterator[tuple[float, Repeat, int]]:
        for price, body, end in islice(
            _ShapeSearch(self._lines, self.ceiling).shapes(at, nested=True), 400
        ):
            try:
                for _ in range(turns - 1):
                    end = parse_from(body, self._lines, end)[1]
            except Mismatch:
                continue
            if end == len(self._lines) and len(body) > 1:
                yield price + 0.2, Repeat(size, body), end

    def _tables(
        self, size: Size | None, at: int, rows: int, known: dict[Variable, int]
    ) -> list[tuple[float, TableBlock]]:
        """Many shapes reach one line with the same numbers known."""
        widths, lengths, _, _ = self._survey(at, rows)
        widest, longest = max(widths), max(lengths, default=0)
        fitting = {v: n for v, n in known.items() if n == longest or abs(n - widest) <= 1}
        key = size, at, rows, *fitting.items()
        if key not in self._offers:
            self._offers[key] = list(self._priced_tables(size, at, rows, fitting))
        return self._offers[key]

    def _priced_tables(
        self, size: Size | None, at: int, rows: int, known: dict[Variable, int]
    ) -> Iterator[tuple[float, TableBlock]]:
        widths, lengths, words, counted = self._survey(at, rows)
        for variable, value in known.items():
            if lengths == {value} and (value > 1 or words):
                yield 0.9 if words else 1.1, TableBlock(size, Size(0, variable), letters=True)
            for offset in (0, -1, 1) if size == ONE else (0,):
                if widths == {value + offset}:
                    yield 1 + 0.3 * abs(offset), TableBlock(size, Size(offset, variable))
        if counted:
            yield 1.6, TableBlock(size, None, counted=True)
        if words:
            yield 1.2, TableBlock(size, None, letters=True)
        if len(widths) == 1 and (width := max(widths)) <= _WIDEST_HEADER:
            yield 1 + 0.1 * width + 0.3 * words, TableBlock(size, Size(width))
        if size != ONE and max(widths) <= _WIDEST_HEADER + 1:
            yield 2.2, TableBlock(size, None, keyed=True)
        yield 4, TableBlock(size, None)

    def _survey(self, at: int, rows: int) -> _LineTraits:
        if (at, rows) not in self._surveys:
            lines = self._lines[at : at + rows]
            widths = set(map(len, lines))
            single = [line[0] for line in lines] if widths == {1} else []
            words = not all(is_number(w) or _DECIMAL.fullmatch(w) for w in single[:1000])
            counted = max(widths) > 1 and all(line[0] == b"%d" % (len(line) - 1) for line in lines)
            self._surveys[at, rows] = _LineTraits(widths, set(map(len, single)), words, counted)
        return self._surveys[at, rows]
