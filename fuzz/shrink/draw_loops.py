"""Passes that take items out of a generator's loops, together with the draw that counts them."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from fuzz.shrink.draw_values import SMALL_TAPE
from fuzz.shrink.redraw import Drawn, Redrawer
from fuzz.shrink.searches import edit_stretches
from fuzz.shrink.tape import Tape

Span = tuple[int, int]


@dataclass
class Count:
    """A draw that says how many items follow, as shown by a probe with one item fewer."""

    tape: Tape
    place: int
    fewer: Tape

    @cached_property
    def loops(self) -> list[tuple[list[int], int]]:
        """For each loop that it drives: where the turns start and end, and the turns an item."""
        tape = self.tape
        dropped = Counter(tape.sites) - Counter(self.fewer.sites)
        own = tape.places[tape.sites[self.place]]
        scope = next((place for place in own if place > self.place), len(tape))
        loops, at = [], self.place + 1
        while at < scope:
            if (site := tape.sites[at]) not in dropped:
                at += 1
                continue
            places = tape.places[site]
            turns = places[bisect_left(places, at) : bisect_left(places, scope)]
            body, at = set(tape.sites[at : turns[-1] + 1]), turns[-1] + 1
            while at < scope and tape.sites[at] in body:
                at += 1
            loops.append(([*turns, at], dropped[site]))
        return loops

    @cached_property
    def references(self) -> list[int]:
        """The draws that may pick one of the items, such as an edge's ends."""
        tape, places = self.tape, []
        for site, own in tape.places.items():
            if own[-1] <= self.place or site == tape.sites[self.place]:
                continue
            bounds = {tape.bounds[place] for place in own}
            probed = {self.fewer.bounds[place] for place in self.fewer.places.get(site, [])}
            small = max(tape.values[place] for place in own) <= self.items + 2
            if len(bounds | probed) > 1 or (bounds == {0} and small):
                places += [place for place in own if place > self.place]
        return places

    @cached_property
    def items(self) -> int:
        sizes = [(len(edges) - 1) // step for edges, step in self.loops]
        return max([self.tape.values[self.place] + 1, *sizes[:1]])

    def removals(self, start: int, stop: int) -> Iterator[Tape]:
        tape, size = self.tape, stop - start
        if size > tape.values[self.place]:
            return
        lowered = [(self.place, tape.values[self.place] - size)]
        renumberings: list[list[tuple[int, int]]] = [[]]
        for first in (start, start + 1) if self.references else ():
            moved = ((place, tape.values[place]) for place in self.references)
            renumberings.append([(p, max(first - 1, v - size, 0)) for p, v in moved if v >= first])
        layouts = dict.fromkeys(
            tuple(span for loop in self.loops for span in self._spans(*loop, start, stop, layout))
            for layout in ("rows", "columns", "turns")
        )
        for spans, renumbering in product(layouts, renumberings):
            yield tape.changed(lowered + renumbering).without(spans)

    def _spans(self, edges: list[int], step: int, start: int, stop: int, layout: str) -> list[Span]:
        """An item that takes several turns is a grid's row or column, or a rejection's retries."""
        turns = len(edges) - 1
        if layout == "turns" or turns % step:
            step = 1
        if stop > turns // step:
            return []
        if layout == "columns":
            rows = range(0, turns, turns // step)
            return [(edges[row + start], edges[row + stop]) for row in rows]
        return [(edges[start * step], edges[stop * step])]


def _bulk(data: bytes) -> int:
    """Tokens and letters: a size that does not depend on how large the numbers are."""
    return len(data.split()) + len(data.translate(None, b"0123456789-. \n"))


def _as_count(run: Redrawer, place: int, drawn: Drawn | None) -> Count | None:
    if not drawn or len(drawn.input) >= len(run.gate.input):
        return None
    fewer = Tape.decode(drawn.trace)
    if len(fewer) < len(run.tape) or _bulk(drawn.input) < _bulk(run.gate.input):
        return Count(run.tape, place, fewer)
    return None


def find_counts(run: Redrawer) -> list[tuple[int, int]]:
    """The draws that set sizes, each as its site and its turn there."""
    tape = run.tape
    rare = len(tape) ** 0.5 if len(tape) > SMALL_TAPE else SMALL_TAPE
    suspects = [
        (place, site, turn)
        for site, places in tape.places.items()
        for turn, place in enumerate(places if len(places) <= min(rare, 50) else places[:1])
        if tape.values[place]
    ]
    halved = (tape.changed([(place, tape.values[place] // 2)]) for place, _, _ in suspects)
    probes = run.probes(halved, size=64)
    found = [s for s, drawn in zip(suspects, probes, strict=True) if _as_count(run, s[0], drawn)]
    if len(tape) > SMALL_TAPE:  # a site that sets one size sets them all, as in a list of tests
        sites = {site for _, site, _ in found}
        found = [(p, site, turn) for site in sites for turn, p in enumerate(tape.places[site][:50])]
    return [(site, turn) for _, site, turn in sorted(found)]


def remove_items(run: Redrawer, counts: list[tuple[int, int]]) -> None:
    for site, turn in counts:
        _remove_counted(run, site, turn)


def _remove_counted(run: Redrawer, site: int, turn: int) -> None:
    studied: tuple[Tape | None, Count | None] = None, None

    def count() -> Count | None:
        nonlocal studied
        if studied[0] is not run.tape:
            studied = run.tape, None
            if turn < len(places := run.tape.places.get(site, [])):
                lower = max(0, run.tape.values[places[turn]] - 1)
                drawn = run.probe(run.tape.changed([(places[turn], lower)]))
                studied = run.tape, _as_count(run, places[turn], drawn)
        return studied[1]

    edit_stretches(
        lambda: found.items if (found := count()) else 0,
        lambda start, stop: found.removals(start, stop) if (found := count()) else [],
        run.attempt,
    )
