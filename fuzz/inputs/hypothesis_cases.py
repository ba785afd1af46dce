"""Draw cases from a Hypothesis strategy, which lives in a process of its own."""

import contextlib
import tempfile
import time
from collections.abc import Generator
from pathlib import Path

from fuzz.execute.backends.function import start_host
from fuzz.execute.processes import Hangup
from fuzz.inputs.case_lists import CaseList
from fuzz.model.cases import Case, Recipe, ValidatedBy
from fuzz.model.errors import BuildError, DuipaiError
from fuzz.model.programs import Program

_EXAMPLES_PER_SEED = 500  # in one run of Hypothesis, which a shrink repeats up to the failure
_DRAW_SECONDS = 60  # for one example, after which the strategy is taken to hang
_BATCH_SECONDS = 0.05  # of drawing, after which a batch is sent as it is, so that workers stay busy

Conversation = Generator[tuple[int, bytes], bool | None, None]


def draw_examples(strategy: Program, seed: int) -> Conversation:
    """Yields (seed, example), from this seed on. Send True for an example that fails.

    After a failure the examples are Hypothesis's attempts to shrink it, and then they end.
    """
    with tempfile.TemporaryDirectory(prefix="duipai-") as folder:
        try:
            host = start_host("duipai_strategy.py", strategy, Path(folder))
        except BuildError as error:
            raise BuildError(f"{strategy.title}: {error}") from None
        try:
            failed = False
            while not failed:
                host.send((seed, _EXAMPLES_PER_SEED))
                while isinstance(message := host.receive(_DRAW_SECONDS), bytes):
                    fails = bool((yield seed, message))
                    host.send(fails)
                    failed |= fails
                if message:
                    raise DuipaiError(f"{strategy.title} failed on seed {seed}:\n{message}".strip())
                seed += 1
        except (TimeoutError, Hangup):
            raise DuipaiError(f"{strategy.title} hung or crashed on seed {seed}") from None
        finally:
            host.end()


class StrategyCases(CaseList):
    """A strategy's examples. They can only be drawn in order, so those drawn so far are kept."""

    def __init__(self, strategy: Program, size: float, seed: int = 1) -> None:
        self.size, self._strategy = size, strategy
        self._stream = draw_examples(strategy, seed)
        self._drawn: list[tuple[int, bytes]] = []

    def cases(self, start: int, stop: int) -> list[Case]:
        deadline = time.monotonic() + _BATCH_SECONDS
        while len(self._drawn) < stop:
            if len(self._drawn) > start and time.monotonic() >= deadline:
                break
            self._drawn.append(next(self._stream))
        return [
            Case(
                f"example {number} of {self._strategy.name}",
                data,
                None,
                Recipe(self._strategy, seed),
                ValidatedBy.GENERATOR,
            )
            for number, (seed, data) in enumerate(self._drawn[start:stop], start + 1)
        ]

    def close(self) -> None:
        with contextlib.suppress(ValueError):  # an interrupt may have left it running
            self._stream.close()
