"""What a problem's author says of a solver."""

from collections.abc import Set
from typing import NamedTuple

from fuzz.model.outcomes import Verdict

ANY = frozenset(Verdict) - {Verdict.DIFF}
"""Every verdict that a single solver can fail with."""


class Promise(NamedTuple):
    """The verdicts and the score that a solver is declared to get. By default it passes all."""

    words: str = "AC"
    """The promise as it is shown to the user."""
    required: Set[Verdict] = frozenset()
    """It must get one of these on some test."""
    allowed: Set[Verdict] = frozenset()
    """It may get these as well."""
    scores: tuple[float, float] | None = None
    """The least and the most that it may score, if that is promised."""

    @property
    def permitted(self) -> Set[Verdict]:
        return self.required | self.allowed

    def is_kept(self, verdicts: Set[Verdict], score: float | None) -> bool:
        if self.scores and score is not None and not self.scores[0] <= score <= self.scores[1]:
            return False
        return verdicts <= self.permitted and (not self.required or bool(verdicts & self.required))
