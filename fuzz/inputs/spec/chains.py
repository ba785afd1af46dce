"""Chains of comparisons, such as 1 <= l, r <= N, taken apart into single ones."""

import re
from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from fuzz.inputs.formula import Formula, Word
from fuzz.inputs.spec.grammar import Item, Meaning, parse_chain
from fuzz.inputs.spec.model import SpecError
from fuzz.inputs.spec.normalize import unprotected
from fuzz.inputs.spec.sentences import RELATION, split_outside

OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!=", "!=": "="}
_INDEX = Formula.of(Word("index"))


class ChainSide(NamedTuple):
    """An item of a chain, with its text for messages."""

    item: Item
    text: str


class Link(NamedTuple):
    """One comparison of two formulas."""

    left: Formula
    relation: str
    right: Formula
    text: str = ""

    @property
    def opposite(self) -> "Link":
        return Link(self.left, OPPOSITES[self.relation], self.right)


Clause = tuple[Link, ...]
"""At least one of these comparisons must hold."""


def clauses_in(text: str, meaning: Meaning) -> list[Clause]:
    """The clauses of chains that have "or" between them. All the clauses must hold."""
    alternatives = [list(_clauses(each, meaning)) for each in split_outside(text, " or ")]
    return [sum(chosen, ()) for chosen in product(*alternatives)]


def _clauses(text: str, meaning: Meaning) -> Iterator[Clause]:
    chain = parse_chain(text, meaning)
    if not chain.relations:
        raise SpecError("cannot read it as a comparison or as a sentence that duipai knows")
    # A quoted comma, <, = or > is a letter, and must not split the text.
    masked = unprotected(re.sub("[\ue02c\ue03c-\ue03e]", "?", text))
    texts = map(split_outside, re.split(RELATION, masked))
    groups = [list(map(ChainSide, *pair)) for pair in zip(chain.groups, texts, strict=True)]
    for sides, relations in _separated(groups, chain.relations):
        if any(not side.item for group in sides for side in group):
            yield from _ordered(sides, relations)
            continue
        for (lefts, rights), relation in zip(pairwise(sides), relations, strict=True):
            for left, right in product(lefts, rights):
                yield from _compared(left, relation, right)


def _separated(
    groups: list[list[ChainSide]], relations: list[str]
) -> Iterator[tuple[list[list[ChainSide]], list[str]]]:
    """A comma may end a chain, as in `n <= 9, m <= 5`, or not, as in `1 <= n, m <= 5`."""
    sides, between = [groups[0]], []
    for place, (relation, group) in enumerate(zip(relations, groups[1:], strict=True), 1):
        between.append(relation)
        cut = _end_of_chain(group, sides, relations[place]) if place < len(relations) else 0
        if cut:
            yield [*sides, group[:cut]], between
            sides, between = [], []
        sides.append(group[cut:])
    yield sides, between


def _end_of_chain(group: list[ChainSide], before: list[list[ChainSide]], following: str) -> int:
    """How many of the group's items end the chain before it, or 0 if the chain goes on."""

    def is_constant(side: ChainSide) -> bool:
        return len(side.item) == 1 and side.item[0].constant is not None

    def form(side: ChainSide) -> object:
        atom = side.item[0].atom if len(side.item) == 1 else None
        return len(atom.at) if isinstance(atom, Word) else type(atom)

    if len(group) == 1:
        return 0
    comes_again = any(group[-1].item == side.item for sides in before for side in sides)
    if is_constant(group[-1]) or comes_again or following == "!=":
        return len(group) - 1
    after_a_constant = len(before) == 1 and all(map(is_constant, before[0]))
    alike = len(set(map(form, group))) == 1
    goes_on = not is_constant(group[0]) and (after_a_constant or alike)
    return 0 if goes_on else 1


def _compared(left: ChainSide, relation: str, right: ChainSide) -> Iterator[Clause]:
    """Pairs are equal if all their parts are, and differ if any one part does."""
    if len(left.item) != len(right.item) or (len(left.item) > 1 and relation not in ("=", "!=")):
        raise SpecError("pairs compare only with pairs, by = or !=")
    text = f"{left.text} {relation} {right.text}"
    links = tuple(Link(a, relation, b, text) for a, b in zip(left.item, right.item, strict=True))
    if relation == "!=":
        yield links
    else:
        yield from ((link,) for link in links)


def _ordered(sides: list[list[ChainSide]], relations: list[str]) -> Iterator[Clause]:
    """The clauses of a chain with dots, such as 1 <= A_1 < A_2 < ... < A_N <= M.

    Several names may alternate, as in l_1 < r_1 < l_2 < ... < r_N.
    """
    usage = SpecError("write an order as: A_1 < A_2 < ... < A_N")
    if any(len(group) > 1 or len(group[0].item) > 1 for group in sides):
        raise usage
    row = [group[0] for group in sides]
    words = [side.item[0].atom if side.item else None for side in row]
    stems = [word.text if isinstance(word, Word) and word.at else None for word in words]
    dots = next(place for place, side in enumerate(row) if not side.item)
    # row[start:stop] grows to hold the items whose names appear on both sides of the dots.
    start, stop = dots, dots + 1
    while start and stems[start - 1] in set(stems[dots:]) - {None}:
        start -= 1
    while stop < len(row) and stems[stop] in set(stems[:dots]) - {None}:
        stop += 1
    if start == dots or stop == dots + 1:
        raise usage
    turn = [w for w in words[start : start + len(set(stems[start:dots]))] if isinstance(w, Word)]

    def at(word: Word, offset: int) -> Formula:
        return Formula.of(Word(word.text, (*word.at[:-1], _INDEX + offset)))

    following = [*(at(word, 0) for word in turn[1:]), at(turn[0], 1)]
    for word, relation, later in zip(turn, relations[start:], following, strict=False):
        yield (Link(at(word, 0), relation, later),)
    for place in (*range(start), *range(stop - 1, len(row) - 1)):
        left, relation, right = row[place], relations[place], row[place + 1]
        yield from _compared(left, relation, right)
        # What bounds an end of the row bounds all of it.
        implied = relation if relation != "=" else relations[start].rstrip("=") + "="
        for word in turn:
            if place == start - 1:
                yield (Link(left.item[0], implied, at(word, 0)),)
            elif place == stop - 1:
                yield (Link(at(word, 0), implied, right.item[0]),)
