"""What has been learned of how far a spec's inputs can grow before they get slow.

Each dimension climbs by itself while the others stay tiny. That tells in which names the programs
are slow, and gives each a wall for any given cost. Names that are slow only together show as slow
points, which the next boxes keep below.
"""

import math
import operator
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from fuzz.inputs.spec.draw_request import SizeCaps, log_uniform
from fuzz.inputs.spec.generation_plan import Dimension
from fuzz.sources.source import Probe

TINY, _SMALL = 2, 8
_SECONDS_A_BYTE = 5e-8
_LEAST_TIMEOUT, _NOISE, _VETOES, _MOST_POINTS = 0.25, 0.004, 30, 40


def cost_of(probe: Probe) -> float:
    return probe.answer_seconds + probe.solver_seconds + probe.size * _SECONDS_A_BYTE


class Measurement(NamedTuple):
    cap: int
    cost: float
    answer_seconds: float


@dataclass(eq=False)
class SizeProbe:
    dimension: Dimension
    rungs: list[Measurement] = field(default_factory=list)
    ended: bool = False
    blocked: bool = False
    """The reference could not take the next rung."""

    @property
    def cap(self) -> int:
        return self.rungs[-1].cap if self.rungs else TINY

    def next_cap(self, base: float) -> int:
        """Small steps where a brute force may be exponential, and long ones while all is quick."""
        is_quick = not self.rungs or self.rungs[-1].cost < 2 * base + 0.001
        if self.cap < 64 and (self.dimension.is_size or not is_quick):
            wanted = self.cap + self.cap // (2 if is_quick else 4) + 1
        elif self.dimension.is_size or not is_quick:
            wanted = self.cap * (3 if is_quick else 2)
        else:
            wanted = self.cap * max(4, self.cap >> 24)
        return min(wanted, self.dimension.span)

    def is_slower(self, base: float, seconds: float) -> bool:
        """The reference's time is taken to go on growing by the same power as it has."""
        felt = [rung for rung in self.rungs if rung.answer_seconds - base > _NOISE]
        if self.blocked or not felt or felt[-1] is not self.rungs[-1]:
            return self.blocked
        (first, early), (last, late) = (
            (math.log(rung.cap), math.log(rung.answer_seconds - base))
            for rung in (felt[0], felt[-1])
        )
        degree = (late - early) / (last - first) if last > first else 1
        degree = max(degree, self.dimension.is_size)  # It must at least read its input.
        return late + degree * (math.log(self.dimension.span) - last) > math.log(seconds)


@dataclass
class _SlowPoint:
    point: SizeCaps
    uses_left: float
    """How many more boxes it may lower. The cost may have been noise, or bad luck in the values."""


class SizeLimits:
    def __init__(self, dimensions: list[Dimension]) -> None:
        self.dimensions = dimensions
        self.climbs = [SizeProbe(dimension) for dimension in dimensions]
        self.base: Probe | None = None
        """The cheapest run of a tiny input."""
        self._points: dict[float, list[_SlowPoint]] = {}

    def calibrate(self, probes: list[Probe]) -> None:
        self.base = min([*probes, *filter(None, [self.base])], key=cost_of, default=None)

    def allowance(self, extra: float) -> float:
        return extra + 2 * (cost_of(self.base) if self.base else 0)

    @property
    def timeout(self) -> float | None:
        """Each new value starts the reference's server anew, so there are few."""
        seconds = _LEAST_TIMEOUT
        while self.base and seconds < 4 * self.base.answer_seconds:
            seconds *= 2
        return seconds if self.base else None

    def within(self, extra: float) -> SizeCaps:
        """Each dimension's wall, where an input may cost this much more than a tiny one."""
        most = self.allowance(extra)
        return tuple(
            max([TINY, *(rung.cap for rung in climb.rungs if rung.cost <= most)])
            for climb in self.climbs
        )

    def beyond_start(self, extent: tuple[int, ...]) -> SizeCaps:
        return tuple(
            max(0, n - each.start) for n, each in zip(extent, self.dimensions, strict=True)
        )

    def is_small(self, extent: tuple[int, ...]) -> bool:
        return max(self.beyond_start(extent), default=0) <= _SMALL

    def note_cost(self, extra: float, box: SizeCaps, extent: tuple[int, ...], cost: float) -> None:
        most = self.allowance(extra)
        if cost > 3 * most + _NOISE:
            point = tuple(map(min, box, self.beyond_start(extent)))
            # A value that cost nothing at any height is innocent, if another can be blamed.
            size_limits, blamed = self.within(0.001), []
            for each, far, wall in zip(self.dimensions, point, size_limits, strict=True):
                blamed.append(far if each.is_size or wall < each.span else 0)
            point = tuple(blamed) if max(blamed, default=0) > _SMALL else point
            points = self._points.setdefault(extra, [])
            points[:] = [*points[1 - _MOST_POINTS :], _SlowPoint(point, _VETOES * cost / most)]

    def lowered(self, extra: float, box: SizeCaps, rng: Random) -> SizeCaps:
        caps = list(box)
        for slow in self._points.get(extra, ()):
            if slow.uses_left > 0 and all(map(operator.ge, caps, slow.point)):
                slow.uses_left -= 1
                if places := [place for place, far in enumerate(slow.point) if far > TINY]:
                    place = rng.choice(places)
                    caps[place] = log_uniform(slow.point[place] * 2 // 3, rng)
        return tuple(caps)

    def slow_to_answer(self, seconds: float) -> list[Dimension]:
        """Those whose full size would take the reference longer than this."""
        base = self.base.answer_seconds if self.base else 0
        return [climb.dimension for climb in self.climbs if climb.is_slower(base, seconds)]
