"""Candidates for restarts.py from a generator: new tapes with small sizes and biased values."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import NamedTuple

from fuzz.inputs import styles
from fuzz.inputs.biases import RAND_MAX, Bias
from fuzz.inputs.tape import WIDE, WRAP, Tape
from fuzz.model.cases import Case, by_size
from fuzz.shrinking.draw_editor import DrawEditor
from fuzz.shrinking.draw_values import SMALL_TAPE
from fuzz.shrinking.restarts import Candidates

_BATCH_TAPES = 64
"""As many as the editor sends to a worker at once."""
_BATCH_SECONDS = 2.0
"""A slow generator gets fewer tapes, so that a batch takes no longer than this."""
_LARGEST_SIZE = 12
"""For the draw of a size. Larger random inputs seldom beat what removing items reaches."""
_SPARE_DRAWS = 8
"""For each site, beyond twice those that it makes now. Rejection loops use up extra draws."""
_MOST_DRAWS = 100
"""For each site. A small input asks for no more."""
_SAMPLED_DRAWS = 50
"""Of each site's present draws. That is enough to show their range."""
_ONE_FEWER_SHARE = 0.25
"""Of the tapes, those with each size one lower than now. The least input is often that close."""
_LARGE_SIZE_SHARE = 0.3
"""Of the other sizes, those that may grow up to the batch's limit, so that another can shrink."""
_WIDE_RANGE = 20
"""Values. Chance seldom hits the middle of a wider range, which may be where zero is."""


class _BiasedRange(NamedTuple):
    low: int
    high: int
    bias: Bias = Bias(styles.uniform)


def fresh_draws(editor: DrawEditor, batches: int) -> Candidates:
    """The limit on sizes grows from batch to batch, up to one more than the largest size now."""
    return Candidates(partial(_batches, editor, batches), editor.is_legal)


def _batches(editor: DrawEditor, batches: int) -> Iterator[list[Case]]:
    tape = editor.tape
    if not editor.size_sites and len(tape) > SMALL_TAPE:
        return  # Every fresh input would be as large as this one.
    sizes = [tape.values[at] for site in editor.size_sites for at in tape.places.get(site, [])]
    largest = min(_LARGEST_SIZE, max(sizes, default=0) + 1)
    count = editor.affordable(_BATCH_TAPES, _BATCH_SECONDS)
    length = _length(editor.gate.input)
    for batch in range(1, batches + 1):
        size_limit = 1 + (largest - 1) * batch // batches
        tapes = [_fresh_tape(editor, size_limit) for _ in range(count)]
        printed = filter(None, editor.probes(tapes, count))
        # Lowering values is the quicker way to a better input of the same length.
        yield [editor.case(drawn) for drawn in printed if _length(drawn.input) < length]


def _length(data: bytes) -> tuple[int, int]:
    """In tokens, and then in bytes."""
    return by_size(data)[:2]


def _fresh_tape(editor: DrawEditor, size_limit: int) -> Tape:
    """Draws for every site that is known. The generator leaves those that it does not need."""
    old, tape, rng = editor.tape, Tape(), editor.rng
    has_one_fewer = rng.random() < _ONE_FEWER_SHARE
    for site in sorted(editor.sites):
        places = old.places.get(site, [])
        sampled = places[:_SAMPLED_DRAWS]
        seen = [old.values[place] for place in sampled] or [0]
        if site in editor.size_sites:
            chosen = _size_range(max(seen), size_limit, has_one_fewer, rng)
        else:
            bound = editor.moduli.get(site) or max((old.bounds[at] for at in sampled), default=0)
            chosen = _value_range(max(seen), bound, rng)
        count = min(2 * len(places) + _SPARE_DRAWS, _MOST_DRAWS)
        request = styles.NumberRequest(chosen.low, chosen.high, count, rng, constants=seen)
        tape.extend(site, WRAP, chosen.bias.fill(request))
    return tape


def _size_range(now: int, limit: int, has_one_fewer: bool, rng: Random) -> _BiasedRange:
    if has_one_fewer:
        return _BiasedRange(0, min(limit, max(0, now - 1)), Bias(styles.highest))
    if rng.random() < _LARGE_SIZE_SHARE:
        return _BiasedRange(rng.randint(0, limit), limit)
    return _BiasedRange(0, min(limit, now + 1))


def _value_range(highest_now: int, bound: int, rng: Random) -> _BiasedRange:
    """Faults often need repeats, extremes or the values already there, so a site favours one."""
    anything = _BiasedRange(0, bound - 1 if bound else RAND_MAX)
    bits = rng.randint(1, max(1, highest_now.bit_length()))
    choices = [
        anything,
        anything,
        _BiasedRange(0, rng.randint(1, 5)),
        _BiasedRange(0, (1 << bits) - 1),
        _BiasedRange(0, min(highest_now + 1, WIDE - 1)),
        _BiasedRange(0, highest_now, Bias(styles.from_constants)),
        _BiasedRange(0, bound - 1 if bound else highest_now, Bias(styles.mostly_highest)),
    ]
    if bound > _WIDE_RANGE:
        choices.append(_BiasedRange(bound // 2 - 3, bound // 2 + 3))
    return rng.choice(choices)
