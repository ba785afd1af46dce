"""The judge that asks only what a run cost."""

import re
from collections.abc import Iterator

from fuzz.judge.limits import breach
from fuzz.judge.rules import BatchRuns, Judge
from fuzz.model.outcomes import Failure, Outcome
from fuzz.model.programs import Subject

_COUNT = re.compile(rb"\0work (\d+)\n")
"""What a counting build writes to standard error as it ends."""


class CostJudge(Judge):
    def outcomes(self, subject: Subject, batch: BatchRuns) -> Iterator[Outcome]:
        (solver,) = subject
        for case, run in zip(batch.cases, batch.runs(solver), strict=False):
            reason, counted = breach(run, solver.limits), _COUNT.search(run.errors)
            failure = Failure(case, reason) if reason else None
            yield Outcome(run.seconds, run.memory, failure, work=int(counted[1]) if counted else 0)
