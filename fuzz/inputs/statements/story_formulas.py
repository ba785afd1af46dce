"""Find what a story says of the input's values by their names, as in 给定 a 和 b（a < b）.

The words of a task can put conditions on the answer, but not on the input. So a rule on single
values of the input counts even within the task, unless it is supposed, as after "if". A rule on
an array counts only before the task, which may be to change the array or to pick some items.
"""

import re
from collections.abc import Iterator
from itertools import combinations

from fuzz.inputs.formula import Formula, Name
from fuzz.inputs.spec.missing_bounds import shown_name
from fuzz.inputs.spec.wording.engine import TokenStream
from fuzz.inputs.spec.wording.reader import GRAMMAR, search
from fuzz.inputs.spec.wording.resolving import NAME
from fuzz.inputs.statements.hints import Hints, before, before_the_task
from fuzz.inputs.statements.number_formulas import number_of
from fuzz.inputs.statements.sampled_spec import SampledSpec, stem_of_name

_ONE_COMPARISON = re.compile(r"([A-Za-z]+(?:_\w)?) ([<>]=?) ([A-Za-z]+(?:_\w)?)")
_OF_ARRAYS = re.compile("creasing|permutation")


def comparisons_in_the_story(sampled: SampledSpec, hints: Hints) -> Iterator[str]:
    """The comparisons, and the properties such as "n is odd", that add to the spec."""
    names = {stem_of_name(name): name for row in sampled.rows for name in row}
    singles = {stem: name for stem, name in names.items() if not name.indices}
    is_in_list = False  # Its items go on with the sentence before them, which ends in a colon.
    for sentence, stream in hints.story().items():
        premise = before_the_task(stream)
        is_given = any(True for _ in search("given", premise))
        if sentence.endswith((":", "：")):
            is_in_list = is_given and len(premise) == len(stream)
        for chain in _chains(premise, is_given or is_in_list):
            yield from _new_comparison(chain, names, sampled)
        is_in_list &= sentence.endswith((":", "：", ";", "；"))
        certain, at = len(before("supposition", stream)), 0
        while at < certain:
            if found := GRAMMAR.match("stated_chain", stream, at):
                yield from _new_comparison(found.meaning, singles, sampled)
            elif found := GRAMMAR.match("stated_property", stream, at):
                stem, rule = found.meaning
                known = names if at < len(premise) else singles
                yield from _new_property(known[stem], rule, sampled) if stem in known else ()
            formulas = GRAMMAR.match("chain", stream, at)  # Their commas start no clause.
            at = formulas.end if formulas else at + 1


def _chains(premise: TokenStream, is_given: bool) -> Iterator[str]:
    """The comparisons that stand in brackets, or where the story says what is given."""
    at = 0
    while at < len(premise):
        chain = GRAMMAR.match("chain", premise, at)
        earlier = "".join(token.text for token in premise[max(at - 2, 0) : at])
        is_aside = earlier.endswith(("(", "其中", "且"))
        has_several_names = chain and len(set(re.findall("[A-Za-z]", chain.meaning))) > 1
        if chain and (is_aside or (is_given and has_several_names)):
            yield chain.meaning
        at = chain.end if chain else at + 1


def _new_property(name: Name, rule: str, sampled: SampledSpec) -> Iterator[str]:
    """The rule with that name in place of @, unless the spec has one like it."""
    own = " ".join(each.origin.text for each in sampled.spec.rules if name in each.names)
    if not _OF_ARRAYS.search(rule):
        yield from [] if rule[1:] in own else [rule.replace("@", shown_name(name))]
    elif name.indices and not _OF_ARRAYS.search(own):
        yield rule.replace("@", name.text)


def _new_comparison(chain: str, by_stem: dict[str, Name], sampled: SampledSpec) -> Iterator[str]:
    """The chain, if it is between values that no rule relates yet, or is a narrower bound."""
    for word in set(re.findall(r"\b[A-Za-z]{2,3}\b", chain)) - set(by_stem):
        if len(set(word)) == len(word) and set(word) <= set(by_stem):  # nm is a product.
            chain = re.sub(rf"\b{word}\b", " * ".join(word), chain)
    written = set(NAME.findall(chain))
    if not written or not all(stem in by_stem for stem, _ in written):
        return
    if re.match(r"\w+ = \w+_|[^<>!]+ = \d+$", chain):  # It names an array's items, or an example.
        return
    first, *others = names = {by_stem[stem] for stem, _ in written}
    # The u and v that come once, after the edges' u and v, have become uu and vv.
    again = [by_stem.get(stem * 2) for stem, subscript in written if not subscript]
    if len(written) == 1:
        yield from [chain] if _narrows(chain, first, sampled) else []
    elif len(again) == len(written) and all(x and not x.indices for x in again):
        yield NAME.sub(lambda found: found[0] * 2, chain)
    elif order := _ONE_COMPARISON.fullmatch(chain) if others else None:
        ends = [by_stem[each.partition("_")[0]] for each in (order[1], order[3])]
        low, high = ends if "<" in order[2] else reversed(ends)
        yield from [] if _has_gap(low, high, "=" not in order[2], sampled) else [chain]
    elif others and not all(sampled.are_related(*pair) for pair in combinations(names, 2)):
        yield chain
    elif not others and not sampled.relates_items(first):
        yield f"{first.text} is distinct" if "!=" in chain else chain


def _has_gap(low: Name, high: Name, gap: int, sampled: SampledSpec) -> bool:
    """Whether a rule already keeps one value that far below the other."""
    difference = Formula.of(high) - low - gap
    rests = (difference - rule.claim.formula for rule in sampled.spec.conditions)
    return any(all(not atoms and factor >= 0 for atoms, factor in x.terms) for x in rests)


def _narrows(chain: str, name: Name, sampled: SampledSpec) -> bool:
    """Whether it rules out values at the low end of the name's range, or in the middle.

    A lower upper bound is mostly a subtask's, or that of an easier version.
    """
    low, high = sampled.ranges[name]
    shown = re.escape(shown_name(name))
    if found := re.fullmatch(rf"{shown} != (\S+)", chain):
        return (number := number_of(found[1])) is not None and low <= number <= high
    found = re.match(rf"(?P<low>\S+) (?P<sign><=?) {shown}(?: |$)", chain)
    found = found or re.fullmatch(rf"{shown} (?P<sign>>=?) (?P<low>\S+)", chain)
    least = number_of(found["low"]) if found else None
    return found is not None and least is not None and least + ("=" not in found["sign"]) > low
