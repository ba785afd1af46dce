"""Give the values that have no name the ranges that the story tells by other names, or in words.

A story may say "cow i comes at time t_i (0 <= t_i <= 10^9)", where the input's section speaks only
of "the times". The ranges are used if there is one for each value, and the samples allow only one
way to share them out.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from fuzz.inputs.formula import Name
from fuzz.inputs.spec.missing_bounds import shown_name
from fuzz.inputs.spec.wording.resolving import NAME
from fuzz.inputs.statements.hints import Hints
from fuzz.inputs.statements.number_formulas import number_of
from fuzz.inputs.statements.sampled_spec import SampledSpec, stem_of_name

# Values. With more, too many orders would have to be tried, and one might fit by luck.
_MOST_VALUES = 4
_TWO_SIDED = re.compile(r"([^<>=A-Za-z]+) (<=?) ([^<>=]+) (<=?) ([^<>=]+)")
_MADE_UP_NAME = re.compile("value[A-Z]|grid")


class _Range(NamedTuple):
    low: int
    sign: str
    high: str
    is_of_items: bool = True
    """Its name has a subscript, or it has no name. Otherwise it is about a single value."""


def told_ranges(lacking: Sequence[Name], sampled: SampledSpec, hints: Hints) -> list[str]:
    """A line for each of these integers, which have no upper bound, or else no lines."""
    are_unnamed = all(_MADE_UP_NAME.fullmatch(stem_of_name(name)) for name in lacking)
    if not are_unnamed or not 0 < len(lacking) <= _MOST_VALUES:
        return []
    ranges = list(_by_other_names(sampled, hints)) or list(_in_words(hints))
    if len(ranges) != len(lacking) or not all(map(sampled.is_integer, lacking)):
        return []
    ways = {
        tuple(
            f"{x.low} <= {shown_name(name)} {x.sign} {x.high}"
            for name, x in zip(lacking, order, strict=True)
            if x
        )
        for order in permutations(ranges)
        if all(x and _fits(name, x, sampled) for name, x in zip(lacking, order, strict=True))
    }
    return list(ways.pop()) if len(ways) == 1 else []


def _by_other_names(sampled: SampledSpec, hints: Hints) -> Iterator[_Range | None]:
    """One for each name in brackets that the input lacks. It is None if that is no plain range."""
    known = {stem_of_name(name).lower() for name in sampled.numbers} | {"i", "j"}
    for chain in dict.fromkeys(x for chains in hints.told("story_bounds") for x in chains):
        if {stem.lower() for stem, _ in NAME.findall(chain)} <= known:
            continue
        found = _TWO_SIDED.fullmatch(chain)
        if not found or (low := number_of(found[1])) is None:
            yield None
            continue
        for text in re.split(r", (?![^{]*\})", found[3]):
            name = NAME.fullmatch(text)
            is_other = name and name[1].lower() not in known
            low_end = low + (found[2] == "<")
            yield _Range(low_end, found[4], found[5], "_" in text) if is_other else None


def _in_words(hints: Hints) -> Iterator[_Range | None]:
    for count, low, high in dict.fromkeys(hints.told("told_range")):
        least = number_of(low)
        yield from [None if least is None else _Range(least, "<=", high)] * count


def _fits(name: Name, told: _Range, sampled: SampledSpec) -> bool:
    seen = sampled.seen(name)
    if not seen or min(seen) < told.low or told.is_of_items != bool(name.indices):
        return False
    if (most := number_of(told.high)) is not None:
        return max(seen) + (told.sign == "<") <= most
    sizes = (each for each in sampled.single_values(name) if each.text == told.high)
    return told.sign == "<=" and any(sampled.is_at_most(name, size) for size in sizes)
