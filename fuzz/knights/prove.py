"""Check a solver on every board in a range of distances, nearest first."""

import contextlib
import json
import math
import time
import zlib
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

from fuzz.engine.hunt import Hunt
from fuzz.engine.pool import Pool
from fuzz.engine.sweep import Lane
from fuzz.files import cache_folder, read_bytes, write_atomically
from fuzz.job import Job
from fuzz.knights.binding import distances
from fuzz.knights.cases import EVERY_DISTANCE, Every
from fuzz.knights.coverage import by_distance
from fuzz.knights.problem import KnightsProblem
from fuzz.programs.languages import BY_SUFFIX
from fuzz.programs.program import Kind, Program
from fuzz.programs.sources import digest
from fuzz.record.corpus import checksum
from fuzz.results import Observer, Progress, Proof, Report
from fuzz.sources.ranges import Ranges
from generators.exact import count_at
from solvers.board import BOARD_COUNT, MAX_BOARDS

DEFAULT_DISTANCES = "0-16"
_SAVE_SECONDS = 0.5
_SAVED = ("cases", "gave_up", "slowest", "memory")


def _all_code_is_known(solver: Program) -> bool:
    """Not so for a shell script, or for a command such as "java Main" that names no file."""
    if solver.builtin or solver.language:
        return solver.language != "shell"
    scripts = (
        Path(name).suffix == ".sh"
        or (Path(name).suffix not in BY_SUFFIX and read_bytes(Path(name)).startswith(b"#!"))
        for name in solver.sources
    )
    return bool(solver.sources) and not any(scripts)


class Checkpoint:
    """How far a proof has come. Its name covers all that could change a verdict."""

    def __init__(self, job: Job, wanted: Ranges, group: int) -> None:
        (solver,) = job.solvers
        code = solver.digest
        if solver.builtin:
            import solvers

            code = digest(sorted(Path(solvers.__file__).parent.glob("*.py")))
        identity = repr((1, solver, code, job.settings.judging(), wanted, group))
        self._path = cache_folder() / "proofs" / f"{checksum(identity.encode())[:32]}.json"
        self._state: dict[str, Any] | None = None
        self._saved_at = 0.0
        self.trouble: str | None = None
        self._usable = _all_code_is_known(solver)
        if not self._usable:
            self.trouble = (
                f"a proof of {solver.name} cannot resume, since a change in what it starts could "
                "not be seen: name the solver's own source or executable"
            )

    def restore(self, lane: Lane) -> None:
        with contextlib.suppress(OSError, ValueError, TypeError):
            crc, state = json.loads(self._path.read_bytes())
            if crc == zlib.crc32(json.dumps(state).encode()):
                lane.counted, lane.result.labels = state["counted"], Counter(dict(state["labels"]))
                vars(lane.result).update({name: state[name] for name in _SAVED})

    def note(self, lane: Lane) -> None:
        """Call it between batches, when the lane's counts agree with its place."""
        if not lane.result.failed and not lane.result.error:
            self._state = {name: getattr(lane.result, name) for name in _SAVED}
            self._state |= {"counted": lane.counted, "labels": list(lane.result.labels.items())}
        if time.monotonic() - self._saved_at > _SAVE_SECONDS:
            self.save()

    def save(self) -> None:
        self._saved_at = time.monotonic()
        crc = zlib.crc32(json.dumps(self._state).encode())
        try:
            if self._state and self._usable:
                write_atomically(self._path, json.dumps([crc, self._state]).encode())
        except OSError as error:
            self.trouble = f"no checkpoint could be saved in {self._path.parent}: {error.strerror}"

    def discard(self) -> None:
        with contextlib.suppress(OSError):
            self._path.unlink()


class Prove(Hunt):
    def __init__(self, job: Job, pool: Pool, observe: Observer, restart: bool) -> None:
        super().__init__(job, pool, observe)
        self._wanted = distances(job.settings.distance or DEFAULT_DISTANCES)
        # Giving up is counted by the input, so a built-in search gets one board at a time.
        built_in = next(iter(job.solvers)).kind is Kind.BUILTIN
        self._group = 1 if built_in else job.settings.boards or MAX_BOARDS
        self._checkpoint = Checkpoint(job, self._wanted, self._group)
        self._resumed_at = self._total = 0
        self._began = time.monotonic()
        if restart:
            self._checkpoint.discard()

    def search(self) -> None:
        (lane,) = self.lanes
        source = Every(list(self._wanted), self._group)
        self._checkpoint.restore(lane)
        self._total, self._resumed_at = source.boards, self._boards()
        self._began = time.monotonic()
        try:
            self.sweep(source, math.inf, fail_fast=True)
        except BaseException:
            self._checkpoint.save()
            raise
        self._checkpoint.discard()
        if lane.failures and not lane.result.gave_up and self._wanted.spans[0][0] == 0:
            unbroken = sum(map(count_at, range(self._wanted.spans[0][1] + 1)))
            assert isinstance(self.job.problem, KnightsProblem)
            cleared = min(unbroken, (lane.counted - 1) * self._group)
            self.job = replace(self.job, problem=replace(self.job.problem, cleared=cleared))

    def _boards(self) -> int:
        return sum(by_distance(self.report.solvers[0].labels).values())

    def progress(self, size: float) -> Progress:
        (lane,) = self.lanes
        self._checkpoint.note(lane)
        done, tried = self._boards(), by_distance(lane.result.labels)
        at = max(tried, default=self._wanted.spans[0][0])
        rate = (done - self._resumed_at) / (time.monotonic() - self._began + 1e-9)
        # Farther boards are slower, so the estimate is a floor.
        left = f", at least {_duration((self._total - done) / rate)} to go" if rate else ""
        detail = f"distance {at}: {tried.get(at, 0):,} of {count_at(at):,}; {rate:,.0f}/s{left}"
        return Progress("proving", done, self._total, "boards", detail)

    def run(self) -> Report:
        report = super().run()
        report.warnings += filter(None, [self._checkpoint.trouble])
        if self._total:
            report.solvers[0].cases = self._boards()
            report.proof = self._proof()
        if report.coverage:
            report.coverage = report.coverage._replace(blind_spots=[])
        return report

    def _proof(self) -> Proof:
        (result,) = self.report.solvers
        tried = by_distance(result.labels)
        whole = [distance for distance, count in tried.items() if count == count_at(distance)]
        proved = result.cases == self._total and result.ok and not result.gave_up
        covered = [f"every board at distance {Ranges.of(whole)}"] if whole else []
        covered += [
            f"the first {count:,} of the {count_at(distance):,} at distance {distance}"
            for distance, count in tried.items()
            if distance not in whole
        ]
        rest = Ranges.of(distance for distance in EVERY_DISTANCE if distance not in whole)
        lines = []
        if self._resumed_at:
            lines.append(f"Resumed after {self._resumed_at:,} boards. --restart starts over.")
        if proved:
            lines.append(
                f"Proved: {result.name} is right on all {result.cases:,} boards asked for."
            )
        elif result.counterexamples:
            lines.append(f"Not proved: {result.name} fails.")
        elif result.cases < self._total:
            lines.append("Not proved yet: run the same command to go on from here.")
        if result.gave_up:
            lines.append(f"Not proved: it gave up on {result.gave_up:,} boards. See --node-cap.")
        lines.append(f"Covered: {', and '.join(covered) or 'no board'}.")
        others = f"{BOARD_COUNT - result.cases:,} boards at distance {rest}; " if rest.spans else ""
        grouping = f"these boards in other company or order (each ran once, {self._group} an input)"
        lines.append(f"Not covered: {others}{grouping}.")
        return Proof(proved, lines, self._resumed_at)


def _duration(seconds: float) -> str:
    if seconds < 120:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:.1f} h"
