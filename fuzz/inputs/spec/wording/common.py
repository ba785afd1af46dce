"""The phrases that every language shares: formulas, lists, and how phrases combine.

`reader` asks for these kinds:

    phrase        anything that says something. Its meaning is a list of facts
    aside         a description with no word to introduce it. It can only come after values
    filler        words that say nothing
    promise       a word that a description may not hide. Its meaning is a `Mention`'s evidence

A phrase is one of the following, and the languages' tables add to each:

    remark        a set sentence that adds little: "all values are integers"
    scope         which tests the next words are about: "for 30% of"
    layout        where values stand: "the next line contains two integers n and m"
    clause        a constraint with its subject: "n is even"
    predicate     one whose subject came earlier: "is even", "consisting of digits"
    description   what a value means: "— the number of cats"
"""

import re
from collections.abc import Callable
from dataclasses import replace

from fuzz.inputs.spec.wording.engine import Phrase
from fuzz.inputs.spec.wording.facts import (
    Constraint,
    Description,
    Facts,
    MoreValues,
    RowKind,
    Subject,
    about,
    guarded,
    letters_between,
    over,
)
from fuzz.inputs.spec.wording.tokens import Token

# The comma in 1 <= a <= n, a != b. One within brackets or braces ends nothing.
_BEFORE_AN_EQUATION = re.compile(
    r"((?:<=? [^<>=\n]+ <=?|!=) (?:[^<>=,({\n]|\{[^{}]*\}|\([^()]*\))+), "
    r"(?=(?:[^<>=,({\n]|\{[^{}]*\}|\([^()]*\))+ !?= )"
)


# The commas in 0 <= x_i <= k, a_i < c_i, b_i < d_i. A list of names does not mix such items and k.
_BEFORE_A_PAIR = re.compile(r"(<= [A-Za-z]|\w_i < \w_i), (?=\w_i <=? \w_i(?:$|,))")


# No number starts with 0 and goes on, so 10, 0000 and 1 0^6 are one number each.
_GAP_IN_A_NUMBER = re.compile(r"(?<=\d),? (?=0[\d^])")


def says(*texts: str) -> Callable[..., Facts]:
    """A meaning: these constraints, with the phrase's slots filled in, as in "@ <= {formula}"."""
    return lambda **slots: [Constraint(text.format(**slots)) for text in texts]


def described(words: list[Token]) -> Facts:
    """A meaning: the slot `words` only describes something."""
    return [Description(words)]


def nothing() -> Facts:
    """A meaning: the phrase adds no fact."""
    return []


def listed(first: str, rest: Subject = ()) -> Subject:
    """A meaning: the slot `first`, and then the items of the slot `rest`."""
    return (first, *rest)


def joined(first: Facts, rest: Facts = ()) -> Facts:
    """A meaning: the facts of the slots `first` and `rest`."""
    return [*first, *rest]


def among(choices: Subject) -> Facts:
    """A meaning: the subject is one of the `choices`."""
    return [Constraint(f"@ in {{{', '.join(choices)}}}")]


def of_length(amount: Facts) -> Facts:
    """A meaning: the constraints of the slot `amount` hold for the subject's length."""
    return [
        replace(fact, text=fact.text.replace("@", "|@|"))
        for fact in amount
        if isinstance(fact, Constraint)
    ]


def form_of_row(quoted: str) -> Facts | None:
    """A meaning: the slot `quoted` is one kind of row, as "1 l r" is."""
    key, *names = quoted.split() or [""]
    if not all(re.fullmatch(r"[A-Za-z]+(_\{?\w\}?|\d)?", name) for name in names):
        return None
    return [RowKind(key), *([MoreValues(names=tuple(names))] if names else [])]


def _letters(text: str) -> str | None:
    """The letters of a token in a list of letters: x, 0, a-z, 01 or {0, 1}."""
    if run := re.fullmatch(r"(\w) ?[-~] ?(\w)", text):
        return letters_between(run[1], run[2])
    if re.fullmatch(r"\{ ?('.'|\w)(, ?('.'|\w))*\}", text):
        return "".join(item[len(item) // 2] for item in re.findall(r"'.'|\w", text))
    return text if len(text) == 1 or text in ("01", "012") else None


def _quoted_letters(quoted: str) -> str | None:
    if " " in quoted:
        return None
    return _letters(quoted) or (None if quoted.isalpha() and quoted.islower() else quoted)


def _name(expression: str) -> str | None:
    """A formula that is only names with spaces between them, as in $n m$."""
    return expression if re.fullmatch(r"[A-Za-z]\S*( [A-Za-z]\S*)+", expression) else None


def _ordered(chain: str) -> Subject | None:
    """The array of a chain such as a_1 < a_2 < ... < a_n, and then the chain itself."""
    found = re.fullmatch(r"([A-Za-z]+)_\{?(\d)\}? .*\.\.\. [<>=]+ \1_\{?([^{}<>]+)\}?", chain)
    return ("{0}_{{{1}}}, ..., {0}_{{{2}}}".format(*found.groups()), chain) if found else None


def _bounded_names(names: Subject, chain: str) -> Facts | None:
    """Names are values of the input where their bounds follow, whatever words come before."""
    is_bounded = names[0] in re.split(r"[ ,]+", chain)
    return [MoreValues(names=names), Constraint(chain)] if is_bounded and len(names) > 1 else None


def _separate_chains(chain: str) -> Facts:
    """A comma after a bound's number starts another chain, which may be read though this is not."""
    if found := re.fullmatch(r"(\d <=) (\S+) != (\S+) (<= \w+)", chain):  # 1 <= u != v <= n
        low, one, other, high = found.groups()
        return [Constraint(f"{low} {one}, {other} {high}"), Constraint(f"{one} != {other}")]
    chain = _GAP_IN_A_NUMBER.sub("", chain)
    parts = re.sub(r"([<>=] -?\d[-\d^*{} +]*), (?=[^<>=]*[<>=])", r"\1\n", chain)
    parts = re.sub(r"([<>=] [^<>=,(\n]+), (?![^{]*\})(?=-?\d[\d^{}.]* <)", r"\1\n", parts)
    parts = re.sub(r"^(\|\w+\| <=? \w+), (?=\|\w+\| <=? \w+$)", r"\1\n", parts)
    parts = _BEFORE_A_PAIR.sub(r"\1\n", parts)
    parts = _BEFORE_AN_EQUATION.sub(r"\1\n", parts)
    return [Constraint(part) for part in parts.split("\n")]


def _range_of_run(index: str, first: str, last: str) -> Subject:
    return (f"{first} <= {index} <= {last}",)


def _ends(text: str) -> tuple[str, str] | None:
    """The first and last of [1, n] or of (1, 2, ..., n)."""
    items = [item.strip() for item in text[1:-1].split(",")]
    is_range = "..." in items or (text[0] + text[-1] == "[]" and len(items) == 2)
    return (items[0], items[-1]) if is_range else None


def _within(interval: str) -> Facts | None:
    low, *others, high = interval[1:-1].split(",")
    relation = "<=" if interval.endswith("]") else "<"
    return None if others else [Constraint(f"{low.strip()} <= @ {relation} {high.strip()}")]


# fmt: off
PHRASES = [
    Phrase("phrase", "<remark>", "all values are integers", "{remark}"),
    Phrase("phrase", "<scope>", "subtask 1", "{scope}"),
    Phrase("phrase", "<layout>", "the first line contains n", "{layout}"),
    Phrase("phrase", "<clause>", "n is even", "{clause}"),
    Phrase("phrase", "<predicate>", "is even", "{predicate}"),
    Phrase("phrase", "<description>", "— the number of cats", "{description}"),
    Phrase("filler", "','|';'|':'|'('|')'|'.'|'~' &<bracket>", "("),

    # Formulas. Their meaning is their text in the strict notation.
    Phrase("formula", "<x:name>|<x:number>|<x:expression>", "2n - 1", "{x}"),
    Phrase("term", "<x:formula>|<x:run>|<x:tuple>|<x:literal>", "(x_i, y_i)", "{x}"),
    Phrase("term", "'...'", "...", "..."),
    Phrase("literal", "<quoted>", "'#'", lambda quoted: None if " " in quoted else f'"{quoted}"' if "'" in quoted else f"'{quoted}'"),
    Phrase("terms", "<term> ',' <terms>", "n, m", "{term}, {terms}"),
    Phrase("terms", "<term>", "n", "{term}"),
    Phrase("chain", "<terms> <relation> <chain_end>", "1 <= n, m <= 9", "{terms} {relation} {chain_end}"),
    Phrase("chain_end", "<x:chain>|<x:term>|<x:terms> (<end>|&<zh_also>)", "n, m", "{x}"),
    Phrase("chain", "<term> in <set>", "x in {1, 2}", "{term} in {set}"),
    Phrase("clause", "<name> in '{' <alphabet> '}'", "s_i in {0, 1, ?}", lambda name, alphabet: about((name,), among(tuple(f"'{letter}'" for letter in alphabet)))),
    Phrase("clause", "<name> <relation> \\pm <number>", r"$a_i = \pm 1$", lambda name, relation, number: about((name,), among((f"-{number}", number))) if relation == "=" else None),
    Phrase("clause", "<chain>", "1 <= n <= 9", _separate_chains),
    Phrase("predicate", "in <set>", "in {1, 2}", says("@ in {set}")),
    Phrase("predicate", "in <interval>", "in [1, n]", _within),
    Phrase("clause", "<name> is <word:name>", r"$p \in \mathbb{P}$", lambda name, word: about((name,), [Constraint("@ is prime")]) if word == "prime" else None),
    Phrase("clause", "<divisor:formula> '|' <name> &<and_or_end>", "2 | n", lambda divisor, name: [Constraint(f"{name} is a multiple of {divisor}")] if divisor.isdigit() else None),
    Phrase("within", "<interval>", "[1, n)", _within),
    Phrase("ends", "<text:interval>|<text:tuple>|<text:set>", "(1, 2, ..., n)", _ends),
    Phrase("ends", "<first:formula> [',' <number>] [',' <number>] [','] '...' [','] <last:formula>", "1, 2, ..., n", lambda first, last: (first, last)),
    Phrase("ends", "<first:formula> '~' <last:formula>", "1 ~ n", lambda first, last: (first, last)),

    # Lists. Their meaning is a tuple of texts.
    Phrase("and", "',' [and]|and|和|与|及|以及", "and"),
    Phrase("or", "',' [or]|or|或 [者]", "or"),
    Phrase("zh_also", "且/并且", "且"),
    Phrase("and_or_end", "<and>|且|<end>", "and"),
    Phrase("names", "(<first:name>|<first:run>) [[<and>] <rest:names> !<relation>]", "n, m and k", listed),
    Phrase("names", "<expression>", "$n m$", lambda expression: _name(expression) and tuple(expression.split())),
    Phrase("ordered_run", "<chain>", "a_1 < a_2 < ... < a_n", _ordered),
    Phrase("formulas", "(<first:formula>|<first:run>|<first:tuple>) [<and> <rest:formulas>]", "n and 2m", listed),
    Phrase("choices", "(<first:formula>|<first:literal>) [<or> <rest:choices>]", "1, 2 or 3", listed),
    Phrase("subject", "<formulas>", "a_i and b_i", "{formulas}"),
    Phrase("clause", "<subject> !<preposition> <predicate>", "n and m are even", lambda subject, predicate: about(subject, predicate)),

    # Conditions. Their meaning is a tuple of comparisons.
    Phrase("guards", "<first:guard> [(and|且|';') <rest:guards>]", "i < j and j < n", listed),
    Phrase("guard", "<term> <relation> <guard_end>", "1 <= i < n", "{term} {relation} {guard_end}"),
    Phrase("guard", "<term> in <set>", "t in {1, 2}", "{term} in {set}"),
    Phrase("guard", "<name> in <within>", "i in [1, n]", lambda name, within: within[0].text.replace("@", name)),
    Phrase("guard_end", "<x:guard>|<x:term>", "n", "{x}"),
    Phrase("guard_end", "<one:name> ',' <other:name> <relation> <term>", "i, j <= n", lambda one, other, relation, term: f"{one}, {other} {relation} {term}" if one + other in "ijk" else None),
    Phrase("guards", "<index:name> <relation> <first:number> [',' <number>] [','] '...' [','] <last:formula>", "i = 1, 2, ..., n", _range_of_run),
    Phrase("conditional", "<guards> implies <clause>", "t = 1 implies x = 0", lambda guards, clause: guarded(clause, guards)),
    Phrase("phrase", "<conditional>", "if t = 1, then x = 0", "{conditional}"),

    # Alphabets. Their meaning is a text with each letter.
    Phrase("letter", "(<text:name>|<text:number>|<text:expression>|<text:set>) !<relation>", "a-z", _letters),
    Phrase("letter", "<quoted>", "'#'", _quoted_letters),
    Phrase("letter", "<one:quoted> &<quoted> <letter>", "'a' 'b'", lambda one, letter: one + letter if len(one) == 1 else None),
    Phrase("letter", "<first:letter_end> ('-'|'~'|'...'|'—') <last:letter_end>", "'a'-'z'", letters_between),
    Phrase("letter", "<sign>", "#", "{sign}"),
    *(Phrase("sign", f"'{sign}' &<after_sign>", f"{sign} and", sign) for sign in "#.*?+-@"),
    Phrase("letter", "'(' <and> ')'", "( and )", "()"),
    Phrase("letter", "<one:relation> <and> <other:relation>", "< and >", lambda one, other: one + other if len(one + other) == 2 else None),
    Phrase("after_sign", "<end>|<and>|<or>|'}'", "or"),
    Phrase("letter_end", "<x:quoted>|<x:name>|<x:number>", "'a'", "{x}"),
    Phrase("over", "<alphabet>", "digits", lambda alphabet: [over(alphabet)]),

    Phrase("bounded_names", "<names> '(' <chain>", "u, v (1 <= u, v <= n", _bounded_names),
    Phrase("layout", "<bounded_names>", "u, v (1 <= u, v <= n", "{bounded_names}"),

    # Where a description ends.
    Phrase("stop", "<bounded_names>", "u, v (1 <= u, v <= n"),
    Phrase("stop", "['('] <chain>|';'", "(1 <= n"),
    Phrase("stop", "<and> <names> '(' <chain>", "and m (1 <= m"),
]
# fmt: on
