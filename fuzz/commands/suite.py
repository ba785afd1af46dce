"""`duipai suite`: write a small set of tests that fails every wrong solver."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from fuzz.budget import DEFAULT_SECONDS
from fuzz.commands.grading import graded
from fuzz.commands.hunt import search
from fuzz.commands.package import with_time_limit
from fuzz.commands.test_set import TestSet
from fuzz.engine.hunt import Hunt, run_hunt
from fuzz.engine.job import Job
from fuzz.engine.slowest import slowest_input
from fuzz.engine.test_set_writer import numbered, size_warnings, write_set
from fuzz.engine.verdict_table import JudgedTest, KnownTests, VerdictTable
from fuzz.execute.languages import BY_SUFFIX, language_of
from fuzz.inputs.existing_tests import natural_order
from fuzz.inputs.prepare import prepare
from fuzz.model.cases import Case
from fuzz.model.errors import CaseError, CaseErrorKind, DuipaiError
from fuzz.model.files import shown_path
from fuzz.model.limits import MIB
from fuzz.model.promises import Promise
from fuzz.model.results import Observer, Progress, Report, Suite
from fuzz.problems.settings import Settings

_SECONDS_A_SOLVER = 2
"""The default budget grows by this much with each solver."""
_SHRINK_BUDGET = 5.0
"""Seconds for each failure. It is less than a hunt's, as a suite has many wrong solvers."""
_CROWD = 16
"""With more solvers than this, one that is caught already adds no test of its own."""
_TIME_FACTOR = 2
"""The reference gets this many time limits to answer a full-size test."""
_LARGE_INPUT = 10_000
"""Bytes. Once the reference has been too slow, it is not tried on inputs larger than this."""
_LEGAL_SEQUENCES = 3
"""Tests that are built row by row, where some of the spec's boundary cases are illegal."""
_ROOM_FOR_OUTPUTS = 256 * MIB
"""For those that differ from the answers. The check of an export runs a solver for any others."""


def suite_settings(settings: Settings) -> Settings:
    """Folders become the sources in them, and the budgets suit many solvers."""
    own = {settings.ref, settings.checker, settings.validator, settings.interactor, *settings.gen}
    helpers = {(settings.base / name).resolve() for name in own if name}
    solvers = []
    for name in settings.solvers:
        folder = settings.base / name
        if not folder.is_dir():
            solvers.append(name)
            continue
        files = [f for f in folder.rglob("[!._]*") if language_of(f) and f.is_file()]
        files = [file for file in files if file.resolve() not in helpers]
        if not files:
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
        or (None if counted else max(DEFAULT_SECONDS, _SECONDS_A_SOLVER * len(solvers))),
        shrink_budget=_SHRINK_BUDGET if settings.shrink_budget is None else settings.shrink_budget,
    )


def with_a_solver(settings: Settings) -> Settings:
    """A set of tests can be written with none to judge: then the reference is timed."""
    has_one = settings.solvers or settings.promises or settings.package
    return (
        settings
        if has_one or not settings.ref
        else replace(settings, solvers=(settings.ref,), promises={settings.ref: Promise()})
    )


def suite(job: Job, destination: Path, observe: Observer) -> Report:
    if job.solvers and not job.problem.decides:
        raise DuipaiError("tests need answers: give --ref or --checker")
    steps = partial(search, for_tests=True), partial(_choose_and_write, destination)
    return run_hunt(job, observe, *steps)


def is_test_set(settings: Settings, layout: str | None) -> bool:
    """Whether a setter's whole set is wanted, and not only the few tests that catch solvers."""
    return bool(layout or settings.groups or settings.package or settings.count is not None)


def test_set(job: Job, destination: Path, layout: str | None, observe: Observer) -> Report:
    if not job.problem.decides and not job.is_package:
        raise DuipaiError("tests need answers: give --ref or --checker")
    known = KnownTests(_ROOM_FOR_OUTPUTS if layout else 0)
    job = with_time_limit(job, observe, known)
    if layout:
        from fuzz.commands.export_set import layout_named, scored_as_on

        job = scored_as_on(layout_named(layout), job)
    return run_hunt(job, observe, partial(_write_set, destination, layout, known))


def _write_set(destination: Path, layout: str | None, known: KnownTests, hunt: Hunt) -> None:
    made, report = TestSet(hunt, known), hunt.report
    if made.groups[0].name and hunt.job.problem.supply.test_files:
        report.warnings.append("the problem's own tests are in no group, so they are not written")
    folders = {t.input.parent.resolve() for g in made.groups for t in g.problem.supply.test_files}
    if destination.resolve() in folders:
        raise DuipaiError(f"{destination} holds the given tests: choose another --data")
    made.fill()
    made.stop_wrong_solvers()
    if layout:
        _export(destination, layout, hunt, made, known)
    else:
        graded_set = graded(hunt, made.groups, [test.row for test in made.tests])
        _write_numbered(hunt, destination, made.tests)
        report.suite = replace(graded_set, path=destination)
    _warn_of_unchecked_rules(hunt, made.tests)


def _warn_of_unchecked_rules(hunt: Hunt, tests: list[JudgedTest]) -> None:
    """An illegal test would fail right solutions at the judge, so this comes last."""
    supply = hunt.job.problem.supply
    if not supply.spec or not any(supply.things_to_check(test.case) for test in tests):
        return
    lines = [
        "the tests may break the statement, so do not upload them yet.",
        *(f"  duipai did not read: {each}" for each in supply.statement.unread),
        *(f"  duipai assumed: {each}" for each in supply.statement.assumed),
        "Check each line against the statement. If the tests must keep a rule that the spec lacks, "
        "add it to the spec (`duipai spec` prints one to edit) or check it in a --validator. Then "
        "write them again with --force.",
    ]
    hunt.report.warnings.append("\n".join(lines))


def _export(destination: Path, name: str, hunt: Hunt, made: TestSet, known: KnownTests) -> None:
    """A set that fails its check never takes the place of the user's, and is kept aside."""
    from fuzz.commands.export_set import checked_export, give_whole_points, layout_named

    layout = layout_named(name)
    give_whole_points(layout, hunt, made)
    graded_set = graded(hunt, made.groups, [test.row for test in made.tests])
    files, fault = checked_export(layout, hunt, made, known)
    path = _corpus(hunt) / "suite" / "failed-export" if fault else destination
    write_set(path, files, _corpus(hunt), hunt.report.warnings.append)
    hunt.report.suite = replace(graded_set, path=path)
    if fault:
        raise DuipaiError(
            f"{fault}\nSo nothing is written to {shown_path(destination)}. To mend the set by "
            f"hand, take it from {shown_path(path)}"
        )


def _write_numbered(hunt: Hunt, destination: Path, tests: list[JudgedTest]) -> None:
    files = numbered([test.case for test in tests])
    hunt.report.warnings += size_warnings(files)
    write_set(destination, files, _corpus(hunt), hunt.report.warnings.append)


def _corpus(hunt: Hunt) -> Path:
    return hunt.job.corpus_config.base / hunt.job.corpus_config.out


def _caught_by(tests: list[JudgedTest]) -> set[str]:
    return set().union(*(test.caught for test in tests))


def _choose_and_write(destination: Path, hunt: Hunt) -> None:
    problem, report = hunt.job.problem, hunt.report
    existing = list(map(VerdictTable(hunt, problem.rules).test, problem.supply.tests()))
    matrix, answerer = VerdictTable(hunt, problem.rules), _Answerer(hunt)
    found: list[JudgedTest] = []
    for state, finding in hunt.findings:
        if finding.doubts:
            report.warnings.append(f"no test catches {state.result.name}: its input may be illegal")
            continue
        # Each test runs every solver, so in a crowd one that is caught already adds none.
        if len(hunt.solvers) <= _CROWD or state.result.name not in _caught_by(found):
            # An input that nothing has validated must not become test data.
            failure = finding.best if finding.best.case.validated_by else finding.original
            case = failure.case._replace(origin=f"catches {state.result.name}", only_for=())
            known = {state.result.name: failure.reason.verdict.value}
            found += [matrix.test(each, known) for each in answerer.kept([case])]
    found.sort(key=lambda test: problem.rules.order(test.case.text))
    boundary = [*answerer.kept(_boundary(hunt)), *answerer.in_place_of_the_illegal()]
    chosen = _cover(found, list(map(matrix.test, boundary)))
    for number, test in enumerate(chosen, 1):
        test.row.name = str(number)
    _write_numbered(hunt, destination, chosen)
    missed = _caught_by(chosen) - _caught_by(existing) if existing else set()
    let_pass = [solver.name for solver in report.solvers if solver.name in missed]
    report.suite = Suite(destination, [t.row for t in chosen], [t.row for t in existing], let_pass)
    if existing:
        report.suite.unreached = problem.supply.unreached_bounds(t.case.text for t in existing)
    if answerer.too_hard:
        report.warnings.append(
            f"the reference solution cannot answer {', '.join(answerer.too_hard)} in time, so the "
            "tests lack the largest inputs: give your fastest right solver as --ref"
        )
    if not any(test.case.answer for test in chosen) and not problem.rules.judge.is_dialogue:
        report.warnings.append("the .out files are empty: give --ref to fill them")
    _warn_of_unchecked_rules(hunt, chosen)


class _Answerer:
    """A spec's inputs may be more than the reference can take, or be refused by the validator."""

    def __init__(self, hunt: Hunt) -> None:
        self._hunt, self.too_hard = hunt, list[str]()
        self._has_met_illegal = False

    def kept(self, cases: Iterable[Case]) -> Iterator[Case]:
        hunt = self._hunt
        if not hunt.job.problem.supply.reaches_bounds:
            yield from cases
            return
        limit = max(solver.limits.seconds for solver in hunt.job.solvers)
        rules, seen = hunt.job.problem.rules.with_time_limit(_TIME_FACTOR * limit), set()
        for case in cases:
            if case.text in seen or (self.too_hard and len(case.text) > _LARGE_INPUT):
                continue
            seen.add(case.text)
            hunt.observe(Progress("answering", detail=case.origin))
            wanted = case._replace(uncompared=False, recipe=None)
            ready, fault, _ = hunt.pool.run(partial(prepare, rules, [wanted]))
            if fault and fault.kind is not CaseErrorKind.BROKEN and not fault.breaks_a_promise:
                self.too_hard.append(case.origin)
            elif fault:
                self._has_met_illegal |= bool(fault.rejected_by)
                hunt.report.warnings.append(f"a test is left out: {fault}")
            yield from ready

    def in_place_of_the_illegal(self) -> Iterator[Case]:
        """Long legal inputs, if any of the spec's have been rejected."""
        hunt, problem = self._hunt, self._hunt.job.problem
        if not self._has_met_illegal or not problem.supply.spec:
            return
        from fuzz.inputs.spec.legal_sequences import legal_test

        for seed in range(1, _LEGAL_SEQUENCES + 1):
            hunt.observe(Progress("building a legal sequence"))
            case = hunt.pool.run(partial(legal_test, problem.supply.spec, problem.rules, seed))
            yield from self.kept([case] if case else [])


def _boundary(hunt: Hunt) -> Iterator[Case]:
    problem = hunt.job.problem
    yield from problem.supply.boundary_cases(hunt.pool, problem.rules.order)
    if problem.supply.reaches_bounds and not problem.rules.judge.is_dialogue:
        yield from _slowest(hunt)


def _slowest(hunt: Hunt) -> Iterator[Case]:
    """For the first solver that the hunt could not fail."""
    job = hunt.job
    passed = (s for s in hunt.solvers if s.result.judged and not s.result.counterexamples)
    if state := next(passed, None):
        seconds = (job.options.budget or DEFAULT_SECONDS) / 2
        solver = state.subject[0]
        try:
            found = slowest_input(job.problem, solver, hunt.pool, seconds, job.clock, hunt.observe)
        except CaseError as error:
            if error.kind is not CaseErrorKind.NO_INPUT:
                raise
            hunt.report.warnings.append(f"no slowest input was looked for, as {error}")
            return
        hunt.report.warnings += found.warnings
        yield found.case._replace(origin=f"the slowest for {state.result.name}")


def _cover(found: list[JudgedTest], boundary: list[JudgedTest]) -> list[JudgedTest]:
    """The boundary cases, then greedily the counterexample that catches most of what is left."""
    chosen = list({test.case.text: test for test in boundary}.values())
    while left := _caught_by(found) - _caught_by(chosen):
        chosen.append(max(found, key=lambda test: len(test.caught & left)))
    return chosen
