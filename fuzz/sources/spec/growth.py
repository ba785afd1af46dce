"""Explore a spec's inputs: from tiny ones, as far as the programs keep up, and at full size.

Inputs fall into tiers by their cost, and each tier has its share of the time. So slow inputs cannot
crowd out the small ones, on which most faults show.
"""

from collections import defaultdict
from itertools import count

from fuzz.inputs.constants import Constants
from fuzz.inputs.spec.draw_request import (
    MAX_TEST_PATTERNS,
    DrawRequest,
    SizeCaps,
    SizeMode,
    log_uniform,
    random_caps,
)
from fuzz.inputs.spec.programs import largest_case, spec_case
from fuzz.model.cases import Case, Recipe
from fuzz.model.errors import CaseErrorKind
from fuzz.sources.source import Feedback, Findings, Round
from fuzz.sources.spec.progress import Purpose, SpecExplorer, Terms, Tier
from fuzz.sources.spec.size_limits import TINY, Measurement, SizeProbe, cost_of
from fuzz.sources.steering.steered_inputs import Steering, SteeringConfig

_CASES_A_BOX = 2
_CONSTANT_SHARE, _THEMED_SHARE = 0.12, 0.3
_STEERING_STARTS, _FULL_SIZE_STARTS, _ESSENTIAL_THEMES = 0.12, 0.3, 3


class Growth(SpecExplorer):
    def __init__(
        self, terms: Terms, config: SteeringConfig | None, only_full_size: bool = False
    ) -> None:
        super().__init__(terms)
        self._only_full_size = only_full_size
        self._steering = Steering(config, (), self._fresh) if config else None
        self._numbers = count(1)
        self._themed = {tier: count(1) for tier in Tier}
        self._spent: defaultdict[Tier, float] = defaultdict(float)
        self._climbing: list[SizeProbe] = []
        self._themes = self._sanitized = self._full_rounds = 0
        self._may_answer = terms.compares and not only_full_size
        self._is_too_slow = not terms.tries_full_size

    def round(self, elapsed: float) -> Round | None:
        if not self._size_limits.base and not self._only_full_size:
            is_late = elapsed > 1 and self._spent
            return None if is_late else self._mixed(Tier.SMALL, (TINY,) * len(self._dimensions))
        if elapsed > 1:
            is_owed = self._themes < _ESSENTIAL_THEMES and self._has_room_for_full_size()
            return self._largest(answered=False) if is_owed else None
        tiers = [] if self._only_full_size else [Tier.SMALL, Tier.MEDIUM, Tier.LARGE]
        if tiers and (climb := self._next_climb()):
            tiers.append(Tier.CLIMB)
        if (not tiers or elapsed > _FULL_SIZE_STARTS) and self._has_room_for_full_size():
            tiers.append(Tier.FULL)
        if self._steering and self._steering.is_free and elapsed > _STEERING_STARTS:
            tiers.append(Tier.STEERED)
        match min(tiers, key=lambda tier: self._spent[tier] / self._share(tier), default=None):
            case None:
                return None
            case Tier.CLIMB:
                assert climb
                return self._rung(climb)
            case Tier.FULL:
                return self._largest(
                    self._may_answer
                    and not self._size_limits.slow_to_answer(self._terms.time_limit)
                )
            case Tier.STEERED:
                assert self._steering
                steered = self._steering.round(elapsed)
                return steered and steered._replace(timeout=self._size_limits.timeout)
            case tier:
                return self._mixed(tier, self._size_limits.within(tier.extra))

    def _share(self, tier: Tier) -> float:
        """Where even the largest inputs are quick, the other tiers reach them too."""
        if (
            tier is Tier.FULL
            and self._themes >= len(MAX_TEST_PATTERNS)
            and self._costs[tier] < Tier.MEDIUM.extra
        ):
            return tier.share / 5
        return tier.share

    def _has_room_for_full_size(self) -> bool:
        """One at a time, as a quadratic solver spends its whole time limit on each."""
        return not self._is_too_slow and (
            not self._full_rounds or (self._only_full_size and self._themes > 1)
        )

    def _sent(
        self, cases: list[Case], tier: Tier, boxes: list[SizeCaps], climb: SizeProbe | None = None
    ) -> Round:
        estimate = len(cases) * self._costs.get(tier, 0.001)
        self._spent[tier] += estimate
        return Round(
            cases, self._size_limits.timeout, purpose=Purpose(tier, boxes, estimate, climb)
        )

    def _mixed(self, tier: Tier, size_limits: SizeCaps) -> Round:
        boxes, cases = [], list[Case]()
        has_climbed = all(climb.ended for climb in self._size_limits.climbs)
        while len(cases) < self._batch_size(tier):
            is_themed = (
                tier is not Tier.SMALL and has_climbed and self._rng.random() < _THEMED_SHARE
            )
            box = self._size_limits.lowered(
                tier.extra, size_limits if is_themed else self._box(tier, size_limits), self._rng
            )
            request = DrawRequest(
                SizeMode.LARGEST if is_themed else SizeMode.ANY, box, self._some_constants()
            )
            for _ in range(1 if is_themed else _CASES_A_BOX):
                seed = next(self._themed[tier] if is_themed else self._numbers)
                cases.append(spec_case(self._terms.spec, seed, request))
                boxes.append(box)
        return self._sent(cases, tier, boxes)

    def _fresh(self) -> Recipe:
        """A small input, for steering to start from."""
        tier, rng = Tier.SMALL, self._rng
        size_limits = self._size_limits.within(tier.extra)
        box = random_caps(self._dimensions, rng.choice([2, 3, 5, 8, 20]), size_limits, rng)
        # An edit stays inside its parent's box, so values need all the room that there is.
        sides = zip(self._dimensions, box, size_limits, strict=True)
        box = tuple(cap if each.is_size else wall for each, cap, wall in sides)
        request = DrawRequest(
            SizeMode.ANY, self._size_limits.lowered(tier.extra, box, rng), self._some_constants()
        )
        return Recipe(self._terms.spec, next(self._numbers), b"", request.arguments)

    def findings(self) -> Findings:
        return super().findings().after(self._steering.findings() if self._steering else None)

    def _some_constants(self) -> Constants:
        rng, (numbers, words) = self._rng, self._terms.constants
        if rng.random() > _CONSTANT_SHARE:
            return Constants()
        count = rng.choice([1, 1, 2, 3])
        return Constants(
            tuple(rng.sample(numbers, min(count, len(numbers)))),
            tuple(rng.sample(words, min(count, len(words)))),
        )

    def _box(self, tier: Tier, size_limits: SizeCaps) -> SizeCaps:
        rng, dimensions = self._rng, self._dimensions
        pairs = list(zip(dimensions, size_limits, strict=True))
        widest, kind = (
            max((wall for each, wall in pairs if each.is_size), default=1),
            rng.random(),
        )
        if tier is Tier.LARGE and kind < 0.15 and self._size_limits.base:
            # A climb's tiny company may have been the slow part, as a tiny step is in N / step.
            size_limits = tuple(wall if each.is_size else each.span for each, wall in pairs)
        if kind < (0.75 if tier is Tier.SMALL else 0.3):
            return random_caps(dimensions, rng.choice([2, 3, 3, 4, 5, 6, 8, 12]), size_limits, rng)
        size = widest if rng.random() < 0.4 else log_uniform(widest, rng)
        return random_caps(dimensions, size, size_limits, rng, apart=rng.random() < 0.35)

    def _next_climb(self) -> SizeProbe | None:
        waiting = (c for c in self._size_limits.climbs if not c.ended and c not in self._climbing)
        return min(waiting, key=lambda climb: sum(rung.cost for rung in climb.rungs), default=None)

    def _rung(self, climb: SizeProbe) -> Round:
        self._climbing.append(climb)
        cap = climb.next_cap(self._size_limits.allowance(0) / 2)
        box = tuple(cap if other is climb else TINY for other in self._size_limits.climbs)
        case = spec_case(self._terms.spec, next(self._numbers), DrawRequest(SizeMode.TOP, box))
        return self._sent([case], Tier.CLIMB, [box], climb)

    def _largest(self, answered: bool) -> Round:
        """The sanitizers follow one theme behind."""
        self._full_rounds += 1
        sanitized = self._terms.can_sanitize and self._sanitized < min(
            len(MAX_TEST_PATTERNS), self._themes - _ESSENTIAL_THEMES + 1
        )
        if sanitized:
            self._sanitized += 1
            seeds = range(self._sanitized, self._sanitized + 1)
        else:
            seeds = range(self._themes + 1, self._themes + 1 + self._batch_size(Tier.FULL))
            self._themes = seeds[-1]
        cases = [
            largest_case(self._terms.spec, seed, uncompared=sanitized or not answered)
            for seed in seeds
        ]
        timeout = max(self._terms.time_limit, self._size_limits.timeout or 0)
        return self._sent(cases, Tier.FULL, [])._replace(timeout=timeout, sanitized=sanitized)

    def observe(self, done: Round, feedback: Feedback) -> None:
        if self._steering and done.guide:
            if self._steering.is_free or not done.guide.known:  # Compiling is not its share.
                self._spent[Tier.STEERED] += feedback.seconds
            self._steering.observe(done, feedback)
            return
        super().observe(done, feedback)
        purpose = done.purpose
        assert isinstance(purpose, Purpose)
        self._spent[purpose.tier] += feedback.seconds - purpose.estimate
        is_too_hard = (
            feedback.fault is not None and feedback.fault.kind is not CaseErrorKind.NO_INPUT
        )
        if purpose.climb:
            self._climbed(purpose.climb, max(purpose.boxes[0]), feedback, is_too_hard)
        elif done.sanitized:
            self._full_rounds -= 1
            if feedback.failed or not feedback.probes:
                self._sanitized = len(MAX_TEST_PATTERNS)
        elif purpose.tier is Tier.FULL:
            self._full_rounds -= 1
            self._may_answer &= not is_too_hard
            # What was not reached comes again, and so does what was too hard to answer.
            judged = len(feedback.probes) + (bool(feedback.fault) and not is_too_hard)
            if not self._full_rounds:
                self._themes -= len(done.cases) - judged
        if feedback.failed and not done.sanitized:
            self._is_too_slow = True  # Only a TLE lets the hunt go on.

    def _climbed(self, climb: SizeProbe, cap: int, feedback: Feedback, is_too_hard: bool) -> None:
        self._climbing.remove(climb)
        probe = feedback.probes[0] if feedback.probes else None
        cost = cost_of(probe) if probe else (climb.rungs[-1].cost if climb.rungs else 0)
        climb.blocked = is_too_hard
        if not is_too_hard:
            climb.rungs.append(Measurement(cap, cost, probe.answer_seconds if probe else 0))
        is_slow = cost > self._size_limits.allowance(Tier.CLIMB.extra) * 0.6 or feedback.seconds > 2
        climb.ended = is_too_hard or is_slow or cap == climb.dimension.span
