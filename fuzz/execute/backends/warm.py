"""Runs in a virtual machine that stays warm: a JVM, or node.

The host gives each run fresh classes or a fresh context. Only a quick, clean exit counts from
there. Every other run is done again on the plain path.

The host's standard streams are files that we fill and read. Its last two arguments are the
descriptors of two pipes. On the first we ask for a run, with a line that has a zero byte before
each argument. On the second it answers with one byte: 0 for a clean exit, and also once when it is
ready. Where something of a run may have stayed behind, it exits instead.
"""

import os
import re
import select
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from fuzz.execute.backends.choices import Backend, WorkerServices, under_supervisor
from fuzz.execute.backends.server import ServerRunner
from fuzz.execute.backstop import set_backstop
from fuzz.execute.builds.compilers import Build
from fuzz.execute.guest import FOLDER as GUESTS
from fuzz.execute.processes import environment
from fuzz.execute.system import inherited_stack, system, unnamed_file
from fuzz.model.errors import BuildError
from fuzz.model.limits import Limits
from fuzz.model.programs import Program, Role
from fuzz.model.runs import Request, Run, Runner

_CLEAN = b"\0"
_COLD_FACTOR = 20
"""How many times as long as in a warm machine a solver's run may take in a cold one."""
_START_SECONDS = 10.0
"""How long a host may take to get ready. It is generous, as the machine may be busy."""
_LEAST_TIMEOUT = 1.0
"""The seconds that any run gets before its host is killed, since a new host is slow to start."""
_MOST_PENALTY = 4096
"""The most runs that take the plain path before a host is tried again.

Each time that a host is of no use the number doubles, so a program that never suits one loses
little time.
"""
_POLL_SECONDS = 0.01
"""Between checks of the memory of a busy host."""
_PEAK = re.compile(rb"VmHWM:\s*(\d+)")


class _HostUnusable(Exception):
    """The host can do no more runs."""


class _Host:
    """One virtual machine. Any of its methods may raise `_HostUnusable`."""

    def __init__(
        self, command: list[str], limits: Limits, folder: Path, memory: int | None
    ) -> None:
        self._limits, self._is_ready = limits, False
        self._streams = [unnamed_file() for _ in range(3)]
        asked, self._ask = os.pipe()
        self._answers, answer = os.pipe()
        wrapper = [
            sys.executable,
            "-S",
            str(GUESTS / "duipai_die_with_parent.py"),
            str(limits.output + 1),
        ]
        with inherited_stack(limits.memory):
            self._process = subprocess.Popen(
                [*wrapper, *command, str(asked), str(answer)],
                stdin=self._streams[0],
                stdout=self._streams[1],
                stderr=self._streams[2],
                cwd=folder,
                env=environment({}),
                pass_fds=(asked, answer),
            )
        set_backstop(self._process.pid, memory)
        os.close(asked)
        os.close(answer)

    def run(self, request: Request, timeout: float) -> Run | None:
        """None if the program failed."""
        self._is_ready = self._is_ready or self._answer(_START_SECONDS) == _CLEAN
        for stream in self._streams:
            os.ftruncate(stream, 0)
            os.lseek(stream, 0, os.SEEK_SET)
        if os.pwrite(self._streams[0], request.input, 0) < len(request.input):
            raise _HostUnusable
        started = time.perf_counter()
        os.write(self._ask, "\0".join(("", *request.arguments)).encode() + b"\n")
        is_clean = self._answer(timeout) == _CLEAN
        seconds = time.perf_counter() - started
        output, errors = (os.fstat(stream).st_size for stream in self._streams[1:])
        self._check_memory()
        if max(output, errors) > self._limits.output:
            raise _HostUnusable
        if not is_clean:
            return None
        tail = min(errors, self._limits.error_tail)
        return Run(
            os.pread(self._streams[1], output, 0),
            os.pread(self._streams[2], tail, errors - tail),
            seconds=seconds,
        )

    def _answer(self, seconds: float) -> bytes:
        deadline = time.monotonic() + seconds
        while not select.select([self._answers], [], [], _POLL_SECONDS)[0]:
            self._check_memory()
            if time.monotonic() > deadline:
                raise _HostUnusable
        if not (answer := os.read(self._answers, 1)):
            raise _HostUnusable
        return answer

    def _check_memory(self) -> None:
        """The peak is over all runs so far. Well short of the limit, it cannot change a verdict."""
        peak = _PEAK.search(Path(f"/proc/{self._process.pid}/status").read_bytes())
        if not peak or int(peak[1]) * 1024 > self._limits.memory / 2:
            raise _HostUnusable

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        for descriptor in (self._ask, self._answers, *self._streams):
            os.close(descriptor)


class WarmRunner(ServerRunner):
    """The plain runner, which first tries each run in a host."""

    def __init__(
        self,
        built: Build,
        program: Program,
        on_loss: Callable[[], None],
        host: Callable[[], list[str]],
    ) -> None:
        super().__init__(built, program.limits, on_loss, None)
        self._cold_factor = _COLD_FACTOR if program.role is Role.SOLVER else 1
        self._host_command = host
        self._host: _Host | None = None
        self._start_up_seconds = program.limits.seconds
        """The least that a plain run has taken. Until there is one, no run counts as quick."""
        self._penalty = self._plain_runs_left = 0

    def start(self, requests: Sequence[Request]) -> list[Run]:
        request = requests[0]
        quick = (self.limits.seconds - self._start_up_seconds) / self._cold_factor
        words = "".join(request.arguments)
        fits = words.isascii() and words.isprintable() and not self._has_files()
        if self._plain_runs_left:
            self._plain_runs_left -= 1
        elif quick > 0 and fits and (run := self._in_host(request, quick)):
            self.is_fast = True
            # Limits for other runs are set by this time, and those may be plain.
            return [run._replace(seconds=self._start_up_seconds + run.seconds)]
        (run,) = super().start([request])
        self._start_up_seconds = min(self._start_up_seconds, run.seconds)
        return [run]

    def _in_host(self, request: Request, quick: float) -> Run | None:
        """The run, if it ended cleanly within `quick` seconds. Otherwise it must be done again."""
        try:
            self._host = self._host or _Host(
                self._host_command(), self.limits, self.folder, self.built.most_memory
            )
            run = self._host.run(request, max(quick, _LEAST_TIMEOUT))
            if self._has_files():
                raise _HostUnusable
            if not run or run.seconds <= quick:
                self._penalty //= 2
                return run
        except (_HostUnusable, OSError, BuildError):
            self._close_host()
            self._clear()
        self._plain_runs_left = self._penalty
        self._penalty = min(2 * self._penalty + 1, _MOST_PENALTY)
        return None

    def _has_files(self) -> bool:
        return bool(os.listdir(self.folder))  # noqa: PTH208 (faster)

    def _close_host(self) -> None:
        if self._host:
            self._host.close()
        self._host = None

    def close(self) -> None:
        self._close_host()
        super().close()


def warm_machine(host: Callable[[list[str]], list[str]]) -> Backend:
    """`host` turns the command that starts a program into the one that starts its host."""

    def open_runner(program: Program, built: Build, services: WorkerServices) -> Runner | None:
        if sys.platform != "linux" or not system().c_library:
            return None
        plain = under_supervisor(built)
        return WarmRunner(plain, program, services.on_loss, lambda: host(built.command))

    return Backend(open_runner, plain=False)
