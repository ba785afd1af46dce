"""Chains of comparisons, such as 1 <= l, r <= N, taken apart into single ones."""

import re
from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from fuzz.inputs.formula import Call, Formula, Word
from fuzz.inputs.spec.grammar import RELATION, SLICE, Item, Meaning, parse_chain, split_outside
from fuzz.inputs.spec.model import SpecError
from fuzz.inputs.spec.normalize import unprotected
from fuzz.inputs.spec.slices import changing_subscripts, counts_down

OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!=", "!=": "="}
_MIRRORED = str.maketrans("<>", "><")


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
    alternatives = [_chains(each, meaning) for each in split_outside(text, " or ")]
    # In `a = 0, b = 0 or a = 1, b = 1` the commas clearly bind tighter, as both sides are alike.
    forms = {tuple(_stems(sides) for sides, _ in chains) for chains in alternatives}
    if len(forms) > 1 and any(len(chains) > 1 for chains in alternatives):
        raise SpecError(
            "it is unclear how far the 'or' reaches across the comma: give each constraint "
            "a line of its own, or compare pairs, as in (a, b) = (0, 1) or c = 0"
        )
    clauses = ([c for chain in chains for c in _clauses(*chain)] for chains in alternatives)
    return [sum(chosen, ()) for chosen in product(*clauses)]


def _stems(sides: list[list[ChainSide]]) -> frozenset[str]:
    formulas = (formula for group in sides for side in group for formula in side.item)
    return frozenset(a.text for f in formulas for a in f.atoms() if isinstance(a, Word))


def _chains(text: str, meaning: Meaning) -> list[tuple[list[list[ChainSide]], list[str]]]:
    """The chains that have commas between them, each as its groups and its relations."""
    chain = parse_chain(text, meaning)
    if not chain.relations:
        raise SpecError("cannot read it as a comparison or as a sentence that duipai knows")
    # A quoted comma, <, = or > is a letter, and must not split the text.
    masked = unprotected(re.sub("[\ue02c\ue03c-\ue03e]", "?", text))
    texts = map(split_outside, re.split(RELATION, masked))
    groups = [list(map(ChainSide, *pair)) for pair in zip(chain.groups, texts, strict=True)]
    return list(_separated(groups, chain.relations))


def _clauses(sides: list[list[ChainSide]], relations: list[str]) -> Iterator[Clause]:
    if any(not side.item for group in sides for side in group):
        yield from _ordered(sides, relations)
        return
    for (lefts, rights), relation in zip(pairwise(sides), relations, strict=True):
        for group in (lefts, rights):
            numbers = [side.text for side in group if _is_constant(side)]
            if len(numbers) > 1 and relation != "!=":
                raise SpecError(
                    f"{','.join(numbers)} may be one number or several: write a number without "
                    "commas, and a choice as: x in {1, 2}"
                )
        for left, right in product(lefts, rights):
            yield from _compared(left, relation, right)


def _is_constant(side: ChainSide) -> bool:
    return len(side.item) == 1 and side.item[0].constant is not None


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

    def form(side: ChainSide) -> object:
        atom = side.item[0].atom if len(side.item) == 1 else None
        return len(atom.at) if isinstance(atom, Word) else type(atom)

    if len(group) == 1:
        return 0
    comes_again = any(group[-1].item == side.item for sides in before for side in sides)
    if _is_constant(group[-1]) or comes_again or following == "!=":
        return len(group) - 1
    after_a_constant = len(before) == 1 and all(map(_is_constant, before[0]))
    alike = len(set(map(form, group))) == 1
    goes_on = not _is_constant(group[0]) and (after_a_constant or alike)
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


def _ordered(
    sides: list[list[ChainSide]], relations: list[str], is_mirrored: bool = False
) -> Iterator[Clause]:
    """The clauses of a chain with dots, such as 1 <= A_1 < A_2 < ... < A_N <= M.

    Several names may alternate, as in l_1 < r_1 < l_2 < ... < r_N. A chain whose subscripts
    count down is read from its other end, and is then mirrored.
    """
    usage = SpecError("write an order as: A_1 < A_2 < ... < A_N")
    if any(len(group) > 1 or len(group[0].item) > 1 for group in sides):
        raise usage
    row = [group[0] for group in sides]
    if sum(not side.item for side in row) > 1:
        raise SpecError("give each order with dots a line of its own")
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
    before, after = (
        [word for word in part if isinstance(word, Word)]
        for part in (words[start:dots], words[dots + 1 : stop])
    )
    first = next(word for word in before if word.text == after[-1].text)
    ends = [pair for pair in zip(first.at, after[-1].at, strict=False) if pair[0] != pair[1]]
    if len(ends) == 1 and counts_down(*ends[0]):
        if is_mirrored:
            raise usage
        mirrored = [relation.translate(_MIRRORED) for relation in reversed(relations)]
        yield from _ordered(sides[::-1], mirrored, is_mirrored=True)
        return
    order = _Order(before, after, relations[start : stop - 1])
    yield from order.links()
    for place in (*range(start), *range(stop - 1, len(row) - 1)):
        left, relation, right = row[place], relations[place], row[place + 1]
        yield from _compared(left, relation, right)
        # What bounds an end of the row bounds all of it, if the row goes on in that direction.
        implied = relation if relation != "=" else relations[start].rstrip("=") + "="
        if implied == "!=" or any(each[0] not in (implied[0], "=") for each in order.relations):
            continue
        for items in order.items():
            if place == start - 1:
                yield (Link(left.item[0], implied, items),)
            elif place == stop - 1:
                yield (Link(items, implied, right.item[0]),)


class _Order:
    """The items around a chain's dots, as slices. Raises SpecError unless they follow one pattern.

    A round is one item of each name that alternates, such as l_1 < r_1.
    """

    def __init__(self, before: list[Word], after: list[Word], relations: list[str]) -> None:
        stems = list(dict.fromkeys(word.text for word in before))
        self._round, self.relations = before[: len(stems)], relations[: len(stems)]
        self._ending = stems.index(after[-1].text)
        """The place in its round of the chain's last item."""
        places = [*range(len(before)), *range(self._ending + 1 - len(after), self._ending + 1)]
        # The relations that follow each item, and the one that follows the dots.
        leads = [*places[: len(before)], places[len(before)] - 1, *places[len(before) : -1]]
        is_regular = [word.text for word in before + after] == [
            stems[place % len(stems)] for place in places
        ] and relations == [self.relations[place % len(stems)] for place in leads]
        if not is_regular:
            raise SpecError("the names and signs around the dots must repeat in one pattern")
        changing = changing_subscripts(
            *([w for w in side if w.text == after[-1].text] for side in (before, after))
        )
        self._place = changing[0]
        self._first, self._last = before[0].at[self._place], after[-1].at[self._place]
        written = [
            word.at[self._place : self._place + 1] == ((end + place // len(stems)),)
            for word, place, end in zip(
                before + after,
                places,
                [self._first] * len(before) + [self._last] * len(after),
                strict=True,
            )
        ]
        if len(changing) > 1 or not all(written):
            raise SpecError("one subscript must count up by one, as in A_1 < A_2 < ... < A_N")

    def _slice(self, place: int) -> Formula:
        """The subscripts of the rounds in which the chain reaches this place."""
        last = self._last if place <= self._ending else self._last - 1
        return Formula.of(Call(SLICE, (self._first, last)))

    def _at(self, word: Word, subscript: Formula) -> Formula:
        at = (*word.at[: self._place], subscript, *word.at[self._place + 1 :])
        return Formula.of(Word(word.text, at))

    def items(self) -> list[Formula]:
        """For each name, all its items in the chain."""
        return [self._at(word, self._slice(place)) for place, word in enumerate(self._round)]

    def links(self) -> Iterator[Clause]:
        """The comparison of each name's items with those that follow them."""
        for place, (word, relation) in enumerate(zip(self._round, self.relations, strict=True), 1):
            rounds = self._slice(place)
            next_round, following = divmod(place, len(self._round))
            later = self._at(self._round[following], rounds + next_round)
            yield (Link(self._at(word, rounds), relation, later),)
