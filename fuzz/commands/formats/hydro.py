"""Hydro's layout: one flat folder, with config.yaml."""

from pathlib import Path
from typing import Any

from fuzz.commands.formats.export import Export, uses_testlib
from fuzz.model.limits import MIB
from fuzz.model.programs import Kind, Program


def write(export: Export) -> None:
    export.add_tests(lambda test: test.row.name, ".out")
    config: dict[str, Any] = {
        "type": "interactive" if export.interactor else "default",
        "time": f"{round(export.limits.seconds * 1000)}ms",
        "memory": f"{export.limits.memory // MIB}m",
    }
    if files := next((solver.files for solver in export.job.solvers if solver.files), None):
        config["filename"] = Path(files[0]).stem
    config |= _judge(export)
    config["subtasks"] = [
        {
            "id": number,
            "score": round(points),
            "type": "min" if group else "sum",
            "cases": [
                {"input": f"{test.row.name}.in", "output": f"{test.row.name}.out"}
                for test in export.tests
                if test.row.group == group
            ],
        }
        for number, (group, points) in enumerate(export.points.items(), 1)
    ]
    export.add_configuration("config.yaml", config)


def _judge(export: Export) -> dict[str, Any]:
    """Add the checker or the interactor, and return the keys of config.yaml that name it."""
    checker, interactor = export.checker, export.interactor
    if interactor:
        if checker:
            export.cannot_run("Hydro", checker.program, "no checker after an interactor")
        if interactor.protocol == "testlib" and uses_testlib(interactor.program):
            return _program(export, interactor.program)
        export.cannot_run("Hydro", interactor.program, "a C++ interactor that uses testlib")
    elif checker:
        is_source = checker.program.language and checker.program.kind is Kind.PROCESS
        has_flags = bool(checker.program.arguments[1:])
        is_kattis = checker.protocol == "kattis" and is_source and not has_flags
        if is_kattis or (checker.protocol == "testlib" and uses_testlib(checker.program)):
            return {"checker_type": checker.protocol, **_program(export, checker.program)}
        wanted = "a C++ checker that uses testlib, or a Kattis one with no flags"
        export.cannot_run("Hydro", checker.program, wanted)
    elif export.add_token_checker():
        return {"checker_type": "testlib", "checker": "checker.cpp"}
    return {}


def _program(export: Export, program: Program) -> dict[str, Any]:
    name = f"{program.role}{Path(program.target).suffix}"
    headers = export.add_program(program, name)
    return {program.role.value: name, **({"judge_extra_files": headers} if headers else {})}
