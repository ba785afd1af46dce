"""The workers' side of an audit: evaluate a heuristic on one part of a table, and compare."""

import operator
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fuzz.execute.guest.duipai_loading import SHARED_NAMES, describe, expose, load
from fuzz.model.errors import DuipaiError
from fuzz.model.programs import Program
from fuzz.model.ranges import Ranges
from fuzz.problems.puzzles.activity import begin, begin_own_work

IMPORT_SECONDS = 60
"""For a heuristic's file, which may fill a pattern database."""
CALL_SECONDS = 30
"""For one call, the first of which may compile the heuristic or fill its tables."""

Numbers = NDArray[Any]
Heuristic = str | Program
"""The name of a built-in one, or the user's function."""


class Region(NamedTuple):
    """The states of one part that lie at the distances wanted. A rank is a place in the table."""

    ranks: Numbers
    depths: Numbers
    values: Any
    """The same states, in the table's own form."""


class AuditTable:
    """A puzzle's table as arrays, in parts that workers can take."""

    parts: int
    built_in: Sequence[str] = ()
    kind: type[np.signedinteger[Any]] = np.int32
    """Large enough for any of its distances."""

    @property
    def is_two_way(self) -> bool:
        return True

    def usual_distances(self, heuristic: Heuristic) -> Ranges | None:
        """Those to audit by default, where all would take too long."""
        return None

    def region(self, part: int, wanted: Ranges) -> Region:
        raise NotImplementedError

    def estimates(self, heuristic: Heuristic, part: int, region: Region) -> Numbers:
        raise NotImplementedError

    def moves(self, part: int, region: Region) -> Iterator[tuple[Any, Numbers]]:
        """In batches: places in the region, and the ranks that a move from each leads to.

        Where moves go both ways, each is given from one of its ends.
        """
        raise NotImplementedError

    def depths(self, ranks: Numbers) -> Numbers:
        raise NotImplementedError

    def state(self, rank: int) -> str:
        raise NotImplementedError


class Counts(NamedTuple):
    totals: NDArray[np.int64]
    """By distance: states, the sum of h, and overestimates."""
    inconsistent: int
    offender: tuple[int, ...]
    """The distance and rank of the nearest overestimate, if there is one."""
    jump: tuple[int, ...]
    """The distance and the two ranks of the nearest inconsistent move, if there is one."""


def among(depths: Numbers, wanted: Ranges) -> NDArray[np.bool_]:
    return np.isin(np.arange(int(depths.max(initial=0)) + 1), list(wanted))[depths]


@cache
def function_of(heuristic: Program) -> Any:
    for name in list(sys.modules):
        top = name.partition(".")[0]
        theirs = any(any(Path(folder).glob(f"{top}*")) for folder in heuristic.folders)
        if top in SHARED_NAMES and top != "fuzz" and theirs:
            del sys.modules[name]
    expose(list(heuristic.folders))
    begin("its import", IMPORT_SECONDS)
    try:
        return load(heuristic.target, heuristic.form, heuristic.entry)
    except BaseException as error:
        raise DuipaiError(f"{heuristic.name} cannot be imported:\n{describe(error)}") from None


def one_by_one(heuristic: Program, states: Iterable[object]) -> Numbers:
    function, values = function_of(heuristic), []
    for state in states:
        begin(heuristic.entry, CALL_SECONDS, state)
        try:
            value = function(state)
        except BaseException as error:
            trace = describe(
                error.with_traceback(error.__traceback__ and error.__traceback__.tb_next)
            )
            raise DuipaiError(f"{heuristic.name} failed on {state}:\n{trace}") from None
        if isinstance(value, bool) or not hasattr(value, "__index__"):
            found = f"{type(value).__name__} {value!r:.40}"
            raise DuipaiError(f"{heuristic.name} returned {found} on {state}, but must return int")
        values.append(max(-(2**62), min(2**62, operator.index(value))))
    begin_own_work()
    return np.array(values, np.int64)


@dataclass(frozen=True)
class AuditPart:
    audit_table: AuditTable
    heuristic: Heuristic
    wanted: Ranges
    path: Path
    """Holds h by rank."""

    def values(self, mode: Literal["r", "r+"]) -> Numbers:
        return np.asarray(np.memmap(self.path, self.audit_table.kind, mode))

    def estimate(self, part: int) -> None:
        region = self.audit_table.region(part, self.wanted)
        found = self.audit_table.estimates(self.heuristic, part, region)
        largest = np.iinfo(self.audit_table.kind).max // 2
        self.values("r+")[region.ranks] = np.clip(found, -largest, largest)

    def compare(self, part: int) -> Counts:
        audit_table, values = self.audit_table, self.values("r")
        ranks, depths, _ = region = audit_table.region(part, self.wanted)
        h = values[ranks]
        over = h > depths
        totals = [np.bincount(depths, w, self.wanted.spans[-1][1] + 1) for w in (None, h, over)]
        inconsistent, jumps = 0, []
        for places, after in audit_table.moves(part, region):
            other_depths, fall = audit_table.depths(after), h[places] - values[after]
            steep = (np.abs(fall) if audit_table.is_two_way else fall) > 1
            steep &= among(other_depths, self.wanted)
            inconsistent += int(steep.sum())
            nearer = np.minimum(depths[places], other_depths)[steep]
            jumps.append(_nearest(nearer, ranks[places][steep], after[steep]))
        offender = _nearest(depths[over], ranks[over])
        jump = min(filter(None, jumps), default=())
        return Counts(np.array(totals, np.int64), inconsistent, offender, jump)


def _nearest(depths: Numbers, *ranks: Numbers) -> tuple[int, ...]:
    """The depth and ranks of the entry with the least depth, then the least first rank."""
    if not len(depths):
        return ()
    place = np.argmin(depths.astype(np.int64) << 32 | ranks[0])
    return tuple(int(column[place]) for column in (depths, *ranks))
