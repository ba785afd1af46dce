"""Guess which values or places a statement takes to be all different. See `implied_rules`."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations

from fuzz.inputs.formula import Name
from fuzz.inputs.spec.missing_bounds import shown_name
from fuzz.inputs.spec.model import Distinct, Graph
from fuzz.inputs.spec.wording.topics import Topic
from fuzz.inputs.statements.hints import Hints
from fuzz.inputs.statements.likely_indices import is_cell
from fuzz.inputs.statements.sampled_spec import SampledSpec, stem_of_name

# Fewer items than this, in all the samples together, often differ by chance.
_ITEMS_OF_A_PERMUTATION = 6
# So many are needed where the statement gives the range, and could have called it a permutation.
_ITEMS_OF_A_BOUNDED_PERMUTATION = 8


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
        """The rules that hold whatever the statement allows of other values."""
        for row in self._sampled.rows:
            yield from self._apart_in_row(row)
        for row in self._tables:
            yield from self._listed_once(row)
            yield from self._axes_apart(row)
        if self._tables:
            yield from self._named_values()

    def _named_values(self) -> Iterator[str]:
        """The story names the values that differ, as in 都有不同的重量 w_i, or gives their noun."""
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

    def _apart_in_row(self, row: list[Name]) -> Iterator[str]:
        """The values of a row differ, as "two different towns" and a segment's ends do."""
        sampled, hints = self._sampled, self._hints
        if len(row) < 2:
            return
        names = {stem_of_name(x): x for x in row}
        shown = list(map(shown_name, row))
        if re.sub(r"_\{?i\}?|[_{}]", "", "".join(shown)).lower() == "x1y1x2y2":
            if row[0].axis.parent and hints.told("segment") and not hints.has(Topic.CORNERS):
                yield "({}, {}) != ({}, {})".format(*shown)
            return
        groups = [[names.get(x.partition("_")[0]) for x in each] for each in self._told_apart]
        if len(row) in hints.found("count_of_different", stem_of_name(row[0])):
            groups.append([*row])
        for one, other in (pair for group in groups for pair in combinations(group, 2)):
            if one and other and one is not other and not sampled.are_related(one, other):
                yield f"{shown_name(one)} != {shown_name(other)}"

    @cached_property
    def _told_apart(self) -> list[tuple[str, ...]]:
        """Within the task, a bare name is often another thing, but an item's name is not."""
        anywhere = self._hints.found("names_differ")
        in_premises = self._hints.told("names_differ") if anywhere else []
        return [x for x in anywhere if "_" in x[0] or x in in_premises]

    def _listed_once(self, row: list[Name]) -> Iterator[str]:
        """A list of at most n of n things, or of things that are used up, names none twice."""
        sampled, hints, count = self._sampled, self._hints, row[0].axis.length.atom
        things = [x for x in row if sampled.size_above(x)]
        size = sampled.size_above(things[0]) if len(things) == 1 else None
        if not size or not isinstance(count, Name) or sampled.relates_items(things[0]):
            return
        if self._ranges[count].high > self._ranges[things[0]].high + 1:
            return
        stem = stem_of_name(things[0])
        topics = hints.topics_of_line(stem)
        if topics & {Topic.QUERY, Topic.REPEATS, Topic.NO_PROMISE}:
            return
        # A bound that was only guessed from the samples shows nothing.
        bounds = {(x.low, x.high) for x in hints.comparisons_of(count.text)}
        is_subset = (count.text, size.text) in bounds and count.text not in "qQ"
        is_subset &= Topic.QUERY not in hints.topics_of_line(count.text)
        if is_subset or hints.found("used_up", stem):
            yield _distinct(things)

    def _axes_apart(self, row: list[Name]) -> Iterator[str]:
        """No two points share a row or a column."""
        is_point = "".join(map(stem_of_name, row)).lower().startswith(("xy", "rc"))
        if is_point and self._hints.told("axes_differ"):
            yield from (_distinct([x]) for x in row[:2])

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
        # A task on the distances of mere points, unlike houses or trees, lets them coincide.
        is_plane = is_plane and not (hints.has(Topic.ROUTE) and hints.told("mere_points"))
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
        is_xy = [name.text.lower() for name in places] == ["x", "y"]
        is_xy &= len(set(sizes)) == 2 or sampled.are_related(count, sizes[0])
        are_cells = is_pair and Topic.EDGE not in topics and self._hints.has(Topic.CELL)
        are_cells = are_cells and (is_xy or is_cell(places[0], sampled, self._hints))
        are_vertices = len(row) == 1 and (
            count.text in "kK" or sampled.are_related(count, sizes[0])
        )
        if are_cells or are_vertices:
            yield _distinct(places)

    def _unsaid_permutation(self, row: list[Name]) -> Iterator[str]:
        """An array of n indices is a permutation if the samples' are, and not by chance."""
        name, sampled = row[0], self._sampled
        count = name.axis.length.atom
        if len(row) > 1 or not isinstance(count, Name) or sampled.size_above(name) is not count:
            return
        seen = sampled.seen(name)
        lines = {rule.origin.text for rule in sampled.spec.conditions if name in rule.names}
        assumed = {f"1 <= {shown_name(name)}", f"{shown_name(name)} <= {count.text}"}
        is_shown = len(seen) >= _ITEMS_OF_A_BOUNDED_PERMUTATION and seen != sorted(seen)
        if self._hints.is_informal and lines == assumed:
            is_shown = len(seen) >= _ITEMS_OF_A_PERMUTATION
        if is_shown and not sampled.relates_items(name):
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
