"""Tell, in a worker, which inputs do something new: in a traced program, or in their answer.

A traced build ends its standard error with 64-bit numbers: features, then pairs of a place and a
gap, then how many there are of each, then MARK. A feature is a place times 256, plus 1 to 7 for how
often that block ran, or 8, 9 or 10 for a comparison that came out less, equal or greater. A gap is
the least difference between the two sides of a comparison that never came out equal. A program with
more places than its report can hold adds the feature OVERFLOW.
"""

import zlib
from array import array
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from fuzz.execute.build import build
from fuzz.execute.runners import Runners
from fuzz.model.cases import Case, Recipe
from fuzz.model.errors import BuildError
from fuzz.model.programs import Program
from fuzz.model.runs import Request

_MARK, _EQUAL = 0x6475697061693032, 9
OVERFLOW = 0
_TOKENS_LOOKED_AT, _MOST_KINDS = 20, 200


@dataclass
class CoverageMap:
    """Of one traced program."""

    features: set[int] = field(default_factory=set)
    gaps: dict[int, int] = field(default_factory=dict)
    """For each comparison, the least gap seen, as `closeness` grades it."""

    def add(self, other: "CoverageMap") -> None:
        self.features |= other.features
        for place, grade in other.gaps.items():
            self.gaps[place] = min(grade, self.gaps.get(place, grade))


def _closeness(gap: int) -> int:
    """Near zero every step counts. Further off, only a halving does."""
    return abs(gap) if abs(gap) < 16 else 11 + abs(gap).bit_length()


class NewInput(NamedTuple):
    recipe: Recipe
    gaps: tuple[int, ...] = ()
    """Of the comparisons that it brought closer than any other input."""


class CoverageDelta(NamedTuple):
    finds: list[NewInput]
    learned: dict[Program, CoverageMap]
    kinds: set[int]
    reported: Counter[Program]
    """How many runs of each traced build ended with a report."""
    unreported: Counter[Program]
    lines: dict[int, int]
    """The line of each of the first program's blocks, if they were asked for."""
    unusable: dict[Program, str]
    """Those whose traced build failed, with the compiler's complaint."""
    skipped: Counter[str]
    """How many of the round's inputs never reached the solver, for each reason."""


@lru_cache(maxsize=64)
def _places(program: Program) -> tuple[dict[int, int], set[int] | None]:
    """Its blocks with their lines, and all the places that are its own. None means all."""
    facts = build(program).facts
    blocks, comparisons = dict(facts.get("blocks", [])), facts.get("comparisons")
    return blocks, None if comparisons is None else {*blocks, *comparisons}


def _kinds(answer: bytes) -> set[int]:
    """A small number or a word is a kind of its own. Larger numbers go by their length."""
    tokens = answer[:400].split()[:_TOKENS_LOOKED_AT]
    is_number = (token.lstrip(b"-").replace(b".", b"", 1).isdigit() for token in tokens)
    kinds = (
        b"%c%d" % (token[0] if token[0] == ord("-") else 0, len(token))
        if number and len(token) > 1
        else token[:12]
        for token, number in zip(tokens, is_number, strict=True)
    )
    return {len(answer.split(None, 3)), *map(zlib.crc32, kinds)}


@dataclass(frozen=True)
class CoverageProbe:
    """A copy travels with each round, so it may learn as it goes."""

    known: dict[Program, CoverageMap]
    kinds: set[int] | None = None
    wants_lines: bool = False

    def news(self, cases: list[Case], skipped: Counter[str], runners: Runners) -> CoverageDelta:
        news = CoverageDelta([], {}, set(), Counter(), Counter(), {}, {}, skipped)
        found: dict[int, tuple[int, ...]] = {}
        for place, case in enumerate(cases if self.kinds is not None else ()):
            known = (self.kinds or set()) | news.kinds
            if len(known) < _MOST_KINDS and (kinds := _kinds(case.answer or b"") - known):
                news.kinds.update(kinds)
                found[place] = ()
        for rank, program in enumerate(self.known):
            try:
                blocks, own = _places(runners.locate(program))
                reports = _reports(program, cases, runners)
            except BuildError as error:
                news.unusable[program] = _first_complaint(error)
                continue
            if not rank and self.wants_lines:
                news.lines.update(blocks)
            learned = news.learned[program] = CoverageMap()
            for place, report in enumerate(reports):
                (news.reported if report else news.unreported)[program] += 1
                gaps = _learn(report, own, self.known[program], learned) if report else None
                if gaps is not None:
                    found[place] = found.get(place, ()) + gaps
        recipes = ((cases[place].recipe, gaps) for place, gaps in found.items())
        news.finds.extend(NewInput(recipe, gaps) for recipe, gaps in recipes if recipe)
        return news


def _first_complaint(error: BuildError) -> str:
    lines = str(error).splitlines()
    return next((line for line in lines if "error" in line), lines[-1]).strip()


def _reports(program: Program, cases: list[Case], runners: Runners) -> list[Sequence[int]]:
    """Each is empty if the run ended without one."""
    runs = runners.run(program, [Request(case.text) for case in cases]) if cases else []
    endings = (array("q", run.errors[len(run.errors) % 8 :]) for run in runs)
    return [numbers if len(numbers) >= 3 and numbers[-1] == _MARK else () for numbers in endings]


def _learn(
    numbers: Sequence[int], own: set[int] | None, known: CoverageMap, learned: CoverageMap
) -> tuple[int, ...] | None:
    """None if the run showed nothing new, or else the gaps that it narrowed."""
    split = -3 - 2 * numbers[-2]
    fresh = set(numbers[split - numbers[-3] : split]) - known.features
    known.features |= fresh
    learned.features |= fresh
    narrowed = []
    for place, gap in zip(numbers[split:-3:2], numbers[split + 1 : -3 : 2], strict=True):
        if place << 8 | _EQUAL in known.features or (own is not None and place not in own):
            continue
        if (grade := _closeness(gap)) < known.gaps.get(place, grade + 1):
            known.gaps[place] = learned.gaps[place] = grade
            narrowed.append(gap)
    is_new = any(own is None or feature >> 8 in own for feature in fresh)
    return tuple(narrowed) if narrowed or is_new else None
