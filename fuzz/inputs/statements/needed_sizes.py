"""Guess the sizes without which the task has no answer, as with the closest pair of one point."""

from collections.abc import Iterator
from itertools import pairwise, product

from fuzz.inputs.formula import Name
from fuzz.inputs.spec.missing_bounds import shown_name
from fuzz.inputs.spec.wording.topics import Topic
from fuzz.inputs.statements.hints import Hints
from fuzz.inputs.statements.ordered_ends import sides_of_rectangle
from fuzz.inputs.statements.sampled_spec import SampledSpec, stem_of_name


class NeededSizes:
    def __init__(self, sampled: SampledSpec, hints: Hints) -> None:
        self._sampled, self._hints = sampled, hints
        self._names = [name for row in sampled.rows for name in row]

    def least_values(self) -> Iterator[str]:
        """A number base, a rank, or the items of which the task needs two or three."""
        sampled, hints = self._sampled, self._hints
        needs = hints.found("least_value")
        if not hints.may_have_no_answer() and not hints.found("may_need_nothing"):
            needs += [(size, least) for least in hints.found("least_items") for size in "nN"]
        for written, least in needs:
            for name in (x for x in self._called(written) if not x.indices):
                if 0 <= sampled.ranges[name].low < least <= min(sampled.seen(name), default=0):
                    yield f"{least} <= {shown_name(name)}"

    def chosen_items(self) -> Iterator[str]:
        """A part is at most its whole: k of n things, a rank in a range, a probability."""
        sampled, hints = self._sampled, self._hints
        for fraction in hints.found("part_and_whole"):
            for part, whole in product(*map(self._called, fraction)):
                if part.line == whole.line and may_be_below(part, whole, sampled):
                    yield f"{shown_name(part)} <= {shown_name(whole)}"
        if not hints.may_have_no_answer():
            yield from self._ranks()
            yield from self._loads()
        lines = [line for name in self._names for line in self._some_of_all(name)]
        yield from lines if len(lines) == 1 else ()  # Of several, the words may be about any.

    def _called(self, written: str) -> list[Name]:
        return [x for x in self._names if written in (x.text, shown_name(x))]

    def _some_of_all(self, name: Name) -> Iterator[str]:
        sampled, hints = self._sampled, self._hints
        if name.indices or any(sampled.are_related(name, x) for x in sampled.single_values(name)):
            return
        size = sampled.size_for(name)
        if name in sampled.counts or not size or not may_be_below(name, size, sampled):
            return
        # In a matrix, the items are mostly the cells, and n counts only the rows.
        has_matrix = any(len(x.indices) > 1 for x in self._names)
        amounts = [] if has_matrix else [x.replace(" ", "") for x in hints.found("some_items")]
        if f"{name.text}+1" in amounts:
            yield f"{name.text} < {shown_name(size)}"
        elif Topic.CHOICE in hints.topics_of(name.text) or (
            name.text in amounts and not hints.may_have_no_answer()
        ):
            yield f"{name.text} <= {shown_name(size)}"

    def _ranks(self) -> Iterator[str]:
        """A query for the k-th smallest has at least k items in its range, or else in all."""
        sampled = self._sampled
        for rank in (x for written in self._hints.found("rank") for x in self._called(written)):
            row = sampled.row_of(rank)
            if any(sampled.are_related(rank, x) for x in row if x is not rank):
                continue
            ends = [x for x in row if stem_of_name(x).lower() in ("l", "r", "ll", "rr")]
            size = sampled.size_for(rank)
            if sides := sides_of_rectangle(row, self._hints) or list(pairwise(ends[:2])):
                lengths = (f"({shown_name(high)} - {shown_name(low)} + 1)" for low, high in sides)
                yield f"{shown_name(rank)} <= {' * '.join(lengths)}"
            elif rank.indices and size and may_be_below(rank, size, sampled):
                yield f"{shown_name(rank)} <= {shown_name(size)}"

    def _loads(self) -> Iterator[str]:
        """Where all items go into the fewest loads, each fits into one."""
        sampled = self._sampled
        arrays = [x for x in self._names if x.indices]
        if len(arrays) == 1 and self._hints.found("fewest_loads"):
            for limit in (
                x for each in self._hints.found("load_limit") for x in self._called(each)
            ):
                if limit not in sampled.counts and may_be_below(arrays[0], limit, sampled):
                    yield f"{shown_name(arrays[0])} <= {shown_name(limit)}"


def may_be_below(name: Name, size: Name, sampled: SampledSpec) -> bool:
    """No rule ties them yet, and name <= size would leave the ends of both ranges in reach."""
    (low, high), (least, most) = sampled.ranges[name], sampled.ranges[size]
    return low <= least and high <= most and not sampled.are_related(name, size)
