"""The generator as the draw passes see it: edit a tape, and get an input."""

import time
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from random import Random

from fuzz.budget import probe_seconds
from fuzz.inputs.generator import Drawn
from fuzz.inputs.tape import Tape
from fuzz.model.cases import Case, Recipe, ValidatedBy
from fuzz.shrinking.gate import Gate

_BATCH_DRAWS = 20_000
"""In the tapes of one batch, about 500 kB. Long tapes go in smaller batches."""
_MOST_TAPES = 64
"""In one batch. More would save few messages, and waste more runs after an accepted edit."""
_OTHER_SEEDS = (*range(1, 11), 100, 1001, 123_456)
"""For `ignores_its_seed`. Some are large, as a generator may take its size from the seed."""


class DrawEditor:
    """Holds the best input's tape, runs the generator on its edits, and offers the results."""

    def __init__(
        self,
        gate: Gate,
        recipe: Recipe,
        redraw: Callable[[list[Recipe]], list[Drawn | None]],
        is_legal: Callable[[bytes], bool],
    ) -> None:
        """The recipe is that of the best input. `redraw` runs the first few of some recipes."""
        self.gate, self._redraw, self.is_legal = gate, redraw, is_legal
        self._recipe = recipe
        self._probing = recipe
        """The same recipe, but `record` may give it a shorter time limit."""
        self.tape = Tape.decode(self._recipe.draws)
        """The draws behind the gate's best input."""
        self.moduli: dict[int, int] = {}
        """For a site of raw draws, the one modulus that the generator takes them by."""
        self.sites: set[int] = set()
        """Every site met so far."""
        self.size_sites: set[int] = set()
        """The sites whose draws say how many items there are."""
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
        seconds = probe_seconds(time.monotonic() - started)
        if seconds < self._recipe.generator.limits.seconds:
            limited = self._recipe.generator.with_time_limit(seconds)
            self._probing = self._recipe._replace(generator=limited)
        return True

    def _keep(self, draws: bytes) -> None:
        self.tape = Tape.decode(draws)
        self.sites.update(self.tape.sites)

    def affordable(self, runs: int, seconds: float) -> int:
        """Cut this number of runs of the generator to what fits the time, but leave one."""
        return runs if runs * self._seconds <= seconds else max(1, int(seconds / self._seconds))

    def probe(self, tape: Tape) -> Drawn | None:
        return next(self.probes([tape]))

    def probes(self, tapes: Iterable[Tape], size: int = 1) -> Iterator[Drawn | None]:
        """Yield what the generator prints for each tape, or None where it fails. No solver runs.

        Batches start at `size` and double, since a caller often stops at one of the first.
        """
        recipes = (self._probing._replace(draws=tape.encode()) for tape in tapes)
        most = max(1, min(_MOST_TAPES, _BATCH_DRAWS // (len(self.tape) + 1)))
        while batch := list(islice(recipes, min(size, most))):
            while batch:
                self.gate.evaluator.seconds_left(self._seconds)
                started = time.monotonic()
                results = self._redraw(batch)
                self._seconds = (time.monotonic() - started) / len(results)
                del batch[: len(results)]
                yield from results
            size *= 2

    def ignores_its_seed(self, tape: Tape) -> bool:
        """Whether nothing but the draws decides what it prints."""
        recipes = [self._probing._replace(seed=seed, draws=tape.encode()) for seed in _OTHER_SEEDS]
        printed: list[bytes | None] = []
        while len(printed) < len(recipes):
            printed += (drawn and drawn.input for drawn in self._redraw(recipes[len(printed) :]))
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

    def offer(self, printed: Iterable[Drawn | None]) -> int | None:
        """Offer what the generator has printed, and return the place of the accepted input."""
        cases = (self.case(drawn) if drawn else None for drawn in printed)
        place = self.gate.first(cases, self.is_legal)
        if place is not None:
            self.load_best()
        return place

    def load_best(self) -> None:
        """Take the tape of the gate's best input, which must be a case of this editor."""
        recipe = self.gate.best.case.recipe
        assert recipe
        self._keep(recipe.draws)

    def case(self, drawn: Drawn) -> Case:
        case = self.gate.case(drawn.input, ValidatedBy.GENERATOR)
        return case._replace(recipe=self._recipe._replace(draws=drawn.draws))

    def simplify(self, tapes: Iterable[Tape]) -> int | None:
        """Adopt the first tape that prints the best input again, and return its place."""
        for place, drawn in enumerate(self.probes(tapes, size=2)):
            if drawn and drawn.input == self.gate.input:
                self._keep(drawn.draws)
                return place
        return None
