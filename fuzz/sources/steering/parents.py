"""The inputs that steering keeps in order to edit them."""

from dataclasses import dataclass

from fuzz.model.cases import Recipe
from fuzz.model.limits import MIB
from fuzz.sources.steering.mutations import DrawsBySite, Mutator

_MOST_PARENTS = 600
"""With more, each would be edited too seldom in a hunt of a few seconds."""
MOST_BYTES = 32 * MIB
"""For one solver. Each solver of a hunt has a pool of its own, all in one process."""
_BYTES_A_DRAW = 80
"""Its value and its bound, each a Python integer of 32 bytes and its 8 in a list."""


@dataclass
class Parent:
    """An input whose draws are worth editing."""

    recipe: Recipe
    """Without its draws, which are kept by call site."""
    draws: DrawsBySite
    mutator: Mutator
    gaps: tuple[int, ...]
    """By how much it missed making some comparisons equal."""
    children: int = 0
    """How many edits of it have been tried."""

    @property
    def size(self) -> int:
        """In bytes."""
        return _BYTES_A_DRAW * sum(len(site.values) for site in self.draws.values())


class ParentPool:
    """When it is full, the oldest go. The newest always stays."""

    def __init__(self) -> None:
        self.parents: list[Parent] = []
        self._size = 0

    def add(self, parent: Parent) -> None:
        parents = self.parents
        parents.append(parent)
        self._size += parent.size
        while len(parents) > _MOST_PARENTS or (self._size > MOST_BYTES and len(parents) > 1):
            self._size -= parents.pop(0).size
