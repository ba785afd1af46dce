"""Ways to fill a string, or a whole grid, with letters."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple

from fuzz.inputs.styles import Menu, shuffled

_SHORT = 1000


class TextRequest(NamedTuple):
    letters: bytes
    size: int
    rng: Random
    earlier: Sequence[bytes] = ()
    """Strings that were drawn before. They may hold other letters."""

    def repeated(self, unit: bytes) -> bytes:
        return (unit * (self.size // len(unit) + 1))[: self.size]


Style = Callable[[TextRequest], bytes]


def some_letters(alphabet: bytes, rng: Random) -> bytes:
    """With few letters, equal stretches become likely."""
    count, kind = rng.choice([2, 2, 3, 4, 7]), rng.random()
    if kind < 0.35 or count >= len(alphabet):
        return alphabet
    if kind < 0.6:
        return alphabet[:count]
    if kind < 0.75:
        return alphabet[: count // 2] + alphabet[count // 2 - count :]
    return bytes(sorted(rng.sample(alphabet, count)))


def uniform(ask: TextRequest) -> bytes:
    return ask.rng.randbytes(ask.size).translate((ask.letters * 256)[:256])


def lopsided(ask: TextRequest) -> bytes:
    share = ask.rng.choice([170, 210, 245])
    table = bytes([ask.rng.choice(ask.letters)]) * share + ask.letters * 256
    return ask.rng.randbytes(ask.size).translate(table[:256])


def first(ask: TextRequest) -> bytes:
    return ask.letters[:1] * ask.size


def last(ask: TextRequest) -> bytes:
    return ask.letters[-1:] * ask.size


def outlier(ask: TextRequest) -> bytes:
    text = bytearray(ask.rng.choice([first, last])(ask))
    place = ask.rng.choice([0, -1, -1, ask.rng.randrange(ask.size)])
    text[place] = ask.rng.choice(ask.letters.replace(text[:1], b"") or ask.letters)
    return bytes(text)


def periodic(ask: TextRequest) -> bytes:
    unit = uniform(ask._replace(size=ask.rng.randint(2, 5)))
    return ask.repeated(ask.rng.choice([unit, unit, ask.letters[:2], ask.letters]))


def runs(ask: TextRequest) -> bytes:
    cuts = sorted(ask.rng.randint(0, ask.size) for _ in range(ask.rng.randint(1, 5)))
    spans = zip([0, *cuts], [*cuts, ask.size], strict=True)
    return b"".join(bytes([ask.rng.choice(ask.letters)]) * (b - a) for a, b in spans)


def palindrome(ask: TextRequest) -> bytes:
    half = uniform(ask._replace(size=(ask.size + 1) // 2))
    return half + half[: ask.size // 2][::-1]


def evenly(ask: TextRequest) -> bytes:
    """Each letter as often as the next."""
    letters = bytes(shuffled(list(ask.letters), ask.rng))
    return ask.repeated(bytes(shuffled(list(ask.repeated(letters)[:_SHORT]), ask.rng)))


def self_similar(ask: TextRequest) -> bytes:
    """Fibonacci's word, which has many borders, or Thue and Morse's, which breaks hashes."""
    one, other, swapping = ask.letters[:1], ask.letters[-1:], ask.rng.random() < 0.5
    while len(one) < ask.size:
        one, other = one + other, other + one if swapping else one
    return one[: ask.size]


def balanced(ask: TextRequest) -> bytes:
    """Of the first and the last letter, as brackets are."""
    pairs = min(ask.size, _SHORT) // 2 or 1
    steps = shuffled([1, -1] * pairs, ask.rng)
    depths = list(accumulate(steps))
    start = depths.index(min(depths)) + 1
    turned = steps[start:] + steps[:start]
    return ask.repeated(bytes(ask.letters[0 if step > 0 else -1] for step in turned))


def borrowed(ask: TextRequest) -> bytes:
    """Pieces of an earlier string, perhaps with one letter changed."""
    rng, source = ask.rng, ask.rng.choice(ask.earlier or [b""])
    if not source or source.translate(None, ask.letters):
        return uniform(ask)
    spare, text = max(0, len(source) - ask.size), bytearray()
    start = rng.choice([0, spare, rng.randint(0, spare)])
    text += source[start : start + ask.size]
    if len(text) < ask.size:
        rest = ask._replace(size=ask.size - len(text))
        place = rng.choice([0, len(text), rng.randint(0, len(text))])
        text[place:place] = uniform(rest) if rng.random() < 0.5 else rest.repeated(source)
    if rng.random() < 0.3:
        text[rng.randrange(ask.size)] = rng.choice(ask.letters)
    return bytes(text)


def with_words(ask: TextRequest, words: list[bytes]) -> bytes:
    """Their own letters, among which the words stand whole here and there."""
    text = bytearray(uniform(ask._replace(letters=bytes(sorted(set(b"".join(words)))))))
    for word in words:
        spare = max(0, ask.size - len(word))
        start = ask.rng.choice([0, spare, ask.rng.randint(0, spare)])
        text[start : start + len(word)] = word
    return bytes(text[: ask.size])


# fmt: off
LETTERS: Menu[Style] = Menu({
    uniform: 14, lopsided: 4, first: 1, last: 1, outlier: 2, periodic: 2, runs: 2, palindrome: 1,
    evenly: 2, self_similar: 1, balanced: 1, borrowed: 6,
})
# fmt: on
