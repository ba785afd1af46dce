"""Try every input that a generator can print and that is smaller than the best.

The draws form a tree, whose leaves are inputs. The search starts with every draw at its origin,
the value that prints the number nearest to zero. From each leaf, one draw moves further from its
origin, and the later ones go back to theirs. At a rising site, where each further step makes a
larger input, that stops once the input is no longer smaller than the best.

The search is a proof only if it is complete: every run made just the draws that were asked of it,
no limit cut the tree short, and every smaller input had a clear outcome.
"""

import time
from collections import deque
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from fuzz.inputs.biases import RAND_MAX
from fuzz.inputs.generator import Drawn
from fuzz.inputs.tape import CLAMP, Tape
from fuzz.model.cases import by_size
from fuzz.model.files import count_tokens
from fuzz.model.outcomes import Unjudged
from fuzz.shrinking.draw_editor import DrawEditor
from fuzz.shrinking.draw_values import changes

_MOST_TOKENS = 12
"""Below a longer input there are far too many others to try."""
_MOST_BYTES = 60
"""The same limit, for an input of a few long words or numbers."""
_MOST_LEAVES = 3000
"""Runs of the generator. This bounds the tree to about what the time for a proof can cover."""
_BATCH = 64
"""Tapes, which is as many as the editor sends to a worker at once."""
_PADDING = 32
"""Draws at its origin that each site gets after a prefix, so that no draw is left to chance."""
_DEEPEST = 2 * _PADDING
"""Draws of a leaf that are varied. A leaf with more makes the search incomplete."""
_PROOF_SECONDS = 2.0
"""How long the user is kept waiting for a proof."""
_INCOMPLETE_SECONDS = 0.25
"""Once no proof is possible, the search only tries the simplest inputs, for this long in all."""
_SAMPLED_STEPS = (*range(12), 31)
"""Distances from the origin that show whether a site rises. They cross from one digit to two."""

Prefix = tuple[tuple[int, int], ...]
"""The first draws, each as its site and its value."""


class _DrawSite(NamedTuple):
    origin: int = 0
    """The value that prints the number nearest to zero."""
    rises: bool = False
    """Whether each sampled step away from the origin made the input larger."""
    bound: int = 0
    """Its bound when it was studied. With another bound, the origin may be elsewhere."""


def try_all_smaller(editor: DrawEditor) -> bool:
    """Returns whether all were tried. Where they are too many, it still tries the simplest."""
    if count_tokens(editor.gate.input) > _MOST_TOKENS or len(editor.gate.input) > _MOST_BYTES:
        return False
    return _DrawTree(editor).search()


class _DrawTree:
    """A breadth-first search, which starts again whenever it learns of a new site or origin."""

    def __init__(self, editor: DrawEditor) -> None:
        self._editor, self._started = editor, time.monotonic()
        self._sites: dict[int, _DrawSite] = {}
        self._padded = set(editor.sites)
        self._restart()

    def _restart(self) -> None:
        self._waiting: deque[Prefix] = deque([()])
        self._seen: set[Prefix] = set()
        self._smaller: list[Drawn] = []
        self._is_complete = True

    def _has_time(self) -> bool:
        seconds = _PROOF_SECONDS if self._is_complete else _INCOMPLETE_SECONDS
        return time.monotonic() < self._started + seconds

    def search(self) -> bool:
        editor = self._editor
        while self._waiting and self._has_time():
            batch = [self._waiting.popleft() for _ in range(min(_BATCH, len(self._waiting)))]
            leaves = list(editor.probes(map(self._tape, batch), _BATCH))
            if any(self._learn(leaf) for leaf in leaves if leaf):
                self._restart()
                continue
            smaller = sorted(filter(self._is_smaller, filter(None, leaves)), key=_size)
            editor.offer(takewhile(lambda _: self._has_time(), smaller))
            self._smaller += (leaf._replace(draws=b"") for leaf in smaller)
            for prefix, leaf in zip(batch, leaves, strict=True):
                self._branch(prefix, leaf)
        return (
            self._is_complete
            and not self._waiting
            and all(map(self._was_judged, filter(self._is_smaller, self._smaller)))
            and editor.ignores_its_seed(self._tape(()))
        )

    def _is_smaller(self, leaf: Drawn) -> bool:
        return _size(leaf) < by_size(self._editor.gate.input)

    def _was_judged(self, leaf: Drawn) -> bool:
        gate = self._editor.gate
        outcome = gate.evaluator.recall(gate.case(leaf.input))
        if not outcome or outcome.unjudged is Unjudged.GAVE_UP:
            return False
        return not (outcome.failure and outcome.failure.reason.borderline)

    def _origin(self, site: int) -> int:
        return self._sites[site].origin if site in self._sites else 0

    def _tape(self, prefix: Prefix) -> Tape:
        tape = Tape()
        for site, value in prefix:
            tape.extend(site, CLAMP, [value])
        for site in self._padded:
            tape.extend(site, CLAMP, [self._origin(site)] * _PADDING)
        return tape

    def _learn(self, leaf: Drawn) -> bool:
        """Study its new sites. Returns whether that changes what the tapes must hold."""
        trace = Tape.decode(leaf.draws)
        if new := set(trace.sites) - self._padded:
            self._padded |= new
            return True
        for place, site in enumerate(trace.sites[:_DEEPEST]):
            if site not in self._sites and trace.bounds[place] != 1:
                self._sites[site] = self._studied(trace, place)
                if self._sites[site].origin:
                    return True
        return False

    def _studied(self, trace: Tape, place: int) -> _DrawSite:
        """Find the origin of the site at this place, and whether it rises."""
        site, bound, before = trace.sites[place], trace.bounds[place], _prefix(trace)[:place]

        def printed(values: list[int]) -> list[bytes]:
            tapes = (self._tape((*before, (site, value))) for value in values)
            return [leaf.input if leaf else b"" for leaf in self._editor.probes(tapes, _BATCH)]

        zero, one = printed([0, 1])
        low = next((low for now, low in changes(one, zero) if now == low + 1), 0)
        origin = max(0, -low)
        if not bound:  # A raw draw wraps round at a modulus that cannot be seen.
            return _DrawSite(origin, by_size(zero) < by_size(one) or bool(origin))
        origin = min(origin, bound - 1)
        # The top of a size would take long to print.
        ends = [0, bound - 1] if len(zero.split()) == len(one.split()) else []
        steps = {origin + step * sign for step in _SAMPLED_STEPS for sign in (1, -1)}
        values = sorted(value for value in steps.union(ends) if 0 <= value < bound)
        sizes = list(map(by_size, printed(values)))
        middle = values.index(origin)
        sides = sizes[middle:], sizes[middle::-1]
        return _DrawSite(origin, all(a < b for side in sides for a, b in pairwise(side)), bound)

    def _branch(self, prefix: Prefix, leaf: Drawn | None) -> None:
        """Queue the prefixes that are one step on from this leaf."""
        trace = Tape.decode(leaf.draws) if leaf else Tape()
        is_smaller = bool(leaf and self._is_smaller(leaf))
        self._is_complete &= bool(leaf) and self._is_as_asked(prefix, trace)
        if leaf and count_tokens(leaf.input) < count_tokens(self._editor.gate.input):
            # Its own values cannot make it too large, so all of them would have to be tried.
            for site, bound in zip(trace.sites, trace.bounds, strict=True):
                if bound >= _MOST_LEAVES and site not in self._editor.size_sites:
                    self._is_complete = False
        drawn = _prefix(trace)
        for place, (site, value) in enumerate(drawn[:_DEEPEST]):
            known = self._sites.get(site, _DrawSite())
            if is_smaller or not known.rises:
                for further in _further(value, known.origin, trace.bounds[place]):
                    self._add((*drawn[:place], (site, further)))

    def _is_as_asked(self, prefix: Prefix, trace: Tape) -> bool:
        """A rejection loop, or a spec that repairs a value, leaves a part of the tree unseen."""
        for place, (site, value) in enumerate(_prefix(trace)):
            bound, known = trace.bounds[place], self._sites.get(site, _DrawSite())
            wanted = prefix[place] if place < len(prefix) else (site, known.origin)
            origin_may_have_moved = known.origin and bound != known.bound
            if (site, value) != wanted or not bound or origin_may_have_moved:
                return False
        return len(trace) <= _DEEPEST

    def _add(self, prefix: Prefix) -> None:
        if len(self._seen) >= _MOST_LEAVES:
            self._is_complete = False
        elif prefix not in self._seen:
            self._seen.add(prefix)
            self._waiting.append(prefix)


def _size(leaf: Drawn) -> tuple[int, int, bytes]:
    return by_size(leaf.input)


def _prefix(trace: Tape) -> Prefix:
    return tuple(zip(trace.sites, trace.values, strict=True))


def _further(value: int, origin: int, bound: int) -> Iterator[int]:
    """The next values outward. Going ahead by a quarter fills the batches of a long scan."""
    reach = 1 + min(_BATCH, abs(value - origin) // 4)
    if value >= origin:
        yield from range(value + 1, min(value + 1 + reach, bound or RAND_MAX + 1))
    if value <= origin:
        yield from range(value - 1, max(value - 1 - reach, -1), -1)
