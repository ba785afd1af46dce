"""Errors that end a job. None of them is a solver's fault in the sense of a verdict."""

from enum import Enum, auto


class DuipaiError(Exception):
    """The job could not be done. The message names the cause and, where it can, the fix."""


class BuildError(DuipaiError):
    """A program does not compile, import or start."""


class SolverError(BuildError):
    """As BuildError, for a solver: the others can go on."""


class CaseErrorKind(Enum):
    """What went wrong on a case. A search that chose the case itself may go on after some."""

    BROKEN = auto()
    TOO_HARD = auto()
    """A trusted program ran out of time or memory."""
    REFERENCE_CRASHED = auto()
    NO_INPUT = auto()
    REPEATED = auto()
    """The same batch already has this input."""


class CaseError(DuipaiError):
    """The generator, validator, reference or checker went wrong on one case."""

    def __init__(
        self,
        message: str,
        input: bytes | None = None,
        kind: CaseErrorKind = CaseErrorKind.BROKEN,
        extent: tuple[int, ...] | None = None,
    ) -> None:
        super().__init__(message)
        self.input, self.kind, self.extent = input, kind, extent


class Doubt(DuipaiError):
    """A failure was seen, but the solver may not be to blame."""


class SourceSaved(Doubt):
    """A program is no longer the one that gave the failure."""

    def __init__(self, names: str) -> None:
        super().__init__(names)
        self.names = names

    def __str__(self) -> str:
        return f"{self.names} changed during the hunt, so nothing is blamed: run it again"
