"""Find the comparisons of the input's values in a story, as in 给定 a 和 b（a < b）."""

import re
from collections.abc import Iterator
from itertools import combinations

from fuzz.inputs.formula import Name
from fuzz.inputs.spec.wording.resolving import NAME
from fuzz.inputs.statements.hints import Hints
from fuzz.inputs.statements.number_formulas import number_of
from fuzz.inputs.statements.sampled_spec import SampledSpec, stem_of_name


def comparisons_in_the_story(sampled: SampledSpec, hints: Hints) -> Iterator[str]:
    """Those that add to the spec: between values that no rule relates yet, or narrower bounds."""
    by_stem = {stem_of_name(name): name for row in sampled.rows for name in row}
    for chain in hints.chains_in_premises():
        for word in set(re.findall(r"\b[A-Za-z]{2,3}\b", chain)) - set(by_stem):
            if len(set(word)) == len(word) and set(word) <= set(by_stem):  # nm is a product.
                chain = re.sub(rf"\b{word}\b", " * ".join(word), chain)
        written = set(NAME.findall(chain))
        if not written or not all(stem in by_stem for stem, _ in written):
            continue
        if re.match(r"\w+ = \w+_", chain):  # It only names an array's items.
            continue
        first, *others = names = {by_stem[stem] for stem, _ in written}
        if len(written) == 1:
            yield from [chain] if _narrows(chain, first, sampled) else []
            continue
        # The u and v that come once, after the edges' u and v, have become uu and vv.
        again = [by_stem.get(stem * 2) for stem, subscript in written if not subscript]
        if len(again) == len(written) and all(x and not x.indices for x in again):
            yield NAME.sub(lambda found: found[0] * 2, chain)
        elif others and not all(sampled.are_related(*pair) for pair in combinations(names, 2)):
            yield chain
        elif not others and not sampled.relates_items(first):
            yield f"{first.text} is distinct" if "!=" in chain else chain


def _narrows(chain: str, name: Name, sampled: SampledSpec) -> bool:
    """Whether it rules out values at the low end of the name's range, or in the middle.

    A lower upper bound is mostly a subtask's, or that of an easier version.
    """
    low, high = sampled.ranges[name]
    shown = re.escape(sampled.shown(name))
    if found := re.fullmatch(rf"{shown} != (\S+)", chain):
        return (number := number_of(found[1])) is not None and low <= number <= high
    found = re.match(rf"(?P<low>\S+) (?P<sign><=?) {shown}(?: |$)", chain)
    found = found or re.fullmatch(rf"{shown} (?P<sign>>=?) (?P<low>\S+)", chain)
    least = number_of(found["low"]) if found else None
    return found is not None and least is not None and least + ("=" not in found["sign"]) > low
