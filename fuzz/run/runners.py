"""A worker's open runners, and the choice of one for each program."""

import os
import time
from collections.abc import Sequence
from pathlib import Path

from fuzz.errors import BuildError
from fuzz.programs import header
from fuzz.programs.build import build, server_library
from fuzz.programs.languages import PYTHON
from fuzz.programs.program import Kind, Program
from fuzz.run.function import FunctionRunner
from fuzz.run.processes import POSIX, kill_tree
from fuzz.run.runner import SLICE_SECONDS, Request, Run, Runner, Stop
from fuzz.run.server import SUPERVISOR, ServerRunner

# Each holds a process or two, and seven descriptors.
_MOST_OPEN = 96
_KILLED = -9


class Runners:
    def __init__(self, root: Path | None = None, core: int | None = None) -> None:
        """`root` holds a copy of the sources, on a machine where they do not live.

        `core` is where fork servers stay.
        """
        self._root, self._core = root, core
        self._open: dict[tuple[Program, bool], Runner] = {}

    def locate(self, program: Program) -> Program:
        return program.under(self._root) if self._root else program

    def get(self, program: Program, plain: bool = False) -> Runner:
        key = program, plain and program.kind is Kind.PROCESS
        runner = self._open.pop(key, None) or self._start(*key)
        self._open[key] = runner  # the most recently used comes last
        if len(self._open) > _MOST_OPEN:
            self._open.pop(next(iter(self._open))).close()
        return runner

    def run(self, program: Program, requests: Sequence[Request], plain: bool = False) -> list[Run]:
        """Run the first request and as many more as fit in a slice. Raises BuildError."""
        runner = self.get(program, plain)
        if program.arguments:
            own = self.locate(program).arguments
            requests = [request._replace(arguments=_fill(own, request)) for request in requests]
        deadline = time.monotonic() + SLICE_SECONDS
        runs: list[Run] = []
        try:
            while len(runs) < len(requests):
                for run in runner.run(requests[len(runs) :]):
                    killed = run.status == _KILLED and not run.stop  # by someone else: once more
                    runs.append(runner.run([requests[len(runs)]])[0] if killed else run)
                last = runs[-1]
                if last.status or 0 < last.stop < Stop.GAVE_UP or time.monotonic() > deadline:
                    break
                if last.memory > program.limits.memory or sum(len(r.output) for r in runs) >> 24:
                    break
        except BuildError as error:
            raise BuildError(f"{program.title}: {error}") from None
        return runs

    def _start(self, program: Program, plain: bool) -> Runner:
        if program.builtin:
            return program.builtin.open()
        program = self.locate(program)
        built = build(program)
        header.start_wanted()  # once programs run, no compile is waiting
        if program.kind is Kind.FUNCTION:
            return FunctionRunner(program, self._sweep)
        command, variables = built.command, built.environment
        if not POSIX:
            from fuzz.run.portable import PortableRunner

            return PortableRunner(command, variables, program.limits, built.files)
        core = self._core
        if plain or not built.facts.get("serves"):
            command, core = [*SUPERVISOR, *command], None
        elif program.language == PYTHON.name:
            variables = {**variables, "DUIPAI_LIBRARY": server_library()}
        return ServerRunner(command, variables, program.limits, built.files, self._sweep, core)

    def _sweep(self) -> None:
        """Kill what a dead server or host left behind, which we inherit as a subreaper."""
        import psutil

        own = {pid for runner in self._open.values() if (pid := runner.pid())}
        for child in psutil.Process().children():
            # Compilers share our group. Runs never do.
            if POSIX and child.pid not in own and os.getpgid(child.pid) != os.getpgrp():
                kill_tree(child.pid)
                os.waitpid(child.pid, 0)

    def close(self) -> None:
        while self._open:
            self._open.popitem()[1].close()


def _fill(own: tuple[str, ...], request: Request) -> tuple[str, ...]:
    """A run's arguments. A generator's seed goes where `{seed}` stands."""
    if not request.seed:
        return own + request.arguments
    return tuple(word.replace("{seed}", request.seed) for word in own)
