"""What every explorer of a spec keeps track of, and the one that runs given seeds."""

from enum import Enum
from random import Random
from typing import NamedTuple

from fuzz.inputs.constants import Constants
from fuzz.inputs.spec.draw_request import DrawRequest, SizeCaps, SizeMode, caps_of_seed
from fuzz.inputs.spec.generation_plan import Dimension
from fuzz.inputs.spec.programs import plan_of, spec_case
from fuzz.inputs.spec.reach import figures, in_words
from fuzz.model.errors import CaseErrorKind
from fuzz.model.programs import Program
from fuzz.model.ranges import Ranges
from fuzz.sources.source import Explorer, Feedback, Findings, Probe, Round
from fuzz.sources.spec.size_limits import TINY, SizeLimits, SizeProbe, cost_of

_ROUND_SECONDS, _MOST_CASES = 0.05, 1000


class Tier(Enum):
    """Its share of the time, and the seconds that an input may cost beyond a tiny one's."""

    SMALL = 42, 0.0003
    MEDIUM = 20, 0.008
    LARGE = 13, 0.12
    CLIMB = 30, 0.12
    FULL = 25, 0.0
    STEERED = 24, 0.0003

    def __init__(self, share: int, extra: float) -> None:
        self.share, self.extra = share, extra


class Terms(NamedTuple):
    """What the exploring of one subject has to go by."""

    spec: Program
    time_limit: float
    compares: bool
    """Whether anything judges its answers."""
    can_sanitize: bool = False
    tries_full_size: bool = True
    constants: Constants = Constants()


class Purpose(NamedTuple):
    tier: Tier
    boxes: list[SizeCaps]
    estimate: float
    climb: SizeProbe | None = None


class SpecExplorer(Explorer):
    def __init__(self, terms: Terms) -> None:
        self._terms, self._rng = terms, Random(0)
        self._dimensions: list[Dimension] = plan_of(terms.spec).dimensions
        self._size_limits = SizeLimits(self._dimensions)
        self._compared: tuple[int, ...] | None = None
        self._uncompared: tuple[int, ...] | None = None
        self._full_size = self._skipped = 0
        self._costs: dict[Tier, float] = {}
        """Seconds a case."""

    def is_small(self, extent: tuple[int, ...] | None) -> bool:
        return extent is None or self._size_limits.is_small(extent)

    def _batch_size(self, tier: Tier) -> int:
        return max(1, min(_MOST_CASES, int(_ROUND_SECONDS / self._costs.get(tier, 0.02))))

    def observe(self, done: Round, feedback: Feedback) -> None:
        assert isinstance(done.purpose, Purpose)
        tier, boxes, probes, fault = (
            done.purpose.tier,
            done.purpose.boxes,
            feedback.probes,
            feedback.fault,
        )
        cost = feedback.seconds / max(1, len(probes)) + 1e-6
        self._costs[tier] = max((cost + self._costs.get(tier, cost)) / 2, 0.0)
        if done.sanitized:
            return
        if not done.timeout:
            self._size_limits.calibrate(probes)
        if done.cases[0].uncompared:
            self._full_size += len(probes)
            self._uncompared = _furthest(self._uncompared, probes)
        else:
            self._compared = _furthest(self._compared, probes)
        for box, probe in zip(boxes, probes, strict=False):
            self._size_limits.note_cost(tier.extra, box, probe.extent, cost_of(probe))
        if fault and fault.kind is not CaseErrorKind.NO_INPUT:
            self._skipped += 1
            if boxes and fault.extent is not None:
                cost = 4 * (done.timeout or 1)
                self._size_limits.note_cost(tier.extra, boxes[len(probes)], fault.extent, cost)

    def findings(self) -> Findings:
        notes, dimensions, compares = [], self._dimensions, self._terms.compares
        if self._compared:
            verb = "was compared" if compares else "ran"
            notes.append(f"{verb} on inputs up to {in_words(dimensions, self._compared)}")
        if slow := self._size_limits.slow_to_answer(self._terms.time_limit):
            names = ", ".join(dimension.name.text for dimension in slow)
            notes.append(f"was compared no further, as the reference cannot keep up in {names}")
        if self._skipped:
            notes.append(f"was spared {self._skipped:,} input(s) that were too hard to answer")
        if self._uncompared is not None:
            sizes = in_words(dimensions, self._uncompared, only_sizes=True)
            notes.append(
                f"ran on {self._full_size:,} full-size input(s){sizes and f', up to {sizes}'}: "
                "answers were not compared there"
            )
        reach = figures(dimensions, self._compared) if compares and self._compared else {}
        return Findings(reach, notes)


def _furthest(known: tuple[int, ...] | None, probes: list[Probe]) -> tuple[int, ...] | None:
    extents = [probe.extent for probe in probes] + ([] if known is None else [known])
    return tuple(map(max, zip(*extents, strict=True))) if extents else None


class Seeds(SpecExplorer):
    """The inputs of these very seeds, unless one like it has been too hard for the reference."""

    def __init__(self, terms: Terms, seeds: Ranges) -> None:
        super().__init__(terms)
        self._seeds, self._taken = seeds, 0
        self._returned: list[int] = []

    def round(self, elapsed: float) -> Round | None:
        size, tier = self._batch_size(Tier.LARGE), Tier.LARGE
        if elapsed > 1 and self._taken:
            return None
        seeds, self._returned = self._returned[:size], self._returned[size:]
        if not seeds:
            seeds = list(self._seeds.between(self._taken, self._taken + size))
            self._taken += len(seeds)
        cases, boxes = [], []
        for seed in seeds:
            own = caps_of_seed(self._dimensions, seed)
            boxes.append(self._size_limits.lowered(tier.extra, own, self._rng))
            request = None if boxes[-1] == own else DrawRequest(SizeMode.ANY, boxes[-1])
            cases.append(spec_case(self._terms.spec, seed, request))
        if not self._size_limits.base and self._dimensions:
            return self._calibration(seeds)
        return (
            Round(cases, self._size_limits.timeout, purpose=Purpose(tier, boxes, 0))
            if cases
            else None
        )

    def _calibration(self, seeds: list[int]) -> Round | None:
        """The first seed is made tiny, and shows how long the reference takes at the least."""
        self._returned = seeds[1:] + self._returned
        box = (TINY,) * len(self._dimensions)
        cases = [
            spec_case(self._terms.spec, seed, DrawRequest(SizeMode.ANY, box)) for seed in seeds[:1]
        ]
        return Round(cases, purpose=Purpose(Tier.LARGE, [box], 0)) if cases else None

    def observe(self, done: Round, feedback: Feedback) -> None:
        super().observe(done, feedback)
        left = done.cases[len(feedback.probes) + bool(feedback.fault) :]
        self._returned += [case.recipe.seed for case in left if case.recipe]
