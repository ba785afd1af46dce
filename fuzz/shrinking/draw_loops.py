"""Take items out of a generator's loops, together with the draw that counts them.

Lowering `n` alone can only drop the last items, and a fault may need those. To drop one from the
middle we must know which draws made it. The generator's code cannot be read, so we run it with `n`
one lower, and see which call sites then draw less: those are the loops that `n` drives.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import product
from typing import NamedTuple

from fuzz.inputs.generator import Drawn
from fuzz.inputs.tape import Tape
from fuzz.model.files import count_tokens
from fuzz.shrinking.bisection import edit_stretches
from fuzz.shrinking.draw_editor import DrawEditor
from fuzz.shrinking.draw_values import SMALL_TAPE

Span = tuple[int, int]
_MOST_COUNTS_A_SITE = 50


class Draw(NamedTuple):
    """Names a draw in a way that outlasts edits elsewhere on the tape."""

    site: int
    turn: int


class ItemSpacing(Enum):
    """Where an item's turns lie, if it takes several."""

    ROWS = auto()
    """Together, as a grid's row."""
    COLUMNS = auto()
    """One in each row."""
    SINGLE = auto()
    """It takes one after all: the others were a rejection loop's retries."""


class DrawLoop(NamedTuple):
    edges: list[int]
    """Where on the tape each turn starts, and the last ends."""
    turns_an_item: int

    def spans(self, start: int, stop: int, layout: ItemSpacing) -> list[Span]:
        """The draws of these items."""
        edges, turns, step = self.edges, len(self.edges) - 1, self.turns_an_item
        if layout is ItemSpacing.SINGLE or turns % step:
            step = 1
        items = turns // step
        if stop > items:
            return []
        if layout is ItemSpacing.COLUMNS:
            return [(edges[row + start], edges[row + stop]) for row in range(0, turns, items)]
        return [(edges[start * step], edges[stop * step])]


@dataclass
class Count:
    """A draw that says how many items follow."""

    tape: Tape
    place: int
    fewer: Tape
    """What the generator drew when this draw was lower."""

    @cached_property
    def loops(self) -> list[DrawLoop]:
        tape = self.tape
        dropped = Counter(tape.sites) - Counter(self.fewer.sites)
        # In an input of several tests, a count reaches only as far as the next test's.
        siblings = tape.places[tape.sites[self.place]]
        end = next((place for place in siblings if place > self.place), len(tape))
        loops, at = [], self.place + 1
        while at < end:
            site = tape.sites[at]
            if site not in dropped:
                at += 1
                continue
            # The first site of a loop's body marks its turns.
            places = tape.places[site]
            turns = places[bisect_left(places, at) : bisect_left(places, end)]
            body = set(tape.sites[at : turns[-1] + 1])
            at = turns[-1] + 1
            while at < end and tape.sites[at] in body:
                at += 1
            loops.append(DrawLoop([*turns, at], dropped[site]))
        return loops

    @cached_property
    def references(self) -> list[int]:
        """The draws that may pick one of the items, such as an edge's ends."""
        tape, found = self.tape, []
        for site, places in tape.places.items():
            if places[-1] <= self.place or site == tape.sites[self.place]:
                continue
            # Their bound moves with the count. Where no bound is known, their values are small.
            bounds = {tape.bounds[place] for place in places}
            probed = {self.fewer.bounds[place] for place in self.fewer.places.get(site, [])}
            small = max(tape.values[place] for place in places) <= self.items + 2
            if len(bounds | probed) > 1 or (bounds == {0} and small):
                found += [place for place in places if place > self.place]
        return found

    @cached_property
    def items(self) -> int:
        """A draw counts from its range's low end, so the first loop may show more."""
        shown = [(len(loop.edges) - 1) // loop.turns_an_item for loop in self.loops[:1]]
        return max([self.tape.values[self.place] + 1, *shown])

    def removals(self, start: int, stop: int) -> Iterator[Tape]:
        """The ways to remove these items. A run shows which, if any, is the right one."""
        tape, size = self.tape, stop - start
        if size > tape.values[self.place]:
            return
        if start and not self.loops and not self.references:  # No draw tells the items apart.
            return
        lowered = [(self.place, tape.values[self.place] - size)]
        # References to later items must move down. Items may be numbered from 0 or from 1.
        renumberings = [[], *(self._renumbered(first, size) for first in (start, start + 1))]
        cuts = dict.fromkeys(
            tuple(span for loop in self.loops for span in loop.spans(start, stop, layout))
            for layout in ItemSpacing
        )
        for spans, renumbering in product(cuts, renumberings if self.references else [[]]):
            yield tape.changed(lowered + renumbering).without(spans)

    def _renumbered(self, first: int, size: int) -> list[tuple[int, int]]:
        values = self.tape.values
        moving = (place for place in self.references if values[place] >= first)
        return [(place, max(first - 1, values[place] - size, 0)) for place in moving]


def _bulk(data: bytes) -> int:
    """Tokens and letters: a size that does not depend on how large the numbers are."""
    return count_tokens(data) + len(data.translate(None, b"0123456789-. \n"))


def _as_count(run: DrawEditor, place: int, lowered: Drawn | None) -> Count | None:
    if not lowered or len(lowered.input) >= len(run.gate.input):
        return None
    fewer = Tape.decode(lowered.draws)
    if len(fewer) < len(run.tape) or _bulk(lowered.input) < _bulk(run.gate.input):
        return Count(run.tape, place, fewer)
    return None


def find_counts(run: DrawEditor) -> list[Draw]:
    """The draws that set sizes, in the tape's order. Each suspect costs a run of the generator."""
    tape, large = run.tape, len(run.tape) > SMALL_TAPE
    # A site that draws very often makes items, not sizes, so only its first draw is tried.
    rare = min(len(tape) ** 0.5, _MOST_COUNTS_A_SITE) if large else _MOST_COUNTS_A_SITE
    suspects = {
        place: Draw(site, turn)
        for site, places in tape.places.items()
        for turn, place in enumerate(places if len(places) <= rare else places[:1])
        if tape.values[place]
    }
    halved = (tape.changed([(place, tape.values[place] // 2)]) for place in suspects)
    probes = zip(suspects, run.probes(halved, size=64), strict=True)
    found = {place: suspects[place] for place, drawn in probes if _as_count(run, place, drawn)}
    sites = {draw.site for draw in found.values()}
    run.size_sites |= sites
    for site in (
        sites if large else ()
    ):  # One that sets a size sets them all, as in a list of tests.
        for turn, place in enumerate(tape.places[site][:_MOST_COUNTS_A_SITE]):
            found[place] = Draw(site, turn)
    return [found[place] for place in sorted(found)]


def remove_items(run: DrawEditor, counts: list[Draw]) -> None:
    for draw in counts:
        counted = _Counted(run, draw)
        edit_stretches(counted.items, counted.removals, run.attempt)


class _Counted:
    """A count, which is studied anew whenever a removal has changed the tape."""

    def __init__(self, run: DrawEditor, draw: Draw) -> None:
        self._run, self._draw = run, draw
        self._studied: Tape | None = None
        self._count: Count | None = None

    def _current(self) -> Count | None:
        run = self._run
        if self._studied is not run.tape:
            self._studied, self._count = run.tape, None
            places = run.tape.places.get(self._draw.site, [])
            if self._draw.turn < len(places):
                place = places[self._draw.turn]
                lowered = run.tape.changed([(place, max(0, run.tape.values[place] - 1))])
                self._count = _as_count(run, place, run.probe(lowered))
        return self._count

    def items(self) -> int:
        count = self._current()
        # Each item takes a draw or a byte. A larger value, such as a raw draw's, counts nothing.
        most = max(len(self._run.tape), len(self._run.gate.input))
        return min(count.items, most) if count else 0

    def removals(self, start: int, stop: int) -> Iterable[Tape]:
        count = self._current()
        return count.removals(start, stop) if count else []
