"""Make a column keep `K divides N` or `P is prime`, by working out the values that do.

The search in repair.py only tries nearby values, which cannot reach a multiple of a large number.
It still serves `N is a multiple of K` for plain seeds, because users have stored those.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

from fuzz.inputs.primes import is_prime
from fuzz.inputs.spec.bound_propagation import Step
from fuzz.inputs.spec.fitting import Lattice, Window
from fuzz.inputs.spec.model import Range
from fuzz.inputs.spec.values import Frame, Values, broken

# Trial division stops here, and what is left counts as one factor. That finds every divisor of a
# number up to 10^6, such as a count, and enough of a larger one's in little time.
_LARGEST_TRIAL_FACTOR = 1000


def fit_divisions(step: Step, values: Values, window: Window, is_plain_seed: bool) -> None:
    """Move each value that breaks such a rule to a multiple, or a divisor, within its window."""
    name, lattice = step.name, Lattice.of(step)
    if lattice != Lattice(1, 0, ()):  # The window is then not in values.
        return
    column = values.columns[name]
    for rule in step.repairs:
        division = rule.division or (() if is_plain_seed else rule.exact_division)
        if not division or rule.axis is not name.axis:
            continue
        divisor, multiple = division
        own, other = (multiple, divisor) if name in multiple.names() else (divisor, multiple)
        solved = own.solved(name)  # R - L, for example, is 1 * R plus the rest, -L.
        if not solved or solved[0].constant not in (1, -1):
            continue
        sign, rest = 1 if solved[0].constant == 1 else -1, solved[1]
        if name in (*rest.names(), *other.names()) or not (turns := broken(values, rule)):
            continue
        frame = Frame(values, name.axis, turns)
        choose = _near_multiple if own is multiple else _some_divisor
        givens, offsets = frame.listed(frame(other)), frame.listed(frame(rest))
        for turn, given, offset in zip(turns, givens, offsets, strict=True):
            allowed = Range(*sorted(sign * end + offset for end in window.at(turn)))
            chosen = choose(sign * column[turn] + offset, abs(given), allowed)
            column[turn] = sign * (chosen - offset)


def fit_primes(step: Step, values: Values, window: Window) -> None:
    """Move each value that must be prime to the prime below it, or else to the one above.

    This is for a large column, on which the search in repair.py would run out of tries.
    """
    name, column = step.name, values.columns[step.name]
    if Lattice.of(step) != Lattice(1, 0, ()):
        return
    for rule in step.repairs:
        if rule.prime is name and rule.axis is name.axis:
            for turn in broken(values, rule):
                column[turn] = _near_prime(column[turn], *window.at(turn))


@lru_cache(maxsize=1024)
def _near_prime(value: int, low: int, high: int) -> int:
    below, above = range(value, max(low, 2) - 1, -1), range(max(value, 2), high + 1)
    return next(filter(is_prime, chain(below, above)), value)


def _near_multiple(value: int, divisor: int, allowed: Range) -> int:
    """The multiple below or above. Zero comes last, as another rule often forbids it."""
    below = value - value % divisor if divisor else 0
    multiples = sorted((below, below + divisor), key=lambda each: each == 0)
    return next((each for each in multiples if allowed.low <= each <= allowed.high), value)


def _some_divisor(value: int, multiple: int, allowed: Range) -> int:
    """The value picks one of the divisors. The nearest would nearly always be among the largest."""
    divisors = _divisors(multiple)
    start, stop = bisect_left(divisors, allowed.low), bisect_right(divisors, allowed.high)
    return divisors[start + value % (stop - start)] if start < stop else value


@lru_cache(maxsize=64)
def _divisors(number: int) -> Sequence[int]:
    divisors = [1]
    for factor in range(2, _LARGEST_TRIAL_FACTOR + 1):
        if factor * factor > number:
            break
        latest = divisors
        while number % factor == 0:
            number //= factor
            latest = [each * factor for each in latest]
            divisors = divisors + latest
    return sorted({*divisors, *(each * number for each in divisors)})
