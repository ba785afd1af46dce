"""What a process holds of a puzzle of rules: its table, and a way to call the rules."""

import os
import sys
from collections import OrderedDict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar, cast

from fuzz.model.errors import DuipaiError
from fuzz.model.files import as_bytes, cache_folder, checksum
from fuzz.model.programs import Program
from fuzz.model.results import Observer, unobserved
from fuzz.problems.puzzles import bfs
from fuzz.problems.puzzles.build_table import build_table
from fuzz.problems.puzzles.distance_table import TableFile, cached_table, read_table, reopen
from fuzz.problems.puzzles.rules_search import (
    MOST_UNLISTED,
    MeasuredState,
    RulesSearch,
    call_search,
    load_rules,
)
from fuzz.problems.puzzles.watchdog import WatchedProcess, child_environment

P = ParamSpec("P")
T = TypeVar("T")


class LoadedPuzzle:
    """Making one opens the cached table, or builds it if there is none."""

    def __init__(self, rules: Program, observe: Observer, table: TableFile | None = None) -> None:
        """`table` is the one that the main process uses, if this is a worker."""
        self._rules, self._title = rules, f"the puzzle {rules.name}"
        self._process: WatchedProcess | None = None
        memory = table.memory if table else bfs.SEARCH_MEMORY
        stem = _cache_stem(rules, memory)
        distance_table = (table and read_table(table.path)) or cached_table(
            stem, child_environment()
        )
        if not distance_table:
            self._process = WatchedProcess(self._title)
            distance_table = reopen(
                self._process.run(partial(build_table, rules, stem, memory), observe)
            )
        self.distance_table = distance_table
        if table and table.digest != self.distance_table.file.digest:
            raise DuipaiError(
                f"the puzzle {rules.name} has other states on a worker than here: "
                "every machine needs the same files and variables for its rules to read"
            )
        self._answers: dict[int | None, bytes] = {
            distance: as_bytes(text)
            for distance, text in enumerate(self.distance_table.header.answers)
        }
        self.unlisted: OrderedDict[str, MeasuredState] = OrderedDict()
        """The latest states beyond the table whose distances were worked out, by their texts."""

    def _rules_process(self) -> WatchedProcess:
        """Most workers never need the rules, so their process starts only at the first call."""
        if not self._process or not self._process.is_alive:
            process = WatchedProcess(self._title)
            process.run(partial(load_rules, self._rules, self.distance_table.file))
            self._process = process
        return self._process

    def call(
        self, method: Callable[Concatenate[RulesSearch, P], T], *arguments: P.args, **_: P.kwargs
    ) -> T:
        """Call a method in the rules' process."""
        return cast(T, self._rules_process().run(partial(call_search, method, *arguments)))

    def answer(self, distance: int | None) -> bytes:
        if distance not in self._answers:
            self._answers[distance] = self.call(RulesSearch.answer, distance)
        return self._answers[distance]

    def remember(self, found: MeasuredState) -> str:
        """Keep the distance of a state that the table does not list. Returns the state's text."""
        if found.distance > self.distance_table.radius:
            self.unlisted[found.state] = found
            self.unlisted.move_to_end(found.state)
            if len(self.unlisted) > MOST_UNLISTED:
                self.unlisted.popitem(last=False)
        return found.state

    def close(self) -> None:
        if self._process:
            self._process.close()


def _cache_stem(rules: Program, memory: int) -> Path:
    """The start of a table's file name. It covers the rules' code and path, and Python itself."""
    python = sys.executable, sys.version, os.environ.get("PYTHONPATH"), sys.flags.utf8_mode
    key = checksum(as_bytes(repr((rules.digest, rules.target, memory, python))))
    return cache_folder() / "puzzles" / key[:32]


_current: dict[TableFile, LoadedPuzzle] = {}
"""The one puzzle that this process has open, so that a worker's tasks all share it."""


def load(
    rules: Program, observe: Observer = unobserved, table: TableFile | None = None
) -> LoadedPuzzle:
    """With no `table` this begins a new job, which checks again all that the rules read."""
    if table in _current:
        return _current[table]
    while _current:
        _current.popitem()[1].close()
    loaded = LoadedPuzzle(rules, observe, table)
    _current[table or loaded.distance_table.file] = loaded
    return loaded
