"""`duipai hunt`: the recorded cases, then the problem's own."""

import math
from functools import partial
from pathlib import Path

from fuzz.commands.schedule import hunt_generators, hunt_spec
from fuzz.engine.corpus import Entry
from fuzz.engine.hunt import Hunt, run_hunt
from fuzz.engine.job import Job
from fuzz.engine.recorded_cases import RecordedCases
from fuzz.inputs.case_lists import Chain, GivenCases
from fuzz.model.cases import Case
from fuzz.model.errors import DuipaiError
from fuzz.model.files import command_line, relative, shown_path
from fuzz.model.results import Observer, Report, unobserved
from fuzz.problems.kinds import default_kind
from fuzz.problems.recorded import newest, readable_entries
from fuzz.problems.settings import Settings, Use

BUDGET = 10.0
_FEW_CASES = 100


def hunt(job: Job, observe: Observer = unobserved) -> Report:
    if job.is_package:
        from fuzz.commands.package import hunt_package

        return hunt_package(job, observe, search)
    return run_hunt(job, observe, search)


def search(hunt: Hunt, for_tests: bool = False) -> None:
    """`for_tests` leaves out recorded inputs that may be illegal, and counts the rest as cases."""
    hunt.with_passes_checked(partial(_search, for_tests=for_tests))


def _search(hunt: Hunt, for_tests: bool) -> None:
    plan, supply = hunt.job.options, hunt.job.problem.supply
    plan = plan._replace(surveys=supply.makes_inputs)
    recalled = _recalled(hunt, only_legal=for_tests)
    recorded = GivenCases([case for case in recalled if supply.is_asked_for(case.text)])
    if others := [case for case in recalled if not supply.is_asked_for(case.text)]:
        hunt.try_aside(GivenCases(others), plan)
    source = supply.tests() if supply.spec and not supply.generators else supply.source()
    is_counted = supply.seeds or (source.size < math.inf and (supply.generators or not supply.spec))
    if is_counted:
        hunt.sweep(Chain([recorded, source]), plan, recorded=0 if for_tests else int(recorded.size))
        if supply.spec and not supply.generators:
            hunt_spec(hunt, supply.spec, plan)
        return
    plan = plan._replace(budget=plan.budget or BUDGET * len(hunt.shifts), fail_fast=True)
    if supply.spec and not supply.generators:
        hunt.sweep(Chain([recorded, source]), plan._replace(budget=None))
        hunt_spec(hunt, supply.spec, plan)
    else:
        hunt_generators(hunt, Chain([recorded, source]), plan)
    for solver_state in hunt.solver_states:
        if not solver_state.closed and solver_state.result.cases < _FEW_CASES:
            solver_state.if_it_passes.append(
                f"met only {solver_state.result.cases} case(s), which says little: see --budget"
            )


def _recalled(hunt: Hunt, only_legal: bool) -> list[Case]:
    problem, recall = hunt.job.problem, RecordedCases(hunt.job, hunt.pool)
    entries, complaints = hunt.recorder.corpus.entries()
    entries = [entry for entry in entries if entry.note.problem == problem.name]
    if not problem.rules.oracle:  # The tests run anyway, and their answers may have changed.
        entries = [entry for entry in entries if not entry.note.answered]
    cases = recall.cases(entries, only_legal)
    hunt.recorder.recalled = recall.entries
    hunt.report.warnings += [*recall.warnings, *complaints, *recall.complaints]
    return cases


def announcement(settings: Settings, job: Job) -> str:
    """Names the problem, where the user may have meant another. Raises if they clearly did."""
    puzzle = default_kind()
    if job.problem.name != puzzle.name or all(solver.builtin for solver in job.solvers):
        return ""
    if settings.puzzle:
        return ""
    if not (settings.given(Use.PUZZLE) or settings.hypothesis or settings.tests):
        others = [e for e in readable_entries(settings)[0] if e.note.problem != puzzle.name]
        for name in settings.solvers:
            if known := [entry for entry in others if _was_for(entry, settings.base / name)]:
                raise DuipaiError(
                    f"with no --ref or --gen the problem is the {puzzle.name} puzzle, but {name} "
                    f"was last hunted as another one:\n  {_hunt_command(newest(known))}\n"
                    "If you do mean the puzzle, add one of its flags, such as --distance 0-16"
                )
    return (
        f"Problem: the {puzzle.name} puzzle ({puzzle.source}). For your own, give --ref and --gen."
    )


def _was_for(entry: Entry, solver: Path) -> bool:
    return solver.resolve() in [(entry.base / name).resolve() for name in entry.note.solvers]


def _hunt_command(entry: Entry) -> str:
    words = [
        "duipai",
        *entry.note.solvers,
        *Settings().updated(entry.note.settings).judging_flags(),
    ]
    if entry.path.parent.resolve() != entry.base / Settings.out:
        words += ["--out", relative(entry.path.parent, entry.base)]
    if entry.base == Path.cwd().resolve():
        return command_line(words)
    return f"cd {command_line([shown_path(entry.base)])} && {command_line(words)}"
