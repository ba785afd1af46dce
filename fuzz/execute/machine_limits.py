"""Tell a run that failed by itself from one that this machine held back."""

import signal
import sys

from fuzz.execute.system import System, system
from fuzz.model.limits import MIB, Limits
from fuzz.model.runs import Run

_FEW_PROCESSES = 2048
"""A `ulimit -u` below this may be why a thread did not start, as it counts all of the user's."""
_FEW_OPEN_FILES = 256
"""A `ulimit -n` below this may explain an error. A worker is designed to fit within it."""
_OUTPUT_TAIL_BYTES = 2000
"""How much of the end of standard output is searched, as a JVM prints its own errors there."""
_CPU_SLACK_SECONDS = 0.5
"""A run that the kernel kills for its CPU time may be measured at under the limit, above all on a
core that it shares."""
_FULL_STACK_SHARE = 0.9
"""A crash is put down to the stack limit if the run's memory has reached this share of it."""
_NO_MEMORY = (
    *(b"bad_alloc", b"MemoryError", b"Cannot allocate", b"allocation of", b"out of memory"),
    *(b"Could not reserve", b"Could not allocate", b"insufficient memory", b"failed to allocate"),
    *(b"failed to map", b"Fatal process OOM"),
)
_NO_THREAD = (b"Resource temporarily unavailable", b"start new thread", b"native thread")
_BAD_DLL = "cannot start, because a DLL that it needs is {}: fix PATH, or link it with -static"
_WINDOWS_REFUSALS = {
    0xC0000135: _BAD_DLL.format("missing"),
    0xC0000139: _BAD_DLL.format("of another version"),
    0xC000007B: _BAD_DLL.format("for another kind of processor"),
}


def low_limits(machine: System) -> str:
    """Words to add to an error that a limit of the shell may explain."""
    limits = {"-f": machine.file_size, "-v": machine.address_space, "-t": machine.cpu_seconds}
    low = [f"`ulimit {flag}`" for flag, limit in limits.items() if limit is not None]
    low += ["`ulimit -n`"] if machine.open_files < _FEW_OPEN_FILES else []
    low += ["`ulimit -u`"] if _few_processes(machine) else []
    return f" (the shell's {' and '.join(low)} may be too low)" if low else ""


def trouble_in_words(error: Exception) -> str:
    """For an error of the system that duipai itself has met."""
    return (str(error) or "memory ran out") + low_limits(system())


def limit_reached(run: Run, limits: Limits, machine: System) -> str | None:
    """How this machine may have caused the run to fail, where a judge would have let it go on."""
    if sys.platform == "win32":
        return _WINDOWS_REFUSALS.get(run.status)
    words = run.errors + run.output[-_OUTPUT_TAIL_BYTES:] if run.status else b""
    if machine.file_size is not None and machine.file_size <= limits.output:
        full = len(run.output) >= machine.file_size or b"File too large" in words
        if full or run.status == -signal.SIGXFSZ:
            return _reached(f"file-size limit of {machine.file_size / MIB:.3g} MiB", "-f")
    if not run.status or run.stop or run.seconds > limits.seconds or run.memory > limits.memory:
        return None
    if run.status in (-signal.SIGKILL, -signal.SIGXCPU):
        if (
            machine.cpu_seconds is not None
            and run.seconds > machine.cpu_seconds - _CPU_SLACK_SECONDS
        ):
            return _reached(f"limit of {machine.cpu_seconds} s of CPU time", "-t")
        return "was killed from outside, as happens when the machine runs out of memory"
    segfault = run.status == -signal.SIGSEGV
    # On macOS the linker gives C and C++ programs their stack, whatever the limit.
    stack = machine.stack if machine.stack and sys.platform == "linux" else limits.memory
    if segfault and stack < limits.memory and run.memory > _FULL_STACK_SHARE * stack:
        return _reached(f"stack limit of {stack / MIB:.3g} MiB", "-s")
    no_thread = any(phrase in words for phrase in _NO_THREAD)
    if machine.address_space is not None:
        # Where malloc may have returned null, a crash says nothing.
        may_have_got_null = segfault and machine.address_space < 2 * limits.memory
        if may_have_got_null or no_thread or any(phrase in words for phrase in _NO_MEMORY):
            return _reached(
                f"memory limit of {machine.address_space // MIB} MiB", "-v` or `ulimit -d"
            )
    if no_thread and _few_processes(machine):
        return _reached(f"limit of {machine.processes} processes", "-u")
    return None


def _few_processes(machine: System) -> bool:
    return machine.processes is not None and machine.processes < _FEW_PROCESSES


def _reached(limit: str, flag: str) -> str:
    return (
        f"may have failed only because of this shell's {limit}, so it gets no verdict: "
        f"use a shell with a higher `ulimit {flag}`"
    )
