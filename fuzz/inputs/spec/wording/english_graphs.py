"""The English phrases for what an input's graph is like.

`engine` explains the patterns, and `common` the kinds.
"""

import re
from collections.abc import Callable

from fuzz.inputs.spec.wording.common import (
    listed,
    nothing,
)
from fuzz.inputs.spec.wording.engine import Phrase
from fuzz.inputs.spec.wording.english_words import EDGES
from fuzz.inputs.spec.wording.facts import (
    Facts,
    GraphIs,
    Mention,
    Subject,
)
from fuzz.inputs.spec.wording.tokens import Token

# Words that several patterns share.
_GRAPH = f"[all/both] [the/this/these] [<expression>|<name>] [given/input/resulting/described/following/provided/initial/listed|<possessive>] [undirected] (graphs?/labyrinth/{EDGES}|graph of <word> [<word>]|[road] network/system|(set/list/system/network) of {EDGES}|edge list|cities/vertices/nodes and {EDGES}) [given/described] [in (the input|each/every <case>)] [indeed/really/always]"
_PAIR = "(each/any/every/a/all/one/this|the same) [unordered] (pairs? of|two|<two>) [different/distinct] <word>"
_ANY = "any/every/each [other] <word>"
_LOOPS = "([self] loops?|selfloops|self edges) ['(' [i.e.] [an] edges? from/connecting a <word> to/with itself ')']"
_REPEATS = f"((multiple/multi/parallel/duplicate/duplicated/repeated/double) {EDGES}|multiedges)"
_NO = "(there (is/are|will be) no/neither|there (isn't/aren't) any|has/have/contains? no/neither|(does not|do not|doesn't|don't|will not|won't|cannot) contain/have [any]|without|with no|no)"
# The evidence that a table of edges has n - 1 rows.
_ONE_EDGE_SHORT = r"^:\n(\w+_\{\(?[nN] ?- ?1\)?\} ?){2,}$"


def _graph(*words: str) -> Callable[..., Facts]:
    return lambda: [GraphIs(words)]


def _graph_noun(noun: str, kinds: Subject = (), formula: str = "") -> Facts:
    return [GraphIs(tuple(filter(None, (*kinds, noun))), formula)]


def _joins_all(words: list[Token]) -> Facts | None:
    """Whether the words say that each place can be reached from each other, in any way."""
    text = " ".join(token.text for token in words)
    has_pairs = re.search(r"\b(any|every|each|all) (two|pairs?|other)\b", text)
    has_travel = re.search(r"\b(reach\w*|paths?|routes?|travel|get|go|move|walk)\b", text)
    is_claim = re.search(r"\b(can|possible|there (is|exists)|reachable)\b", text)
    is_of_all = len(re.findall(r"\b(any|every|each|all|two|pairs?)\b", text)) > 1
    if not (has_pairs and has_travel and is_claim and is_of_all):
        return None
    return [GraphIs(("connected",)), Mention(_ONE_EDGE_SHORT)]


# fmt: off
PHRASES = [
    Phrase("clause", f"({_GRAPH}|[so] the input/country/city/kingdom) <predicate>", "the graph is connected", lambda predicate: predicate if all(isinstance(fact, GraphIs) for fact in predicate) else None),
    Phrase("clause", f"{_GRAPH} (denotes?/describes?/represents?/defines?) <complement>", "the edges describe a tree", lambda complement: complement if all(isinstance(fact, GraphIs) for fact in complement) else None),
    Phrase("predicate", "and <kinds:graph_words> <end>", "and connected", lambda kinds: _graph_noun("", kinds)),
    Phrase("complement", "[a/an] [<kinds:graph_words>] <noun:graph_noun> [(on/with/of) <formula> vertices/nodes] [structure]", "a connected graph on n vertices", _graph_noun),
    Phrase("complement", "<kinds:graph_words>", "simple and connected", lambda kinds: _graph_noun("", kinds)),
    Phrase("graph_words", "<first:graph_word> [[<and>] <rest:graph_words>]", "simple connected", listed),
    *(Phrase("graph_word", word, word, word) for word in ("simple", "connected", "directed", "acyclic")),
    Phrase("graph_word", "undirected/weighted/unweighted/valid/correct", "undirected"),
    Phrase("graph_noun", "graph", "graph"),
    Phrase("graph_noun", "trees?", "tree", "tree"),
    Phrase("graph_noun", "forest", "forest", "acyclic"),
    Phrase("graph_noun", "dag", "DAG", "directed acyclic"),
    Phrase("predicate", f"{_NO} ({_LOOPS} (or/nor/and|',') [no] {_REPEATS}|{_REPEATS} (or/nor/and|',') [no] {_LOOPS}) [exists?] [in {_GRAPH}]", "has no self-loops or multiple edges", _graph("simple")),
    Phrase("predicate", f"{_NO} cycles [in {_GRAPH}]", "does not contain any cycles", _graph("acyclic")),
    Phrase("predicate", f"{_NO} {_LOOPS} [in {_GRAPH}]", "there are no self-loops", _graph("loopless")),
    Phrase("predicate", f"{_NO} {_REPEATS} [in {_GRAPH}]", "there are no multiple edges", _graph("unrepeated")),
    Phrase("clause", "for each pair <tuple> there are no other pairs <tuple> or/and <tuple> in the list/array [of edges]", "for each pair (u, v) there are no other pairs (u, v) or (v, u) in the list", _graph("unrepeated")),
    Phrase("filler", "for each pair <tuple> the condition", "for each pair (u, v) the condition"),
    Phrase("remark", "[the] [tree is] rooted at/in [[the] <word>] <number>|[the] vertex/node <number> is the root [of the/this tree]|the root [of the/this tree] is [the] vertex/node <number>|with [the/its] root (at/of/in) [[the] vertex/node] <number>", "rooted at vertex 1", nothing),
    Phrase("clause", f"({_GRAPH}|it|there) [may/can/might] (contains?/have/has/be/are) ({_LOOPS}|{_REPEATS}) [and/or ({_LOOPS}|{_REPEATS})] [between the same (pair of|two) <word>]", "the graph may contain loops", nothing),
    Phrase("clause", f"({_LOOPS}|{_REPEATS}) [and/or ({_LOOPS}|{_REPEATS})] are allowed/possible", "multiple edges are allowed", nothing),
    Phrase("clause", f"{_GRAPH} ((is not necessarily|may not be) connected|(can/may/might) be disconnected)", "the graph is not necessarily connected", nothing),
    Phrase("clause", "(all [the]|the) [<name>] [unordered] edges/roads <are_distinct>|all [the] [<name>] unordered pairs <are_distinct>", "all edges are distinct", _graph("unrepeated")),

    # The same properties in the words of a story, where `english_promises` looks for them too
    Phrase("clause", "<no_loops>", "no road connects a town to itself", _graph("loopless")),
    Phrase("clause", "<no_repeats>", "no two roads connect the same pair of towns", _graph("unrepeated")),
    Phrase("clause", "<reachable>", "there is a path between any two towns", _graph("connected")),
    Phrase("clause", "<one_path>", "there is a unique path between any two towns", _graph("tree")),
    # Other words may limit which edges count. That changes nothing where there are only n - 1.
    Phrase("start_of_travel", "any/every/each/it/you/one/we/from/there/between/for", "from"),
    Phrase("clause", "&<start_of_travel> <words:~end_of_plain> &<end_of_clause>", "every ant can reach the house of any other ant", _joins_all),
    Phrase("clause", "the/these/this <items> (forms?/makes?/is/are/represents?/describes?/constitutes?) a [valid/correct/connected/undirected] tree <end>", "the ties between the goats form a tree", lambda: [GraphIs(("tree",)), Mention(_ONE_EDGE_SHORT)]),
    Phrase("end_of_plain", "and/but/if/no/not/without/most/least/exactly/directly/unique/guaranteed/after/before/direct|','|'('|';'|<name>|<number>|<expression>|<relation>|<quoted>", "and"),
    Phrase("end_of_clause", "<end>|<and>", "and"),
    Phrase("remark", f"[all/each] [the/its] {EDGES} is/are bidirectional/undirected|{_GRAPH} is undirected", "all roads are bidirectional", nothing),
    Phrase("clause", f"all [the] {EDGES} are bidirectional/undirected and distinct/different", "all roads are bidirectional and distinct", _graph("unrepeated")),
    Phrase("two", "<number>", "2", lambda number: "" if number == "2" else None),
    Phrase("direct", "direct|'(' direct ')'", "(direct)"),
    Phrase("possessive", "<word> [<apostrophe>]", "goat's", lambda word, apostrophe=None: "" if "'" in word or apostrophe is not None else None),
    Phrase("no_loops", "(no <word> [will] connects?/joins/leads/goes [from]|there (is/are) no <word> (connecting/from|that/which connects?)) [a/any/the/some] <word> (with/to) itself", "no road connects a town to itself"),
    Phrase("no_loops", f"each/every {EDGES} connects/joins two different/distinct <word>|no <word> is connected to/with itself", "each road joins two different towns"),
    Phrase("no_repeats", f"(there are no two <word> (connecting/between|that connect)|no (two|pair of) [different/distinct] <word> [will] connects?/joins?) [the] same [unordered] (pair of|two) <word>|no (two|pair of) {EDGES} (share/have the same (endpoints/ends|origin and destination [simultaneously])|are the same|coincide)", "no two roads connect the same pair of towns"),
    Phrase("no_repeats", f"(no ({EDGES}|(unordered|'(' unordered ')') pair) (appears/occurs|is given/listed/mentioned) [in the input] (twice|more than once)|each {EDGES} (appears/occurs|is given/listed) (at most|only) once) [in the input]", "no road is listed twice"),
    Phrase("no_repeats", f"{_PAIR} (appears/occurs|is/are/be [directly] connected/linked/joined by/with|is listed|has|can be connected by) [in this/the list/input] (at most|no more than) (once|(one|a single) [<direct>] <word>) [between/connecting them|in this/the list/input]|no (two|pair of) <word> is/are [directly] connected by/with (more than one|two [or more]) <word>", "each pair of towns is connected by at most one road"),
    Phrase("no_repeats", f"there (is/exists|will/can be) (at most|no/not more than) one [<direct>] <word> [directly] between/connecting/joining/for {_PAIR} [in the <word>]", "there is at most one edge between any two vertices"),
    Phrase("no_repeats", f"for/between {_PAIR} [<tuple>] [','] there (is/exists|can be) (at most|no/not more than) one [<direct>] {EDGES} [[directly] connecting/between (them|{_PAIR})|between <name> and <name>|[leading/going] from <name> to <name>]", "between any two towns there is at most one road"),
    Phrase("reachable", f"({_PAIR} [in the [given] tree/graph] is/are|all [the] <word> are) (connected [to each other]|reachable from each other) [by (a/some path|a/some sequence of <word>)|through/by/via some number of <word>|directly or indirectly|by/via [the/these] roads/edges] !<preposition>", "any two towns are connected by a path"),
    Phrase("reachable", f"there (is/exists) [always] (a/some|at least one) [<word>] path/route/way (between {_PAIR}|from {_ANY} to any/every/each other [<word>]) ['(' <word> ')'] [<route>|in {_GRAPH}]", "there is a path between any two towns"),
    Phrase("reachable", f"{_ANY} (is reachable/accessible from|can be reached from|can reach) any/every/each [other] [<word>] [<route>]", "every town can be reached from any other town by road"),
    Phrase("reachable", f"((it is|it's) [always] possible to|you/one/we can) (reach/get/travel/go/move/walk/drive) ([from/to] {_ANY} (from/to) any/every/each [other] [<word>]|between {_PAIR}) [<route>]|(it is|it's) possible from (any/one) <word> to (reach|get/travel/go to) any other [<word>] [<route>]", "it is possible to reach any town from any other"),
    Phrase("reachable", f"from {_ANY} [','] ((it is|it's) possible to|you/one/we can) (reach|get/travel/go to) any/every/each other [<word>] [<route>]", "from any town one can get to any other"),
    Phrase("one_path", f"there (is/exists) (exactly/only one|a unique) [simple] path/route/way [of <word>] between {_PAIR}|between {_PAIR} [','] there (is/exists) (exactly/only one|a unique) [simple] path/route/way|{_PAIR} (is/are|will be) connected by (exactly one|a unique) [simple] path", "there is exactly one simple path between any two towns"),
    # Only these words may say how one travels, as "by red roads" or "in two moves" promises more.
    Phrase("route", f"[','] (by/using/via/through/along/moving/going/following/traversing/traveling/travelling/walking/only/just/possibly/the/these/given/of/tree/graph/network/system/{EDGES}|some [number/sequence]|a path/sequence/series|one or more/several|zero or more/several|changing trains|directly or indirectly) [<route>]", "using only the given roads"),
]
# fmt: on
