"""Passes over the values of a generator's draws.

A draw counts from the low end of its range. A site's origin is the value that prints the number
nearest to zero, and values are moved toward that.
"""

import math
from collections import Counter
from collections.abc import Iterator

from fuzz.inputs.tape import WIDE, Tape
from fuzz.shrinking.bisection import approach, edit_stretches, move_together
from fuzz.shrinking.draw_editor import DrawEditor

SMALL_TAPE = 300
"""Draws. On a longer tape, work that runs the generator several times for each draw is too slow."""
_SMALL_VALUE = 48
"""A raw draw up to this is left as it is. For a larger one, each remainder below this is tried."""
_SAMPLED_DRAWS = 6
"""Of a site. So many multiples of a modulus nearly always have it as their common divisor."""
_FEWEST_MULTIPLES = 3
"""With fewer, their common divisor is too often a multiple of the modulus."""
_LONGEST_NUMBER = 19
"""Characters, which is about 64 bits. A longer token of digits is taken for a word."""


def reduce_raw_draws(editor: DrawEditor) -> None:
    """Replace each raw `rand()` by the remainder that the generator takes of it.

    The input stays the same, but afterwards a lower value means a lower number in it. The
    modulus cannot be seen, so remainders are guessed from the output and checked by a run.
    """
    for site in list(editor.tape.places):
        _reduce_draws_of(editor, site)


def _reduce_draws_of(editor: DrawEditor, site: int) -> None:
    multiples: list[int] = []
    for turn in range(len(editor.tape.places.get(site, []))):
        places = editor.tape.places.get(site, [])
        if turn >= len(places) or editor.tape.bounds[places[turn]]:
            return
        if turn == _SAMPLED_DRAWS:
            # A few draws may show a modulus for all. If not, one by one is too slow on a long tape.
            is_done = _reduce_site(editor, site, multiples)
            if is_done or len(editor.tape) > SMALL_TAPE:
                return
        raw = editor.tape.values[places[turn]]
        if raw > max(_SMALL_VALUE, editor.moduli.get(site, 0)):
            multiples.append(raw - _reduce_draw(editor, places[turn]))
    _reduce_site(editor, site, multiples)


def _reduce_draw(editor: DrawEditor, place: int) -> int:
    """Replace one raw draw by its remainder, if that is found. Returns its value afterwards.

    A draw of 0 prints the low end of its range, so the remainder is the distance from that.
    """
    tape, raw = editor.tape, editor.tape.values[place]
    zero = editor.probe(tape.changed([(place, 0)]))
    guesses = [0] if zero and zero.input == editor.gate.input else []
    if zero:
        guesses += [now - low for now, low in changes(editor.gate.input, zero.input) if now > low]
    if len(tape) <= SMALL_TAPE:
        guesses += range(1, _SMALL_VALUE)
    guesses = [guess for guess in guesses if guess < raw]
    found = editor.simplify(tape.changed([(place, guess)]) for guess in guesses)
    return raw if found is None else guesses[found]


def _reduce_site(editor: DrawEditor, site: int, multiples: list[int]) -> bool:
    """Reduce all of a site's draws at once, and return whether that worked.

    Each draw, less its remainder, is a multiple of the modulus.
    """
    tape, modulus = editor.tape, math.gcd(*multiples)
    if len(multiples) < _FEWEST_MULTIPLES or modulus < 2:
        return False
    reduced = tape.changed((place, tape.values[place] % modulus) for place in tape.places[site])
    if editor.simplify([reduced]) is None:
        return False
    editor.moduli[site] = modulus
    return True


def changes(before: bytes, after: bytes) -> Iterator[tuple[int, int]]:
    """Guess which value became which: a number, a word's length or a letter's code.

    The changed token is the first that differs, unless the generator's sort has moved it.
    """
    old, new = before.split(), after.split()
    pairs = [next(((a, b) for a, b in zip(old, new, strict=False) if a != b), (b"", b""))]
    if len(old) == len(new):
        removed, added = Counter(old) - Counter(new), Counter(new) - Counter(old)
        pairs += list(zip(removed, added, strict=False))[:1]
    for one, other in dict.fromkeys(pairs):
        if len(one) != len(other) and not other.lstrip(b"-").isdigit():
            yield len(one), len(other)
        elif _is_short_number(one) and _is_short_number(other):
            yield int(one), int(other)
        else:
            yield from [(a, b) for a, b in zip(one, other, strict=False) if a != b][:1]


def _is_short_number(token: bytes) -> bool:
    return len(token) <= _LONGEST_NUMBER and token.removeprefix(b"-").isdigit()


def _origin(editor: DrawEditor, place: int) -> int:
    """The value that prints the number nearest to zero: 0, unless the range starts below."""
    zero = editor.probe(editor.tape.changed([(place, 0)]))
    if not zero or b"-" not in zero.input:
        return 0
    pairs = changes(editor.gate.input, zero.input)
    return next(
        (-low for now, low in pairs if low < 0 and now - low == editor.tape.values[place]), 0
    )


def _with_value(editor: DrawEditor, site: int, turns: list[int] | range, value: int) -> Tape:
    places = editor.tape.places.get(site, [])
    return editor.tape.changed((places[turn], value) for turn in turns if turn < len(places))


def lower_values(editor: DrawEditor) -> None:
    for site in list(editor.tape.places):
        places = [place for place in editor.tape.places.get(site, []) if editor.tape.values[place]]
        if places:
            _lower_site(editor, site, _origin(editor, places[0]))


def _lower_site(editor: DrawEditor, site: int, origin: int) -> None:
    """Lower stretches of its draws, then all together, then equal ones, then each alone."""

    def values() -> list[int]:
        return [editor.tape.values[place] for place in editor.tape.places.get(site, [])]

    def lower(turns: list[int], value: int) -> None:
        if value < origin:  # A negative number is shorter without its sign.
            positive = 2 * origin - value
            if editor.attempt([_with_value(editor, site, turns, positive)]) is not None:
                value = positive
        approach(value, origin, lambda new: _with_value(editor, site, turns, new), editor.attempt)

    edit_stretches(
        lambda: len(editor.tape.places.get(site, [])),
        lambda start, stop: [_with_value(editor, site, range(start, stop), origin)],
        editor.attempt,
        shortest=2,
    )
    if len(set(values())) > 1:
        _lower_together(editor, editor.tape.places[site], origin)
    for value, count in Counter(values()).items():
        if count > 1 and value != origin:
            lower([turn for turn, other in enumerate(values()) if other == value], value)
    for turn in range(len(values())):
        places = editor.tape.places.get(site, [])
        if turn < len(places) and editor.tape.values[places[turn]] != origin:
            lower([turn], editor.tape.values[places[turn]])


def _lower_together(editor: DrawEditor, places: list[int], origin: int) -> None:
    """A fault may depend on the values' order, or on their differences, so try keeping each."""
    tape = editor.tape
    values = [tape.values[place] for place in places]
    ranks = {value: rank for rank, value in enumerate(sorted(set(values)), origin)}
    ranked = tape.changed((place, ranks[tape.values[place]]) for place in places)
    if editor.attempt([ranked]) is not None:
        return
    least = min(values)

    def shifted(new_least: int) -> Tape:
        return tape.changed((place, tape.values[place] - least + new_least) for place in places)

    approach(least, min(origin, least), shifted, editor.attempt)


def move_related_values(editor: DrawEditor) -> None:
    """Move values that belong together, such as a sum and its parts, whichever sites draw them."""
    if len(editor.tape) > SMALL_TAPE:
        return
    sites, origins = editor.tape.sites, {}
    for site, places in editor.tape.places.items():
        moved = [place for place in places if editor.tape.values[place]]
        origins[site] = _origin(editor, moved[0]) if moved else 0
    free = [place for place, site in enumerate(sites) if site not in editor.size_sites]

    def numbers() -> list[int]:
        if editor.tape.sites != sites:  # An edit changed the layout, so the places are stale.
            return []
        return [editor.tape.values[place] - origins[sites[place]] for place in free]

    def edit(new: dict[int, int]) -> Tape:
        values = ((free[at], number + origins[sites[free[at]]]) for at, number in new.items())
        return editor.tape.changed(
            (place, max(0, min(value, WIDE - 1)))
            for place, value in values
            if place < len(editor.tape)
        )

    move_together(numbers, edit, editor.attempt)
