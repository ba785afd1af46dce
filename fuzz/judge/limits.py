"""The verdicts that need no look at the answer: TLE, MLE, OLE and RE."""

import re
import signal

from fuzz.model.cases import Case
from fuzz.model.errors import CaseError, CaseErrorKind
from fuzz.model.limits import MIB, Limits
from fuzz.model.outcomes import Reason, Verdict
from fuzz.model.programs import Program, Role
from fuzz.model.runs import Run, Stop

BLOCKED = "blocked"
"""The cause of a TLE in which real time ran out, and not CPU time."""
_SIGNALS = {
    "SIGSEGV": "a bad memory access or a stack overflow",
    "SIGFPE": "an integer division by zero or overflow",
    "SIGABRT": "a failed assertion or an uncaught exception",
    "SIGILL": "an illegal instruction, often a function that lacks its return",
}
_WINDOWS_CRASHES = {
    0xC0000005: "a bad memory access",
    0xC000001D: _SIGNALS["SIGILL"],
    0xC0000094: "an integer division by zero",
    0xC0000095: "an integer overflow in a division",
    0xC00000FD: "a stack overflow",
    0xC0000374: "a damaged heap, as after a write out of range",
    0xC0000409: _SIGNALS["SIGABRT"],
}
_OUT_OF_MEMORY = (b"java.lang.OutOfMemoryError", b"JavaScript heap out of memory")
_MEMORY_REFUSED = (b"instance of 'std::bad_alloc'", b"MemoryError", b"memory allocation of ")
_EXCEPTION = re.compile(
    r"AddressSanitizer: [\w-]+|runtime error(?=:)|"
    r"\b[A-Z]\w*(?:Error|Exception|Exit)\b|std::\w+(?=')"
)


def breach(run: Run, limits: Limits) -> Reason | None:
    """The limit that this run passed, or its crash. None if it ended well.

    The order of the tests matters: a run that is killed for its output or its memory also looks
    like a crash, so a crash comes last.
    """
    within = run.seconds <= limits.seconds and run.memory <= limits.memory
    if within and not (run.status or run.stop) and len(run.output) <= limits.output:
        return None  # as nearly always, so it comes first
    wrote_too_much = run.stop == Stop.OUTPUT or (run.status and _signal_name(run) == "SIGXFSZ")
    if wrote_too_much or len(run.output) > limits.output:
        stream = "output" if len(run.output) > limits.output else "standard error or to a file"
        return Reason(Verdict.OLE, f"wrote over {limits.output // MIB} MiB to {stream}")
    if run.stop == Stop.TOO_LARGE:
        return Reason(
            Verdict.MLE, f"{run.errors.decode()}; the limit is {limits.memory // MIB} MiB"
        )
    filled_heap = run.status and any(words in run.errors for words in _OUT_OF_MEMORY)
    if filled_heap:
        return Reason(Verdict.MLE, "filled its heap, which is as large as the memory limit")
    if run.memory > limits.memory or run.stop == Stop.MEMORY:
        return Reason(Verdict.MLE, f"needed more than the limit of {limits.memory // MIB} MiB")
    if run.status and any(words in run.errors for words in _MEMORY_REFUSED):
        words = f"asked for far more than the limit of {limits.memory // MIB} MiB, and was refused"
        return Reason(Verdict.MLE, f"{words}\n{run.errors.decode(errors='replace')}".rstrip())
    if run.stop == Stop.PROCESSES:
        return Reason(Verdict.RE, "kept starting processes, and was stopped", "processes")
    if run.seconds > limits.seconds or run.stop == Stop.CPU:
        is_clearly_over = bool(run.stop) or run.seconds >= limits.clearly_over
        used = f"{'was stopped after' if run.stop else 'took'} {run.seconds:.2f} s of CPU time"
        return Reason(
            Verdict.TLE,
            f"{used}; the limit is {limits.seconds:g} s",
            borderline=not is_clearly_over,
        )
    if run.stop == Stop.WALL:
        message = f"was still asleep or blocked after {limits.wall:g} s"
        return Reason(Verdict.TLE, f"{message}; the limit is {limits.seconds:g} s", BLOCKED)
    return _crash(run) if run.status else None


def helper_error(program: Program, run: Run, case: Case, words: str = "") -> CaseError:
    """The error for a trusted program that went wrong on this case. `words` go in its message."""
    broken = breach(run, program.limits)
    what = broken.message if broken else "ended with exit status 0"
    first, _, rest = what.partition("\n")
    if case.input == b"" and program.role is not Role.GENERATOR:
        words += ", which is an empty input"
    message = f"{program.title} {first} on {case.origin}{words}\n{rest}"
    kind = (
        CaseErrorKind.REFERENCE_CRASHED if program.role is Role.REFERENCE else CaseErrorKind.BROKEN
    )
    if broken and broken.verdict in (Verdict.TLE, Verdict.MLE):
        kind = CaseErrorKind.TOO_HARD
    return CaseError(message.rstrip(), case.input, kind, case.extent)


def _signal_name(run: Run) -> str:
    try:
        return signal.Signals(-run.status).name
    except ValueError:
        return ""


def _crash(run: Run) -> Reason:
    """The RE of a run that ended with a signal or a non-zero status, with its cause."""
    errors = run.errors.decode(errors="replace").rstrip()
    if name := _signal_name(run):
        message = f"was killed by {name}" + (f" ({_SIGNALS[name]})" if name in _SIGNALS else "")
    elif run.status in _WINDOWS_CRASHES:
        name = f"0x{run.status:X}"
        message = f"crashed with {name} ({_WINDOWS_CRASHES[run.status]})"
    else:
        message = f"ended with exit status {run.status}"
    # A sanitizer stops at its first finding. A traceback names its exception last.
    found = _EXCEPTION.findall(errors)
    if found and run.status == 1 and found[-1].endswith(("Error", "Exception", "Exit")):
        message = f"raised {found[-1]}"
    if found and found[-1] in ("ModuleNotFoundError", "FileNotFoundError"):
        errors += "\nAs at a judge, it runs in an empty folder, so a relative path leads nowhere."
    cause = found[-1] if found else name or f"status {run.status}"
    return Reason(Verdict.RE, f"{message}\n{errors}".rstrip(), cause)
