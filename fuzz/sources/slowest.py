"""Climb toward the input that costs a solver most, by changing the biases of its draws."""

from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import NamedTuple

from fuzz.inputs import styles
from fuzz.inputs.biases import Bias, Biases
from fuzz.inputs.generator import Drawn
from fuzz.inputs.tape import Tape
from fuzz.model.cases import Case, Recipe, ValidatedBy
from fuzz.model.outcomes import Outcome, Verdict
from fuzz.shrinking.evaluator import Attempt, Evaluator
from fuzz.shrinking.gate import Gate
from fuzz.shrinking.objectives import Objective, Score

# Worst cases are regular, so the plainest styles weigh most.
# fmt: off
_STYLES: styles.Menu[styles.Style] = styles.Menu({
    styles.lowest: 5, styles.highest: 5, styles.ramp: 6, styles.uniform: 3, styles.outlier: 3,
    styles.eighths: 2, styles.ends: 1, styles.few: 1, styles.near_top: 1, styles.near_bottom: 1,
    styles.round_numbers: 1, styles.primes: 1, styles.multiples: 1,
})
_SINGLES: styles.Menu[styles.Style] = styles.Menu({
    styles.highest: 4, styles.eighths: 4, styles.lowest: 1, styles.uniform: 1, styles.primes: 1,
})
_ORDERS: styles.Menu[styles.Arrangement] = styles.Menu({
    styles.as_drawn: 4, styles.rising: 2, styles.falling: 3, styles.mountain: 1, styles.periodic: 1,
})
# fmt: on
_SEEDS = 1000


class Genome(NamedTuple):
    """All that makes an input, but for its scale."""

    seed: int
    biases: Biases


def is_over_the_limit(outcome: Outcome) -> bool:
    reason = outcome.failure.reason if outcome.failure else None
    return reason is not None and reason.verdict is Verdict.TLE and not reason.borderline


class MoreCost(Objective):
    """Counted work where the build counts it, or else time."""

    def score(self, tried: Attempt) -> Score | None:
        outcome = tried.outcome
        if outcome.unjudged:
            return None
        return (
            not is_over_the_limit(outcome),
            -outcome.work,
            0 if outcome.work else -outcome.seconds,
        )


class Ascent:
    def __init__(
        self,
        evaluator: Evaluator,
        recipe: Recipe,
        follow: Callable[[list[tuple[Recipe, Biases]]], list[Drawn | None]],
        width: int,
    ) -> None:
        """`follow` makes inputs side by side, and `width` says how many to ask for at once."""
        self._evaluator, self._recipe, self._follow, self._width = evaluator, recipe, follow, width
        self._rng = Random(0)
        self._sites: dict[int, int] = {}
        """How often each has been seen to draw."""
        self.gate: Gate | None = None
        self.champions: list[Genome] = []
        """Each that was the best in its time."""

    @property
    def runs(self) -> int:
        return self._evaluator.runs

    @property
    def has_seen_draws(self) -> bool:
        return bool(self._sites)

    def climb(self, starts: Iterable[Genome]) -> None:
        """Until one is over the time limit. Raises OutOfBudget before that, as a rule."""
        genomes = self._genomes(starts)
        while not (self.gate and is_over_the_limit(self.gate.best.outcome)):
            batch = [next(genomes) for _ in range(self._width)]
            wanted = [(self._recipe._replace(seed=seed), biases) for seed, biases in batch]
            for genome, drawn in zip(batch, self._follow(wanted), strict=True):
                if drawn and not (self.gate and is_over_the_limit(self.gate.best.outcome)):
                    self._try(genome, drawn)
            self._evaluator.seconds_left()

    def _try(self, genome: Genome, drawn: Drawn) -> None:
        for site, places in Tape.decode(drawn.draws).places.items():
            self._sites[site] = max(self._sites.get(site, 0), len(places))
        origin = f"a search through {self._recipe.generator.name}"
        case = Case(origin, drawn.input, validated_by=ValidatedBy.GENERATOR)
        if self.gate:
            before = self.gate.best
            self.gate.ask(case)
            self.champions += [genome] * (self.gate.best is not before)
        elif not self._evaluator.recall(case):
            tried = next(self._evaluator.each([case]))
            if not tried.outcome.unjudged:
                self.gate = Gate(self._evaluator, MoreCost(), tried)
                self.champions.append(genome)

    def _genomes(self, starts: Iterable[Genome]) -> Iterator[Genome]:
        yield from starts
        rng = self._rng
        while True:
            seed, biases = self.champions[-1] if self.champions else Genome(1, {})
            sites, kind = list(self._sites), rng.random()
            if kind < 0.15 or not sites:
                yield Genome(
                    rng.randint(1, rng.choice([10, _SEEDS])), biases if kind < 0.07 else {}
                )
                continue
            # A worst case may need several sites to change together, with no gain from any one.
            changed = rng.sample(sites, min(len(sites), rng.choice([1, 1, 2, 2, 3, 4])))
            yield Genome(seed, {**biases, **{site: self._bias(site) for site in changed}})

    def _bias(self, site: int) -> Bias:
        rng = self._rng
        if self._sites[site] == 1:
            return Bias(_SINGLES(rng), styles.as_drawn, rng.getrandbits(32))
        return Bias(_STYLES(rng), _ORDERS(rng), rng.getrandbits(32))
