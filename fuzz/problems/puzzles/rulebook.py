"""A user's file of rules: load it, call it, and check that it makes sense.

This changes how Python imports and draws, so it is only for a watched process.
"""

import contextlib
import random
import sys
import traceback
from collections.abc import Callable, Hashable, Iterator, Mapping
from importlib.machinery import SourceFileLoader
from itertools import islice
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any, TypeVar

from fuzz.model.errors import DuipaiError
from fuzz.model.files import decode, read_bytes
from fuzz.model.programs import Program
from fuzz.problems.puzzles.watchdog_child import announce_call, short_repr

T = TypeVar("T")
CALL_SECONDS = 10
"""Seconds for one call. A table takes thousands, so slower rules could never be used."""
LOAD_SECONDS = 30
"""Seconds to run the file, which may import large libraries and fill tables of its own."""
_MOST_MOVES = 100_000
"""Moves from one state. The limit ends a generator function that yields for ever."""
_REQUIRED_FUNCTIONS = {"moves": "the states one move away", "show": "the solver's input as str"}
_UNHASHABLE = "is not hashable: use a tuple for a list, and a frozenset for a set"


def rules_error(name: str, words: str) -> DuipaiError:
    return DuipaiError(f"the puzzle {name}: {words}")


class Rulebook:
    """The functions of a file of rules. Any error in them is a DuipaiError that names the state."""

    def __init__(self, program: Program, memory: int) -> None:
        """`memory` is the bytes that one search over these rules may take."""
        self.memory = memory
        self.name, self._sources = program.name, program.sources
        self._names = self._run_file(Path(program.target))
        for name, result in _REQUIRED_FUNCTIONS.items():
            if not self.has(name):
                raise self.error(f"it needs a function {name}(state), which gives {result}")
        self.is_two_way = not self.has("unmoves")
        self.goals = self._goals()

    def _run_file(self, path: Path) -> dict[str, Any]:
        # A registered module, which dataclasses need. Its prints go nowhere, so they are skipped.
        module = sys.modules["duipai_rules"] = ModuleType("duipai_rules")
        vars(module).update(__file__=str(path), print=lambda *_, **__: None)
        text = decode(read_bytes(path)).removesuffix("\x1a")
        random.seed(0)  # Rules that draw a maze get the same one in every process.
        announce_call("loading it", LOAD_SECONDS)
        try:
            with _imports_from(path.parent, self._sources):
                exec(compile(text, path, "exec"), vars(module))
        except BaseException as error:
            raise self.error(f"it cannot be loaded:\n{self._trace(error)}") from None
        return vars(module)

    def _goals(self) -> list[Hashable]:
        given = [name for name in ("GOAL", "GOALS") if name in self._names]
        if len(given) != 1:
            raise self.error("it needs either GOAL, a state, or GOALS, a list of them")
        goals = [self._names["GOAL"]] if given == ["GOAL"] else self._names["GOALS"]
        if not isinstance(goals, list | tuple | set | frozenset | range) or not goals:
            raise self.error(f"GOALS must be a list of one or more states, not {short_repr(goals)}")
        for goal in goals:
            self._check_hashable(goal, "the goal")
        return sorted(set(goals), key=self.show)

    def error(self, words: str) -> DuipaiError:
        return rules_error(self.name, words)

    def _trace(self, error: BaseException) -> str:
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename != __file__]
        return "".join(traceback.format_list(frames) + traceback.format_exception_only(error))

    def has(self, name: str) -> bool:
        return callable(self._names.get(name))

    def _call(self, name: str, argument: object, finish: Callable[[Any], T]) -> T:
        """Call a function of the rules. `finish` checks its result, under the same time limit."""
        announce_call(name, CALL_SECONDS, argument)
        try:
            return finish(self._names[name](argument))
        except BaseException as error:
            raise self.error(
                f"{name}({short_repr(argument)}) fails:\n{self._trace(error)}"
            ) from None

    def _check_hashable(self, state: object, description: str) -> None:
        try:
            hash(state)
        except TypeError:
            raise self.error(f"{description} {short_repr(state)} {_UNHASHABLE}") from None

    def _steps(self, name: str, state: Hashable) -> set[Hashable]:
        steps = self._call(name, state, _as_states)
        try:
            return set(steps)
        except TypeError:
            for step in steps:
                self._check_hashable(
                    step, f"{name}({short_repr(state)}) gives a state that cannot serve:"
                )
            raise

    def moves(self, state: Hashable) -> set[Hashable]:
        return self._steps("moves", state)

    def unmoves(self, state: Hashable) -> set[Hashable]:
        """The states from which one move leads to this state."""
        return self._steps("moves" if self.is_two_way else "unmoves", state)

    def show(self, state: Hashable) -> str:
        return self._call("show", state, _as_input)

    def answer(self, distance: int | None) -> bytes:
        if not self.has("answer"):
            return b"%d\n" % (-1 if distance is None else distance)
        return self._call("answer", distance, _as_answer)

    def read(self, text: str) -> Hashable:
        """Raises ValueError with the user's own words, if that is how they refuse a text."""
        announce_call("read", CALL_SECONDS, text)
        try:
            state: Hashable = self._names["read"](text)
        except BaseException as error:
            if isinstance(error, ValueError) and str(error):
                raise ValueError(str(error)) from None
            raise ValueError(f"read() fails:\n{self._trace(error)}") from None
        self._check_hashable(state, "what read() gives,")
        return state

    def scramble(self, rng: Random) -> Hashable:
        state: Hashable = self._call("scramble", rng, lambda state: state)
        self._check_hashable(state, "what scramble() gives,")
        return state

    def check(self, state: Hashable) -> int:
        """Check the moves to and from a state, and its text. Returns how many calls that took."""
        ahead = self.moves(state)
        behind = set() if self.is_two_way else self.unmoves(state)
        for other in ahead:
            if state not in self.unmoves(other):
                fix = "define unmoves(state)" if self.is_two_way else "unmoves must give every one"
                raise self.error(
                    f"the move from {short_repr(state)} to {short_repr(other)} has no inverse: "
                    f"{fix}, of the states from which a move leads to this state"
                )
        for other in behind:
            if state not in self.moves(other):
                raise self.error(
                    f"unmoves({short_repr(state)}) gives {short_repr(other)}, "
                    "but no move leads back from it"
                )
        if self.has("read"):
            self._check_reading(state)
        return 1 + len(ahead) + len(behind)

    def _check_reading(self, state: Hashable) -> None:
        text = self.show(state)
        try:
            outcome = "" if (again := self.read(text)) == state else f"gives {short_repr(again)}"
        except ValueError as error:
            outcome = f"fails: {error}"
        if outcome:
            raise self.error(f"read() must undo show() for {short_repr(state)}, but it {outcome}")


@contextlib.contextmanager
def _imports_from(folder: Path, sources: tuple[str, ...]) -> Iterator[None]:
    """Let the rules import their local modules.

    These are forgotten afterwards, as a heuristic may have other modules of the same names.
    """
    before = set(sys.modules)
    sys.path.insert(0, str(folder))
    sys.dont_write_bytecode = True
    SourceFileLoader.path_stats = _installed_path_stats  # type: ignore[method-assign]
    yield
    for name in set(sys.modules) - before:
        if getattr(sys.modules[name], "__file__", None) in sources:
            del sys.modules[name]


_path_stats = SourceFileLoader.path_stats


def _installed_path_stats(self: SourceFileLoader, path: str) -> Mapping[str, Any]:
    """Make Python ignore the cached bytecode of any file that is not installed.

    Bytecode is checked only by its source's size and time, so it can hide a quick edit.
    """
    if not path.startswith((sys.prefix, sys.base_prefix)):
        raise OSError
    return _path_stats(self, path)


def _as_states(steps: Any) -> list[Any]:
    if steps is None or isinstance(steps, str):
        raise TypeError(f"it must yield states, or return a list of them, not {short_repr(steps)}")
    listed = steps if type(steps) is list else list(islice(steps, _MOST_MOVES + 1))
    if len(listed) > _MOST_MOVES:
        raise ValueError(f"a state may have up to {_MOST_MOVES:,} moves")
    return listed


def _as_input(text: object) -> str:
    if not isinstance(text, str) or not text:
        raise TypeError(f"it must return the input as str, not {short_repr(text)}")
    return text if text[-1] == "\n" else text + "\n"


def _as_answer(value: object) -> bytes:
    if not isinstance(value, str | int | float) or isinstance(value, bool):
        raise TypeError(f"it must return the output as a number or str, not {short_repr(value)}")
    return str(value).removesuffix("\n").encode() + b"\n"
