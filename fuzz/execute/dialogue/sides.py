"""One side of a dialogue, and the pipes between the sides."""

import contextlib
import os
from collections.abc import Collection, Iterator
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from fuzz.execute.backends.server import ServerRunner
from fuzz.model.runs import Run, Turn


class Stall(Enum):
    """Why a dialogue was stopped before its sides had ended."""

    READING = auto()
    """Each side waits for the other."""
    ASLEEP = auto()
    """The solver's wall time ran out."""
    UNSEEN = auto()
    """The same, on a system that does not show who waits for whom."""
    INTERACTOR = auto()
    """The interactor's wall time ran out."""
    ENDLESS = auto()
    """The output limit was passed."""


class Dialogue(NamedTuple):
    """What happened in one dialogue, before anyone has judged it."""

    solver: Run | None
    """None for a side that was stopped because the outcome was settled."""
    interactor: Run | None
    stall: Stall | None = None
    turns: tuple[Turn, ...] = ()
    errors: bytes = b""
    """The end of the solver's standard error."""
    closes_early: bool = False
    """A side closed its output and lived on, which only a relay passes on to the other."""


class Pipe:
    """A named pipe of which we hold both ends. So nobody gets SIGPIPE, and the reader meets the end
    only when we allow it: that tells which side ended first.
    """

    def __init__(self, path: bytes, hold_writer: bool) -> None:
        self.path = path
        self.reader = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
        self.writer = self._open_writer() if hold_writer else -1

    def _open_writer(self) -> int:
        return os.open(self.path, os.O_WRONLY | os.O_NONBLOCK)

    @property
    def is_open(self) -> bool:
        return self.writer >= 0

    def end(self) -> None:
        """Close our writing end, so that the reader meets the end of its input."""
        if self.is_open:
            os.close(self.writer)
            self.writer = -1

    def end_again(self) -> None:
        """A reader that polls, as node does, misses an end from before it opened the pipe."""
        if not self.is_open:
            self.writer = self._open_writer()
        self.end()

    def close(self) -> None:
        self.end()
        os.close(self.reader)


def make_pipes(folder: Path) -> list[bytes]:
    """Two pipes for each direction: one into the relay, and one out of it."""
    paths = [os.fsencode(folder / f"pipe{number}") for number in range(4)]
    for path in paths:
        os.mkfifo(path)
    return paths


class Side:
    """The solver or the interactor, in one dialogue."""

    def __init__(self, runner: ServerRunner, arguments: tuple[str, ...]) -> None:
        self.runner, self._arguments = runner, arguments
        self.done = -1
        """While it runs: a descriptor that becomes readable at its end."""
        self.run: Run | None = None

    def begin(self, source: Pipe, target: Pipe) -> None:
        self.run, self.done = None, self.runner.begin(source.path, target.path, self._arguments)

    def finish(self) -> Run:
        self.done = -1
        self.run = self.runner.finish()
        return self.run

    def stop(self) -> None:
        if self.done >= 0:
            self.runner.cancel()
            self.finish()


@contextlib.contextmanager
def running(
    paths: list[bytes], *sides: Side, read_only: Collection[bytes] = ()
) -> Iterator[list[Pipe]]:
    """Afterwards no side runs, and the pipes are closed, which empties them.

    Of the pipes in `read_only` we hold only the reading end.
    """
    pipes = [Pipe(path, path not in read_only) for path in paths]
    try:
        yield pipes
    finally:
        try:
            for side in sides:
                side.stop()
        finally:
            for pipe in pipes:
                pipe.close()
