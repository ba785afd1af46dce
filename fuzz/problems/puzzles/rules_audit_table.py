"""The table of a puzzle of rules, for an audit. A heuristic takes the rules' own values."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from fuzz.model.programs import Program
from fuzz.model.ranges import Ranges
from fuzz.problems.puzzles.distance_table import DistanceTable, TableFile, reopen
from fuzz.problems.puzzles.heuristic_audit import (
    AuditTable,
    HeuristicChoice,
    Numbers,
    Region,
    estimate_each,
    is_among,
)
from fuzz.problems.puzzles.rules_search import search_of
from fuzz.problems.puzzles.watchdog_child import announce_own_work


@cache
def _ranks(rules: Program, table: TableFile, radius: int) -> dict[Hashable, int]:
    return search_of(rules, table).numbers_within(radius)


@dataclass(frozen=True)
class RulesAuditTable(AuditTable):
    """Only `state` may be called in the main process. The other methods load the rules."""

    rules: Program
    table: TableFile
    parts = 16
    """Enough to keep the cores of a usual machine busy, and to show progress."""

    @cached_property
    def _distance_table(self) -> DistanceTable:
        return search_of(self.rules, self.table).distance_table

    @property
    def is_two_way(self) -> bool:
        return search_of(self.rules, self.table).book.is_two_way

    def region(self, part: int, wanted: Ranges) -> Region:
        every = _ranks(self.rules, self.table, wanted.spans[-1][1])
        values, ranks = list(every), np.arange(part, len(every), self.parts)
        ranks = ranks[is_among(self.depths(ranks), wanted)]
        return Region(ranks, self.depths(ranks), ([values[rank] for rank in ranks], every))

    def estimates(self, heuristic: HeuristicChoice, part: int, region: Region) -> Numbers:
        assert isinstance(heuristic, Program)
        return estimate_each(heuristic, region.values[0])

    def moves(self, part: int, region: Region) -> Iterator[tuple[Numbers, Numbers]]:
        book, (values, every) = search_of(self.rules, self.table).book, region.values
        pairs = [
            (place, every[other])
            for place, value in enumerate(values)
            for other in book.moves(value)
            if other in every and (not book.is_two_way or every[other] > every[value])
        ]
        announce_own_work()
        places, after = np.array(sorted(pairs), np.int64).reshape(-1, 2).T
        yield places, after

    def depths(self, ranks: Numbers) -> Numbers:
        return np.searchsorted(self._distance_table.starts, ranks, "right") - 1

    def state(self, rank: int) -> str:
        return reopen(self.table).text(rank)
