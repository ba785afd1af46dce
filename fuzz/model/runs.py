"""A run of a program, and what every backend offers."""

from collections.abc import Sequence
from enum import Enum, IntEnum, auto
from typing import NamedTuple

SLICE_SECONDS = 0.2
"""After this long, a runner hands back what it has done of a batch.

A longer slice would save round trips, but delay a finding and the end of a budget.
"""


class Isolation(Enum):
    """How far a run is kept from those before it."""

    FAST = auto()
    """On the fastest backend, which may reuse a process."""
    PLAIN = auto()
    """Started as by hand. Only a function keeps its process."""
    FRESH = auto()
    """As PLAIN, and a function gets a new process too."""


class Request(NamedTuple):
    """What one run is given."""

    input: bytes = b""
    """Its standard input. For a generator, this is a tape of draws or empty."""
    arguments: tuple[str, ...] = ()
    seed: str = ""
    """For a generator: what its unseeded randomness and its clock follow."""
    files: tuple[tuple[str, bytes], ...] = ()
    """The name and contents of each file to put in its working folder."""
    collect: str = ""
    """The name of a file to read back from that folder, into `Run.collected`."""


class Stop(IntEnum):
    """Why the runner ended a run. The code in execute/guest uses the same numbers."""

    FINISHED = 0
    """The run was not stopped: it exited or crashed by itself."""
    CPU = 1
    WALL = 2
    """It ran out of real time, asleep or blocked."""
    MEMORY = 3
    UNSTARTED = 4
    """Its command could not be started."""
    GAVE_UP = 5
    """A built-in search reached its cap."""
    TOO_LARGE = 6
    """Its static arrays are more than the system will grant."""
    OUTPUT = 7
    """It wrote more than the output limit."""
    PROCESSES = 8
    """It had too many processes at a time."""


class Run(NamedTuple):
    """What one run did, before anyone has judged it."""

    output: bytes
    errors: bytes = b""
    """The end of standard error."""
    status: int = 0
    """The exit status, or minus the signal that ended it."""
    stop: int = Stop.FINISHED
    """A value of `Stop`. It may be a bare number, as a server sent it."""
    seconds: float = 0.0
    """Its CPU time."""
    memory: int = 0
    """Its peak resident bytes."""
    collected: bytes | None = None
    """The file that `Request.collect` names, if the run wrote it."""
    missing: str = ""
    """Why it has no output to judge, as in "wrote no a.out"."""


class Turn(NamedTuple):
    """What one side of a dialogue said before the other spoke."""

    speaker: str
    """The solver or the interactor. Empty where the text says what is left out."""
    text: str


class Runner:
    """Runs one program again and again. Each backend has a subclass."""

    note = ""
    """Something that the user should know of how it runs."""
    is_fast = False
    """Whether any of its runs took a fast path, and so was not started as it would be by hand."""

    def run(self, requests: Sequence[Request]) -> list[Run]:
        """Run the first request, and as many more as fit in one slice of time."""
        raise NotImplementedError

    def history(self, skip: int) -> tuple[bytes, ...]:
        """The inputs that may have left state behind, oldest first, without the last `skip`."""
        return ()

    def pid(self) -> int | None:
        """The process that it keeps between runs, if it has one."""
        return None

    def forget(self) -> None:
        """Drop any state that earlier runs have left, so that the next run is like a first one."""

    def close(self) -> None:
        self.forget()
