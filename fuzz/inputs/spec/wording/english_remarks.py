"""The English phrases around the layout and constraints: fillers, remarks and the output.

`engine` explains the patterns, and `common` the kinds.
"""

import re

from fuzz.inputs.spec.wording.common import (
    nothing,
)
from fuzz.inputs.spec.wording.engine import Phrase
from fuzz.inputs.spec.wording.english_words import TEXT, THINGS
from fuzz.inputs.spec.wording.facts import (
    AnyCase,
    Constraint,
    CountsCases,
    Facts,
    ManyAnswers,
    Scope,
    Tolerance,
    about,
)


def _cases_follow(name: str = "") -> Facts:
    return [CountsCases(name)]


def _tolerance(formula: str) -> Facts | None:
    power = re.fullmatch(r"(?:10 ?\^ ?\{? ?|1e ?)- ?(\d+) ?\}?", formula)
    if power:
        return [Tolerance(float(f"1e-{power[1]}"))]
    return [Tolerance(float(formula))] if re.fullmatch(r"0\.0\d*", formula) else None


# fmt: off
_FILLERS = [
    Phrase("filler", "and/then/also/where/here/next/finally/additionally/moreover/furthermore/similarly/respectively/correspondingly/specifically/formally/each/but/inclusive/i.e./holds/satisfying", "also"),
    Phrase("filler", "(it [is]|it's|you are) [also/additionally] guaranteed/guratanteed/guarenteed/guarented/garanteed [','] [that]|with the additional guarantee/assurance|additional constraints? ':'|[always] holds|the following conditions? holds?|note/notice [','] that|that &<clause>|with &<clause>|it holds [that]|'(' or both ')'|in addition|[','] and that|after that/this|that is|in other words|such that|you may/can assume that|in total|as well <end>|in this [easy/hard] version [of the problem/task]|(recall/remember) that", "it is guaranteed that"),
    Phrase("filler", "[an] additional constraints? (on/of) the input/problem|constraints?", "additional constraint on the input"),
    Phrase("filler", "(the/there is one/an) additional constraints? [(on/of) (the input/problem|<name>)]|additional constraints? on <name>", "there is one additional constraint"),
    Phrase("filler", "[the/these] [given] <word> (is/are [<word>] (in such a way|so/such) that|has/have the property that|ensures? that) &<clause>", "the roads are built in such a way that n is odd"),
    Phrase("restatement", "i.e./formally|that is|in other words|which means [that]|more formally", "in other words", "both ways"),
    Phrase("restatement", "so !<that>|thus/hence/therefore|which implies", "hence"),
    Phrase("that", "that", "that"),
    Phrase("filler", "(we|the [given] input/tests/constraints) [also] guarantees? [that]|please/do note [that]|note ':'|more formally/precisely|in/on the next/following lines ',' &<remark>|(without|with no|not separated by) [any] spaces/whitespaces [between them]", "we guarantee that"),
    Phrase("filler", "<relation> <number> <end>", "= 1024", lambda relation: "" if relation == "=" else None),
    Phrase("remark", "the first line of each <case> is empty/blank|each of them consists of <line_count>", "the first line of each case is empty", nothing),
    Phrase("filler", "[they are|the numbers are] separated by [a] [single|one or more] spaces?/whitespaces?|space separated|one per line|'(' without [the] quotes ')'|see the pictures?/figures?/notes? [below/above]|therefore/thus/hence/however/besides/indeed|so/while &<clause>|is satisfied", "separated by spaces"),
    Phrase("filler", "(in/for) each/every <case>|(in/for) each/every query/operation [','] &<clause>", "in each test case"),
    Phrase("remark", "(each test [case]|<input>|the problem|each input [file]) <contains> (multiple/several/many|one or more/several|<formula>) [independent] <case>|there (are|will be) (several/multiple|one or more) <case> [in <input>]", "each test contains multiple test cases", nothing),
    Phrase("remark", "[the] [descriptions? of] [the/each] [<name>] <case> [descriptions?] ([then] follows?|are given/described)|(their/the) descriptions? follows?", "the description of the test cases follows", _cases_follow),
    Phrase("remark", "(follows?|what follows is|[(this/it) is] followed by|the following is/are|[the] (next/following) [<formula>] lines (contain/describe)) [a/the] [descriptions? of] [the/each] [<name>] <case> [descriptions?] [',' one per line]", "this is followed by the test cases", _cases_follow),
    Phrase("remark", "(all/every) [the] [input/given] (values?/numbers?/inputs?) [[given] (in/as/from/of) [the] input] (are|is an) integers?", "all input values are integers", nothing),
    Phrase("remark", "((each/every) <case> is preceded by|there is) an empty/blank line [(before/between) [each/the] <case>]|[different] <case> are separated by/with [a/an/one] empty/blank lines?|the next line is empty/blank", "each test case is preceded by an empty line", nothing),
    Phrase("remark", "there (is/are) no [additional] (limits?/bounds?/constraints?/restrictions?) on the sum of <summed> [<all_cases>]", "there is no limit on the sum of n", nothing),
    Phrase("remark", "is independent (of/from) [all] [the] other/others [<unit>]", "is independent of the other queries", nothing),
    Phrase("remark", "[numbers?] <names> is/are given in decimal [notation/form] ['(' base <number> ')']", "n is given in decimal notation", nothing),
    Phrase("remark", "[the] <word> are (numbered/indexed/enumerated) ([starting] from <number> [to/through <formula>]|<ends>|(by/with) [consecutive] integers [':'] [from] <ends>)", "the cats are numbered from 1 to n", nothing),
    Phrase("remark", "[the] [descriptions? of] [the] [<formula>] queries/operations/requests (follows?|are given/described)", "q queries follow", nothing),
    Phrase("remark", f"[the/these] [given] ({THINGS}|{TEXT}|points|<names>) (can/may (contain duplicates|repeat|coincide|be (equal|the same|repeated))|(are|is) not necessarily distinct/different)|duplicates are allowed", "the numbers may repeat", nothing),
    Phrase("remark", "<start> [note that] (it is possible that|there can/may/might be) <~limit>", "there may be several cats in a box", nothing),
    Phrase("limit", "but/only/not/no/however/most/least/if|<relation>", "but"),
    Phrase("remark", "<start> (it can be (shown/proved/proven)|it is (possible/easy to) show/prove|we/one can show/prove) [that] <~limit_of_proof>", "it can be shown that an answer exists", nothing),
    Phrase("limit_of_proof", "guaranteed", "guaranteed"),
    Phrase("remark", "[the] (answer/solution) [always] exists <by_bounds>|<by_bounds> [','] (such <word>|[the/an/a|at least one] answer/solution) [always] exists", "the answer exists under the given constraints", nothing),
    Phrase("by_bounds", "given the/these constraints|under/within/with/for [the] (problem/problem's constraints|given/these/such/above constraints/restrictions/limits/limitations|constraints/restrictions (of/in) the/this problem/statement/task)", "under these constraints"),
    Phrase("remark", "[','] each (represented/described/given) (by/in/on) <size> lines", "each described by two lines", nothing),
    Phrase("remark", "[all] [the] (<case>|queries/games) (are independent|must/should be processed/solved independently [',' one after another])|this is followed by their descriptions?|[the] descriptions? of the <word> follows?|there are <size> types of queries/operations|[the] <word> (may/can) (intersect/overlap/coincide/repeat|be (equal|the same))|[the] <word> are given in (no particular|any|arbitrary) order|[the] description of each <case> is as follows|[the] <word> are given in the order they are applied/performed", "the queries are independent", nothing),
    Phrase("remark", "(each/a/an/every) query/line/operation/event (has/is|can be) [of] (one of [the] [following] [<size>]|<size>) [following/possible] types/formats/forms/kinds", "each query has one of the following two types", nothing),
    Phrase("remark", "is a/an query/operation/event [of (one of [the] [following] [<size>]|<size>) [following] types/kinds] (':'|<end>)", "is a query of one of two types:", nothing),
    Phrase("remark", "<start> [note that|(it is|it's) guaranteed that] [','] <by_bounds> <~limit_of_proof>", "under these constraints there is always a way", nothing),
    Phrase("remark", "each <case> consists of several lines", "each test case consists of several lines", nothing),
    Phrase("clause", "the first digit of <name> is not (zero|<number>)", "the first digit of s is not zero", lambda name, number="0": [Constraint(f"{name}_1 != '{number}'")]),
    Phrase("remark", "note that <name> can/may be (greater/less/smaller/larger than|equal to) <formula>", "note that x can be greater than y", nothing),
    Phrase("clause", "only <over> (can/may) appear in <subject>", "only digits can appear in s", lambda over, subject: about(subject, over)),
    Phrase("remark", "before each <case> [','] there is a/an empty/blank line", "before each test case, there is an empty line", nothing),
    Phrase("remark", "[[the] elements [of the array] are] not (necessarily|guaranteed to be) distinct/different/unique", "not necessarily distinct", nothing),
    Phrase("scope", "for (all/each/every|<number:all_percent> of) [the] (<case>|[test] data) (','|':')", "for all test data,", lambda: [Scope(is_all_tests=True)]),
    Phrase("scope", "for [another] <number> '%' of|subtask ['#'] <number>", "for 30% of", lambda number: [Scope(is_all_tests=number == "100")]),
    Phrase("scope", "<start> in/for <some_tests> <number:share>", "in tests worth 30%", lambda number: None if number == "100" else [Scope(is_all_tests=False)]),
    Phrase("some_tests", "(some/of/the/those/these/other/yet/also/additional/an/a/at/least/about/approximately/worth/total|<case>|',') [<some_tests>]", "tests worth"),
    Phrase("share", "<number> '%'|<number> points", "30%", "{number}"),
    Phrase("all_percent", "<number> ('%'|分)", "100%", lambda number: number if number == "100" else None),
]

_OUTPUT = [
    Phrase("output", "(error/precision/accuracy/difference) <before_error>", "error does not exceed 10^{-6}", "{before_error}"),
    Phrase("before_error", "<formula>", "10^{-6}", _tolerance),
    Phrase("before_error", "(<word>|<relation>) <before_error>", "is at most 10^{-6}", "{before_error}"),
    Phrase("output", "in (any/either) [letter] (case/register)|case insensitive|each/any letter in [either] upper/lower/uppercase/lowercase|in arbitrary case/register|case (doesn't|does not) matter|any (capitalization|mixture of upper)", "in any case", lambda: [AnyCase()]),
    Phrase("output", "(print/output/find/return/contain|coordinates/indices/index/number of|'—') (any/arbitrary|an arbitrary) !<any_case>|any of them|(any/arbitrary) order|any [<word>] (one/answer/solution/order) (is/will/can)|(multiple/several/many|more than one) [possible/valid/correct/optimal/such/different] (answers?/solutions?)", "print any", lambda: [ManyAnswers()]),
    Phrase("any_case", "letters?/case/register", "letter"),
]

# fmt: on

PHRASES = [*_FILLERS, *_OUTPUT]
