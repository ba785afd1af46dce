"""Guess which values or places a statement takes to be all different. See `implied_rules`."""

import math
import re
from collections.abc import Iterator, Sequence

from fuzz.inputs.formula import Name
from fuzz.inputs.spec.model import Distinct, Graph
from fuzz.inputs.spec.wording.topics import Topic
from fuzz.inputs.statements.assumed_bounds import is_cell
from fuzz.inputs.statements.hints import Hints
from fuzz.inputs.statements.sampled_spec import SampledSpec, stem_of_name

# Fewer items than this, in all the samples together, often differ by chance.
_ITEMS_OF_A_PERMUTATION = 6


def _distinct(names: Sequence[Name]) -> str:
    listed = ", ".join(name.text for name in names)
    return f"{listed if len(names) == 1 else f'({listed})'} is distinct"


class ImpliedDistinct:
    def __init__(self, sampled: SampledSpec, hints: Hints) -> None:
        self._sampled, self._hints, self._ranges = sampled, hints, sampled.ranges
        self._tables = [row for row in sampled.rows if len(row[0].indices) == 1]

    def usual(self) -> Iterator[str]:
        """The rules that do not hold if the statement allows repeats."""
        for row in self._tables:
            if self._hints.is_informal:
                yield from self._distinct_places(row)
                yield from self._distinct_items(row)
                yield from self._unsaid_permutation(row)
            yield from self._places_apart(row)
        if self._hints.is_informal:
            yield from self._sets_in_rows()

    def told(self) -> Iterator[str]:
        """The story names the values that differ, as in 都有不同的重量 w_i, or gives their noun.

        What the statement allows of other values says nothing against these.
        """
        if not self._tables:
            return
        hints = self._hints
        stems = {x.partition("_")[0] for names in hints.told("values_differ") for x in names}
        nouns = hints.told("noun_differs")
        for name in (x for row in self._tables for x in row):
            stem = stem_of_name(name)
            sentence = "".join(hints.sentence_of(stem))
            is_only_array = sum(stem_of_name(x) == stem for x in self._sampled.numbers) == 1
            is_meant = stem in stems and is_only_array
            is_meant |= self._sampled.row_of(name) == [name] and any(
                noun in sentence for noun in nouns
            )
            if is_meant and not re.search("询问|操作", sentence) and self._may_differ([name]):
                yield _distinct([name])

    def _sets_in_rows(self) -> Iterator[str]:
        """A row that lists at most n of n things names none of them twice."""
        sampled = self._sampled
        for name in (x for row in sampled.rows for x in row if len(x.indices) == 2):
            count = name.axis.length.atom
            if not isinstance(count, Name) or not count.indices or sampled.relates_items(name):
                continue
            sizes = (x for x in sampled.single_values(name) if sampled.are_related(x, name))
            if any(sampled.are_related(size, count) for size in sizes):
                yield f"{name.text}_i is distinct"

    def _places_apart(self, row: list[Name]) -> Iterator[str]:
        """No two things stand in one place. Of points in a plane, that often goes unsaid."""
        hints, stem = self._hints, stem_of_name(row[0])
        topics = hints.topics_of_line(stem)
        if topics & {Topic.QUERY, Topic.EDGE, Topic.INTERVAL}:
            return
        is_called_one = bool(hints.found("place", stem))
        places = [x for x in row if x.text.lower() in ("x", "y", "z")]
        if not places and is_called_one:
            is_point = len(row) > 1 and self._ranges[row[0]] == self._ranges[row[1]]
            places = row[: 1 + is_point]
        if not places and len(row) == len(self._tables) == 1 and hints.gives_places():
            places = row
        if not places or not self._may_differ(places):
            return
        is_plane = hints.is_informal and is_called_one and len(places) == len(row) == 2
        is_plane &= "".join(x.text for x in row).lower() == "xy"
        if is_plane or hints.told("places_differ"):
            yield _distinct(places)

    def _may_differ(self, names: list[Name]) -> bool:
        """No rule keeps the rows apart yet, and one would leave their count's bound in reach."""
        counts = [self._ranges[count].high for count in names[0].axis.length.names()]
        room = math.prod(self._ranges[x].high - self._ranges[x].low + 1 for x in names)
        has_room = bool(counts) and room >= max(counts)
        return has_room and not any(map(self._sampled.relates_items, names))

    def _distinct_places(self, row: list[Name]) -> Iterator[str]:
        """A list of marked vertices, or of marked cells, names none twice."""
        sampled = self._sampled
        places = [name for name in row if sampled.size_above(name) and len(name.indices) == 1]
        count = row[0].axis.length.atom
        if len(places) not in (1, 2) or not isinstance(count, Name):
            return
        sizes = [size for name in places if (size := sampled.size_above(name))]
        room = math.prod(self._ranges[size].high for size in sizes)
        if count in sizes or self._ranges[count].high > room or sampled.relates_items(places[0]):
            return
        topics = self._hints.topics_of_line(stem_of_name(places[0]))
        if Topic.QUERY in topics | self._hints.topics_of_line(count.text) or count.text in "qQ":
            return
        is_pair = len(places) == 2 and not sampled.are_related(*places)
        is_xy = "".join(map(stem_of_name, places)).lower() == "xy" and len(set(sizes)) == 2
        are_cells = is_pair and (is_xy or is_cell(places[0], sampled, self._hints))
        are_vertices = len(row) == 1 and (
            count.text in "kK" or sampled.are_related(count, sizes[0])
        )
        if are_cells or are_vertices:
            yield _distinct(places)

    def _unsaid_permutation(self, row: list[Name]) -> Iterator[str]:
        """An array of n indices with no stated bound is a permutation if the samples' are."""
        name, sampled = row[0], self._sampled
        count = name.axis.length.atom
        if len(row) > 1 or not isinstance(count, Name):
            return
        lines = {rule.origin.text for rule in sampled.spec.conditions if name in rule.names}
        assumed = {f"1 <= {sampled.shown(name)}", f"{sampled.shown(name)} <= {count.text}"}
        is_shown = len(sampled.seen(name)) >= _ITEMS_OF_A_PERMUTATION
        if lines == assumed and is_shown and not self._sampled.relates_items(name):
            yield _distinct(row)

    def _distinct_items(self, row: list[Name]) -> Iterator[str]:
        """The story speaks of n different points, or the numbers up to n are given in an order."""
        first, count = row[0], row[0].axis.length.atom
        if len(row) > 2 or not isinstance(count, Name):
            return
        if any(isinstance(rule, Distinct | Graph) for rule in self._sampled.spec.rules):
            return
        is_order = len(row) == 1 and count is self._sampled.size_above(first)
        hints, stem = self._hints, stem_of_name(first)
        topics = hints.topics_of_line(stem)
        are_cells = len(row) == 2 and Topic.CELL in topics and hints.has(Topic.SOME_CELLS)
        if is_order:
            # With a range of its own, the array is seldom the order of which the story speaks.
            is_in_story = hints.has(Topic.ORDER) and not hints.comparisons_of(stem)
            is_suggested = is_in_story or Topic.ORDER in topics
        else:
            is_suggested = are_cells or hints.has(Topic.DISTINCT)
        if is_suggested:
            has_room = math.prod(self._ranges[x].high for x in row) >= self._ranges[count].high
            if has_room and (is_order or count.text in ("n", "N")):
                yield _distinct(row)
