"""The smallest inputs of a spec. They come first, and show what a run costs at the least."""

from dataclasses import replace

from fuzz.budget import Shares
from fuzz.inputs.spec.draw_request import SizeMode
from fuzz.sources.batch import Batch, BatchResult
from fuzz.sources.source import SourceSummary
from fuzz.sources.spec.shared_state import Exploration, SpecInputSource
from fuzz.sources.spec.size_limits import TINY

_CASES = 2
"""In a batch. A program's first run is slower than the rest, so one would overstate its cost."""
_MOST_UNJUDGED_BATCHES = 3
"""Where they only measure, no budget ends the tries, though a validator may reject every one."""


class SmallestInputs(SpecInputSource):
    """Gives tiny inputs until one of them has been judged."""

    is_smallest_inputs = True

    def __init__(self, exploration: Exploration, gives_verdicts: bool) -> None:
        """Under --seeds they give no verdicts, as the user has asked for other inputs."""
        super().__init__("the smallest inputs", exploration, Shares.SMALL)
        self._gives_verdicts = gives_verdicts
        self._sent, self._is_running = 0, False

    @property
    def is_owed(self) -> bool:
        return not self._sent

    def next_batch(self) -> Batch | None:
        exploration = self.exploration
        has_given_up = not self._gives_verdicts and self._sent >= _MOST_UNJUDGED_BATCHES
        if exploration.is_calibrated or self._is_running or has_given_up:
            return None
        self._sent, self._is_running = self._sent + 1, True
        caps = (TINY,) * len(exploration.dimensions)
        cases = [exploration.case(SizeMode.ANY, caps) for _ in range(_CASES)]
        return replace(exploration.batch(cases), gives_verdicts=self._gives_verdicts)

    def observe(self, batch: Batch, result: BatchResult) -> None:
        super().observe(batch, result)
        self._is_running = False

    def summary(self) -> SourceSummary:
        """The sources of the next phase say all that is to be said."""
        return SourceSummary()
