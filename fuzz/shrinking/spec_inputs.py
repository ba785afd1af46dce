"""A spec knows every legal input, so it can offer smaller ones wherever a failure came from."""

import contextlib
from collections.abc import Callable, Iterator
from itertools import count
from random import Random

from fuzz.inputs.generator import Drawn
from fuzz.inputs.spec.checking import validated
from fuzz.inputs.spec.draw_request import DrawRequest, SizeMode, random_caps
from fuzz.inputs.spec.programs import plan_of, spec_case
from fuzz.inputs.spec.reading import Invalid
from fuzz.inputs.tape import Tape
from fuzz.model.cases import Case, Recipe
from fuzz.model.programs import Program
from fuzz.shrinking.draw_editor import DrawEditor
from fuzz.shrinking.gate import Gate

_LARGEST_SIZE = 12


def whole_space(
    gate: Gate, spec: Program, follow: Callable[[list[Recipe]], list[Drawn | None]]
) -> DrawEditor:
    """Its tapes reach every input of the spec."""
    plan = plan_of(spec)
    request = DrawRequest(SizeMode.ANY, tuple(each.span for each in plan.dimensions))
    run = DrawEditor(gate, Recipe(spec, 1, b"", request.arguments), follow, lambda data: True)
    run.tape, run.sites = Tape(), set(range(1, len(plan.steps) + 1))
    run.size_sites = {site for site, step in enumerate(plan.steps, 1) if step.name in plan.sizes}
    return run


def smaller_cases(spec: Program, data: bytes, rng: Random) -> Iterator[Case]:
    """Recipes for inputs with sizes up to this one's, and with its values' length or any."""
    plan = plan_of(spec)
    with contextlib.suppress(Invalid):
        columns = validated(plan.spec, data).columns
        reached = [max(map(abs, columns[each.name]), default=0) for each in plan.dimensions]
        for turn in count():
            size_limits = tuple(
                max(0, min(each.span, most + (not each.is_size) * most - each.start))
                if each.is_size or turn % 2
                else each.span
                for each, most in zip(plan.dimensions, reached, strict=True)
            )
            caps = random_caps(plan.dimensions, rng.randint(1, _LARGEST_SIZE), size_limits, rng)
            yield spec_case(spec, rng.getrandbits(48), DrawRequest(SizeMode.ANY, caps))
