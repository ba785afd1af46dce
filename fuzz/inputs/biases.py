"""A bias fills a column of numbers in a range: a style draws them, and an arrangement orders them.

Specs, steering, the search for slow inputs and shrinking all get their numbers this way. They
differ only in which biases they choose, and for which ranges. A bias does not depend on the range
or the length of its column, so one that was found on small inputs carries over to large ones.
"""

from collections import Counter
from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from fuzz.execute.runners import Runners
from fuzz.inputs import styles
from fuzz.inputs.generator import Drawn, redraw
from fuzz.inputs.tape import Tape
from fuzz.model.cases import Recipe

RAND_MAX = 2**31 - 1
"""The highest value that is given to a raw draw, such as `rand()`, whose bound is not known."""
_MOST_RERUNS = 3
"""Runs of a generator. Each settles one level of sizes, such as tests, their rows, and cells."""


class Bias(NamedTuple):
    style: styles.Style
    arrangement: styles.Arrangement = styles.as_drawn
    seed: int = 0
    """Seeds the requests that `follow_biases` makes, so that it gives the same input again."""

    def fill(self, request: styles.NumberRequest) -> list[int]:
        """The column. A value that strays outside the range goes to the nearer end."""
        values, low, high = self.fill_unclamped(request), request.low, request.high
        if low <= min(values) and max(values) <= high:
            return values
        return [max(low, min(high, value)) for value in values]

    def fill_unclamped(self, request: styles.NumberRequest) -> list[int]:
        """For a caller that brings stray values back in a way of its own."""
        return self.arrangement(self.style(request), request.rng)


Biases = Mapping[int, Bias]
"""For some of a generator's call sites, the bias of their draws."""


def follow_biases(recipe: Recipe, biases: Biases, runners: Runners) -> Drawn | None:
    """What the generator prints with these biases, or None if it fails.

    A biased size changes how often other sites draw. So the generator runs again until each site
    draws as often as its tape expects.
    """
    (drawn,) = redraw([recipe], runners)
    for _ in range(_MOST_RERUNS if biases else 0):
        if not drawn:
            break
        trace = Tape.decode(drawn.draws)
        (drawn,) = redraw([recipe._replace(draws=_biased(trace, biases).encode())], runners)
        if drawn and Counter(Tape.decode(drawn.draws).sites) == Counter(trace.sites):
            break
    return drawn


def _biased(trace: Tape, biases: Biases) -> Tape:
    """New draws for each biased site, as many as it made in the trace."""
    tape = Tape()
    for site, places in trace.places.items():
        if not (bias := biases.get(site)):
            continue
        rng, bound = Random(bias.seed), max(map(trace.bounds.__getitem__, places))
        # Of a raw draw the generator takes a remainder, which leaves small values as they are.
        high = bound - 1 if bound else rng.choice([len(places), RAND_MAX])
        tape.extend(site, bound, bias.fill(styles.NumberRequest(0, high, len(places), rng)))
    return tape
