"""Call a user's Python function in a long-lived process of its own."""

import contextlib
import marshal
import shutil
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from fuzz.execute.backstop import most_memory, set_backstop
from fuzz.execute.builds.python import guest_command
from fuzz.execute.processes import KILLED_STATUS, Hangup, Peer, environment, limit_passed
from fuzz.execute.system import inherited_stack
from fuzz.model.errors import BuildError
from fuzz.model.limits import MIB, Limits
from fuzz.model.programs import Program
from fuzz.model.runs import SLICE_SECONDS, Request, Run, Runner, Stop

IMPORT_SECONDS = 120
"""How long importing the function may take. It may build large tables as it loads."""
_WARM_UP_SECONDS = 6
"""The least time that a warm-up call gets. A function that hangs costs this much, once."""
_JIT_SECONDS = 30
"""The same for a function that uses numba, which compiles it on its first call."""
_HISTORY_INPUTS = 4096
"""How many earlier inputs are kept, to explain a failure that depends on them."""
_POLL_SECONDS = 0.025
"""Between checks of a busy host against its limits. Less would cost more CPU time."""
_IMPORT_POLL_SECONDS = 0.1
"""Between checks of the host's memory while it imports, when its limit is far away."""
_EXIT_SECONDS = 0.5
"""How long a host that has hung up gets to exit, so that we learn its own exit status."""
_ERROR_CHARACTERS = 2000
"""How much is shown of the end of a crashed import's standard error: about one screen."""
_LENGTH_BYTES = 4
"""The size of the length that comes before each record in the host's file of results."""


def start_host(guest: str, program: Program, folder: Path) -> Peer:
    """Start a host and wait for it to load the user's object. Raises BuildError."""
    with (folder / ".errors").open("ab") as errors:
        peer = Peer(guest_command(guest, program), environment({}), folder, errors)
    try:
        set_backstop(peer.process.pid, most_memory(program, has_threads=True))
        problem = _await_import(peer, program.limits.helper_limits().memory)
    except Hangup:
        written = (folder / ".errors").read_text(errors="replace")
        problem = f"its import crashed\n{written[-_ERROR_CHARACTERS:]}"
    except BaseException:
        peer.end()
        raise
    if problem:
        peer.end()
        raise BuildError(f"it cannot be imported:\n{problem}".strip())
    return peer


def _await_import(host: Peer, memory_limit: int) -> str:
    """What went wrong, if anything did. Raises Hangup."""
    deadline = time.monotonic() + IMPORT_SECONDS
    while time.monotonic() < deadline:
        with contextlib.suppress(TimeoutError):
            return str(host.receive(_IMPORT_POLL_SECONDS) or "")
        if host.process.usage()[1] > memory_limit:
            return f"its import took over {memory_limit // MIB:,} MiB of memory"
    return f"its import did not end in {IMPORT_SECONDS} s"


class FunctionRunner(Runner):
    """Calls a function in a host process, which is replaced when it dies or passes a limit.

    The limits apply to each call. Importing does not count, nor does a warm-up call.
    """

    def __init__(self, program: Program, on_loss: Callable[[], None]) -> None:
        self._program, self._on_loss = program, on_loss
        self._folder = Path(tempfile.mkdtemp(prefix="call-"))
        self._host: Peer | None = None
        self._seen: deque[bytes] = deque(maxlen=_HISTORY_INPUTS if program.calling.join else 0)
        self._needs_warm_up: bool | None = None
        """None until a call has been too slow, which is when that is tried out."""
        self._called = False

    def run(self, requests: Sequence[Request]) -> list[Run]:
        limits = self._program.limits
        if self._needs_warm_up and not self._called:
            self._warm_up(requests[0])
        runs = self._call(requests, limits)
        too_slow = runs[-1].stop in (Stop.CPU, Stop.WALL) or runs[-1].seconds > limits.seconds
        if too_slow and self._needs_warm_up is None:
            # A warm-up call could leave state behind, so only a function that needs one gets one.
            slow, seen = requests[len(runs) - 1], list(self._seen)
            self.forget()
            self._needs_warm_up = self._warm_up(slow)
            if self._needs_warm_up:
                self.note = "is slow on its first call, so it gets a warm-up call that is not timed"
                runs[-1:] = self._call([slow], limits)
            else:
                self.forget()
                self._seen.extend(seen)
        self._seen.extend(request.input for request in requests[: len(runs)])
        return runs

    def _warm_up(self, request: Request) -> bool:
        """Make a call that may take long, and say whether it was slow and yet ended."""
        limits = self._program.limits
        # Never the very input to be timed, whose answer the function might remember.
        sample = self._program.calling.warm_up or request.input + b"\n"
        jit = any(b"numba" in Path(name).read_bytes() for name in self._program.sources)
        allowed = max(_JIT_SECONDS if jit else _WARM_UP_SECONDS, 3 * limits.seconds)
        longer = replace(limits, seconds=allowed)
        started = time.monotonic()
        (run,) = self._call([request._replace(input=sample)], longer, allowed)
        return not run.stop and time.monotonic() - started > limits.seconds / 2

    def _call(
        self, requests: Sequence[Request], limits: Limits, wall: float | None = None
    ) -> list[Run]:
        if not self._host:
            self._seen.clear()
            with inherited_stack(limits.memory):
                self._host = start_host("duipai_function.py", self._program, self._folder)
        calling, results = self._program.calling, self._folder / ".results"
        groups = [calling.calls(request) for request in requests]
        for file in (results, self._folder / ".errors"):
            file.write_bytes(b"")
        self._called = True
        self._host.send(
            (str(results), groups, calling.returns, SLICE_SECONDS, limits.seconds, limits.memory)
        )
        fatal_run = self._watch(self._host, results, limits, wall or limits.wall)
        runs = list(_read_runs(results.read_bytes(), limits))
        if fatal_run:
            self.forget()
            self._on_loss()
            runs.append(fatal_run)
        elif runs[-1].memory > limits.memory:
            self.forget()  # its peak would count against every later call
        return runs[: len(requests)]

    def _watch(self, host: Peer, results: Path, limits: Limits, wall: float) -> Run | None:
        """Wait for the batch. If the host dies or must be killed, return the run that it was in."""
        progress, cpu_before, started, resident = -1, 0.0, 0.0, 0
        while True:
            try:
                with contextlib.suppress(TimeoutError):
                    host.receive(_POLL_SECONDS)
                    return None
            except Hangup:
                status = host.end(grace=_EXIT_SECONDS)
                errors = (self._folder / ".errors").read_bytes()[-limits.error_tail :]
                return Run(b"", errors or b"the process exited during the call", status or 1)
            cpu, memory = host.process.usage()
            resident = resident or memory
            if (size := results.stat().st_size) != progress:
                progress, cpu_before, started = size, cpu, time.monotonic()
            # Scaled, because `limit_passed` compares it with `limits.wall` and not with `wall`.
            waited = (time.monotonic() - started) * limits.wall / wall
            if stop := limit_passed(limits, cpu - cpu_before, memory - resident, waited):
                host.end()
                if results.stat().st_size != progress:  # It moved on just then: run it again.
                    stop = Stop.FINISHED
                return Run(b"", b"", KILLED_STATUS, stop, cpu - cpu_before, memory - resident)

    def history(self, skip: int) -> tuple[bytes, ...]:
        return tuple(self._seen)[:-skip]

    def pid(self) -> int | None:
        return self._host.process.pid if self._host else None

    def forget(self) -> None:
        if self._host:
            self._host.end()
        self._host, self._called = None, False

    def close(self) -> None:
        self.forget()
        shutil.rmtree(self._folder, ignore_errors=True)


def _read_runs(data: bytes, limits: Limits) -> Iterator[Run]:
    """One run for each whole record. An empty record is only a sign of life."""
    at = 0
    while (end := at + _LENGTH_BYTES + int.from_bytes(data[at : at + _LENGTH_BYTES])) <= len(data):
        if end > at + _LENGTH_BYTES:
            output, error, seconds, memory = marshal.loads(data[at + _LENGTH_BYTES : end])
            errors = error.encode(errors="replace")[-limits.error_tail :]
            yield Run(output, errors, int(bool(error)), Stop.FINISHED, seconds, memory)
        at = end
