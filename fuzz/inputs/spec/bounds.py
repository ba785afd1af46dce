"""Which of a spec's bounds an input reaches, and inputs that reach them all."""

import contextlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fuzz.inputs.formula import Formula, Name
from fuzz.inputs.spec.checking import validated
from fuzz.inputs.spec.draw_request import MAX_TEST_PATTERNS, DrawRequest, SizeMode
from fuzz.inputs.spec.drawing import draw
from fuzz.inputs.spec.model import Condition, DeadEnd, Spec
from fuzz.inputs.spec.programs import largest_case, plan_of
from fuzz.inputs.spec.ranges import split
from fuzz.inputs.spec.reach import number
from fuzz.inputs.spec.reading import Invalid
from fuzz.inputs.spec.values import Frame, Values
from fuzz.model.cases import Case
from fuzz.model.programs import Program

_SMALL_SIZE, _SMALL_SEEDS, _MORE_SHAPES, _MOST_NAMED = 8, 300, 5, 3


class StatedBound(NamedTuple):
    words: str
    rule: Condition
    slack: Formula
    """0 where it is reached."""


def _bounds(spec: Spec) -> Iterator[StatedBound]:
    """|x| <= 9 is two bounds, and so is M <= min(N, 9)."""
    for rule in (rule for rule in spec.conditions if rule.bound):
        parts = list(split(rule.claim.formula))
        for part in parts:
            words, names = rule.bound, part.names()
            if len(names) == 1 and (len(parts) > 1 or names[0].text not in words):
                words += _where(names[0], part)
            yield StatedBound(words, rule, part)


def _where(name: Name, slack: Formula) -> str:
    slope, rest = (each.constant for each in slack.solved(name) or (slack, slack))
    if not slope or rest is None or name.places:
        return ""
    value = int(-rest // slope)
    return f" (at {name.text} = {'-' * (value < 0)}{number(abs(value))})"


def _reached(spec: Spec, values: Values) -> set[str]:
    found = set()
    for words, rule, slack in _bounds(spec):
        frame = Frame(values, rule.axis)
        slacks = frame.listed(frame(slack)) if frame.turns else []
        if any(not each and turn not in frame.missing for turn, each in enumerate(slacks)):
            found.add(words)
    return found


def unreached(program: Program, inputs: Iterable[bytes]) -> list[str]:
    spec, found = plan_of(program).spec, set[str]()
    for data in inputs:
        with contextlib.suppress(Invalid):
            found |= _reached(spec, validated(spec, data))
    return list(dict.fromkeys(bound.words for bound in _bounds(spec) if bound.words not in found))


def boundary_cases(program: Program) -> Iterator[Case]:
    """The smallest input, small ones on the bounds, each shape at full size, then what is left."""
    plan = plan_of(program)
    spec, order = plan.spec, [bound.words for bound in _bounds(plan.spec)]
    small = tuple(_SMALL_SIZE if each.is_size else each.span for each in plan.dimensions)

    def drawn(seeds: range, request: DrawRequest) -> dict[bytes, set[str]]:
        found = {}
        for seed in seeds:
            with contextlib.suppress(DeadEnd):
                drawing = draw(plan, seed, request)
                found[drawing.input] = _reached(spec, drawing.values)
        return found

    def covering(inputs: dict[bytes, set[str]]) -> Iterator[Case]:
        while inputs and (best := max(inputs, key=lambda d: (len(inputs[d] & left), -len(d)))):
            if not (new := sorted(inputs[best] & left, key=order.index)):
                return
            left.difference_update(new)
            more = f" and {len(new) - _MOST_NAMED} more" * (len(new) > _MOST_NAMED)
            yield Case(f"on the bound(s) {', '.join(new[:_MOST_NAMED])}{more}", best)

    left, tiny = set(order), drawn(range(1, 20), DrawRequest(SizeMode.ANY, (0,) * len(small)))
    for data in sorted(tiny, key=lambda data: (len(data), data))[:1]:
        left -= tiny[data]
        yield Case("the smallest input", data)
    yield from covering(drawn(range(1, _SMALL_SEEDS), DrawRequest(SizeMode.ANY, small)))
    for seed in range(1, len(MAX_TEST_PATTERNS) + 1):
        for data, reached in drawn(range(seed, seed + 1), DrawRequest(SizeMode.LARGEST)).items():
            left -= reached
            yield Case(largest_case(program, seed).origin, data)
    more = range(len(MAX_TEST_PATTERNS) + 1, len(MAX_TEST_PATTERNS) + 1 + _MORE_SHAPES * bool(left))
    yield from covering(drawn(more, DrawRequest(SizeMode.LARGEST)))
