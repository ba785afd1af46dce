"""A spec that may still lack bounds, beside the values that its samples have."""

from collections.abc import Sequence
from functools import cached_property

from fuzz.inputs.formula import Axis, Element, Formula, Name, Total, Type
from fuzz.inputs.spec.checking import breaches
from fuzz.inputs.spec.missing_bounds import shown_name
from fuzz.inputs.spec.model import NOWHERE, Condition, Distinct, Graph, Range, Relation, Sign, Spec
from fuzz.inputs.spec.ranges import find_ranges
from fuzz.inputs.spec.values import Values, broken


def stem_of_name(name: Name) -> str:
    return name.text.strip("|").partition("_")[0]


def written_stem(name: Name) -> str:
    """The stem as the statement has it. In the spec, a second x has become xx."""
    stem = stem_of_name(name)
    return stem[0] if len(set(stem)) == 1 else stem


def _has_a_sum(rule: Condition) -> bool:
    return any(isinstance(atom, Total) for atom in rule.claim.formula.atoms())


class SampledSpec:
    """Its numbers are the names that the input shows, with a string's length for the string."""

    def __init__(self, spec: Spec, samples: Sequence[Values]) -> None:
        self.spec, self.samples = spec, samples
        printed = [name for name in spec.names if name.line and not name.is_literal]
        self._lengths = {name.length for name in printed if name.length}
        self.numbers = [name.length or name for name in printed if name.type is not Type.WORD]
        self.counts = {count for name in spec.names for count in name.axis.length.names()}

    @cached_property
    def ranges(self) -> dict[Name, Range]:
        return find_ranges(self.spec)

    @cached_property
    def rows(self) -> list[list[Name]]:
        """The integers of each line of the layout that has any."""
        rows = {name.line: self.row_of(name) for name in self.numbers if name.line}
        return [row for row in rows.values() if row]

    @cached_property
    def graphs(self) -> list[Graph]:
        return [rule for rule in self.spec.rules if isinstance(rule, Graph)]

    def is_integer(self, name: Name) -> bool:
        return name.type is Type.INTEGER and name not in self._lengths

    def seen(self, name: Name) -> list[int]:
        """Its values, rounded down. Kinds of query that share a name share its bounds too."""
        alike = [each for each in self.numbers if shown_name(each) == shown_name(name)]
        return [
            value // 10**each.places
            for each in alike
            for sample in self.samples
            for value in sample.columns[each]
        ]

    def is_at_most(self, name: Name, limit: Formula | Name) -> bool:
        """Whether that holds in each sample. The limit's names must lie on the name's own path."""
        rule = Condition(NOWHERE, name.axis, Relation(Formula.of(limit) - name, Sign.AT_LEAST_0))
        return bool(self.samples) and not any(broken(each, rule) for each in self.samples)

    def count_of(self, axis: Axis) -> str:
        """Its length as a constraint writes it, if that is like n or n - 1, and else "?"."""
        count, shift = axis.length.shifted_atom() or (None, 0)
        if not isinstance(count, Name) or shift > 0:
            return "?"
        return f"{shown_name(count)} - {-shift}" if shift else shown_name(count)

    def is_permutation(self, name: Name, size: Formula) -> bool:
        """Whether the array holds each number from 1 to the size once, in each sample."""
        rule = Distinct(NOWHERE, name.indices[0].parent or self.spec.root, ((name,),))
        is_within = min(self.seen(name), default=0) >= 1 and self.is_at_most(name, size)
        return is_within and not any(any(breaches([rule], each)) for each in self.samples)

    def are_related(self, one: Name, other: Name) -> bool:
        return any({one, other} <= set(rule.names) for rule in self.spec.conditions)

    def relates_items(self, name: Name) -> bool:
        """Whether a rule already sorts the array or keeps its items apart."""
        rules = [rule for rule in self.spec.rules if name in rule.names]
        formulas = (rule.claim.formula for rule in rules if isinstance(rule, Condition))
        has_elements = any(isinstance(x, Element) for each in formulas for x in each.atoms())
        return has_elements or any(isinstance(rule, Distinct) for rule in rules)

    def size_above(self, name: Name) -> Name | None:
        """The single value that a rule bounds it by, itself or through another value of its row."""
        tied = [x for x in self.row_of(name) if x is name or self.are_related(name, x)]
        singles = [x for x in self.single_values(name) if x not in tied]
        ties = [set(rule.names) for rule in self.spec.conditions if not _has_a_sum(rule)]
        sizes = (x for each in tied for x in singles if any({each, x} <= tie for tie in ties))
        return next(sizes, None)

    def counts_cases(self, name: Name) -> bool:
        axes = (axis for each in self.spec.names for axis in each.axis.path[1:2])
        is_alone = [each for each in self.numbers if each.axis is self.spec.root] == [name]
        return is_alone and any(not x.subscripted and name in x.length.names() for x in axes)

    def single_values(self, name: Name) -> list[Name]:
        """The integers and lengths that are given once for the whole input or the name's case."""
        return [
            each
            for each in self.numbers
            if each is not name
            and each.type is Type.INTEGER
            and not each.indices
            and each.axis in name.axis.path
            and (each.axis is not name.axis or name.axis.enclosing is self.spec.root)
            and not self.counts_cases(each)
        ]

    def widths_of(self, name: Name) -> list[Name]:
        """The single values that a rule ties a string's length to. A number has none."""
        length = name.length
        return [x for x in self.single_values(name) if length and self.are_related(x, length)]

    def size_for(self, name: Name) -> Name | None:
        """The number of the things that this name would be an index of: n, or else another size."""
        if name.text in ("n", "N"):
            return None
        own_counts = name.axis.length.names()
        singles = self.single_values(name)
        sizes = [each for each in singles if each.text in ("n", "N")]
        if name not in self.counts:
            arrays = [x for x in self.numbers if x.indices]
            indexed = [each for each in singles if any(self.are_related(each, x) for x in arrays)]
            items = {
                count for x in arrays if self.row_of(x) == [x] for count in x.axis.length.names()
            }
            lengths = [each for each in singles if each in items or each in self._lengths]
            sizes += [*indexed, *lengths]
            # The items of a list are seldom that list's own positions, if they can be any others.
            sizes.sort(key=lambda size: (size in own_counts, size not in indexed))
        return next((size for size in sizes if self.is_at_most(name, size)), None)

    def row_of(self, name: Name) -> list[Name]:
        """The integers that stand on its line of the layout."""
        return [each for each in self.numbers if each.line == name.line and self.is_integer(each)]
