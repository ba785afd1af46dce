"""Try every input that a generator can print and that is smaller than the best.

The draws form a tree, whose leaves are inputs. From each leaf, one draw moves a step further from
its plainest value, and the later ones start again. At a rising site, where a further step makes a
larger input, that stops once the input is no longer smaller than the best.
"""

import math
import time
from collections import deque
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from fuzz.inputs.generator import Drawn
from fuzz.inputs.tape import Tape
from fuzz.model.cases import by_size
from fuzz.model.files import count_tokens
from fuzz.model.outcomes import Unjudged
from fuzz.shrinking.draw_editor import DrawEditor
from fuzz.shrinking.draw_values import changes

_MOST_TOKENS, _MOST_BYTES, _MOST_LEAVES, _BATCH, _PADDING = 12, 60, 3000, 64, 32
_SECONDS_FOR_A_PROOF, _SECONDS_FOR_A_LOOK = 2.0, 0.25
_SAMPLED_STEPS = (*range(12), 31)

Prefix = tuple[tuple[int, int], ...]
"""The first draws, each as its site and its value."""


class _DrawSite(NamedTuple):
    origin: int = 0
    """The value that prints the plainest number."""
    rises: bool = False
    bound: int = 0
    """Where it was studied."""


def exhaust(run: DrawEditor) -> bool:
    """Whether all were tried. Where they are too many, it still tries the plainest ones."""
    if count_tokens(run.gate.input) > _MOST_TOKENS or len(run.gate.input) > _MOST_BYTES:
        return False
    return _Tree(run).search()


class _Tree:
    def __init__(self, run: DrawEditor) -> None:
        self._run, self._started = run, time.monotonic()
        self._sites: dict[int, _DrawSite] = {}
        self._padded = set(run.sites)
        self._restart()

    def _restart(self) -> None:
        self._waiting: deque[Prefix] = deque([()])
        self._seen: set[Prefix] = set()
        self._smaller: list[Drawn] = []
        self._is_whole = True

    def _has_time(self) -> bool:
        seconds = _SECONDS_FOR_A_PROOF if self._is_whole else _SECONDS_FOR_A_LOOK
        return time.monotonic() < self._started + seconds

    def search(self) -> bool:
        run = self._run
        while self._waiting and self._has_time():
            batch = [self._waiting.popleft() for _ in range(min(_BATCH, len(self._waiting)))]
            leaves = list(run.probes(map(self._tape, batch), _BATCH))
            if any(self._learn(leaf) for leaf in leaves if leaf):
                self._restart()
                continue
            smaller = sorted(filter(self._is_smaller, filter(None, leaves)), key=_size)
            run.offer(takewhile(lambda _: self._has_time(), smaller))
            self._smaller += (leaf._replace(draws=b"") for leaf in smaller)
            for prefix, leaf in zip(batch, leaves, strict=True):
                self._branch(prefix, leaf)
        return (
            self._is_whole
            and not self._waiting
            and all(map(self._was_judged, filter(self._is_smaller, self._smaller)))
            and run.ignores_its_seed(self._tape(()))
        )

    def _is_smaller(self, leaf: Drawn) -> bool:
        return _size(leaf) < by_size(self._run.gate.input)

    def _was_judged(self, leaf: Drawn) -> bool:
        gate = self._run.gate
        outcome = gate.evaluator.recall(gate.case(leaf.input))
        if not outcome or outcome.unjudged is Unjudged.GAVE_UP:
            return False
        return not (outcome.failure and outcome.failure.reason.borderline)

    def _origin(self, site: int) -> int:
        return self._sites[site].origin if site in self._sites else 0

    def _tape(self, prefix: Prefix) -> Tape:
        tape = Tape()
        for site, value in prefix:
            tape.extend(site, 1, [value])
        for site in self._padded:
            tape.extend(site, 1, [self._origin(site)] * _PADDING)
        return tape

    def _learn(self, leaf: Drawn) -> bool:
        """Study its new sites. Returns whether that changes what the tapes must hold."""
        trace = Tape.decode(leaf.draws)
        if new := set(trace.sites) - self._padded:
            self._padded |= new
            return True
        for place, site in enumerate(trace.sites[: 2 * _PADDING]):
            if site not in self._sites and trace.bounds[place] != 1:
                self._sites[site] = self._studied(trace, place)
                if self._sites[site].origin:
                    return True
        return False

    def _studied(self, trace: Tape, place: int) -> _DrawSite:
        site, bound, before = trace.sites[place], trace.bounds[place], _prefix(trace)[:place]

        def printed(values: list[int]) -> list[bytes]:
            tapes = (self._tape((*before, (site, value))) for value in values)
            return [leaf.input if leaf else b"" for leaf in self._run.probes(tapes, _BATCH)]

        zero, one = printed([0, 1])
        low = next((low for now, low in changes(one, zero) if now == low + 1), 0)
        origin, top = max(0, min(-low, bound - 1) if bound else -low), bound or math.inf
        if not bound:  # A raw draw wraps round at a modulus that cannot be seen.
            return _DrawSite(origin, by_size(zero) < by_size(one) or bool(origin))
        # The top of a size would take long to print.
        ends = [0, bound - 1] if len(zero.split()) == len(one.split()) else []
        steps = {origin + step * sign for step in _SAMPLED_STEPS for sign in (1, -1)}
        values = sorted(value for value in steps.union(ends) if 0 <= value < top)
        sizes = list(map(by_size, printed(values)))
        middle = values.index(origin)
        sides = sizes[middle:], sizes[middle::-1]
        return _DrawSite(origin, all(a < b for side in sides for a, b in pairwise(side)), bound)

    def _branch(self, prefix: Prefix, leaf: Drawn | None) -> None:
        trace = Tape.decode(leaf.draws) if leaf else Tape()
        is_smaller = bool(leaf and self._is_smaller(leaf))
        self._is_whole &= bool(leaf) and self._is_as_asked(prefix, trace)
        if leaf and count_tokens(leaf.input) < count_tokens(self._run.gate.input):
            # Its own values cannot make it too large, so all of them would have to be tried.
            values = zip(trace.sites, trace.bounds, strict=True)
            self._is_whole &= all(b < _MOST_LEAVES or s in self._run.size_sites for s, b in values)
        drawn = _prefix(trace)
        for place, (site, value) in enumerate(drawn[: 2 * _PADDING]):
            known = self._sites.get(site, _DrawSite())
            if is_smaller or not known.rises:
                for further in _further(value, known.origin, trace.bounds[place]):
                    self._add((*drawn[:place], (site, further)))

    def _is_as_asked(self, prefix: Prefix, trace: Tape) -> bool:
        """A rejection loop, or a spec that mends a value, leaves a part of the tree unseen."""
        for place, (site, value) in enumerate(_prefix(trace)):
            bound, known = trace.bounds[place], self._sites.get(site, _DrawSite())
            wanted = prefix[place] if place < len(prefix) else (site, known.origin)
            if (site, value) != wanted or not bound or (known.origin and bound != known.bound):
                return False
        return len(trace) <= 2 * _PADDING

    def _add(self, prefix: Prefix) -> None:
        if len(self._seen) >= _MOST_LEAVES:
            self._is_whole = False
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
        yield from range(value + 1, min(value + 1 + reach, bound or 2**31))
    if value <= origin:
        yield from range(value - 1, max(value - 1 - reach, -1), -1)
