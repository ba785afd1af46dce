"""Starting helper processes, talking to them, and making sure that they end."""

import contextlib
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import IO, Any

from fuzz.model.limits import Limits
from fuzz.model.runs import Stop

POSIX = os.name == "posix"
KILLED_STATUS = -9
"""The status of a run that SIGKILL ended. It is a number, as Windows has no such signal."""
_LISTING_SECONDS = 0.1
"""Between searches for a process's descendants, each of which reads the whole process table."""
_POLL_SECONDS = 0.002
"""Between looks at whether a process has ended, where it must not be reaped yet."""


def environment(extra: Mapping[str, str]) -> dict[str, str]:
    """The environment of a user's program: the same for every run and on every path."""
    fixed = {
        "PYTHONHASHSEED": "0",
        "OPENBLAS_NUM_THREADS": "1",
        "ASAN_OPTIONS": "detect_leaks=0:print_legend=0",
        "ONLINE_JUDGE": "1",
    }
    result = {**fixed, **os.environ, "PYTHONUTF8": "1", **extra}
    for unwanted in ("PYTHONUNBUFFERED", "PYTHONSAFEPATH", "PYTHONDONTWRITEBYTECODE"):
        result.pop(unwanted, None)
    return result


def kill_tree(pid: int, keep_root: bool = False) -> None:
    """Kill all that descend from a process, and the process too unless `keep_root` is set."""
    import psutil

    with contextlib.suppress(psutil.Error):
        root = psutil.Process(pid)
        for process in [*root.children(recursive=True), *([] if keep_root else [root])]:
            with contextlib.suppress(psutil.Error):
                process.kill()


def end_group(process: subprocess.Popen[bytes]) -> None:
    """Kill a process that leads a group of its own, with the group, and wait for it."""
    if sys.platform == "win32":
        raise NotImplementedError("a JobProcess ends its own group")
    if process.returncode is not None:
        return  # It was ended before, and its number may be a stranger's by now.
    with contextlib.suppress(OSError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
    with contextlib.suppress(ChildProcessError):  # As a subreaper, we inherit the rest of it.
        while True:
            os.waitpid(-process.pid, 0)


def await_end(process: subprocess.Popen[bytes], seconds: float) -> bool:
    """Whether it ends within this time. On POSIX it is left unreaped, for `end_group`."""
    if sys.platform == "win32":
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(seconds)
        return process.returncode is not None
    from fuzz.execute.guest.duipai_supervisor import has_ended

    deadline = time.monotonic() + seconds
    try:
        while process.returncode is None and not has_ended(process.pid):
            if time.monotonic() > deadline:
                return False
            time.sleep(_POLL_SECONDS)
    except ChildProcessError:  # We were started with SIGCHLD ignored, so the system has reaped it.
        process.wait()
    return True


def kill_session(leader: subprocess.Popen[bytes]) -> None:
    """Kill all that are in the session of this child, such as a dead worker's compilers."""
    if sys.platform == "win32" or leader.returncode is not None:
        return
    import psutil

    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error, OSError):
            if os.getsid(process.pid) == leader.pid:
                process.kill()


if sys.platform == "win32":
    from fuzz.execute.job_object import JobProcess

    class ProcessGroup(JobProcess):
        """A process with a hidden console of its own, so that Ctrl-C does not reach it."""

        def __init__(
            self,
            command: Sequence[str | Path],
            lingers: bool = False,
            own_session: bool = True,
            **options: Any,
        ) -> None:
            super().__init__(command, subprocess.CREATE_NO_WINDOW, lingers, **options)

else:

    class ProcessGroup(subprocess.Popen[bytes]):
        """A process that leads a group, so that Ctrl-C does not reach it and `end` kills it all."""

        def __init__(
            self,
            command: Sequence[str | Path],
            lingers: bool = False,
            own_session: bool = True,
            **options: Any,
        ) -> None:
            group = None if own_session else 0
            super().__init__(command, start_new_session=own_session, process_group=group, **options)
            self._processes: list[Any] = []
            self._listed_at = 0.0

        def usage(self) -> tuple[float, int]:
            """The CPU seconds and resident bytes of it and its descendants."""
            from fuzz.execute.guest.duipai_usage import usage, with_descendants

            if time.monotonic() - self._listed_at > _LISTING_SECONDS:
                self._processes, self._listed_at = with_descendants(self.pid), time.monotonic()
            return usage(self._processes)

        def end(self) -> None:
            end_group(self)


class Hangup(Exception):
    """The process at the other end has gone."""


class Peer:
    """A Python process in a group of its own, with which we exchange pickles."""

    def __init__(
        self,
        arguments: Sequence[str | Path],
        variables: Mapping[str, str],
        folder: Path | None = None,
        errors: IO[bytes] | None = None,
        lingers: bool = False,
    ) -> None:
        """One that `lingers` must outlive us for a moment, to clean up. On POSIX they all do."""
        self.process = ProcessGroup(
            [sys.executable, *arguments],
            lingers,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            cwd=folder,
            env=variables,
        )
        self._inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        # A thread, because Windows cannot wait on a pipe with a time limit.
        assert self.process.stdout
        with (
            self.process.stdout as pipe,
            contextlib.suppress(EOFError, OSError, MemoryError, pickle.PickleError),
        ):
            while True:
                self._inbox.put(pickle.load(pipe))
        self._inbox.put(Hangup)

    def send(self, message: object) -> None:
        """A send to a process that has gone is noticed by the next `receive`."""
        assert self.process.stdin
        with contextlib.suppress(OSError, ValueError):
            pickle.dump(message, self.process.stdin, pickle.HIGHEST_PROTOCOL)
            self.process.stdin.flush()

    def receive(self, seconds: float | None = None) -> Any:
        """The next message. Raises TimeoutError or Hangup."""
        try:
            message = self._inbox.get(timeout=seconds)
        except queue.Empty:
            raise TimeoutError from None
        if message is Hangup:
            self._inbox.put(Hangup)
            raise Hangup
        return message

    def hang_up(self) -> None:
        assert self.process.stdin
        with contextlib.suppress(OSError):
            self.process.stdin.close()

    def end(self, grace: float = 0.0) -> int:
        """Kill it, if it has not ended by itself within `grace` seconds. Returns its status."""
        await_end(self.process, grace)
        self.process.end()
        self.hang_up()
        return self.process.returncode


def limit_passed(limits: Limits, cpu: float, memory: int, wall: float) -> Stop:
    """Why a process that is being watched must be killed now, or `Stop.FINISHED` if it need not."""
    if cpu > limits.clearly_over:
        return Stop.CPU
    if memory > limits.memory:
        return Stop.MEMORY
    return Stop.WALL if wall > limits.wall else Stop.FINISHED
