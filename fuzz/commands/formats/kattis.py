"""Kattis's layout, in the version 2023-07-draft as problemtools reads it."""

import re
import uuid
from itertools import chain, count
from pathlib import Path
from typing import Any

from fuzz.commands.formats.export import Export
from fuzz.engine.test_set_listing import STATEMENTS
from fuzz.model.files import checksum, read_bytes
from fuzz.model.limits import MIB
from fuzz.model.programs import Kind, Program, Role
from fuzz.model.results import SolverResult

_FOLDERS = {"WA": "wrong_answer", "TLE": "time_limit_exceeded"}
_ACCEPTS = 42
"""The exit status by which a Kattis validator accepts."""
_DEFAULT_OUTPUT_LIMIT = 8 * MIB
"""Kattis's own. We raise it where it is less than twice the largest answer."""


def write(export: Export) -> None:
    places = {
        name: f"data/secret/group{number}" if name else "data/secret"
        for number, name in enumerate(export.points, 1)
    }
    width = len(str(len(export.tests)))  # It takes tests in text order.
    export.add_tests(lambda test: f"{places[test.row.group]}/{test.row.name:0>{width}}", ".ans")
    least = min(export.tests, key=lambda test: len(test.case.text)).case
    if not export.interactor:
        export.files |= {"data/sample/1.in": least.text, "data/sample/1.ans": least.answer or b""}
    flags = _add_judge(export)
    is_scoring = any(export.points) and any(export.points.values())  # named groups, with points
    _add_testdata_yaml(export, places, flags, is_scoring)
    export.warn_of_file_io("Kattis")
    _add_validators(export, least.text)
    _add_submissions(export, is_scoring)
    export.files[f"{STATEMENTS}/problem.en.md"] = b"The statement is yet to be written.\n"
    export.add_configuration("problem.yaml", _problem_yaml(export, is_scoring))


def _add_testdata_yaml(
    export: Export, places: dict[str, str], flags: list[str], is_scoring: bool
) -> None:
    """Give the validator its flags, and make each group score all or nothing."""
    top: dict[str, Any] = {"output_validator_flags": " ".join(flags)} if flags else {}
    if is_scoring:
        whole = {"on_reject": "continue", "range": f"0 {sum(export.points.values()):g}"}
        top |= {**whole, "grader_flags": "ignore_sample"}
        secret = {**whole, "grader_flags": "first_error accept_if_any_accepted"}
        export.add_yaml("data/secret/testdata.yaml", secret)
        sample = {"range": "0 0", "accept_score": 0, "grader_flags": "first_error"}
        for name, points in export.points.items():
            group = {"on_reject": "break", "accept_score": points, "range": f"0 {points:g}"}
            export.add_yaml(f"{places[name]}/testdata.yaml", {**group, "grader_flags": "min"})
        if not export.interactor:
            export.add_yaml("data/sample/testdata.yaml", sample)
    if top:
        export.add_yaml("data/testdata.yaml", top)


def _problem_yaml(export: Export, is_scoring: bool) -> dict[str, Any]:
    seconds = export.limits.seconds
    limits = {"time_limit": seconds, "time_resolution": 1.0 if seconds % 1 == 0 else seconds}
    limits["memory"] = export.limits.memory // MIB
    largest = max(len(test.case.answer or b"") for test in export.tests)
    if 2 * largest > _DEFAULT_OUTPUT_LIMIT:
        limits["output"] = 2 * largest // MIB + 1
    types = ["scoring" if is_scoring else "pass-fail"]
    if export.interactor:
        types.append("interactive")
    return {
        "problem_format_version": "2023-07-draft",
        "name": {"en": export.job.corpus_config.base.resolve().name or "problem"},
        "uuid": str(uuid.uuid5(uuid.NAMESPACE_OID, checksum(export.tests[0].case.text))),
        "type": types,
        "limits": limits,
    }


def _is_source(program: Program) -> bool:
    return bool(program.language) and program.kind is Kind.PROCESS and not program.entry


def _add_judge(export: Export) -> list[str]:
    """Returns the output validator's flags."""
    if export.interactor and export.checker:
        export.cannot_run("Kattis", export.checker.program, "no checker after an interactor")
    if own := export.interactor or export.checker:
        if own.protocol == "kattis" and _is_source(own.program):
            export.add_program(own.program, Path(own.program.target).name, "output_validator/")
            return list(own.program.arguments[1:])
        export.cannot_run("Kattis", own.program, "a program by its own protocol, with 42 and 43")
    how = export.comparison
    if how.items not in ("tokens", "tokens and spaces"):
        export.warn(f"Kattis will compare tokens, and not {how.items}")
    flags = [] if how.ignore_case else ["case_sensitive"]
    if how.items == "tokens and spaces":
        flags.append("space_change_sensitive")
    for kind, error in ("absolute", how.absolute), ("relative", how.relative):
        if error is not None:
            flags += [f"float_{kind}_tolerance", f"{error:.6g}"]
    return flags


class _UniqueStems:
    """Names without endings that Kattis allows, and that differ even where case is ignored."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def new(self, file: Path) -> str:
        plain = re.sub(r"[^\w.-]+", "_", file.stem, flags=re.ASCII).strip("_.-") or "program"
        stems = chain([plain], (f"{plain}_{number}" for number in count(2)))
        stem = next(stem for stem in stems if stem.lower() not in self._taken)
        self._taken.add(stem.lower())
        return stem


def _add_validators(export: Export, valid: bytes) -> None:
    validator, stems = export.job.problem.rules.validator, _UniqueStems()
    for program in validator.programs if validator else ():
        fits = program.role is Role.VALIDATOR and _is_source(program) and not program.arguments
        if fits and export.status_of(program, valid) == _ACCEPTS:
            file = Path(program.target)
            export.add_program(program, file.name, f"input_validators/{stems.new(file)}/")
        else:
            wanted = f"input validators that exit {_ACCEPTS}"
            export.warn(
                f"Kattis cannot validate by {program.name}, so it is left out: it takes {wanted}"
            )


def _add_submissions(export: Export, is_scoring: bool) -> None:
    results = {result.name: result for result in export.report.solvers}
    stems = _UniqueStems()
    for solver in export.job.solvers:
        if _is_source(solver) and len(solver.sources) == 1 and not results[solver.name].error:
            file = Path(solver.target)
            stem = stems.new(file)
            # Java's file must keep the name of its class, so it gets a folder of its own.
            is_in_folder = stem != file.stem and file.suffix == ".java"
            name = f"{stem}/{file.name}" if is_in_folder else stem + file.suffix
            path = f"submissions/{_folder(export, results[solver.name], is_scoring)}/{name}"
            export.files[path] = read_bytes(file)
            if name != file.name:
                export.warn(f"{solver.name} is in the package as {path}")
        else:
            export.cannot_run("Kattis", solver, "a whole program in one file that compiles")


def _folder(export: Export, result: SolverResult, is_scoring: bool) -> str:
    """The folder of submissions for a solver, by its first failure."""
    verdicts = (test.row.verdicts[result.name] for test in export.tests)
    if not (first := next((verdict for verdict in verdicts if verdict != "AC"), None)):
        return "accepted"
    if is_scoring and result.score:
        return "partially_accepted"
    return _FOLDERS.get(first, "run_time_error")
