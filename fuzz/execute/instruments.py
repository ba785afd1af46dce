"""Other builds of a program. They guide or warn, and only the ordinary one gives a verdict."""

from dataclasses import replace

from fuzz.execute.languages import CPP, PYTHON, C
from fuzz.model.programs import Instrument, Kind, Program

_SANITIZE = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-g")
_SANITIZER_ALLOWANCE = 4
_TRACE = ("-O0", "-g1", "-fsanitize-coverage=trace-pc,trace-cmp")
_TRACE_SECONDS, _REPORT_BYTES = 0.3, 1 << 18
_COUNT = "-fsanitize-coverage=trace-pc"


def sanitized(program: Program) -> Program:
    """Unchanged, unless it is C or C++ with no sanitizer yet."""
    if program.language not in (C.name, CPP.name) or _SANITIZE[0] in program.flags:
        return program
    limits = program.limits.scaled(_SANITIZER_ALLOWANCE)
    return replace(program, limits=limits, flags=(*_SANITIZE, *program.flags))


def inspected(program: Program, sanitize: bool) -> Program | None:
    """An unoptimised build of a C or C++ program, which may explain its failure."""
    if program.language not in (C.name, CPP.name):
        return None
    flags = (*program.flags, "-O0", *(*_SANITIZE, "-g1", "-D_GLIBCXX_ASSERTIONS") * sanitize)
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
