"""The client of a server that starts runs: the fork server, or the plain path's supervisor.

Both speak one protocol, in 64-bit native integers. The server's standard streams are files that
each run inherits. DUIPAI_SERVE lists four more descriptors, then the limits.

1. We fill the `requests` file. A request is (input size, words size), the words (its seed, then
   its arguments, each ended by a zero byte) and the input.
2. We write their number to the `bell` pipe.
3. The server fills the `replies` file. A reply is (status, stop, CPU microseconds, peak KiB,
   output size, error size), the output and the end of standard error.
4. It writes how many it has run, at least one, to the `done` pipe.

In place of a number, -1 asks for one run of a dialogue. Its input holds two paths, each ended by a
zero byte: the named pipes that it reads and writes. It has no limit on wall time, and 0 kills it.

When the bell is hung up, the server kills its run and exits. So nothing outlives a killed worker.
"""

import contextlib
import os
import select
import struct
import subprocess
from collections.abc import Callable, Sequence

from fuzz.execute.backends.folder import FolderRunner
from fuzz.execute.backstop import set_backstop
from fuzz.execute.builds.compilers import Build
from fuzz.execute.processes import end_group, environment
from fuzz.execute.system import inherited_stack, unnamed_file
from fuzz.model.errors import BuildError
from fuzz.model.limits import MIB, Limits
from fuzz.model.runs import SLICE_SECONDS, Request, Run, Stop

_REQUEST = struct.Struct("2q")
_REPLY = struct.Struct("6q")
_COUNT = struct.Struct("q")
_CANCEL = 0
_ONE_PIPED_RUN = -1
_NO_SPACE = 71
"""The exit status of a server that cannot write a run's input or output, as in server.h."""
_BATCH_BYTES = 16 * MIB
"""No request is added to a batch beyond this much input, since its file is held in memory."""
_SMALL_REPLY_BYTES = 256
"""A guess at a reply's size, so that one read usually brings a whole batch of them."""
_GRACE_SECONDS = 0.2
"""How long a server gets to end its runs and exit, before it is killed."""
_TRIES = 3
"""How many servers in a row may die on one batch. A single death may have come from outside."""
_ERROR_BYTES = 2000
"""How much is shown of a dead server's standard error: about one screen."""
DESCRIPTORS = 7
"""How many file descriptors an open runner holds: five files and two pipes."""


class ServerLost(BuildError):
    """The server dies before it has done one run, again and again."""


class _Connection:
    """One server process."""

    def __init__(self, runner: "ServerRunner") -> None:
        limits = runner.limits
        self._files = [unnamed_file() for _ in range(5)]
        self.input, output, self.errors, self._requests, self._replies = self._files
        bell, self._bell = os.pipe()
        self.done, done = os.pipe()
        passed = (bell, done, self._requests, self._replies)
        quick_seconds = limits.seconds / 2 if runner.snapshots else 0
        settings = (  # in the order of `config` in guest/server.h
            *passed,
            limits.clearly_over * 1e6,
            limits.wall * 1e6,
            limits.memory // 1024,
            limits.output,
            limits.error_tail,
            SLICE_SECONDS * 1e6,
            quick_seconds * 1e6,  # A slower run from a snapshot is done again in a fork.
            0,  # A warm interpreter puts here the time that its runs share.
        )
        serve = {"DUIPAI_SERVE": ",".join(str(int(number)) for number in settings)}
        with inherited_stack(limits.memory):
            self.process = subprocess.Popen(
                runner.built.command,
                stdin=self.input,
                stdout=output,
                stderr=self.errors,
                cwd=runner.folder,
                env=environment({**runner.built.environment, **serve}),
                pass_fds=passed,
                start_new_session=True,
            )
        set_backstop(self.process.pid, runner.built.most_memory)
        if runner.core is not None:
            with contextlib.suppress(OSError):
                os.sched_setaffinity(self.process.pid, {runner.core})
        os.close(bell)
        os.close(done)

    def exchange(self, requests: Sequence[Request]) -> list[Run]:
        """The runs done, or none if the server has gone."""
        parts, size, count = [], 0, 0
        for request in requests:
            words = b"\0"
            if request.seed or request.arguments:
                words = os.fsencode("\0".join((request.seed, *request.arguments, "")))
            parts += [_REQUEST.pack(len(request.input), len(words)), words, request.input]
            count += 1
            size += len(request.input)
            if size > _BATCH_BYTES:
                break
        with open(self._requests, "r+b", buffering=1 << 16, closefd=False) as file:  # noqa: PTH123
            file.seek(0)
            file.writelines(parts)
        self.ring(count)
        return self.receive()

    def send_piped(self, pipes: bytes, arguments: tuple[str, ...]) -> None:
        words = os.fsencode("\0".join(("", *arguments, "")))
        os.pwrite(self._requests, _REQUEST.pack(len(pipes), len(words)) + words + pipes, 0)
        self.ring(_ONE_PIPED_RUN)

    def ring(self, count: int) -> None:
        try:
            os.write(self._bell, _COUNT.pack(count))
        except BrokenPipeError:  # `receive` will notice.
            return

    def receive(self) -> list[Run]:
        done = os.read(self.done, _COUNT.size)
        return self._read(_COUNT.unpack(done)[0] if done else 0)

    def _read(self, count: int) -> list[Run]:
        runs, at, file = [], 0, self._replies
        # One read brings many small replies. What lies beyond it is read piece by piece.
        start = os.pread(file, count * _SMALL_REPLY_BYTES, 0)

        def take(size: int) -> bytes:
            nonlocal at
            at += size
            return start[at - size : at] if at <= len(start) else os.pread(file, size, at - size)

        for _ in range(count):
            status, stop, micros, kib, output, errors = _REPLY.unpack(take(_REPLY.size))
            texts = take(output), take(errors) if errors else b""
            runs.append(Run(*texts, status, stop, micros / 1e6, kib * 1024))
        return runs

    def close(self) -> None:
        os.close(self._bell)
        # It answers a hang-up by killing and reaping its children, and then `done` closes.
        select.select([self.done], [], [], _GRACE_SECONDS)
        end_group(self.process)
        for descriptor in (self.done, *self._files):
            os.close(descriptor)


def _check_started(runs: list[Run]) -> list[Run]:
    """The same runs. Raises BuildError if the program's command could not be started."""
    if runs and runs[-1].stop == Stop.UNSTARTED:
        raise BuildError(runs[-1].errors.decode(errors="replace"))
    return runs


class ServerRunner(FolderRunner):
    """Runs a program through a server, which is started when needed and replaced if it dies."""

    def __init__(
        self, built: Build, limits: Limits, on_loss: Callable[[], None], core: int | None
    ) -> None:
        super().__init__(limits, built.files)
        self.built, self.core, self._on_loss = built, core, on_loss
        self.snapshots = not os.environ.get("DUIPAI_NO_SNAPSHOT")
        self._connection: _Connection | None = None

    def start(self, requests: Sequence[Request]) -> list[Run]:
        for _ in range(_TRIES):
            self._connection = self._connection or _Connection(self)
            if runs := _check_started(self._connection.exchange(requests)):
                self.input_was_read = os.lseek(self._connection.input, 0, os.SEEK_CUR) > 0
                return runs
            lost = self._drop(self._connection)
        raise lost

    def _drop(self, connection: _Connection) -> ServerLost:
        """Clean up after a dead server, and return the error to raise if that keeps happening."""
        words = os.pread(connection.errors, _ERROR_BYTES, 0).decode(errors="replace")
        connection.close()
        if connection.process.returncode == _NO_SPACE:
            words = "There is no room for its input or output"
        self._connection = None
        self._on_loss()
        return ServerLost(f"the process that starts its runs keeps dying\n{words}".strip())

    def begin(self, source: bytes, target: bytes, arguments: tuple[str, ...]) -> int:
        """Start a run on two named pipes. Returns a descriptor that is readable once it ends."""
        self._connection = self._connection or _Connection(self)
        self._connection.send_piped(b"%s\0%s\0" % (source, target), arguments)
        return self._connection.done

    def cancel(self) -> None:
        """Kill the run that `begin` started. `finish` must still be called."""
        assert self._connection
        self._connection.ring(_CANCEL)

    def finish(self) -> Run:
        """Wait for the run that `begin` started."""
        assert self._connection
        if not (runs := _check_started(self._connection.receive())):
            raise self._drop(self._connection)
        self._clear()
        return runs[0]

    def pid(self) -> int | None:
        return self._connection.process.pid if self._connection else None

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        super().close()
