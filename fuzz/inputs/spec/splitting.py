"""Whether a spec's input is a series of test cases, and where each of them lies.

Queries and operations have the same layout as test cases, but are meant to affect each other. So
only these count as test cases: the blocks under a heading such as `case:`, and rows that are
counted by a T that stands alone. Nothing but single values may come before them, as an array or a
graph would be data that they share, and no rule may tie one of them to another.
"""

from functools import lru_cache
from typing import NamedTuple

from fuzz.inputs.formula import Axis, Element, Name, Type
from fuzz.inputs.shape import Block, Repeat, Shape, TableBlock
from fuzz.inputs.spec.model import (
    Condition,
    Distinct,
    Graph,
    LetterCount,
    ParentArray,
    Rule,
    Spec,
    ValueCount,
)
from fuzz.inputs.spec.programs import plan_of
from fuzz.inputs.spec.reading import InputReader, Invalid
from fuzz.inputs.spec.unprinted import sentinel_in
from fuzz.model.multitest import Multitest
from fuzz.model.programs import Program
from fuzz.model.records import record

_HEADINGS = ("case", "test")
"""A block's heading has one of these words if it is a test case."""


class _CaseLoop(NamedTuple):
    shape: Shape
    """That of the whole input."""
    axis: Axis
    counts: range
    count_at: int | None
    """As in `Multitest`."""
    may_start_blank: bool
    """A test case may start with an empty string, and so with a blank line."""


@record
class SpecSplitter:
    spec: Program

    @property
    def counts(self) -> range:
        return self._loop.counts

    @property
    def _loop(self) -> _CaseLoop:
        loop = _case_loop(self.spec)
        assert loop
        return loop

    def split(self, data: bytes) -> Multitest | None:
        loop, lines = self._loop, data.splitlines()
        reader = InputReader(data, marked=loop.axis)
        try:
            reader.read(loop.shape)
        except Invalid:
            return None
        if not (cuts := reader.marks):
            return None
        # The blank line of an empty array belongs to the test case before it, and a solver that
        # reads by lines needs it there.
        for place in range(0 if loop.may_start_blank else len(cuts)):
            while cuts[place] < len(lines) and not lines[cuts[place]].strip():
                cuts[place] += 1
        return Multitest.cut(lines, cuts, loop.count_at)


def splitter_of(spec: Program) -> SpecSplitter | None:
    """None unless the spec's input is a series of test cases."""
    return SpecSplitter(spec) if _case_loop(spec) else None


@lru_cache(maxsize=32)
def _case_loop(program: Program) -> _CaseLoop | None:
    spec = plan_of(program).spec
    place = next((place for place, block in enumerate(spec.shape) if block.axis), None)
    if place is None:
        return None
    block, after = spec.shape[place], spec.shape[place + 1 :]
    axis, header = block.axis, _single_numbers(spec, spec.shape[:place])
    assert axis
    ends_plainly = not after or (len(after) == 1 and sentinel_in(after))
    count = axis.length.atom
    if header is None or not ends_plainly or not isinstance(count, Name):
        return None
    if not _is_called_a_test_case(block, count, header):
        return None
    if any(_ties_turns_together(rule, axis) for rule in spec.rules):
        return None
    low, high = spec.ranges[count]
    first = next(name for name in spec.names if axis in name.axis.path and name.line)
    count_at = header.index(count) if count.is_printed else None
    return _CaseLoop(spec.shape, axis, range(max(1, low), high + 1), count_at, first.may_be_empty)


def _single_numbers(spec: Spec, blocks: Shape) -> list[Name] | None:
    """The names in these lines, unless there is an array or a string among them."""
    tables = (block for block in blocks if isinstance(block, TableBlock))
    names = [name for table in tables for part in table.forms[0].parts for name in part.names]
    are_single = all(name.axis is spec.root and name.type is not Type.TEXT for name in names)
    return names if are_single else None


def _is_called_a_test_case(block: Block, count: Name, header: list[Name]) -> bool:
    if isinstance(block, Repeat) and block.heading:
        return any(word in block.heading for word in _HEADINGS)
    has_kinds_of_row = isinstance(block, TableBlock) and block.kind
    return count.text.upper() == "T" and header in ([], [count]) and not has_kinds_of_row


def _ties_turns_together(rule: Rule, axis: Axis) -> bool:
    """As do `A is distinct`, `A_i < A_{i+1}` and `P_i < i`. A limit on a total does not."""
    if isinstance(rule, Distinct | LetterCount | ValueCount):
        return rule.scope is axis.parent and axis in rule.names[0].axis.path
    if isinstance(rule, Graph | ParentArray):
        return rule.names[0].axis is axis
    comparisons = rule.comparisons if isinstance(rule, Condition) else ()
    atoms = (atom for each in comparisons for atom in each.formula.atoms())
    return any(
        atom is axis or (isinstance(atom, Element) and axis in atom.name.indices[-1:])
        for atom in atoms
    )
