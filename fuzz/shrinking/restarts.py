"""Look for a smaller failure that no step from the best one leads to."""

import time
from collections.abc import Callable
from functools import partial
from itertools import islice
from random import Random

from fuzz.inputs.supply import inputs_made
from fuzz.model.cases import by_size
from fuzz.model.programs import Program
from fuzz.shrinking.context import ShrinkContext
from fuzz.shrinking.draw_passes import search_afresh
from fuzz.shrinking.exhaustive_search import exhaust

FRESH_SECONDS = 1.0
_SLOW_RUN, _LARGE_INPUT, _BATCH, _ROUNDS = 0.5, 10_000, 100, 3


def look_elsewhere(work: ShrinkContext, started: float) -> bool:
    """Returns whether the best is proved to be the least. Otherwise it may have improved."""
    gate, spec, before = work.gate, work.supply.spec, work.gate.input
    failure = gate.best.outcome.failure
    assert failure
    if failure.seconds > _SLOW_RUN or len(before) > _LARGE_INPUT:
        return False
    if spec:
        from fuzz.shrinking.spec_inputs import whole_space

        if exhaust(whole_space(gate, spec, work.follow)):
            return True
        search: Callable[[], bool] = partial(_spec_afresh, work, spec, Random(len(before)))
    elif run := work.draw_editor:
        # A validator, or another generator, may know of smaller inputs than this one does.
        if exhaust(run) and not work.rules.validator and len(work.supply.generators) == 1:
            work.notes.append("that is among the inputs that the generator can print")
            return True
        search = partial(search_afresh, run, _ROUNDS)
    else:
        return False
    deadline = max(started + FRESH_SECONDS, time.monotonic() + FRESH_SECONDS / 2)
    while gate.input == before and not search() and time.monotonic() < deadline:
        gate.evaluator.seconds_left()
    return False


def _spec_afresh(work: ShrinkContext, spec: Program, rng: Random) -> bool:
    from fuzz.shrinking.spec_inputs import smaller_cases

    gate = work.gate
    wanted = list(islice(smaller_cases(spec, gate.input, rng), _BATCH * work.pool.size))
    batches = (wanted[at : at + _BATCH] for at in range(0, len(wanted), _BATCH))
    futures = [work.pool.submit(partial(inputs_made, batch)) for batch in batches]
    cases = [case for future in futures for case in future.result()]
    cases.sort(key=lambda case: by_size(case.text))
    uncompared = gate.best.case.uncompared
    return gate.first(case._replace(uncompared=uncompared) for case in cases) is not None
