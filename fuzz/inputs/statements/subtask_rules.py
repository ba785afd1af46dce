"""The rules that hold for all the tests because each subtask keeps them."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from fuzz.inputs.formula import Name
from fuzz.inputs.spec.missing_bounds import shown_name
from fuzz.inputs.statements.sampled_spec import SampledSpec, stem_of_name

Limits = dict[str, int]
"""One subtask's upper bounds, for each name without its subscript. 2 <= n is -n <= -2."""


def rules_of_all_subtasks(subtasks: Sequence[Limits], sampled: SampledSpec) -> Iterator[str]:
    """A name counts only if every subtask bounds it. One subtask alone is seldom all there are."""
    if len(subtasks) < 2:
        return
    subtasks = [_with_omitted(each, subtasks) for each in subtasks]
    shared = {key for key in subtasks[0] if all(key in each for each in subtasks)}
    integers = [name for row in sampled.rows for name in row]
    for name in integers:
        if (key := f"-{stem_of_name(name)}") in shared:
            least = -max(each[key] for each in subtasks)
            if least > sampled.ranges[name].low:
                yield f"{least} <= {shown_name(name)}"
    names = [name for name in integers if stem_of_name(name) in shared]
    for name in names:
        low, high = sampled.ranges[name]
        if low <= (most := max(each[stem_of_name(name)] for each in subtasks)) < high:
            yield f"{shown_name(name)} <= {most}"
    for one, other in combinations((name for name in names if not name.indices), 2):
        yield from _not_both_large(one, other, subtasks)


def _with_omitted(small: Limits, subtasks: Sequence[Limits]) -> Limits:
    """Beside n <= 10, a subtask need not repeat the k <= 200 of a larger one with n <= 1000.

    A smaller number, as in k <= 2, would be the larger subtask's own rule.
    """
    own = {stem: most for stem, most in small.items() if not stem.startswith("-")}
    larger = (x for x in subtasks if own and all(own[stem] < x.get(stem, 0) for stem in own))
    bounds = sorted((most, stem) for each in larger for stem, most in each.items())
    return {stem: most for most, stem in bounds if most >= max(own.values())} | small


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
