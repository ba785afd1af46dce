"""The layout that a statement's sentences describe, and the doubts that they may leave."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from fuzz.inputs.spec.wording.facts import Sort


class LayoutDoubt(Enum):
    SPACED_LETTERS = auto()
    """ "n characters" have spaces between them."""
    JOINED_DIGITS = auto()
    """ "n integers" are the digits of one word."""
    ONE_PER_LINE = auto()
    """An array that is said to fill some lines has one item on each."""
    LINE_IN_ROWS = auto()
    """ "The next line" after rows, or after a query's line, is repeated with them."""
    EARLIER_COUNT = auto()
    """The queries are counted by the last but one of the values that count nothing else."""
    NO_CASES = auto()
    """ "Each test" is the whole input."""
    UNSAID_CASES = auto()
    """The first value counts test cases, though no sentence says so."""
    LINE_BEFORE_CASES = auto()
    """A line between the number of cases and "each test case" is not part of a case."""
    ONE_VALUE_IN_ROWS = auto()
    """Rows of which no sentence gives the values have one. Otherwise they are not rows at all."""
    TWO_VALUES_IN_ROWS = auto()
    THREE_VALUES_IN_ROWS = auto()
    NEW_LINE = auto()
    """ "Then k integers follow" starts a new line."""
    ONE_VALUE_IN_LINE = auto()
    """A line of which no sentence gives the values has one. Otherwise it is no line at all."""
    STRAY_VALUES = auto()
    """Values in a sentence that names no line are only spoken of, and are not given there."""
    SAME_ROWS = auto()
    """ "The next n lines" are the n lines that were described just before."""
    KINDS_BY_CONDITION = auto()
    """ "If t = 2" starts a kind of query, where t is the only value of the rows."""
    ITEM_FOR_ARRAY = auto()
    """A lone a_i outside rows, or a_{i,j} within them, stands for all the items of a line."""
    ONLY_NAMED_VALUES = auto()
    """Values with no names are only spoken of."""
    LINE_FOR_EACH = auto()
    """In "an integer k, followed by a string", the string is on a line of its own."""
    UNCOUNTED_ROWS = auto()
    """ "Each of the following lines" are counted by the last of the first two values."""
    ARRAY_IN_LINE = auto()
    """A line or row of which no sentence gives the values has an array of an earlier length."""
    KINDS_IN_EARLIER_ROWS = auto()
    """The story's kinds of query are those of some rows that other rows follow."""
    MISSING_NAMES = auto()
    """A line has as many values as it is said to have, though fewer names were found."""
    UNSAID_COUNT = auto()
    """A count of rows that no sentence gives is on a line of its own before them."""
    TURNED_LIST = auto()
    """The last list is down a column where it seems to be along a line, or the other way round."""


class UnclearLayout(Exception):
    """The sentences do not make a layout."""


@dataclass(eq=False)
class Item:
    """One value of a line, or an array along it."""

    name: str
    """As the statement writes it, such as n, x_1 or u_i. For an array it is the stem."""
    sort: Sort
    ends: tuple[str, str] | None = None
    """An array's first and last subscripts."""
    length: str = ""
    """A string's number of letters, where the layout's words give it."""
    is_unnamed: bool = False
    has_own_bounds: bool = False
    """The sentence that gives it also constrains it."""
    stem: str = ""
    """Its stem in the spec. That differs from the statement's where two values share a name."""
    reference: str = ""
    """How a constraint writes it, such as a_i."""


@dataclass(eq=False)
class InputLine:
    items: list[Item] = field(default_factory=list)
    key: str = ""
    """The literal that starts it, if it is one of several kinds of row."""


@dataclass(eq=False)
class Loop:
    """Lines that are repeated: rows, queries or cases. The whole input is one too."""

    count: str
    unit: str = ""
    body: list["InputLine | Loop"] = field(default_factory=list)
    heading: str = ""
    """The heading of its block in the spec, if it has one."""

    def items(self) -> Iterator[Item]:
        for part in self.body:
            yield from part.items if isinstance(part, InputLine) else part.items()

    def loops(self) -> Iterator["Loop"]:
        for part in self.body:
            if isinstance(part, Loop):
                yield part
                yield from part.loops()


def stem_of(name: str) -> str:
    return name.partition("_")[0]
