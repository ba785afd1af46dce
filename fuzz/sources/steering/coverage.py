"""Run inputs on traced builds, in a worker, to tell which of them do something new.

An input is new if it runs a block of code that no other has, runs one more often, makes a
comparison come out another way, or brings the two sides of a comparison closer than ever.

A traced build ends its standard error with 64-bit numbers: features, then pairs of a place and a
gap, then how many there are of each, then `_MARK`. A place is a block or a comparison. A feature is
a place times 256, plus 1 to 7 for how often that block ran, or 8, 9 or 10 for a comparison that
came out less, equal or greater. A gap is the least difference between the two sides of a comparison
that never came out equal. A program with more places than its report can hold adds the feature
OVERFLOW.
"""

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

OVERFLOW = 0
"""The feature that says that a report is incomplete."""
_MARK = 0x6475697061693032
"""The letters "duipai02", as guest/coverage.c and guest/duipai_coverage.py write them."""
_PLACE_SHIFT = 8
"""Bits of a feature below its place."""
_EQUAL = 9
"""Those bits, for a comparison that came out equal."""
_NEAR = 16
"""Below this gap, every step closer is progress. Above it, only a halving is."""


def place_of(feature: int) -> int:
    return feature >> _PLACE_SHIFT


@dataclass
class CoverageMap:
    """All that inputs have been seen to do in one traced program."""

    features: set[int] = field(default_factory=set)
    gaps: dict[int, int] = field(default_factory=dict)
    """For each comparison, the least gap seen, as `_grade` grades it."""

    def add(self, other: "CoverageMap") -> None:
        self.features |= other.features
        for place, grade in other.gaps.items():
            self.gaps[place] = min(grade, self.gaps.get(place, grade))


def _grade(gap: int) -> int:
    size = abs(gap)
    return size if size < _NEAR else _NEAR + size.bit_length() - _NEAR.bit_length()


class NewInput(NamedTuple):
    """An input that did something new."""

    recipe: Recipe
    gaps: tuple[int, ...] = ()
    """Of the comparisons that it brought closer than any other input."""


@dataclass
class CoverageDelta:
    """What one batch has added."""

    new_inputs: list[NewInput] = field(default_factory=list)
    learned: dict[Program, CoverageMap] = field(default_factory=dict)
    reported: Counter[Program] = field(default_factory=Counter)
    """How many runs of each traced build ended with a report."""
    unreported: Counter[Program] = field(default_factory=Counter)
    lines: dict[int, int] = field(default_factory=dict)
    """The line of each of the first program's blocks, if they were asked for."""
    unusable: dict[Program, str] = field(default_factory=dict)
    """Those whose traced build failed, with the compiler's complaint."""


class _Report(NamedTuple):
    """What one traced run wrote."""

    features: Sequence[int]
    gaps: list[tuple[int, int]]
    """Each is a place and its gap."""


@dataclass(frozen=True)
class CoverageProbe:
    """A batch's follow-up. The worker gets a copy of the maps, and adds to that as it goes."""

    known: dict[Program, CoverageMap]
    wants_lines: bool = False

    def __call__(self, cases: list[Case], runners: Runners) -> CoverageDelta:
        delta = CoverageDelta()
        gaps_by_case: dict[int, tuple[int, ...]] = {}
        for rank, (program, known) in enumerate(self.known.items()):
            try:
                lines, own_places = _places(runners.locate(program))
                runs = runners.run(program, [Request(case.text) for case in cases]) if cases else []
            except BuildError as error:
                delta.unusable[program] = _first_complaint(error)
                continue
            if rank == 0 and self.wants_lines:
                delta.lines = lines
            learned = delta.learned[program] = CoverageMap()
            for index, run in enumerate(runs):
                if not (report := _report_in(run.errors)):
                    delta.unreported[program] += 1
                    continue
                delta.reported[program] += 1
                if (gaps := _learn(report, own_places, known, learned)) is not None:
                    gaps_by_case[index] = gaps_by_case.get(index, ()) + gaps
        for index, gaps in gaps_by_case.items():
            if recipe := cases[index].recipe:
                delta.new_inputs.append(NewInput(recipe, gaps))
        return delta


@lru_cache(maxsize=64)
def _places(program: Program) -> tuple[dict[int, int], set[int] | None]:
    """Its blocks with their lines, and the places that are not in a library. None means all."""
    facts = build(program).facts
    blocks, comparisons = dict(facts.get("blocks", [])), facts.get("comparisons")
    return blocks, None if comparisons is None else {*blocks, *comparisons}


def _first_complaint(error: BuildError) -> str:
    lines = str(error).splitlines()
    return next((line for line in lines if "error" in line), lines[-1]).strip()


def _report_in(errors: bytes) -> _Report | None:
    numbers = array("q", errors[len(errors) % 8 :])
    if len(numbers) < 3 or numbers[-1] != _MARK:
        return None
    feature_count, gap_count, _ = numbers[-3:]
    end = len(numbers) - 3
    middle = end - 2 * gap_count
    gaps = zip(numbers[middle:end:2], numbers[middle + 1 : end : 2], strict=True)
    return _Report(numbers[middle - feature_count : middle], list(gaps))


def _learn(
    report: _Report, own_places: set[int] | None, known: CoverageMap, learned: CoverageMap
) -> tuple[int, ...] | None:
    """Add a run to both maps. Returns the gaps that it narrowed, or None if it did nothing new."""
    new_features = set(report.features) - known.features
    known.features |= new_features
    learned.features |= new_features
    narrowed = []
    for place, gap in report.gaps:
        has_been_equal = (place << _PLACE_SHIFT | _EQUAL) in known.features
        if has_been_equal or (own_places is not None and place not in own_places):
            continue
        if (grade := _grade(gap)) < known.gaps.get(place, grade + 1):
            known.gaps[place] = learned.gaps[place] = grade
            narrowed.append(gap)
    is_new = any(own_places is None or place_of(each) in own_places for each in new_features)
    return tuple(narrowed) if narrowed or is_new else None
