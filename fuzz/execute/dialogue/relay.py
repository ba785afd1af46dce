"""A dialogue that passes through us, so that it can be recorded, limited and found to be stuck."""

import os
import select
import time
from collections.abc import Callable
from dataclasses import dataclass, field

import psutil

from fuzz.execute.dialogue.sides import Pipe, Side, Stall, Talk, running
from fuzz.execute.dialogue.transcript import Transcript
from fuzz.execute.dialogue.waiting import waits_for_input
from fuzz.execute.guest.duipai_usage import usage, with_descendants
from fuzz.model.limits import MAX_DATA, MIB, Limits
from fuzz.model.runs import Run

_CHUNK, _MOST_HELD = 1 << 16, 32 * MIB
_TICK, _LAST_WORD_TICK, _LAST_WORD_SECONDS = 0.05, 0.004, 0.5


@dataclass
class _Way:
    """From one side to the other. What the listener has not taken waits here, so neither blocks."""

    name: str
    speaker: Side
    source: Pipe
    target: Pipe
    most: int
    held: bytearray = field(default_factory=bytearray)
    total: int = 0

    def take(self, transcript: Transcript) -> bool:
        try:
            data = os.read(self.source.reader, _CHUNK)
        except BlockingIOError:
            return False
        transcript.add(self.name, data)
        self.held += data
        self.total += len(data)
        return True

    def give(self) -> None:
        try:
            del self.held[: os.write(self.target.writer, self.held[:_CHUNK])]
        except BlockingIOError:
            return


@dataclass
class Relay:
    solver: Side
    interactor: Side
    limits: Limits
    """The solver's."""
    fails: Callable[[Run], bool]
    """Whether a run of the solver ended badly."""
    accepts: Callable[[Run], bool]
    """Whether a run of the interactor ended with no objection."""

    def talk(self, paths: list[bytes]) -> Talk:
        solver, interactor, transcript = self.solver, self.interactor, Transcript()
        with running(paths, solver, interactor) as pipes:
            asking = _Way("solver", solver, pipes[0], pipes[1], self.limits.output)
            replying = _Way("interactor", interactor, pipes[2], pipes[3], MAX_DATA)
            interactor.begin(asking.target, replying.source)
            solver.begin(replying.target, asking.source)
            stall = self._carry(asking, replying, transcript)
            runs = solver.run, interactor.run
        return Talk(*runs, stall, transcript.turns(), solver.run.errors if solver.run else b"")

    def _carry(self, asking: _Way, replying: _Way, transcript: Transcript) -> Stall | None:
        solver, interactor = self.solver, self.interactor
        clock, quiet_ticks = _Clock(interactor, self.limits), 0
        while not (solver.run and interactor.run):
            if interactor.run and not self.accepts(interactor.run):
                return None
            # A solver that has failed sends no end of input. So an interactor that still rejects it
            # does so for what it had said before.
            has_failed = bool(solver.run and self.fails(solver.run))
            for way in (replying,) if has_failed else (asking, replying):
                if way.speaker.run and not way.held:
                    way.target.end()
            if self._step((asking, replying), transcript, has_failed):
                quiet_ticks = 0
                clock.moved()
            elif self._all_wait(asking, replying):
                quiet_ticks += 1
            else:
                quiet_ticks = 0
            if has_failed and (quiet_ticks > 1 or clock.quiet > _LAST_WORD_SECONDS):
                return None
            if asking.total > asking.most or replying.total > replying.most:
                return Stall.ENDLESS
            if quiet_ticks > 1:
                return Stall.READING
            if clock.has_run_out():
                return Stall.ASLEEP
        return None

    def _step(self, ways: tuple[_Way, _Way], transcript: Transcript, is_ending: bool) -> bool:
        """Wait for something to happen, and deal with it. False if nothing did for a tick."""
        readers = [way.source.reader for way in ways if len(way.held) < _MOST_HELD]
        readers += [way.speaker.done for way in ways if not way.speaker.run]
        writers = [way.target.writer for way in ways if way.held]
        readable, writable, _ = select.select(
            readers, writers, [], _LAST_WORD_TICK if is_ending else _TICK
        )
        for way, other in (ways, ways[::-1]):
            if way.speaker.done in readable:
                way.speaker.finish()
                while way.take(transcript):
                    pass
            elif way.source.reader in readable:
                way.take(transcript)
            if other.speaker.run:
                way.held.clear()
            elif way.held:
                way.give()
        return bool(readable or writable)

    def _all_wait(self, asking: _Way, replying: _Way) -> bool:
        listeners = (self.interactor, asking), (self.solver, replying)
        return all(
            side.run
            or (way.target.writer >= 0 and waits_for_input(side.runner.pid(), way.target.path))
            for side, way in listeners
        )


class _Clock:
    """The backstop on wall time. The interactor's work and our own do not count."""

    def __init__(self, interactor: Side, limits: Limits) -> None:
        self._interactor, self._allowed = interactor, limits.wall
        self._started = self._moved = time.monotonic()
        self._own, self._excused = time.process_time(), 0.0

    def moved(self) -> None:
        self._moved = time.monotonic()

    @property
    def quiet(self) -> float:
        return time.monotonic() - self._moved

    def has_run_out(self) -> bool:
        if time.monotonic() - self._started <= self._allowed + self._excused:
            return False
        self._excused = time.process_time() - self._own + self._interactor_seconds()
        return time.monotonic() - self._started > self._allowed + self._excused + _TICK

    def _interactor_seconds(self) -> float:
        if self._interactor.run:
            return self._interactor.run.seconds
        children = psutil.Process(self._interactor.runner.pid()).children()
        return sum(usage(with_descendants(child.pid))[0] for child in children)
