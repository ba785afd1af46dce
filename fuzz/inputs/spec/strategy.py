"""A spec as a Hypothesis strategy."""

from hypothesis import reject
from hypothesis import strategies as st

from fuzz.inputs.spec.draw_request import DrawRequest, SizeMode
from fuzz.inputs.spec.drawing import draw
from fuzz.inputs.spec.model import DeadEnd
from fuzz.inputs.spec.programs import SpecText
from fuzz.inputs.tape import Tape

# The cap on sizes where Hypothesis chooses each value. It is slow on long examples.
_LARGEST_SIZE = 12
# The cap where the styles fill the input, which costs Hypothesis no choices.
_LARGEST_STYLED_SIZE = 48
# Values that Hypothesis chooses in one example, whose buffer is limited. The seed draws the rest.
_MOST_CHOICES = 300


@st.composite
def inputs_of(choose: st.DrawFn, spec: SpecText) -> str:
    return (_styled if choose(st.booleans()) else _chosen)(choose, spec)


def _styled(choose: st.DrawFn, spec: SpecText) -> str:
    """An input as a hunt draws it, with primes, chains and so on. Only its caps can shrink."""
    caps = tuple(
        choose(st.integers(0, min(each.span, _LARGEST_STYLED_SIZE) if each.is_size else each.span))
        for each in spec.plan.dimensions
    )
    try:
        return draw(
            spec.plan, choose(st.integers(0)), DrawRequest(SizeMode.ANY, caps)
        ).input.decode()
    except DeadEnd:
        reject()


def _chosen(choose: st.DrawFn, spec: SpecText) -> str:
    """Hypothesis chooses each value, one name after another, so it can shrink them all."""
    plan, tape = spec.plan, Tape()
    caps = tuple(_LARGEST_SIZE if each.is_size else each.span for each in plan.dimensions)
    seed = choose(st.integers(0, 9))
    try:
        drawn = draw(plan, seed, DrawRequest(SizeMode.ANY, caps), tape)
        for site, step in enumerate(plan.steps, 1):
            trace, column = drawn.trace or Tape(), drawn.values.columns[step.name]
            tape = Tape(tape.sites[:], tape.bounds[:], tape.values[:])
            for turn, place in enumerate(trace.places.get(site, [])[: _MOST_CHOICES - len(tape)]):
                # Counted from its true lower bound, a number shrinks toward 0.
                low = 0 if step.name.length else column[turn] - trace.values[place]
                value = choose(st.integers(low, low + trace.bounds[place] - 1))
                tape.extend(site, trace.bounds[place], [value - low])
            drawn = draw(plan, seed, DrawRequest(SizeMode.ANY, caps), tape)
    except DeadEnd:
        reject()
    return drawn.input.decode()
