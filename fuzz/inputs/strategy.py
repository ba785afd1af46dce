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

_EXAMPLES_A_SEED = 500
_DRAW_SECONDS, _BATCH_SECONDS = 60, 0.05

Conversation = Generator[tuple[int, bytes], bool | None, None]


def converse(strategy: Program, seed: int) -> Conversation:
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
                host.send((seed, _EXAMPLES_A_SEED))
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
    def __init__(self, strategy: Program, size: float, seed: int = 1) -> None:
        self.size, self._strategy = size, strategy
        self._stream = converse(strategy, seed)
        self._drawn: list[tuple[int, bytes]] = []

    def cases(self, start: int, stop: int) -> list[Case]:
        deadline = time.monotonic() + _BATCH_SECONDS
        while len(self._drawn) < (stop if time.monotonic() < deadline else start + 1):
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
