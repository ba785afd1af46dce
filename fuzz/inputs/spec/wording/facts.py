"""What a sentence can say, in any language. The tables of phrases build these facts."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import Enum, auto

from fuzz.inputs.spec.wording.tokens import Token
from fuzz.model.records import record

# A subject is a tuple of formulas. These pronouns may stand in them, and `resolving` replaces them.
IT = "«it»"
"""What the sentence last spoke of."""
VALUES = "«values»"
"""Each of the values that the input gave last."""
ROW = "«row»"
"""Those values together, if they are a pair such as (x_i, y_i), or else the only one."""
ONLY_VALUE = "«only value»"
"""The value that the input gave last, if its line has no other."""
STRING = "«string»"
"""Each of the strings that the input gave last."""
GRID = "«grid»"
"""The string that the input gave last, with all its rows."""
STRINGS = "«strings»"
"""Each string of the input."""
LENGTHS = "«lengths»"
"""The lengths of the input's strings, added up."""
NUMBERS = "«numbers»"
"""Each integer of the input. An upper bound on them is about those that have none by name."""
CALLED = re.compile(r"«called ([^«»]+)»")
"""The values whose description has this noun. See `called`."""

Subject = tuple[str, ...]
CASE = "case"
"""The `unit` of a line that belongs to a test case."""


@record
class Constraint:
    """A line of the strict notation. It holds with each of the subject's formulas in place of @."""

    text: str
    subject: Subject = (IT,)
    guards: tuple[str, ...] = ()
    """Comparisons that say where it must hold."""


@record
class Differ:
    """No two of the subject's values are equal."""

    subject: Subject = (IT,)


@record
class GraphIs:
    """The input's graph has these properties: tree, simple, connected, loopless and so on."""

    words: tuple[str, ...]
    vertices: str = ""
    subject: Subject = (IT,)
    """Where it is a pair such as (u, v), it names the ends of the edges."""


@record
class Line:
    """The values that follow are on a new line."""

    unit: str = ""
    """What the line is a part of, such as `CASE` or "query". It is empty where that is not said."""
    is_first: bool = False


@record
class Rows:
    """The values that follow are on each of this many new lines."""

    count: str
    unit: str = ""


@record
class EachRow:
    """The values that follow are on each of the rows that were announced before."""


class Sort(Enum):
    INTEGER = auto()
    REAL = auto()
    STRING = auto()
    CHARACTER = auto()
    UNSAID = auto()


@record
class MoreValues:
    """The current line goes on with these values."""

    sort: Sort = Sort.UNSAID
    count: str = ""
    """A number or a formula. It is empty where that is not said."""
    names: tuple[str, ...] = ()
    """Names, and arrays as `tokens.RUN` writes them. Values may have no names."""
    one_per_row: bool = False
    """The names are spread over the rows that were just announced."""


@record
class CountsCases:
    """This name, or else the last value, is the number of test cases."""

    name: str = ""


@record
class RowKind:
    """One of the forms that the current rows can take, such as `1 l r`."""

    key: str
    """The literal word or number that starts it. Its values follow as facts of their own."""


@record
class Description:
    """Words that say what a value means. `reader` searches them for promises."""

    words: Sequence[Token]
    names: Subject = ()
    """What they describe, where that is not simply the values before them."""


@record
class Mention:
    """A description has a word that may be a promise, such as "tree"."""

    evidence: str
    """A regular expression. If it is found in the spec's text, then the promise has been kept."""


@record
class Provided:
    """The sentence's later constraints hold only where this comparison does."""

    guard: str


@record
class Scope:
    """What follows is about all of the problem's tests, or about only some, as a subtask is."""

    is_all_tests: bool


@record
class Tolerance:
    error: float


@record
class AnyCase:
    """The answer's letters may be in upper or lower case."""


@record
class ManyAnswers:
    """More than one output may be right."""


Claim = Constraint | Differ | GraphIs
LayoutFact = Line | Rows | EachRow | MoreValues | CountsCases | RowKind
Fact = (
    Claim
    | LayoutFact
    | Description
    | Mention
    | Provided
    | Scope
    | Tolerance
    | AnyCase
    | ManyAnswers
)
Facts = Sequence[Fact]

NEVER = "(?!)"
"""The evidence for a promise that no line of a spec can be known to keep."""
REALS = "decimals|real"
"""The evidence that values which are called real numbers are drawn as such."""
NO_ARRAYS = r"\A(?![\s\S]*(\.\.\.|^:\n(?!case)|is a string))"
"""The evidence that the input is a few single numbers, and so no tree or permutation."""
PARENTS = rf"parent array|_\{{?i\}}? (< i|<= i)|{NO_ARRAYS}"
"""The evidence for a promise of a tree that is given by each vertex's parent."""


def called(noun: str) -> str:
    """The pronoun for the values that a sentence names in words."""
    return f"«called {noun}»"


def about(subject: Subject, facts: Iterable[Fact]) -> list[Fact]:
    """The facts, with this subject wherever they had `IT`."""
    return [
        replace(
            fact, subject=tuple(own.replace(IT, one) for own in fact.subject for one in subject)
        )
        if isinstance(fact, Claim) and any(IT in own for own in fact.subject)
        else fact
        for fact in facts
    ]


def guarded(facts: Facts, guards: Sequence[str]) -> list[Fact] | None:
    """The facts under these conditions, or None if one of them cannot have a condition."""
    if not all(isinstance(fact, Constraint) for fact in facts):
        return None if guards else list(facts)
    return [
        replace(fact, guards=(*guards, *fact.guards))
        for fact in facts
        if isinstance(fact, Constraint)
    ]


def over(letters: str) -> Constraint:
    """The constraint that the subject is a string of these letters, with runs such as a-z."""
    text = "".join(sorted(set(letters) - {"-"}))
    for first, last in ("az", "AZ", "09"):
        whole = letters_between(first, last) or ""
        text = text.replace(whole, f"{first}-{last}")
    # A dash comes first, where it cannot be taken for that of a run.
    return Constraint(f"@ is a string over {'-' * ('-' in letters)}{text}")


def letters_between(first: str, last: str) -> str | None:
    """The letters from one to the other, or None unless both are digits or letters of one case."""
    if not re.fullmatch(r"[a-z]{2}|[A-Z]{2}|\d{2}", first + last) or first > last:
        return None
    return "".join(map(chr, range(ord(first), ord(last) + 1)))
