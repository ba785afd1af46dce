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
from fuzz.execute.processes import Hangup, Peer, environment, limit_passed
from fuzz.execute.system import inherited_stack
from fuzz.model.errors import BuildError
from fuzz.model.limits import MIB, Limits
from fuzz.model.programs import Program
from fuzz.model.runs import SLICE_SECONDS, Request, Run, Runner, Stop

IMPORT_SECONDS = 120
_WARM_UP_SECONDS, _JIT_SECONDS = 6, 30
_HISTORY = 4096
_TICK = 0.025
_IMPORT_TICK = 0.1


def start_host(guest: str, program: Program, folder: Path) -> Peer:
    """Start a host and wait for it to load the user's object. Raises BuildError."""
    with (folder / ".errors").open("ab") as errors:
        peer = Peer(guest_command(guest, program), environment({}), folder, errors)
    try:
        set_backstop(peer.process.pid, most_memory(program, has_threads=True))
        trouble = _await_import(peer, program.limits.helper_limits().memory)
    except Hangup:
        trouble = "its import crashed\n" + (folder / ".errors").read_text(errors="replace")[-2000:]
    except BaseException:
        peer.end()
        raise
    if trouble:
        peer.end()
        raise BuildError(f"it cannot be imported:\n{trouble}".strip())
    return peer


def _await_import(host: Peer, memory_limit: int) -> str:
    """What went wrong, if anything did. Raises Hangup."""
    deadline = time.monotonic() + IMPORT_SECONDS
    while time.monotonic() < deadline:
        with contextlib.suppress(TimeoutError):
            return str(host.receive(_IMPORT_TICK) or "")
        if host.process.usage()[1] > memory_limit:
            return f"its import took over {memory_limit // MIB:,} MiB of memory"
    return f"its import did not end in {IMPORT_SECONDS} s"


class FunctionRunner(Runner):
    """The limits apply to each call. Importing does not count, nor does a first call's warm-up."""

    def __init__(self, program: Program, on_loss: Callable[[], None]) -> None:
        self._program, self._on_loss = program, on_loss
        self._folder = Path(tempfile.mkdtemp(prefix="call-"))
        self._host: Peer | None = None
        self._seen: deque[bytes] = deque(maxlen=_HISTORY if program.calling.join else 0)
        self._needs_warm_up: bool | None = None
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
        last_words = self._watch(self._host, results, limits, wall or limits.wall)
        runs = list(_gather(results.read_bytes(), limits))
        if last_words:
            self.forget()
            self._on_loss()
            runs.append(last_words)
        elif runs[-1].memory > limits.memory:
            self.forget()  # its peak would count against every later call
        return runs[: len(requests)]

    def _watch(self, host: Peer, results: Path, limits: Limits, wall: float) -> Run | None:
        """Wait for the batch. If the host dies or must be killed, return the run that it was in."""
        progress, cpu_before, started, resident = -1, 0.0, 0.0, 0
        while True:
            try:
                with contextlib.suppress(TimeoutError):
                    host.receive(_TICK)
                    return None
            except Hangup:
                status = host.end(grace=0.5)
                errors = (self._folder / ".errors").read_bytes()[-limits.error_tail :]
                return Run(b"", errors or b"the process exited during the call", status or 1)
            cpu, memory = host.process.usage()
            resident = resident or memory
            if (size := results.stat().st_size) != progress:
                progress, cpu_before, started = size, cpu, time.monotonic()
            waited = (time.monotonic() - started) * limits.wall / wall
            if stop := limit_passed(limits, cpu - cpu_before, memory - resident, waited):
                host.end()
                if results.stat().st_size != progress:  # It moved on just then: run it again.
                    stop = Stop.FINISHED
                return Run(b"", b"", -9, stop, cpu - cpu_before, memory - resident)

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


def _gather(data: bytes, limits: Limits) -> Iterator[Run]:
    """One run for each whole record. An empty record is only a sign of life."""
    at = 0
    while (end := at + 4 + int.from_bytes(data[at : at + 4])) <= len(data):
        if end > at + 4:
            output, error, seconds, memory = marshal.loads(data[at + 4 : end])
            errors = error.encode(errors="replace")[-limits.error_tail :]
            yield Run(output, errors, int(bool(error)), Stop.FINISHED, seconds, memory)
        at = end
