"""The phrases of English statements. `engine` explains the patterns, and `common` the kinds."""

import re
import string
from collections.abc import Callable
from dataclasses import replace

from fuzz.inputs.spec.wording.common import (
    among,
    described,
    form_of_row,
    joined,
    listed,
    nothing,
    of_length,
    says,
)
from fuzz.inputs.spec.wording.engine import Phrase
from fuzz.inputs.spec.wording.facts import (
    CASE,
    GRID,
    IT,
    LENGTHS,
    NEVER,
    NO_ARRAYS,
    ONLY_VALUE,
    PARENTS,
    ROW,
    STRING,
    STRINGS,
    VALUES,
    AnyCase,
    Constraint,
    CountsCases,
    Description,
    Differ,
    EachRow,
    Facts,
    GraphIs,
    Line,
    ManyAnswers,
    Mention,
    MoreValues,
    Provided,
    RowKind,
    Rows,
    Scope,
    Sort,
    Subject,
    Tolerance,
    about,
    guarded,
    letters_between,
    over,
)
from fuzz.inputs.spec.wording.tokens import Token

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

# Powers of two that "a power of two" allows. A 64-bit integer holds no more.
_LARGEST_POWER = 63

# Words that several patterns share.
_CONTAINS = "(contains?/containing/contained/has/have/holds?/includes?/gives?/lists?/specifies/provides|(consists?/consisting) [only] of|(starts?/begins?/starting) with|is/are [given])"
_MADE_OF = "[only] (contains?/containing|(consists?/consisting/composed/made/comprised) [up] [only/solely/entirely] [of/from/in]|(is/are) (composed/made) [up] [only] of) [only/just]"
_GRAPH = "[the/this/these] [given/input/resulting/described/following/provided] (graphs?/edges/roads|set of edges|cities/vertices/nodes and roads/edges) [given] [in (the input|each <case>)]"
_LOOPS = "([self] loops?|selfloops)"
_REPEATS = "((multiple/multi/parallel/duplicate/repeated/double) edges?/roads|multiedges)"
_NO = "(there (is/are) no/neither|there (isn't/aren't) any|has/have/contains? no/neither|(does not|do not|doesn't|don't|will not) contain/have [any]|without|with no|no)"
_NOT = "(does not|do not|doesn't|don't|will not|won't|cannot|never)"
_THINGS = "integers?/numbers?/values?/elements?"
_TEXT = "strings?/words?/names?/sequences?"
_LETTERS = "letters?/characters?/symbols?/chars?"
_LATIN = "[english/latin] [alphabet] [letters?/characters?/alphabets?] [(of/from) [the] [english/latin] alphabet]"
_EXPLAINS = "denotes?/denoting/represents?/representing/describes?/describing/indicates?/indicating/means?/meaning/corresponds?/corresponding/specifies/specifying/stands/standing/defines?/defining/shows/showing/signifying/giving"
# The evidence that values are distinct, and that a value has only a few choices.
_DISTINCT = r"distinct|permutation|_i != \w+_j|^\w != \w$|\.\.\. [<>] |[<>] \w+_\{i ?[-+] ?1\}"
_FEW_CHOICES = r"over (?!0-9|a-z|A-Z)|in \{| or |<= [1-9]$|^(\S+) = \d$"
_NTH = "(<nth>|<ordinal>)"


def _values(noun: Sort, count: str = "", adjectives: Facts = (), names: Subject = ()) -> Facts:
    return [MoreValues(noun, count, names), *adjectives]


def _letters(count: str, letter_class: str, names: Subject = (), adjectives: Facts = ()) -> Facts:
    return [MoreValues(Sort.CHARACTER, count, names), over(letter_class), *adjectives]


def _line(ordinal: str = "", unit: str = "", word: str = "") -> Facts:
    """Any other word for what is repeated, as in "for each game", counts as a query."""
    return [Line("query" if word else unit, is_first=ordinal == "1")]


def _rows(count: str, unit: str = "") -> Facts:
    return [Line(unit)] if count == "1" else [Rows(count, unit)]


def _one_on_each_line(named_values: Facts) -> Facts | None:
    """Two strings on two lines."""
    values, *claims = named_values
    assert isinstance(values, MoreValues)
    is_pair = len(values.names) == 2 and values.sort is Sort.STRING
    return [Rows("2"), replace(values, one_per_row=True), *claims] if is_pair else None


def _cases_follow(name: str = "") -> Facts:
    return [CountsCases(name)]


def _one_choice(words: list[Token]) -> Facts:
    """A sentence that says what one value means suggests that there are only a few."""
    return [Description(words), Mention(_FEW_CHOICES)]


def _total(summed: Subject, all_cases: str | None = None, rest: Subject = ()) -> Subject:
    """ "The sum of n and the sum of m over all test cases" is over all of them in both parts."""
    is_over_cases = all_cases is not None or any(each.startswith("sumall") for each in rest)
    return (f"{'sumall' if is_over_cases else 'sum'}({' + '.join(summed)})", *rest)


def _over_all_cases(clause: Facts) -> Facts:
    def widened(text: str) -> str:
        return re.sub(r"\bsum ?(?:\((.*)\)$|([^(<>=]+?)(?= [<>=]|$))", r"sumall(\1\2)", text)

    return [
        replace(fact, text=widened(fact.text), subject=tuple(map(widened, fact.subject)))
        if isinstance(fact, Constraint)
        else fact
        for fact in clause
    ]


def _graph(*words: str) -> Callable[..., Facts]:
    return lambda: [GraphIs(words)]


def _graph_noun(noun: str, kinds: Subject = (), formula: str = "") -> Facts:
    return [GraphIs(tuple(filter(None, (*kinds, noun))), formula)]


def _tolerance(formula: str) -> Facts | None:
    power = re.fullmatch(r"(?:10 ?\^ ?\{? ?|1e ?)- ?(\d+) ?\}?", formula)
    if power:
        return [Tolerance(float(f"1e-{power[1]}"))]
    return [Tolerance(float(formula))] if re.fullmatch(r"0\.0\d*", formula) else None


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
    Phrase("ordinal", "first [and [the] only/single|'(' and [the] only ')']|only|single|one and only", "first and only", "1"),
    Phrase("ordinal", "second/third/fourth/fifth/sixth/seventh/next/following/last/final/subsequent [and [the] last/final]", "next", "later"),
    Phrase("ordinal", "<nth>", "2-nd", lambda nth: nth if nth.isdigit() else None),
]

_LAYOUT = [
    Phrase("case", "[input] (test cases?|testcases?|tests?|cases?|sets? of (input|test) data|data sets?|datasets?|input data sets?|test sets?|scenarios?)", "test case"),
    Phrase("unit", "<case>", "test case", CASE),
    Phrase("unit", "query/queries/requests?/operations?/blocks?/descriptions?/sets?/games?/groups?/events?/rounds?/pairs?|array &<word>", "query", "query"),
    Phrase("input", "[the] (input [data/file]|standard input)", "the input"),
    Phrase("of_unit", "of/in/for [the] [description/input of/for] (each/every/a/the/one) [<nth>] <unit> [description]", "of each test case", "{unit}"),
    Phrase("of_unit", "of/in [the] <unit>", "of test case", "{unit}"),
    Phrase("of_unit", "of/in/for each [<word>] description|of each <word>", "of each match", "query"),
    Phrase("of_unit", "of/in <input>", "of the input"),
    Phrase("next", "[the] next/following/subsequent/last/remaining/first/other", "the next"),

    # Which line or lines
    Phrase("line", "[the] <ordinal> [input] lines?/row/string [<unit:of_unit>]", "the first line of each test case", _line),
    Phrase("line", "(a/one/the [single/separate]|another|exactly one) line [<unit:of_unit>]", "a single line", _line),
    Phrase("line", "[the] <ordinal> (of them|one|of these lines) &<contains>|the <ordinal> &<contains>", "the second of them contains", _line),
    Phrase("line", "(for/in) [the description of] each/every [of the] (<unit>|<word>) [','] ([the/its] <ordinal>|there is a/one [single]) line", "for each test case, the first line", _line),
    Phrase("line", "[the] [input/description of/for] (each/every/a/one|the <nth>) [of the [<formula>]] <unit> [description] [(is/are) (described/given/represented/written/specified) (by/with/as/in/on)|<contains>] [exactly/only] [a/one/the] [single/separate/only/new] line [of input] [',' [which]|that|and]", "each test case consists of one line", lambda unit: [Line(unit, is_first=True)]),
    Phrase("line", "[the] [input/description of/for] (each/every/one|the [<nth>]) [of the [<formula>]] <unit> [description] [(is/are) [(described/given/represented/specified) (by/with/as)]]", "each test case is described by", lambda unit: [Line(unit, is_first=True)]),
    Phrase("line", "<input> [<contains> (a/one) [single] line [',' which|that]]", "the input consists of a single line", lambda: [Line()]),
    Phrase("line", "<rows>", "the next n lines", "{rows}"),
    Phrase("line", "[the] (each/every|<nth>) ['(' <chain> ')'] [next] [one/line] of/in/from <rows>", "the i-th of the next n lines", "{rows}"),
    Phrase("line", "[the] (each/every|<nth>) [such/next/following] [one/lines?/row] [of (them|[the] these/those/such/the [next/following] [<formula>] lines/rows|these|which)]", "the i-th of them", lambda: [EachRow()]),
    Phrase("line", "([the] (each/every|<nth>) !<unit> <word>|<word> <name>) is (described/given/represented/denoted/specified) (by/as/with) [its]", "each road is described by", lambda: [EachRow()]),
    Phrase("line", "[next] comes a line [that/which]", "next comes a line that", _line),
    Phrase("line", "these/those [<formula>] lines|they|line <name>", "these lines", lambda: [EachRow()]),
    Phrase("rows", "[<next>|the] <count:size> [next/following/subsequent/more/further] (lines?/rows|strings? &<each_of_which>) [<unit:of_unit>]", "the next n - 1 lines", _rows),
    Phrase("each_of_which", "',' each [of which/them] <contains>", ", each of which contains"),
    Phrase("contains", f"[each] [will/also] {_CONTAINS}", "contains"),

    Phrase("layout", "[in/on/for|follows?|there are/is/follows?|you are given|[this is] followed by] <first:line> [follows?] [','] [each] [<contains>|with|there (is/are/follows?|will be) [given]|you are given|follows?] [':'|<what>] <rest:values> [each|(is/are) given/written|follows?]", "the first line contains two integers n and m", lambda first, rest: joined(first, rest)),
    Phrase("layout", "[in/on/for] <first:line> <contains> <rest:bare_names> [each]", "the first line contains n and m", lambda first, rest: joined(first, rest)),
    Phrase("layout", "<first:line> !<contains> <word> <rest:named_values> &<bracket>", "the first line conatins an integer n (1 <= n", joined),
    Phrase("layout", "(the <ordinal> and [the] <ordinal>|[each of] <next> two) lines? [',' respectively ','] <contains> <named_values> [respectively]", "the second and third lines contain strings s and t", _one_on_each_line),
    Phrase("layout", "[in/on] <first:line> <contains> <rest:named_after>", "the first line contains the number of cats n", lambda first, rest: joined(first, rest)),
    Phrase("layout", "[follows?|there are/follow/is|come|you are given|[this is] followed by|in/on/for|(each/every) [of the] <next>] <rows> [follows?]", "n lines follow", "{rows}"),
    Phrase("layout", f"[follows?|there are/follow|this is followed by|in/on] <line> [follows?] [','] [each] ({_EXPLAINS}|(contains?/containing/with) !<values> !<names> !<named_after>) <words>", "the next m lines describe the roads", lambda line, words: [*line, Description(words)]),
    Phrase("layout", "[the] [description/input of/for] (each/every/one|the <nth>) <unit> [description] (<contains>|(is/are) (described/given/represented/presented/specified) (by/with/in/on)) [exactly] <count:size> [consecutive] lines [of input]", "each test case consists of two lines", lambda unit, count: [Rows(count, unit)]),
    Phrase("layout", "<rest:values> <property> follows? (on/in) <first:line>", "a string s of length n follows on the second line", lambda first, rest, property: [*first, *rest, *property]),
    Phrase("layout", "<rest:values> (follows?|(is/are) given) (on/in) <first:line>", "a string s follows on the second line", joined),
    Phrase("layout", "<first:line> <contains> !<values> a/the <words:~dash> ('—'|':') <rest:values>", "the next line contains a map of the town — a string", lambda first, words, rest: [*first, *rest, Description(words)]),
    Phrase("layout", "<first:line> <contains> <count:formula> !<unit> !<noun> !<adjective> !<letter_class> !<and> !<punctuation> <word>", "the next line contains n bigrams", lambda first, count: [*first, MoreValues(count=count)]),
    Phrase("punctuation", "'('|'—'|'-'|':'|'~'|is/are/lines/rows/denoting/representing", "("),
    Phrase("dash", "'—'|':'|<bracket>", "—"),
    Phrase("layout", "[the] first integer/number (in/of/on) <first:line> [is|','] <bare_names> &<bracket>", "the first integer in each line is k (1 <= k", lambda first, bare_names: [*first, *bare_names]),
    Phrase("layout", "[the] next/following/remaining <named_values> &<bracket>", "the next k integers a_i (1 <= a_i", "{named_values}"),
    Phrase("layout", "[then] <values> follows?|(then|after that) [','] (follows?|there are|comes?) <values>", "then k integers follow", "{values}"),
    Phrase("layout", "([','] (followed by|and then|then|and|as well as)|',') (!<the> <values>|<values:named_values>)", "followed by k integers", "{values}"),
    Phrase("layout", "[<contains>|by] <named_values> &<bracket>", "by two integers u and v (1 <= u", "{named_values}"),
    Phrase("named_values", "<values>", "two integers u and v", lambda values: values if values[0].names else None),
    Phrase("layout", "[then] <named_values> '(' <chain> ')' follows?", "then k integers a_i (1 <= a_i) follow", lambda named_values, chain: [*named_values, Constraint(chain)]),
    Phrase("layout", "[then] <named_values> &<bracket>", "then k integers a_i (1 <= a_i", "{named_values}"),
    Phrase("layout", "if <name> <relation> (<key:number>|<key:quoted>) [','] [then] (it is followed by|there (will be|is/are)|follows?|[the/this] [rest of the] (line/query/it) [also] <contains>|then|&<count>) [then] <values> [in the line|follows?|is/are following]", "if t = 1, it is followed by two integers l and r", lambda key, values: [RowKind(key), *values]),
    Phrase("layout", "[if <name> <relation> <number> [',']] (this/the) line is skipped/empty/omitted/absent", "if k = 0, this line is empty", nothing),
    Phrase("layout", "(<and>|followed by) <bare_names> &<after_names>", "and m (", "{bare_names}"),
    Phrase("layout", "([','] and|followed by) <named_after>", "and the number of dogs m", lambda named_after: named_after if named_after[0].names else None),
    Phrase("layout", "(':'|'—'|'-') <bare_names> &<after_names>", ": x and y (", "{bare_names}"),
    Phrase("layout", "<start> <row_kind>", '"1 l r"', "{row_kind}"),
    Phrase("layout", "(is/are) (given/described/written) (in the form/format|as) [':'] <row_kind>|(has/have) the form/format [':'] <row_kind>", 'is given in the format "+ x"', "{row_kind}"),
    Phrase("row_kind", "<quoted> &<after_names>", '"1 l r" (', form_of_row),
    Phrase("row_kind", "<expression> &<after_names>", "$1 l r$ (", lambda expression: form_of_row(expression) if re.match(r"\d ", expression) else None),
    Phrase("row_kind", "<key:number> &<dash_or_colon>", "3 — wait", lambda key: [RowKind(key)]),
    Phrase("dash_or_colon", "'—'|':'", "—"),
    Phrase("row_kind", "(<key:number>|<key:quoted>) <bare_names> &<after_names>", "$1$ $l$ $r$ (", lambda key, bare_names: [RowKind(key), *bare_names]),
    Phrase("what", "[a/the] description of [a/the/one] <word> ('—'|':')|a/the <word> (':'|as)", "the time as"),
    Phrase("after_names", "'('|'—'|'-'|':'|<end>", "("),
    Phrase("bare_names", "<names>", "n and m", lambda names: [MoreValues(names=names)]),
    Phrase("named_after", "[the/a] [single] [integer] number of <case> [in the test/input] ['—'|','] [<names>]", "the number of test cases t", lambda names=(): [MoreValues(Sort.INTEGER, "1", names), CountsCases()]),
    Phrase("named_after", "[the] (number/length/size/amount/count of) [the] <word> [<word>] ['—'|','] <name> &<after_names>", "the number of cats n", lambda name: [MoreValues(Sort.INTEGER, "1", (name,))]),

    # Which values
    Phrase("values", "[<count>] [of] [<adjectives>] <noun> [each|per line|is/are given] [[':'|','|'—'|'-'|[','] array] <names> !<relation> !<predicate_verb>]", "two distinct integers a and b", _values),
    Phrase("values", "[<count>] [<adjectives>] <noun> [':'|','] <ordered_run>", "n integers a_1 < a_2 < ... < a_n", lambda ordered_run, **slots: [*_values(**slots, names=ordered_run[:1]), Constraint(ordered_run[1])]),
    Phrase("values", "<count> !<adjective> !<noun> !<letter_class> <word> <noun> <names>", "n composite integers a_i", lambda count, noun, names: [MoreValues(noun, count, names), Mention(NEVER)]),
    Phrase("values", "[a/the] sequence of <values>", "a sequence of n letters", lambda values: values if values[0].sort is Sort.CHARACTER else None),
    Phrase("values", "<count> [<adjectives>] <letter_class> [<names>]", "n lowercase letters", _letters),
    Phrase("values", "<count> [space separated] letters/characters/symbols <letter_class:letters>", "n characters 'a' and 'b'", _letters),
    Phrase("values", f"[a/an/the/one] [<adjectives>] array/sequence/list [<names>] [consisting] of <count> [<more:adjectives>] {_THINGS} [[':'|','] <names>]", "an array of n integers", lambda count, adjectives=(), more=(), names=(): _values(Sort.INTEGER, count, [*adjectives, *more], names)),
    Phrase("values", "[a/an/the/one] [<adjectives>] array/sequence/list [of [<more:adjectives>] integers/numbers] <names> [of length/size <count>]", "the array a of length n", lambda names, count="", adjectives=(), more=(): _values(Sort.INTEGER, count, [*adjectives, *more], names)),
    Phrase("values", "[a/the] permutation [<names>] [of (length/size <count>|<count> integers/numbers/elements)] [<names>]", "a permutation p of length n", lambda **slots: [*_values(Sort.INTEGER, **slots), Constraint("@ is a permutation")]),
    Phrase("of", "of", "of"),
    Phrase("the", "the", "the"),
    Phrase("bracket", "'(' <chain>", "(1 <= n"),
    Phrase("values", "[a/the] (balanced/regular/correct) bracket sequence [<names>]", "a regular bracket sequence s", lambda names=(): [MoreValues(Sort.STRING, "1", names), Constraint("@ is a balanced bracket sequence")]),
    Phrase("layout", "[','] [where] <item> is <name> &<after_names>", "the i-th of which is a_i (", lambda name: [MoreValues(names=(name,))] if "_" in name else None),
    Phrase("predicate_verb", "is/denotes/represents|are !<given_word>", "is"),
    Phrase("given_word", "given/written", "given"),
    Phrase("noun", "integers?/intergers? [numbers?/values?]|numbers?/values?/elements/indices/ints?/coordinates/vertices !<of>", "integers", lambda: Sort.INTEGER),
    Phrase("noun", "(real/decimal|floating point) numbers?/values?|reals", "real numbers", lambda: Sort.REAL),
    Phrase("noun", "strings?/words?/bitstrings?/text", "string", lambda: Sort.STRING),
    Phrase("noun", _LETTERS, "characters", lambda: Sort.CHARACTER),
    Phrase("adjectives", "<first:adjective> [[','] <rest:adjectives>]", "distinct positive", joined),
    Phrase("adjective", "[single] space separated/seperated|more|additional|other|given", "space-separated", nothing),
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

_SUBJECTS = [
    Phrase("subject", f"[(all/each/every/both) [of]] [the] [given] [({_THINGS}|permutation|{_TEXT}|array/pairs?/points?/characters?) [(of/in) [the] [array/sequence/string]]] <formulas> [values/numbers]", "all elements of the array a", "{formulas}"),
    Phrase("subject", f"[all/each/every/both] [of] [the/these] [given] ({_THINGS}|array) [(of/in) the (array/sequence/list/line)]|its elements", "all the numbers", lambda: (VALUES,)),
    Phrase("subject", "[all] [of] [the/these] [given] points/pairs/cells/segments", "all the points", lambda: (ROW,)),
    Phrase("subject", "all [of] [the/these] [given] [<word>|<name>] points/pairs/cells/segments/intervals/positions/locations/dependencies/queries", "all the black cells", lambda: (ROW,)),
    Phrase("subject", "(all [of] [the/these]|the/these) [given] [<word>] !<graph_part> <word> [of the <word>] &<are_distinct>", "all the heights are distinct", lambda: (ONLY_VALUE,)),
    Phrase("graph_part", "edges/roads", "edges"),
    Phrase("clause", "all [the] [<name>] [unordered] edges/roads <are_distinct>|all [the] [<name>] unordered pairs <are_distinct>", "all edges are distinct", _graph("unrepeated")),
    Phrase("subject", "the <word> of each <word>|the sequence [of <word>]", "the weight of each cat", lambda: (ONLY_VALUE,)),
    Phrase("are_distinct", "are [pairwise] distinct/different/unique", "are distinct"),
    Phrase("clause", "(each/every) integer/number from/between <ends> (appears/occurs) [in (it|the/this array/sequence|<name>)] exactly once", "each integer from 1 to n appears exactly once", lambda ends: [Constraint(f"@ is a permutation of {ends[0]} to {ends[1]}", (ONLY_VALUE,))]),
    Phrase("subject", "(the/this/each/every) [given] string/word", "the string", lambda: (STRING,)),
    Phrase("subject", "(all/both [of] [the]|the/these) [given] strings/words", "all strings", lambda: (STRINGS,)),
    Phrase("subject", "it|they|which|that|(each/all/both) [one] [of them/which]", "each of which", lambda: (IT,)),
    Phrase("subject", "[the] lengths? of <subject>", "the length of s", lambda subject: tuple(f"|{one}|" for one in subject)),
    Phrase("subject", "(its/their/whose) lengths?", "its length", lambda: (f"|{STRING}|",)),
    Phrase("subject", "[the] absolute values? of <subject>", "the absolute value of x", lambda subject: tuple(f"|{one}|" for one in subject)),
    Phrase("subject", "<total>", "the sum of n", "{total}"),
    Phrase("total", "[both] [the] [total] (sum/total) [of] <summed> ['(' <~end_of_gloss> ')'] [[','] <all_cases>] [<and> <rest:total>]", "the sum of n over all test cases", _total),
    Phrase("total", "[the] sums of <summed> [<all_cases>]", "the sums of n and m", lambda summed, **slots: tuple(_total((one,), **slots)[0] for one in summed)),
    Phrase("total", "[the] (total/summary/combined length|sum of [the/all] [string] lengths?) [of] <summed:texts> [<all_cases>]", "the total length of all strings", _total),
    Phrase("total", "their total length [<all_cases>]", "their total length", lambda **slots: _total((LENGTHS,), **slots)),
    Phrase("clause", "let <name> be <subject>|<and> <name> be <subject>", "let N be the sum of n", lambda name, subject: [Constraint(f"@ = {name}", subject)]),
    Phrase("summed", "[all] [of] [the] [values?/elements/numbers [of]] [the] [array/number] <formulas> [values]", "the values of n", "{formulas}"),
    Phrase("texts", f"[all] [of] [the] [given/input] [{_TEXT}] <formulas>", "the strings s", lambda formulas: tuple(f"|{one}|" for one in formulas)),
    Phrase("texts", f"[all] [of] [the/these] [given/input] {_TEXT}", "all strings", lambda: (LENGTHS,)),
    Phrase("all_cases", "[specified/given|over all <word>] (over/across/in/for/among/on/of/from) (all [of] [the]|the|[all]) [<name>] [given] (<case>|queries/input/rounds/games/arrays/strings/sets) [(in/of) (a/one/each/the) [single] (test/input/file) [file]]", "over all test cases"),
    Phrase("clause", "<subject> <predicate> [','] <all_cases>", "the sum of n is at most 9 over all cases", lambda subject, predicate: _over_all_cases(about(subject, predicate))),
    Phrase("clause", "<chain> [','] <all_cases>", r"$\sum n \le 9$ over all cases", lambda chain: _over_all_cases([Constraint(chain)])),
    Phrase("clause", "<total> <relation> <formula>", "the sum of n <= 9", lambda total, relation, formula: [Constraint(f"@ {relation} {formula}", total)]),
]

_PREDICATES = [
    Phrase("predicate", "[each/both/all] (is/are|(will/must) be|(is/are) guaranteed to be) [all/each/both/also/always] <complement>", "are all even", "{complement}"),
    Phrase("predicate", "<property>", "of length n", "{property}"),
    Phrase("predicate", f"[each/both] {_NOT} exceed <formula>", "does not exceed 9", says("@ <= {formula}")),
    Phrase("predicate", f"{_NOT} exceed <formula> (by/in) absolute value", "does not exceed 9 in absolute value", says("|@| <= {formula}")),
    Phrase("predicate", "equals [to] <formula>", "equals 5", says("@ = {formula}")),
    Phrase("predicate", "(does not|doesn't) start/begin with [a] (zero|<number>|<quoted>)", "does not start with a zero", lambda number="0", quoted="0": [Constraint("@ has no leading zeros")] if number == quoted == "0" else None),
    Phrase("predicate", "divides <formula>", "divides n", says("({formula}) % (@) = 0")),
    Phrase("predicate", "(forms?/makes?/constitutes?) <complement>", "form a permutation", "{complement}"),
    Phrase("predicate", "(has/have) [a/the] lengths? [of] <amount>", "has a length between 1 and 9", of_length),
    Phrase("predicate", "(has/have/with|(is/are) given with|will have) [exactly] <size> (decimals?|decimal places?/digits?|digits? after the decimal point)", "has 3 decimals", says("@ has {size} decimals")),
    Phrase("predicate", "(has/have/with|(is/are) given with|will have) (at most|no more than) <size> (decimals?|decimal places?/digits?|digits? after the decimal point)", "has at most 3 decimals", says("@ has at most {size} decimals")),
    Phrase("complement", "<x:adjective>|<x:property>|<x:amount>", "at most 9", "{x}"),
    Phrase("complement", "<first:adjective> and <rest:adjective>", "distinct and even", joined),
    Phrase("complement", "[a/an] [<first:adjectives>] (integers?/numbers?) [<rest:property>]", "a positive integer", lambda first=(), rest=(): [Constraint("@ is an integer"), *first, *rest]),
    Phrase("complement", "[a/an] [<first:adjectives>] strings? [<rest:property>]", "a string of length n", lambda first=(), rest=(): [Constraint("@ is a string"), *first, *rest]),
    Phrase("complement", "[a/an] <letter_class>", "a lowercase letter", lambda letter_class: [over(letter_class), Constraint("|@| = 1")]),
    Phrase("complement", "[a] permutations?", "a permutation", says("@ is a permutation")),
    Phrase("complement", "[a] permutations? of [the] [integers/numbers] [from] <ends>", "a permutation of 1 to n", says("@ is a permutation of {ends[0]} to {ends[1]}")),
    Phrase("complement", "[a] permutations? of (length/size <formula>|<formula> integers/numbers/elements)", "a permutation of length n", says("@ is a permutation of 1 to {formula}")),
    Phrase("complement", "[a] (balanced/regular/correct/valid) (bracket/parentheses/parenthesis) sequence/string", "a regular bracket sequence", says("@ is a balanced bracket sequence")),
    Phrase("complement", "[equal to] [either] <first:choices>", "either 1 or 2", lambda first: among(first) if len(first) > 1 else [Constraint(f"@ = {first[0]}")]),
    Phrase("complement", "one of [the following] [':'] <choices> [and <last:choices>]", "one of 1, 2 and 3", lambda choices, last=(): among((*choices, *last))),
    Phrase("complement", "not [equal to] <size>", "not equal to zero", says("@ != {size}")),
    Phrase("complement", "not (divisible by|a multiple of) <formula>", "not divisible by 3", says("(@) % ({formula}) != 0")),
    Phrase("complement", "[a/an] [integer] powers? of (two|<number>)", "a power of two", lambda number="2": [Constraint(f"@ in {{{', '.join(str(2**power) for power in range(_LARGEST_POWER))}}}")] if number == "2" else None),
    Phrase("predicate", f"(contains?/has/have) <comparison> <size> [{_LETTERS}|digits?] <letter>", "contains at least one '1'", lambda comparison, size, letter: [Constraint(f"@ has {comparison} {size} '{letter}'")] if len(letter) == 1 else None),
    Phrase("clause", f"there (is/are) <comparison> <size> [{_LETTERS}] <quoted> [in (the/this) string/grid/sequence]", "there is exactly one 'S'", lambda comparison, size, quoted: [Constraint(f"@ has {comparison} {size} '{quoted}'", (GRID,))] if len(quoted) == 1 else None),
    *(Phrase("comparison", words, words, words) for words in ("exactly", "at least", "at most")),
    Phrase("predicate", "((does not|doesn't|do not|don't) (have/contain)|has/have/contains? no|without) [any/extra] leading zeros/zeroes", "has no leading zeros", says("@ has no leading zeros")),
    Phrase("complement", "in <set>", "in {1, 2}", says("@ in {set}")),
    Phrase("ends", "<first:formula> to/through <last:formula>", "1 to n", lambda first, last: (first, last)),
    Phrase("property", "<range>", "from 1 to n", "{range}"),
    Phrase("property", "divisible by <formula>|[a] multiples? of <formula>", "divisible by k", says("@ is a multiple of {formula}")),
    Phrase("property", "[given/sorted/listed] in [the/a] <order> order", "in non-decreasing order", "{order}"),
    Phrase("property", "(of/with/having) [a/the] [same/equal] lengths?/size [of] <amount>|whose length is <amount>", "of length n", of_length),
    Phrase("property", "no two of which are (equal|the same)", "no two of which are equal", lambda: [Differ()]),
    Phrase("property", f"{_MADE_OF} <over> [only]", "consisting of digits", "{over}"),
    Phrase("property", "of/over/with [only] <alphabet> [only]", "of digits", lambda alphabet: [over(alphabet)] if len(alphabet) > 1 else None),
    Phrase("property", f"({_MADE_OF}|of) <amount> <over> [only]", "consists of n lowercase letters", lambda amount, over: [*over, *of_length(amount)]),
    Phrase("property", f"({_MADE_OF}|of) <amount> {_LETTERS} [<run>]", "of n characters", lambda amount: [Constraint("@ is a string"), *of_length(amount)]),
    Phrase("amount", "<range>", "at most 9", "{range}"),
    Phrase("amount", "[exactly|equal to] <size>", "exactly n", says("@ = {size}")),
    Phrase("range", "[ranging/ranges?/lies?] (between/from|in the range [from/of]) <low:size> (and/to/through) <high:size> [letters/characters] [[','] inclusive/inclusively|'(' [both] inclusive ')']", "between 1 and n, inclusive", says("{low} <= @ <= {high}")),
    Phrase("range", "[lies?] (in/within/from) [the] [range/interval/segment] <within>", "in the range [1, n]", "{within}"),
    Phrase("range", "(at least|no/not less than) <low:size> and (at most|no/not more/greater than) <high:size>", "at least 1 and at most n", says("{low} <= @ <= {high}")),
    Phrase("range", "(at most|no/not more/greater/larger/bigger/longer than|not exceeding|up to|less/smaller than or equal to) <size>", "no more than 9", says("@ <= {size}")),
    Phrase("range", "(at least|no/not less/smaller/fewer than|greater than or equal to) <size>", "at least 2", says("@ >= {size}")),
    Phrase("range", "[strictly] less/smaller than <size>", "less than n", says("@ < {size}")),
    Phrase("range", "[strictly] greater/larger than <size>", "greater than 1", says("@ > {size}")),

    Phrase("clause", "<one:name> and <other:name> (have the same|are of (the same|equal)|have equal) lengths?", "s and t have the same length", says("|{one}| = |{other}|")),
    Phrase("clause", "no [two] [of the] (points/cells/pairs) (coincide|are (equal|the same)|have the same coordinates)", "no two points coincide", lambda: [Differ((ROW,))]),
    Phrase("clause", "(no two <word>|there are no two <word> [that]) [are] [located] (at/in) the same point/position/location/cell/place|all [the] <word> are [located] (at/in) [pairwise] distinct/different points/positions/locations/cells", "no two cats are at the same point", lambda: [Differ((ROW,))]),
    Phrase("clause", "[either] <one:chain> [','] or <other:either>", "a = 0 or b = 0", says("{one} or {other}")),
    Phrase("either", "<chain> [','] or <either>", "a = 0 or b = 0", "{chain} or {either}"),
    Phrase("either", "<chain>", "a = 0", "{chain}"),
    Phrase("conditional", "if/when <guards> [','] [then] <clause> <end>", "if t = 1, then x <= n", lambda guards, clause: guarded(clause, guards)),
    Phrase("conditional", "<clause> [','] (if/when <guards> !<consequence>|['('] <guards:for_all> [')'])", "a_i < a_j for all i < j", lambda guards, clause: guarded(clause, guards)),
    Phrase("conditional", "<guards:for_all> [','] [the following conditions? holds?] [':'] <clause>", "for each i, a_i > 0", lambda guards, clause: guarded(clause, guards)),
    Phrase("consequence", "[','] then|',' <chain>", ", then"),
    Phrase("for_all", "for [all/each/every/any] [valid] [<names> [such that|with/where]] (<guards>|'(' <guards> ')')", "for all i such that i < n", "{guards}"),
    Phrase("for_all", "for all/each/every/any [valid] <names>", "for each i", lambda names: ()),
    Phrase("for_all", "for all/each/every/any [integers?] <name> from <ends>", "for each i from 1 to n", lambda name, ends: (f"{ends[0]} <= {name} <= {ends[1]}",)),
]

_ALPHABETS = [
    Phrase("letter_class", f"(lowercase/small|lower case) {_LATIN}|english/latin (lowercase/small|lower case) letters?/characters?", "lowercase English letters", string.ascii_lowercase),
    Phrase("letter_class", f"(uppercase/capital|upper case) {_LATIN}|english/latin (uppercase/capital|upper case) letters?/characters?", "capital Latin letters", string.ascii_uppercase),
    Phrase("letter_class", f"((lowercase/small|lower [case]) and/or (uppercase/capital|upper case)|(uppercase/capital|upper [case]) and/or (lowercase/small|lower case)) {_LATIN}", "uppercase and lowercase letters", string.ascii_letters),
    Phrase("letter_class", "[decimal] digits?", "digits", string.digits),
    Phrase("letter", "from/between <first:letter_end> to/and/through <last:letter_end> [[','] inclusive/inclusively]", "from 'a' to 'e'", letters_between),
    Phrase("letter", "zeros?/zeroes", "zeros", "0"),
    Phrase("letter", "ones", "ones", "1"),
    Phrase("letter", "question marks?", "question marks", "?"),
    Phrase("letter", "dots?", "dots", "."),
    Phrase("letter", "asterisks?", "asterisks", "*"),
    Phrase("letters", f"[the/a] [{_LETTERS}|digits?] <letter> [<gloss>] [(<and>|<or>|and '/' or) <letters>]", "'a', 'b' and 'c'", lambda letter, letters="": letter + letters),
    Phrase("gloss", f"'(' !<chain> <~end_of_gloss> ')'|([','] [which] ({_EXPLAINS}|for/if)|'—') <~end_of_gloss> &<next_letter>", "(an empty cell)"),
    Phrase("end_of_gloss", "')'|'('|<next_letter>|<quoted>|<relation>|at least/most|exactly/once", "or '#'"),
    Phrase("next_letter", "(<and>|<or>) <quoted>", "or '#'"),
    # The class only says what sort of letters are listed, as in "the digits 0 and 1".
    Phrase("alphabet_part", "[the] <letter_class> [':'] <letters>|[the] <letter_class> '(' <letters> ')'", "the digits 0 and 1", "{letters}"),
    Phrase("alphabet_part", "the first <number> <letter_class> ['(' i.e. <letter> ')']", "the first 5 lowercase letters", lambda number, letter_class: letter_class[: int(number)] if number.isdigit() else None),
    Phrase("alphabet_part", "[the/a/an] <letter_class>", "digits", "{letter_class}"),
    Phrase("alphabet_part", f"[the] [following] [{_LETTERS}] [':'] <letters>", "the characters '(' and ')'", "{letters}"),
    Phrase("alphabet", "<first:alphabet_part> [(<and>|<or>|and '/' or) <rest:alphabet>]", "lowercase letters and digits", lambda first, rest="": first + rest),
    Phrase("predicate", "[','] (each [of them/which] (is/being)|each|equal to) [either|equal to] <first:quoted> <or> <rest:letters>", "each of which is 'L' or 'R'", lambda first, rest: [over(first + rest)] if len(first) == 1 else None),
    Phrase("clause", f"(each/every/all) [of] [the/these/its] {_LETTERS} [(of/in) (<subject>|the grid/line/row|these lines)] [of which] (is/are/being|can be) [either|one of] <over>", "each character is either '.' or '#'", lambda over, subject=(STRING,): about(subject, over)),
]

_GRAPHS = [
    Phrase("clause", f"{_GRAPH} <predicate>", "the graph is connected", lambda predicate: predicate if all(isinstance(fact, GraphIs) for fact in predicate) else None),
    Phrase("complement", "[a/an] [<kinds:graph_words>] <noun:graph_noun> [(on/with/of) <formula> vertices/nodes] [structure]", "a connected graph on n vertices", _graph_noun),
    Phrase("complement", "<kinds:graph_words>", "simple and connected", lambda kinds: _graph_noun("", kinds)),
    Phrase("graph_words", "<first:graph_word> [[<and>] <rest:graph_words>]", "simple connected", listed),
    *(Phrase("graph_word", word, word, word) for word in ("simple", "connected", "directed", "acyclic")),
    Phrase("graph_word", "undirected/weighted/unweighted/valid/correct", "undirected"),
    Phrase("graph_noun", "graph", "graph"),
    Phrase("graph_noun", "trees?", "tree", "tree"),
    Phrase("graph_noun", "forest", "forest", "acyclic"),
    Phrase("graph_noun", "dag", "DAG", "directed acyclic"),
    Phrase("predicate", f"{_NO} ({_LOOPS} (or/nor/and|',') [no] {_REPEATS}|{_REPEATS} (or/nor/and|',') [no] {_LOOPS}) [in {_GRAPH}]", "has no self-loops or multiple edges", _graph("simple")),
    Phrase("predicate", f"{_NO} cycles [in {_GRAPH}]", "does not contain any cycles", _graph("acyclic")),
    Phrase("predicate", f"{_NO} {_LOOPS} [in {_GRAPH}]", "there are no self-loops", _graph("loopless")),
    Phrase("predicate", f"{_NO} {_REPEATS} [in {_GRAPH}]", "there are no multiple edges", _graph("unrepeated")),
    Phrase("clause", "for each pair <tuple> there are no other pairs <tuple> or <tuple> in the list/array [of edges]", "for each pair (u, v) there are no other pairs (u, v) or (v, u) in the list", _graph("unrepeated")),
    Phrase("filler", "for each pair <tuple> the condition", "for each pair (u, v) the condition"),
    Phrase("clause", "(no <word> connects|there (is/are) no <word> (connecting|from)) a/any <word> (with/to) itself", "no road connects a town to itself", _graph("loopless")),
    Phrase("remark", "[the] [tree is] rooted at [vertex/node] <number>|[the] vertex/node <number> is the root|the root [of the tree] is [the] vertex/node <number>", "rooted at vertex 1", nothing),
    Phrase("clause", "there are no two <word> (connecting/between|that connect) the same pair of <word>|(no edge/road appears (twice|more than once)|each edge/road appears at most once) [in the input]|no two <word> connect the same pair of <word>|each [unordered] pair of <word> (appears|is connected by|is listed) at most (once|one <word>)", "no two roads connect the same pair of towns", _graph("unrepeated")),
    Phrase("clause", "any two <word> [in the [given] tree/graph] are connected [to each other] [by a (path|sequence of edges)]|there (is/exists) a path between (any/every/each) (two|pair of) <word> ['(' <word> ')']|all <word> are connected (by/via) [the/these] roads/edges|(any/every/each) <word> is reachable from (any/every) other [<word>]", "there is a path between any two towns", _graph("connected")),
    Phrase("clause", "(it is possible to|you/one can) (reach/get/travel/go) [from/to] (any/every/each) [other] <word> (from/to) (any/every/each) other [<word>] [[by] [moving/using] [only] [by/along/via/through] [only] [the/these] [given] (roads/edges/streets|road network)]", "it is possible to reach any town from any other", _graph("connected")),
    Phrase("clause", "there is (at most|no more than) one [direct] <word> between/connecting (each/any/every/a) (pair of|two) <word> [in the graph]", "there is at most one edge between any two vertices", _graph("unrepeated")),
    Phrase("clause", f"({_GRAPH}|it|there) [may/can/might] (contains?/have/has/be/are) ({_LOOPS}|{_REPEATS}) [and/or ({_LOOPS}|{_REPEATS})] [between the same (pair of|two) <word>]", "the graph may contain loops", nothing),
    Phrase("clause", f"({_LOOPS}|{_REPEATS}) [and/or ({_LOOPS}|{_REPEATS})] are allowed/possible", "multiple edges are allowed", nothing),
    Phrase("clause", f"{_GRAPH} ((is not necessarily|may not be) connected|(can/may/might) be disconnected)", "the graph is not necessarily connected", nothing),
]

_DESCRIPTIONS = [
    Phrase("description", "['—'|'-'|','|':'] [denoting/representing/indicating|standing for|[which] is] [the] [total] (number/amount) of [independent] <case> [(in/of) (the/this/a) test/input|you need to solve|to solve/process]", "— the number of test cases", lambda: [CountsCases()]),
    Phrase("description", "('—'|'-') !<clause> !<a_string> !<bracket> <words>", "— the number of cats", described),
    Phrase("description", f"[which/that] ({_EXPLAINS}) <words>", "denoting the cats", described),
    Phrase("description", f"[the] [{_THINGS} [of]|string] (<formulas>|<nth> !<end>) (is/are/being [equal to] the|is a/an [<word>] <word> of the|('—'|'-') !<bracket>|{_EXPLAINS}) <words>", "a_i is the height of a cat", described),
    Phrase("description", f"(it/this/they) ({_EXPLAINS}) <words>|<name> is [equal to] (index/number/position) of <words>", "it means that a cat comes", described),
    Phrase("description", "(which/they/it/these) is/are the <words>", "which is the height", described),
    Phrase("description", f"<item> (is/are [equal to] the|{_EXPLAINS}) <words>", "the i-th of them is the height", described),
    Phrase("description", "(<item>|<name>) (is [equal to]|equals|<relation>) (<literal>|<formula>) [','] (if [and only if]|when/means/denotes/indicates) <words>", "the i-th character is '1' if the lamp is on", _one_choice),
    Phrase("description", f"[while] [the/a] [{_LETTERS}|value of] (<literal>|<number>) [{_LETTERS}] ({_EXPLAINS}|is for) <words>", "'#' denotes a wall", _one_choice),
    Phrase("description", "if (<item>|<name>) (is [equal to]|equals|<relation>) (<literal>|<formula>) [','] [then] !<clause> <words>", "if the i-th one is 1, then the lamp is on", _one_choice),
    Phrase("conditional", "if <guard> [','] [then] !<clause> !<values> <words>", "if s_i = 1, then the lamp is on", lambda guard, words: [Provided(guard), *_one_choice(words)]),
    Phrase("description", "if !<chain> !<formula> <words:~then> <then> <name> (is [equal to]|<relation>) (<literal>|<number>)", "if the lamp is on, s_i = 1", lambda name, words: _one_choice(words) if "_" in name else None),
    Phrase("then", "',' [then]|then", ", then"),
    Phrase("description", "[','] otherwise [','] (it/there/the|<nth>) <words>|[','] [and/or] [it is] (<literal>|<number>) otherwise", "otherwise, it is off", lambda words=(): [Description(words)]),
    Phrase("description", f"[the] {_LETTERS} <name> is <literal> if <words>", "character s_i is '1' if it rains", _one_choice),
    Phrase("description", "<name> <relation> (<literal>|<formula>) (means/denotes/indicates) <words>", "a_i = 0 means that it is off", _one_choice),
    Phrase("predicate", "('—'|'-') <a_string>", "— a string of n characters", "{a_string}"),
    Phrase("a_string", "a/the [<first:adjectives>] string <rest:property>", "a string of n characters", lambda rest, first=(): [Constraint("@ is a string"), *first, *rest]),
    Phrase("filler", "<name> &<bracket>", "a_i (1 <= a_i"),
    Phrase("filler", "('—'|'-') &<after_dash>", "— (1 <= n"),
    Phrase("after_dash", "<bracket>|<clause>", "n is even"),
    Phrase("item", f"[the] {_NTH} [{_THINGS}|{_LETTERS}|one/string] [of (them/which/these)|(of/in/on) (the/this) [{_NTH}] (line/row/string|of these lines)|(of/in) <name>]", "the j-th number in the i-th line"),
    Phrase("aside", "is/are the <words>", "is the weight of a cat", described),
    Phrase("aside", "!<condition> !<formula> <words>", "the number of cats", described),
    Phrase("condition", "if/or/otherwise/unless/when/except/either/with/is/are/has/have/all/every/any", "unless"),
    Phrase("stop", "[<contains>|by] <count> [<adjectives>] <noun> <names> <bracket>", "by two integers u and v (1 <= u"),
    Phrase("stop", "('—'|':') a [<adjectives>] string", "— a binary string"),
    Phrase("stop", "(it is|it's) guaranteed", "it is guaranteed"),
    Phrase("stop", "[','] followed by|(<and>|':') [in/on] <line> [follows?] <contains>|':' <values>|':' <names> '('", ", followed by"),
    Phrase("stop", "[','] and [then] !<the> <count> [<adjectives>] <noun> <names>", "and an integer k"),
    Phrase("stop", f"[','] [and|which/that] {_MADE_OF} [<amount>] <alphabet>|of length <amount>", "consisting of digits"),
    Phrase("stop", "',' [where] (each/all) (of them/which|characters?)", ", each of which"),

    Phrase("promise", "distinct/different/unique/pairwise", "distinct", _DISTINCT),
    Phrase("promise", "two distinct/different", "two different", "distinct|!=| < "),
    Phrase("promise", "lengths? of [the] [given] strings?", "length of the string", r"\| = |of length|\A(?![\s\S]*is a string)"),
    Phrase("promise", "forests?/acyclic/dag", "forest", f"acyclic|is a tree|{PARENTS}"),
    Phrase("promise", "permutations?", "permutation", f"permutation|{NO_ARRAYS}"),
    Phrase("promise", "trees?", "tree", f"is a tree|{PARENTS}"),
    Phrase("promise", "parents?/ancestors?", "parent", PARENTS),
    Phrase("promise", "polygon/convex/cactus/bipartite", "polygon", NO_ARRAYS),
    Phrase("promise", "connected !<preposition>", "connected", f"connected|is a tree|{PARENTS}"),
    Phrase("promise", "binary", "binary", rf"over 01$|<= 1$|\{{0, ?1\}}|{NO_ARRAYS}"),
    Phrase("promise", "binary representations?/notation/system|(minimum/maximum/minimal/maximal) <~end_of_relative>", "binary representation"),
    Phrase("promise", "sorted/increasing/decreasing/ascending/descending/nondecreasing/chronological", "sorted", rf"{NO_ARRAYS}|" + r"creasing|\.\.\. [<>]|[<>]=? \w+_\{i ?[-+] ?1\}"),
    Phrase("promise", "even/odd", "odd", "is even|is odd|% "),
    Phrase("promise", "primes?", "prime", "is prime"),
    Phrase("promise", "guaranteed?/guarantees/non/nonzero/positive/negative/coprime/simple/clockwise/counterclockwise/palindromes?/balanced/regular/valid/correct/divisible/multiple/exceeds?/exceeding/exactly/always/never/must/once/no/not/cannot/doesn't/don't/only/none/real/such/least/most/less/greater/smaller/larger/equal/same/rbs", "non", NEVER),
    Phrase("promise", "is/are/equals [equal to] [either] (<number>|<quoted>)", "is 1", _FEW_CHOICES),
    Phrase("promise", "positive integers/numbers", "positive integers", r"^1 <= \w+_"),
    Phrase("promise", "powers? of (two|<number>)", "power of two", NEVER),
    # These only look like promises. They say what a value counts, or what is to be done with it.
    Phrase("promise", "(number/quantity/amount of) distinct/different/unique/equal/non|(is/are) not included|equal to (<formula>|the)|the same as|binary length|lengths? of the given string <name>|(which|the) must <~end_of_relative>|(desired/required) permutation/tree|non empty|(that/who/if/when/whether/to/they/you/he/she) <~end_of_relative>", "that cannot be lit"),
    Phrase("end_of_relative", "','|'('|<strong_word>|guaranteed", ","),
    Phrase("promise", "between/from (<quoted>|<name>) (and/to/through|'-') <quoted>", "from 'a' to 'e'", NEVER),
    Phrase("promise", "between/from <number> and/to <formula>", "from 1 to n", NEVER),
    Phrase("preposition", "by/with/to/via/of/over", "by"),
]

_FILLERS = [
    Phrase("filler", "and/then/also/where/here/next/finally/additionally/moreover/furthermore/similarly/respectively/correspondingly/specifically/formally/each/but/inclusive/i.e./holds/satisfying", "also"),
    Phrase("filler", "(it is|it's) [also] guaranteed/guratanteed/guarenteed/guarented/garanteed [','] [that]|[always] holds|the following conditions? holds?|note/notice [','] that|that &<clause>|with &<chain>|it holds [that]|'(' or both ')'|in addition|[','] and that|after that/this|that is|in other words|such that|you may/can assume that|in total", "it is guaranteed that"),
    Phrase("filler", "[an] additional constraints? (on/of) the input/problem|constraints?", "additional constraint on the input"),
    Phrase("filler", "[they are] separated by [a] [single] spaces?/whitespaces?|space separated|one per line|'(' without [the] quotes ')'|see the pictures?/figures?/notes? [below/above]|therefore/thus/however/besides|is satisfied", "separated by spaces"),
    Phrase("filler", "(in/for) each <case>", "in each test case"),
    Phrase("remark", "(each test|<input>|the problem|each input [file]) <contains> (multiple/several/many|one or more/several|<formula>) [independent] <case>|there are (several/multiple) <case> [in <input>]", "each test contains multiple test cases", nothing),
    Phrase("remark", "[the] [descriptions? of] [the/each] [<name>] <case> [descriptions?] (follows?|are given/described)|(their/the) descriptions? follows?", "the description of the test cases follows", _cases_follow),
    Phrase("remark", "(follows?|what follows is|(this/it) is followed by|the following is/are|[the] (next/following) [<formula>] lines (contain/describe)) [a/the] [descriptions? of] [the/each] [<name>] <case> [descriptions?] [',' one per line]", "this is followed by the test cases", _cases_follow),
    Phrase("remark", "(all/every) [the] [input/given] (values?/numbers?/inputs?) [[given] (in/as/from/of) [the] input] (are|is an) integers?", "all input values are integers", nothing),
    Phrase("remark", "((each/every) <case> is preceded by|there is) an empty/blank line [(before/between) [each/the] <case>]|<case> are separated by [a/an] empty/blank lines?", "each test case is preceded by an empty line", nothing),
    Phrase("remark", "there (is/are) no [additional] (limits?/bounds?/constraints?/restrictions?) on the sum of <summed> [<all_cases>]", "there is no limit on the sum of n", nothing),
    Phrase("remark", "[the] <word> are (numbered/indexed/enumerated) ([starting] from <number> [to <formula>]|(by/with) [consecutive] integers [':'] [from] <ends>)", "the cats are numbered from 1 to n", nothing),
    Phrase("remark", "[the] [descriptions? of] [the] [<formula>] queries/operations/requests (follows?|are given/described)", "q queries follow", nothing),
    Phrase("remark", f"[the/these] [given] ({_THINGS}|{_TEXT}|points|<names>) (can/may (contain duplicates|repeat|coincide|be (equal|the same|repeated))|(are|is) not necessarily distinct/different)|duplicates are allowed", "the numbers may repeat", nothing),
    Phrase("remark", "<start> [note that] (it is possible that|there can/may/might be) <~limit>", "there may be several cats in a box", nothing),
    Phrase("limit", "but/only/not/no/however/most/least/if|<relation>", "but"),
    Phrase("remark", "<start> it can be (shown/proved/proven) [that] <~limit_of_proof>", "it can be shown that an answer exists", nothing),
    Phrase("limit_of_proof", "guaranteed", "guaranteed"),
    Phrase("remark", "[the] (answer/solution) [always] exists <by_bounds>|<by_bounds> [','] (such <word>|[the/an/a|at least one] answer/solution) [always] exists", "the answer exists under the given constraints", nothing),
    Phrase("by_bounds", "under/within/with/for [the] (given/these constraints/restrictions/limits|constraints/restrictions (of/in) the problem/statement)", "under these constraints"),
    Phrase("remark", "[','] each (represented/described/given) (by/in/on) <size> lines", "each described by two lines", nothing),
    Phrase("remark", "[all] [the] (<case>|queries/games) (are independent|must/should be processed/solved independently [',' one after another])|this is followed by their descriptions?|[the] descriptions? of the <word> follows?|there are <size> types of queries/operations|[the] <word> (may/can) (intersect/overlap/coincide/repeat|be (equal|the same))|[the] <word> are given in (no particular|any|arbitrary) order|[the] description of each <case> is as follows|[the] <word> are given in the order they are applied/performed", "the queries are independent", nothing),
    Phrase("remark", "(each/a/every) query/line/operation (has/is) [of] one of [the] [following] [<size>] types/formats/forms", "each query has one of the following two types", nothing),
    Phrase("remark", "<start> [note that|(it is|it's) guaranteed that] <by_bounds> <~limit_of_proof>", "under these constraints there is always a way", nothing),
    Phrase("remark", "each <case> consists of several lines", "each test case consists of several lines", nothing),
    Phrase("clause", "the first digit of <name> is not (zero|<number>)", "the first digit of s is not zero", lambda name, number="0": [Constraint(f"{name}_1 != '{number}'")]),
    Phrase("remark", "note that <name> can/may be (greater/less/smaller/larger than|equal to) <formula>", "note that x can be greater than y", nothing),
    Phrase("clause", "only <over> (can/may) appear in <subject>", "only digits can appear in s", lambda over, subject: about(subject, over)),
    Phrase("remark", "before each <case> [','] there is an empty line", "before each test case, there is an empty line", nothing),
    Phrase("remark", "[[the] elements [of the array] are] not (necessarily|guaranteed to be) distinct/different/unique", "not necessarily distinct", nothing),
    Phrase("scope", "for (all/each/every|<number:all_percent> of) [the] (<case>|[test] data) (','|':')", "for all test data,", lambda: [Scope(is_all_tests=True)]),
    Phrase("scope", "for [another] <number> '%' of|subtask ['#'] <number>", "for 30% of", lambda number: [Scope(is_all_tests=number == "100")]),
    Phrase("all_percent", "<number> '%'", "100%", lambda number: number if number == "100" else None),
]

_OUTPUT = [
    Phrase("output", "(error/precision/accuracy/difference) <before_error>", "error does not exceed 10^{-6}", "{before_error}"),
    Phrase("before_error", "<formula>", "10^{-6}", _tolerance),
    Phrase("before_error", "(<word>|<relation>) <before_error>", "is at most 10^{-6}", "{before_error}"),
    Phrase("output", "in (any/either) [letter] (case/register)|case insensitive|each/any letter in [either] upper/lower/uppercase/lowercase|in arbitrary case/register|case (doesn't|does not) matter|any (capitalization|mixture of upper)", "in any case", lambda: [AnyCase()]),
    Phrase("output", "(print/output/find/return/contain|coordinates/indices/index/number of|'—') (any/arbitrary|an arbitrary) !<any_case>|any of them|(any/arbitrary) order|any [<word>] (one/answer/solution/order) (is/will/can)|(multiple/several/many|more than one) [possible/valid/correct/optimal/such/different] (answers?/solutions?)", "print any", lambda: [ManyAnswers()]),
    Phrase("any_case", "letters?/case/register", "letter"),
]

_STORY = [
    Phrase("given", "given/guaranteed?/known/has/have/had/got/gave/gives/received/found/consists?/consisting/contains?|there is/are|assume", "given"),
    Phrase("guarantee", "guaranteed/guarantees|(we/i) guarantee|you (may/can) assume", "guaranteed", "guarantee"),
    Phrase("guarantee", "not guaranteed", "not guaranteed"),
    Phrase("task", "(have/has/need/needs/want/wants/asked/asks) [you] to|task/find/determine/construct/should/wonders/call/called/define/recall/example/if/count/calculate/say/print/output/choose/what/shown/let/let's|(<start> a/an <word>|a permutation) [of length/size <formula>] is", "task", "task"),
    Phrase("story_promise", "not (necessarily|guaranteed to be) [pairwise] distinct/different/unique/connected/sorted", "not necessarily distinct"),
    Phrase("story_promise", "a unique !<noun>|connected components?", "a unique"),
    Phrase("story_promise", "&<strong_word> <promise>", "distinct", "{promise}"),
    Phrase("story_promise", "no two|(without|no) [self] loops|no/without multiple edges", "no two", f"{_DISTINCT}|simple|is a tree"),
    Phrase("strong_word", "distinct/unique/pairwise/permutations?/tree/connected/sorted/convex/acyclic/coprime/forest/dag/cactus/bipartite", "distinct"),
]
# fmt: on

PHRASES = [
    *_NUMBER_WORDS,
    *_LAYOUT,
    *_SUBJECTS,
    *_PREDICATES,
    *_ALPHABETS,
    *_GRAPHS,
    *_FILLERS,
    *_DESCRIPTIONS,
    *_OUTPUT,
    *_STORY,
]
