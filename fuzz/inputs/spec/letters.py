"""Ways to fill a string, or a whole grid, with letters."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple

from fuzz.inputs.styles import Menu, shuffled

# Letters that a style shuffles. Shuffling is slow, so a longer string repeats that stretch.
_MOST_SHUFFLED = 1000


class TextRequest(NamedTuple):
    """What a style is asked for: `size` bytes, each one of `letters`."""

    letters: bytes
    size: int
    rng: Random
    earlier: Sequence[bytes] = ()
    """Strings that were drawn before. They may hold other letters."""

    def repeated(self, unit: bytes) -> bytes:
        return (unit * (self.size // len(unit) + 1))[: self.size]


Style = Callable[[TextRequest], bytes]


def some_letters(alphabet: bytes, rng: Random) -> bytes:
    """The alphabet, or its first few letters, its outermost ones or a random few.

    With few letters, equal substrings become likely.
    """
    count, kind = rng.choice([2, 2, 3, 4, 7]), rng.random()
    if kind < 0.35 or count >= len(alphabet):
        return alphabet
    if kind < 0.6:
        return alphabet[:count]
    if kind < 0.75:
        return alphabet[: count // 2] + alphabet[count // 2 - count :]
    return bytes(sorted(rng.sample(alphabet, count)))


def uniform(request: TextRequest) -> bytes:
    return request.rng.randbytes(request.size).translate((request.letters * 256)[:256])


def lopsided(request: TextRequest) -> bytes:
    """One letter fills most places: at least `share` in every 256."""
    share = request.rng.choice([170, 210, 245])
    table = bytes([request.rng.choice(request.letters)]) * share + request.letters * 256
    return request.rng.randbytes(request.size).translate(table[:256])


def first(request: TextRequest) -> bytes:
    return request.letters[:1] * request.size


def last(request: TextRequest) -> bytes:
    return request.letters[-1:] * request.size


def outlier(request: TextRequest) -> bytes:
    """One letter throughout, except in one place."""
    text = bytearray(request.rng.choice([first, last])(request))
    place = request.rng.choice([0, -1, -1, request.rng.randrange(request.size)])
    text[place] = request.rng.choice(request.letters.replace(text[:1], b"") or request.letters)
    return bytes(text)


def periodic(request: TextRequest) -> bytes:
    unit = uniform(request._replace(size=request.rng.randint(2, 5)))
    return request.repeated(request.rng.choice([unit, unit, request.letters[:2], request.letters]))


def runs(request: TextRequest) -> bytes:
    cuts = sorted(request.rng.randint(0, request.size) for _ in range(request.rng.randint(1, 5)))
    spans = zip([0, *cuts], [*cuts, request.size], strict=True)
    return b"".join(bytes([request.rng.choice(request.letters)]) * (b - a) for a, b in spans)


def palindrome(request: TextRequest) -> bytes:
    half = uniform(request._replace(size=(request.size + 1) // 2))
    return half + half[: request.size // 2][::-1]


def evenly(request: TextRequest) -> bytes:
    """The letters in equal numbers, shuffled."""
    letters = bytes(shuffled(list(request.letters), request.rng))
    return request.repeated(
        bytes(shuffled(list(request.repeated(letters)[:_MOST_SHUFFLED]), request.rng))
    )


def self_similar(request: TextRequest) -> bytes:
    """Fibonacci's word, which has many borders, or Thue and Morse's, which breaks hashes."""
    one, other, swapping = request.letters[:1], request.letters[-1:], request.rng.random() < 0.5
    while len(one) < request.size:
        one, other = one + other, other + one if swapping else one
    return one[: request.size]


def balanced(request: TextRequest) -> bytes:
    """A balanced bracket sequence, in which the first letter opens and the last one closes."""
    pairs = min(request.size, _MOST_SHUFFLED) // 2 or 1
    steps = shuffled([1, -1] * pairs, request.rng)
    depths = list(accumulate(steps))
    # A rotation that starts after the lowest point never goes below zero.
    start = depths.index(min(depths)) + 1
    turned = steps[start:] + steps[:start]
    return request.repeated(bytes(request.letters[0 if step > 0 else -1] for step in turned))


def borrowed(request: TextRequest) -> bytes:
    """Pieces of an earlier string, perhaps with one letter changed."""
    rng, source = request.rng, request.rng.choice(request.earlier or [b""])
    if not source or source.translate(None, request.letters):
        return uniform(request)
    slack, text = max(0, len(source) - request.size), bytearray()
    start = rng.choice([0, slack, rng.randint(0, slack)])
    text += source[start : start + request.size]
    if len(text) < request.size:
        rest = request._replace(size=request.size - len(text))
        place = rng.choice([0, len(text), rng.randint(0, len(text))])
        text[place:place] = uniform(rest) if rng.random() < 0.5 else rest.repeated(source)
    if rng.random() < 0.3:
        text[rng.randrange(request.size)] = rng.choice(request.letters)
    return bytes(text)


def with_words(request: TextRequest, words: list[bytes]) -> bytes:
    """A string of the words' own letters, with the words written over it here and there."""
    text = bytearray(uniform(request._replace(letters=bytes(sorted(set(b"".join(words)))))))
    for word in words:
        slack = max(0, request.size - len(word))
        start = request.rng.choice([0, slack, request.rng.randint(0, slack)])
        text[start : start + len(word)] = word
    return bytes(text[: request.size])


# Each style's weight. They trade ordinary random strings against those that reach special cases.
# fmt: off
LETTERS: Menu[Style] = Menu({
    uniform: 14, lopsided: 4, first: 1, last: 1, outlier: 2, periodic: 2, runs: 2, palindrome: 1,
    evenly: 2, self_similar: 1, balanced: 1, borrowed: 6,
})
# fmt: on
