"""A run of a program, and what every backend offers."""

from collections.abc import Sequence
from enum import Enum, IntEnum, auto
from typing import NamedTuple

SLICE_SECONDS = 0.2
"""After this long, a runner hands back what it has done of a batch."""


class Isolation(Enum):
    """How far a run is kept from those before it."""

    FAST = auto()
    """On the fastest backend, which may reuse a process."""
    PLAIN = auto()
    """Started as by hand. Only a function keeps its process."""
    FRESH = auto()
    """As PLAIN, and a function gets a new process too."""


class Request(NamedTuple):
    input: bytes = b""
    arguments: tuple[str, ...] = ()
    seed: str = ""
    """For a generator: what its unseeded randomness and its clock follow."""
    files: tuple[tuple[str, bytes], ...] = ()
    """Files to put in its working folder."""
    collect: str = ""
    """A file to read back from there."""


class Stop(IntEnum):
    """Why the runner ended a run. The guests use the same numbers."""

    FINISHED = 0
    CPU = 1
    WALL = 2
    MEMORY = 3
    UNSTARTED = 4
    GAVE_UP = 5
    TOO_LARGE = 6
    """Its static arrays are more than the system will grant."""
    OUTPUT = 7
    PROCESSES = 8
    """It had too many processes at a time."""


class Run(NamedTuple):
    output: bytes
    errors: bytes = b""
    """The end of standard error."""
    status: int = 0
    """The exit status, or minus the signal that ended it."""
    stop: int = Stop.FINISHED
    seconds: float = 0.0
    memory: int = 0
    collected: bytes | None = None
    missing: str = ""
    """Why it has no output to judge, as in "wrote no a.out"."""


class Turn(NamedTuple):
    """What one side of a dialogue said before the other spoke."""

    speaker: str
    """The solver or the interactor. Empty where the text says what is left out."""
    text: str


class Runner:
    note = ""
    """Something that the user should know of how it runs."""
    is_fast = False
    """Whether any of its runs took a fast path, and so was not started as it would be by hand."""

    def run(self, requests: Sequence[Request]) -> list[Run]:
        """Run the first request, and as many more as fit in one slice of time."""
        raise NotImplementedError

    def history(self, skip: int) -> tuple[bytes, ...]:
        """The inputs that may have left state behind, but for the last `skip`."""
        return ()

    def pid(self) -> int | None:
        """The process that it keeps between runs."""
        return None

    def forget(self) -> None:
        """Make the next run a first one."""

    def close(self) -> None:
        self.forget()
