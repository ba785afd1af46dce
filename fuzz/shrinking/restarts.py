"""Try fresh random inputs, to find a smaller failure that no edit of the best one leads to.

This is the only such search. Draws, text and specs each supply it with `Candidates`.
"""

import time
from collections.abc import Callable, Iterable
from typing import NamedTuple

from fuzz.model.cases import Case, by_size
from fuzz.shrinking.gate import Gate, any_input

FRESH_SECONDS = 1.0
"""From the start of shrinking to the end of its restarts. The user is waiting for the result."""


class Candidates(NamedTuple):
    """A supply of random inputs that are likely to be smaller than the best."""

    batches: Callable[[], Iterable[Iterable[Case]]]
    """Gives a few new batches on each call, or none if it does not apply to this input."""
    is_legal: Callable[[bytes], bool] = any_input


def try_fresh_inputs(gate: Gate, candidates: Candidates, until: float = 0) -> bool:
    """Offer each batch, smallest input first. Returns True as soon as one is accepted.

    The candidates are asked once, and then again until the monotonic clock reaches `until`.
    """
    while True:
        has_batches = False
        for batch in candidates.batches():
            has_batches = True
            cases = sorted(batch, key=lambda case: by_size(case.text))
            if gate.first(cases, candidates.is_legal) is not None:
                return True
        if not has_batches or time.monotonic() >= until:
            return False
        gate.evaluator.seconds_left()


def restart_deadline(started: float) -> float:
    """When to give up. Even if the passes took all of the time, restarts get half as much again."""
    return max(started + FRESH_SECONDS, time.monotonic() + FRESH_SECONDS / 2)
