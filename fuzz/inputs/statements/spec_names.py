"""Rewrite a statement's names as the spec's, which differ where a name is used twice."""

import re
from collections.abc import Sequence
from dataclasses import replace

from fuzz.inputs.spec.wording.facts import Claim, Constraint
from fuzz.inputs.spec.wording.reader import Reading
from fuzz.inputs.spec.wording.resolving import NAME
from fuzz.inputs.statements.layout_model import Item, stem_of


class SpecNames:
    def __init__(self, items: list[Item], readings: Sequence[Reading]) -> None:
        """The items are the layout's, in order."""
        self._items, self._readings = items, readings

    def in_claim(self, claim: Claim, last: Item) -> Claim:
        subject = tuple(each if "«" in each else self.in_text(each, last) for each in claim.subject)
        if not isinstance(claim, Constraint):
            return replace(claim, subject=subject)
        text = claim.text if " over " in claim.text else self.in_text(claim.text, last)
        guards = tuple(self.in_text(guard, last) for guard in claim.guards)
        return Constraint(text, subject, guards)

    def is_defined(self, stem: str) -> bool:
        """Whether the statement gives the name a meaning of its own, as in N = sum n."""
        definition = re.compile(rf"(?<![A-Za-z\\]){stem}[$ ]*(=|表示|为|be the )")
        return any(definition.search(reading.sentence) for reading in self._readings)

    def in_text(self, text: str, last: Item) -> str:
        """The text with the spec's names. A name means the latest such item up to `last`."""
        place = self._items.index(last) + 1
        nearest = [*reversed(self._items[:place]), *self._items[place:]]

        spellings = {re.sub("[_{}]", "", item.name): item for item in reversed(nearest)}

        def renamed(found: re.Match[str]) -> str:
            other = spellings.get(re.sub("[_{}]", "", found[0]))
            if other and found[0][-1].isdigit() and ("_" in found[0]) != ("_" in other.name):
                return other.reference  # t1 for t_1
            stem, subscript = found[1], found[2] or ""
            same = [item for item in nearest if stem_of(item.name) == stem]
            if not same and stem not in "ijIJ" and not self.is_defined(stem):  # n for N
                same = [item for item in nearest if stem_of(item.name).lower() == stem.lower()]
            if subscript == "i":  # a_i is an array's item, though a query has a single a.
                same.sort(key=lambda each: not each.ends and "_" not in each.reference)
            if not subscript:  # A bare n is the length of n_1, ..., n_n, and not that array.
                same.sort(key=lambda each: stem in (each.ends or ()))
            item = next((each for each in same if each.name == found[0]), same[0] if same else None)
            if not item:
                return found[0]
            if "_" not in item.reference and item.name == found[0]:
                return item.stem  # The n_i of a case is plain n.
            if item.name == found[0] and not item.ends and item.reference.endswith(f"_{subscript}"):
                return item.reference  # The x of a_x is no name.
            if item.ends and "," not in item.reference:  # c_{2,1}, ..., c_{2,n} has one subscript.
                subscript = re.sub(r"^\{\w+, ?(?:([ij])\}$)?", lambda x: x[1] or "{", subscript)
            if not subscript and not item.ends and " is " not in text and "@" not in text:
                return item.reference  # Each row's u is u_i.
            if "_" in item.reference and item.ends and re.fullmatch("[ij]", subscript):
                is_in_rows = "," in item.reference  # Each row's a_i is a_{i,j}.
                return item.reference if is_in_rows else f"{item.stem}_{subscript}"
            return item.stem + (f"_{NAME.sub(renamed, subscript)}" if subscript else "")

        # The article of "is a" and quoted letters are not names.
        pieces = re.split(r"( is an? |'[^' ]+'(?!_))", text)
        written = "".join(x if at % 2 else NAME.sub(renamed, x) for at, x in enumerate(pieces))
        return re.sub(r"_\{([ij])\}", r"_\1", written)
