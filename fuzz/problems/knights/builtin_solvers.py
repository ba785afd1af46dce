"""The built-in searches as solvers. They run in the worker itself, which loads numba once."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from fuzz.model.runs import SLICE_SECONDS, Request, Run, Runner, Stop
from fuzz.problems.knights.inputs import boards_of
from solvers.board import GOAL

_IDDFS_CAP = 500_000
"""Nodes. iddfs never finishes a far board, so the usual cap would take all of a hunt's time."""


@dataclass(frozen=True)
class BuiltinSearch:
    """A search by its name, in a form that can be sent to a worker."""

    name: str
    node_cap: int | None

    def open(self) -> Runner:
        return _SearchRunner(self)


class _SearchRunner(Runner):
    """A board on which the search gave up gets an empty line."""

    def __init__(self, wanted: BuiltinSearch) -> None:
        from solvers.search import DEFAULT_NODE_CAP, search

        self._name, self._search = wanted.name, search
        self._cap = wanted.node_cap or (_IDDFS_CAP if wanted.name == "iddfs" else DEFAULT_NODE_CAP)
        search(self._name, GOAL)  # It is compiled now, so that no run is timed with that.

    def run(self, requests: Sequence[Request]) -> list[Run]:
        runs, deadline = [], time.monotonic() + SLICE_SECONDS
        for request in requests:
            before = time.thread_time()
            answers = [self._search(self._name, b, self._cap)[0] for b in boards_of(request.input)]
            output = b"".join(b"\n" if answer is None else b"%d\n" % answer for answer in answers)
            stop = Stop.GAVE_UP if None in answers else Stop.FINISHED
            runs.append(Run(output, b"", 0, stop, time.thread_time() - before))
            if time.monotonic() > deadline:
                break
        return runs
