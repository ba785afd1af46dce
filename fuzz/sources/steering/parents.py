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
    recipe: Recipe
    columns: DrawsBySite
    mutator: Mutator
    gaps: tuple[int, ...]
    children: int = 0

    @property
    def size(self) -> int:
        """In bytes."""
        return _BYTES_A_DRAW * sum(len(column.values) for column in self.columns.values())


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
