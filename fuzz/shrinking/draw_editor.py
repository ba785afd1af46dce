"""The generator as the draw passes see it: edit a tape, and get an input."""

import time
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from random import Random

from fuzz.inputs.generator import Drawn
from fuzz.inputs.tape import Tape
from fuzz.model.cases import Case, Recipe, ValidatedBy
from fuzz.shrinking.gate import Gate

_BATCH_DRAWS, _MOST_TAPES = 20_000, 64
_OTHER_SEEDS = (*range(1, 11), 100, 1001, 123_456)
_QUICK_SECONDS, _HANG_SECONDS = 0.25, 0.7


class DrawEditor:
    def __init__(
        self,
        gate: Gate,
        recipe: Recipe,
        follow: Callable[[list[Recipe]], list[Drawn | None]],
        legal: Callable[[bytes], bool],
    ) -> None:
        """The recipe is that of the best input. `follow` runs the first few of some recipes."""
        self.gate, self._follow, self._legal = gate, follow, legal
        self._recipe = self._probing = recipe
        self.tape = Tape.decode(self._recipe.draws)
        """The draws behind the gate's best input."""
        self.moduli: dict[int, int] = {}
        """For a site of raw draws, the one modulus that the generator takes them by."""
        self.sites: set[int] = set()
        """Every site met so far."""
        self.size_sites: set[int] = set()
        """Those whose draws say how many items there are."""
        self.rng = Random(0)
        self._seconds = 0.0
        """What the last run of the generator took."""

    def record(self) -> bool:
        """Trace the failing input's draws. False if that does not give the same input again."""
        started = time.monotonic()
        drawn = self.probe(self.tape)
        if not drawn or drawn.input != self.gate.input or not drawn.draws:
            return False
        self._keep(drawn.draws)
        # Edited draws can send it into a loop that draws nothing, which must not eat the budget.
        if time.monotonic() - started < _QUICK_SECONDS:
            limited = self._recipe.generator.with_time_limit(_HANG_SECONDS)
            self._probing = self._recipe._replace(generator=limited)
        return True

    def _keep(self, draws: bytes) -> None:
        self.tape = Tape.decode(draws)
        self.sites.update(self.tape.sites)

    def affordable(self, runs: int, seconds: float) -> int:
        """So many runs of the generator, or as many as fit in this time, but at least one."""
        return runs if runs * self._seconds <= seconds else max(1, int(seconds / self._seconds))

    def probe(self, tape: Tape) -> Drawn | None:
        return next(self.probes([tape]))

    def probes(self, tapes: Iterable[Tape], size: int = 1) -> Iterator[Drawn | None]:
        """What the generator prints for each tape, in batches that double. No solver runs."""
        recipes = (self._probing._replace(draws=tape.encode()) for tape in tapes)
        most = max(1, min(_MOST_TAPES, _BATCH_DRAWS // (len(self.tape) + 1)))
        while batch := list(islice(recipes, min(size, most))):
            while batch:
                self.gate.evaluator.seconds_left(self._seconds)
                started = time.monotonic()
                results = self._follow(batch)
                self._seconds = (time.monotonic() - started) / len(results)
                del batch[: len(results)]
                yield from results
            size *= 2

    def ignores_its_seed(self, tape: Tape) -> bool:
        """Whether nothing but the draws decides what it prints."""
        recipes = [self._probing._replace(seed=seed, draws=tape.encode()) for seed in _OTHER_SEEDS]
        printed: list[bytes | None] = []
        while len(printed) < len(recipes):
            printed += (drawn and drawn.input for drawn in self._follow(recipes[len(printed) :]))
        return len(set(printed)) == 1

    def attempt(self, tapes: Iterable[Tape]) -> int | None:
        """Offer what these tapes print, and return the place of the one that is accepted."""
        places: list[int] = []

        def real_edits() -> Iterator[Tape]:
            for place, tape in enumerate(tapes):
                if tape != self.tape:
                    places.append(place)
                    yield tape

        found = self.offer(self.probes(real_edits()))
        return None if found is None else places[found]

    def offer(self, drawn: Iterable[Drawn | None]) -> int | None:
        place = self.gate.first((one and self._case(one) for one in drawn), self._legal)
        recipe = self.gate.best.case.recipe
        if place is not None and recipe:
            self._keep(recipe.draws)
        return place

    def _case(self, drawn: Drawn) -> Case:
        case = self.gate.case(drawn.input, ValidatedBy.GENERATOR)
        return case._replace(recipe=self._recipe._replace(draws=drawn.draws))

    def simplify(self, tapes: Iterable[Tape]) -> int | None:
        """Adopt the first tape that prints the same input as ours."""
        for place, drawn in enumerate(self.probes(tapes, size=2)):
            if drawn and drawn.input == self.gate.input:
                self._keep(drawn.draws)
                return place
        return None
