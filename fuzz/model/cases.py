"""An input, how it was made, and who says that it is legal."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from fuzz.model.files import count_tokens
from fuzz.model.programs import Program


class ValidatedBy(Enum):
    RULES = auto()
    GENERATOR = auto()
    VALIDATOR = auto()
    RECORD = auto()
    """One of the others did when the case was recorded."""


class Recipe(NamedTuple):
    """All that it takes to print an input again."""

    generator: Program
    seed: int
    draws: bytes = b""
    """Edited random draws, which take the place of those that follow from the seed."""
    arguments: tuple[str, ...] = ()
    """Besides those that are part of the generator."""


class Case(NamedTuple):
    origin: str
    input: bytes | None = None
    """None until a worker has followed the recipe."""
    answer: bytes | None = None
    recipe: Recipe | None = None
    validated_by: ValidatedBy | None = None
    computed: bool = False
    """The answer is the oracle's, so it can be asked for again."""
    other_reading: "OtherReading | None" = None
    extent: tuple[int, ...] | None = None
    """How far it goes in each dimension of the spec that drew it, or from a puzzle's goal."""
    seconds: float = 0.0
    """The CPU time that its answer took."""
    uncompared: bool = False
    """It is too large to be answered, so only a crash or a limit can fail a solver on it."""
    only_for: tuple[str, ...] = ()
    """It may be illegal, so it is held against no solver but these."""

    @property
    def text(self) -> bytes:
        assert self.input is not None
        return self.input

    def answered(self, answer: bytes, seconds: float = 0.0) -> "Case":
        # Spelt out, since `_replace` would take longer than some runs.
        origin, data, _, recipe, validated_by, _, other_reading, extent, _, _, only_for = self
        return Case(
            origin,
            data,
            answer,
            recipe,
            validated_by,
            True,
            other_reading,
            extent,
            seconds,
            False,
            only_for,
        )


class OtherReading(NamedTuple):
    """Another way to read a test. A solver that passes either is not blamed."""

    case: Case
    usual: str
    """Words for the usual reading, as in "once it is cleaned"."""
    other: str


Order = Callable[[bytes], tuple[int, int, bytes]]
"""What "smaller" means for a problem's inputs."""


def by_size(data: bytes) -> tuple[int, int, bytes]:
    return count_tokens(data), len(data), data
