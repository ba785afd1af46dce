"""Scores and times on a set of tests in groups."""

import math
from collections.abc import Sequence

from fuzz.engine.hunt import Hunt
from fuzz.engine.job import ScoredGroup
from fuzz.engine.verdict_table import passed_groups
from fuzz.model.outcomes import Verdict
from fuzz.model.results import Suite, SuiteTest

_RIGHT_FACTOR = 2.5
"""A time limit should be this many times the right solvers' time, to allow for slower judges."""
_SLOW_FACTOR = 1.5
"""The slow solvers should take this many times the limit, so that a faster judge fails them too."""


def score_of(name: str, groups: Sequence[ScoredGroup], rows: Sequence[SuiteTest]) -> float:
    points = sum(group.points for group in passed_groups(name, groups, rows))
    return int(points) if points == int(points) else points


def graded(hunt: Hunt, groups: Sequence[ScoredGroup], rows: list[SuiteTest]) -> Suite:
    """This gives the solvers their scores."""
    suite = Suite(None, rows, [], [], points={group.name: group.points for group in groups})
    for number, row in enumerate(rows, 1):
        row.name = str(number)
    for state in hunt.solvers if any(suite.points.values()) else ():
        state.set_score(score_of(state.result.name, groups, rows))
    right, slow = [], []
    for result in (state.result for state in hunt.solvers):
        verdicts = {row.verdicts[result.name] for row in rows}
        timeouts = [r.seconds[result.name] for r in rows if r.verdicts[result.name] == Verdict.TLE]
        if result.promise and result.promise.required == {Verdict.TLE} and not timeouts:
            slow.append(result.slowest)
        elif verdicts == {"AC"} and not (result.promise and result.promise.permitted):
            right.append(result.slowest)
        slow += filter(None, timeouts)  # A deadlock takes no time.
    if right:
        suite.right_seconds, suite.slow_seconds = max(right), min(slow, default=None)
        suite.time_limit = _between(max(right), min(slow, default=math.inf))
    return suite


def _between(right: float, slow: float) -> float | None:
    """A round number where there is room for one."""
    if (whole := max(1, math.ceil(_RIGHT_FACTOR * right))) * _SLOW_FACTOR <= slow:
        return whole
    middle = float(f"{math.sqrt(max(right, 0.01) * slow):.2g}")
    return middle if slow >= _SLOW_FACTOR * middle else None
