"""Choose the bounds that a statement leaves out.

A bound is taken from the first of these that the samples keep:

1. a comparison anywhere in the statement, such as in its story or in a subtask, or a range that
   `told_ranges` finds;
2. what the value means: see `explained_codes`, `unsaid_orders` and `numbering`. An edge's end is at
   most n. Any other guess at an index has its sentence reported as unread;
3. the samples' own range. A sentence is then reported as unread, unless the value counts the cases.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from fuzz.inputs.formula import Formula, Name, Total
from fuzz.inputs.spec.missing_bounds import counts_without_lower_bound, shown_name
from fuzz.inputs.spec.model import Distinct, Relation, Sign
from fuzz.inputs.spec.ranges import is_unbounded
from fuzz.inputs.spec.wording.topics import Topic
from fuzz.inputs.statements.explained_codes import explained_codes
from fuzz.inputs.statements.hints import Hints
from fuzz.inputs.statements.likely_indices import ends_a_range, ends_an_edge, size_of_index
from fuzz.inputs.statements.number_formulas import number_of
from fuzz.inputs.statements.numbering import Numbering
from fuzz.inputs.statements.sampled_spec import SampledSpec, stem_of_name
from fuzz.inputs.statements.told_ranges import told_ranges
from fuzz.inputs.statements.unsaid_orders import as_permutation

# Items. A number with a higher bound is no size, so a count is not assumed to go as far as it does.
_MOST_SIZE = 10**6
# A size with a higher bound counts no vertices.
_MOST_VERTICES = 10**7
# Such values mostly have more rules than a range, as no two may be equal.
_TOPICS_WITH_RULES = {Topic.INDEX, Topic.CELL, Topic.INTERVAL, Topic.ORDER}
_NAMES_OF_CODES = ("op", "opt", "type", "tp", "typ")
ADDS_TO_A_SUM = "each case adds to a sum"
"""The reason for a bound on the number of test cases."""


class Assumption(NamedTuple):
    line: str
    reason: str
    unread: Sequence[str] = ()
    """The sentences that may give the true bound."""


class Unbounded(Exception):
    """Nothing suggests a bound for a value, not even a sample."""


class MissingBounds:
    def __init__(self, sampled: SampledSpec, hints: Hints, widest: Mapping[str, int]) -> None:
        """`widest` has the subtasks' upper bounds."""
        self._sampled, self._hints, self._widest = sampled, hints, widest
        self._numbering = Numbering(sampled, hints)

    def next_assumptions(self) -> list[Assumption]:
        """Some of the missing bounds, as others may follow from them. Raises Unbounded.

        Lower bounds come first, as n * m <= 100 bounds n only once m is positive.
        """
        sampled, ranges = self._sampled, self._sampled.ranges
        names = [name for name in sampled.numbers if name in ranges]
        unbounded = [name for name in names if is_unbounded(ranges[name].high)]
        if told := told_ranges(unbounded, sampled, self._hints):
            return [Assumption(line, "the story gives that range") for line in told]
        counts = counts_without_lower_bound(sampled.spec, ranges)
        if lacking := [x for x in names if x in counts or is_unbounded(ranges[x].low)]:
            found = [self._lower(name) for name in self._outermost(lacking, direction=1)]
        else:
            outermost = self._outermost(unbounded, direction=-1)
            found = [each for name in outermost for each in self._upper(name)]
        return list({each.line: each for each in found}.values())

    def _outermost(self, names: list[Name], direction: int) -> list[Name]:
        """Those that no other of them bounds from below (1) or above (-1), as l is by l <= r."""
        inner = set()
        for rule in self._sampled.spec.conditions:
            terms = rule.claim.formula.terms
            factors = {x: factor for x in names for atoms, factor in terms if x in atoms}
            if rule.exceptions or rule.claim.sign is Sign.NONZERO or len(factors) < 2:
                continue
            if rule.claim.sign is Sign.ZERO:
                inner |= set(list(factors)[1:])
            elif min(factors.values()) < 0 < max(factors.values()):
                inner |= {name for name, factor in factors.items() if factor * direction > 0}
        return [name for name in names if name not in inner] or names[:1]

    def _lower(self, name: Name) -> Assumption:
        shown, seen = shown_name(name), self._sampled.seen(name)
        size = self._widest.get(f"|{stem_of_name(name)}|") if shown[0] != "|" else None
        if size and size >= max(map(abs, seen), default=0):
            return Assumption(f"{-size} <= {shown}", "that is the widest bound of a subtask")
        said = [
            (number, sign) if name.places else (number + (sign == "<"), "<=")
            for low, sign, high in self._hints.comparisons_of(stem_of_name(name))
            if _is_written(high, shown) and (number := number_of(low)) is not None
        ]
        if said and min(said)[0] <= min(seen, default=1):
            line = "{} {} {}".format(*min(said), shown)
            return Assumption(line, "that is the lowest bound that is mentioned")
        if min(seen, default=1) < 0:
            reason = "duipai found no lower bound, and no sample has less"
            return Assumption(f"{min(seen)} <= {shown}", reason, self._to_check_for(name))
        least = min([1, *seen, *self._codes(name)])
        if least and is_unbounded(self._sampled.ranges[name].high):
            numbers = self._numbering.numbers_of(name)
            least = numbers.first if numbers else least
        return Assumption(f"{least} <= {shown}", "duipai found no lower bound")

    def _codes(self, name: Name) -> set[int]:
        return explained_codes(name, self._sampled, self._hints)

    def _upper(self, name: Name) -> Iterator[Assumption]:
        sampled = self._sampled
        shown, stem, seen = shown_name(name), stem_of_name(name), sampled.seen(name)
        keys = [f"|{stem}|"] if shown[0] == "|" else [f"|{stem}|", stem]
        if stem.swapcase() not in map(stem_of_name, sampled.numbers):
            keys.append(stem.swapcase())  # Statements mix k and K.
        widest = [self._widest[key] for key in keys if key in self._widest]
        if (
            widest and name in sampled.counts and not sampled.counts_cases(name)
        ):  # Only the small subtasks may bound a count.
            widest.append(self._limit_of_a_sum(name) or 0)
        stated = list(self._mentioned_limits(name))
        yield from (each._replace(unread=self._hints.with_inequation(stem)) for each in stated)
        if widest and max(widest) >= max(seen, default=0):
            reason = "that is the widest bound of a subtask"
            unread = self._hints.on_the_range_of(stem) if self._may_pass(name, max(widest)) else []
            yield Assumption(f"{shown} <= {max(widest)}", reason, unread[-1:])
            return
        if not stated:
            yield from self._guessed_limits(name)

    def _guessed_limits(self, name: Name) -> Iterator[Assumption]:
        sampled, shown, stem = self._sampled, shown_name(name), stem_of_name(name)
        unread = self._hints.on_the_range_of(stem)
        if codes := sorted(self._codes(name)):
            has_gaps = codes[-1] - sampled.ranges[name].low >= len(codes)
            rule = f"in {{{', '.join(map(str, codes))}}}" if has_gaps else f"<= {codes[-1]}"
            yield Assumption(f"{shown} {rule}", "those are the codes that are explained", unread)
        elif order := as_permutation(name, sampled, self._hints):
            yield from (Assumption(x, "it is a permutation in the samples", unread) for x in order)
        elif usual := self._usual_limit(name):
            yield usual._replace(unread=unread or usual.unread)
        else:
            yield from self._sampled_limits(name, unread)

    def _sampled_limits(self, name: Name, unread: list[str]) -> Iterator[Assumption]:
        sampled, shown, stem = self._sampled, shown_name(name), stem_of_name(name)
        if not (seen := sampled.seen(name)):
            raise Unbounded
        is_harmless = sampled.counts_cases(name)
        if Topic.TEST_NUMBER in self._hints.topics_of_line(stem):  # The count of cases may follow.
            is_harmless |= name not in sampled.counts or stem in "tT"
        unread = unread or ([] if is_harmless else self._to_check_for(name))
        most = max(max(seen) + bool(name.places), self._room_for_distinct(name))
        if not is_unbounded(least := sampled.ranges[name].low) and sampled.is_integer(name):
            most = max(most, least)  # The samples may break a stated lower bound.
        reason = "duipai found no upper bound, and no sample has more"
        yield Assumption(f"{shown} <= {most}", reason, unread)
        is_no_index = is_harmless or _is_named_as_code(name) or self._numbering.is_amount(name)
        for size in self._sizes_above(name) if sampled.is_integer(name) and not is_no_index else ():
            yield Assumption(f"{shown} <= {shown_name(size)}", "that holds in the samples")

    def _sizes_above(self, name: Name) -> list[Name]:
        """A size that it may be an index of, what its items just reach, and a column above it."""
        sampled = self._sampled
        reached = [
            each
            for each in (sampled.single_values(name) if name.indices else ())
            if sampled.is_at_most(name, each) and not sampled.is_at_most(name, Formula.of(each) - 1)
        ]
        beside = (
            x for x in sampled.numbers if name.indices and x.axis is name.axis and x is not name
        )
        above = [x for x in beside if sampled.is_integer(x) and sampled.is_at_most(name, x)]
        return [each for each in (sampled.size_for(name), *reached, *above[:1]) if each]

    def _to_check_for(self, name: Name) -> list[str]:
        """What to read where only the samples show a range. It is never nothing."""
        sampled, stem = self._sampled, stem_of_name(name)
        own = self._hints.to_check_for(stem)
        has_rules = name.indices and self._hints.topics_of_line(stem) & _TOPICS_WITH_RULES
        if name in sampled.counts or not sampled.is_integer(name) or has_rules:
            return own
        return self._hints.may_bound(stem, list(map(stem_of_name, sampled.numbers))) or own

    def _may_pass(self, name: Name, most: int) -> bool:
        """Whether a bound is mentioned that is higher, or is a number that cannot be worked out."""
        said = self._hints.comparisons_of(stem_of_name(name))
        highs = [each.high for each in said if _is_written(each.low, shown_name(name))]
        numbers = [number_of(high) for high in highs if not re.search("[A-Za-z]", high)]
        return any(number is None or number > most + 1 for number in numbers)

    def _mentioned_limits(self, name: Name) -> Iterator[Assumption]:
        """Each other value that it is said to be below, or else the highest such number."""
        sampled, shown = self._sampled, shown_name(name)
        said = self._hints.comparisons_of(stem_of_name(name))
        said = [each for each in said if _is_written(each.low, shown)]
        reason = "that is mentioned, and the samples agree"
        signs = {
            other: {sign for _, sign, high in said if high == shown_name(other)}
            for other in sampled.single_values(name)
        }
        limits = [x for x in signs if signs[x] and not name.places and sampled.is_at_most(name, x)]
        for other in limits:
            is_strict = signs[other] == {"<"} and sampled.is_at_most(name, Formula.of(other) - 1)
            is_strict &= not self._hints.equates(shown, shown_name(other))
            yield Assumption(f"{shown} {'<' if is_strict else '<='} {shown_name(other)}", reason)
        numbers = [
            (number, sign) if name.places else (number - (sign == "<"), "<=")
            for _, sign, high in said
            if (number := number_of(high)) is not None
        ]
        is_of_subtasks = stem_of_name(name) in self._widest
        is_wide_enough = numbers and max(numbers)[0] >= max(sampled.seen(name), default=0)
        if is_wide_enough and not (limits or is_of_subtasks):
            most, sign = max(numbers)
            yield Assumption(f"{shown} {sign} {most}", reason)

    def _usual_limit(self, name: Name) -> Assumption | None:
        sampled, shown = self._sampled, shown_name(name)
        if most := self._length_of_equal_string(name):
            return Assumption(f"{shown} <= {most}", "it must equal another string")
        if not sampled.is_integer(name) or _is_named_as_code(name):
            return None
        if sampled.counts_cases(name):
            total = self._limit_of_a_sum(name)
            return Assumption(f"{shown} <= {total}", ADDS_TO_A_SUM) if total else None
        if name in sampled.counts:
            size = sampled.size_for(name)
            if size and sampled.ranges[size].high <= _MOST_SIZE:
                line = f"{shown} <= {shown_name(size)}"
                return Assumption(line, "that holds in the samples", self._to_check_for(name))
            return None
        return None if self._numbering.is_amount(name) else self._as_index(name)

    def _as_index(self, name: Name) -> Assumption | None:
        """The size is in doubt, unless the words give it or the value ends an edge or a range."""
        sampled, hints = self._sampled, self._hints
        of_graph = self._size_of_graph(name)
        likely = size_of_index(name, sampled, hints) or self._only_size_above(name) or of_graph
        if not (numbers := self._numbering.numbers_of(name, likely)):
            return None
        line = f"{shown_name(name)} {numbers.sign} {numbers.size.text}"
        if self._numbering.told_size(name):
            return Assumption(line, f"it seems to name one of {numbers.size.text} things")
        is_end = (
            of_graph or ends_an_edge(name, sampled, hints) or ends_a_range(name, sampled, hints)
        )
        unread = [] if is_end else hints.to_check_for(stem_of_name(name))
        return Assumption(line, "it seems to be an index", unread)

    def _length_of_equal_string(self, name: Name) -> int | None:
        """After "S = U or T = U", U is no longer than the others may be."""
        ranges = self._sampled.ranges
        for rule in self._sampled.spec.conditions:
            others = {x.length for x in rule.names if x.length} - {name}
            highs = [ranges[each].high for each in others]
            is_equated = all(_equates_whole(each, name) for each in rule.comparisons)
            if highs and is_equated and not any(map(is_unbounded, highs)):
                return max(highs)
        return None

    def _size_of_graph(self, name: Name) -> Name | None:
        """In a story of a graph, two values that start a row and stay within n are vertices."""
        sampled, hints = self._sampled, self._hints
        pair = sampled.row_of(name)[:2]
        sizes = {None if x in sampled.counts else sampled.size_for(x) for x in pair}
        size = sizes.pop() if len(sizes) == 1 and len(pair) == 2 and name in pair else None
        if not size or size.text not in ("n", "N") or size in name.axis.length.names():
            return None
        if sampled.ranges[size].high > _MOST_VERTICES:
            return None
        is_graph = any(map(hints.has, (Topic.EDGE, Topic.DIRECTED, Topic.UNDIRECTED)))
        return size if hints.is_informal and is_graph and size.line != name.line else None

    def _only_size_above(self, name: Name) -> Name | None:
        """For a list of indices, the one other value that each sample keeps them within."""
        sampled = self._sampled
        topics = self._hints.topics_of_line(stem_of_name(name))
        is_list = sampled.row_of(name) == [name] and Topic.INDEX in topics
        is_range = [stem_of_name(x).lower() for x in sampled.row_of(name)] == ["l", "r"]
        if not name.indices or not (is_list or (is_range and Topic.INDEX in topics)):
            return None
        others = (x for x in sampled.single_values(name) if x not in name.axis.length.names())
        sizes = [each for each in others if sampled.is_at_most(name, each)]
        return sizes[0] if len(sizes) == 1 and self._hints.is_informal else None

    def _limit_of_a_sum(self, count: Name) -> int | None:
        """The least limit on a sum over the cases or items that it counts, if that is a size."""
        limits = [
            int(factor)
            for rule in self._sampled.spec.conditions
            if rule.axis is self._sampled.spec.root
            and any(
                count in axis.length.names()
                for atom in rule.claim.formula.atoms()
                if isinstance(atom, Total)
                for axis in atom.axis.path
            )
            for atoms, factor in rule.claim.formula.terms
            if not atoms and 0 < factor <= _MOST_SIZE
        ]
        return min(limits, default=None)

    def _room_for_distinct(self, name: Name) -> int:
        """How far distinct values must go, so that they do not lower the bound on their count."""
        rules, ranges = self._sampled.spec.rules, self._sampled.ranges
        if not any(isinstance(rule, Distinct) and rule.names == [name] for rule in rules):
            return 0
        highs = [ranges[count].high for count in name.axis.length.names()]
        return max((ranges[name].low + high for high in highs if high <= _MOST_SIZE), default=0)


def _equates_whole(comparison: Relation, length: Name) -> bool:
    """Whether it says that the string of this length equals another."""
    atoms = [atom for factors, _ in comparison.formula.terms for atom in factors]
    lengths = [atom.length if isinstance(atom, Name) else None for atom in atoms]
    return comparison.sign is Sign.ZERO and length in lengths and all(lengths)


def _is_named_as_code(name: Name) -> bool:
    return stem_of_name(name).lower() in _NAMES_OF_CODES


def _is_written(formula: str, shown: str) -> bool:
    """Whether both are one name, perhaps with other subscripts."""
    plain = (re.sub(r"_\{?[ijk, ]+\}?| ", "", text) for text in (formula, shown))
    return len(set(plain)) == 1
