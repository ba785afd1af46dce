"""The rules that hold for all the tests because each subtask keeps them."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from fuzz.inputs.formula import Name
from fuzz.inputs.statements.sampled_spec import SampledSpec, stem_of_name

Limits = dict[str, int]
"""One subtask's upper bounds, for each name without its subscript."""


def rules_of_all_subtasks(subtasks: Sequence[Limits], sampled: SampledSpec) -> Iterator[str]:
    """A name counts only if every subtask bounds it. One subtask alone is seldom all there are."""
    names = [
        name
        for row in sampled.rows
        for name in row
        if len(subtasks) > 1 and all(stem_of_name(name) in each for each in subtasks)
    ]
    for name in names:
        low, high = sampled.ranges[name]
        if low <= (most := max(each[stem_of_name(name)] for each in subtasks)) < high:
            yield f"{sampled.shown(name)} <= {most}"
    for one, other in combinations((name for name in names if not name.indices), 2):
        yield from _not_both_large(one, other, subtasks)


def _not_both_large(one: Name, other: Name, subtasks: Sequence[Limits]) -> Iterator[str]:
    """Where n is large in one subtask and m in another, no test has both large."""
    pairs = {(each[stem_of_name(one)], each[stem_of_name(other)]) for each in subtasks}
    widest, highest = [], -math.inf
    for first, second in sorted(pairs, reverse=True):
        if second > highest:
            widest.append((first, second))
            highest = second
    for (_, second), (first, _) in pairwise(widest):
        yield f"{one.text} <= {first} or {other.text} <= {second}"
