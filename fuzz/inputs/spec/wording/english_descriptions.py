"""The English phrases that say what a value means. `english_promises` has what they may hide.

`engine` explains the patterns, and `common` the kinds.
"""

from itertools import pairwise

from fuzz.inputs.spec.wording.common import (
    described,
)
from fuzz.inputs.spec.wording.engine import Phrase
from fuzz.inputs.spec.wording.english_promises import FEW_CHOICES
from fuzz.inputs.spec.wording.english_words import EXPLAINS, LETTERS, MADE_OF, THINGS
from fuzz.inputs.spec.wording.facts import (
    NEVER,
    Constraint,
    CountsCases,
    Description,
    Facts,
    Mention,
    Provided,
)
from fuzz.inputs.spec.wording.tokens import Token, TokenKind

_VERBS_OF_A_CLAIM = {"is", "are", "has", "have", "will", "must", "does", "cannot", "was"}
_COUNTING_WORDS = {"guaranteed", "exactly", "least", "most", "once", "always", "only", "must"}
_NTH = "(<nth>|<ordinal>)"


def _of_one_item(words: list[Token]) -> Facts:
    """What one item's value means. "Lamp i is not lit" promises nothing, but "x is not lit" may."""
    names = {token.text for token in words if token.kind in (TokenKind.NAME, TokenKind.NTH)}
    subjects = {one.text for one, other in pairwise(words) if other.text in _VERBS_OF_A_CLAIM}
    is_of_the_item = bool(names & {"i", "j"}) and not (names - {"i", "j"}) & subjects
    is_of_the_item &= not any(token.text == "guaranteed" for token in words)
    return [] if is_of_the_item else [Description(words)]


def _one_choice(
    words: list[Token], formula: str = "", number: str = "", literal: str = ""
) -> Facts:
    """A sentence that says what one value means suggests that there are only a few.

    But the lowest value of a range often has a meaning of its own, as 0 has for "none".
    """
    if len(literal) == len("'#'") and not any(
        token.text in _COUNTING_WORDS or token.kind is TokenKind.NAME for token in words
    ):
        return [Mention(FEW_CHOICES)]  # What a letter stands for, such as "not a wall", is no rule.
    value = formula or number
    as_lowest = f"|^({value}|-\\d) <= " if value in ("0", "-1", "-2") else ""
    return [*_of_one_item(words), Mention(FEW_CHOICES + as_lowest)]


def _if_one_choice(
    words: list[Token], name: str = "", relation: str = "=", formula: str = "", literal: str = ""
) -> Facts:
    condition = [Provided(f"{name} {relation} {formula or literal}")] if name else []
    return [*condition, *_one_choice(words, formula, literal=literal)]


# fmt: off
PHRASES = [
    Phrase("description", "['—'|'-'|','|':'] [denoting/representing/indicating|standing for|[which] is] [the] [total] (number/amount) of [the] [independent] <case> [(in/of) (the/this/a) test/input|you need to solve|to solve/process]", "— the number of test cases", lambda: [CountsCases()]),
    Phrase("description", "('—'|'-') !<clause> !<a_string> !<bracket> <words>", "— the number of cats", described),
    Phrase("description", f"[which/that] ({EXPLAINS}) <words>", "denoting the cats", described),
    Phrase("description", f"('—'|'-'|{EXPLAINS}) [[that] there is] a/an [bidirectional/directed/undirected] edge/road of length <name> [<ends_of_edge>] <end>", "denoting a road of length w between u and v", lambda: []),
    Phrase("ends_of_edge", "between/from/connecting/joining [<word>] <name> and/to [<word>] <name>", "between towns u and v"),
    Phrase("stop", "[','] where <expression> ['—'] is/denotes the length of", ", where |s| is the length of"),
    Phrase("description", "<expression> ('—' [is]|is/denotes) the length of [the] [string] <name>", "|s| is the length of the string s", lambda expression, name: [] if expression.replace(" ", "") == f"|{name}|" else None),
    Phrase("description", f"[the] [{THINGS} [of]|string] (<formulas>|<nth> !<end>) (is/are/being [equal to] the|equals [to] the|is a/an [<word>] <word> of the|is value/number/index/cost/weight of|('—'|'-') !<bracket>|{EXPLAINS}) <words>", "a_i is the height of a cat", described),
    Phrase("description", f"(it/this/they) ({EXPLAINS}) <words>|<name> is [equal to] (index/number/position) of <words>", "it means that a cat comes", described),
    Phrase("description", f"each/every ({THINGS}|{LETTERS}|digit) ({EXPLAINS}|is a/an/the <word> <word> that) <words>", "each letter denotes a goat", described),
    Phrase("description", "<formulas> (is/are its/their|are [the] [two] cities/vertices/nodes/towns/districts/endpoints/ends/indices/coordinates) <words>|<formulas> is/are its/their <word>", "u and v are towns that the road joins", lambda words=(): [Description(words)]),
    Phrase("description", "the <nth> <word> is <word> if <name> <relation> (<literal>|<number>) [<and> <word> (if <name> <relation> (<literal>|<number>)|otherwise)]", "the i-th lamp is lit if s_i = 1", lambda: [Mention(FEW_CHOICES)]),
    Phrase("description", "[','] otherwise [','] <name> (is|<relation>) (<literal>|<number>)|[','] [and] <name> (is|<relation>) (<literal>|<number>) otherwise", "otherwise, s_i is '.'", lambda name: [Mention(FEW_CHOICES)] if "_" in name else None),
    Phrase("description", f"if (a/the {LETTERS} [on/in a/the line/string]|[the] <nth> {LETTERS} of [the] <nth> string/line/row) is [equal to] [a] (<literal>|<number>) [','] [then] !<clause> <words>", "if a character is '.', the cell is free", _one_choice),
    Phrase("description", "[the] (<word> of the <nth> <word>|<nth> <word>) (is [equal to]|equals [to]|has <word> [of]) <name> <end>", "the age of the i-th goat equals a_i", lambda name: [] if "_" in name or name == "i" else None),
    Phrase("described_condition", "<guards> [[','] [then] !<clause> !<values> <words>]", "x = 1, then it is lit", lambda guards, words=(): [Provided(" and ".join(guards)), Description(words)]),
    Phrase("description", "(which/they/it/these) is/are the <words>", "which is the height", described),
    Phrase("description", f"<item> (is/are [equal to] the|{EXPLAINS}) <words>", "the i-th of them is the height", described),
    Phrase("description", "(<item>|<name>) (is [equal to]|equals|<relation>) ([a] <literal>|<formula>) [','] (if [and only if]|when/means/denotes/indicates/represents|in case) <words>", "the i-th character is '1' if the lamp is on", _one_choice),
    Phrase("description", "(<item>|<name>) is <literal> for !<quantifier> <words>", "s_i is 'W' for white cells", _one_choice),
    Phrase("quantifier", "each/every/all/any/some/exactly/at/no/only|<size>", "some"),
    Phrase("description", f"[while] [the/a] [{LETTERS}|value of] (<literal>|<number>) [{LETTERS}] ({EXPLAINS}|is for) <words>", "'#' denotes a wall", _one_choice),
    Phrase("description", "if (<item>|<name>|it) (is [equal to]|equals|<relation>) ([a] <literal>|<formula>) [','] [then] !<clause> <words>", "if the i-th one is 1, then the lamp is on", _if_one_choice),
    Phrase("conditional", "if <guard> ['(' <guards> ')'] [','] [then] !<clause> !<values> <words>", "if s_i = 1, then the lamp is on", lambda guard, words: [Provided(guard), *_one_choice(words, guard.partition(" = ")[2])]),
    Phrase("description", "if !<chain> !<formula> <words:~then> <then> <name> (is [equal to]|<relation>) (<literal>|<number>)", "if the lamp is on, s_i = 1", lambda name, words: _one_choice(words) if "_" in name else None),
    Phrase("then", "',' [then]|then", ", then"),
    Phrase("description", "[','] otherwise [','] !<clause> !<values> !<formula> <words>|[','] [and/or] [it is] (<literal>|<number>) otherwise", "otherwise, it is off", lambda words=[]: _of_one_item(words)),
    Phrase("description", f"[the] {LETTERS} <name> is <literal> if <words>", "character s_i is '1' if it rains", _one_choice),
    Phrase("description", "[for each <index:name> [',']] [the] [value] <name> <relation> (<literal>|<formula>) (means/denotes/indicates) <words>", "a_i = 0 means that it is off", _one_choice),
    Phrase("predicate", "('—'|'-') <a_string>", "— a string of n characters", "{a_string}"),
    Phrase("a_string", "a/the [<first:adjectives>] string <rest:property>", "a string of n characters", lambda rest, first=(): [Constraint("@ is a string"), *first, *rest]),
    Phrase("filler", "<name> &<bracket>", "a_i (1 <= a_i"),
    Phrase("filler", "('—'|'-') &<after_dash>", "— (1 <= n"),
    Phrase("after_dash", "<bracket>|<clause>", "n is even"),
    Phrase("item", f"[the] {_NTH} [{THINGS}|{LETTERS}|one/string/digit] [of (them/which|these [{LETTERS}|{THINGS}])|(of/in/on) (the/this) [{_NTH}] (line/row/string|of these lines)|(of/in) <name>]", "the j-th number in the i-th line"),
    Phrase("aside", "is/are the <words>", "is the weight of a cat", described),
    Phrase("aside", "!<condition> !<formula> <words>", "the number of cats", described),
    Phrase("condition", "if/or/otherwise/unless/when/except/either/with/is/are/has/have/all/every/any", "unless"),
    Phrase("stop", "[<contains>|by] <count> [<adjectives>] <noun> <names> <bracket>", "by two integers u and v (1 <= u"),
    Phrase("stop", "('—'|':') a [<adjectives>] string", "— a binary string"),
    Phrase("stop", "the <ordinal> line <contains>|[<and>] the next/following <formula> <noun>", "the second line contains"),
    Phrase("stop", "(it is|it's) guaranteed", "it is guaranteed"),
    Phrase("stop", "[','] followed [on/in the same line] by|(<and>|':') [in/on] <line> [follows?] <contains>|':' <values>|':' <names> '('", ", followed by"),
    Phrase("stop", "[','] and [then] !<the> <count> [<adjectives>] <noun> <names>", "and an integer k"),
    Phrase("stop", f"[','] [and|which/that] {MADE_OF} [<amount>] (<several_letters>|<first_letters>)|of length <amount>", "consisting of digits"),
    Phrase("stop", "',' [where] (each/all) (of them/which|characters?)", ", each of which"),
    Phrase("stop", "',' [and/where] &<each> <clause>|[','] <whose_letters>|',' [both] in the range <ends>", ", each value is even"),
    Phrase("each", "each/every/all/both", "each"),
    Phrase("clause", f"(you may/can assume|<guaranteed>) [that] <input> ({EXPLAINS}) !<complement> <words>", "you may assume that the input describes a real game", lambda: [Mention(NEVER)]),
]
# fmt: on
