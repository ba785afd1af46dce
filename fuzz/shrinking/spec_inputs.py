"""A spec knows every legal input, so it can offer smaller ones wherever a failure came from."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from fuzz.execute.workers.pool import Pool
from fuzz.inputs.generator import Drawn
from fuzz.inputs.spec.checking import validated
from fuzz.inputs.spec.draw_request import DrawRequest, SizeCaps, SizeMode, random_caps
from fuzz.inputs.spec.generation_plan import GenerationPlan
from fuzz.inputs.spec.programs import plan_of, spec_case
from fuzz.inputs.spec.reading import Invalid
from fuzz.inputs.supply import inputs_made
from fuzz.inputs.tape import Tape
from fuzz.model.cases import Case, Recipe
from fuzz.model.programs import Program
from fuzz.shrinking.draw_editor import DrawEditor
from fuzz.shrinking.gate import Gate, any_input
from fuzz.shrinking.restarts import Candidates

_LARGEST_SIZE = 12
"""Items beyond the fewest. Larger random inputs seldom beat what removing items reaches."""
_INPUTS_A_WORKER = 100
"""In one batch. Fewer would spend more of the time on messages, and more would overrun it."""


def spec_editor(
    gate: Gate, spec: Program, redraw: Callable[[list[Recipe]], list[Drawn | None]]
) -> DrawEditor:
    """An editor whose tapes reach every input of the spec. Each step of the plan is a site."""
    plan = plan_of(spec)
    request = DrawRequest(SizeMode.ANY, tuple(each.span for each in plan.dimensions))
    editor = DrawEditor(gate, Recipe(spec, 1, b"", request.arguments), redraw, any_input)
    editor.tape, editor.sites = Tape(), set(range(1, len(plan.steps) + 1))
    editor.size_sites = {site for site, step in enumerate(plan.steps, 1) if step.name in plan.sizes}
    return editor


def fresh_spec_inputs(gate: Gate, spec: Program, pool: Pool) -> Candidates:
    """Inputs with sizes up to the best one's. Every second one keeps its values small too."""
    plan, rng = plan_of(spec), Random(len(gate.input))

    def recipe(limits: SizeCaps) -> Case:
        caps = random_caps(plan.dimensions, rng.randint(1, _LARGEST_SIZE), limits, rng)
        return spec_case(spec, rng.getrandbits(48), DrawRequest(SizeMode.ANY, caps))

    def batches() -> Iterator[list[Case]]:
        try:
            limits = _limits(plan, gate.input)
        except Invalid:  # The failure came from elsewhere, and the spec cannot measure it.
            return
        futures = []
        for _ in range(pool.size):
            recipes = [recipe(limits[turn % 2]) for turn in range(_INPUTS_A_WORKER)]
            futures.append(pool.submit(partial(inputs_made, recipes)))
        made = (case for future in futures for case in future.result())
        yield [case._replace(uncompared=gate.best.case.uncompared) for case in made]

    return Candidates(batches)


def _limits(plan: GenerationPlan, data: bytes) -> tuple[SizeCaps, SizeCaps]:
    """Two caps at this input's sizes: with any values, and with values up to twice its own."""
    columns = validated(plan.spec, data).columns
    any_values, small_values = [], []
    for dimension in plan.dimensions:
        reached = max(map(abs, columns[dimension.name]), default=0)
        highest = reached if dimension.is_size else 2 * reached
        cap = max(0, min(dimension.span, highest - dimension.start))
        any_values.append(cap if dimension.is_size else dimension.span)
        small_values.append(cap)
    return tuple(any_values), tuple(small_values)
