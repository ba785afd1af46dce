"""Give a generator's call sites styles of their own, and see what it then prints.

A bias speaks of a site's range and number of draws, whatever they are. So one that was found on
small inputs carries over to large ones.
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

_PASSES = 3


class Bias(NamedTuple):
    style: styles.Style
    arrangement: styles.Arrangement
    seed: int


Biases = Mapping[int, Bias]


def _biased(trace: Tape, biases: Biases) -> Tape:
    tape = Tape()
    for site, places in trace.places.items():
        if not (bias := biases.get(site)):
            continue
        rng, bound = Random(bias.seed), max(map(trace.bounds.__getitem__, places))
        # Of a raw draw the generator takes a remainder, which leaves small values as they are.
        high = bound - 1 if bound else rng.choice([len(places), 2**31 - 1])
        values = bias.arrangement(bias.style(styles.NumberRequest(0, high, len(places), rng)), rng)
        tape.extend(site, bound, [max(0, min(high, value)) for value in values])
    return tape


def follow_biases(recipe: Recipe, biases: Biases, runners: Runners) -> Drawn | None:
    """Sizes are draws too, so it runs until each site draws as often as the tape expects."""
    (drawn,) = redraw([recipe], runners)
    for _ in range(_PASSES if biases else 0):
        if not drawn:
            break
        trace = Tape.decode(drawn.draws)
        (drawn,) = redraw([recipe._replace(draws=_biased(trace, biases).encode())], runners)
        if drawn and Counter(Tape.decode(drawn.draws).sites) == Counter(trace.sites):
            break
    return drawn
