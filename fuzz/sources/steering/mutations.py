"""Make new tapes from the draws of an input: by giving whole sites a style, or by small edits."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

from fuzz.inputs import styles
from fuzz.inputs.call_sites import CallSite
from fuzz.inputs.tape import WIDE, Tape, signed

_MOST_DRAWS, _WIDEST_SIZE = 3000, 5000
_UNKNOWN = CallSite()
_BELOW_A_MULTIPLE = math.lcm(*range(1, 23)) - 1
"""As a raw draw, gives the highest value for every modulus up to 22."""


class SiteDraws(NamedTuple):
    """One site's draws."""

    values: list[int]
    bounds: list[int]
    """0 where none is known."""
    mark: int = 1
    """The bound to put on the tape: 0 lets a stray value wrap round, and WIDE lets it stand."""


DrawsBySite = dict[int, SiteDraws]


def draws_by_site(draws: bytes, sites: Mapping[int, CallSite]) -> DrawsBySite:
    tape, columns = Tape.decode(draws), {}
    for site, places in tape.places.items():
        values, bounds = ([each[place] for place in places] for each in (tape.values, tape.bounds))
        if modulus := sites.get(site, _UNKNOWN).modulus:
            values, bounds = [value % modulus for value in values], [modulus] * len(places)
        if WIDE in bounds:
            values = list(map(signed, values))
            columns[site] = SiteDraws(values, [max(1, *values) + 1] * len(places), WIDE)
        else:
            columns[site] = SiteDraws(values, bounds)
    return columns


def encoded(columns: DrawsBySite) -> bytes:
    tape = Tape()
    for site, (values, _, mark) in columns.items():
        if values and not 0 <= min(values) <= max(values) < WIDE:
            values = [
                value % 2**64 if mark == WIDE else min(max(0, value), WIDE) for value in values
            ]
        tape.extend(site, mark, values)
    return tape.encode()


class Mutator:
    def __init__(
        self, sites: Mapping[int, CallSite], constants: Sequence[int], limits: Sequence[int]
    ) -> None:
        """`limits` are numbers that may be the statement's bounds. Without any, nothing widens."""
        self._sites, self._constants, self._limits = sites, constants, limits
        self._rng = Random(0)
        self._most_draws: dict[int, int] = {}

    def meet(self, columns: DrawsBySite) -> None:
        for site, column in columns.items():
            self._most_draws[site] = max(self._most_draws.get(site, 0), len(column.values))

    def _low(self, site: int) -> int:
        return self._sites.get(site, _UNKNOWN).low

    def swarmed(self, parent: DrawsBySite, widen: bool = False) -> DrawsBySite:
        """Sites get styles of their own. The rest draw afresh, but for the sizes."""
        rng, made = self._rng, DrawsBySite()
        resized, share = rng.random() < 0.6, rng.choice([0.3, 0.6, 1])
        shared = self._style() if rng.random() < 0.25 else None
        for site, column in parent.items():
            if self._sites.get(site, _UNKNOWN).is_size:
                made[site] = self._sized(site, column, widen) if resized else column
            elif widen and column.bounds[0] > 2 and rng.random() < 0.6:
                made[site] = self._widened(site, column, made, resized)
            elif rng.random() < share:
                count = self._count(site, column, resized)
                made[site] = self._styled(site, column, count, made, shared or self._style())
        return made

    def _count(self, site: int, column: SiteDraws, resized: bool) -> int:
        most = min(self._most_draws.get(site, 0), _MOST_DRAWS) if resized else 0
        return max(len(column.values), most)

    def _style(self) -> styles.Style:
        kind = self._rng.random()
        if kind < 0.15 and self._constants:
            return styles.from_sources
        return (styles.CORNERS if kind < 0.35 else styles.NUMBERS)(self._rng)

    def _sized(self, site: int, column: SiteDraws, widen: bool) -> SiteDraws:
        """Small inputs are quick, and full of coincidences."""
        rng, kind, count = self._rng, self._rng.random(), self._count(site, column, True)
        if widen and column.bounds[0] and kind < 0.3:
            top = min(_WIDEST_SIZE, column.bounds[0] * rng.choice([2, 4, 30]))
            return SiteDraws([rng.randint(-1, top) for _ in range(count)], column.bounds, WIDE)
        if kind < 0.55:
            top = rng.choice([1, 2, 3, 5, 8])
            return SiteDraws([rng.randint(0, top) for _ in range(count)], column.bounds)
        return self._styled(
            site, column, count, {}, styles.highest if kind < 0.75 else self._style()
        )

    def _ask(self, low: int, high: int, count: int, others: DrawsBySite) -> styles.NumberRequest:
        """In the numbers that the input shows, so that constants and other sites' values apply."""
        rng, constants = self._rng, self._constants
        earlier = [[self._low(site) + v for v in each.values[:50]] for site, each in others.items()]
        some = rng.sample(constants, min(len(constants), rng.choice([1, 1, 2, 3])))
        return styles.NumberRequest(low, high, count, rng, earlier, some)

    def _styled(
        self, site: int, column: SiteDraws, count: int, others: DrawsBySite, style: styles.Style
    ) -> SiteDraws:
        rng, low, bounds = self._rng, self._low(site), column.bounds
        top = max(bounds)
        if not top:
            return self._styled_blindly(count, style)
        if min(bounds) < top and rng.random() < 0.4:
            return SiteDraws(_by_each_bound(bounds, rng), bounds)
        values = style(self._ask(low, low + top - 1, count, others))
        if count > 2:
            values = styles.ARRANGEMENTS(rng)(values, rng)
        if (
            style is styles.highest
            and column.mark != WIDE
            and not self._sites.get(site, _UNKNOWN).modulus
        ):
            return SiteDraws(
                [max(top, 2**62)] * count, bounds
            )  # whatever the bound turns out to be
        values = [value - low for value in values] if low else values
        if max(values) >= top:
            values = [min(value, top - 1) for value in values]
        return SiteDraws(values, bounds, WIDE if column.mark == WIDE else int(rng.random() < 0.6))

    def _styled_blindly(self, count: int, style: styles.Style) -> SiteDraws:
        """Raw draws of no known modulus. Small values are their own remainders."""
        rng = self._rng
        high = rng.choice([2, 10, count + 1, 2**31 - 1])
        values = style(self._ask(0, high, count, {}))
        if rng.random() < 0.35:
            values = [
                _BELOW_A_MULTIPLE - min(max(0, value), rng.choice([0, 2])) for value in values
            ]
        elif count > 2:
            values = styles.ARRANGEMENTS(rng)(values, rng)
        return SiteDraws(values, [0] * count)

    def _widened(
        self, site: int, column: SiteDraws, others: DrawsBySite, resized: bool
    ) -> SiteDraws:
        rng, low = self._rng, self._low(site)
        high = max(rng.choice(self._limits), low + max(column.bounds))
        floor = rng.choice([low, low, low, min(low, 0), min(low, -high)])
        ask = self._ask(floor, high, self._count(site, column, resized), others)
        values = [max(floor, min(high, value)) - low for value in self._style()(ask)]
        return SiteDraws(values, column.bounds, WIDE)

    def edited(self, parent: DrawsBySite, gaps: Sequence[int]) -> DrawsBySite:
        """A few small changes. A gap says by how much some comparison missed."""
        rng, made = self._rng, dict(parent)
        sites = list(parent)
        if gaps and rng.random() < 0.6:
            site, gap = rng.choice(sites), rng.choice(gaps)
            made[site] = _shifted(parent[site], gap, rng)
            return made
        for _ in range(rng.choice([1, 1, 1, 2, 2, 4])):
            site = rng.choice(sites)
            column, kind = made[site], rng.random()
            if kind < 0.15:
                others = {other: each for other, each in made.items() if other != site}
                made[site] = self._styled(site, column, len(column.values), others, self._style())
                continue
            values, place = column.values[:], rng.randrange(len(column.values))
            if kind < 0.55 and column.bounds[0]:
                low, bound = self._low(site), column.bounds[min(place, len(column.bounds) - 1)]
                style = styles.related if kind < 0.3 else self._style()
                values[place] = style(self._ask(low, low + bound - 1, 1, made))[0] - low
            else:
                rng.choice(_EDITS)(values, place, rng)
            made[site] = column._replace(values=values)
        return made


def _by_each_bound(bounds: list[int], rng: Random) -> list[int]:
    """For a site whose bound moves, as a shuffle's does, or that of a parent in a tree."""
    size, kind = max(bounds), rng.randrange(5)
    is_shuffle = all(abs(a - b) == 1 for a, b in pairwise(bounds))
    if kind == 0 and is_shuffle:  # These two reverse the items, by the two ways to shuffle.
        return [max(0, 2 * bound - size - 1) for bound in bounds]
    if kind == 1 and is_shuffle:
        return [min(bound - 1, size - bound) for bound in bounds]
    if kind == 2:
        return [(bound - 1) // 2 for bound in bounds]
    # Near one end, which leaves a shuffle nearly sorted, and a tree deep or flat.
    share, reach, from_top = (
        rng.choice([0.1, 0.5]),
        rng.choice([1, 2, size]),
        rng.random() < 0.6,
    )
    steps = (rng.randint(0, min(reach, bound - 1)) * (rng.random() < share) for bound in bounds)
    return [
        bound - 1 - step if from_top else step for bound, step in zip(bounds, steps, strict=True)
    ]


def _shifted(column: SiteDraws, gap: int, rng: Random) -> SiteDraws:
    """One draw takes up the gap, or as much of it as its range allows."""
    values, place = column.values[:], rng.randrange(len(column.values))
    divisor = rng.choice([1, 1, 1, 1, 2, len(values), rng.randint(2, 10)])
    values[place] += rng.choice([-1, 1]) * (gap // divisor or 1)
    if bound := max(column.bounds):
        values[place] = max(0, min(bound - 1, values[place]))
    return column._replace(values=values)


def _nudge(values: list[int], place: int, rng: Random) -> None:
    reach = rng.choice([1, 1, 2, 1 << rng.randrange(abs(values[place]).bit_length() + 1)])
    values[place] += rng.choice([-reach, reach])


def _copy(values: list[int], place: int, rng: Random) -> None:
    source = rng.choice([max(0, place - 1), rng.randrange(len(values))])
    values[place] = values[source] + rng.choice([0, 0, 0, -1, 1])


def _swap(values: list[int], place: int, rng: Random) -> None:
    other = rng.randrange(len(values))
    values[place], values[other] = values[other], values[place]


def _repeat(values: list[int], place: int, rng: Random) -> None:
    values[place:place] = values[max(0, place - rng.randint(1, 8)) : place]


def _rotate(values: list[int], place: int, rng: Random) -> None:
    values.append(values.pop(place))


_EDITS: tuple[Callable[[list[int], int, Random], None], ...] = (
    _nudge,
    _nudge,
    _copy,
    _copy,
    _swap,
    _repeat,
    _rotate,
)
