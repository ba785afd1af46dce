"""What the engine returns. The terminal, JSON, HTML and pytest are views of these."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from fuzz.model.outcomes import Verdict
from fuzz.model.promises import Promise
from fuzz.model.runs import Turn


class Minimal(StrEnum):
    PROVED = "proved"
    LOCAL = "local"
    PARTIAL = "partial"
    UNSHRUNK = "unshrunk"


class RunPath(StrEnum):
    """How a solver's runs were started."""

    FAST = "fast"
    """From a snapshot, a fork server or a warm virtual machine."""
    PLAIN = "plain"
    """Each in a new process, as by hand."""


SMALL_TEXT = 2000
"""Up to this many characters, an input is shown whole."""
COMPARISON = "comparison"
"""The kind of a result that stands for several solvers, compared with each other."""


class Progress(NamedTuple):
    stage: str
    done: int = 0
    total: int | None = None
    unit: str = ""
    detail: str = ""
    preview: str = ""
    """The best result so far, to be shown once while the work goes on."""


Observer = Callable[[Progress], None]


def unobserved(progress: Progress) -> None:
    """The observer of a job that nobody watches."""


class Figure(NamedTuple):
    """A puzzle's state, and the steps that solve it."""

    caption: str
    frames: list[list[str]]
    """The grid at each step, where it can be drawn as one."""
    moves: list[str]


class Coverage(NamedTuple):
    title: str
    histogram: dict[int, int]
    blind_spots: list[str]
    unsolvable: int = 0
    bars: int = 20
    """From this distance on, all share one bar."""


Span = tuple[int, int]


class InputsTried(NamedTuple):
    """What a pass is worth."""

    different: int
    is_exact: bool
    """That count is an estimate beyond some thousands."""
    sizes: Span
    """In bytes."""
    first_line: list[Span | None]
    """Each of its numbers, where it always has a few."""
    numbers: Span | None
    """All the others."""
    has_spec: bool = False
    unrun_lines: Sequence[int] = ()
    traced: int = 0
    """On how many inputs those were looked for."""


@dataclass
class Counterexample:
    verdict: Verdict
    input: str
    expected: str | None
    actual: str
    message: str
    minimal: Minimal
    valid: bool | None
    origin: str
    original: str
    """The input as it was found."""
    line: int | None = None
    """Where the output first differs from the answer."""
    flaky: bool = False
    runs: int = 0
    """Solver runs spent on shrinking."""
    path: Path | None = None
    command: str = ""
    notes: list[str] = field(default_factory=list)
    outputs: dict[str, str] = field(default_factory=dict)
    """For a disagreement: each solver's output."""
    unvalidated: str | None = None
    """A still smaller failing input, which the generator cannot print."""
    figures: list[Figure] = field(default_factory=list)
    stderr: str = ""
    """The end of what the solver wrote there."""
    clues: list[str] = field(default_factory=list)
    """What may show the cause. A second line quotes the source."""
    by_hand: str = ""
    """A shell command that runs the solver on the saved input."""
    dialogue: list[Turn] | None = None
    """In an interactive problem."""


@dataclass
class SolverResult:
    name: str
    kind: str = ""
    expect: Verdict | None = None
    """The verdict that it is declared to get."""
    promise: Promise | None = None
    """On a set of tests, this takes the place of `expect`."""
    score: float | None = None
    cases: int = 0
    failed: int = 0
    gave_up: int = 0
    uncompared: int = 0
    """Cases on which only a crash or a limit could have failed it."""
    reach: dict[str, int] = field(default_factory=dict)
    """With a spec: each name's largest size among the inputs on which answers were compared."""
    tried: InputsTried | None = None
    recorded: int = 0
    """Recorded cases tried, where they are counted apart from `cases`."""
    recorded_failed: int = 0
    slowest: float = 0.0
    memory: int = 0
    counterexamples: list[Counterexample] = field(default_factory=list)
    error: str | None = None
    """Why it could not be judged."""
    notes: list[str] = field(default_factory=list)
    undecided: bool = False
    """It seemed to fail, but may not be to blame."""
    few_inputs: int = 0
    """How many different inputs it met, if they were nearly all the same."""
    run_path: RunPath | None = None
    """None for a function or a built-in solver."""
    rechecked: int = 0
    """How many of its passes on a fast path were run again in a new process."""
    recheck_seconds: float = 0.0

    @property
    def judged(self) -> bool:
        answered = self.cases + self.recorded > self.gave_up
        return bool(self.counterexamples) or (answered and not self.undecided)

    @property
    def ok(self) -> bool:
        """It was judged, and behaved as declared."""
        verdicts = {example.verdict for example in self.counterexamples}
        as_declared = self.expect in verdicts if self.expect else not verdicts
        if self.promise:
            as_declared = self.promise.is_kept(verdicts, self.score)
        return self.judged and not self.error and as_declared


@dataclass
class Proof:
    proved: bool
    statement: list[str]
    """What was covered and what was not."""
    resumed_at: int = 0


@dataclass
class SuiteTest:
    name: str
    origin: str
    verdicts: dict[str, str]
    """By solver: "AC", a verdict, or why there is none."""
    seconds: dict[str, float] = field(default_factory=dict)
    group: str = ""


@dataclass
class Suite:
    path: Path | None
    """None for a package's own tests."""
    tests: list[SuiteTest]
    existing: list[SuiteTest]
    let_pass: list[str]
    """The wrong solvers that the existing tests let pass."""
    unreached: list[str] = field(default_factory=list)
    """The spec's bounds that the existing tests never reach."""
    points: dict[str, float] = field(default_factory=dict)
    """By group, where the tests were scored."""
    time_limit: float | None = None
    """A suggestion, between the right solvers' time and the slow ones'."""
    right_seconds: float | None = None
    slow_seconds: float | None = None


@dataclass
class Report:
    problem: str
    solvers: list[SolverResult] = field(default_factory=list)
    seconds: float = 0.0
    coverage: Coverage | None = None
    warnings: list[str] = field(default_factory=list)
    error: str | None = None
    interrupted: bool = False
    proof: Proof | None = None
    suite: Suite | None = None

    @property
    def cases(self) -> int:
        return max((solver.cases for solver in self.solvers), default=0)

    @property
    def exit_code(self) -> int:
        if self.interrupted:
            return 130
        if self.error or any(solver.error or not solver.judged for solver in self.solvers):
            return 2
        if not all(solver.ok for solver in self.solvers):
            return 1
        return 2 if self.proof and not self.proof.proved else 0

    @property
    def ok(self) -> bool:
        return self.exit_code == 0
