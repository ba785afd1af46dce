"""Draw the arguments that a generator is given as ranges, as in `gen.cpp {1..50}`.

Each range is a call site on the tape, so steering and shrinking treat it as any other draw.
"""

from functools import lru_cache
from random import Random

from fuzz.inputs.tape import WIDE, WRAP, Tape, signed
from fuzz.model.cases import Recipe
from fuzz.model.programs import DRAWN_ARGUMENT

_FIRST_SITE = 1 << 62
"""The call site of the first range. The others follow it."""


@lru_cache(maxsize=64)
def _ranges(words: tuple[str, ...]) -> list[range]:
    found = (each for word in words for each in DRAWN_ARGUMENT.finditer(word))
    return [range(int(each[1]), int(each[2]) + 1) for each in found]


def drawn_arguments(recipe: Recipe) -> tuple[tuple[str, ...], bytes]:
    """The arguments for the recipe's run, and the trace of those that were drawn."""
    if not (ranges := _ranges(recipe.generator.arguments)):
        return recipe.arguments, b""
    rng, given, trace = Random(f"arguments {recipe.seed}"), Tape.decode(recipe.draws), Tape()
    for site, each in enumerate(ranges, _FIRST_SITE):
        bound = each.stop - each.start
        value = rng.randrange(bound)  # Even if unused, so that the later ones stay the same.
        if site in given.sites:
            place = given.sites.index(site)
            value, out_of_range = given.values[place], given.bounds[place]
            if out_of_range == WIDE and value >= bound:
                bound = WIDE
            elif out_of_range == WRAP:
                value %= bound
            else:
                value = min(value, bound - 1)
        trace.extend(site, bound, [value])
    values = (each.start + signed(value) for each, value in zip(ranges, trace.values, strict=True))
    return tuple(map(str, values)), trace.encode()
