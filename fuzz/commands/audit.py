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
from fuzz.problems.puzzles.estimates import AuditPart, Counts, Heuristic
from fuzz.problems.puzzles.puzzle import Puzzle
from fuzz.problems.puzzles.watched import WatchedPool
from fuzz.problems.settings import Settings


class Level(NamedTuple):
    distance: int
    boards: int
    mean: float
    overestimates: int


class Estimate(NamedTuple):
    board: str
    h: int
    figure: Figure


@dataclass
class Audit:
    heuristic: str
    noun: str
    distances: str
    all_distances: str
    """Those of the table."""
    levels: list[Level]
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
    heuristic: Heuristic = name
    if name not in audit_table.built_in:
        heuristic = Resolver(settings.base, known_names=tuple(audit_table.built_in))(
            name, Role.SOLVER
        )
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
        share = AuditPart(audit_table, heuristic, wanted, Path(folder) / "h")
        with share.path.open("wb") as file:
            file.truncate(np.dtype(audit_table.kind).itemsize * sum(map(puzzle.count, every)))
        tallies: list[Counts] = []
        for stage, step in ("estimating", share.estimate), ("comparing", share.compare):
            results = pool.results(partial(step, part) for part in range(audit_table.parts))
            for done, result in enumerate(results, 1):
                tallies += filter(None, [result])
                observe(Progress(stage, done, audit_table.parts, "parts"))
        return _summary(puzzle, name, share, tallies)


def _summary(puzzle: Puzzle, name: str, share: AuditPart, tallies: list[Counts]) -> Audit:
    states, sums, over = np.sum([tally.totals for tally in tallies], axis=0).tolist()
    assert all(states[distance] == puzzle.count(distance) for distance in share.wanted)
    levels = [Level(d, states[d], sums[d] / states[d], over[d]) for d in share.wanted]
    inconsistent, every = (
        sum(tally.inconsistent for tally in tallies),
        Ranges(((0, puzzle.radius),)),
    )
    result = Audit(name, puzzle.noun, str(share.wanted), str(every), levels, inconsistent)

    def estimate(rank: int) -> Estimate:
        state, h = share.audit_table.state(rank), int(share.values("r")[rank])
        return Estimate(state.removesuffix("\n"), h, puzzle.figure(state))

    if offenders := [tally.offender for tally in tallies if tally.offender]:
        _, rank = min(offenders)
        result.smallest = estimate(rank)
    if jumps := [tally.jump for tally in tallies if tally.jump]:
        _, one, other = min(jumps)
        result.jump = estimate(one), estimate(other)
    return result
