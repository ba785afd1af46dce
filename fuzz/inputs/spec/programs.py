"""A spec as a generator, like those that users write."""

import marshal
import time
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from fuzz.execute.local_files import digest
from fuzz.inputs.saved_readings import saved_or_read
from fuzz.inputs.spec.draw_request import DrawRequest, SizeMode
from fuzz.inputs.spec.drawing import draw
from fuzz.inputs.spec.generation_plan import GenerationPlan, generation_plan
from fuzz.inputs.spec.model import DeadEnd, SpecError
from fuzz.inputs.spec.special_patterns import pattern_of
from fuzz.inputs.tape import OPENING, Tape, trace_of
from fuzz.model.cases import Case, Recipe, ValidatedBy
from fuzz.model.errors import DuipaiError
from fuzz.model.limits import Limits
from fuzz.model.programs import Kind, Program, Role
from fuzz.model.records import record
from fuzz.model.runs import SLICE_SECONDS, Request, Run, Runner

# Seeds that are tried before a spec is said to allow no input. One can fail by bad luck.
_TRIAL_SEEDS = 12
# Seconds after which no further seed is tried, as the user is waiting for the command to start.
_TRIAL_SECONDS = 1.0
# The cap on a sample's sizes, which keeps it short enough to check by hand.
_SAMPLE_SIZE = 6
# The cap on a sample's values, which keeps them to about one digit.
_SAMPLE_VALUE = 9
# Characters of a spec's line that an error quotes.
_MOST_QUOTED = 200


@lru_cache(maxsize=32)
def _plan_of_text(text: str) -> GenerationPlan:
    return saved_or_read(_read_spec, text)


def _read_spec(text: str) -> GenerationPlan:
    from fuzz.inputs.spec.parsing import parse  # It is slow to load, and a saved plan needs none.

    return generation_plan(parse(text))


@record
class SpecText:
    """A spec as it is sent to workers. Only the text travels, as they can find its plan."""

    text: str

    @classmethod
    def checked(cls, text: str, name: str) -> "SpecText":
        """Raises DuipaiError unless the text parses and an input can be drawn from it."""
        try:
            _try_drawing(_plan_of_text(text))
        except SpecError as error:
            faults = (_with_its_line(each, text, name) for each in (error, *error.others))
            raise DuipaiError("\n".join(faults)) from None
        return cls(text)

    @property
    def plan(self) -> GenerationPlan:
        return _plan_of_text(self.text)

    def open(self) -> Runner:
        return _SpecGenerator(self.plan)


def _with_its_line(error: SpecError, text: str, name: str) -> str:
    from fuzz.inputs.spec.normalize import lines_of  # It is a part of the parser.

    quoted = [line.text[:_MOST_QUOTED] for line in lines_of(text) if line.number == error.line]
    place = f"{name}, line {error.line}" if quoted else name
    return "\n  ".join([f"{place}: {error}", *quoted])


def _try_drawing(plan: GenerationPlan) -> None:
    deadline = time.monotonic() + _TRIAL_SECONDS
    for seed in range(1, _TRIAL_SEEDS + 1):
        try:
            draw(plan, seed, DrawRequest())
            return
        except DeadEnd as error:
            if seed == _TRIAL_SEEDS or time.monotonic() > deadline:
                advice = "If it is right, start it with # and give a --validator for it"
                raise SpecError(
                    f"no input seems to keep all the constraints: {error}. {advice}", error.line
                ) from None


def spec_program(name: str, path: Path, spec: SpecText) -> Program:
    """The spec that was read from this file, as a generator."""
    return Program(
        name,
        Role.GENERATOR,
        Kind.BUILTIN,
        limits=Limits().helper_limits(),
        sources=(str(path),),
        digest=digest([path]),
        builtin=spec,
    )


def plan_of(program: Program) -> GenerationPlan:
    assert isinstance(program.builtin, SpecText)
    return program.builtin.plan


def spec_case(spec: Program, seed: int, request: DrawRequest | None = None) -> Case:
    """A case to be drawn from the spec. With no request, it is what `gen --seeds` prints."""
    recipe = Recipe(spec, seed, b"", request.arguments if request else ())
    origin = f"an input made from {spec.name}" + ("" if request else f" with seed {seed}")
    return Case(origin, None, None, recipe, ValidatedBy.GENERATOR)


def largest_recipe(spec: Program, size: int | None = None) -> Recipe:
    """The recipe of the largest input, with its sizes capped at `size` if that is given."""
    dimensions = plan_of(spec).dimensions
    caps = (
        tuple(min(each.span, size) if each.is_size else each.span for each in dimensions)
        if size
        else None
    )
    is_whole = caps == tuple(each.span for each in dimensions)
    return Recipe(spec, 1, b"", DrawRequest(SizeMode.LARGEST, None if is_whole else caps).arguments)


def largest_case(spec: Program, seed: int, uncompared: bool = False) -> Case:
    """The case that `gen --largest` prints for this seed."""
    pattern = pattern_of(plan_of(spec), seed)
    words = pattern.words if pattern else f"random mix number {seed}"
    origin = f"a large input made from {spec.name} ({words})"
    return spec_case(spec, seed, DrawRequest(SizeMode.LARGEST))._replace(
        origin=origin, uncompared=uncompared
    )


class _SpecGenerator(Runner):
    """Draws inputs in this process, behind the interface of a generator that is run."""

    def __init__(self, plan: GenerationPlan) -> None:
        self._plan = plan

    def run(self, requests: Sequence[Request]) -> list[Run]:
        runs, deadline = [], time.monotonic() + SLICE_SECONDS
        for request in requests:
            runs.append(self._one(request))
            if time.monotonic() > deadline:
                break
        return runs

    def _one(self, request: Request) -> Run:
        started = time.thread_time()
        tape = Tape.decode(request.input[len(OPENING) :]) if request.input else None
        try:
            drawn = draw(self._plan, int(request.seed), DrawRequest.read(request.arguments), tape)
        except DeadEnd as error:
            return Run(b"", missing=f"gave no input (line {error.line}: {error})")
        trace = b"" if drawn.trace is None else trace_of(drawn.trace)
        seconds = time.thread_time() - started
        return Run(drawn.input, trace, seconds=seconds, collected=marshal.dumps(drawn.extent))


def sample_case(spec: Program, seed: int) -> Case:
    """A small case, which any reference can answer."""
    caps = tuple(
        _SAMPLE_SIZE if each.is_size else _SAMPLE_VALUE for each in plan_of(spec).dimensions
    )
    return spec_case(spec, seed, DrawRequest(SizeMode.ANY, caps))
