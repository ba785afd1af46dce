"""A parsed spec: its names, the kinds of rule on them, and the errors that it can raise."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from fuzz.inputs.formula import Atom, Axis, Call, Formula, Name
from fuzz.inputs.shape import Shape
from fuzz.model.records import record

# Numbers in one generated input. Each is a Python object while it is drawn, so this bounds memory.
MOST_NUMBERS = 5_000_000
# Letters in one generated input. A letter takes only a byte, so there may be more of them.
MOST_LETTERS = 20_000_000


class SpecError(Exception):
    """A fault in a spec's text. The message names the cause and the fix.

    A line of 0 stands for the line that is being parsed, which the parser fills in.
    """

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.line = line
        self.others: list[SpecError] = []
        """The faults in later lines, so that one run reports them all."""


class DeadEnd(Exception):
    """The values drawn so far cannot be completed to a valid input."""

    def __init__(self, words: str, line: int = 0) -> None:
        super().__init__(words)
        self.line = line
        self.name: Name | None = None
        """The name that was being drawn."""


class Sign(Enum):
    AT_LEAST_0 = auto()
    ZERO = auto()
    NONZERO = auto()


class Relation(NamedTuple):
    """A comparison of a formula with zero. The formula's factors are whole numbers."""

    formula: Formula
    sign: Sign

    @property
    def sides(self) -> list[Formula]:
        """The formulas that must be at least 0 for it to hold. An equation has two."""
        if self.sign is Sign.NONZERO:
            return []
        return [self.formula, -self.formula] if self.sign is Sign.ZERO else [self.formula]

    @property
    def opposite(self) -> "Relation":
        if self.sign is Sign.AT_LEAST_0:
            return Relation(-self.formula - 1, self.sign)
        return Relation(self.formula, Sign.NONZERO if self.sign is Sign.ZERO else Sign.ZERO)


class Range(NamedTuple):
    """The integers from `low` to `high`, both included."""

    low: int
    high: int


class Origin(NamedTuple):
    """The line of the spec that a rule comes from, for messages."""

    line: int
    text: str


# The origin of a rule that duipai derived, and that no line states.
NOWHERE = Origin(0, "")


@record
class Condition:
    """At each turn of the axis, the claim holds, or else one of the exceptions does."""

    origin: Origin
    axis: Axis
    claim: Relation
    exceptions: tuple[Relation, ...] = ()
    bound: str = ""
    """Where the claim is a bound that the user wrote: words for an input that reaches it."""
    is_sorted_part: bool = False
    """It comes from an order such as A_2 < ... < A_K, so sorting that part can make it hold."""

    @property
    def division(self) -> tuple[Formula, ...]:
        """The divisor and its multiple if the claim is `K divides N`, and otherwise nothing."""
        atom = (self.claim.formula + 1).atom
        return atom.arguments if isinstance(atom, Call) and atom.function == "divides" else ()

    @property
    def exact_division(self) -> tuple[Formula, ...]:
        """The same if the claim is `N % K = 0`, which is how `N is a multiple of K` is read.

        With `N % K = 1`, the multiple is N - 1.
        """
        formula, sign = self.claim
        atom, offset = formula.shifted_atom() or (-formula).shifted_atom() or (None, 0)
        if sign is Sign.ZERO and isinstance(atom, Call) and atom.function == "%":
            dividend, divisor = atom.arguments
            return divisor, dividend + offset
        return ()

    @property
    def prime(self) -> Atom | None:
        """P, if the claim is `P is prime`."""
        atom, is_zero = (self.claim.formula + 1).atom, self.claim.sign is Sign.ZERO
        if is_zero and isinstance(atom, Call) and atom.function == "prime":
            return atom.arguments[0].atom
        return None

    @property
    def comparisons(self) -> tuple[Relation, ...]:
        return self.claim, *self.exceptions

    @property
    def names(self) -> list[Name]:
        formulas = (each.formula for each in self.comparisons)
        return list(dict.fromkeys(name for formula in formulas for name in formula.names()))


@record
class Distinct:
    """Within each turn of the scope, no two rows are equal."""

    origin: Origin
    scope: Axis
    tables: tuple[tuple[Name, ...], ...]
    """The names that make a row. The rows of all tables are pooled."""
    exceptions: tuple[Relation, ...] = ()
    """A row at which one of these holds is left out, as is A_i with i > K."""

    @property
    def names(self) -> list[Name]:
        return [name for table in self.tables for name in table]


@record
class Graph:
    """Two names are the ends of a graph's edges."""

    origin: Origin
    ends: tuple[Name, Name]
    vertices: Formula
    simple: bool = False
    connected: bool = False
    directed: bool = False
    acyclic: bool = False
    first: int = 1
    """The number of its first vertex."""

    @property
    def names(self) -> list[Name]:
        return list(self.ends)


@record
class _RuleOnOneName:
    origin: Origin
    name: Name

    @property
    def names(self) -> list[Name]:
        return [self.name]


class ParentArray(_RuleOnOneName):
    """P_i is the parent of vertex i in a tree. The root is the vertex before the first item's."""


class Balanced(_RuleOnOneName):
    """Each of the name's strings is a balanced bracket sequence."""


class Palindrome(_RuleOnOneName):
    """Each of the name's strings reads the same from both ends."""


@record
class FirstLetters:
    """The name's strings use only so many letters from the start of its alphabet."""

    origin: Origin
    name: Name
    count: Formula

    @property
    def names(self) -> list[Name]:
        return [self.name, *self.count.names()]


@record
class LetterCount:
    """Within each turn of the scope, the name's strings hold a letter so many times in all."""

    origin: Origin
    name: Name
    scope: Axis
    letter: int
    least: Formula
    most: Formula | None

    @property
    def names(self) -> list[Name]:
        return [self.name, *self.least.names(), *(self.most.names() if self.most else ())]


@record
class ValueCount:
    """Within each turn of the scope, so many of the name's values are among the members."""

    origin: Origin
    name: Name
    scope: Axis
    members: tuple[int, ...]
    least: Formula
    most: Formula | None

    @property
    def names(self) -> list[Name]:
        return [self.name, *self.least.names(), *(self.most.names() if self.most else ())]


StringForm = Palindrome | FirstLetters
"""The rules that any string can be made to keep, whatever its length."""
Rule = Condition | Distinct | Graph | ParentArray | Balanced | LetterCount | ValueCount | StringForm


@dataclass
class Spec:
    """What parsing gives: all that it takes to read, check and draw an input."""

    shape: Shape
    root: Axis
    names: list[Name]
    """They are in the layout's order."""
    rules: list[Rule]
    warnings: list[str]
    ranges: dict[Name, Range] = field(default_factory=dict)
    """No number's value lies outside its range, whatever the others are."""
    assumed: list[str] = field(default_factory=list)
    """What the text does not say, and was taken to be so."""
    unread: list[str] = field(default_factory=list)
    """The sentences that may promise more than the rules hold."""

    @property
    def conditions(self) -> list[Condition]:
        return [rule for rule in self.rules if isinstance(rule, Condition)]
