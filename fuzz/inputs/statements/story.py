"""Find the promises in a statement's story, and guess the rules that keep them.

Most of a story is about the task, and is not read word by word. A sentence counts only if it
guarantees or assures something, or says that something is given and has a word such as "tree"
or "distinct".
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fuzz.inputs.spec.wording.chinese_descriptions import EARLIER_PARENTS
from fuzz.inputs.spec.wording.engine import TokenStream
from fuzz.inputs.spec.wording.english_promises import BALANCED
from fuzz.inputs.spec.wording.facts import NEVER, NO_ARRAYS, GraphIs, LayoutFact
from fuzz.inputs.spec.wording.reader import GRAMMAR, Reading, read, search
from fuzz.inputs.spec.wording.tokens import CJK, tokens
from fuzz.inputs.spec.wording.topics import Topic
from fuzz.inputs.statements.asides import without_harmless_clauses
from fuzz.inputs.statements.draft_model import Draft, PlacedMention, SourcedLine
from fuzz.inputs.statements.edge_tables import tables_of_graph
from fuzz.inputs.statements.hints import Hints, before_the_task

# Sentences after a colon that are taken for items of its list, though they do not look like items.
_USUAL_RULES = 2
_STORY_AND_GUARANTEE = re.compile(r"([^<=≤]+?)[,(] ?(?:and |where )?(it(?: i|')s guaranteed.*)")
_START_OF_GUARANTEE = re.compile(r"(?i)[,，;；(（][^,，;；(（]*(?:保证|guarantee)")
_LIMITS_A_GUARANTEE = re.compile(r"(?i)\b(?:if|when|for|after|case|moment)\b|\\[lg]e")
# An array or a column that starts with its second item.
_FROM_TWO = re.compile(r"(?m)(?:^|(?<!_1) )([A-Za-z]+)_2(?: \1_3)?(?: \.\.\. |(?<!_1\n._2)\n:\n)")
# An array or a column of n - 1 values, from the first on.
_ONE_SHORT = re.compile(r"(?m)^([A-Za-z]+)_1( \.\.\. |\n:\n)\1_\{([nN]) ?- ?1\}$")


class Story(NamedTuple):
    """The sentences of a story that may be about the input."""

    guarantees: list[Reading]
    row_kinds: list[str]
    """Those that start with a form of query, such as "1 l r"."""
    mentions: list[PlacedMention]
    bounds: list[SourcedLine]
    """Those in brackets, as in "n cats (1 <= n <= 9)". They are guesses, as n may be another n."""
    english_bounds: list[tuple[Sequence[str], str]]
    """The same in English: the comparisons within each pair of brackets, and their sentence."""
    broken_bounds: list[tuple[str, str]]
    """Each name whose bounds stand in brackets but could not be read, and its sentence."""


def read_story(sentences: Sequence[str]) -> Story:
    guarantees, kinds, mentions = [], [], []
    bounds: list[SourcedLine] = []
    english: list[tuple[Sequence[str], str]] = []
    broken: list[tuple[str, str]] = []
    for sentence, stream, is_rule in _in_context(sentences):
        broken += [(name, sentence) for name in search("broken_bound", stream) if name]
        if re.search(CJK, sentence):
            found = search("story_bound", stream)
            bounds += [SourcedLine(each, sentence, is_guess=True) for each in found]
        elif "(" in sentence:
            english += [(each, sentence) for each in search("story_bounds", stream)]
        if any(search("guarantee", stream)):
            kinds += _kind_before_guarantee(sentence)
            guarantee = _guarantee(sentence)
            guarantees.append(guarantee)
            if guarantee.unknown or not re.search(CJK, sentence):
                continue
        elif GRAMMAR.match("row_kind", stream):
            kinds.append(sentence)
            continue
        stream = _before_a_definition(stream)
        if not is_rule and list(search("given", stream)):
            promises = search("story_promise", before_the_task(stream))
            mentions += [PlacedMention(each, sentence) for each in promises if each]
    return Story(guarantees, kinds, mentions, bounds, english, broken)


def _before_a_definition(stream: TokenStream) -> TokenStream:
    """The clauses before an "if and only if", but for the last, which may be its subject."""
    if not any(search("equivalence", stream)):
        return stream
    end = next(at for at in range(len(stream)) if GRAMMAR.match("equivalence", stream, at))
    commas = [0, 0, *(at for at in range(end) if stream[at].text == ",")]
    return TokenStream(stream[: commas[-2]])


def _kind_before_guarantee(sentence: str) -> list[str]:
    """An item of a list of operations gives its form, whatever it goes on to guarantee."""
    front = _START_OF_GUARANTEE.split(sentence)[0]
    return [front] if GRAMMAR.match("row_kind", TokenStream(tokens(front))) else []


def guarantees_in(sentences: Sequence[str]) -> list[Reading]:
    """The readings of those sentences that guarantee something, as the output section's may."""
    guaranteed = (each for each in sentences if any(search("guarantee", TokenStream(tokens(each)))))
    return [_without_layout(read(each)) for each in guaranteed]


def assurances_in(sentences: Sequence[str]) -> Iterator[PlacedMention]:
    """The promises in other words than "guarantee", such as "it always exists"."""
    for sentence, stream, is_rule in _in_context(sentences):
        if not any(search("guarantee", stream)):
            yield from (PlacedMention(each, sentence) for each in _assured(stream, is_rule))


def _in_context(sentences: Sequence[str]) -> Iterator[tuple[str, TokenStream, bool]]:
    """Each sentence with its tokens, and whether it is in a list of the task's rules.

    Such a list follows words like "find an order that meets these conditions:".
    """
    is_in_rules, items = False, 0
    for sentence in sentences:
        stream = TokenStream(tokens(sentence))
        looks_like_an_item = sentence[0].islower() or sentence.endswith(";")
        is_in_rules &= looks_like_an_item or items < _USUAL_RULES
        yield sentence, stream, is_in_rules
        items += 1
        if sentence.endswith(":"):
            is_in_rules, items = any(search("task", stream)), 0


def _assured(stream: TokenStream, is_in_task: bool) -> Iterator[str]:
    """The evidence for each of a sentence's promises. No spec keeps an `assurance`."""
    at = 0
    while at < len(stream) and not GRAMMAR.match("no_assurance", stream, at):
        if not is_in_task and (promise := GRAMMAR.match("anywhere_promise", stream, at)):
            yield promise.meaning
            at = promise.end
            continue
        kinds = ["assurance"] if is_in_task else ["assurance", "weak_assurance"]
        if any(GRAMMAR.match(kind, stream, at) for kind in kinds):
            # A few single numbers cannot break a rule on things, such as "there is only one door".
            is_of_things = GRAMMAR.match("assurance_of_things", stream, at)
            yield (
                NO_ARRAYS if is_of_things and not any(search("input_or_answer", stream)) else NEVER
            )
            return
        is_in_task = is_in_task or bool(GRAMMAR.match("task", stream, at))
        at += 1


def _guarantee(sentence: str) -> Reading:
    """In "you are given n (it is guaranteed that n is odd)", the first words promise nothing."""
    found = _STORY_AND_GUARANTEE.fullmatch(sentence)
    front = TokenStream(tokens(found[1] if found else ""))
    if (
        found
        and not _LIMITS_A_GUARANTEE.search(found[1])
        and not any(search("story_promise", front))
    ):
        return _without_layout(read(found[2]))._replace(sentence=sentence)
    return _without_layout(without_harmless_clauses(_without_story(read(sentence))))


def _without_story(reading: Reading) -> Reading:
    """In 给定一个序列 a，保证 a_i > 0, the words before the guarantee are only story."""
    if front := GRAMMAR.match("story_before_guarantee", reading.tokens):
        phrases = [each for each in reading.phrases if each.start >= front.end]
        is_cut = any(each.start < front.end < each.end for each in reading.phrases)
        unknown = [at for at in reading.unknown if at >= front.end]
        reading = reading if is_cut else reading._replace(phrases=phrases, unknown=unknown)
    return reading


def _without_layout(reading: Reading) -> Reading:
    """The story does not give the layout, so a sentence that seems to has been misread."""
    is_layout = any(isinstance(fact, LayoutFact) for fact in reading.facts)
    return reading._replace(phrases=[], unknown=[0]) if is_layout else reading


def number_parents_from_two(draft: Draft) -> None:
    """Where n - 1 values are called parents, or give a tree, the first is that of vertex 2.

    A rule that uses the items' own numbers, as p_i <= i does, settles the numbering by itself.
    """
    signs = ("parent array", EARLIER_PARENTS, *([] if draft.has_tree_table else ["is a tree"]))
    if not any(each.evidence.startswith(signs) for each in draft.mentions):
        return
    for found in list(_ONE_SHORT.finditer(draft.layout)):
        array, between, size = found.groups()
        lines = (line.text for line in draft.lines if f"{array}_" in line.text)
        if not any(re.search(rf"(?<![\w{{])i\b|\b{array}_[\d{{]", text) for text in lines):
            draft.layout = draft.layout.replace(found[0], f"{array}_2{between}{array}_{size}")


def _told_lengths(stated: str, hints: Hints) -> Iterator[str]:
    """The lengths that only the story gives. A string with no name is the input's only one."""
    strings = set(re.findall(r"(?m)^(\S+) is a string", stated))
    for name, rule in hints.told("told_length"):
        text = name or (min(strings) if len(strings) == 1 else "")
        length = rf"\|{re.escape(text.partition('_')[0])}(_\S+)?\|"
        if text and not re.search(rf"{length} =|= {length}|of length", stated):
            yield rule.replace("@", text)


def guesses(draft: Draft, hints: Hints) -> Iterator[SourcedLine]:
    """Rules that would keep the promises which the draft only mentions."""
    stated = "\n".join([draft.layout, *(line.text for line in draft.lines)])
    arrays = re.findall(r"\b([A-Za-z]+'?)_[01] (?:\1_\d )*\.\.\. ", draft.layout)
    for ends, count in draft.edges:
        first = ends[1:].split(",")[0]
        if re.fullmatch(r"\(?\w+ ?- ?1\)?", count) and f"{ends} is a" not in stated:
            trees = (
                each.sentence for each in draft.mentions if each.evidence.startswith("is a tree")
            )
            yield SourcedLine(f"{ends} is a tree", next(trees, ""), is_guess=True)
        elif not re.search(rf"\b{first}(_\S+)?(, \w+)* <", stated):
            # The ends of edges often have no bounds. Vertices are mostly counted by n.
            sizes = re.findall(r"\b[nN]\b", draft.layout)
            is_edge = not draft.sentence_of or Topic.EDGE in hints.topics_of(first)
            if sizes and count not in sizes and is_edge and not hints.has(Topic.FROM_ZERO):
                items = ", ".join(f"{end}_i" for end in ends.strip("()").split(", "))
                yield SourcedLine(f"1 <= {items} <= {sizes[0]}", "", is_guess=True)
    yield from (SourcedLine(x, "", is_guess=True) for x in _told_lengths(stated, hints))
    for evidence, sentence in draft.mentions:
        if re.search(evidence, stated, re.MULTILINE):
            continue
        lines = []
        if evidence.startswith(("is a tree", "parent array")):
            parents = _FROM_TWO.findall(draft.layout)
            lines = [f"{array} is a parent array" for array in parents]
        elif evidence == EARLIER_PARENTS:
            lines = [f"1 <= {array}_i < i" for array in _FROM_TWO.findall(draft.layout)]
        elif child := re.match(r"\^(\w+) is distinct", evidence):
            trees_ends = (ends for ends, count in draft.edges if "-" in count)
            if any(child[1] in re.findall(r"\w+", ends) for ends in trees_ends):
                lines = [f"{child[1]} is distinct", f"2 <= {child[1]}_i"]
        elif evidence.startswith("acyclic") and "forest" in sentence:
            lines = [draft.line_of_graph(GraphIs(("acyclic",)), ends) for ends, _ in draft.edges]
        elif evidence.startswith("acyclic") and ("有向" in sentence or hints.is_directed()):
            tables = tables_of_graph(draft.edges, {"acyclic"})
            lines = [f"{ends} is a directed acyclic graph" for ends in tables[:1]]
        elif evidence.startswith(("connected", "simple", "loopless")):
            kind = evidence.partition("|")[0]
            tables = tables_of_graph(draft.edges, {kind})[:1]
            lines = [draft.line_of_graph(GraphIs((kind,)), ends) for ends in tables]
        elif evidence.startswith("distinct") and len(arrays) == 1 and not draft.edges:
            lines = (
                [f"{arrays[0]} is distinct"] if ":\n" not in draft.layout.split("case:")[-1] else []
            )
        elif re.fullmatch(r"[A-Za-z] is prime", evidence):
            lines = [evidence]
        elif evidence == BALANCED:
            strings = re.findall(r"(?m)^(\w+) is a string over (?:\(\)|\)\()$", stated)
            lines = [f"{strings[0]} {BALANCED}"] if len(strings) == 1 else []
        elif evidence.startswith("permutation"):
            columns = re.findall(r"(?m)^:\n([A-Za-z]+)_[nN]$", draft.layout)
            lines = [f"{array} is a permutation" for array in arrays or columns]
        yield from (SourcedLine(line, sentence, is_guess=True) for line in lines)
