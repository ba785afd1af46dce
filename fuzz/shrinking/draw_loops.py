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
"""Where some draws start and stop on the tape."""
_MOST_COUNTS_A_SITE = 50
"""Draws of one site that are tried as counts. Each costs a run of the generator."""
_PROBES_AT_ONCE = 64
"""Tapes in the first batch. Every suspect is probed, so a full batch wastes nothing."""


class DrawId(NamedTuple):
    """Names a draw in a way that outlasts edits elsewhere on the tape."""

    site: int
    turn: int
    """How many draws that site made before this one."""


class ItemSpacing(Enum):
    """Where an item's turns lie, if it takes several."""

    ROWS = auto()
    """Together, as a grid's row."""
    COLUMNS = auto()
    """One in each row."""
    SINGLE = auto()
    """It takes one after all: the others were a rejection loop's retries."""


class DrawLoop(NamedTuple):
    """The draws of one loop of the generator."""

    edges: list[int]
    """Where on the tape each turn starts, and the last ends."""
    turns_an_item: int
    """How many turns it lost when the count was one lower."""

    def spans(self, start: int, stop: int, spacing: ItemSpacing) -> list[Span]:
        """The draws of these items."""
        edges, turns, step = self.edges, len(self.edges) - 1, self.turns_an_item
        if spacing is ItemSpacing.SINGLE or turns % step:
            step = 1
        items = turns // step
        if stop > items:
            return []
        if spacing is ItemSpacing.COLUMNS:
            return [(edges[row + start], edges[row + stop]) for row in range(0, turns, items)]
        return [(edges[start * step], edges[stop * step])]


@dataclass
class CountDraw:
    """A draw that says how many items follow."""

    tape: Tape
    place: int
    fewer: Tape
    """What the generator drew when this draw was lower."""

    @cached_property
    def loops(self) -> list[DrawLoop]:
        """The loops that this count drives."""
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
            bound_moves = len(bounds | probed) > 1
            if bound_moves or (bounds == {0} and small):
                found += [place for place in places if place > self.place]
        return found

    @cached_property
    def items(self) -> int:
        """How many there are. A draw counts from its range's low end, so a loop may show more."""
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
            tuple(span for loop in self.loops for span in loop.spans(start, stop, spacing))
            for spacing in ItemSpacing
        )
        for spans, renumbering in product(cuts, renumberings if self.references else [[]]):
            yield tape.changed(lowered + renumbering).without(spans)

    def _renumbered(self, first: int, size: int) -> list[tuple[int, int]]:
        """New values for the references, once `size` items from number `first` on are gone."""
        values = self.tape.values
        moving = (place for place in self.references if values[place] >= first)
        return [(place, max(first - 1, values[place] - size, 0)) for place in moving]


def _size_without_digits(data: bytes) -> int:
    """Tokens and letters: a size that does not depend on how large the numbers are."""
    return count_tokens(data) + len(data.translate(None, b"0123456789-. \n"))


def _as_count(editor: DrawEditor, place: int, lowered: Drawn | None) -> CountDraw | None:
    """The draw at this place is a count if the input got shorter when it was lowered."""
    if not lowered or len(lowered.input) >= len(editor.gate.input):
        return None
    fewer = Tape.decode(lowered.draws)
    if len(fewer) < len(editor.tape) or _size_without_digits(lowered.input) < _size_without_digits(
        editor.gate.input
    ):
        return CountDraw(editor.tape, place, fewer)
    return None


def find_counts(editor: DrawEditor) -> list[DrawId]:
    """The draws that set sizes, in the tape's order. Each suspect costs a run of the generator."""
    tape, is_large = editor.tape, len(editor.tape) > SMALL_TAPE
    # A site that draws very often makes items, not sizes, so only its first draw is tried.
    most_tried = min(len(tape) ** 0.5, _MOST_COUNTS_A_SITE) if is_large else _MOST_COUNTS_A_SITE
    suspects = {
        place: DrawId(site, turn)
        for site, places in tape.places.items()
        for turn, place in enumerate(places if len(places) <= most_tried else places[:1])
        if tape.values[place]
    }
    halved = (tape.changed([(place, tape.values[place] // 2)]) for place in suspects)
    probes = zip(suspects, editor.probes(halved, size=_PROBES_AT_ONCE), strict=True)
    found = {place: suspects[place] for place, drawn in probes if _as_count(editor, place, drawn)}
    sites = {draw.site for draw in found.values()}
    editor.size_sites |= sites
    if is_large:
        for site in sites:  # If one draw of a site is a size, all are, as in a list of tests.
            for turn, place in enumerate(tape.places[site][:_MOST_COUNTS_A_SITE]):
                found[place] = DrawId(site, turn)
    return [found[place] for place in sorted(found)]


def remove_items(editor: DrawEditor, counts: list[DrawId]) -> None:
    for draw in counts:
        tracked = _TrackedCount(editor, draw)
        edit_stretches(tracked.items, tracked.removals, editor.attempt)


class _TrackedCount:
    """A count, which is studied anew whenever a removal has changed the tape."""

    def __init__(self, editor: DrawEditor, draw: DrawId) -> None:
        self._editor, self._draw = editor, draw
        self._studied: Tape | None = None
        self._count: CountDraw | None = None

    def _current(self) -> CountDraw | None:
        editor = self._editor
        if self._studied is not editor.tape:
            self._studied, self._count = editor.tape, None
            places = editor.tape.places.get(self._draw.site, [])
            if self._draw.turn < len(places):
                place = places[self._draw.turn]
                lowered = editor.tape.changed([(place, max(0, editor.tape.values[place] - 1))])
                self._count = _as_count(editor, place, editor.probe(lowered))
        return self._count

    def items(self) -> int:
        count = self._current()
        # Each item takes a draw or a byte. A larger value, such as a raw draw's, counts nothing.
        most = max(len(self._editor.tape), len(self._editor.gate.input))
        return min(count.items, most) if count else 0

    def removals(self, start: int, stop: int) -> Iterable[Tape]:
        count = self._current()
        return count.removals(start, stop) if count else []
