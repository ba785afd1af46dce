"""Guess the rules that a statement takes for granted, such as l <= r or a connected graph.

An input that breaks such a rule could get a right solver blamed, so each is assumed where the words
suggest it and the samples keep it. None may put a stated bound out of reach.
"""

import re
from collections.abc import Iterator

from fuzz.inputs.formula import Name
from fuzz.inputs.spec.missing_bounds import shown_name
from fuzz.inputs.spec.wording.facts import over
from fuzz.inputs.spec.wording.topics import Topic
from fuzz.inputs.statements.explained_codes import explained_codes
from fuzz.inputs.statements.grid_rules import grid_rules
from fuzz.inputs.statements.hints import Hints
from fuzz.inputs.statements.implied_distinct import ImpliedDistinct
from fuzz.inputs.statements.implied_graphs import ImpliedGraphs
from fuzz.inputs.statements.likely_indices import size_of_index
from fuzz.inputs.statements.likely_letters import listed_letters
from fuzz.inputs.statements.needed_sizes import NeededSizes, may_be_below
from fuzz.inputs.statements.ordered_ends import ordered_corners, ordered_ends
from fuzz.inputs.statements.sampled_spec import SampledSpec, stem_of_name
from fuzz.inputs.statements.story_formulas import comparisons_in_the_story
from fuzz.model.files import as_text

# The rules that do not hold where a statement allows repeats or self-loops.
_AGAINST_REPEATS = re.compile(" != |distinct|simple|acyclic")
_TOPICS_OF_INDICES = {Topic.INDEX, Topic.EDGE, Topic.CELL, Topic.INTERVAL}


class ImpliedRules:
    """Each bound of the spec must be known. The samples may still break a line that it gives."""

    def __init__(self, sampled: SampledSpec, hints: Hints) -> None:
        self._sampled, self._hints, self._ranges = sampled, hints, sampled.ranges

    def lines(self) -> list[str]:
        sampled, hints, rows = self._sampled, self._hints, self._sampled.rows
        graphs, distinct = ImpliedGraphs(sampled, hints), ImpliedDistinct(sampled, hints)
        sizes = NeededSizes(sampled, hints)
        found = [line for row in rows for line in ordered_ends(row, sampled, hints)]
        if hints.is_informal:
            found += comparisons_in_the_story(sampled, hints)
            found += sizes.chosen_items()
            found += self._source_and_sink()
            found += [line for row in rows for line in ordered_corners(row, sampled, hints)]
            found += [line for row in rows if row[0].axis.parent for line in self._indices(row)]
            found += graphs.usual()
        found += distinct.usual()
        found = [] if found and hints.has(Topic.NO_PROMISE) else found
        if found and hints.has(Topic.REPEATS):
            found = [line for line in found if not _AGAINST_REPEATS.search(line)]
        # What a statement allows elsewhere says nothing against these.
        found += [*grid_rules(sampled, hints), *self._fewer_letters()]
        found += [*graphs.told(), *distinct.told()]
        if hints.is_informal:
            found += [*self._sizes_and_moduli(), *self._only_codes(), *sizes.least_values()]
        return found

    def _sizes_and_moduli(self) -> Iterator[str]:
        """A modulus is not 0, and nor is a size that only other values bound from below."""
        sampled = self._sampled
        for name in (x for row in self._sampled.rows for x in row if not x.indices):
            if self._hints.calls_prime(name.text):
                if not any(x.origin.text == f"{name.text} is prime" for x in sampled.spec.rules):
                    yield f"{name.text} is prime"
            elif self._ranges[name].low == 0 and (
                self._hints.divides_by(name.text) or self._is_size_with_no_floor(name)
            ):
                yield f"1 <= {name.text}"

    def _only_codes(self) -> Iterator[str]:
        """A value has no other codes than those that are explained, if there are several."""
        for name in (x for row in self._sampled.rows for x in row):
            codes = sorted(explained_codes(name, self._sampled, self._hints))
            low, high = self._ranges[name]
            if codes and high - low >= len(codes):
                yield f"{shown_name(name)} in {{{', '.join(map(str, codes))}}}"

    def _is_size_with_no_floor(self, name: Name) -> bool:
        """In 1 <= a_i <= n, nothing bounds n where there are no items."""
        floors = [
            set(rule.names) - {name}
            for rule in self._sampled.spec.conditions
            if any(name in atoms and factor > 0 for atoms, factor in rule.claim.formula.terms)
        ]
        if name.text in ("n", "N"):
            return all(floors)
        are_of_items = all(any(x.axis is not name.axis for x in each) for each in floors)
        return name in self._sampled.counts and are_of_items

    def _fewer_letters(self) -> Iterator[str]:
        """The story may list the letters of strings that the input calls only "uppercase"."""
        for name in (each for each in self._sampled.spec.names if each.alphabet and each.length):
            texts = (text for sample in self._sampled.samples for text in sample.columns[name])
            seen = set(as_text(b"".join(texts)))
            listed = listed_letters(seen, self._hints) if seen and self._hints.is_informal else None
            if listed and listed < set(as_text(name.alphabet or b"")):
                yield over("".join(listed)).text.replace("@", shown_name(name), 1)

    def _source_and_sink(self) -> Iterator[str]:
        """A flow goes from one vertex to another."""
        for row in self._sampled.rows:
            for source, sink in zip(row, row[1:], strict=False):
                is_pair = (source.text + sink.text).lower() == "st" and not source.indices
                is_free = is_pair and not self._sampled.are_related(source, sink)
                if is_free and self._hints.has(Topic.FLOW):
                    yield f"{source.text} != {sink.text}"

    def _indices(self, row: list[Name]) -> Iterator[str]:
        """In 1 <= n, u, v <= 10^5, the ends of an edge are still at most n."""
        sampled = self._sampled
        for name in row:
            if name in sampled.counts or name.text in ("m", "M") or self._sampled.size_above(name):
                continue
            size = sampled.size_for(name)
            if not size or size in name.axis.length.names():
                continue
            if not self._may_be_a_loose_index(name, size, row):
                continue
            size = size_of_index(name, sampled, self._hints)
            is_as_wide = size and self._ranges[name].high == self._ranges[size].high
            if size and is_as_wide and may_be_below(name, size, sampled):
                yield f"{shown_name(name)} <= {shown_name(size)}"

    def _may_be_a_loose_index(self, name: Name, size: Name, row: list[Name]) -> bool:
        """A stated bound is narrowed only if the words leave room for that.

        Where it ties another value of the row to a size, the statement would have tied this one.
        """
        if any(map(self._sampled.size_above, row)):
            return False
        rules = self._sampled.spec.conditions
        own, of_size = ({x.origin.line for x in rules if one in x.names} for one in (name, size))
        stem = stem_of_name(name)
        is_called_one = bool(self._hints.topics_of_line(stem) & _TOPICS_OF_INDICES)
        return is_called_one or bool(own & of_size) or stem.lower() in ("l", "r")
