"""A source of inputs that hears how they went, and chooses the next ones by that."""

from collections.abc import Sequence
from typing import NamedTuple

from fuzz.model.cases import Case
from fuzz.model.errors import CaseError
from fuzz.sources.steering.coverage import CoverageDelta, CoverageProbe


class Probe(NamedTuple):
    """One case that was judged."""

    extent: tuple[int, ...]
    size: int
    """In bytes."""
    answer_seconds: float
    solver_seconds: float


class Round(NamedTuple):
    cases: list[Case]
    timeout: float | None = None
    """Seconds for the reference and the checker, in place of their roomy limit."""
    sanitized: bool = False
    """It is for the solver's build under the sanitizers, which gives a warning and no verdict."""
    purpose: object = None
    """The explorer's own."""
    guide: CoverageProbe | None = None
    """For a steered round: it follows the recipes' draws, and skips inputs that give trouble."""


class Feedback(NamedTuple):
    probes: list[Probe]
    """Of the round's first cases."""
    seconds: float
    fault: CaseError | None = None
    """Why the next case was not judged."""
    failed: bool = False
    """The last probe's did."""
    news: CoverageDelta | None = None
    tried: int = 0
    """How many cases a steered round got through, skipped ones included."""


class Findings(NamedTuple):
    """What an explorer can say of a solver that gave no wrong answer."""

    reach: dict[str, int]
    notes: list[str]
    unrun_lines: Sequence[int] = ()
    traced: int = 0
    """On how many inputs those were looked for."""

    def after(self, earlier: "Findings | None") -> "Findings":
        if not earlier:
            return self
        traced = self if self.traced else earlier
        return traced._replace(
            reach=self.reach, notes=list(dict.fromkeys(earlier.notes + self.notes))
        )


class Explorer:
    """Each serves one subject."""

    def round(self, elapsed: float) -> Round | None:
        """Given the share of the budget that is gone, which may pass 1. None if it has none now."""
        raise NotImplementedError

    def observe(self, done: Round, feedback: Feedback) -> None:
        raise NotImplementedError

    def is_small(self, extent: tuple[int, ...] | None) -> bool:
        """Whether even a brute force must cope with such an input."""
        return True

    def may_overtax(self, case: Case) -> bool:
        """Whether the reference may never have been meant for this input."""
        return not self.is_small(case.extent)

    def objections(self, case: Case) -> list[str]:
        """Why it may be illegal."""
        return []

    def end(self) -> None:
        """Its inputs cost too much to go on."""

    def findings(self) -> Findings:
        return Findings({}, [])
