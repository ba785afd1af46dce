"""The English phrases for constraints: their subjects, and what is said of numbers and lengths.

`engine` explains the patterns, and `common` the kinds.
"""

import re
from dataclasses import replace

from fuzz.inputs.spec.wording.common import (
    among,
    joined,
    of_length,
    says,
)
from fuzz.inputs.spec.wording.engine import Phrase
from fuzz.inputs.spec.wording.english_words import (
    EDGES,
    LETTERS,
    LIKEWISE,
    MADE_OF,
    QUERIES,
    TEXT,
    THINGS,
    Meant,
)
from fuzz.inputs.spec.wording.facts import (
    GRID,
    IT,
    LENGTHS,
    ONLY_VALUE,
    ROW,
    STRING,
    STRINGS,
    VALUES,
    Constraint,
    Differ,
    Facts,
    Subject,
    about,
    called,
    guarded,
    over,
)

# Powers of two that "a power of two" allows. A 64-bit integer holds no more.
_LARGEST_POWER = 63

_NOT = "(does not/no|do not|doesn't|don't|will not|won't|cannot|never)"


def _total(summed: Subject, all_cases: str | None = None, rest: Subject = ()) -> Subject:
    """ "The sum of n and the sum of m over all test cases" is over all of them in both parts."""
    is_over_cases = all_cases is not None or any(each.startswith("sumall") for each in rest)
    if is_over_cases:
        rest = tuple(each.replace("sum(", "sumall(", 1) for each in rest)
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


# fmt: off
_SUBJECTS = [
    Phrase("subject", f"[(all/each/every/both) [of]] [the] [given] [({THINGS}|permutation|digits/indices/positions/coordinates|{TEXT}|array/pairs?/points?/cells?/characters?) [(of/in) [the] [array/sequence/string]]] <formulas> [values/numbers] [in the input]", "all elements of the array a", "{formulas}"),
    Phrase("subject", f"[all/each/every/both] [of] [the/these] [given] ({THINGS}|array) [(of/in) the [given] (array/sequence/list/line)]|its elements", "all the numbers", lambda: (VALUES,)),
    Phrase("subject", "[all] [of] [the/these] [given] points/pairs/cells/segments", "all the points", lambda: (ROW,)),
    Phrase("subject", "all [of] [the/these] [given] [<word>|<name>] points/pairs/cells/segments/intervals/positions/locations/dependencies/queries [in (the input|a/one/each <case>)]", "all the black cells", lambda: (ROW,)),
    Phrase("clause", "all/the <~end_of_tuple_name> [','] <tuple> [','] [in the input] <are_distinct>", "the homes of the goats, (x_i, y_i), are distinct", lambda tuple: [Differ((tuple,))]),
    Phrase("end_of_tuple_name", "','|<tuple>|<restriction>|is/are/and/or/that/which/with", ","),
    Phrase("clause", "there are no (duplicates/repetitions in the list of|duplicate/equal/identical/repeated|two equal/identical) points/pairs/cells/segments", "there are no duplicate points", lambda: [Differ((ROW,))]),
    Phrase("subject", "the !<length> <word> of each <word>|the sequence [of <word>]", "the weight of each cat", lambda: (ONLY_VALUE,)),
    Phrase("length", "lengths?", "length"),
    Phrase("subject", "the length of each/every string/word/name", "the length of each word", lambda: (f"|{STRINGS}|",)),
    Phrase("are_distinct", "(are|will be) [all/also] [pairwise] distinct/different/unique [from (each other|one another)]", "are distinct"),
    Phrase("clause", "(each/every) integer/number/value from/between <ends> (appears/occurs) [in (it|the/this array/sequence|<name>)] exactly once [in (it|the/this array/sequence|<name>)]", "each integer from 1 to n appears exactly once", lambda ends, name=ONLY_VALUE: [Constraint(f"@ is a permutation of {ends[0]} to {ends[1]}", (name,))] if ends[1].isalpha() or name != ONLY_VALUE else None),
    Phrase("subject", "(the/this/each/every|each of the/these) [given/input] string/word/name", "the string", lambda: (STRING,)),
    Phrase("subject", "(all/both [of] [the/these]|each of the/these|the/these) [given/input] strings/words/names", "all strings", lambda: (STRINGS,)),
    Phrase("clause", f"(all [the]|each/every) [<word>] <word> ({MADE_OF}) <several_letters> [only] <end>", "all the codes consist of digits", lambda several_letters: about((STRING,), [over(several_letters)])),
    Phrase("subject", "it|they|which|that|(each/all/both) [one] [of them/which]", "each of which", lambda: (IT,)),
    Phrase("clause", "<start> (these/all/both/they) <predicate> <end>", "these are both integers from 0 to 9", lambda predicate: about((called(Meant.LATEST_ROW),), predicate) if Constraint("@ is an integer") in predicate else None),
    Phrase("subject", f"[all] the/these [given] <name> {THINGS}", "the given n integers", lambda: (VALUES,)),
    Phrase("subject", "[the] lengths? of <subject>", "the length of s", lambda subject: tuple(f"|{one}|" for one in subject)),
    Phrase("subject", "(its/their/whose) lengths?", "its length", lambda: (f"|{STRING}|",)),
    Phrase("subject", "[the] absolute values? of <subject>", "the absolute value of x", lambda subject: tuple(f"|{one}|" for one in subject)),
    Phrase("subject", "the value of [the] character <name>|<possessive> <name> value", "the value of the character c", lambda name: (name,)),
    Phrase("subject", "<total>", "the sum of n", "{total}"),
    Phrase("total", "[both] [the] [total] (sum/total) [value] [of] <summed> ['(' <~end_of_gloss> ')'] [[','] <all_cases:scope_of_sum>] [(<and>|as well as) <rest:total>]", "the sum of n over all test cases", _total),
    Phrase("total", "[the] sums of <summed> [<all_cases>]", "the sums of n and m", lambda summed, **slots: tuple(_total((one,), **slots)[0] for one in summed)),
    Phrase("total", "[the] (total/overall number/amount|sum of [the] numbers?) of <word> !<in_things> [[','] <all_cases:scope_of_sum>]", "the total number of goats over all cases", lambda word, **slots: _total((called(word),), **slots) if word not in ("characters", "letters") else None),
    Phrase("total", "[the] (sum of [the/all] <word> sizes/lengths|(sum of [the/all] sizes/lengths|total size/length|total number of <counted:word> in) [of] [all] [of] [the/these/those] [given/input] [!<plural_noun> <kind:word>] <word:plural_noun>) [<all_cases:scope_of_sum>]", "the sum of the herd sizes over all cases", lambda word, **slots: None if word in ("string", "strings", "words", "names", "the") else _total((called(Meant.SIZE + word),), slots.get("all_cases"))),
    Phrase("total", "[the] (total/summary/combined length|total number of characters/letters in|[total] sum of [the/all] [string] lengths?) [of] <summed:texts> [combined] [<all_cases:scope_of_sum>]", "the total length of all strings", _total),
    Phrase("total", "(their total length|the sum of (their|[the] string) lengths) [<all_cases>]", "their total length", lambda **slots: _total((LENGTHS,), **slots)),
    Phrase("clause", "let <name> be <subject>|<and> <name> be <subject>", "let N be the sum of n", lambda name, subject: [Constraint(f"@ = {name}", subject)]),
    Phrase("summed", "[all] [of] [the] [values?/elements/numbers [of]] [the] [array/number] <formulas> [values]", "the values of n", "{formulas}"),
    Phrase("plural_noun", "<word>", "goats", lambda word: word if re.fullmatch("[a-z]{3,}s", word) and word not in ("does", "across", "cases", "tests", "testcases") else None),
    Phrase("in_things", "in [all] [the] lists/arrays/sets/sequences/groups", "in all the lists"),
    Phrase("clause", "(the same (is [also] guaranteed/true|goes|holds|applies)|this is [also] guaranteed/true) for/of/to [the sum of [the] [values of]] (<name>|<name:run>) [values]", "the same is guaranteed for q", lambda name: [Constraint(LIKEWISE, (name,))]),
    Phrase("predicate", "not (divisible by|a multiple of) <formula>", "not divisible by 2", says("(@) % ({formula}) != 0")),
    Phrase("texts", f"[all] [of] [the] [<word> {TEXT}|{TEXT}/integers/numbers] <formulas>", "the strings s", lambda formulas: tuple(f"|{one}|" for one in formulas)),
    Phrase("texts", f"[all] [of] [the/these/those] [given/input] [<name>] {TEXT}", "all strings", lambda: (LENGTHS,)),
    Phrase("all_cases", "[specified/given/values|over all <word>] (over/across/in/for/among/on/of/from) (all [of] [the]|the|[all]) [<name>] [given/input] (<case>|queries/input/rounds/games/arrays/strings/sets/graphs) [(in/of) (a/one/each/the) [single] (test/input/file) [file/data]]|in/within/per (a/one/each/the) [single] (input/test [file] !<case>|file)", "over all test cases"),
    Phrase("scope_of_sum", "<all_cases>", "over all cases"),
    # An upper bound on the sum over the whole input also bounds the sum over any part of it.
    Phrase("scope_of_sum", "(over/overall/across/among/throughout/in/for/per/from/within) <~end_of_scope> &<upper_bound>", "throughout the whole file is at most 9"),
    Phrase("end_of_scope", "<upper_bound>|','|'('|and/each/every/any/is/are/which/that", "is"),
    Phrase("upper_bound", f"[also] ({_NOT} exceed|is guaranteed (to not|not to) exceed|(is|will be) (at most|no/not more/greater/larger/bigger than|less than))", "does not exceed"),
    Phrase("clause", "<subject> <predicate> [','] <all_cases>", "the sum of n is at most 9 over all cases", lambda subject, predicate: _over_all_cases(about(subject, predicate))),
    Phrase("clause", "<chain> [','] <all_cases>", r"$\sum n \le 9$ over all cases", lambda chain: _over_all_cases([Constraint(chain)])),
    Phrase("clause", "<total> <relation> <formula>", "the sum of n <= 9", lambda total, relation, formula: [Constraint(f"@ {relation} {formula}", total)]),
    Phrase("clause", "neither <one:total> nor/or <other:total> (exceeds|will exceed) <formula>", "neither the sum of n nor the sum of m exceeds 9", lambda one, other, formula: _over_all_cases([Constraint(f"@ <= {formula}", (*one, *other))])),
]

_PREDICATES = [
    Phrase("predicate", "[each/both/all] (is/are|(will/must) [only/always] be|[is/are] guaranteed to be) [all/each/both/also/always] <complement>", "are all even", "{complement}"),
    Phrase("predicate", "<property>", "of length n", "{property}"),
    Phrase("predicate", "([is/are] guaranteed to|will) <predicate>", "are guaranteed to form a tree", "{predicate}"),
    Phrase("predicate", "and <adjective> <end>", "and distinct", "{adjective}"),
    Phrase("predicate", f"[each/both/also] ({_NOT}|is/are guaranteed (to not|not to)) exceed <formula>", "does not exceed 9", says("@ <= {formula}")),
    Phrase("predicate", f"{_NOT} exceed <formula> (by/in) [the/their] absolute values?", "does not exceed 9 in absolute value", says("|@| <= {formula}")),
    Phrase("predicate", "equals [to] <formula>", "equals 5", says("@ = {formula}")),
    Phrase("predicate", "is/are <relation> <formula> <end>", "is <= 9", says("@ {relation} {formula}")),
    Phrase("predicate", "(does not|doesn't) start/begin with [a] (zero|<number>|<quoted>)", "does not start with a zero", lambda number="0", quoted="0": [Constraint("@ has no leading zeros")] if number == quoted == "0" else None),
    Phrase("predicate", "(divides|is a divisors? of) <formula>", "divides n", says("({formula}) % (@) = 0")),
    Phrase("predicate", "(forms?/makes?/constitutes?) <complement>", "form a permutation", "{complement}"),
    Phrase("predicate", f"(has/have) [a/the] lengths? [of] <amount> [{LETTERS}|commands/digits]", "has a length between 1 and 9", of_length),
    Phrase("predicate", "(has/have/with|(is/are) given with|will have) [exactly] <size> (decimals?|decimal places?/digits?|digits? after the decimal point)", "has 3 decimals", says("@ has {size} decimals")),
    Phrase("predicate", "(has/have/with|(is/are) given with|will have) (at most|no more than) <size> (decimals?|decimal places?/digits?|digits? after the decimal point)", "has at most 3 decimals", says("@ has at most {size} decimals")),
    Phrase("complement", "<x:adjective>|<x:property>|<x:amount>", "at most 9", "{x}"),
    Phrase("complement", "<first:adjective> and <rest:adjective>", "distinct and even", joined),
    Phrase("predicate", f"(is/are|will be) <adjective> and {_NOT} exceed <formula>", "are positive and do not exceed 9", lambda adjective, formula: [*adjective, Constraint(f"@ <= {formula}")]),
    Phrase("predicate", f"[has/have/contains?/is/are] <range> {LETTERS} [long|in length] !<letter>", "is not longer than 9 letters", lambda range: of_length(range)),
    Phrase("clause", "[<names>] '(' <clauses> ')' of length <name> '(' <chain>", "(1 <= u, v <= 9) of length w (1 <= w", lambda clauses, chain: [*clauses, Constraint(chain)] if isinstance(clauses[0], Constraint) and re.fullmatch(r"\d <= \w+, \w+ <= \w+", clauses[0].text) else None),
    Phrase("complement", "[a/an] [<first:adjectives>] (integers?/numbers?) [<rest:property>]", "a positive integer", lambda first=(), rest=(): [Constraint("@ is an integer"), *first, *rest]),
    Phrase("complement", "[a/an] [<first:adjectives>] strings? [<rest:property>]", "a string of length n", lambda first=(), rest=(): [Constraint("@ is a string"), *first, *rest]),
    Phrase("complement", "a digit sequence/string [<rest:property>]", "a digit sequence of length 6", lambda rest=(): [over("0123456789"), *rest]),
    Phrase("complement", "[a/an] <letter_class>", "a lowercase letter", lambda letter_class: [over(letter_class), Constraint("|@| = 1")]),
    Phrase("complement", "[a] [correct/valid] permutations?", "a permutation", says("@ is a permutation")),
    Phrase("complement", "[a] permutations? of [the] [integers/numbers] [from] <ends>", "a permutation of 1 to n", says("@ is a permutation of {ends[0]} to {ends[1]}")),
    Phrase("complement", "[a] permutations? of (length/size <formula>|<formula:name> &<end_of_clause>|<formula> integers/numbers/elements)", "a permutation of length n", says("@ is a permutation of 1 to {formula}")),
    Phrase("complement", "[a] (balanced/regular/correct/valid) (bracket/parentheses/parenthesis) sequence/string|an rbs", "a regular bracket sequence", says("@ is a balanced bracket sequence")),
    Phrase("complement", "a palindrome [string]|palindromes|palindromic", "a palindrome", says("@ is a palindrome")),
    Phrase("complement", "[equal to] [either] <first:choices>", "either 1 or 2", lambda first: among(first) if len(first) > 1 else [Constraint(f"@ = {first[0]}")]),
    Phrase("complement", "one of [the following] [':'] <choices> [and <last:choices>]", "one of 1, 2 and 3", lambda choices, last=(): among((*choices, *last))),
    Phrase("complement", "not [equal to] <size>", "not equal to zero", says("@ != {size}")),
    Phrase("complement", "not (divisible by|a multiple of) <formula>", "not divisible by 3", says("(@) % ({formula}) != 0")),
    Phrase("complement", "[a/an] [non negative|nonnegative] [integer] powers? of (two|<number>)", "a power of two", lambda number="2": [Constraint(f"@ in {{{', '.join(str(2**power) for power in range(_LARGEST_POWER))}}}")] if number == "2" else None),
    Phrase("predicate", f"(contains?/has/have) <comparison> <size> [{LETTERS}|digits?] <letter>", "contains at least one '1'", lambda comparison, size, letter: [Constraint(f"@ has {comparison} {size} '{letter}'")] if len(letter) == 1 else None),
    Phrase("clause", f"there (is/are) <comparison> <size> [{LETTERS}] <quoted> [in (the/this) string/grid/sequence]", "there is exactly one 'S'", lambda comparison, size, quoted: [Constraint(f"@ has {comparison} {size} '{quoted}'", (GRID,))] if len(quoted) == 1 else None),
    Phrase("clause", "there (is/are) <comparison> <size> <name> in the/this grid", "there is exactly one S in the grid", lambda comparison, size, name: [Constraint(f"@ has {comparison} {size} '{name}'", (GRID,))] if len(name) == 1 and name.isupper() else None),
    *(Phrase("comparison", words, words, words) for words in ("exactly", "at least", "at most")),
    Phrase("predicate", "((does not|doesn't|do not|don't) (have/contain)|has/have/contains? no|[is/are given/written] without) [any/extra] leading zeros/zeroes", "has no leading zeros", says("@ has no leading zeros")),
    Phrase("complement", "in <set>", "in {1, 2}", says("@ in {set}")),
    Phrase("ends", "<first:formula> to/through <last:formula>", "1 to n", lambda first, last: (first, last)),
    Phrase("property", "<range>", "from 1 to n", "{range}"),
    Phrase("property", "divisible by <formula>|[a] multiples? of <formula>", "divisible by k", says("@ is a multiple of {formula}")),
    Phrase("property", "[given/sorted/listed] in [the/a] <order> order", "in non-decreasing order", "{order}"),
    Phrase("property", "[given/sorted/listed] in [the/an] increasing order", "in increasing order", says("@ is strictly increasing")),
    Phrase("property", "[given/sorted/listed] in [the/a] decreasing order", "in decreasing order", says("@ is strictly decreasing")),
    Phrase("property", "[given/sorted/listed] in [the/an] ascending order|sorted from small/smallest to large/largest", "in ascending order", says("@ is non-decreasing")),
    Phrase("complement", "either <one:number> or between <low:number> and <high:formula>", "either 0 or between 1 and k", lambda one, low, high: [Constraint(f"{one} <= @ <= {high}")] if (one, low) == ("0", "1") else None),
    Phrase("complement", "either <one:expression> or between <low:number> and <high:formula>", "either -1 or between 1 and k", lambda one, low, high: [Constraint(f"-1 <= @ <= {high}"), Constraint("@ != 0")] if (one, low) == ("-1", "1") else None),
    Phrase("clause", "there are no leading zeros/zeroes [in <subject>]", "there are no leading zeros in x", lambda subject=(STRING,): [Constraint("@ has no leading zeros", subject)]),
    Phrase("clause", f"the first {THINGS} of [the] [array/sequence] <name> (is [equal to]|equals) <size>", "the first element of a is zero", says("{name}_1 = {size}")),
    Phrase("clause", f"at least one of [the] [{THINGS}] <names> (is not [equal to] zero|is non zero|is nonzero)", "at least one of a and b is not zero", lambda names: [Constraint(" or ".join(f"{name} != 0" for name in names))] if names[1:] else None),
    Phrase("clause", f"at least one of [the] [{THINGS}] <names> is (positive|greater than (zero|<zero>))", "at least one of a and b is positive", lambda names: [Constraint(" or ".join(f"{name} > 0" for name in names))] if names[1:] else None),
    Phrase("property", "(of/with/having) [a/the] [same/equal] lengths?/size [of] <amount>|whose length is <amount>", "of length n", of_length),
    Phrase("property", "no two of which are (equal|the same)", "no two of which are equal", lambda: [Differ()]),
    Phrase("property", f"{MADE_OF} <several_letters> [only]", "consisting of digits", lambda several_letters: [over(several_letters)]),
    Phrase("property", "of/over/with [only] <alphabet> [only]", "of digits", lambda alphabet: [over(alphabet)] if len(alphabet) > 1 else None),
    Phrase("property", f"({MADE_OF}|of/with) <amount> <several_letters> [only]", "consists of n lowercase letters", lambda amount, several_letters: [over(several_letters), *of_length(amount)]),
    Phrase("property", "((consists?/consisting/containing/contains?) only [of]|only of) <over>", "consists only of the letter 'a'", "{over}"),
    Phrase("property", f"({MADE_OF}|of/with) <amount> {LETTERS} [<run>]", "of n characters", lambda amount: [Constraint("@ is a string"), *of_length(amount)]),
    Phrase("clause", f"the lengths? of <subject> (is/are <amount>|{_NOT} exceed <amount:at_most>) {LETTERS}", "the length of s is at most 9 letters", lambda subject, amount: about(subject, of_length(amount))),
    Phrase("at_most", "<formula>", "9", says("@ <= {formula}")),
    Phrase("formula", "<number> million", "2 million", lambda number: f"{number}000000" if number.isdigit() else None),
    Phrase("formula", "<number> billion", "2 billion", lambda number: f"{number}000000000" if number.isdigit() else None),
    Phrase("amount", "<range>", "at most 9", "{range}"),
    Phrase("amount", "[exactly|equal to] <size>", "exactly n", says("@ = {size}")),
    Phrase("range", "[ranging/ranges?/lies?] (between/from|(in/from) the range/interval [from/of]) <low:size> (and/to/through) <high:size> [letters/characters] [[','] inclusive/inclusively|[','] both inclusive|'(' [both] inclusive ')']", "between 1 and n, inclusive", says("{low} <= @ <= {high}")),
    Phrase("range", "([lies?] in/within/from|belongs? to) [the] [closed] [range/interval/segment] <within>", "in the range [1, n]", "{within}"),
    Phrase("range", "[lies?] in/within the range [of] <ends>", "in the range 1...n", says("{ends[0]} <= @ <= {ends[1]}")),
    Phrase("range", "(at least|no/not less than) <low:size> and (at most|no/not more/greater than) <high:size>", "at least 1 and at most n", says("{low} <= @ <= {high}")),
    Phrase("range", "(at most|no/not more/greater/larger/bigger/longer than|not exceeding|up to|less/smaller than or equal [to]|(less/smaller/lower or equal|equal [to] or less/smaller) than/to) <size>", "no more than 9", says("@ <= {size}")),
    Phrase("range", "(at least|no/not less/smaller/fewer than|greater/more/larger than or equal [to]|(greater/more or equal|equal [to] or greater/more) than/to) <size>", "at least 2", says("@ >= {size}")),
    Phrase("range", "([strictly] less/smaller than|below) <size>", "less than n", says("@ < {size}")),
    Phrase("range", "[strictly] greater/larger than <size>", "greater than 1", says("@ > {size}")),

    Phrase("clause", "<one:name> and <other:name> (have the same|are of (the same|equal)|have equal) lengths?", "s and t have the same length", says("|{one}| = |{other}|")),
    Phrase("clause", "no [two] [of the] [given] (points/cells/pairs/segments (coincide|are (equal|the same))|!<string_noun> <word> (coincide|have/share/occupy the same coordinates/position/location/cell))", "no two points coincide", lambda: [Differ((ROW,))]),
    Phrase("string_noun", TEXT, "names"),
    Phrase("clause", "there (is/are) no (pair of|two) [indices] <other_index> such that <same_in_both> <end>", "there is no pair of indices i != j such that a_i = a_j", lambda same_in_both: [Differ((same_in_both,))]),
    Phrase("clause", "(no two <word>|there are no two <word> [that]) [are] [located] (at/in) the same point/position/location/cell/place|all [the] [<word>] <word> ((are [located]|lie/stand/start) (at/in)|have) [pairwise] distinct/different points/positions/locations/cells/coordinates", "no two cats are at the same point", lambda: [Differ((ROW,))]),
    Phrase("clause", "[either] <one:chain> [','] or <other:either>", "a = 0 or b = 0", says("{one} or {other}")),
    Phrase("either", "<chain> [','] or <either>", "a = 0 or b = 0", "{chain} or {either}"),
    Phrase("either", "<chain>", "a = 0", "{chain}"),
    Phrase("conditional", "if/when <guards> [','] [then] <clause> <end>", "if t = 1, then x <= n", lambda guards, clause: guarded(clause, guards)),
    Phrase("conditional", "<clause> [','] (if/when <guards> !<consequence>|['('] <guards:for_all> [')'])", "a_i < a_j for all i < j", lambda guards, clause: guarded(clause, guards)),
    Phrase("conditional", "<guards:for_all> [','|';'] [the following conditions? holds?|we have] [':'] !<description> <clause>", "for each i, a_i > 0", lambda guards, clause: guarded(clause, guards)),
    Phrase("consequence", "[','] then|',' <chain>", ", then"),
    Phrase("for_all", "for [all/each/every/any] [valid] [<names> [such that|with/where]] (<guards>|'(' <guards> ')')", "for all i such that i < n", "{guards}"),
    Phrase("for_all", f"for all/each/every ({EDGES}|{QUERIES}) <end>", "for all edges", lambda: ()),
    Phrase("for_all", "for all/each/every/any [valid/possible] <names>", "for each i", lambda names: ()),
    Phrase("for_all", "for all/each/every/any [integers?] <name> from <ends>", "for each i from 1 to n", lambda name, ends: (f"{ends[0]} <= {name} <= {ends[1]}",)),
]

# fmt: on

PHRASES = [*_SUBJECTS, *_PREDICATES]
