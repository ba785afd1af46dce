"""Shrink through the generator: edit its random draws and run it again."""

import sys
from collections.abc import Callable, Sequence
from random import Random

from fuzz.inputs.tape import Tape
from fuzz.model.cases import by_size
from fuzz.shrinking.draw_editor import DrawEditor
from fuzz.shrinking.draw_loops import find_counts, remove_items
from fuzz.shrinking.draw_values import (
    SMALL_TAPE,
    lower_values,
    move_related_values,
    reduce_raw_draws,
)

_QUICK_LOOK, _TAPES_A_ROUND, _SECONDS_A_ROUND = 2, 64, 2.0
_LARGEST_FRESH_COUNT, _MOST_FRESH_DRAWS, _VALUES_LOOKED_AT = 12, 100, 50


def shrink_draws(run: DrawEditor, go_on: Callable[[], bool]) -> bool:
    """Returns False if the generator's draws cannot be recorded and replayed.

    `go_on` is asked once no item can be removed, before the slower work on values.
    """
    if not run.record():
        return False
    reduce_raw_draws(run)
    if find_counts(run):
        search_afresh(run)  # Tiny inputs cost little, and if one fails little is left to remove.
    elif not go_on():
        return True
    while any(move(run) for move in SIZE_MOVES) or (
        go_on() and any(move(run) for move in VALUE_MOVES)
    ):
        pass
    return True


def drop_items(run: DrawEditor) -> bool:
    before = run.gate.input
    reduce_raw_draws(run)
    remove_items(run, find_counts(run))
    return run.gate.input != before


def settle_values(run: DrawEditor) -> bool:
    """Lower values until that stops helping, or frees an item for removal."""
    reduce_raw_draws(run)
    while True:
        before = run.gate.input
        lower_values(run)
        if run.gate.input == before:
            return False
        if drop_items(run):
            return True


def move_related(run: DrawEditor) -> bool:
    before = run.gate.input
    move_related_values(run)
    return run.gate.input != before


def search_afresh(run: DrawEditor, rounds: int = _QUICK_LOOK) -> bool:
    """Try new random inputs that are shorter. This finds what no single step leads to."""
    if not run.size_sites and len(run.tape) > SMALL_TAPE:
        return False
    tape, size = run.tape, by_size(run.gate.input)[:2]
    sizes = [tape.values[place] for site in run.size_sites for place in tape.places.get(site, [])]
    largest = min(_LARGEST_FRESH_COUNT, max(sizes, default=0) + 1)
    count = run.affordable(_TAPES_A_ROUND, _SECONDS_A_ROUND)
    for turn in range(1, rounds + 1):
        most = 1 + (largest - 1) * turn // rounds
        tapes = [_fresh_tape(run, most) for _ in range(count)]
        drawn = filter(None, run.probes(tapes, count))
        shorter = [found for found in drawn if by_size(found.input)[:2] < size]
        if run.offer(sorted(shorter, key=lambda found: by_size(found.input))) is not None:
            return True
    return False


# A move returns whether the input has become shorter, and then all start again from the first.
SIZE_MOVES: tuple[Callable[[DrawEditor], bool], ...] = (drop_items, search_afresh)
VALUE_MOVES: tuple[Callable[[DrawEditor], bool], ...] = (settle_values, move_related)


def _fresh_tape(run: DrawEditor, most: int) -> Tape:
    """Draws for every site, with no count above `most`. Any left over are never asked for."""
    old, tape, rng = run.tape, Tape(), run.rng
    for site in sorted(run.sites):
        places = old.places.get(site, [])
        seen = [old.values[place] for place in places[:_VALUES_LOOKED_AT]] or [0]
        bounds = (old.bounds[place] for place in places[:_VALUES_LOOKED_AT])
        bound = run.moduli.get(site) or max(bounds, default=0)
        pool: Sequence[int]
        if site not in run.size_sites:
            pool = rng.choice(_value_pools(seen, bound, rng))
        elif rng.random() < 0.3:
            pool = range(rng.randint(0, most), most + 1)
        else:
            pool = range(min(most, max(seen) + 1) + 1)
        length = min(2 * len(places) + 8, _MOST_FRESH_DRAWS)
        tape.extend(site, 0, [rng.choice(pool) for _ in range(length)])
    return tape


def _value_pools(seen: list[int], bound: int, rng: Random) -> list[Sequence[int]]:
    """Faults like repeats, extremes and the values already there, so a site favours one."""
    anything = range(min(bound or 2**31, sys.maxsize))
    top = bound - 1 if bound else max(seen)
    few, no_larger = range(rng.randint(2, 6)), range(min(max(seen) + 2, sys.maxsize))
    pools: list[Sequence[int]] = [anything, anything, few, no_larger, seen, [top, top, top, 0]]
    pools.append(range(1 << rng.randint(1, max(1, min(62, max(seen).bit_length())))))
    if bound > 20:  # In a range of both signs, these print as the numbers round zero.
        pools.append(range(bound // 2 - 3, bound // 2 + 4))
    return pools
