"""A generator's arguments that duipai draws, as in `gen.cpp {1..50}`. They are on the tape too."""

from functools import lru_cache
from random import Random

from fuzz.inputs.tape import WIDE, Tape, signed
from fuzz.model.cases import Recipe
from fuzz.model.programs import DRAWN_ARGUMENT

_FIRST_SITE = 1 << 62


@lru_cache(maxsize=64)
def _ranges(words: tuple[str, ...]) -> list[range]:
    found = (each for word in words for each in DRAWN_ARGUMENT.finditer(word))
    return [range(int(each[1]), int(each[2]) + 1) for each in found]


def drawn_arguments(recipe: Recipe) -> tuple[tuple[str, ...], bytes]:
    """What a request holds for them, and their draws."""
    if not (ranges := _ranges(recipe.generator.arguments)):
        return recipe.arguments, b""
    rng, given, trace = Random(f"arguments {recipe.seed}"), Tape.decode(recipe.draws), Tape()
    for site, each in enumerate(ranges, _FIRST_SITE):
        bound = each.stop - each.start
        value = rng.randrange(bound)
        if site in given.sites:
            place = given.sites.index(site)
            value, given_bound = given.values[place], given.bounds[place]
            if given_bound == WIDE and value >= bound:
                bound = WIDE
            else:
                value = min(value, bound - 1) if given_bound else value % bound
        trace.extend(site, bound, [value])
    values = (each.start + signed(value) for each, value in zip(ranges, trace.values, strict=True))
    return tuple(map(str, values)), trace.encode()
