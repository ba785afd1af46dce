"""A process for the user's rules or heuristic, which is stopped if it hangs or grows too large.

While the parent waits for a task, it polls the child's memory and a shared page, in which the child
announces each call (see `watchdog_child.py`). Whatever the child prints is discarded.
"""

import contextlib
import mmap
import os
import queue
import signal
import tempfile
import time
import weakref
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from pathlib import Path
from typing import NoReturn, Self, TypeVar, cast

from fuzz.execute.guest import FOLDER as GUESTS
from fuzz.execute.processes import POSIX, Hangup, Peer
from fuzz.model.errors import DuipaiError
from fuzz.model.files import HOME, cache_folder
from fuzz.model.limits import MIB
from fuzz.model.results import Observer, Progress, unobserved
from fuzz.problems.puzzles.watchdog_child import PAGE, Reply

T = TypeVar("T")
MOST_MEMORY = 2048 * MIB
"""Resident bytes: a table, a search that meets it, and as much again for the user's own data."""
_POLL_SECONDS = 0.05
"""Seconds between checks: so few that a process cannot take much more memory meanwhile."""
_EXIT_SECONDS = 0.5
"""Seconds for a stopped process to name its state. One that is inside C never does."""
_CHILD_SCRIPT = """
import sys
sys.path.insert(0, sys.argv.pop())
from duipai_host import ParentChannel
parent = ParentChannel()
parent.guard_group()
sys.path[0] = sys.argv.pop()
from fuzz.problems.puzzles.watchdog_child import serve
serve(parent.receive, parent.send)
"""


def child_environment() -> dict[str, str]:
    """The fixed hash seed gives a set the same order, and a state the same hash, on every run."""
    fixed = {"PYTHONHASHSEED": "0", "DUIPAI_CACHE": str(cache_folder())}
    result = {"OPENBLAS_NUM_THREADS": "1", **os.environ, **fixed}
    result.pop("PYTHONDONTWRITEBYTECODE", None)  # or every start would compile our modules
    return result


class WatchedProcess:
    """One child, which runs one task at a time."""

    def __init__(self, title: str) -> None:
        """Every error message starts with `title`."""
        self._title, self._memory_checked_at = title, 0.0
        descriptor, path = tempfile.mkstemp(prefix="duipai-")
        with os.fdopen(descriptor, "r+b", buffering=0) as file:
            file.write(bytes(PAGE.size))
            self._page = mmap.mmap(descriptor, PAGE.size)
        self._peer = Peer(["-P", "-c", _CHILD_SCRIPT, path, HOME, GUESTS], child_environment())
        self.close = weakref.finalize(self, _end, self._peer, self._page, Path(path))

    @property
    def is_alive(self) -> bool:
        return self.close.alive and self._peer.process.poll() is None

    def run(self, task: Callable[[], T], observe: Observer = unobserved) -> T:
        """Raises DuipaiError. The task and its result travel as pickles."""
        self._peer.send(task)
        try:
            reply = self._reply(observe)
        except BaseException:
            self.close()
            raise
        if reply.error:
            raise reply.error
        return cast(T, reply.value)

    def _reply(self, observe: Observer) -> Reply:
        # Polls are counted in place of the clock, which also runs while a laptop sleeps.
        latest, waited = 0, 0.0
        while True:
            try:
                message = self._peer.receive(_POLL_SECONDS)
            except TimeoutError:
                message, waited = None, waited + _POLL_SECONDS
            except Hangup:
                status = self._peer.end(_EXIT_SECONDS)
                self._fail(f"crashed or ended the process, with status {status}")
            self._check_memory()
            if isinstance(message, Reply):
                return message
            if isinstance(message, Progress):
                observe(message)
            number, seconds, _ = PAGE.unpack(self._page)
            if number != latest:
                latest, waited = number, 0.0
            elif number and waited > seconds:
                self._stop(f"did not end in {seconds} s: look for an endless loop")

    def _check_memory(self) -> None:
        now = time.monotonic()
        if now - self._memory_checked_at > _POLL_SECONDS:
            self._memory_checked_at = now
            if self._peer.process.usage()[1] > MOST_MEMORY:
                self._stop(
                    f"was stopped at over {MOST_MEMORY // MIB:,} MiB of memory: "
                    "look for a list or a state that grows without end"
                )

    def _stop(self, words: str) -> NoReturn:
        """Ask the child for the argument of its current call, and raise an error that names it."""
        argument = None
        if POSIX:
            self._peer.process.send_signal(signal.SIGINT)
            with contextlib.suppress(TimeoutError, Hangup):  # The error then names no state.
                argument = self._peer.receive(_EXIT_SECONDS)
        self._fail(words, argument if isinstance(argument, str) else "")

    def _fail(self, words: str, argument: str = "") -> NoReturn:
        name = PAGE.unpack(self._page)[2].rstrip(b"\0").decode(errors="replace")
        raise DuipaiError(f"{self._title}: {name or 'its start'}{argument} {words}")


class WatchedPool:
    """Several watched processes, each with a thread that waits for it."""

    def __init__(self, title: str, size: int, observe: Observer) -> None:
        self._observe = observe
        self._processes = [WatchedProcess(title) for _ in range(size)]
        self._threads = ThreadPoolExecutor(size)
        self._idle: queue.SimpleQueue[WatchedProcess] = queue.SimpleQueue()
        for process in self._processes:
            self._idle.put(process)

    def run(self, task: Callable[[], T]) -> T:
        process = self._idle.get()
        result = process.run(task, self._observe)
        self._idle.put(process)
        return result

    def results(self, tasks: Iterable[Callable[[], T]]) -> Iterator[T]:
        """In the order in which they end. After an error, the pool is good only for closing."""
        waiting = list(tasks)[::-1]
        busy = {self._threads.submit(self.run, waiting.pop()) for _ in self._processes if waiting}
        while busy:
            # In short turns, because on Windows Ctrl-C does not end a wait.
            done, busy = wait(busy, _POLL_SECONDS, FIRST_COMPLETED)
            for future in done:
                yield future.result()
                if waiting:
                    busy.add(self._threads.submit(self.run, waiting.pop()))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process in self._processes:
            process.close()
        self._threads.shutdown()


def _end(peer: Peer, page: mmap.mmap, path: Path) -> None:
    peer.end()
    page.close()
    path.unlink(missing_ok=True)
