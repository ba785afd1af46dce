"""What kind of input is asked for, and the styles that then fill it."""

from enum import StrEnum
from random import Random
from typing import NamedTuple

from fuzz.inputs import styles
from fuzz.inputs.constants import Constants
from fuzz.inputs.spec import letters
from fuzz.inputs.spec.generation_plan import Dimension

SizeCaps = tuple[int, ...]
"""For each dimension, how far it may go beyond its plainest value."""

_PLAIN_SIZES = (2, 3, 3, 4, 4, 5, 6, 6, 8, 8, 10, 12, 20, 50, 100, 400)
_SEEDS_A_SIZE = 2


class SizeMode(StrEnum):
    ANY = "any"
    TOP = "top"
    """Ordinary values, with every size at the box's edge."""
    LARGEST = "largest"
    """As large as it can be, in the seed's theme."""


class DrawRequest(NamedTuple):
    size_mode: SizeMode = SizeMode.ANY
    caps: SizeCaps | None = None
    """By default the seed's own, or for the largest inputs none."""
    constants: Constants = Constants()
    """To be favoured."""

    @classmethod
    def read(cls, arguments: tuple[str, ...]) -> "DrawRequest":
        if not arguments:
            return cls()
        size_mode, caps, numbers, words = arguments
        constants = Constants(tuple(map(int, numbers.split())), tuple(words.encode().split()))
        return cls(SizeMode(size_mode), tuple(map(int, caps.split())) or None, constants)

    @property
    def arguments(self) -> tuple[str, ...]:
        caps, numbers = (
            " ".join(map(str, each)) for each in (self.caps or (), self.constants.numbers)
        )
        return self.size_mode.value, caps, numbers, b" ".join(self.constants.words).decode()


class MaxTestPattern(NamedTuple):
    """One shape of a full-size input."""

    words: str
    numbers: styles.Style
    arrangement: styles.Arrangement
    graph: str
    letters: letters.Style
    single: styles.Style = styles.highest
    """For a value that stands alone, and is no size."""


# fmt: off
MAX_TEST_PATTERNS = (
    MaxTestPattern("random", styles.uniform, styles.as_drawn, "random", letters.uniform),
    MaxTestPattern("highest values", styles.highest, styles.as_drawn, "chain", letters.last),
    MaxTestPattern("lowest values", styles.lowest, styles.as_drawn, "star", letters.first),
    MaxTestPattern("rising", styles.uniform, styles.rising, "caterpillar", letters.periodic, styles.uniform),
    MaxTestPattern("falling", styles.uniform, styles.falling, "binary tree", letters.outlier, styles.lowest),
    MaxTestPattern("nearly highest", styles.near_top, styles.as_drawn, "clique", letters.lopsided),
    MaxTestPattern("both ends", styles.ends, styles.as_drawn, "broom", letters.self_similar, styles.uniform),
)
# fmt: on


def random_caps(
    dimensions: list[Dimension], size: int, size_limits: SizeCaps, rng: Random, apart: bool = False
) -> SizeCaps:
    """Sizes go up to `size`, or with `apart` each up to its own. Values grow apart from sizes."""

    def value_cap(wall: int) -> int:
        kind = rng.random()
        if kind < 0.35:
            return rng.choice([1, 2, 3, 4, 6, 10, 20])
        return log_uniform(wall, rng) if kind < 0.55 else wall

    widest = max(size_limits, default=1)
    shared = value_cap(widest) if rng.random() < 0.6 else 0
    caps = (
        (log_uniform(size, rng) if apart else size) if each.is_size else shared or value_cap(wall)
        for each, wall in zip(dimensions, size_limits, strict=True)
    )
    return tuple(map(min, caps, size_limits))


def log_uniform(most: int, rng: Random) -> int:
    bits = rng.randint(1, max(1, most.bit_length()))
    return min(most, rng.randint(1 << bits - 1, 1 << bits))


def caps_of_seed(dimensions: list[Dimension], seed: int) -> SizeCaps:
    """The first seeds are tiny. Later ones are mostly small too, so that a brute force copes."""
    rng = Random(f"box {seed}")
    size = rng.choice(_PLAIN_SIZES[: 4 + seed // _SEEDS_A_SIZE])
    return random_caps(dimensions, size, tuple(each.span for each in dimensions), rng, size > 100)
