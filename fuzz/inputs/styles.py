"""Styles fill a column with numbers, and arrangements reorder it. biases.py applies the two.

Faults show on values that uniform draws seldom give: the ends of a range, repeats, round numbers
and primes. Each style aims at one such kind. It may stray outside the range that it is asked for.

What a spec prints for a seed depends on every random call here, on their order, and on the order
and weights of the menus. Users keep seeds, so none of these may change. The chances within a style
are not critical: they only see to it that each of its variants turns up often.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate, cycle, islice
from random import Random
from typing import Generic, NamedTuple, TypeVar

from fuzz.inputs.special_numbers import made_of_primes, round_number

T = TypeVar("T")
_POOL_SIZE = 24
"""Values. A longer column of a costly style repeats so many, which bounds the time to make it."""
_NUMPY_LENGTH = 30_000
"""Values. From this length on, numpy's speed is worth the time that it takes to load."""
_NUMPY_BITS = 62
"""Numbers of up to this length fit numpy's 64-bit integers, and so do their differences."""
FEWEST_ARRANGED = 3
"""Values. A shorter column has no pattern that chance would not often give it."""


class NumberRequest(NamedTuple):
    """Asks for `size` numbers from `low` to `high`, both included."""

    low: int
    high: int
    size: int
    rng: Random
    earlier: Sequence[Sequence[int]] = ()
    """Columns that were drawn before."""
    constants: Sequence[int] = ()
    """Numbers worth trying, such as those in the programs' sources."""

    @property
    def nearest_zero(self) -> int:
        return max(self.low, min(self.high, 0))

    def random_value(self) -> int:
        return self.rng.randint(self.low, self.high)

    def among(self, pool: Sequence[int]) -> list[int]:
        """Draw from those values of the pool that are in range, or uniformly if none is."""
        inside = [value for value in pool if self.low <= value <= self.high]
        return self.rng.choices(inside, k=self.size) if inside else uniform(self)

    def within(self, low: int, high: int) -> list[int]:
        """Draw uniformly from the part of this range that lies in the request's."""
        return uniform(self._replace(low=max(low, self.low), high=min(high, self.high)))


Style = Callable[[NumberRequest], list[int]]
Arrangement = Callable[[list[int], Random], list[int]]


class Menu(Generic[T]):
    """Things to choose from, each with its weight. Calling the menu picks one."""

    def __init__(self, weights: dict[T, int]) -> None:
        self.items = list(weights)
        self._repeated = [item for item, weight in weights.items() for _ in range(weight)]

    def __call__(self, rng: Random) -> T:
        return self._repeated[int(rng.random() * len(self._repeated))]


def _fits_numpy(low: int, high: int) -> bool:
    return max(-low, high).bit_length() <= _NUMPY_BITS


def permutation(start: int, stop: int, rng: Random) -> list[int]:
    """The numbers of `range(start, stop)`, in random order."""
    if stop - start < _NUMPY_LENGTH or not _fits_numpy(start, stop):
        return rng.sample(range(start, stop), stop - start)
    import numpy  # slow to load, but several times quicker on so many

    order = numpy.random.RandomState(rng.getrandbits(32)).permutation(stop - start)
    return (order + start).tolist()  # type: ignore[no-any-return]


def shuffled(items: Sequence[T], rng: Random) -> list[T]:
    return rng.sample(items, len(items))


def uniform(request: NumberRequest) -> list[int]:
    low, width, random_bits = request.low, request.high - request.low + 1, request.rng.getrandbits
    bits = max(30, width.bit_length() + 2)  # The remainders are nearly uniform, which will do.
    return [low + random_bits(bits) % width for _ in range(request.size)]


def lowest(request: NumberRequest) -> list[int]:
    return [request.low] * request.size


def highest(request: NumberRequest) -> list[int]:
    return [request.high] * request.size


def equal(request: NumberRequest) -> list[int]:
    return [request.random_value()] * request.size


def eighths(request: NumberRequest) -> list[int]:
    """All equal, at some eighth of the range, which is the same point at any scale."""
    return [
        request.low + (request.high - request.low) * request.rng.randint(1, 7) // 8
    ] * request.size


def ends(request: NumberRequest) -> list[int]:
    """The two ends of the range, and sometimes their neighbours and zero."""
    near = [request.low + 1, request.high - 1, 0] if request.rng.random() < 0.5 else []
    return request.among([request.low, request.high, *near])


def mostly_highest(request: NumberRequest) -> list[int]:
    return request.among([request.high, request.high, request.high, request.low])


def _random_width(request: NumberRequest) -> int:
    return request.rng.choice(
        [1, 2, 3, 5, 10, 2 * request.size, (request.high - request.low) // 16 + 1]
    )


def near_top(request: NumberRequest) -> list[int]:
    return request.within(request.high - _random_width(request), request.high)


def near_bottom(request: NumberRequest) -> list[int]:
    """Close to zero, or to the low end."""
    middle, reach = (
        request.rng.choice([request.nearest_zero, request.nearest_zero, request.low]),
        _random_width(request),
    )
    return request.within(middle - reach, middle + reach)


def window(request: NumberRequest) -> list[int]:
    """Close to each other, anywhere in the range."""
    start = request.random_value()
    return request.within(start, start + _random_width(request))


def few(request: NumberRequest) -> list[int]:
    """Two to four values, repeated."""
    return request.among([request.random_value() for _ in range(request.rng.randint(2, 4))])


def _magnitude(request: NumberRequest) -> int:
    """A positive number whose length is uniform, or else nearly the greatest."""
    top, rng = max(2, request.high, -request.low), request.rng
    if rng.random() < 0.4:
        return rng.randint(top // 2, top)
    return rng.randint(1, min(top, 1 << rng.randint(1, top.bit_length())))


def _pooled(request: NumberRequest, make: Callable[[], int]) -> list[int]:
    """A long column repeats a few such values, as each takes some time to make."""
    pool = [make() for _ in range(min(request.size + 1, _POOL_SIZE))]
    return request.among(pool + [-value for value in pool] if request.low < 0 else pool)


def any_length(request: NumberRequest) -> list[int]:
    """Short numbers as well as long ones. A uniform draw is nearly always long."""
    return _pooled(request, lambda: _magnitude(request))


def round_numbers(request: NumberRequest) -> list[int]:
    """Round numbers and their neighbours."""
    rng, steps = request.rng, (0, 0, -1, -1, 1)
    return _pooled(request, lambda: round_number(_magnitude(request), rng) + rng.choice(steps))


def primes(request: NumberRequest) -> list[int]:
    size = min(request.size + 1, 4)
    return request.among([made_of_primes(_magnitude(request), request.rng) for _ in range(size)])


def multiples(request: NumberRequest) -> list[int]:
    factor = request.rng.choice([2, 3, 5, 10, 25, _magnitude(request)])
    low, high = -(-request.low // factor), request.high // factor
    if low > high:
        return uniform(request)
    return [factor * value for value in uniform(request._replace(low=low, high=high))]


def related(request: NumberRequest) -> list[int]:
    """Values made from earlier ones, so that the two sides of a comparison may be equal."""
    rng, columns = request.rng, [column for column in request.earlier if column]
    if not columns:
        return uniform(request)

    def make() -> int:
        column = rng.choice(columns)
        one, other = rng.choice(column), rng.choice(rng.choice(columns))
        factor, start = rng.randint(2, 5), rng.randrange(len(column))
        total = sum(column[start : start + rng.randint(1, _POOL_SIZE)])
        made = [one, one, one + other, abs(one - other), one * factor, one // factor, one * other]
        return rng.choice([*made, total]) + rng.choice((0, 0, 0, -1, 1))

    return _pooled(request, make)


def from_constants(request: NumberRequest) -> list[int]:
    return request.among(request.constants)


def from_sources(request: NumberRequest) -> list[int]:
    """The constants, their neighbours and their negatives."""
    steps = request.rng.choice([[0], [0], [-1], [1], [-1, 0, 1]])
    near = [constant + step for constant in request.constants for step in steps]
    return request.among(near + [-value for value in near])


def echo(request: NumberRequest) -> list[int]:
    """An earlier column again, or nearly."""
    alike = [column for column in request.earlier if len(column) == request.size]
    if not alike:
        return related(request)
    reach = request.rng.choice([0, 1, 1, 3])
    noise = uniform(request._replace(low=-reach, high=reach))
    return [value + step for value, step in zip(request.rng.choice(alike), noise, strict=True)]


def outlier(request: NumberRequest) -> list[int]:
    """All equal, except for one."""
    usual, odd = request.rng.sample(
        [request.low, request.low, request.high, request.random_value()], 2
    )
    values = [usual] * request.size
    values[request.rng.choice([0, -1, request.rng.randrange(request.size)])] = odd
    return values


def lopsided(request: NumberRequest) -> list[int]:
    """Mostly at one end of the range, and otherwise uniform."""
    usual, share = (
        request.rng.choice([request.low, request.high]),
        request.rng.choice([0.7, 0.9, 0.97]),
    )
    return [usual if request.rng.random() < share else value for value in uniform(request)]


def ramp(request: NumberRequest) -> list[int]:
    """Rising in even steps: of one, or as wide as fit."""
    width, steps = request.high - request.low, max(1, request.size - 1)
    if width < steps or request.rng.random() < 0.3:
        return [request.low + width * turn // steps for turn in range(request.size)]
    start = request.rng.choice([request.low, request.low, request.high - steps])
    return list(range(start, start + request.size))


def walk(request: NumberRequest) -> list[int]:
    """A random walk with small steps."""
    reach = request.rng.choice([1, 2, 10])
    steps = uniform(request._replace(low=-reach, high=reach, size=request.size - 1))
    return list(accumulate(steps, initial=request.random_value()))


def mixed(request: NumberRequest) -> list[int]:
    """Each value comes from one of two styles."""
    one, other = (NUMBERS(request.rng)(request) for _ in range(2))
    share, random = request.rng.choice([0.2, 0.5]), request.rng.random
    return [a if random() < share else b for a, b in zip(one, other, strict=True)]


# fmt: off
NUMBERS: Menu[Style] = Menu({
    uniform: 16, any_length: 3, near_top: 4, near_bottom: 3, window: 2, few: 2, ends: 3,
    highest: 2, lowest: 1, equal: 1, round_numbers: 4, primes: 2, multiples: 1, related: 4,
    echo: 1, outlier: 1, ramp: 1, walk: 1, lopsided: 2, mixed: 3,
})
# fmt: on
"""For any column. A quarter stay uniform, and the rest share out the special values."""
CORNERS: Menu[Style] = Menu({highest: 3, lowest: 2, near_top: 2, near_bottom: 2, ends: 1})
"""For the ends of a range, where overflows and off-by-one errors show."""
SIZES: Menu[Style] = Menu({uniform: 12, highest: 4, near_top: 1, lowest: 1, round_numbers: 1})
"""For a number that says how many items there are."""


def as_drawn(values: list[int], rng: Random) -> list[int]:
    return values


def rising(values: list[int], rng: Random) -> list[int]:
    if len(values) < _NUMPY_LENGTH or not _fits_numpy(min(values), max(values)):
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
    """Rising and then falling, or the other way round."""
    values = (falling if rng.random() < 0.3 else rising)(values, rng)
    return values[::2] + values[1::2][::-1]


def periodic(values: list[int], rng: Random) -> list[int]:
    return list(islice(cycle(values[: rng.randint(2, 4)]), len(values)))


def mirrored(values: list[int], rng: Random) -> list[int]:
    return values[: (len(values) + 1) // 2] + values[: len(values) // 2][::-1]


ARRANGEMENTS: Menu[Arrangement] = Menu(
    {as_drawn: 22, rising: 3, falling: 2, nearly_sorted: 1, mountain: 1, periodic: 1, mirrored: 1}
)
"""Two in three columns stay as drawn, since a pattern can also hide a fault."""


def any_arrangement(values: list[int], rng: Random) -> list[int]:
    return ARRANGEMENTS(rng)(values, rng) if len(values) >= FEWEST_ARRANGED else values
