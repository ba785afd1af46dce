"""Passes over the values of a generator's draws."""

import math
from collections import Counter
from collections.abc import Iterator

from fuzz.inputs.tape import WIDE, Tape
from fuzz.shrinking.bisection import approach, edit_stretches, move_together
from fuzz.shrinking.draw_editor import DrawEditor

SMALL_TAPE = 300
_SMALL_VALUE, _SAMPLED = 48, 6


def reduce_raw_draws(run: DrawEditor) -> None:
    """Replace each raw `rand()` by the remainder that the generator takes of it.

    The input stays the same, but afterwards a lower value means a lower number in it. The
    modulus cannot be seen, so remainders are guessed from the output and checked by a run.
    """
    for site in list(run.tape.places):
        multiples: list[int] = []
        for turn in range(len(run.tape.places.get(site, []))):
            places = run.tape.places.get(site, [])
            if turn >= len(places) or run.tape.bounds[places[turn]]:
                break
            # A few draws may show a modulus for all. If not, one by one is too slow on a long tape.
            if turn == _SAMPLED and (
                _reduce_site(run, site, multiples) or len(run.tape) > SMALL_TAPE
            ):
                break
            raw = run.tape.values[places[turn]]
            if raw > max(_SMALL_VALUE, run.moduli.get(site, 0)):
                multiples.append(raw - _reduce_draw(run, places[turn]))
        else:
            _reduce_site(run, site, multiples)


def _reduce_draw(run: DrawEditor, place: int) -> int:
    """A draw of 0 prints its range's low end, so the remainder is how far above that we are."""
    tape, raw = run.tape, run.tape.values[place]
    zero = run.probe(tape.changed([(place, 0)]))
    guesses = [0] if zero and zero.input == run.gate.input else []
    if zero:
        guesses += [now - low for now, low in changes(run.gate.input, zero.input) if now > low]
    if len(tape) <= SMALL_TAPE:
        guesses += range(1, _SMALL_VALUE)
    guesses = [guess for guess in guesses if guess < raw]
    found = run.simplify(tape.changed([(place, guess)]) for guess in guesses)
    return raw if found is None else guesses[found]


def _reduce_site(run: DrawEditor, site: int, multiples: list[int]) -> bool:
    """Each draw, less its remainder, is a multiple of the modulus."""
    tape, modulus = run.tape, math.gcd(*multiples)
    if len(multiples) < 3 or modulus < 2:
        return False
    reduced = tape.changed((place, tape.values[place] % modulus) for place in tape.places[site])
    if run.simplify([reduced]) is None:
        return False
    run.moduli[site] = modulus
    return True


def changes(before: bytes, after: bytes) -> Iterator[tuple[int, int]]:
    """Guesses at which number or letter became which: in place, or moved by a sort."""
    old, new = before.split(), after.split()
    pairs = [next(((a, b) for a, b in zip(old, new, strict=False) if a != b), (b"", b""))]
    if len(old) == len(new):
        gone, come = Counter(old) - Counter(new), Counter(new) - Counter(old)
        pairs += list(zip(gone, come, strict=False))[:1]
    for one, other in dict.fromkeys(pairs):
        if len(one) != len(other) and not other.lstrip(b"-").isdigit():
            yield len(one), len(other)
        elif all(len(token) < 20 and token.removeprefix(b"-").isdigit() for token in (one, other)):
            yield int(one), int(other)
        else:
            yield from [(a, b) for a, b in zip(one, other, strict=False) if a != b][:1]


def _origin(run: DrawEditor, place: int) -> int:
    """The value that prints the plainest number: 0, unless the range starts below zero."""
    zero = run.probe(run.tape.changed([(place, 0)]))
    if not zero or b"-" not in zero.input:
        return 0
    pairs = changes(run.gate.input, zero.input)
    return next((-low for now, low in pairs if low < 0 and now - low == run.tape.values[place]), 0)


def _setting(run: DrawEditor, site: int, turns: list[int] | range, value: int) -> Tape:
    places = run.tape.places.get(site, [])
    return run.tape.changed((places[turn], value) for turn in turns if turn < len(places))


def lower_values(run: DrawEditor) -> None:
    for site in list(run.tape.places):
        places = [place for place in run.tape.places.get(site, []) if run.tape.values[place]]
        if places:
            _lower_site(run, site, _origin(run, places[0]))


def _lower_site(run: DrawEditor, site: int, origin: int) -> None:
    def values() -> list[int]:
        return [run.tape.values[place] for place in run.tape.places.get(site, [])]

    def lower(turns: list[int], value: int) -> None:
        if value < origin:  # a negative number's mirror image is shorter
            mirrored = run.attempt([_setting(run, site, turns, 2 * origin - value)]) is not None
            value = 2 * origin - value if mirrored else value
        approach(value, origin, lambda new: _setting(run, site, turns, new), run.attempt)

    edit_stretches(
        lambda: len(run.tape.places.get(site, [])),
        lambda start, stop: [_setting(run, site, range(start, stop), origin)],
        run.attempt,
        shortest=2,
    )
    if len(set(values())) > 1:
        _lower_together(run, run.tape.places[site], origin)
    for value, count in Counter(values()).items():
        if count > 1 and value != origin:
            lower([turn for turn, other in enumerate(values()) if other == value], value)
    for turn in range(len(values())):
        places = run.tape.places.get(site, [])
        if turn < len(places) and run.tape.values[places[turn]] != origin:
            lower([turn], run.tape.values[places[turn]])


def _lower_together(run: DrawEditor, places: list[int], origin: int) -> None:
    """A fault may hang on the values' order, or on their differences: try keeping each."""
    tape = run.tape
    values = [tape.values[place] for place in places]
    ranks = {value: rank for rank, value in enumerate(sorted(set(values)), origin)}
    if (
        run.attempt([tape.changed(zip(places, map(ranks.__getitem__, values), strict=True))])
        is not None
    ):
        return
    least = min(values)

    def shifted(new_least: int) -> Tape:
        return tape.changed((place, tape.values[place] - least + new_least) for place in places)

    approach(least, min(origin, least), shifted, run.attempt)


def move_related_values(run: DrawEditor) -> None:
    """Such as equal values, a sum and its parts, or two points, whichever sites draw them."""
    if len(run.tape) > SMALL_TAPE:
        return
    sites, origins = run.tape.sites, {}
    for site, places in run.tape.places.items():
        moved = [place for place in places if run.tape.values[place]]
        origins[site] = _origin(run, moved[0]) if moved else 0
    free = [place for place, site in enumerate(sites) if site not in run.size_sites]

    def numbers() -> list[int]:
        is_same = run.tape.sites == sites
        return [run.tape.values[place] - origins[sites[place]] for place in free if is_same]

    def edit(new: dict[int, int]) -> Tape:
        values = ((free[at], number + origins[sites[free[at]]]) for at, number in new.items())
        return run.tape.changed(
            (place, max(0, min(value, WIDE - 1)))
            for place, value in values
            if place < len(run.tape)
        )

    move_together(numbers, edit, run.attempt)
