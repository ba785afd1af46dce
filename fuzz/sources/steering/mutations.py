"""Make new tapes from the draws of an input that steering has kept.

`Mutator.swarmed` gives whole call sites new biases, and so jumps to a different kind of input, as
in swarm testing. `Mutator.edited` changes a few draws, and so stays near its parent. To widen is to
give a site values beyond the generator's own range.

Each share below trades one kind of input against another within a hunt of a few seconds. None is
critical. `python -m benchmarks.steering` shows the effect of a change.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

from fuzz.inputs import styles
from fuzz.inputs.biases import RAND_MAX, Bias
from fuzz.inputs.call_sites import CallSite
from fuzz.inputs.tape import CLAMP, WIDE, WRAP, Tape, signed

_MOST_DRAWS = 3000
"""For one site after a change of sizes. Any more that it asks for are random, which saves time."""
_WIDEST_SIZE = 5000
"""Items, for a widened size. A quadratic reference can still answer that."""
_RELATED_VALUES = 50
"""Of each other site, the values that a style may relate its own to. A sample is enough."""

_RESIZE_SHARE = 0.6
"""Of the swarmed tapes, those with new sizes. The others keep the shape of their parent."""
_COMMON_STYLE_SHARE = 0.25
"""Of the swarmed tapes, those with one style for all sites, as an overflow may need."""
_WIDENED_SHARE = 0.6
"""Of the sites of a widened tape, those that leave their range."""
_MOVING_BOUND_SHARE = 0.4
"""Of the sites whose bound moves, those that are styled against each draw's own bound."""
_CLAMPED_SHARE = 0.6
"""Of the styled sites, those whose values clamp to a lower bound. The others wrap round."""
_RAW_TOP_SHARE = 0.35
"""Of the sites with an unknown modulus, those that aim at its highest remainders."""
_GAP_SHARE = 0.6
"""Of the edits, those that try to close a comparison's gap, where one is known."""

# Each of these groups splits one random number from 0 to 1, so its limits are cumulative.
_CONSTANTS_BELOW = 0.15
"""A style uses the programs' constants, if they have any."""
_CORNERS_BELOW = 0.35
"""A style keeps to the ends of the range. Above this it is any style."""

_WIDE_SIZE_BELOW = 0.3
"""A size leaves its range, if the tape is widened."""
_TINY_SIZE_BELOW = 0.55
"""A size is tiny. Such inputs are quick, and full of coincidences."""
_HIGHEST_SIZE_BELOW = 0.75
"""A size is its highest. Above this it has any style."""

_RESTYLE_BELOW = 0.15
"""An edit gives a whole site a new style."""
_RELATE_BELOW = 0.3
"""An edit makes one value from other values."""
_REDRAW_BELOW = 0.55
"""An edit draws one value in any style. Above this it is one of `_EDITS`."""

_UNKNOWN = CallSite()
_BELOW_A_MULTIPLE = math.lcm(*range(1, 23)) - 1
"""As a raw draw, gives the highest value for every modulus up to 22."""
_ABOVE_ANY_BOUND = 2**62
"""As a clamped draw, gives the highest value, whatever the bound turns out to be."""


class SiteDraws(NamedTuple):
    """One site's draws."""

    values: list[int]
    bounds: list[int]
    """0 where none is known."""
    out_of_range: int = CLAMP
    """What becomes of a value that exceeds its bound: WRAP, CLAMP or WIDE."""


DrawsBySite = dict[int, SiteDraws]


def draws_by_site(draws: bytes, sites: Mapping[int, CallSite]) -> DrawsBySite:
    """Split a tape by site. A raw draw whose modulus is known becomes its remainder."""
    tape, columns = Tape.decode(draws), {}
    for site, places in tape.places.items():
        values = [tape.values[place] for place in places]
        bounds = [tape.bounds[place] for place in places]
        if modulus := sites.get(site, _UNKNOWN).modulus:
            values, bounds = [value % modulus for value in values], [modulus] * len(places)
        if WIDE in bounds:
            values = list(map(signed, values))
            columns[site] = SiteDraws(values, [max(1, *values) + 1] * len(places), WIDE)
        else:
            columns[site] = SiteDraws(values, bounds)
    return columns


def encoded(columns: DrawsBySite) -> bytes:
    """The tape of these draws. Only a widened site keeps its negative values."""
    tape = Tape()
    for site, (values, _, out_of_range) in columns.items():
        if values and not 0 <= min(values) <= max(values) < WIDE:
            if out_of_range == WIDE:
                values = [value % 2**64 for value in values]
            else:
                values = [min(max(0, value), WIDE) for value in values]
        tape.extend(site, out_of_range, values)
    return tape.encode()


class Mutator:
    """Makes new draws for one generator."""

    def __init__(
        self, sites: Mapping[int, CallSite], constants: Sequence[int], limits: Sequence[int]
    ) -> None:
        """`limits` are numbers that may be the statement's bounds. Without any, nothing widens."""
        self._sites, self._constants, self._limits = sites, constants, limits
        self._rng = Random(0)
        self._most_draws: dict[int, int] = {}

    def observe(self, columns: DrawsBySite) -> None:
        """Note how often each site can draw, so that a resized tape has enough for it."""
        for site, column in columns.items():
            self._most_draws[site] = max(self._most_draws.get(site, 0), len(column.values))

    def swarmed(self, parent: DrawsBySite, widen: bool = False) -> DrawsBySite:
        """Some sites get new biases. The others are left to chance, but sizes never are."""
        rng, made = self._rng, DrawsBySite()
        resized = rng.random() < _RESIZE_SHARE
        biased_share = rng.choice([0.3, 0.6, 1])
        common_style = self._style() if rng.random() < _COMMON_STYLE_SHARE else None
        for site, column in parent.items():
            has_a_range = column.bounds[0] > 2  # A coin's toss has nothing to widen.
            if self._site(site).is_size:
                made[site] = self._resized(site, column, widen) if resized else column
            elif widen and has_a_range and rng.random() < _WIDENED_SHARE:
                made[site] = self._widened(site, column, made, resized)
            elif rng.random() < biased_share:
                count = self._count(site, column, resized)
                made[site] = self._styled(site, column, count, made, common_style or self._style())
        return made

    def edited(self, parent: DrawsBySite, gaps: Sequence[int]) -> DrawsBySite:
        """Make a few small changes. A gap is the difference between two sides of a comparison."""
        rng, made = self._rng, dict(parent)
        sites = list(parent)
        if gaps and rng.random() < _GAP_SHARE:
            site, gap = rng.choice(sites), rng.choice(gaps)
            made[site] = _shifted(parent[site], gap, rng)
            return made
        for _ in range(rng.choice([1, 1, 1, 2, 2, 4])):
            site = rng.choice(sites)
            made[site] = self._edited_once(site, made)
        return made

    def _edited_once(self, site: int, columns: DrawsBySite) -> SiteDraws:
        rng, column = self._rng, columns[site]
        kind = rng.random()
        if kind < _RESTYLE_BELOW:
            others = {other: each for other, each in columns.items() if other != site}
            return self._styled(site, column, len(column.values), others, self._style())
        values, place = column.values[:], rng.randrange(len(column.values))
        if kind < _REDRAW_BELOW and column.bounds[0]:
            low, bound = self._site(site).low, column.bounds[min(place, len(column.bounds) - 1)]
            bias = Bias(styles.related if kind < _RELATE_BELOW else self._style())
            (printed,) = bias.fill_unclamped(self._request(low, low + bound - 1, 1, columns))
            values[place] = printed - low
        else:
            rng.choice(_EDITS)(values, place, rng)
        return column._replace(values=values)

    def _site(self, site: int) -> CallSite:
        return self._sites.get(site, _UNKNOWN)

    def _count(self, site: int, column: SiteDraws, resized: bool) -> int:
        """How many draws to make for a site."""
        most = min(self._most_draws.get(site, 0), _MOST_DRAWS) if resized else 0
        return max(len(column.values), most)

    def _style(self) -> styles.Style:
        kind = self._rng.random()
        if kind < _CONSTANTS_BELOW and self._constants:
            return styles.from_sources
        menu = styles.CORNERS if kind < _CORNERS_BELOW else styles.NUMBERS
        return menu(self._rng)

    def _request(
        self, low: int, high: int, count: int, others: DrawsBySite
    ) -> styles.NumberRequest:
        """Ask for numbers as they are printed, so that constants and other sites' values apply."""
        rng, constants = self._rng, self._constants
        earlier = []
        for site, column in others.items():
            offset = self._site(site).low
            earlier.append([offset + value for value in column.values[:_RELATED_VALUES]])
        some = rng.sample(constants, min(len(constants), rng.choice([1, 1, 2, 3])))
        return styles.NumberRequest(low, high, count, rng, earlier, some)

    def _resized(self, site: int, column: SiteDraws, widen: bool) -> SiteDraws:
        rng, count = self._rng, self._count(site, column, resized=True)
        kind = rng.random()
        if widen and column.bounds[0] and kind < _WIDE_SIZE_BELOW:
            top = min(_WIDEST_SIZE, column.bounds[0] * rng.choice([2, 4, 30]))
            return SiteDraws([rng.randint(-1, top) for _ in range(count)], column.bounds, WIDE)
        if kind < _TINY_SIZE_BELOW:
            top = rng.choice([1, 2, 3, 5, 8])
            return SiteDraws([rng.randint(0, top) for _ in range(count)], column.bounds)
        style = styles.highest if kind < _HIGHEST_SIZE_BELOW else self._style()
        return self._styled(site, column, count, {}, style)

    def _styled(
        self, site: int, column: SiteDraws, count: int, others: DrawsBySite, style: styles.Style
    ) -> SiteDraws:
        rng, low, bounds = self._rng, self._site(site).low, column.bounds
        bound = max(bounds)
        if not bound:
            return self._styled_raw(count, style)
        if min(bounds) < bound and rng.random() < _MOVING_BOUND_SHARE:
            return SiteDraws(_by_each_bound(bounds, rng), bounds)
        request = self._request(low, low + bound - 1, count, others)
        printed = Bias(style, styles.any_arrangement).fill(request)
        values = [value - low for value in printed] if low else printed
        if column.out_of_range == WIDE:
            return SiteDraws(values, bounds, WIDE)
        if style is styles.highest and not self._site(site).modulus:
            return SiteDraws([max(bound, _ABOVE_ANY_BOUND)] * count, bounds)
        return SiteDraws(values, bounds, CLAMP if rng.random() < _CLAMPED_SHARE else WRAP)

    def _styled_raw(self, count: int, style: styles.Style) -> SiteDraws:
        """For raw draws of no known modulus. Small values are their own remainders."""
        rng = self._rng
        request = self._request(0, rng.choice([2, 10, count + 1, RAND_MAX]), count, {})
        values = Bias(style, styles.any_arrangement).fill(request)
        if rng.random() < _RAW_TOP_SHARE:
            values = [_BELOW_A_MULTIPLE - min(value, rng.choice([0, 2])) for value in values]
        return SiteDraws(values, [0] * count)

    def _widened(
        self, site: int, column: SiteDraws, others: DrawsBySite, resized: bool
    ) -> SiteDraws:
        """Values up to one of the limits, and sometimes down to zero or to minus that limit."""
        rng, low = self._rng, self._site(site).low
        high = max(rng.choice(self._limits), low + max(column.bounds))
        floor = rng.choice([low, low, low, min(low, 0), min(low, -high)])
        request = self._request(floor, high, self._count(site, column, resized), others)
        values = [value - low for value in Bias(self._style()).fill(request)]
        return SiteDraws(values, column.bounds, WIDE)


def _by_each_bound(bounds: list[int], rng: Random) -> list[int]:
    """For a site whose bound moves, as a shuffle's does, or that of a parent in a tree."""
    size, kind = max(bounds), rng.randrange(5)
    is_shuffle = all(abs(a - b) == 1 for a, b in pairwise(bounds))
    if kind == 0 and is_shuffle:  # These two reverse the items, by the two ways to shuffle.
        return [max(0, 2 * bound - size - 1) for bound in bounds]
    if kind == 1 and is_shuffle:
        return [min(bound - 1, size - bound) for bound in bounds]
    if kind == 2:  # This makes a binary tree.
        return [(bound - 1) // 2 for bound in bounds]
    return _near_one_end(bounds, rng)


def _near_one_end(bounds: list[int], rng: Random) -> list[int]:
    """This leaves a shuffle nearly sorted, and a tree deep or flat."""
    stray_share = rng.choice([0.1, 0.5])
    farthest = rng.choice([1, 2, max(bounds)])
    from_top = rng.random() < 0.6
    values = []
    for bound in bounds:
        step = rng.randint(0, min(farthest, bound - 1))
        if rng.random() >= stray_share:
            step = 0
        values.append(bound - 1 - step if from_top else step)
    return values


def _shifted(column: SiteDraws, gap: int, rng: Random) -> SiteDraws:
    """Move one draw by the gap, or by a fraction of it, as far as its range allows."""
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
"""Each changes a column at one place. Those listed twice are chosen twice as often."""
