"""A frozen dataclass that is quick to define, for the plain data that every start-up loads.

Python compiles six methods for each frozen dataclass, which takes half a millisecond, and reading a
statement needs some fifty such classes. A record has only `__init__` compiled. It is still a
dataclass, so `field` and `replace` work as usual. But it is mypy that refuses an assignment to a
field, and nothing does so at run time.
"""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(cls: type[T]) -> type[T]:
    """Two records are equal if they are of one class and their fields are equal."""
    made: Any = dataclass(cls, eq=False, repr=False)
    key = attrgetter("__class__", *(each.name for each in fields(made) if each.compare))

    def equals(self: T, other: object) -> bool:
        return key(self) == key(other) if type(self) is type(other) else NotImplemented

    made.__eq__, made.__hash__, made.__repr__ = equals, lambda self: hash(key(self)), _shown
    return cls


def _shown(self: Any) -> str:
    values = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({', '.join(values)})"
