"""Bring a column of numbers within its bounds, its order, its totals and its distinctness.

Each function leaves a column that already fits as it is, so a recorded column replays exactly.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import groupby, islice
from typing import NamedTuple

from fuzz.inputs.spec.bound_propagation import LinearBound, Step
from fuzz.inputs.spec.model import DeadEnd, Distinct, Range
from fuzz.inputs.spec.values import Frame, Value, Values, applied, covered, each, least, most


class Window(NamedTuple):
    """The least and the largest value that a column may have at each turn."""

    low: Value
    high: Value

    def part(self, start: int, stop: int) -> "Window":
        return Window(*(end[start:stop] if isinstance(end, list) else end for end in self))

    def picked(self, turns: list[int]) -> "Window":
        return Window(*([end[t] for t in turns] if isinstance(end, list) else end for end in self))

    def at(self, turn: int) -> Range:
        return Range(*(end[turn] if isinstance(end, list) else end for end in self))

    def listed(self, size: int) -> tuple[list[int], list[int]]:
        return list(islice(each(self.low), size)), list(islice(each(self.high), size))

    def near_zero(self, reach: int) -> "Window":
        """The part that lies within `reach` of the window's value nearest to zero."""
        if type(self.low) is int and self.low >= 0:
            return Window(self.low, applied(min, self.high, self.low + reach))
        nearest = applied(max, self.low, applied(min, self.high, 0))
        return Window(
            applied(lambda low, middle: max(low, middle - reach), self.low, nearest),
            applied(lambda high, middle: min(high, middle + reach), self.high, nearest),
        )


class Lattice(NamedTuple):
    """The values that a name can take, numbered in order. A column is drawn as such numbers."""

    stride: int
    remainder: int
    choices: tuple[int, ...]

    @classmethod
    def of(cls, step: Step) -> "Lattice":
        choices = step.name.choices
        has_gaps = choices and choices[-1] - choices[0] >= len(choices)
        return cls(*step.stride, choices if has_gaps else ())

    def window(self, window: Window) -> Window:
        stride, remainder, choices = self
        if choices:
            low = applied(lambda value: bisect_left(choices, value), window.low)
            return Window(low, applied(lambda value: bisect_right(choices, value) - 1, window.high))
        if stride == 1:
            return window
        low = applied(lambda value: -((remainder - value) // stride), window.low)
        return Window(low, applied(lambda value: (value - remainder) // stride, window.high))

    def gap(self, gap: int) -> int:
        """A least difference between values, as one between their numbers."""
        return min(1, gap) if self.choices else -(-gap // self.stride)

    def values(self, numbers: list[int]) -> list[int]:
        if self.choices:
            return [self.choices[number] for number in numbers]
        return numbers if self.stride == 1 else [n * self.stride + self.remainder for n in numbers]

    def numbers(self, values: list[int]) -> list[int]:
        if self.choices:
            return [bisect_left(self.choices, value) for value in values]
        return values if self.stride == 1 else [(v - self.remainder) // self.stride for v in values]


def window_of(step: Step, values: Values, whole: Range) -> Window:
    """The name's bounds at each turn, given the names that have been drawn."""
    low: Value = whole.low
    high: Value = whole.high
    for bound in step.lows:
        low = _tightened(low, bound, step, values, 1)
    for bound in step.highs:
        high = _tightened(high, bound, step, values, -1)
    return Window(low, high)


def _tightened(end: Value, bound: LinearBound, step: Step, values: Values, sign: int) -> Value:
    """A window's end, tightened by one bound. `sign` is 1 at the low end and -1 at the high."""
    if bound.is_fixed:  # The name's range holds that already.
        return end
    frame = Frame(values, step.name.axis)
    slope, rest = frame(bound.slope), frame(bound.rest)
    pick = max if sign > 0 else min
    if slope == sign:
        new = applied(pick, end, applied(int.__neg__, rest) if sign > 0 else rest)
    else:
        new = applied(lambda e, a, b: pick(e, -sign * (b // abs(a))) if a else e, end, slope, rest)
    if not bound.exceptions and not frame.missing:
        return new
    applies = set(frame.turns).intersection(*map(frame.failing, bound.exceptions)) - frame.missing
    pairs = zip(frame.turns, each(end), each(new), strict=False)
    return [tight if turn in applies else old for turn, old, tight in pairs]


def inside(numbers: list[int], window: Window, wrap: bool) -> list[int]:
    """The numbers, with each that is outside the window moved to its nearer end or wrapped."""
    if most(window.low) <= min(numbers) and max(numbers) <= least(window.high):
        return numbers
    rows = zip(numbers, each(window.low), each(window.high), strict=False)
    if wrap:
        return [low + (n - low) % (high - low + 1) for n, low, high in rows]
    return [low if n < low else high if n > high else n for n, low, high in rows]


def fit(
    numbers: list[int], step: Step, values: Values, window: Window, unique: Distinct | None
) -> None:
    """Change the numbers in place to keep their sums, then their distinctness, then their order.

    Each of these may spoil the one before. The final check then finds it.
    """
    name, lattice = step.name, Lattice.of(step)
    if not lattice.choices:
        _fit_totals(numbers, step, values, window)
    if unique:
        others = [other for other in unique.names if other in values.columns and other is not name]
        for turn, (start, stop) in enumerate(values.spans(name.axis, unique.scope)):
            taken = []
            for other in others:
                at = values.starts(other.axis, unique.scope)
                taken += lattice.numbers(values.columns[other][at[turn] : at[turn + 1]])
            numbers[start:stop] = _distinct(numbers[start:stop], window.part(start, stop), taken)
    _fit_distinct_parts(numbers, step, values, window)
    _fit_sorted_parts(numbers, step, values, window)
    if step.gap is not None and name.axis.parent:
        gap = lattice.gap(step.gap)
        for start, stop in values.spans(name.axis, name.axis.parent):
            if part := numbers[start:stop]:
                numbers[start:stop] = _in_order(part, window.part(start, stop), gap, step.falling)


def _fit_distinct_parts(numbers: list[int], step: Step, values: Values, window: Window) -> None:
    for rule in step.distinct_parts:
        part = covered(values, step.name.axis, rule.exceptions)
        for start, stop in values.spans(step.name.axis, rule.scope):
            turns = [turn for turn in range(start, stop) if turn in part]
            fitted = _distinct([numbers[turn] for turn in turns], window.picked(turns), ())
            for turn, number in zip(turns, fitted, strict=True):
                numbers[turn] = number


def _fit_sorted_parts(numbers: list[int], step: Step, values: Values, window: Window) -> None:
    axis = step.name.axis
    for gap, falling, exceptions in step.sorted_parts:
        assert axis.parent
        # The turns that must be in order with the one before. An array's first has none before it.
        linked = covered(values, axis, exceptions).difference(values.starts(axis, axis.parent))
        for is_linked, run in groupby(range(len(numbers)), linked.__contains__):
            if is_linked:
                turns = list(run)
                start, stop = turns[0] - 1, turns[-1] + 1
                numbers[start:stop] = _in_order(
                    numbers[start:stop],
                    window.part(start, stop),
                    Lattice.of(step).gap(gap),
                    falling,
                )


def _fit_totals(numbers: list[int], step: Step, values: Values, window: Window) -> None:
    """Each bound on a sum reads slope * sum + rest >= 0. A sum that breaks it moves onto it."""
    lattice = Lattice.of(step)
    for total, bound in step.totals:
        slope, rests = int(bound.slope.terms[0][1]), each(Frame(values, total.scope)(bound.rest))
        spans = values.spans(step.name.axis, total.scope)
        for rest, (start, stop) in zip(rests, spans, strict=False):
            rest += slope * lattice.remainder * (stop - start)
            factor, part = slope * lattice.stride, numbers[start:stop]
            if factor * sum(part) + rest >= 0:
                continue
            lows, highs = window.part(start, stop).listed(len(part))
            if factor > 0:
                numbers[start:stop] = _summing_to(part, highs, -(rest // factor))
            else:
                numbers[start:stop] = _summing_to(part, lows, rest // -factor)


def _in_order(numbers: list[int], window: Window, gap: int, falling: bool) -> list[int]:
    """The numbers sorted, and pushed up and then down until they are `gap` apart in the window."""
    numbers, (lows, highs) = sorted(numbers), window.listed(len(numbers))
    if falling:
        lows, highs = lows[::-1], highs[::-1]
    floor = lows[0]
    for place, number in enumerate(numbers):
        numbers[place] = max(number, floor, lows[place])
        floor = numbers[place] + gap
    ceiling = highs[-1]
    for place in reversed(range(len(numbers))):
        numbers[place] = min(numbers[place], ceiling, highs[place])
        ceiling = numbers[place] - gap
    if numbers[0] < lows[0]:
        raise DeadEnd("there is no room for that order")
    return numbers[::-1] if falling else numbers


def _distinct(numbers: list[int], window: Window, taken: Iterable[int]) -> list[int]:
    """A number that is taken moves up to the next free one, or else starts from the lowest."""
    next_to_try = {number: number + 1 for number in taken}
    if len(set(numbers)) == len(numbers) and next_to_try.keys().isdisjoint(numbers):
        return numbers

    def free(number: int) -> int:
        passed = []
        while number in next_to_try:
            passed.append(number)
            number = next_to_try[number]
        for visited in passed:
            next_to_try[visited] = number
        return number

    result = []
    for number, low, high in zip(numbers, each(window.low), each(window.high), strict=False):
        number = free(number)
        if number > high and (number := free(low)) > high:
            raise DeadEnd("there are too few values for all to be distinct")
        next_to_try[number] = number + 1
        result.append(number)
    return result


def _summing_to(numbers: list[int], ends: list[int], total: int) -> list[int]:
    """Move each number toward its end, in proportion, until their sum is exactly the total."""
    excess, allowed = sum(numbers) - sum(ends), total - sum(ends)
    if not excess or allowed * excess < 0:
        raise DeadEnd("there is no room for that sum")
    result, passed, given = [], 0, 0
    for number, end in zip(numbers, ends, strict=True):
        passed += number - end
        result.append(end + passed * allowed // excess - given)
        given += result[-1] - end
    return result
