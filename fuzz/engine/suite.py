"""Write a small set of tests that fails every wrong solver."""

import io
import re
import zipfile
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path

from fuzz.engine.hunt import BUDGET, Hunt
from fuzz.engine.pool import Pool
from fuzz.engine.trial import Tally, Trial
from fuzz.errors import DuipaiError
from fuzz.files import shown_path, write_atomically
from fuzz.job import Job
from fuzz.model import Case, Verdict
from fuzz.programs.languages import BY_SUFFIX
from fuzz.results import Observer, Progress, Suite, SuiteTest
from fuzz.settings import Settings
from fuzz.sources.folder import input_files, natural_order, read_test

_SECONDS_A_SOLVER, _SHRINK_BUDGET, _MOST_TIMEOUTS = 2, 5.0, 3
_WRONG = {verdict.value for verdict in Verdict}
_TEST_NAME = re.compile(r"\d+\.(in|out)")


def suite_settings(settings: Settings) -> Settings:
    """Folders become the sources in them, and the budgets suit many solvers."""
    own = {settings.ref, settings.checker, settings.validator, *settings.gen}
    helpers = {(settings.base / name).resolve() for name in own if name}
    solvers = []
    for name in settings.solvers:
        if not (folder := settings.base / name).is_dir():
            solvers.append(name)
            continue
        files = [f for f in folder.rglob("[!._]*") if f.suffix.lower() in BY_SUFFIX and f.is_file()]
        if not (files := [file for file in files if file.resolve() not in helpers]):
            raise DuipaiError(f"{name} holds no source files ({', '.join(BY_SUFFIX)})")
        solvers += [
            str(name / file.relative_to(folder)) for file in sorted(files, key=natural_order)
        ]
    counted = settings.seeds or settings.hypothesis
    return replace(
        settings,
        solvers=tuple(solvers),
        fail_fast=True,
        budget=settings.budget
        or (None if counted else max(BUDGET, _SECONDS_A_SOLVER * len(solvers))),
        shrink_budget=_SHRINK_BUDGET if settings.shrink_budget is None else settings.shrink_budget,
    )


def check_destination(path: Path, force: bool) -> None:
    if path.exists() and path.is_dir() == (path.suffix == ".zip"):
        raise DuipaiError(f"{shown_path(path)} must be a folder, or a file that ends in .zip")
    taken = path.is_file() or any(_TEST_NAME.fullmatch(file.name) for file in path.glob("*"))
    if taken and not force:
        raise DuipaiError(f"{shown_path(path)} exists: choose another --data, or add --force")


class SuiteHunt(Hunt):
    legal_only = True

    def __init__(self, job: Job, pool: Pool, observe: Observer, destination: Path) -> None:
        super().__init__(job, pool, observe)
        if not job.decides:
            raise DuipaiError("tests need answers: give --ref or --checker")
        self._destination = destination
        self._timeouts: Counter[str] = Counter()

    def finish(self) -> None:
        settings, problem = self.job.settings, self.job.problem
        files = input_files(settings.base / settings.tests) if settings.tests else []
        existing = [self._try(read_test(f, problem.read, settings.exact))[1] for f in files]
        self._timeouts.clear()
        found = []
        for lane, finding in self.findings:
            # An input that nothing vouches for must not become test data.
            failure = finding.best if finding.best.case.valid else finding.original
            case = failure.case._replace(origin=f"catches {lane.result.name}")
            found.append(self._try(case, {lane.result.name: failure.verdict.value}))
        boundary = [self._try(case) for case in problem.boundary(self.pool)]
        chosen = _cover(sorted(found, key=lambda pair: problem.order(pair[0].text)), boundary)
        for number, (_, test) in enumerate(chosen, 1):
            test.name = str(number)
        self._write([case for case, _ in chosen])
        tests = [test for _, test in chosen]
        caught = set().union(*map(_caught, existing))
        wrong = set().union(*map(_caught, tests))
        let_pass = [s.name for s in self.report.solvers if files and s.name in wrong - caught]
        self.report.suite = Suite(self._destination, tests, existing, let_pass)
        if not any(case.answer for case, _ in chosen):
            self.report.warnings.append("the .out files are empty: give --ref to fill them")

    def _try(self, case: Case, known: dict[str, str] | None = None) -> tuple[Case, SuiteTest]:
        """Run every solver on a case, as a judge would: on the plain path, in a new process."""
        self.observe(Progress("trying every solver on", detail=case.origin))
        ready, fault = self.pool.run(partial(self.job.problem.prepare, [case._replace(tape=b"")]))
        if fault:
            raise fault
        verdicts = {result.name: "-" for result in self.report.solvers} | (known or {})
        trials = {
            lane.result.name: Trial(
                self.job.problem, (lane.subject,), ready, plain=True, fresh=True
            )
            for lane in self.lanes
            if not lane.result.error and self._timeouts[lane.result.name] < _MOST_TIMEOUTS
        }
        futures = {name: self.pool.submit(trial) for name, trial in trials.items()}
        for lane in self.lanes:
            if (name := lane.result.name) not in futures:
                continue
            (tally,) = futures[name].result().tallies
            timed_out = _verdict(tally) == Verdict.TLE
            if timed_out and (tally.failures[0].borderline or not lane.result.counterexamples):
                (tally,) = self.pool.run_alone(trials[name]).tallies
            verdicts[name] = _verdict(tally)
            self._timeouts[name] += verdicts[name] == Verdict.TLE
            if tally.failures and not lane.result.counterexamples and not lane.failures:
                lane.result.cases += 1
                lane.result.failed += 1
                lane.failures[tally.failures[0].kind] = tally.failures[0]
        return ready[0], SuiteTest(case.origin, case.origin, verdicts)

    def _write(self, cases: list[Case]) -> None:
        files: dict[str, bytes] = {}
        for number, case in enumerate(cases, 1):
            files |= {f"{number}.in": case.text, f"{number}.out": case.answer or b""}
        try:
            if self._destination.suffix == ".zip":
                with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
                    for name, data in files.items():
                        archive.writestr(name, data)
                write_atomically(self._destination, buffer.getvalue())
                return
            for name, data in files.items():
                write_atomically(self._destination / name, data)
            for old in self._destination.glob("*"):
                if _TEST_NAME.fullmatch(old.name) and old.name not in files:
                    old.unlink()
        except OSError as error:
            place = shown_path(self._destination)
            raise DuipaiError(f"cannot write {place} ({error.strerror}): see --data") from None


def _verdict(tally: Tally) -> str:
    if tally.fault:
        raise tally.fault
    if tally.failures:
        return tally.failures[0].verdict.value
    return "-" if tally.error else "gave up" if tally.gave_up else "AC"


def _caught(test: SuiteTest) -> set[str]:
    return {name for name, verdict in test.verdicts.items() if verdict in _WRONG}


def _cover(
    found: list[tuple[Case, SuiteTest]], boundary: list[tuple[Case, SuiteTest]]
) -> list[tuple[Case, SuiteTest]]:
    """The boundary cases, then greedily the counterexample that catches most of what is left."""
    chosen = list({case.text: (case, test) for case, test in boundary}.values())
    left = set().union(*(_caught(test) for _, test in found))
    left.difference_update(*(_caught(test) for _, test in chosen))
    while left:
        chosen.append(max(found, key=lambda pair: len(_caught(pair[1]) & left)))
        left -= _caught(chosen[-1][1])
    return chosen
