"""Ways to fill a column with numbers. Faults sit where uniform draws seldom land.

A style may stray outside the range that it is asked for. Its caller brings such values back.
"""

import math
from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate, cycle, islice
from random import Random
from typing import Generic, NamedTuple, TypeVar

from fuzz.inputs.primes import prime_below

T = TypeVar("T")
_POOL, _LONG = 24, 30_000
_MODULI = (10**9 + 7, 998244353, 2**31, 2**32)
_SEQUENCES = (
    [n**n for n in range(1, 20)],
    [math.factorial(n) for n in range(1, 22)],
    [sum(math.comb(n - k, k) for k in range(n + 1)) for n in range(1, 92)],  # Fibonacci's
)


class NumberRequest(NamedTuple):
    low: int
    high: int
    size: int
    rng: Random
    earlier: Sequence[Sequence[int]] = ()
    """Columns that were drawn before."""
    constants: Sequence[int] = ()
    """Some of those in the programs' sources."""

    @property
    def plainest(self) -> int:
        return max(self.low, min(self.high, 0))

    def one(self) -> int:
        return self.rng.randint(self.low, self.high)

    def among(self, pool: Sequence[int]) -> list[int]:
        inside = [value for value in pool if self.low <= value <= self.high]
        return self.rng.choices(inside, k=self.size) if inside else uniform(self)

    def within(self, low: int, high: int) -> list[int]:
        return uniform(self._replace(low=max(low, self.low), high=min(high, self.high)))


Style = Callable[[NumberRequest], list[int]]
Arrangement = Callable[[list[int], Random], list[int]]


class Menu(Generic[T]):
    """Things to choose from, each with its weight."""

    def __init__(self, weights: dict[T, int]) -> None:
        self.items = list(weights)
        self._tickets = [item for item, weight in weights.items() for _ in range(weight)]

    def __call__(self, rng: Random) -> T:
        return self._tickets[int(rng.random() * len(self._tickets))]


def permutation(start: int, stop: int, rng: Random) -> list[int]:
    if stop - start < _LONG or max(-start, stop) >> 62:
        return rng.sample(range(start, stop), stop - start)
    import numpy  # slow to load, but several times quicker on so many

    order = numpy.random.RandomState(rng.getrandbits(32)).permutation(stop - start)
    return (order + start).tolist()  # type: ignore[no-any-return]


def shuffled(items: Sequence[T], rng: Random) -> list[T]:
    return rng.sample(items, len(items))


def uniform(ask: NumberRequest) -> list[int]:
    low, width, bits_of = ask.low, ask.high - ask.low + 1, ask.rng.getrandbits
    bits = max(30, width.bit_length() + 2)  # The bias that is left does no harm.
    return [low + bits_of(bits) % width for _ in range(ask.size)]


def lowest(ask: NumberRequest) -> list[int]:
    return [ask.low] * ask.size


def highest(ask: NumberRequest) -> list[int]:
    return [ask.high] * ask.size


def equal(ask: NumberRequest) -> list[int]:
    return [ask.one()] * ask.size


def eighths(ask: NumberRequest) -> list[int]:
    """All at one point, which lies alike in a range of any width."""
    return [ask.low + (ask.high - ask.low) * ask.rng.randint(1, 7) // 8] * ask.size


def ends(ask: NumberRequest) -> list[int]:
    near = [ask.low + 1, ask.high - 1, 0] if ask.rng.random() < 0.5 else []
    return ask.among([ask.low, ask.high, *near])


def _reach(ask: NumberRequest) -> int:
    return ask.rng.choice([1, 2, 3, 5, 10, 2 * ask.size, (ask.high - ask.low) // 16 + 1])


def near_top(ask: NumberRequest) -> list[int]:
    return ask.within(ask.high - _reach(ask), ask.high)


def near_bottom(ask: NumberRequest) -> list[int]:
    middle, reach = ask.rng.choice([ask.plainest, ask.plainest, ask.low]), _reach(ask)
    return ask.within(middle - reach, middle + reach)


def window(ask: NumberRequest) -> list[int]:
    start = ask.one()
    return ask.within(start, start + _reach(ask))


def few(ask: NumberRequest) -> list[int]:
    return ask.among([ask.one() for _ in range(ask.rng.randint(2, 4))])


def _magnitude(ask: NumberRequest) -> int:
    """A positive number whose length is uniform, or else nearly the greatest."""
    top, rng = max(2, ask.high, -ask.low), ask.rng
    if rng.random() < 0.4:
        return rng.randint(top // 2, top)
    return rng.randint(1, min(top, 1 << rng.randint(1, top.bit_length())))


def _pooled(ask: NumberRequest, make: Callable[[], int]) -> list[int]:
    """A long column repeats a few such values, as each takes some time to make."""
    pool = [make() for _ in range(min(ask.size + 1, _POOL))]
    return ask.among(pool + [-value for value in pool] if ask.low < 0 else pool)


def any_length(ask: NumberRequest) -> list[int]:
    return _pooled(ask, lambda: _magnitude(ask))


def _root(number: int, degree: int) -> int:
    root = math.isqrt(number) if degree == 2 else 1 << number.bit_length() // degree
    if degree != 2 and number.bit_length() < 1000:
        root = int(number ** (1 / degree) + 1e-6)
    return max(2, root)


def _round_number(size: int, rng: Random) -> int:
    """One of about this size where the digits, the bits or a root change."""
    digits, kind = str(size), rng.randrange(9)
    if kind < 2:
        return 1 << size.bit_length() - 1
    if kind == 2:
        kept = rng.randint(0, len(digits) - 1)
        return int((digits[:kept] or "1").ljust(len(digits), "0"))
    if kind == 3:
        half = digits[: (len(digits) + 1) // 2]
        return int(rng.choice([digits[0] * len(digits), half + half[::-1][len(digits) % 2 :]]))
    if kind == 4:
        modulus = rng.choice(_MODULI)
        return size - size % modulus or 10 ** len(digits) // 10
    if kind == 5:
        terms = rng.choice(_SEQUENCES)
        return terms[rng.randrange(bisect_right(terms, size))]
    degree = rng.choice([2, 2, 3, 3, rng.randint(2, 18)])
    return int(_root(size, degree) ** degree)


def round_numbers(ask: NumberRequest) -> list[int]:
    rng, steps = ask.rng, (0, 0, -1, -1, 1)
    return _pooled(ask, lambda: _round_number(_magnitude(ask), rng) + rng.choice(steps))


def _of_primes(size: int, rng: Random) -> int:
    """A prime, a power of one, a product of two, or a number with many divisors."""
    size, kind = min(size, 1 << 64), rng.randrange(5)
    if kind < 2:
        return prime_below(size)
    if kind == 2:
        degree = rng.choice([2, 2, 3, rng.randint(2, max(2, size.bit_length() - 1))])
        return int(prime_below(_root(size, degree)) ** degree)
    if kind == 3:
        one = prime_below(rng.randint(2, _root(size, 2)))
        return one * prime_below(size // one)
    product = 1
    while product * (factor := rng.choice([2, 2, 2, 3, 3, 5, 7, 11, 13])) <= size:
        product *= factor
    return product


def primes(ask: NumberRequest) -> list[int]:
    size = min(ask.size + 1, 4)
    return ask.among([_of_primes(_magnitude(ask), ask.rng) for _ in range(size)])


def multiples(ask: NumberRequest) -> list[int]:
    factor = ask.rng.choice([2, 3, 5, 10, 25, _magnitude(ask)])
    low, high = -(-ask.low // factor), ask.high // factor
    if low > high:
        return uniform(ask)
    return [factor * value for value in uniform(ask._replace(low=low, high=high))]


def related(ask: NumberRequest) -> list[int]:
    """Made from earlier values, so that two sides of a comparison meet."""
    rng, columns = ask.rng, [column for column in ask.earlier if column]
    if not columns:
        return uniform(ask)

    def make() -> int:
        column = rng.choice(columns)
        one, other = rng.choice(column), rng.choice(rng.choice(columns))
        factor, start = rng.randint(2, 5), rng.randrange(len(column))
        total = sum(column[start : start + rng.randint(1, _POOL)])
        made = [one, one, one + other, abs(one - other), one * factor, one // factor, one * other]
        return rng.choice([*made, total]) + rng.choice((0, 0, 0, -1, 1))

    return _pooled(ask, make)


def from_sources(ask: NumberRequest) -> list[int]:
    steps = ask.rng.choice([[0], [0], [-1], [1], [-1, 0, 1]])
    near = [constant + step for constant in ask.constants for step in steps]
    return ask.among(near + [-value for value in near])


def echo(ask: NumberRequest) -> list[int]:
    """An earlier column again, or nearly."""
    alike = [column for column in ask.earlier if len(column) == ask.size]
    if not alike:
        return related(ask)
    reach = ask.rng.choice([0, 1, 1, 3])
    noise = uniform(ask._replace(low=-reach, high=reach))
    return [value + step for value, step in zip(ask.rng.choice(alike), noise, strict=True)]


def outlier(ask: NumberRequest) -> list[int]:
    usual, odd = ask.rng.sample([ask.low, ask.low, ask.high, ask.one()], 2)
    values = [usual] * ask.size
    values[ask.rng.choice([0, -1, ask.rng.randrange(ask.size)])] = odd
    return values


def lopsided(ask: NumberRequest) -> list[int]:
    """A coin that mostly falls one way."""
    usual, share = ask.rng.choice([ask.low, ask.high]), ask.rng.choice([0.7, 0.9, 0.97])
    return [usual if ask.rng.random() < share else value for value in uniform(ask)]


def ramp(ask: NumberRequest) -> list[int]:
    """Even steps: of one, or as wide as fit."""
    room, steps = ask.high - ask.low, max(1, ask.size - 1)
    if room < steps or ask.rng.random() < 0.3:
        return [ask.low + room * turn // steps for turn in range(ask.size)]
    start = ask.rng.choice([ask.low, ask.low, ask.high - steps])
    return list(range(start, start + ask.size))


def walk(ask: NumberRequest) -> list[int]:
    reach = ask.rng.choice([1, 2, 10])
    steps = uniform(ask._replace(low=-reach, high=reach, size=ask.size - 1))
    return list(accumulate(steps, initial=ask.one()))


def mixed(ask: NumberRequest) -> list[int]:
    one, other = (NUMBERS(ask.rng)(ask) for _ in range(2))
    share, toss = ask.rng.choice([0.2, 0.5]), ask.rng.random
    return [a if toss() < share else b for a, b in zip(one, other, strict=True)]


# fmt: off
NUMBERS: Menu[Style] = Menu({
    uniform: 16, any_length: 3, near_top: 4, near_bottom: 3, window: 2, few: 2, ends: 3,
    highest: 2, lowest: 1, equal: 1, round_numbers: 4, primes: 2, multiples: 1, related: 4,
    echo: 1, outlier: 1, ramp: 1, walk: 1, lopsided: 2, mixed: 3,
})
# fmt: on
CORNERS: Menu[Style] = Menu({highest: 3, lowest: 2, near_top: 2, near_bottom: 2, ends: 1})
SIZES: Menu[Style] = Menu({uniform: 12, highest: 4, near_top: 1, lowest: 1, round_numbers: 1})


def as_drawn(values: list[int], rng: Random) -> list[int]:
    return values


def rising(values: list[int], rng: Random) -> list[int]:
    if len(values) < _LONG or max(max(values), -min(values)) >> 62:
        return sorted(values)
    import numpy

    return numpy.sort(values).tolist()  # type: ignore[no-any-return]


def falling(values: list[int], rng: Random) -> list[int]:
    return rising(values, rng)[::-1]


def nearly_sorted(values: list[int], rng: Random) -> list[int]:
    values = (falling if rng.random() < 0.3 else rising)(values, rng)
    one, other = rng.randrange(len(values)), rng.randrange(len(values))
    values[one], values[other] = values[other], values[one]
    return values


def mountain(values: list[int], rng: Random) -> list[int]:
    values = (falling if rng.random() < 0.3 else rising)(values, rng)
    return values[::2] + values[1::2][::-1]


def periodic(values: list[int], rng: Random) -> list[int]:
    return list(islice(cycle(values[: rng.randint(2, 4)]), len(values)))


def mirrored(values: list[int], rng: Random) -> list[int]:
    return values[: (len(values) + 1) // 2] + values[: len(values) // 2][::-1]


ARRANGEMENTS: Menu[Arrangement] = Menu(
    {as_drawn: 22, rising: 3, falling: 2, nearly_sorted: 1, mountain: 1, periodic: 1, mirrored: 1}
)
