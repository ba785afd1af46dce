"""Tie a value to the things that it is the number of, as a stall's number is to the S stalls.

1. The statement counts things, as in 有 n 个城市. A grid has rows and columns.
2. The words beside a value name a thing, as in 第 x 个城市. A subscript, as in a_x, does so too.
3. The things are numbered from 0 if the statement says so, or else if the samples show it.

A tie is used only if the samples keep it, and if the words fit no other size as well.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from fuzz.inputs.formula import Formula, Name
from fuzz.inputs.spec.missing_bounds import shown_name
from fuzz.inputs.spec.wording.resolving import NAME
from fuzz.inputs.spec.wording.signs_of_ranges import (
    COLUMN,
    EDGE,
    NUMBER,
    PLACE,
    ROW,
    VERTEX,
    NumberedThing,
)
from fuzz.inputs.spec.wording.tokens import tokens
from fuzz.inputs.spec.wording.topics import Topic
from fuzz.inputs.statements.hints import Hints
from fuzz.inputs.statements.number_formulas import Size, size_of
from fuzz.inputs.statements.sampled_spec import SampledSpec, stem_of_name, written_stem
from fuzz.inputs.statements.signs import signs_in


class Numbers(NamedTuple):
    first: int
    sign: str
    size: Size


class Numbering:
    def __init__(self, sampled: SampledSpec, hints: Hints) -> None:
        self._sampled, self._hints = sampled, hints
        self._sizes: dict[Name, Size | None] = {}

    def numbers_of(self, name: Name, likely: Name | None = None) -> Numbers | None:
        """Those that the words give the value, or else those of the size that is likely."""
        sampled = self._sampled
        size = self.told_size(name) or (likely and Size(shown_name(likely), Formula.of(likely)))
        if not size:
            return None
        told = [
            (first, self._size(last, name)) for first, last in self._told("first_and_last_number")
        ]
        ends = {(first, last.formula) for first, last in told if last}
        alike = {x: self.told_size(x) for x in sampled.row_of(name)} | {name: size}
        sizes = {each: limit.formula for each, limit in alike.items() if limit}
        has_zero = self._hints.has(Topic.FROM_ZERO) or any(0 in sampled.seen(x) for x in sizes)
        is_from_zero = has_zero and not ends & {("0", size.formula), ("1", size.formula)}
        is_from_zero |= ("0", size.formula - 1) in ends
        if is_from_zero and all(sampled.is_at_most(x, limit - 1) for x, limit in sizes.items()):
            return Numbers(0, "<", size)
        return Numbers(1, "<=", size)

    def told_size(self, name: Name) -> Size | None:
        """How many things there are of the kind that the value numbers."""
        if name not in self._sizes:
            sampled = self._sampled
            may_be_index = sampled.is_integer(name) and name not in sampled.counts
            self._sizes[name] = self._first_that_fits(name) if may_be_index else None
        return self._sizes[name]

    def is_amount(self, name: Name) -> bool:
        """Whether its own sentence calls it a weight, a distance or the like."""
        named = signs_in("called_amount", self._own(name))
        return written_stem(name) in (each.partition("_")[0] for each in named)

    def _first_that_fits(self, name: Name) -> Size | None:
        others = () if self.is_amount(name) else (self._sides, self._subscripted, self._by_noun)
        for source in (self._ranges, *others):
            sizes = {x.formula: x for text in source(name) if (x := self._size(text, name))}
            fitting = [x for x in sizes.values() if self._sampled.is_at_most(name, x.formula)]
            if fitting:
                return None if fitting[1:] else fitting[0]
        return None

    def _size(self, text: str, name: Name) -> Size | None:
        return size_of(text, {shown_name(x): x for x in self._sampled.single_values(name)})

    def _told(self, kind: str) -> list[Any]:
        return [x for sentence in self._hints.premises() for x in signs_in(kind, sentence)]

    def _own(self, name: Name) -> str:
        return "".join(self._hints.sentence_of(stem_of_name(name)))

    def _sentences_on(self, name: Name) -> list[str]:
        """Where two values have one letter, only their own sentences tell them apart."""
        stem = written_stem(name)
        namesakes = {stem_of_name(x) for x in self._sampled.numbers if written_stem(x) == stem}
        is_shared = len(namesakes) > 1 or stem in "ij"
        return [self._own(name), *(() if is_shared else self._hints.premises())]

    def _ranges(self, name: Name) -> Iterator[str]:
        """A range is told of the array, by its name or its noun, as in 高度在 1 到 m 之间."""
        if name.indices and self._sampled.row_of(name) == [name]:
            for subject, size in self._told("range_of_subject"):
                is_noun = (
                    not subject.isascii() and subject[-1] != NUMBER and subject in self._own(name)
                )
                if is_noun or subject.partition("_")[0] == stem_of_name(name):
                    yield size

    @cached_property
    def _grids(self) -> list[tuple[str, str]]:
        """The height and the width of each grid that the layout has, or else that is told of."""
        sampled, found = self._sampled, []
        for name in sampled.spec.names:
            sides = [axis.length.atom for axis in name.indices]
            sides += sampled.widths_of(name)[:1]
            texts = [x.text for x in sides if isinstance(x, Name) and not x.indices]
            if len(texts) == len(sides) == 2:
                found.append((texts[0], texts[1]))
        return found or self._told("grid_size")

    def _sides(self, name: Name) -> Iterator[str]:
        """Of a cell's two values the first is its row, unless only the other order fits."""
        if Topic.EDGE in self._hints.topics_of_line(stem_of_name(name)):
            return
        row = self._sampled.row_of(name)
        for pair in pairwise(row):
            if name in pair and self._is_cell(pair, len(row)):
                for grid in self._grids:
                    orders = (dict(zip(pair, x, strict=True)) for x in (grid, grid[::-1]))
                    yield from [x[name] for x in orders if all(map(self._fits, x, x.values()))][:1]

    def _fits(self, name: Name, text: str) -> bool:
        size = self._size(text, name)
        return bool(size and self._sampled.is_at_most(name, size.formula))

    def _is_cell(self, pair: Sequence[Name], values_in_row: int) -> bool:
        first, second = (written_stem(x).lower() for x in pair)
        are_named = first != second in (first.replace("x", "y"), first.replace("r", "c"))
        sentences = self._sentences_on(pair[0]) if are_named else [self._own(pair[0])]
        is_place = any(signs_in("place_in_grid", each) for each in sentences)
        return is_place and (are_named or values_in_row == len(pair))

    def _subscripted(self, name: Name) -> Iterator[str]:
        """The x of a_x is a position in the array a."""
        sampled = self._sampled
        counts = {x.text: sampled.count_of(x.axis) for x in sampled.numbers if len(x.indices) == 1}
        texts = (x.text for sentence in self._sentences_on(name) for x in tokens(sentence))
        for stem, subscript in (found for text in texts for found in NAME.findall(text)):
            if (
                stem in counts
                and re.sub(r"[{}]|_i", "", subscript) == written_stem(name) not in "ijk"
            ):
                yield counts[stem]

    def _by_noun(self, name: Name) -> list[str]:
        """The counts of the things that are named beside it, or that its line is said to list."""
        mentions = [
            mention
            for sentence in self._sentences_on(name)
            for found in signs_in("thing_of_value", sentence)
            for mention in found
            if mention.name.partition("_")[0] == written_stem(name)
        ]
        sizes = [size for each in mentions for size in self._counts_of(each, name)]
        if sizes or not name.indices:
            return sizes
        row = self._sampled.row_of(name)
        listed = signs_in("numbered_noun" if row[1:] else "listed_thing", self._own(name))
        counts = [found for each in listed if (found := self._counts_of(each, name))]
        if row[1:]:
            return [size for each in counts for size in each] if len(counts) >= len(row) else []
        # A list that has an item for each of n things describes them, and does not number them.
        own_count = self._sampled.count_of(name.axis)
        return [size for each in counts[-1:] for size in each if size != own_count]

    def _counts_of(self, mention: NumberedThing, name: Name) -> list[str]:
        """Of "n vertices" and "k marked vertices", n counts them all."""
        texts = (text for nouns, text in self._things if mention.is_of(nouns))
        sizes = [size.text for text in texts if (size := self._size(text, name))]
        return [each for each in sizes if each in ("n", "N")][:1] or sizes

    @cached_property
    def _things(self) -> list[tuple[Sequence[str], str]]:
        """The nouns for each kind of thing, and its count."""
        sampled = self._sampled
        found = [x for each in self._told("count_of_things") for x in each]
        found += [x for height, width in self._grids for x in ((ROW, height), (COLUMN, width))]
        for graph in sampled.graphs:
            if isinstance(count := graph.vertices.atom, Name):
                found.append(((*VERTEX, *PLACE), count.text))
                if graph.ends[0].axis.length == graph.vertices - 1:
                    found.append((EDGE, f"{count.text} - 1"))
        return found
