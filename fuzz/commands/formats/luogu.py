"""Luogu's layout: one flat folder, with config.yml."""

from pathlib import Path

from fuzz.commands.formats.export import Export, shares, uses_testlib

_CHECKER_REQUIREMENT = "one C++14 file that uses testlib.h and no other local header"


def write(export: Export) -> None:
    export.add_tests(lambda test: test.row.name, ".out")
    _add_judge(export)
    export.warn_of_file_io("Luogu")
    limits, groups = export.limits, list(export.points)
    tests = {}
    for test, share in zip(export.tests, shares(100, len(export.tests)), strict=True):
        group = test.row.group
        tests[f"{test.row.name}.in"] = {
            "timeLimit": round(limits.seconds * 1000),
            "memoryLimit": limits.memory // 1024,
            "score": round(export.points[group]) if group else share,
            "subtaskId": groups.index(group),
        }
    if any(groups):
        export.warn(
            "Luogu's file cannot say how a subtask scores: on its page, choose 最小值 (min)"
        )
    export.add_configuration("config.yml", tests)


def _add_judge(export: Export) -> None:
    """Add the checker or the interactor. Luogu takes either one as checker.cpp."""
    own = export.interactor or export.checker
    if export.interactor and export.checker:
        export.cannot_run("Luogu", export.checker.program, "no checker after an interactor")
    if own:
        headers = {Path(name).name for name in own.program.sources[1:]}
        if own.protocol != "testlib" or not uses_testlib(own.program) or headers - {"testlib.h"}:
            export.cannot_run("Luogu", own.program, _CHECKER_REQUIREMENT)
            return
        export.add_program(own.program, "checker.cpp")
        export.files.pop("testlib.h", None)
    if export.interactor:
        export.files["interactive_lib.cpp"] = b""
    if own or export.add_token_checker():
        tags = "交互题 and Special Judge" if export.interactor else "Special Judge"
        export.warn(f"Luogu runs checker.cpp only if the problem has the tag {tags}")
