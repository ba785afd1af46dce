"""The workers' side of an audit: evaluate a heuristic on one part of a table, and compare.

The work is done on numpy arrays, as a table may have tens of millions of states. A state's rank is
its number in the table, its depth is its true distance, and h is the heuristic's estimate.
"""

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
from fuzz.problems.puzzles.watchdog_child import announce_call, announce_own_work

IMPORT_SECONDS = 60
"""Seconds to import a heuristic's file, which may fill a pattern database."""
CALL_SECONDS = 30
"""Seconds for one call. The first may compile the heuristic or fill its tables."""

Numbers = NDArray[Any]
HeuristicChoice = str | Program
"""The name of a built-in one, or the user's function."""


class Region(NamedTuple):
    """The states of one part that lie at the distances wanted."""

    ranks: Numbers
    depths: Numbers
    values: Any
    """The same states, in the table's own form."""


class AuditTable:
    """A puzzle's table as arrays, in parts that workers can take."""

    parts: int
    built_in: Sequence[str] = ()
    dtype: type[np.signedinteger[Any]] = np.int32
    """Large enough for any of its distances."""

    @property
    def is_two_way(self) -> bool:
        return True

    def usual_distances(self, heuristic: HeuristicChoice) -> Ranges | None:
        """The distances to audit by default, where all of them would take too long."""
        return None

    def region(self, part: int, wanted: Ranges) -> Region:
        raise NotImplementedError

    def estimates(self, heuristic: HeuristicChoice, part: int, region: Region) -> Numbers:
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


class PartCounts(NamedTuple):
    """What the comparison found in one part of the table."""

    totals: NDArray[np.int64]
    """By distance: states, the sum of h, and overestimates."""
    inconsistent: int
    nearest_overestimate: tuple[int, ...]
    """The distance and rank of the nearest overestimate, if there is one."""
    nearest_inconsistent: tuple[int, ...]
    """The distance and the two ranks of the nearest inconsistent move, if there is one."""


def is_among(depths: Numbers, wanted: Ranges) -> NDArray[np.bool_]:
    """For each depth, whether it is wanted."""
    return np.isin(np.arange(int(depths.max(initial=0)) + 1), list(wanted))[depths]


@cache
def load_heuristic(heuristic: Program) -> Any:
    """Import the user's function. Their modules displace any of ours with the same names."""
    for name in list(sys.modules):
        top = name.partition(".")[0]
        theirs = any(any(Path(folder).glob(f"{top}*")) for folder in heuristic.folders)
        if top in SHARED_NAMES and top != "fuzz" and theirs:
            del sys.modules[name]
    expose(list(heuristic.folders))
    announce_call("its import", IMPORT_SECONDS)
    try:
        return load(heuristic.target, heuristic.form, heuristic.entry)
    except BaseException as error:
        raise DuipaiError(f"{heuristic.name} cannot be imported:\n{describe(error)}") from None


def estimate_each(heuristic: Program, states: Iterable[object]) -> Numbers:
    """Call a heuristic from Python on each state. Values are clipped to fit in 64 bits."""
    function, values = load_heuristic(heuristic), []
    for state in states:
        announce_call(heuristic.entry, CALL_SECONDS, state)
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
    announce_own_work()
    return np.array(values, np.int64)


@dataclass(frozen=True)
class AuditPart:
    """The two steps of an audit. Every part is estimated before any is compared."""

    audit_table: AuditTable
    heuristic: HeuristicChoice
    wanted: Ranges
    path: Path
    """The file, shared by all workers, that holds h by rank."""

    def values(self, mode: Literal["r", "r+"]) -> Numbers:
        return np.asarray(np.memmap(self.path, self.audit_table.dtype, mode))

    def estimate(self, part: int) -> None:
        region = self.audit_table.region(part, self.wanted)
        found = self.audit_table.estimates(self.heuristic, part, region)
        # Half of the type's range, so that the difference of two values cannot overflow.
        largest = np.iinfo(self.audit_table.dtype).max // 2
        self.values("r+")[region.ranks] = np.clip(found, -largest, largest)

    def compare(self, part: int) -> PartCounts:
        audit_table, values = self.audit_table, self.values("r")
        ranks, depths, _ = region = audit_table.region(part, self.wanted)
        h = values[ranks]
        over = h > depths
        totals = [np.bincount(depths, w, self.wanted.spans[-1][1] + 1) for w in (None, h, over)]
        inconsistent, bad_moves = 0, []
        for places, after in audit_table.moves(part, region):
            other_depths, fall = audit_table.depths(after), h[places] - values[after]
            is_inconsistent = (np.abs(fall) if audit_table.is_two_way else fall) > 1
            is_inconsistent &= is_among(other_depths, self.wanted)
            inconsistent += int(is_inconsistent.sum())
            nearer = np.minimum(depths[places], other_depths)[is_inconsistent]
            bad_moves.append(
                _nearest(nearer, ranks[places][is_inconsistent], after[is_inconsistent])
            )
        overestimate = _nearest(depths[over], ranks[over])
        bad_move = min(filter(None, bad_moves), default=())
        return PartCounts(np.array(totals, np.int64), inconsistent, overestimate, bad_move)


def _nearest(depths: Numbers, *ranks: Numbers) -> tuple[int, ...]:
    """The depth and ranks of the entry with the least depth, then the least first rank."""
    if not len(depths):
        return ()
    place = np.argmin(depths.astype(np.int64) << 32 | ranks[0])
    return tuple(int(column[place]) for column in (depths, *ranks))
