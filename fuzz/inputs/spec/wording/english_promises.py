"""The English words that may promise something of the input, in a description or in the story.

A promise's meaning is its evidence: a regular expression that is found in a spec which keeps it.
A phrase with no meaning only looks like a promise, and hides the shorter phrases within it.

`engine` explains the patterns, and `common` the kinds.
"""

from fuzz.inputs.spec.wording.engine import Phrase
from fuzz.inputs.spec.wording.facts import (
    NEVER,
    NO_ARRAYS,
    PARENTS,
)
from fuzz.inputs.spec.wording.tokens import TokenKind

# The evidence that values are distinct, and that a value has only a few choices.
DISTINCT = (
    r"distinct|permutation|\A\w+\n\n|_i != \w+_j|^\w != \w$|\.\.\. [<>] |[<>] \w+_\{i ?[-+] ?1\}"
)
FEW_CHOICES = r"over (?!0-9|a-z|A-Z)|in \{| or |<= [1-9](?:$|,)|^query:\n\d|^(\S+) = \d$"
# The evidence that no value can be a vertex or a position: no item's bound has a name, no count is
# one short of another as a tree's edges are, and there is no string.
_NO_INDICES = r"\A(?![\s\S]*(_\S*(, \S+)* (\S+ \S+ )?<=? [^<\n]*[A-Za-z]|\.\.\. \S+ <=? [A-Za-z]|_\{\(?\w ?- ?1\)?\}|is a string|^query:))"
NEVER_OF_ITEMS = f"{NEVER}(?#of items)"
"""As `NEVER`, for a word that says nothing of a single number whose bounds stand beside it."""
SOME_PERMUTATION = f"permutation|{NO_ARRAYS}|{_NO_INDICES}"
BALANCED = "is a balanced bracket sequence"

# fmt: off
_IN_DESCRIPTIONS = [
    Phrase("promise", "distinct/different/unique/pairwise", "distinct", DISTINCT),
    Phrase("promise", "two distinct/different", "two different", "distinct|!=| < "),
    Phrase("promise", "lengths? of [the] [given] strings?", "length of the string", r"\| = |of length|\A\w+\n\n|\A(?![\s\S]*is a string)"),
    Phrase("promise", "forests?/acyclic/dag", "forest", f"acyclic|is a tree|{PARENTS}|{_NO_INDICES}"),
    Phrase("promise", "permutations?", "permutation", SOME_PERMUTATION),
    Phrase("promise", "permutations? of (<name> !<noun>|the/this/these/its <word> !<noun>|array/string/characters/letters)", "permutation of the array", f"permutation|{NO_ARRAYS}"),
    Phrase("promise", "(is/are/represents?/describes?|<start>) a possible", "is a possible", NEVER),
    Phrase("promise", "trees?", "tree", f"is a tree|{PARENTS}|{_NO_INDICES}"),
    Phrase("promise", "parents?/ancestors?", "parent", f"{PARENTS}|{_NO_INDICES}"),
    Phrase("promise", "polygon/convex/cactus/bipartite", "polygon", NO_ARRAYS),
    Phrase("promise", "connected !<preposition>", "connected", f"connected|is a tree|{PARENTS}|{_NO_INDICES}"),
    Phrase("promise", "binary", "binary", rf"over 01$|<= 1$|\{{0, ?1\}}|{NO_ARRAYS}"),
    Phrase("promise", "binary representations?/notation/system|(minimum/maximum/minimal/maximal) <~end_of_relative>", "binary representation"),
    Phrase("promise", "sorted/increasing/decreasing/ascending/descending/nondecreasing/chronological", "sorted", rf"{NO_ARRAYS}|" + r"creasing|\.\.\. [<>]|[<>]=? \w+_\{i ?[-+] ?1\}|_\{i ?[-+] ?1\} [<>]"),
    Phrase("promise", "even/odd", "odd", "is even|is odd|% "),
    Phrase("promise", "primes?", "prime", "is prime"),
    Phrase("promise", "palindromes?/palindromic", "palindrome", "is a palindrome"),
    Phrase("promise", "guaranteed?/guarantees/nonzero/coprime/divisible/multiple/exceeds?/exceeding/always/never/real/less/greater/smaller/larger/rbs/valid/correct/divisors?/composite/squarefree|(non/no/not/cannot/doesn't/don't) [be] [the] zero/equal/same/coincide/more/bigger/contain/have", "not zero", NEVER),
    Phrase("promise", "non/positive/negative/simple/clockwise/counterclockwise/balanced/regular/exactly/must/once/no/not/cannot/doesn't/don't/only/none/such/least/most/equal/same", "non", NEVER_OF_ITEMS),
    Phrase("promise", "is/are/equals [equal to] [either] (<number>|<quoted>)", "is 1", FEW_CHOICES),
    Phrase("promise", "positive integers/numbers", "positive integers", r"^1 <= \w+_"),
    Phrase("promise", "lowercase|lower case", "lowercase", r"over \S*a-z"),
    Phrase("promise", "uppercase|upper case|capital letters?", "uppercase", r"over \S*A-Z"),
    Phrase("promise", "powers? of (two|<number>)", "power of two", NEVER),
    Phrase("promise", "<some_letters>", "first k Latin letters", "has only the first"),
    Phrase("some_letters", "first <variable> [lowercase/uppercase/small/capital] [english/latin] letters (of [the] [english/latin] alphabet)|first <variable> (lowercase/uppercase/small/capital [english/latin]|english/latin) letters", "first k lowercase letters"),
    # These only look like promises. They say what a value counts, or what is to be done with it.
    Phrase("promise", "(number/quantity/amount of) distinct/different/unique/equal/non|(is/are) not included|equal to (<formula>|<quoted>|the)|(if|and) [and] only if <~end_of_relative>|the same as|binary length|lengths? of the given string <name>|(which|the) must <~end_of_relative>|(desired/required) permutation/tree|non empty|(that/who/if/when/whether/to/they/you/he/she) <~end_of_relative>", "that cannot be lit"),
    Phrase("end_of_relative", "','|'('|<strong_word>|guaranteed|number of distinct|<some_letters>", ","),
    Phrase("promise", "(if <guard> ','|otherwise) <words:~end_of_relative>", "if a_i = 0, the i-th goat is not white", lambda words: "" if {x.text for x in words if x.kind in (TokenKind.NAME, TokenKind.NTH)} == {"i"} else None),
    Phrase("promise", "(number/amount/count/length/size/cost/price/height/weight/time/probability of|limit on|parameter/parameters for/of|such that) <~end_of_counted>|exactly <size> lines?|good/possible permutations?|to be sorted|(that/which) (needs?/has/have) to be sorted|<nth> [<word>] tree|in the same way/format|in the same order|(<nth>|<ordinal>) smallest prime|the the|(same/equal/different/distinct) <word> (stand for|denote/represent/mean|correspond to|are defined as|have/share) [the] same/equal/identical/different/distinct|(number/lengths? of) [the] trees", "number of goats of the same age"),
    Phrase("end_of_counted", "<end_of_relative>|polygon/where/parents?/binary/strings?|which is/are/must|'—'|':'", "which is"),
    Phrase("promise", "between/from (<quoted>|<name>) (and/to/through|'-') <quoted>", "from 'a' to 'e'", NEVER),
    Phrase("promise", "between/from <number> and/to <formula>", "from 1 to n", NEVER),
    Phrase("preposition", "by/with/to/via/of/over", "by"),
]

_IN_THE_STORY = [
    Phrase("given", "given/guaranteed?/known/has/have/had/got/gave/gives/received/found/consists?/consisting/contains?|there is/are|assume", "given"),
    Phrase("guarantee", "guaranteed/guarantees|(we/i) guarantee|you (may/can) assume ([that] &<clause>|[<~assumed_of_input>] <assumed_of_input>)", "guaranteed", "guarantee"),
    Phrase("guarantee", "not guaranteed|if/whether <~is_guaranteed> is/are guaranteed to", "not guaranteed"),
    Phrase("is_guaranteed", "is/are/it's|','", "is"),
    Phrase("task", "(have/has/need/needs/want/wants/asked/asks) [you] to|task/tasked/find/determine/construct/should/wonders/call/called/define/recall/example/if/count/calculate/say/print/output/choose/what/shown/let/let's/denote/must/means/considered/until/whenever/while/goal/wants/learned/otherwise|would like|in case|problem/goal/job is to|<start> '^'|(<start> a/an [<word>] [<word>] <word> [<name>]|[a] permutation [<name>]) [of (length/size <formula>|<formula> <word>|<ends>)] is|<start> is/are/does/can there/you/we", "task", "task"),
    Phrase("task", "no guarantee", "no guarantee", "task"),
    Phrase("task", "<start> reorder/rearrange/arrange/permute/split/divide/partition/assign/paint", "Reorder", "task"),
    Phrase("story_promise", "not (necessarily|guaranteed to be) [pairwise] distinct/different/unique/connected/sorted", "not necessarily distinct"),
    Phrase("story_promise", "a unique !<noun>|distinct '^'|number of [<word>] distinct|(any/every) two distinct|connected components?|(apple/christmas/fruit/spanning/no/under|under a|component is a|<nth>) tree|two distinct/different indices/positions|distinct powers|number of distinct|connected bidirectionally/directly|(likes|said to be) coprime|forest !<of_trees>", "a unique"),
    Phrase("of_trees", "of/with/on/consisting [<formula>] [rooted] trees/vertices/nodes|'('", "of n vertices"),
    Phrase("story_promise", "(rooted/undirected|given a|forms? a|graph is a) forest", "rooted forest", f"acyclic|is a tree|{PARENTS}"),
    Phrase("story_promise", "&<strong_word> <promise>", "distinct", "{promise}"),
    Phrase("story_promise", "no two", "no two", f"{DISTINCT}|simple|is a tree"),
    Phrase("story_promise", "(consists?/consisting/contains?/containing/composed) [only] [of] [only] [the] <some_letters>", "consists of the first k lowercase letters", r"has only the first|\A(?![\s\S]*is a string over (a-z|A-Z))"),
    Phrase("story_promise", "no two adjacent/consecutive/neighboring/neighbouring", "no two adjacent", r"_i != \w+_\{i ?\+ ?1\}"),
    Phrase("story_promise", "no three|(non/not overlapping/intersecting|nonoverlapping/disjoint) segments/intervals/ranges/rectangles/circles", "no three", NEVER),
    Phrase("story_promise", "(rooted/full|given a) binary tree|at most (two|<number>) children", "rooted binary tree", NEVER),
    Phrase("story_promise", "(each/all [is/are] [a]) powers? of (two|<number>)", "each a power of two", NEVER),
    # What differs here may be in no array, so this evidence does not start a guess.
    Phrase("story_promise", "(given/has/have/are) <formula> <word> (of/with) different <word>", "has $n$ lamps of different heights", f"is {DISTINCT}"),
    Phrase("story_promise", "(given/and/has/have/got) a prime [number/integer/modulus/modulo] <name>", "given a prime $p$", "{name} is prime"),
    Phrase("story_promise", "(given/has/have/got) a regular/balanced/correct/valid bracket/brackets/parenthesis/parentheses sequence/string", "given a regular bracket sequence", BALANCED),

    # These count in any sentence that does not set the task, though it may not say "given".
    Phrase("anywhere_promise", "<reachable>", "there is a path between any two towns", f"connected|is a tree|{PARENTS}"),
    Phrase("anywhere_promise", "<one_path>", "there is a unique path between any two towns", f"is a tree|{PARENTS}"),
    Phrase("anywhere_promise", "<no_repeats>|(without/no|not contain/have) [any] [[self] loops? or/and/nor] multiple/parallel/duplicate edges", "no parallel edges", f"simple|is a tree|{PARENTS}"),
    Phrase("anywhere_promise", "<no_loops>|(without/no|not contain/have) [any] [self] loops", "no loops", rf"loopless|simple|is a tree|{PARENTS}|\w_[ij] (!=|<) \w+_[ij]"),
    Phrase("anywhere_promise", "<start> [note that] all [of] [the/these] <word> [of [the] <word>] (are [pairwise] distinct/different/unique|have [pairwise] distinct/different <word>) <end>", "All the lengths are distinct", DISTINCT),
    Phrase("anywhere_promise", "none/neither of (which/whom is/are|them/these [<word>] is/are [in/at] the)", "none of which is", NO_ARRAYS),
    Phrase("anywhere_promise", "occurs?/appears? exactly once", "appears exactly once", "permutation|distinct|has exactly 1"),
    Phrase("anywhere_promise", "<start> [[the] string] <name> is (an anagram|a rearrangement) of <name>|(grid/maze/field/map/board is surrounded by|(border/boundary/outermost cells) are [all]) walls", "maze is surrounded by walls", NEVER),
    # A spec's connected graph need not let one travel everywhere along the edges' directions.
    Phrase("anywhere_promise", "directed/unidirectional/oriented|one way/directional roads?/streets?/edges?/flights?", "one-way roads", r"\A(?![\s\S]*connected.* graph)"),
    Phrase("assurance_of_things", "there (is/are) (exactly/only|at most) one <~numeric> <end>", "there is only one door in the room"),
    Phrase("numeric", "such/solution/answer/way/pair/integer/number/value/possible/valid/correct/that/which/satisfying|<relation>", "such"),
    Phrase("strong_word", "distinct/unique/pairwise/permutations?/tree/connected/sorted/convex/acyclic/coprime/forest/dag/cactus/bipartite", "distinct"),
]
# fmt: on

PHRASES = [*_IN_DESCRIPTIONS, *_IN_THE_STORY]
