"""The English phrases that say where values stand, and how many there are.

`engine` explains the patterns, and `common` the kinds.
"""

import re
import string
from collections.abc import Sequence
from dataclasses import replace

from fuzz.inputs.spec.wording.common import (
    among,
    form_of_row,
    joined,
    nothing,
    says,
)
from fuzz.inputs.spec.wording.engine import Phrase
from fuzz.inputs.spec.wording.english_words import DESCRIBED, EXPLAINS, LETTERS, QUERIES, THINGS
from fuzz.inputs.spec.wording.facts import (
    CASE,
    NEVER,
    ROW,
    Constraint,
    CountsCases,
    Description,
    Differ,
    EachRow,
    Facts,
    Line,
    Mention,
    MoreValues,
    RowKind,
    Rows,
    Sort,
    Subject,
    over,
)
from fuzz.inputs.spec.wording.tokens import Token, TokenKind

_NUMBERS = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
]

# Words that several patterns share.
_CONTAINS = f"(are contain|contains?/containing/contained/has/have/holds?/includes?/gives?/lists?/specifies/specify/provides|(consists?/consisting) [only] of|(starts?/begins?/starting) with|is/are [given]|is/are ({DESCRIBED}) by/as)"


def _values(noun: Sort, count: str = "", adjectives: Facts = (), names: Subject = ()) -> Facts:
    return [MoreValues(noun, count, names), *adjectives]


def _letters(count: str, letter_class: str, names: Subject = (), adjectives: Facts = ()) -> Facts:
    return [MoreValues(Sort.CHARACTER, count, names), over(letter_class), *adjectives]


def _digits(formula: str, names: Subject = ()) -> Facts:
    return [
        MoreValues(Sort.STRING, "1", names),
        over(string.digits),
        Constraint(f"|@| = {formula}"),
    ]


def _line(ordinal: str = "", unit: str = "", word: str = "") -> Facts:
    """Any other word for what is repeated, as in "for each game", counts as a query."""
    return [Line("query" if word else unit, is_first=ordinal == "1")]


def _rows(count: str, unit: str = "") -> Facts:
    return [Line(unit)] if count == "1" else [Rows(count, unit)]


def _kind_with_values(key: str, values: Facts, words: Sequence[Token] = ()) -> Facts | None:
    """The words between the condition and the values may only say that those come next."""
    is_plain = all(word.kind in (TokenKind.WORD, TokenKind.NTH) for word in words)
    return [RowKind(key), Description(words), *values] if is_plain else None


def _one_on_each_line(named_values: Facts) -> Facts | None:
    """Two strings on two lines."""
    values, *claims = named_values
    assert isinstance(values, MoreValues)
    is_pair = len(values.names) == 2 and values.sort is Sort.STRING
    return [Rows("2"), replace(values, one_per_row=True), *claims] if is_pair else None


# fmt: off
_NUMBER_WORDS = [
    *(Phrase("count", word, word, str(number)) for number, word in enumerate(_NUMBERS)),
    Phrase("count", "a/an/the [single/only]|[one] single|(only/just/exactly) (one|a single)", "a single", "1"),
    Phrase("count", "[a] (pairs?/couple) of", "a pair of", "2"),
    Phrase("count", "a triple of", "a triple of", "3"),
    Phrase("count", "[exactly/the] <formula>", "exactly n - 1", "{formula}"),
    *(Phrase("count", f"exactly/the/only {word}", f"the {word}", str(number)) for number, word in enumerate(_NUMBERS[2:7], 2)),
    Phrase("size", "<formula>", "n", "{formula}"),
    *(Phrase("size", word, word, str(number)) for number, word in enumerate(_NUMBERS)),
    Phrase("ordinal", "first/fist/frist [and [the] only/single|'(' and [the] only ')']|only|single|one and only", "first and only", "1"),
    Phrase("ordinal", "second/third/fourth/fifth/sixth/seventh/next/following/last/final/subsequent [and [the] last/final]", "next", "later"),
    Phrase("ordinal", "<nth>", "2-nd", lambda nth: nth if nth.isdigit() else None),
]

_LAYOUT = [
    Phrase("case", "[input] (test cases?|testcases?|tests?|cases?|sets? of (input|test) data|data sets?|datasets?|input data sets?|test sets?|scenarios?/subcases?/subtests?)", "test case"),
    Phrase("unit", "<case>", "test case", CASE),
    Phrase("unit", "query/queries/requests?/operations?/blocks?/descriptions?/sets?/games?/groups?/events?/rounds?/pairs?|array &<word>", "query", "query"),
    Phrase("input", "[the] (input [data/file|test file]|standard input)", "the input"),
    Phrase("of_unit", "of/in/for [the] [description/input of/for] (each/every/a/the/one) [<nth>|of [the] [<formula>]] <unit> [description]", "of each test case", "{unit}"),
    Phrase("of_unit", "of/in [the] <unit>", "of test case", "{unit}"),
    Phrase("of_unit", "of/in/for (each [<word>]|[the/a] <word>) description|of each <word>", "of each match", "query"),
    Phrase("of_unit", "of/in <input>", "of the input"),
    Phrase("next", "[the] next/following/subsequent/last/final/remaining/first/other", "the next"),

    # Which line or lines
    Phrase("line", "[the] <ordinal> [',' last] [input] lines?/row/string [<unit:of_unit>]", "the first line of each test case", _line),
    Phrase("line", "(a/one/the [single/separate]|another|exactly one) line [<unit:of_unit>]", "a single line", _line),
    Phrase("line", "[the] <ordinal> (of them|one|of these lines) &<contains>|the <ordinal> &<contains>", "the second of them contains", _line),
    Phrase("line", "(for/in) [the description of] each/every [of the] (<unit>|<word>) [','] ([the/its] <ordinal>|there is a/one [single]) line", "for each test case, the first line", _line),
    Phrase("line", f"[the] [input/description of/for] (each/every/a/one|the <nth>) [of the [<formula>]] <unit> [description] [(is/are) ({DESCRIBED}) (by/with/as/in/on)|<contains>] [exactly/only] [a/one/the] [the] [single/separate/only/new] line [of input] [',' [which]|that|and]", "each test case consists of one line", lambda unit: [Line(unit, is_first=True)]),
    Phrase("line", f"[the] [input/description of/for] (each/every/one/a|the [<nth>]) [of the [<formula>]] <unit> [description] [(is/are) [({DESCRIBED}) (by/with/as)]]", "each test case is described by", lambda unit: [Line(unit, is_first=True)]),
    Phrase("line", "<input> [<contains> (a/one) [single] line [',' which|that]]", "the input consists of a single line", lambda: [Line()]),
    Phrase("line", "the same line", "the same line", nothing),
    Phrase("line", "<rows>", "the next n lines", "{rows}"),
    Phrase("line", "[the] (each/every|<nth>) ['(' <chain> ')'] [next] [one/line] of/in/from/among <rows>", "the i-th of the next n lines", "{rows}"),
    Phrase("line", "[the] (each/every|<nth>) [such/next/following] [one/lines?/row] [of (them|[the] these/those/such/the [next/following] [<formula>] lines/rows|these|which)]", "the i-th of them", lambda: [EachRow()]),
    Phrase("line", f"([the] (each/every|<nth>) !<unit> <word> [<name>]|[the] <word> <name>) is ({DESCRIBED}) (by/as/with/on/in) [its|a/one [single] line (that/which|',' which)]", "each road is described by", lambda: [EachRow()]),
    Phrase("line", "[next] comes a line [that/which]", "next comes a line that", _line),
    Phrase("line", "these/those [<formula>] lines|they|line <name>|this line", "these lines", lambda: [EachRow()]),
    Phrase("rows", "[<next>|the] <count:size> [next/following/subsequent/more/further|non empty] (lines?/rows [that follow|after that]|strings? &<each_of_which>) [<unit:of_unit>]", "the next n - 1 lines", _rows),
    Phrase("each_of_which", "',' each [of which/them] <contains>", ", each of which contains"),
    Phrase("contains", f"[each] [will/also/first] {_CONTAINS} [also]", "contains"),

    Phrase("layout", "[in/on/for|follows?|there are/is/follows?|you are given|[[this] is] followed by|following this/that is/are] <first:line> [follows?] [','] [each] [<contains>|with|there (is/are/follows?|will be) [given]|you are given|follows?] [':'|'—'|<what>] <rest:values> [each|(is/are) given/written|follows?]", "the first line contains two integers n and m", lambda first, rest: joined(first, rest)),
    Phrase("layout", "[in/on/for] <first:line> <contains> [the values? of] <rest:bare_names> [each]", "the first line contains n and m", lambda first, rest: joined(first, rest)),
    Phrase("layout", "<first:line> [each] <contains> the <rest:bare_names> [<word>] coordinates/values [of <words>]", "each line contains the x and y coordinates of a goat", lambda first, rest, words=[]: [*first, *rest, Description(words)] if rest[0].names[1:] else None),
    Phrase("layout", "[follows?|following this are|there are|this is followed by] <first:line> [follows?] [','] [each] describes?/describing <words:~in_terms_of> <in_terms_of> <rest:values>", "each line describes a goat in terms of integers x and y", lambda first, words, rest: [*first, *rest, Description(words)]),
    Phrase("in_terms_of", "[','] ((in terms of|using/with/as/by) &<named_values>|and <contains> &<count> &<values>)", "in terms of integers x and y"),
    Phrase("layout", "<first:line> !<contains> <word> <rest:named_values> &<bracket>", "the first line conatins an integer n (1 <= n", joined),
    Phrase("two_lines", "(the <ordinal> and [the] <ordinal>|[each of] <next> two) lines? [<of_unit>] [',' respectively ',']", "the second and third lines"),
    Phrase("layout", "<two_lines> <contains> <named_values> [respectively]", "the second and third lines contain strings s and t", _one_on_each_line),
    Phrase("layout", "<two_lines> <contains> <values>", "the second and third lines each contain a string", lambda values: [Rows("2"), *values] if values[0] == MoreValues(Sort.STRING, "1") else None),
    Phrase("layout", "[in/on] <first:line> <contains> <rest:named_after>", "the first line contains the number of cats n", lambda first, rest: joined(first, rest)),
    Phrase("layout", "<first:line> <contains> the <count:name> !<unit> !<noun> !<punctuation> &<plural_noun> <words>", "the next line contains the n scores of the goats", lambda first, count, words: [*first, MoreValues(count=count), Description(words)] if first == [Line()] else None),
    Phrase("layout", "[follows?|there (are/follow/is|will be)|come|you are given|[[this] is] followed by|following this/that (are|will be)|in/on/for|(each/every) [of the] <next>] <rows> [follows?]", "n lines follow", "{rows}"),
    Phrase("layout", f"[follows?|there are/follow|this is followed by|in/on] <line> [follows?] [','] [each] [will] ({EXPLAINS}|(contains?/containing/with) !<line_count> !<values> !<names> !<named_after>) <words>", "the next m lines describe the roads", lambda line, words: [*line, Description(words)]),
    Phrase("layout", f"[the] [description/input of/for] (each/every/one|the <nth>) <unit> [description] (<contains>|(is/are) ({DESCRIBED}) (by/with/in/on)) <count:line_count>", "each test case consists of two lines", lambda unit, count: [Line(unit, is_first=True) if count == "1" else Rows(count, unit)]),
    Phrase("line_count", "[exactly/only] <size> [consecutive] lines? [of input]", "exactly two lines", "{size}"),
    Phrase("line_count", "a [single] line", "a single line", "1"),
    Phrase("layout", "<first:line> <contains> a/the !<noun> <word> <rest:bare_names> &<bracket>", "the first line contains the age x (1 <= x", joined),
    Phrase("layout", "<first:line> <contains> the only/single <rest:bare_names> &<bracket>", "the first line contains the only t (1 <= t", joined),
    Phrase("layout", "<first:line> (is|<contains>|&<a_line>) a [single] string/line (containing|consisting of|with) <rest:named_values> &<bracket>", "the first line is a string containing an integer m (1 <= m", lambda first, rest: joined(first, rest) if rest[0].sort is Sort.INTEGER else None),
    Phrase("a_line", "a [single] string/line containing", "a string containing"),
    Phrase("layout", "<first:line> <contains> <count:size> [<adjectives>] <noun> of <names> &<bracket>", "the first line contains two integers of n and m (1 <= n", lambda first, count, noun, names, adjectives=(): [*first, *_values(noun, count, adjectives, names)]),
    Phrase("layout", "[then] two lines follow [','] each <contains> <count> <noun> describing the arrays <one:name> and <other:name>", "two lines follow, each containing n integers describing the arrays p and q", lambda count, noun, one, other: [Line(), MoreValues(noun, count, (one,)), Line(), MoreValues(noun, count, (other,))]),
    Phrase("layout", "<line> <contains> two lines [','] <contains> <named_values>", "each case consists of two lines, containing strings s and t", lambda line, named_values: (rows := _one_on_each_line(named_values)) and [*line, *rows]),
    Phrase("layout", "<start> it <contains> <rest:named_values> &<bracket>", "it contains two integers a and b (1 <= a", lambda rest: [EachRow(), *rest]),
    Phrase("layout", "there is/are [given] <rest:values> in/on <first:line> [':'|'—'] <named:bare_names>", "there are two numbers in the first line: n and k", lambda first, named: joined(first, named)),
    Phrase("layout", "<line> <contains> [the] <count:size> lines", "the input consists of four lines", lambda line, count: [Rows(count)] if line == [Line()] and count != "1" else None),
    Phrase("layout", "the <words:~is_name> is <name> &<bracket>", "the number in row i and column j is a_{i,j} (1 <= a_{i,j}", lambda words, name: [Description(words)] if "_" in name else None),
    Phrase("is_name", "is/are/contains?/consists?/has|<bracket>|<relation>", "is"),
    Phrase("layout", "<rest:values> <property> follows? (on/in) <first:line>", "a string s of length n follows on the second line", lambda first, rest, property: [*first, *rest, *property]),
    Phrase("layout", "<rest:values> (follows?|(is/are) given) (on/in) <first:line>", "a string s follows on the second line", joined),
    Phrase("layout", "<first:line> <contains> !<values> a/the <words:~dash> ('—'|':') <rest:values>", "the next line contains a map of the town — a string", lambda first, words, rest: [*first, *rest, Description(words)]),
    Phrase("layout", "<first:line> <contains> <count:formula> !<unit> !<noun> !<adjective> !<letter_class> !<and> !<punctuation> <word>", "the next line contains n bigrams", lambda first, count: [*first, MoreValues(count=count)]),
    Phrase("punctuation", "'('|'—'|'-'|':'|'~'|is/are/lines/rows/denoting/representing", "("),
    Phrase("dash", "'—'|':'|<bracket>", "—"),
    Phrase("layout", "[the] first integer/number (in/of/on) the line [is|','] [integer] <bare_names> &<bracket>", "the first number in the line is k (1 <= k", lambda bare_names: [EachRow(), *bare_names]),
    Phrase("layout", "[the] first integer/number (in/of/on) <first:line> [is|','] <bare_names> &<bracket>", "the first integer in each line is k (1 <= k", lambda first, bare_names: [*first, *bare_names]),
    Phrase("layout", "[<and>] the next/following/remaining <count:formula> <noun> &<explained>", "the next k numbers denote", _values),
    Phrase("explained", f"{EXPLAINS}|are the|'('", "denote"),
    Phrase("layout", "[the] next/following/remaining <named_values> &<bracket>", "the next k integers a_i (1 <= a_i", "{named_values}"),
    Phrase("layout", "[then] <values> follows?|(then|after that) [','] (follows?|there are|comes?) <values>", "then k integers follow", "{values}"),
    Phrase("layout", "([','] (followed [on/in the same line] by|and then|then|and|as well as)|',') (!<the> <values>|<values:named_values>)", "followed by k integers", "{values}"),
    Phrase("layout", "[<contains>|by] <named_values> &<bracket>", "by two integers u and v (1 <= u", "{named_values}"),
    Phrase("named_values", "<values>", "two integers u and v", lambda values: values if values[0].names else None),
    Phrase("layout", "[then] <named_values> '(' <chain> ')' follows?", "then k integers a_i (1 <= a_i) follow", lambda named_values, chain: [*named_values, Constraint(chain)]),
    Phrase("layout", "[then] <named_values> &<bracket>", "then k integers a_i (1 <= a_i", "{named_values}"),
    Phrase("layout", "if <name> <relation> (<key:number>|<key:quoted>) [','] [then] (it is followed by|it's followed by|the next|there (will be|is/are)|follows?|[the/this] [rest of the] [<nth>] (line/query/it) [also] <contains>|then|&<count>) [then] <values> [in the line|follows?|is/are following]", "if t = 1, it is followed by two integers l and r", lambda key, values: [RowKind(key), *values]),
    Phrase("layout", "<key:if_kind> [','] [then] [<words:~values_of_kind>] <values:values_of_kind> [in the/this line] [follows?|is/are following/given]", "if t is 2, the rest of the line has an integer x", _kind_with_values),
    Phrase("if_kind", "if <name> (is [equal to]|equals|<equals>) (<key:number>|<key:quoted>) !<or_other>", "if t is 2", "{key}"),
    Phrase("or_other", "or", "or"),
    Phrase("equals", "<relation>", "=", lambda relation: "" if relation == "=" else None),
    Phrase("values_of_kind", "<count> [<adjectives>] <noun> (in the/this line|follows?) [':'] <names>", "two integers in the line: l and r", _values),
    Phrase("values_of_kind", "<named_values>", "two integers l and r", "{named_values}"),
    Phrase("layout", "[if <name> <relation> <number> [',']] (this/the) line is skipped/empty/omitted/absent", "if k = 0, this line is empty", nothing),
    Phrase("layout", "(<and>|followed by) <bare_names> &<after_names>", "and m (", "{bare_names}"),
    Phrase("layout", "([','] and|followed by) <named_after>", "and the number of dogs m", lambda named_after: named_after if named_after[0].names else None),
    Phrase("layout", "(':'|'—'|'-') <bare_names> &<after_names>", ": x and y (", "{bare_names}"),
    Phrase("layout", "<start> [<word> &<quoted>] <row_kind>", '"1 l r"', "{row_kind}"),
    Phrase("layout", "<start> (<key:number>|<key:quoted>) ('—'|':') <words>", "3 — print the sum", lambda key, words: None if " " in key else [RowKind(key), Description(words)]),
    Phrase("layout", f"<start> <quoted> ({EXPLAINS}) <words>", '"+ x" describes a new goat', lambda quoted, words: (kind := " " in quoted and form_of_row(quoted)) and [*kind, Description(words)] or None),
    Phrase("layout", "<start> <key:quoted> <bare_names> <closing_quote> &<after_names>", "`add` $x$\" (", lambda key, bare_names: [RowKind(key), *bare_names]),
    Phrase("closing_quote", "<word>", '"', lambda word: "" if word in '"”»' else None),
    Phrase("layout", f"(<kind:row_kind>|<kind:bare_kind>) ['(' <bounds:clauses> ')'] [','] for [the] [{QUERIES} of] [the] (type <number>|<ordinal> type)", "$1 x$ (1 <= x <= 9) for queries of the first type", lambda kind, bounds=(): [*kind, *bounds]),
    Phrase("bare_kind", "<expression>", "$1 x$", lambda expression: form_of_row(expression) if re.match(r"\d ", expression) else None),
    Phrase("layout", "(is/are) (given/described/written) (in the form/format|as) [':'] <row_kind>|(has/have) the form/format [':'] <row_kind>|(is/are described/given as either|[','] or) &<quoted> <row_kind>", 'is given in the format "+ x"', "{row_kind}"),
    Phrase("row_kind", "<quoted> &<after_names>", '"1 l r" (', form_of_row),
    Phrase("row_kind", "<expression> &<after_names>", "$1 l r$ (", lambda expression: form_of_row(expression) if re.match(r"\d ", expression) else None),
    Phrase("row_kind", "<key:number> &<dash_or_colon>", "3 — wait", lambda key: [RowKind(key)]),
    Phrase("dash_or_colon", "'—'|':'", "—"),
    Phrase("row_kind", "(<key:number>|<key:quoted>) <bare_names> &<after_names>", "$1$ $l$ $r$ (", lambda key, bare_names: [RowKind(key), *bare_names]),
    Phrase("what", "[a/the] description of [a/the/one] <word> ('—'|':')|a/the <word> (':'|as)", "the time as"),
    Phrase("after_names", "'('|'—'|'-'|':'|<end>", "("),
    Phrase("comma_and_bound", "',' <number> <relation>", ", 1 <="),
    Phrase("spaced", "[','] [also] separated by [a] [single] spaces?", ", separated by single spaces"),
    Phrase("values", "<count> [<adjectives>] <noun> <spaced> (','|':') <names> !<relation> !<predicate_verb>", "two integers, separated by a space: a and b", _values),
    Phrase("values", "the elements of the array/sequence <names> &<bracket>", "the elements of the array a (1 <= a_i", lambda names: _values(Sort.INTEGER, names=(f"{names[0]}_i",)) if names[0].isalpha() and not names[1:] else None),
    Phrase("bare_names", "<names>", "n and m", lambda names: [MoreValues(names=names)]),
    Phrase("named_after", "[the/a] [single] [integer] number of <case> [in the test/input] ['—'|','] [<names>]", "the number of test cases t", lambda names=(): [MoreValues(Sort.INTEGER, "1", names), CountsCases()]),
    Phrase("named_after", "[the] (number/length/size/amount/count of) [the] <word> [<word>] ['—'|','] <name> (&<after_names>|&<comma_and_bound>)", "the number of cats n", lambda name: [MoreValues(Sort.INTEGER, "1", (name,))]),

    # Which values
    Phrase("values", "[<count>] [of] [<adjectives>] <noun> [each|per line|is/are given|are &<named_bounds>] [[':'|','|'—'|'-'|[','] array] <names> !<relation> !<predicate_verb>]", "two distinct integers a and b", _values),
    Phrase("values", "[<count>] [<adjectives>] <noun> [':'|','] <ordered_run>", "n integers a_1 < a_2 < ... < a_n", lambda ordered_run, **slots: [*_values(**slots, names=ordered_run[:1]), Constraint(ordered_run[1])]),
    Phrase("values", "the (<ordinal>|the) [<count:size>] [<adjectives>] <noun> <names>", "the first integer k", _values),
    Phrase("values", "the <word> values/elements <names>", "the table values a_i", lambda word, names: _values(Sort.INTEGER, names=names) if word in ("table", "array", "matrix", "row") else None),
    Phrase("values", "<count> !<adjective> !<noun> !<letter_class> <word> <noun> <names>", "n composite integers a_i", lambda count, noun, names: [MoreValues(noun, count, names), Mention(NEVER)]),
    Phrase("values", "[a/the] sequence of <values>", "a sequence of n letters", lambda values: values if values[0].sort is Sort.CHARACTER else None),
    Phrase("values", "<count> [<adjectives>] digits <names> [',' separated by/with [a] spaces?] &<bracket>", "n digits d_i (0 <= d_i", lambda **slots: _values(Sort.INTEGER, **slots)),
    Phrase("values", "a/an/one [single] (<formula> digit [positive] integer/number [<names>]|[positive] integer/number [<names>] (of/with/containing/having|consisting of) [exactly] <formula> digits) !<may_start_with_zero>", "an $n$-digit number x", lambda formula, names=(): [*_digits(formula, names), Constraint("@ has no leading zeros")]),
    Phrase("values", "a/an/one [single] [non negative] (<formula> digit integer/number [<names>]|integer/number [<names>] (of/with/containing/having|consisting of) [exactly] <formula> digits) <may_start_with_zero>", "a number of n digits, possibly with leading zeros", _digits),
    Phrase("may_start_with_zero", "[<and>|'('] (possibly/probably/perhaps/maybe with/containing|which may/can have/contain) leading zeros/zeroes", ", possibly with leading zeros"),
    Phrase("values", "<count> [<adjectives>] <noun> and a string <names>", "two integers and a string x, y, s", lambda names: [MoreValues(names=names)]),
    Phrase("values", "[a/the] permutation <names> ('—'|':') <count> [<adjectives>] <noun>", "a permutation p: n integers", lambda **slots: [*_values(**slots), Constraint("@ is a permutation")]),
    Phrase("values", "[a/the/one] [<adjectives>] <word> strings? <names>", "the query string t", lambda word, names, adjectives=(): _values(Sort.STRING, "", adjectives, names) if word in ("query", "pattern", "target", "initial", "original", "text") else None),
    Phrase("values", "<count> [<adjectives>] <noun> [[','] [each] either] <one:number> or <other:number>", "n numbers 0 or 1", lambda noun, count, one, other, adjectives=(): [*_values(noun, count, adjectives), *among((one, other))]),
    Phrase("values", "a pair of [<adjectives>] <noun> <tuple>", "a pair of integers (x_i, y_i)", lambda noun, tuple, adjectives=(): _values(noun, "2", adjectives, (*re.split(r", ?(?![^{]*\})", tuple[1:-1]),))),
    Phrase("values", "<count> [<adjectives>] <letter_class> [<names>]", "n lowercase letters", _letters),
    Phrase("values", "<count> [space separated] letters/characters/symbols (<letter_class:letters>|'(' [either] <letter_class:letters> ')')", "n characters 'a' and 'b'", _letters),
    Phrase("values", f"<count> [space separated] {LETTERS} (','|':'|'—'|'-') [either] <one:letter> or <other:letter>", "a single character, F or B", lambda count, one, other: _letters(count, one + other)),
    Phrase("values", "(at most|up to) <formula> <letter_class>", "at most 9 capital letters", lambda formula, letter_class: [MoreValues(Sort.STRING, "1"), over(letter_class), Constraint(f"|@| <= {formula}")]),
    Phrase("values", f"[a/an/the/one] [<adjectives>] array/sequence/list [<names>] [consisting] of <count> [<more:adjectives>] {THINGS} [[':'|','] <names>]", "an array of n integers", lambda count, adjectives=(), more=(), names=(): _values(Sort.INTEGER, count, [*adjectives, *more], names)),
    Phrase("values", "[a/an/the/one] [<adjectives>] array/sequence/list [of [<more:adjectives>] integers/numbers] <names> [of length/size <count>]", "the array a of length n", lambda names, count="", adjectives=(), more=(): _values(Sort.INTEGER, count, [*adjectives, *more], names)),
    Phrase("values", "[a/the] permutation [<names>] [of (length/size <count>|<count> integers/numbers/elements)] [<names>]", "a permutation p of length n", lambda **slots: [*_values(Sort.INTEGER, **slots), Constraint("@ is a permutation")]),
    Phrase("named_bounds", "<names> <bracket>", "x and y (1 <= x"),
    Phrase("of", "of", "of"),
    Phrase("the", "the", "the"),
    Phrase("bracket", "'(' <chain>", "(1 <= n"),
    Phrase("values", "[a/the] (balanced/regular/correct) bracket sequence [<names>]", "a regular bracket sequence s", lambda names=(): [MoreValues(Sort.STRING, "1", names), Constraint("@ is a balanced bracket sequence")]),
    Phrase("layout", "[','] [where] <item> is <name> &<after_names>", "the i-th of which is a_i (", lambda name: [MoreValues(names=(name,))] if "_" in name else None),
    Phrase("predicate_verb", "is/denotes/represents|are !<given_word>", "is"),
    Phrase("given_word", "given/written/following", "given"),
    Phrase("noun", "integers?/intergers? [numbers?/values?]|numbers?/values?/elements/indices/ints?/coordinates/vertices !<of>", "integers", lambda: Sort.INTEGER),
    Phrase("noun", "(real/decimal|floating point) numbers?/values?|reals", "real numbers", lambda: Sort.REAL),
    Phrase("noun", "strings?/words?/bitstrings?/text|bracket sequence", "string", lambda: Sort.STRING),
    Phrase("noun", LETTERS, "characters", lambda: Sort.CHARACTER),
    Phrase("adjectives", "<first:adjective> [[','] <rest:adjectives>]", "distinct positive", joined),
    Phrase("adjective", "[single] space separated/seperated|spaced|more|additional|other|given", "space-separated", nothing),
    Phrase("adjective", "positive|natural", "positive", says("@ >= 1")),
    Phrase("adjective", "non negative|nonnegative", "non-negative", says("@ >= 0")),
    Phrase("adjective", "negative", "negative", says("@ <= -1")),
    Phrase("adjective", "non zero|nonzero", "non-zero", says("@ != 0")),
    Phrase("adjective", "even", "even", says("@ is even")),
    Phrase("adjective", "odd", "odd", says("@ is odd")),
    Phrase("adjective", "prime", "prime", says("@ is prime")),
    Phrase("adjective", "coprime|co prime|relatively prime", "coprime", lambda: [Constraint("gcd@ = 1", (ROW,))]),
    Phrase("adjective", "[all] [pairwise/mutually] distinct/different/unique", "pairwise distinct", lambda: [Differ()]),
    Phrase("adjective", "non empty|nonempty|not empty", "non-empty", says("|@| >= 1")),
    Phrase("adjective", "binary", "binary", lambda: [over("01")]),
    Phrase("adjective", "lowercase &<noun>", "lowercase string", lambda: [over(string.ascii_lowercase)]),
    Phrase("adjective", "<order>", "non-decreasing", "{order}"),
    Phrase("order", "sorted|non decreasing/descending|nondecreasing", "non-decreasing", says("@ is non-decreasing")),
    Phrase("order", "non increasing/ascending|nonincreasing", "non-increasing", says("@ is non-increasing")),
    Phrase("order", "strictly increasing/ascending", "strictly increasing", says("@ is strictly increasing")),
    Phrase("order", "strictly decreasing/descending", "strictly decreasing", says("@ is strictly decreasing")),
]

# What `reader` passes over in a sentence that it cannot read otherwise. No row of these words is a
# promise, so a number may only count lines, and no word for a value is among them.
_LAYOUT_FILLERS = [
    Phrase("layout_filler", "<filler>|<case>|<input>", "test case"),
    Phrase("layout_filler", "the/a/an/of/in/on/for/with/by/as/to/at/among/is/are/will/be/it/its/it's/this/that/these/those/them/their/there/there's/you/which/every/themselves", "among"),
    Phrase("layout_filler", f"first/second/third/fourth/last/next/following/subsequent/below/above/separate/single/follows?/followed/comes?/preceded/before/after/contains?/containing/consists?/consisting/starts?/begins?/contained/receive/separated/listed/{DESCRIBED}|in front|one per line|(has/have/satisfy/satisfies/is/are) one of the following [<size>] forms/formats|[problem] statement", "preceded"),
    Phrase("layout_filler", "lines?/descriptions?/formats?/form/blocks?/data/suites?/queries|test case's|(other/remaining/corresponding) lines?|empty/blank lines?|<nth>|<size> [pairs/blocks of] (lines?/descriptions?/blocks?|<case>)|on/in line <number>", "three lines"),
]
# fmt: on

PHRASES = [*_NUMBER_WORDS, *_LAYOUT, *_LAYOUT_FILLERS]
