"""Write a sentence's claims as lines of the strict notation, with names in place of pronouns."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

from fuzz.inputs.spec.wording.facts import (
    CALLED,
    GRID,
    IT,
    LENGTHS,
    NUMBERS,
    ONLY_VALUE,
    ROW,
    STRING,
    STRINGS,
    VALUES,
    Claim,
    Constraint,
    Differ,
    GraphIs,
    Subject,
)

NAME = re.compile(r"(?<![A-Za-z'])([A-Za-z][A-Za-z0-9]*'*)(?:_(\{(?:[^{}]|\{[^{}]*\})*\}|\w+))?")
"""A name in a formula, with its stem and its subscript."""
_OF_LETTERS = re.compile(" is a string over | has no leading zero")
_GRAPH_ADJECTIVES = ("simple", "loopless", "connected", "directed", "acyclic")


class Unresolved(Exception):
    """A pronoun has nothing to stand for."""


@dataclass(frozen=True)
class Referents:
    """What the pronouns stand for at one place in a text. Each item is written like x_i."""

    it: Subject = ()
    values: Subject = ()
    last_strings: Subject = ()
    strings: Subject = ()
    arrays: Collection[str] = field(default_factory=frozenset)
    """The items that are several values on one line."""
    numbers: Subject = ()
    called: Callable[[str], Subject] = lambda noun: ()
    """Finds the items that a noun describes."""

    def resolved(self, subject: Subject) -> Subject:
        only = self.values if len(self.values) == 1 else ()
        meanings = {
            IT: self.it,
            VALUES: self.values,
            STRING: self.last_strings,
            GRID: tuple(one.removesuffix("_i") for one in self.last_strings),
            STRINGS: self.strings,
            ROW: (f"({', '.join(point)})",) if (point := _point(self.values)) else only,
            ONLY_VALUE: only,
            NUMBERS: self.numbers,
            LENGTHS: (" + ".join(f"|{one}|" for one in self.strings),) if self.strings else (),
        }
        meanings |= {x[0]: self.called(x[1]) for x in CALLED.finditer(" ".join(subject))}
        found: list[str] = []
        for formula in subject:
            pronoun = next((each for each in meanings if each in formula), None)
            if pronoun and not meanings[pronoun]:
                raise Unresolved
            found += (
                [formula.replace(pronoun, x) for x in meanings[pronoun]] if pronoun else [formula]
            )
        return tuple(found)

    def after(self, claim: Claim) -> "Referents":
        """The referents once this claim is made. In "n is odd and at most 9", "it" has become n."""
        is_named = not any(IT in each for each in claim.subject)
        try:
            return replace(self, it=self.resolved(claim.subject)) if is_named else self
        except Unresolved:
            return replace(self, it=())


def _point(values: Subject) -> Subject:
    """The values that make a row's pair or point. In x y w, the w is no part of it."""
    if len(values) == 2:
        return values
    stems = "".join(value.partition("_")[0] for value in values).lower()
    return values[:3] if stems.startswith("xyz") else values[:2] if stems.startswith("xy") else ()


def lines_of_claim(claim: Constraint | Differ, referents: Referents) -> list[str]:
    """Raises Unresolved."""
    if isinstance(claim, Differ):
        return list(_differences(claim, referents))
    if claim.subject == (IT,) and not referents.it and _OF_LETTERS.search(claim.text):
        is_clear = len(referents.strings) == 1  # Letters can only be those of a string.
        referents = replace(referents, it=referents.strings if is_clear else ())
    subjects = referents.resolved(claim.subject) if "@" in claim.text else ("",)
    if "|@|" in claim.text or (claim.subject == (IT,) and " is a string" in claim.text):
        subjects = tuple(each.strip("|") for each in subjects)  # "|s| is at most 9, all digits"
    condition = f"If {' and '.join(claim.guards)}, then " if claim.guards else ""
    if claim.text == "@ is an integer":  # A length is one anyway.
        subjects = tuple(each for each in subjects if not each.startswith("|"))
    # Unless the subject has a subscript here, a later @ is a letter of an alphabet.
    times = -1 if claim.text.startswith("@_") and "'@'" not in claim.text else 1
    if " has " in claim.text and claim.subject == (VALUES,):  # It counts within the whole array.
        subjects = tuple(each.partition("_")[0] for each in subjects)
    return [condition + claim.text.replace("@", subject, times) for subject in subjects]


def _differences(claim: Differ, referents: Referents) -> Iterator[str]:
    subjects = referents.resolved(claim.subject)
    if claim.subject == (IT,):  # "its length is at most 9, and all differ"
        subjects = tuple(each.strip("|") for each in subjects)
    if claim.subject == (IT,) and len(subjects) > 1 and not set(subjects) & set(referents.arrays):
        yield from (f"{one} != {other}" for one, other in combinations(subjects, 2))
    elif claim.subject == (IT,) and len(subjects) == 1:  # "k distinct integers" in one row
        yield re.sub(r"_\{i,j\}$", "_i", subjects[0]) + " is distinct"
    elif CALLED.fullmatch(claim.subject[0]) and len(subjects) > 1:  # "the coordinates differ"
        yield f"({', '.join(subjects)}) is distinct"
    else:
        is_of_all = claim.subject in ((VALUES,), (ONLY_VALUE,))
        shown = (re.sub(r"_i$", "", each) if is_of_all else each for each in subjects)
        yield f"{', '.join(shown)} is distinct"


def line_of_graph(graph: GraphIs, ends: str) -> str:
    """The line for a graph's properties. `ends` is like (u, v), or else the word graph.

    Raises Unresolved.
    """
    words = set(" ".join(graph.words).replace("unrepeated", "simple").split())
    if {"directed", "tree"} <= words:  # The notation has no tree whose edges point one way.
        raise Unresolved
    if "simple" in words:
        words.discard("loopless")
    adjectives = [word for word in _GRAPH_ADJECTIVES if word in words]
    described = "tree" if "tree" in words else " ".join([*adjectives, "graph"])
    vertices = f" on {graph.vertices} vertices" if graph.vertices else ""
    return f"{ends} is {'an' if described.startswith('a') else 'a'} {described}{vertices}"


def with_index_ranges(claims: Sequence[Claim], names: Collection[str]) -> list[Claim | None]:
    """A sentence's claims, in which each range such as 1 <= i < n is None.

    It has become a condition on the nearest claim that has a subscript.
    """

    texts = [claim.text for claim in claims if isinstance(claim, Constraint)]
    has_subscripts = any("_" in text for text in texts)
    has_subscript_k = any(re.search(r"_\{?[^{}<>= ]*k", text) for text in texts)

    def is_range(claim: Claim) -> bool:
        if not isinstance(claim, Constraint) or "_" in claim.text or "@" in claim.text:
            return False
        if re.fullmatch(r"[ijk] = \d+", claim.text):  # It says what one item means.
            return False
        if re.fullmatch(r"j <=? i( ?\+ ?1)?", claim.text) and not has_subscripts:
            return False  # j is the value of item i, such as its parent.
        if re.fullmatch(r"(\d+ <=? )?k <=? [^A-Za-z]+", claim.text) and not has_subscript_k:
            return False  # It bounds a value that the layout lacks, which must not go unnoticed.
        return any(
            stem in ("i", "j", "k") and stem not in names for stem, _ in NAME.findall(claim.text)
        )

    claims = [
        replace(claim, text=claim.text.replace("@", claim.subject[0]))
        if isinstance(claim, Constraint) and claim.subject in (("i",), ("j",))
        else claim
        for claim in claims
    ]
    kept = list(claims)
    for place in (place for place, claim in enumerate(claims) if is_range(claim)):
        index_range = claims[place]
        assert isinstance(index_range, Constraint)
        for other in (*reversed(range(place)), *range(place + 1, len(claims))):
            claim = kept[other]
            if isinstance(claim, Constraint) and re.search(r"_\{?[^{}<>= ]*[ijk]", claim.text):
                kept[other] = replace(claim, guards=(*claim.guards, index_range.text))
                break
    return [None if is_range(old) else new for new, old in zip(kept, claims, strict=True)]
