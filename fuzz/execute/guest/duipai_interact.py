"""Run a user's `interact(text, solver)` as an interactor by testlib's protocol."""

import io
import sys
from collections.abc import Callable

from duipai_function import call

# testlib's exit statuses.
ACCEPTED = 0
WRONG = 1
CRASHED = 3

# The user's own prints are no part of the dialogue. This module is imported before the user's, so
# that holds for the prints at its top level too.
FROM_SOLVER, TO_SOLVER = sys.stdin, sys.stdout
sys.stdin, sys.stdout = io.StringIO(), sys.stderr


class SolverEnded(EOFError):
    pass


class Solver:
    """What the function is given."""

    def __init__(self) -> None:
        self._reader, self._writer = FROM_SOLVER.buffer, TO_SOLVER.buffer

    def send(self, *words: object) -> None:
        line = " ".join(map(str, words)).removesuffix("\n") + "\n"
        self._writer.write(line.encode(errors="surrogateescape"))
        self._writer.flush()

    def read(self) -> str:
        """The next line that is not blank, without the spaces round it."""
        for line in self._reader:
            if line.strip():
                return line.strip().decode(errors="replace")
        raise SolverEnded


def interact(function: Callable[[str, Solver], object], path: str) -> int:
    def judged(text: str) -> object:
        try:
            return function(text, Solver())
        except SolverEnded:
            return "the solver ended too soon"

    with open(path, "rb") as file:
        text = file.read().decode(errors="surrogateescape")
    objection, error = call(judged, (text,), "bool")
    # The judge takes a traceback for a crash, but here it is only a failed assertion's.
    words = objection.decode().removeprefix("Traceback (most recent call last):\n")
    sys.stderr.write(error or words)
    if error:
        return CRASHED
    return WRONG if objection else ACCEPTED
