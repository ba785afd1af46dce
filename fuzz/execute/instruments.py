"""Other builds of a program. They guide or warn, and only the ordinary one gives a verdict."""

from dataclasses import replace

from fuzz.execute.languages import CPP, PYTHON, C
from fuzz.model.programs import Instrument, Kind, Program

_SANITIZE = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-g")
_SANITIZER_ALLOWANCE = 4
"""A sanitized build gets this many times the limits, since its checks take time and memory."""
_TRACE = ("-O0", "-g1", "-fsanitize-coverage=trace-pc,trace-cmp")
_TRACE_SECONDS = 0.3
"""The time limit of a traced run. It only guides the search, so a slow one is not worth a wait."""
_REPORT_BYTES = 1 << 18
"""How much of standard error is kept, which has to hold a whole coverage or sanitizer report."""
_COUNT = "-fsanitize-coverage=trace-pc"


def sanitized(program: Program) -> Program:
    """The program with the sanitizers, if it is C or C++. Any other stays as it is."""
    if program.language not in (C.name, CPP.name) or _SANITIZE[0] in program.flags:
        return program
    limits = program.limits.scaled(_SANITIZER_ALLOWANCE)
    return replace(program, limits=limits, flags=(*_SANITIZE, *program.flags))


def inspected(program: Program, sanitize: bool) -> Program | None:
    """An unoptimised build of a C or C++ program, which may explain its failure."""
    if program.language not in (C.name, CPP.name):
        return None
    checks = (*_SANITIZE, "-g1", "-D_GLIBCXX_ASSERTIONS") if sanitize else ()
    flags = (*program.flags, "-O0", *checks)
    memory = program.limits.memory * _SANITIZER_ALLOWANCE
    limits = replace(program.limits, memory=memory, error_tail=_REPORT_BYTES)
    return replace(program, flags=flags, limits=limits, instrument=Instrument.INSPECTION)


def counting(program: Program) -> Program | None:
    """A build that reports the steps that it takes, where the language has one."""
    if program.kind is not Kind.PROCESS or program.language not in (C.name, CPP.name, PYTHON.name):
        return None
    flags = program.flags if program.language == PYTHON.name else (*program.flags, _COUNT)
    return replace(program, flags=flags, instrument=Instrument.WORK)


def traced(program: Program, may_compile: bool) -> Program | None:
    """A build that reports its blocks and comparisons, where the language has one."""
    is_native = program.language in (C.name, CPP.name) and may_compile
    if program.kind is not Kind.PROCESS or not (is_native or program.language == PYTHON.name):
        return None
    limits = replace(program.limits, seconds=_TRACE_SECONDS, error_tail=_REPORT_BYTES)
    flags = (*program.flags, *_TRACE) if is_native else ()
    return replace(program, flags=flags, limits=limits, instrument=Instrument.COVERAGE)


def sanitizer_report(errors: str) -> str:
    """The line in which a sanitizer says what it found, to follow a message. Else nothing."""
    marks = ("runtime error", "ERROR: AddressSanitizer")
    lines = (line for line in errors.splitlines() if any(mark in line for mark in marks))
    return next((f":\n  {line.strip()[:200]}" for line in lines), "")
