"""What a running program waits for, as Linux tells it in /proc.

Each thread's `syscall` file names the system call that it is blocked in, with the arguments. A call
that is not known here counts as one that may return by itself, so that a doubt accuses nobody.
"""

import os
import platform
import re
import signal
import stat
import struct
from pathlib import Path
from typing import NamedTuple

import psutil

_CALL_NAMES = {
    "x86_64": {
        0: "read", 19: "read", 7: "poll", 271: "ppoll", 23: "select", 270: "select",
        232: "epoll", 281: "epoll", 202: "futex", 61: "wait", 247: "wait",
    },
    "aarch64": {
        63: "read", 65: "read", 73: "ppoll", 72: "select",
        22: "epoll", 98: "futex", 260: "wait", 95: "wait",
    },
}  # fmt: skip
_NO_TIMEOUT = 0xFFFFFFFF
"""-1 as a 32-bit number of milliseconds."""
_JVM_THREAD = re.compile(
    r"VM Thread|VM Periodic Tas|Monitor Deflati|C[12] CompilerThre|Sweeper thread|Service Thread"
    r"|Common-Cleaner|G1 .*"
)
"""The JVM's own threads that wake on a timer. They never wake a thread of the program."""
_FUTEX_WAIT_PRIVATE = 128
_GO_IDLE_SECONDS = 60
"""Go's monitor thread sleeps for just this long when the program has set no earlier timer."""
_TIMESPEC = struct.Struct("2q")


class Activity(NamedTuple):
    """What a thread, or a whole run, is doing at one moment."""

    listens: bool = False
    """A thread waits for the other side to say something."""
    may_wake: bool = True
    """A thread runs, or can go on although the other side says nothing."""
    switches: tuple[tuple[str, str], ...] = ()
    """How often each thread has gone to sleep. If two looks agree on that, none ran in between."""

    @property
    def only_waits(self) -> bool:
        return self.listens and not self.may_wake


def activity(server: int | None, pipe: bytes) -> Activity | None:
    """The activity of all the threads and processes of the server's run, which reads this pipe.

    Returns None if this system does not tell.
    """
    names = _CALL_NAMES.get(platform.machine())
    if not names or not Path("/proc/self/syscall").exists():
        return None
    try:
        threads = [
            _thread_activity(thread, names, os.fsdecode(pipe))
            for process in psutil.Process(server).children(recursive=True)
            for thread in Path(f"/proc/{process.pid}/task").iterdir()
        ]
    except (FileNotFoundError, ProcessLookupError, psutil.NoSuchProcess):
        return Activity()  # A thread has just ended or closed a file, so it was running.
    except (OSError, psutil.AccessDenied):
        return None
    return Activity(
        any(thread.listens for thread in threads),
        any(thread.may_wake for thread in threads),
        tuple(count for thread in threads for count in thread.switches),
    )


def _thread_activity(thread: Path, names: dict[int, str], pipe: str) -> Activity:
    lines = (thread / "status").read_text(errors="replace").splitlines()
    status = {key: value.strip() for key, _, value in (line.partition(":") for line in lines)}
    if status["State"].startswith("Z"):  # It has ended.
        return Activity(may_wake=False)
    if not status["State"].startswith("S"):
        return Activity()
    number, *words = (thread / "syscall").read_text().split()
    if number == "running":
        return Activity()
    call, arguments = names.get(int(number), ""), [int(word, 16) for word in words]
    if call == "futex" and (_JVM_THREAD.fullmatch(status["Name"]) or _go_idles(thread, arguments)):
        return Activity(may_wake=False)
    return Activity(
        _listens(thread, call, arguments, pipe),
        _may_return(thread, call, arguments) or _expects_alarm(int(status["SigCgt"], 16)),
        ((thread.name, status["voluntary_ctxt_switches"]),),
    )


def _listens(thread: Path, call: str, arguments: list[int], pipe: str) -> bool:
    """Whether the call waits for something to read from the other side's pipe."""
    match call:
        case "read":
            return (thread / f"fd/{arguments[0]}").samefile(pipe)
        case "epoll":
            listing = (thread / f"fdinfo/{arguments[0]}").read_text()
            watched = re.findall(r"^tfd:.* ino:(\w+)", listing, re.MULTILINE)
            return f"{Path(pipe).stat().st_ino:x}" in watched
        # /proc does not list the descriptors of these calls. With none at all, they are sleeps.
        case "select":
            return bool(arguments[0] and arguments[1])
        case "poll" | "ppoll":
            return bool(arguments[1])
    return False


def _may_return(thread: Path, call: str, arguments: list[int]) -> bool:
    """Whether the call can end with no help from another thread or process."""
    match call:
        case "read":
            mode = (thread / f"fd/{arguments[0]}").stat().st_mode
            return not (stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode))
        case "wait":
            return False
        case "poll":
            return arguments[2] & _NO_TIMEOUT != _NO_TIMEOUT
        case "epoll":
            return arguments[3] & _NO_TIMEOUT != _NO_TIMEOUT
        # These take a pointer to their timeout, which is null if they have none.
        case "ppoll":
            return bool(arguments[2])
        case "futex":
            return bool(arguments[3])
        case "select":
            return bool(arguments[4])
    return True


def _go_idles(thread: Path, arguments: list[int]) -> bool:
    _, operation, _, timeout, *_ = arguments
    if operation != _FUTEX_WAIT_PRIVATE or not timeout:
        return False
    with (thread / "mem").open("rb", buffering=0) as memory:
        memory.seek(timeout)
        return memory.read(_TIMESPEC.size) == _TIMESPEC.pack(_GO_IDLE_SECONDS, 0)


def _expects_alarm(handled_signals: int) -> bool:
    """/proc does not show an alarm that is set, so a handler for it has to be the sign.

    Go handles every signal, even SIGVTALRM, so there it is no sign.
    """
    handles_alarm, handles_all = (
        handled_signals >> (number - 1) & 1 for number in (signal.SIGALRM, signal.SIGVTALRM)
    )
    return bool(handles_alarm and not handles_all)
