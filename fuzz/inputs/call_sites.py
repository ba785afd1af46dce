"""Learn what a generator's call sites mean, by changing their draws and looking at its output."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import combinations

from fuzz.execute.runners import Runners
from fuzz.inputs.constants import constants_in
from fuzz.inputs.generator import Drawn, redraw
from fuzz.inputs.recording import NO_DRAWS, recording_fault
from fuzz.inputs.shape import is_number
from fuzz.inputs.tape import Tape
from fuzz.model.cases import Recipe
from fuzz.model.programs import Program

_SEEDS, _SECONDS, _MOST_CONSTANTS = 12, 0.5, 8
_MOST_DRAWS = 300_000
"""In all the seeds of a study together, which steering holds in some 24 MB."""
_SMALL_MODULI = range(2, 41)


@dataclass(frozen=True)
class CallSite:
    low: int = 0
    """What a draw of 0 prints, where that shows."""
    modulus: int = 0
    """For raw draws, the one that the generator always takes them by."""
    is_size: bool = False


@dataclass(frozen=True)
class GeneratorProfile:
    sites: dict[int, CallSite]
    seeds: list[Recipe]
    """The first few, with their draws."""
    seconds: float
    """What one run of the generator takes."""
    note: str = ""
    """Why there are no seeds, in words that follow a solver's name."""


def profile_generator(generator: Program, runners: Runners) -> GeneratorProfile:
    """With no seeds and a note, if it cannot be steered."""
    started, drawn = time.monotonic(), list[tuple[Recipe, Drawn]]()
    room, unrecorded = _MOST_DRAWS, []
    for seed in range(1, _SEEDS + 1):
        (made,) = redraw([Recipe(generator, seed)], runners)
        if seed == 1:  # It had to start the server.
            started = time.monotonic()
        count = len(Tape.decode(made.draws)) if made else 0
        if made and 0 < count < room:
            drawn.append((Recipe(generator, seed, made.draws), made))
            room -= count
        elif not count:
            unrecorded.append(seed)
        if time.monotonic() - started > _SECONDS / 2 or (seed == 3 and not drawn):
            break
    seconds = (time.monotonic() - started) / max(1, seed - 1)
    # Where recording changes what it prints, the generator no longer vouches for that.
    checked_at = time.monotonic()
    fault = recording_fault(generator, [*unrecorded, 1][0], runners)
    started += time.monotonic() - checked_at
    if fault or not drawn:
        too_many = f"it makes over {_MOST_DRAWS:,} random draws for one input"
        why = fault or (NO_DRAWS if unrecorded else too_many)
        return GeneratorProfile(
            {}, [], seconds, f"met no steered inputs of {generator.name}, as {why}"
        )
    limited = generator.with_time_limit(0.1 + 5 * seconds)
    drawn.sort(key=lambda pair: len(pair[1].draws))
    probers = [_Prober(recipe._replace(generator=limited), runners) for recipe, _ in drawn]
    sites: dict[int, CallSite] = {}
    # A middling input has every site, and is still quick to print.
    for prober, second in zip(probers[len(probers) // 2 :], probers[::-1], strict=False):
        for site in prober.tape.places.keys() - sites.keys():
            if time.monotonic() - started < 2 * _SECONDS:
                sites[site] = prober.site(site, second)
    return GeneratorProfile(sites, [recipe for recipe, _ in drawn], seconds)


class _Prober:
    def __init__(self, recipe: Recipe, runners: Runners) -> None:
        self._recipe, self._runners, self.tape = recipe, runners, Tape.decode(recipe.draws)

    def _printed(self, site: int, value: int, count: int | None = None) -> Drawn | None:
        """With the site's first draws, by default all, set to this."""
        tape = self.tape.changed((place, value) for place in self.tape.places[site][:count])
        return redraw([self._recipe._replace(draws=tape.encode())], self._runners)[0]

    def site(self, site: int, second: "_Prober") -> CallSite:
        found, places = CallSite(), self.tape.places[site]
        zero, one = (self._printed(site, value, 1) for value in (0, 1))
        if zero and one:
            before, after = zero.input.split(), one.input.split()
            pairs = ((a, b) for a, b in zip(before, after, strict=False) if a != b)
            a, b = next(pairs, (b"", b""))
            low = int(a) if is_number(a) and is_number(b) and int(b) == int(a) + 1 else 0
            grows = len(before) != len(after) or len(zero.draws) != len(one.draws)
            found = CallSite(low, 0, grows or (len(a) != len(b) and not is_number(b)))
        if self.tape.bounds[places[0]]:
            return found
        modulus = self._period(site, self._candidates())
        # One that depends on n, as in rand() % n, differs from seed to seed.
        is_steady = site not in second.tape.places or second._period(site, [modulus]) == modulus
        return replace(found, modulus=modulus) if modulus and is_steady else found

    def _candidates(self) -> list[int]:
        generator = self._recipe.generator
        given = [int(word) for word in generator.arguments if word.isdigit()]
        known = [0, 1, 2, *given, *constants_in([generator]).numbers[:_MOST_CONSTANTS]]
        spans = {b + sign * a for a, b in combinations(sorted(known * 2), 2) for sign in (-1, 1)}
        return sorted({*_SMALL_MODULI, *(span + 1 for span in spans if 0 < span < 2**63 - 2)})

    def _period(self, site: int, candidates: Iterable[int]) -> int:
        """The least step after which the site's draws print the same again."""
        first, second = (self._printed(site, value) for value in (0, 1))
        if not first or not second or first.input == second.input:
            return 0
        for step in filter(None, candidates):
            again = self._printed(site, step)
            if again and again.input == first.input:
                following = self._printed(site, step + 1)
                if following and following.input == second.input:
                    return step
        return 0
