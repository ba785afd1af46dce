"""The phrases of USACO's older statements, which list the lines: "* Line 1: Two integers: N and M".

`engine` explains the patterns, and `common` the kinds.
"""

from fuzz.inputs.spec.wording.common import joined, nothing, says
from fuzz.inputs.spec.wording.engine import Phrase
from fuzz.inputs.spec.wording.facts import Description, Facts, Line, Mention, MoreValues, Sort
from fuzz.inputs.spec.wording.numbered_lines import rows_between
from fuzz.inputs.spec.wording.tokens import Token

_EACH = "[(line <formula>|each [of these] lines?|the (first|<nth>) line|this line|a single line) [will] (contains?/containing/has/holds/gives/is)|line <formula> ':']"
# The evidence that values with no names have a whole range, or that all have names after all.
_TOLD_RANGE = (
    r"^-?\d+ <= (value|grid)\S+( \S+)* <|^(value|grid)\S+ >= \d|\A(?![\s\S]*(value|grid|row|text))"
)


def _with_names(listed_line: Facts) -> Facts:
    """The story has the bounds. For a value with no name, only `told_ranges` can find them."""
    is_named = any(isinstance(fact, MoreValues) and fact.names for fact in listed_line)
    are_letters = any(isinstance(x, MoreValues) and x.sort is Sort.CHARACTER for x in listed_line)
    return listed_line if is_named or are_letters else [*listed_line, Mention(_TOLD_RANGE)]


def _described_value(listed_line: Facts, words: list[Token]) -> Facts:
    """The words may end with the value's name, as "the weight of goat W_i" does."""
    names = (words[-1].text,) if words[-1].text.endswith("_i") else ()
    return _with_names([*listed_line, MoreValues(count="1", names=names), Description(words)])


def _told_in_words(
    ends: tuple[str, str] | None = None, low: str = "", high: str = "", two_of_them: object = None
) -> tuple[int, str, str] | None:
    """How many values have this range. One that ends in a name mostly numbers the story's things."""
    low, high = ends or (low, high)
    return (1 if two_of_them is None else 2, low, high) if high[0].isdigit() else None


# fmt: off
PHRASES = [
    Phrase("listed_line", "<start> ['*'] line <formula> ':'", "* Line 1:", lambda formula: [Line(is_first=formula == "1")]),
    Phrase("listed_line", "<start> ['*'] lines? <first:formula> ([','] '...' [',']|to/through) <last:formula> ':'", "* Lines 2..N+1:", rows_between),
    Phrase("layout", "<listed_line>", "* Line 1:", _with_names),
    Phrase("layout", f"<first:listed_line> {_EACH} <rest:values>", "* Lines 2..N+1: Line i+1 contains two integers: A_i and B_i", lambda first, rest: _with_names([*first, *rest])),
    Phrase("layout", f"<first:listed_line> {_EACH} [the [<word>] values? of [<word>]] <rest:bare_names> &<after_listed_names>", "* Line 1: N and M", joined),
    Phrase("after_listed_names", "<after_names>|','|separated", ","),
    Phrase("layout", f"<listed_line> {_EACH} !<values> the <words:~end_of_listed> &<after_listed_names> !<comma_and_name>", "* Lines 2..N+1: Line i+1 contains the weight of goat i", _described_value),
    Phrase("layout", f"<listed_line> {_EACH} !<values> the <words:~end_of_listed> <name:comma_and_name>", "* Line 1: The number of goats, N", lambda listed_line, words, name: [*listed_line, MoreValues(count="1", names=(name,)), Description(words)]),
    Phrase("end_of_listed", "<after_listed_names>|and/or", ","),
    Phrase("comma_and_name", "(','|':') <name> &<after_listed_names>", ", N", "{name}"),
    Phrase("remark", "<start> input [format] [':'] '(' file (<word>|<name>) '.' in ')'", "Input: (file goats.in)", nothing),
    Phrase("layout", "<listed_line> [(line <formula>|each line) (describes/contains)] <words:~listed_values> with/using/as <values>", "* Lines 2..N+1: Line i+1 describes goat i with two integers: X and Y", lambda listed_line, words, values: _with_names([*listed_line, *values, Description(words)])),
    Phrase("layout", "<listed_line> (line <formula>|each line) (describes/contains) !<values> <words:~dash> ':' <names> &<after_listed_names>", "* Lines 2..N+1: Line i+1 describes one goat: X and Y", lambda listed_line, words, names: [*listed_line, MoreValues(names=names), Description(words)]),
    Phrase("in_listed_range", "each [is] an/a [positive/nonnegative] integer in the range <ends>", "each an integer in the range 0...9", says("{ends[0]} <= @ <= {ends[1]}")),
    Phrase("predicate", "<in_listed_range>", "each an integer in the range 0...9", "{in_listed_range}"),
    Phrase("stop", "',' <in_listed_range>", ", each an integer in the range 0...9"),
    Phrase("listed_values", "with/using/as <values>", "with two integers"),
    Phrase("predicate", "'(' [each/both/all] <low:number> '...' <high:formula> ')'", "(both 1...N)", says("{low} <= @ <= {high}")),
    Phrase("told_range", "[<two_of_them>] (in the range [of/from] <ends>|between <low:number> and <high:number>)", "X and Y coordinates, each in the range 1...9", _told_in_words),
    Phrase("two_of_them", "(<name> and <name> <word>|both [are] [integers]) [','] [each/both]", "both are"),
    Phrase("layout", f"<listed_line> {_EACH} <values> <words:~dash> ':' <names>", "* Lines 2..N: Two integers describing a path: A and B", lambda listed_line, values, words, names: [*listed_line, MoreValues(values[0].sort, values[0].count, names), *values[1:], Description(words)]),
]
# fmt: on
