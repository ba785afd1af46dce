"""The English phrases on many items at once: that they differ, and how often something comes.

Their subjects are free words, such as "the goats' ages". `statements.english_nouns` finds the
values that those stand for. `engine` explains the patterns, and `common` the kinds.
"""

import re

from fuzz.inputs.spec.wording.common import joined, listed
from fuzz.inputs.spec.wording.engine import Phrase
from fuzz.inputs.spec.wording.english_words import EDGES, LETTERS, QUERIES, THINGS, Meant
from fuzz.inputs.spec.wording.facts import (
    GRID,
    ROW,
    STRING,
    STRINGS,
    VALUES,
    Constraint,
    Differ,
    Facts,
    GraphIs,
    Subject,
    about,
    called,
)
from fuzz.inputs.spec.wording.tokens import Token, TokenKind

_PREPOSITION = re.compile(r" (?:of|in|on|at|from|for|among|within|inside) ")
# These words pick out some of the items, or compare each with only some others.
_NARROWING = re.compile(
    r"\b(?:even|odd|positive|negative|non\w*|adjacent|consecutive|neighbou?ring|remaining|same"
    r"|columns?|after|before|during|first|last|letters?|characters?|symbols?|digits?|sums?"
    # These are worked out from the values, and are not themselves in the input.
    r"|distances|differences|products|answers|results|areas|angles|degrees|ratios|averages"
    r"|sub\w+|prefixes|suffixes|rows|components|totals)\b"
)
_IN_EACH_ROW = re.compile(r"\b(?:each|every|single|one|a) (?!single|test|case|input)\w+$")
_ENDS = re.compile(r"end(?:point)?s?|borders?|bounds?|boundaries")
_LINKS = re.compile(f"{EDGES.replace('/', '|')}|friendships?|routes?|paths?|unordered")
_BOUND = re.compile("[<>]|decimals|an integer")
# Words in a subject. A longer one is more likely a clause of its own.
_MOST_WORDS = 8
_ONCE = "(at most|no/not more than|only) once"
_TWICE = "(twice|more than once|multiple/several times)"
_COMES = "([will] appears?/occurs?|(is/are|will be) given/listed/mentioned/repeated/present)"
_PLACE = "[in [the/this] input/list [of <word>]|in (a/one/each/the) <case>|in the <word> list]"
_SAME = "(equal/identical|the same)"
_TEXT_NOUNS = "strings?/grid/matrix/map/maze/field/board/table/sequence/line"


def _differ(items: list[Token]) -> Facts | None:
    """That no two of these items are equal, or None if the words may say more than which."""
    text = " ".join(token.text for token in items if token.kind is TokenKind.WORD)
    head = _PREPOSITION.split(f" {text}".removeprefix(" of"))[0].split()
    has_values = any(token.kind in (TokenKind.QUOTED, TokenKind.RUN) for token in items)
    if not head or len(items) > _MOST_WORDS or has_values or _NARROWING.search(text):
        return None
    if not re.fullmatch("[a-z]{3,}", head[-1]) or not text.isascii():
        return None
    if "ordered" not in head and (_LINKS.fullmatch(head[-1]) or "unordered" in head):
        return [GraphIs(("unrepeated",))]
    if items[-1].kind is TokenKind.TUPLE:  # as in "no ordered pair (u, v) comes twice"
        return [Differ((items[-1].text,))]
    if _ENDS.fullmatch(head[-1]):
        return [Differ((VALUES,))]
    meant = Meant.ITEMS_OF_A_ROW if _IN_EACH_ROW.search(text) else Meant.ITEMS
    return [Differ((called(meant + head[-1]),))]


def _each_of(items: list[Token], predicate: Facts) -> Facts | None:
    """A bound on the values that these words stand for."""
    differ = next(iter(_differ(items) or ()), None)
    texts = [fact.text for fact in predicate if isinstance(fact, Constraint)]
    are_bounds = len(texts) == len(predicate) and all(_BOUND.search(x) for x in texts)
    has_names = any(token.kind is not TokenKind.WORD for token in items)
    if not isinstance(differ, Differ) or not are_bounds or has_names:
        return None
    return about(
        tuple(x.replace(Meant.ITEMS, Meant.NAMED_ITEMS) for x in differ.subject), predicate
    )


def _come_once(items: list[Token]) -> Facts | None:
    """A pair of things that is listed only once may not come in the other order either."""
    words = [token.text for token in items]
    is_unordered = "pair" in words and "ordered" not in words and "of" in words
    return [GraphIs(("unrepeated",))] if is_unordered and _differ(items) else _differ(items)


def _each_once(ends: Subject, formulas: Subject = ()) -> Facts:
    """The count of the values is left to their own bounds, as several arrays may share them."""
    subject = formulas or (VALUES,)
    stems = tuple(dict.fromkeys(each.partition("_")[0] for each in subject))
    return [Constraint(f"{ends[0]} <= @ <= {ends[1]}", subject), Differ(stems)]


def _count_of_kinds(how_many: str, kinds: Subject, is_by_order: bool = False) -> Facts:
    members = " or ".join(f"'{kind}'" for kind in kinds)
    meant = Meant.KINDS_FROM_ONE if is_by_order else Meant.KINDS
    return [Constraint(f"@ has {how_many} {members}", (called(meant),))]


def _count_of_letter(how_many: str, letter: str) -> Facts | None:
    whole = re.sub(r"(?<=exactly )(.*/.*)", r"floor(\1)", how_many)  # as in n / 2
    return [Constraint(f"@ has {whole} '{letter}'")] if len(letter) == 1 else None


def _count_of_value(how_many: str, size: str, name: str = VALUES) -> Facts | None:
    is_number = re.fullmatch(r"-?\d+", size)
    array = name.removesuffix("_i")
    return [Constraint(f"@ has {how_many} '{size}'", (array,))] if is_number else None


def _neighbours_differ(names: Subject = ()) -> Facts:
    return [Constraint("@_i != @_{i+1}", names or (STRING,))]


def _end_letters(places: Subject, letter: str, subject: Subject = (STRING,)) -> Facts | None:
    return (
        [Constraint(f"@_{at} = '{letter}'", subject) for at in places] if not letter[1:] else None
    )


# fmt: off
_DISTINCT = [
    Phrase("items", "<tokens:~end_of_items>", "ages of the goats", "{tokens}"),
    Phrase("end_of_items", "forms?/makes?/represents?/describes?/constitutes?/is/are/will/do/does/doesn't/don't/appears?/occurs?/has/have/shares?/coincides?/may/can/that/which/who/with/and/or/not/no/except/other/but/if/such/than/guaranteed|','|'('|')'|';'|':'|'—'|<relation>", "are"),
    Phrase("clause", "(all/the/these|all [of] the/these|&<plural_noun>) [given] <items> [(are|will be) guaranteed to be distinct/different/unique|<are_distinct>] &<after_distinct>", "all the goats' ages are distinct", lambda items, are_distinct=None: None if are_distinct is None else _differ(items)),
    Phrase("after_distinct", "<end>|<and>|'('|in/within <words>", "and"),
    Phrase("clause", "(each/every/all [the]|the &<plural_noun>) <items> <predicate> <end>", "each age is between 1 and 9", _each_of),
    Phrase("clause", "<start> &<bare_plural> <items> <predicate> <end>", "goat ages are integers from 1 to 9", _each_of),
    Phrase("bare_plural", "[<word>] <plural_noun> are", "goat ages are"),
    Phrase("clause", "each/every <items> is unique", "each goat's age is unique", _differ),
    Phrase("clause", f"(no <items> {_COMES} {_PLACE} {_TWICE}|each/every <items> {_COMES} {_PLACE} {_ONCE}) {_PLACE}", "no blue cell is listed twice", _come_once),
    Phrase("clause", f"no two <items> (coincide|are {_SAME})|there are no (two {_SAME}|duplicate/repeated) <items> <end>", "no two names coincide", _differ),
    Phrase("clause", "(no two <word> [<word>] have/share|there are no two <word> (with/having|that/which have/share)) the same <items> <end>", "no two goats have the same age", _differ),
    Phrase("clause", "[all] [the] <plural_noun> [always] have [pairwise] distinct/different <items> <end>", "all goats have different ages", _differ),
    Phrase("clause", "(no two <word> [<word>] have/share|there are no two <word> (with/having|that/which have/share)) the same <word> [<word>] and [the same] [<word>] <word> (simultaneously|at the same time)", "no two goats have the same age and weight simultaneously", lambda: [Differ((ROW,))]),
    Phrase("clause", "no <items> is occupied by (two [or more]|more than one|several) <word> [<word>] <end>", "no cell is occupied by two goats", _differ),
    Phrase("clause", "[the] [two] strings are distinct/different", "the strings are different", lambda: [Differ((STRINGS,))]),
    Phrase("subject", f"[all] [of] [the/these] <formula> {THINGS} <formulas>|all {THINGS} among <formulas>", "the 2n integers a_i and b_i", "{formulas}"),
    Phrase("clause", f"each/every integer/number/value [from] <span> {_COMES} exactly once [in the input|[','] [either] (in/among) <formulas:alternatives>]", "each number between 1 and 2n appears exactly once", lambda span, **slots: _each_once(span, **slots)),
    Phrase("span", "<ends>", "1 to n", "{ends}"),
    Phrase("span", "between <first:formula> and <last:formula> [inclusive]", "between 1 and n", lambda first, last: (first, last)),
    Phrase("alternatives", "(<first:name>|<first:run>) [(<and>|<or>) <rest:alternatives>]", "a or b", listed),
    Phrase("clause", f"(no two adjacent/consecutive/neighboring/neighbouring {LETTERS} [of/in <names>] are {_SAME}|there are no two (adjacent/consecutive equal|equal adjacent/consecutive) {LETTERS} [in <names>])", "no two adjacent letters are equal", _neighbours_differ),
]

_COUNTS = [
    Phrase("how_many", "(no/not more/greater than|up to) <size>", "no more than 3", "at most {size}"),
    Phrase("there_is", "there [always] (is/are/exists?|will be) [always]", "there will be"),
    Phrase("kinds", "(<first:number>|<first:quoted>) [<or> <rest:kinds>]", "2 or 3", listed),
    Phrase("kinds_by_order", "<first:kind_by_order> [<or> [the] <rest:kinds_by_order>]", "second or third", listed),
    Phrase("kind_by_order", "<nth>", "2-nd", lambda nth: nth if nth.isdigit() else None),
    *(Phrase("kind_by_order", word, word, str(number)) for number, word in enumerate(("first", "second", "third", "fourth", "fifth"), 1)),
    Phrase("count_of_kinds", f"<how_many> [of the] ({QUERIES} (of/with/having/has/is/are) [of] [the] type <kinds>|type <kinds> {QUERIES})", "at least one query of type 2", _count_of_kinds),
    Phrase("count_of_kinds", f"<how_many> [of the] ({QUERIES} [is/are] of [the] <kinds_by_order> type/kind|<kinds_by_order> type {QUERIES})", "at least one query of the second type", lambda how_many, kinds_by_order: _count_of_kinds(how_many, kinds_by_order, is_by_order=True)),
    Phrase("count_of_kinds", f"<how_many> (<first:quoted> {QUERIES}|{QUERIES} <first:quoted>)", "at least one '?' query", lambda how_many, first: _count_of_kinds(how_many, (first.split()[0],)) if first.strip() else None),
    Phrase("clause", f"[<there_is>|the input/test contains/has] <count_of_kinds> [exists] [in the input/test|in (each/every) <case>|among {QUERIES}]", "there is at least one query of type 2", "{count_of_kinds}"),

    Phrase("count_of_letter", f"<how_many> [wildcard] [{LETTERS}|digits?|occurrences? of] <letter:counted_letter> [<plural>] [{LETTERS}]", "at least one letter 'a'", _count_of_letter),
    Phrase("counted_letter", "<quoted>", "'a'", "{quoted}"),
    Phrase("counted_letter", "!<name> !<expression> <letter>", "asterisks", "{letter}"),
    Phrase("counts_of_letters", "<first:count_of_letter> [<and> <rest:counts_of_letters>]", "at least one 'a' and at most two 'b'", joined),
    Phrase("counts_of_letters", "exactly <size> <one:counted_letter> and <again:size> <other:counted_letter>", "exactly k zeros and k ones", lambda size, one, again, other: [*(_count_of_letter(f"exactly {size}", one) or ()), *(_count_of_letter(f"exactly {again}", other) or ())] if len(one + other) == 2 else None),
    Phrase("a_text", f"(the/this) [given/input/initial/whole] {_TEXT_NOUNS} [description]", "the given grid", lambda: (GRID,)),
    Phrase("a_text", "[the] [string] <name>", "the string s", lambda name: (name,)),
    Phrase("clause", "<a_text> (contains/has|will contain/have) <counts_of_letters>", "the map contains at least one 'X'", lambda a_text, counts_of_letters: about(a_text, counts_of_letters)),
    Phrase("clause", "<there_is> <counts_of_letters> (in/on) <a_text>", "there are exactly two asterisks on the field", lambda a_text, counts_of_letters: about(a_text, counts_of_letters)),
    Phrase("clause", f"[the] [{LETTERS}] <letter:quoted> appears/occurs [in <a_text>] exactly once [in <a_text>]", "the letter 'S' appears in the grid exactly once", lambda letter, a_text=(GRID,): about(a_text, _count_of_letter("exactly 1", letter) or ()) or None),
    Phrase("clause", f"the number of [{LETTERS}] <letter:counted_letter> in <a_text> <upper_bound> <size>", "the number of question marks in s is at most 9", lambda letter, a_text, size: about(a_text, _count_of_letter(f"at most {size}", letter) or ()) or None),
    Phrase("clause", f"<how_many> [of the/these] [{THINGS}] [<name>] (is/are [equal to]|equals [to]) <size> <end>", "exactly one of these integers is 0", _count_of_value),

    Phrase("end_places", "first", "first", lambda: ("1",)),
    Phrase("end_places", "last", "last", lambda: ("{|@|}",)),
    Phrase("end_places", "first and [the] last", "first and last", lambda: ("1", "{|@|}")),
    Phrase("clause", f"the <places:end_places> {LETTERS} (of/in) <subject> (is/are) [both] [equal to] <letter:quoted>", "the first and last letters of s are 'a'", _end_letters),
]

# A whole sentence that counts things which only the legend has a value for. See `counted_things`.
_THINGS = [
    Phrase("counted_things", "[<lead_in>] <things> [<in_each_case>] <end>", "it is guaranteed that there is at least one red cell", "{things}"),
    Phrase("lead_in", "(<filler>|<in_each_case>) [<lead_in>]", "also, in each test case"),
    Phrase("in_each_case", "[','] (in/for) each/every <case>", "in every test case"),
    Phrase("things", "[<there_is>|the [given] <holder> contains/has] <how_many> <words:~end_of_things> [<in_holder>] [and [that] <rest:things>]", "at least one cell contains a goat", lambda how_many, words, rest=(): [(how_many, words), *rest]),
    Phrase("end_of_things", "and/or/not/no/non/each/every/all/but/such/with/without/if/between/adjacent/after/before|','|'('|<relation>|<in_holder>|<in_each_case>", "and"),
    Phrase("in_holder", "(in/on) the [given/initial/whole] <word> &<after_holder>", "in the grid"),
    Phrase("after_holder", "<end>|and", "and"),
    Phrase("holder", f"{_TEXT_NOUNS}/array/tree/input/strip", "grid"),
]
# fmt: on

PHRASES = [*_DISTINCT, *_COUNTS, *_THINGS]
