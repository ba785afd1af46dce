"""What a judge makes of one solver on one input."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from fuzz.model.cases import Case
from fuzz.model.runs import Turn


class Verdict(StrEnum):
    WA = "WA"
    TLE = "TLE"
    MLE = "MLE"
    RE = "RE"
    OLE = "OLE"
    DIFF = "DIFF"
    """Solvers disagree, and nothing says which is right."""


class Reason(NamedTuple):
    verdict: Verdict
    message: str
    cause: str = ""
    """Tells failures of one verdict apart: a signal, an exception's name."""
    line: int | None = None
    """Where the output first differs from the answer."""
    borderline: bool = False
    """A TLE that a busy machine could explain."""


class Reproducibility(Enum):
    UNCONFIRMED = auto()
    FIRM = auto()
    FLAKY = auto()


FailureKind = tuple[Verdict, str]


class Failure(NamedTuple):
    case: Case
    reason: Reason
    output: bytes = b""
    outputs: tuple[tuple[str, bytes], ...] = ()
    """For a disagreement: each solver's name and output."""
    history: tuple[bytes, ...] = ()
    """The inputs that a long-lived solver had seen before."""
    reproducibility: Reproducibility = Reproducibility.UNCONFIRMED
    notes: tuple[str, ...] = ()
    errors: bytes = b""
    """The end of the solver's standard error."""
    seconds: float = 0.0
    turns: tuple[Turn, ...] = ()
    on_fast_path: bool = False
    """No new process has shown it yet, so it may be the fast path's fault."""
    is_confirmed: bool = False
    """Its standing is known, and the reference and the checker have been asked again too."""

    @property
    def kind(self) -> FailureKind:
        return self.reason.verdict, self.reason.cause


class Unjudged(Enum):
    GAVE_UP = auto()
    """A built-in search reached its cap, or a run was cut off that the user's limits allow."""
    ILLEGAL = auto()
    """The validator, the oracle or the checker would not take the input."""


class Caveat(NamedTuple):
    """Something to say of a pass. A solver hears of each topic once."""

    topic: str
    words: str


class PathDifference(NamedTuple):
    """A solver behaves differently on a fast path than in a new process."""

    words: str
    """Worded to follow the solver's name."""
    is_sure: bool = True
    """False if a rare failure of the solver's own could explain it as well."""


class Outcome(NamedTuple):
    """With no failure and nothing unjudged, a pass."""

    seconds: float = 0.0
    memory: int = 0
    failure: Failure | None = None
    unjudged: Unjudged | None = None
    caveat: Caveat | None = None
    work: int = 0
    """The steps that a counting build took."""
    difference: PathDifference | None = None
