"""The English phrases around the layout and constraints: remarks, descriptions, output and story.

`engine` explains the patterns, and `common` the kinds.
"""

import re

from fuzz.inputs.spec.wording.common import (
    described,
    nothing,
)
from fuzz.inputs.spec.wording.engine import Phrase
from fuzz.inputs.spec.wording.english_words import EXPLAINS, LETTERS, MADE_OF, TEXT, THINGS
from fuzz.inputs.spec.wording.facts import (
    NEVER,
    NO_ARRAYS,
    PARENTS,
    AnyCase,
    Constraint,
    CountsCases,
    Description,
    Facts,
    ManyAnswers,
    Mention,
    Provided,
    Scope,
    Tolerance,
    about,
)
from fuzz.inputs.spec.wording.tokens import Token

# Words that several patterns share.
_NTH = "(<nth>|<ordinal>)"
# The evidence that values are distinct, and that a value has only a few choices.
_DISTINCT = r"distinct|permutation|_i != \w+_j|^\w != \w$|\.\.\. [<>] |[<>] \w+_\{i ?[-+] ?1\}"
_FEW_CHOICES = r"over (?!0-9|a-z|A-Z)|in \{| or |<= [1-9]$|^(\S+) = \d$"


def _cases_follow(name: str = "") -> Facts:
    return [CountsCases(name)]


def _one_choice(words: list[Token]) -> Facts:
    """A sentence that says what one value means suggests that there are only a few."""
    return [Description(words), Mention(_FEW_CHOICES)]


def _tolerance(formula: str) -> Facts | None:
    power = re.fullmatch(r"(?:10 ?\^ ?\{? ?|1e ?)- ?(\d+) ?\}?", formula)
    if power:
        return [Tolerance(float(f"1e-{power[1]}"))]
    return [Tolerance(float(formula))] if re.fullmatch(r"0\.0\d*", formula) else None


# fmt: off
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
    Phrase("remark", f"[the/these] [given] ({THINGS}|{TEXT}|points|<names>) (can/may (contain duplicates|repeat|coincide|be (equal|the same|repeated))|(are|is) not necessarily distinct/different)|duplicates are allowed", "the numbers may repeat", nothing),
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

_DESCRIPTIONS = [
    Phrase("description", "['—'|'-'|','|':'] [denoting/representing/indicating|standing for|[which] is] [the] [total] (number/amount) of [independent] <case> [(in/of) (the/this/a) test/input|you need to solve|to solve/process]", "— the number of test cases", lambda: [CountsCases()]),
    Phrase("description", "('—'|'-') !<clause> !<a_string> !<bracket> <words>", "— the number of cats", described),
    Phrase("description", f"[which/that] ({EXPLAINS}) <words>", "denoting the cats", described),
    Phrase("description", f"[the] [{THINGS} [of]|string] (<formulas>|<nth> !<end>) (is/are/being [equal to] the|is a/an [<word>] <word> of the|('—'|'-') !<bracket>|{EXPLAINS}) <words>", "a_i is the height of a cat", described),
    Phrase("description", f"(it/this/they) ({EXPLAINS}) <words>|<name> is [equal to] (index/number/position) of <words>", "it means that a cat comes", described),
    Phrase("description", "(which/they/it/these) is/are the <words>", "which is the height", described),
    Phrase("description", f"<item> (is/are [equal to] the|{EXPLAINS}) <words>", "the i-th of them is the height", described),
    Phrase("description", "(<item>|<name>) (is [equal to]|equals|<relation>) (<literal>|<formula>) [','] (if [and only if]|when/means/denotes/indicates) <words>", "the i-th character is '1' if the lamp is on", _one_choice),
    Phrase("description", f"[while] [the/a] [{LETTERS}|value of] (<literal>|<number>) [{LETTERS}] ({EXPLAINS}|is for) <words>", "'#' denotes a wall", _one_choice),
    Phrase("description", "if (<item>|<name>) (is [equal to]|equals|<relation>) (<literal>|<formula>) [','] [then] !<clause> <words>", "if the i-th one is 1, then the lamp is on", _one_choice),
    Phrase("conditional", "if <guard> [','] [then] !<clause> !<values> <words>", "if s_i = 1, then the lamp is on", lambda guard, words: [Provided(guard), *_one_choice(words)]),
    Phrase("description", "if !<chain> !<formula> <words:~then> <then> <name> (is [equal to]|<relation>) (<literal>|<number>)", "if the lamp is on, s_i = 1", lambda name, words: _one_choice(words) if "_" in name else None),
    Phrase("then", "',' [then]|then", ", then"),
    Phrase("description", "[','] otherwise [','] (it/there/the|<nth>) <words>|[','] [and/or] [it is] (<literal>|<number>) otherwise", "otherwise, it is off", lambda words=(): [Description(words)]),
    Phrase("description", f"[the] {LETTERS} <name> is <literal> if <words>", "character s_i is '1' if it rains", _one_choice),
    Phrase("description", "<name> <relation> (<literal>|<formula>) (means/denotes/indicates) <words>", "a_i = 0 means that it is off", _one_choice),
    Phrase("predicate", "('—'|'-') <a_string>", "— a string of n characters", "{a_string}"),
    Phrase("a_string", "a/the [<first:adjectives>] string <rest:property>", "a string of n characters", lambda rest, first=(): [Constraint("@ is a string"), *first, *rest]),
    Phrase("filler", "<name> &<bracket>", "a_i (1 <= a_i"),
    Phrase("filler", "('—'|'-') &<after_dash>", "— (1 <= n"),
    Phrase("after_dash", "<bracket>|<clause>", "n is even"),
    Phrase("item", f"[the] {_NTH} [{THINGS}|{LETTERS}|one/string] [of (them/which/these)|(of/in/on) (the/this) [{_NTH}] (line/row/string|of these lines)|(of/in) <name>]", "the j-th number in the i-th line"),
    Phrase("aside", "is/are the <words>", "is the weight of a cat", described),
    Phrase("aside", "!<condition> !<formula> <words>", "the number of cats", described),
    Phrase("condition", "if/or/otherwise/unless/when/except/either/with/is/are/has/have/all/every/any", "unless"),
    Phrase("stop", "[<contains>|by] <count> [<adjectives>] <noun> <names> <bracket>", "by two integers u and v (1 <= u"),
    Phrase("stop", "('—'|':') a [<adjectives>] string", "— a binary string"),
    Phrase("stop", "(it is|it's) guaranteed", "it is guaranteed"),
    Phrase("stop", "[','] followed by|(<and>|':') [in/on] <line> [follows?] <contains>|':' <values>|':' <names> '('", ", followed by"),
    Phrase("stop", "[','] and [then] !<the> <count> [<adjectives>] <noun> <names>", "and an integer k"),
    Phrase("stop", f"[','] [and|which/that] {MADE_OF} [<amount>] <alphabet>|of length <amount>", "consisting of digits"),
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

PHRASES = [*_FILLERS, *_DESCRIPTIONS, *_OUTPUT, *_STORY]
