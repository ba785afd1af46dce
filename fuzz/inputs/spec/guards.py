"""Conditions on subscripts, such as (1 <= i <= K), on rules that are not comparisons.

`A is distinct` may hold for a part of A. Other sentences, such as `A_i has 3 decimals`, hold for
all of A or not at all, so their conditions must leave out nothing.
"""

from collections.abc import Sequence

from fuzz.inputs.formula import Call, Formula, Word
from fuzz.inputs.spec.binding import Binder
from fuzz.inputs.spec.chains import Clause, Link
from fuzz.inputs.spec.grammar import SUMS
from fuzz.inputs.spec.model import SpecError
from fuzz.inputs.spec.slices import indexed

_ADVICE = "write its condition as in (1 <= i <= K), or check it in a --validator"


def margin(link: Link) -> Formula | None:
    """The formula that is at least 0 where an inequality holds, or None for = and !=."""
    if link.relation in ("=", "!="):
        return None
    difference = link.left - link.right if link.relation[0] == ">" else link.right - link.left
    return difference * difference.denominator - int("=" not in link.relation)


def indices_in(binder: Binder, formulas: Sequence[Formula]) -> list[Word]:
    atoms = (atom for formula in formulas for atom in formula.atoms())
    return list(dict.fromkeys(a for a in atoms if isinstance(a, Word) and binder.is_index(a)))


def with_subscripts(binder: Binder, formula: Formula, guards: Sequence[Clause]) -> Formula:
    """The formula with the guards' indices on each bare array: A (2 <= i <= N) speaks of A_i."""
    sides = [side for guard in guards for link in guard for side in (link.left, link.right)]
    indices = sorted(index.text.rstrip("'") for index in indices_in(binder, sides))
    if any(isinstance(a, Call) and a.function in SUMS for a in formula.atoms()):
        return formula
    for word in binder.words([formula]):
        wanted = min(len(entry.at) for entry in binder.entries_for(word))
        if wanted and indices and not word.at:
            at = tuple(Formula.of(Word(index)) for index in indices[:wanted])
            formula = formula.replaced(word, binder.meaning(word.text, at))
    return formula


def part_of(
    binder: Binder, subjects: Sequence[Formula], guards: Sequence[Clause]
) -> tuple[list[Formula], list[Formula]]:
    """The subjects with indices, and the conditions on those, each at least 0 within the part."""
    subjects, conditions = indexed([with_subscripts(binder, each, guards) for each in subjects])
    own = set(indices_in(binder, subjects))
    for guard in guards:
        condition = margin(guard[0]) if len(guard) == 1 else None
        if condition is None:
            raise SpecError(_ADVICE)
        indices = set(indices_in(binder, [condition]))
        # A condition with another index, as (1 <= j <= W) has for S_i, is about something else.
        if own >= indices:
            conditions.append(condition)
    return subjects, conditions


def is_whole(binder: Binder, subjects: Sequence[Formula], guards: Sequence[Clause]) -> bool:
    """Whether the subjects, under these guards, are all the items of their arrays."""
    if any(len(guard) > 1 or margin(guard[0]) is None for guard in guards):
        return False
    subjects, conditions = part_of(binder, subjects, guards)
    return all(
        binder.covers([subject], _about(binder, subject, conditions))
        for subject in subjects
        if conditions
    )


def _about(binder: Binder, subject: Formula, conditions: list[Formula]) -> list[Formula]:
    own = set(indices_in(binder, [subject]))
    return [each for each in conditions if own.issuperset(indices_in(binder, [each]))]


def part_of_pairs(binder: Binder, link: Link, guards: Sequence[Clause]) -> list[Clause] | None:
    """For A_i != A_j, the guards on i that say which items are distinct.

    (1 <= i < j <= K) gives (1 <= i <= K). Returns None if the guards leave out some pairs of the
    part, as (|i - j| = 1) does.
    """
    ones, others = (indices_in(binder, [side]) for side in (link.left, link.right))
    renaming = [pair for pair in zip(ones, others, strict=False) if pair[0] != pair[1]]
    bounds: dict[Word, list[Formula]] = {index: [] for index in ones + others}
    smaller = larger = None
    for guard in guards:
        left, relation, right, _ = guard[0]
        indices = indices_in(binder, [left, right])
        condition = margin(guard[0])
        is_of_the_pair = any({left.atom, right.atom} == set(pair) for pair in renaming)
        if is_of_the_pair and relation != "=":
            if condition is not None:
                smaller, larger = (left.atom, right.atom)[:: 1 if relation[0] == "<" else -1]
        elif condition is None or len(guard) > 1 or not indices:
            return None
        else:
            bounds.setdefault(indices[-1], []).append(condition)

    def on_one_item(conditions: Sequence[Formula]) -> list[Formula]:
        for one, other in renaming:
            conditions = [each.replaced(other, one) for each in conditions]
        return [each for each in conditions if not binder.covers([link.left], [each])]

    kept: dict[Word, list[Formula]] = {}
    for index, conditions in bounds.items():
        # With i < j, the bounds i <= N - 1 and 2 <= j leave out no pair.
        inner = {smaller: -1, larger: 1}.get(index)
        for condition in conditions:
            slope, _ = condition.solved(index) or (Formula(), condition)
            if inner is None or slope.constant != inner:
                kept.setdefault(index, []).extend(on_one_item([condition]))
            elif on_one_item([condition + 1]):
                return None
    if smaller is None and any(set(kept.get(a, ())) != set(kept.get(b, ())) for a, b in renaming):
        return None
    conditions = list(dict.fromkeys(each for found in kept.values() for each in found))
    return [(Link(each, ">=", Formula()),) for each in conditions]
