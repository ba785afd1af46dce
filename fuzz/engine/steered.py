"""The task of a steered round. Steered draws may upset any program, which only costs that input."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby

from fuzz.engine.batch_task import Tally, Trial, TrialResult
from fuzz.execute.runners import Runners
from fuzz.inputs.generator import redraw
from fuzz.judge.rules import BatchRuns
from fuzz.model.cases import Case
from fuzz.model.errors import CaseError, CaseErrorKind
from fuzz.model.runs import SLICE_SECONDS
from fuzz.sources.steering.coverage import CoverageProbe

Stage = Callable[[list[Case], Runners], Iterator[Case]]


@dataclass(frozen=True)
class SteeredTrial:
    trial: Trial
    guide: CoverageProbe

    def __call__(self, runners: Runners) -> TrialResult:
        started, trial, faults = time.perf_counter(), self.trial, list[CaseError]()
        skipped, rejections = Counter[str](), list[CaseError]()
        cases, tried = _printed(trial.cases, runners, skipped)
        if validator := trial.rules.validator:
            cases = _survivors(validator.validated, cases, runners, rejections)
        if oracle := trial.rules.oracle:
            cases = _survivors(oracle.answered, cases, runners, faults)
        skipped["they did not pass validation"] = len(rejections)
        skipped["the reference was too slow on them"] = sum(
            fault.kind is CaseErrorKind.TOO_HARD for fault in faults
        )
        batch = BatchRuns(cases, runners, trial.plan.isolation)
        tally = trial.tally(trial.subjects[0], batch) if cases else Tally()
        crashes = (fault for fault in faults if fault.kind is not CaseErrorKind.TOO_HARD)
        tally.fault = tally.fault or next(crashes, None)
        news = self.guide.news(cases[: tally.done - bool(tally.failures)], skipped, runners)
        if tally.done < len(cases):  # The rest of the round was wasted, so the next is smaller.
            tried = max(1, tried * tally.done // len(cases))
        return TrialResult([tally], 0, [], [], time.perf_counter() - started, news, tried)


def _printed(cases: list[Case], runners: Runners, skipped: Counter[str]) -> tuple[list[Case], int]:
    """The different inputs that come of the first few cases, and how many those cases were."""
    made: dict[bytes, Case] = {}
    deadline, tried = time.perf_counter() + SLICE_SECONDS, 0

    def generator(case: Case) -> str:
        return case.recipe.generator.name if case.recipe else ""

    for _, group in groupby(sorted(cases, key=generator), generator):
        waiting = [(case, case.recipe) for case in group if case.recipe]
        while waiting and (not tried or time.perf_counter() < deadline):
            results = redraw([recipe for _, recipe in waiting], runners)
            for (case, recipe), drawn in zip(waiting, results, strict=False):
                if drawn:
                    recipe = recipe._replace(draws=drawn.draws)
                    made[drawn.input] = case._replace(
                        input=drawn.input, recipe=recipe, extent=drawn.extent
                    )
                else:
                    skipped[f"{recipe.generator.name} gave no input for their draws"] += 1
            del waiting[: len(results)]
            tried += len(results)
    return list(made.values()), tried


def _survivors(
    stage: Stage, cases: list[Case], runners: Runners, faults: list[CaseError]
) -> list[Case]:
    passed: list[Case] = []
    deadline, skipped = time.perf_counter() + SLICE_SECONDS, 0
    while (rest := cases[len(passed) + skipped :]) and time.perf_counter() < deadline:
        try:
            passed.extend(stage(rest, runners))
        except CaseError as fault:
            faults.append(fault)
            skipped += 1
    return passed
