"""`duipai audit`: check that a heuristic never overestimates.

Watched processes write h for their share of the states into one file, by rank. It is then compared
with the table of distances, and with itself along every move.
"""

import tempfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fuzz.execute.resolve import Resolver
from fuzz.execute.system import usable_cores
from fuzz.model.errors import DuipaiError
from fuzz.model.programs import Role
from fuzz.model.ranges import Ranges
from fuzz.model.results import Figure, Observer, Progress
from fuzz.problems.puzzles.heuristic_audit import AuditPart, HeuristicChoice, PartCounts
from fuzz.problems.puzzles.puzzle import Puzzle
from fuzz.problems.puzzles.watchdog import WatchedPool
from fuzz.problems.settings import Settings


class DistanceSummary(NamedTuple):
    """The states at one distance, and their mean h. The fields' names are keys of the JSON."""

    distance: int
    boards: int
    mean: float
    overestimates: int


class Estimate(NamedTuple):
    """A state, with the heuristic's value for it."""

    board: str
    h: int
    figure: Figure


@dataclass
class Audit:
    heuristic: str
    noun: str
    distances: str
    all_distances: str
    """The distances that the table holds, of which `distances` were audited."""
    levels: list[DistanceSummary]
    inconsistent: int
    """Moves along which h falls by more than 1."""
    smallest: Estimate | None = None
    """The nearest state that it overestimates."""
    jump: tuple[Estimate, Estimate] | None = None
    """The nearest inconsistent move."""

    @property
    def boards(self) -> int:
        return sum(level.boards for level in self.levels)

    @property
    def overestimates(self) -> int:
        return sum(level.overestimates for level in self.levels)


def audit(puzzle: Puzzle, name: str, settings: Settings, observe: Observer) -> Audit:
    puzzle.open(observe)
    audit_table = puzzle.audit_table()
    heuristic: HeuristicChoice = name
    if name not in audit_table.built_in:
        resolve = Resolver(settings.base, known_names=tuple(audit_table.built_in))
        heuristic = resolve(name, Role.SOLVER)
        if not heuristic.entry:
            raise DuipaiError(f"name the heuristic's function, as in {name}:h")
    wanted = None
    if settings.distance:
        wanted = Ranges.parse(settings.distance, "--distance", puzzle.radius)
    every = Ranges(((0, puzzle.radius),))
    size = min(settings.jobs or usable_cores(), audit_table.parts)
    with (
        tempfile.TemporaryDirectory(prefix="duipai-") as folder,
        WatchedPool(f"the audit of {name}", size, observe) as pool,
    ):
        observe(Progress("loading the heuristic"))
        wanted = wanted or pool.run(partial(audit_table.usual_distances, heuristic)) or every
        work = AuditPart(audit_table, heuristic, wanted, Path(folder) / "h")
        with work.path.open("wb") as file:
            file.truncate(np.dtype(audit_table.dtype).itemsize * sum(map(puzzle.count, every)))
        part_counts: list[PartCounts] = []
        for stage, step in ("estimating", work.estimate), ("comparing", work.compare):
            results = pool.results(partial(step, part) for part in range(audit_table.parts))
            for done, result in enumerate(results, 1):
                if result:  # Only the comparison returns anything.
                    part_counts.append(result)
                observe(Progress(stage, done, audit_table.parts, "parts"))
        return _summary(puzzle, name, work, part_counts)


def _summary(puzzle: Puzzle, name: str, work: AuditPart, part_counts: list[PartCounts]) -> Audit:
    states, sums, over = np.sum([counts.totals for counts in part_counts], axis=0).tolist()
    assert all(states[distance] == puzzle.count(distance) for distance in work.wanted)
    levels = [DistanceSummary(d, states[d], sums[d] / states[d], over[d]) for d in work.wanted]
    inconsistent = sum(counts.inconsistent for counts in part_counts)
    every = Ranges(((0, puzzle.radius),))
    result = Audit(name, puzzle.noun, str(work.wanted), str(every), levels, inconsistent)

    def estimate(rank: int) -> Estimate:
        state, h = work.audit_table.state(rank), int(work.values("r")[rank])
        return Estimate(state.removesuffix("\n"), h, puzzle.figure(state))

    if overestimates := [
        counts.nearest_overestimate for counts in part_counts if counts.nearest_overestimate
    ]:
        _, rank = min(overestimates)
        result.smallest = estimate(rank)
    if bad_moves := [
        counts.nearest_inconsistent for counts in part_counts if counts.nearest_inconsistent
    ]:
        _, one, other = min(bad_moves)
        result.jump = estimate(one), estimate(other)
    return result
