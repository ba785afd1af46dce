"""Steer a generator: bias its draws, keep the inputs that do something new, and edit those."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from random import Random
from typing import NamedTuple

from fuzz.inputs.call_sites import GeneratorProfile
from fuzz.inputs.tape import WIDE, Tape
from fuzz.model.cases import Case, Recipe, ValidatedBy
from fuzz.model.programs import Program, Role
from fuzz.sources.source import Explorer, Feedback, Findings, Round
from fuzz.sources.steering.coverage import (
    OVERFLOW,
    CoverageDelta,
    CoverageMap,
    CoverageProbe,
    NewInput,
)
from fuzz.sources.steering.mutations import Mutator, draws_by_site, encoded
from fuzz.sources.steering.parents import Parent, ParentPool

_ROUND_SECONDS, _MOST_CASES, _LEAST_TIMEOUT = 0.05, 500, 0.25
_FIRST_SEED, _HANG_SECONDS = 10**9, 0.1
_WIDENED_SHARE, _TRACED_SHARE = 0.3, 0.6
_FEW_RUNS = 3
"""So many lost runs may be bad luck, even where they are most of a short hunt's."""


class Mechanisms(NamedTuple):
    """The benchmark leaves each out in turn, to see that it pays."""

    biases: bool = True
    blocks: bool = True
    gaps: bool = True
    answers: bool = True


MECHANISMS = Mechanisms()


class SteeringConfig(NamedTuple):
    """What the steering of one subject has to go by."""

    traced: Sequence[Program]
    """The traced builds: the solver's first, if it has one."""
    constants: Sequence[int]
    limits: Sequence[int] = ()
    """Numbers that may be the statement's bounds, if something can vouch for a wider input."""
    objections: Callable[[bytes], list[str]] = lambda data: []
    """How an input differs from every plain one, where nothing else can say that it is legal."""


@dataclass
class _Pace:
    cost: float = 0.01
    """Seconds a case."""
    spent: float = 0.0

    @property
    def size(self) -> int:
        return max(1, min(_MOST_CASES, int(_ROUND_SECONDS / self.cost)))


@dataclass
class Steering(Explorer):
    config: SteeringConfig
    studies: Sequence[GeneratorProfile]
    """One for each generator."""
    fresh: Callable[[], Recipe] | None = None
    """For a generator that has its own styles, as a spec does."""
    _rng: Random = field(default_factory=lambda: Random(0))

    def __post_init__(self) -> None:
        self._known = {program: CoverageMap() for program in self.config.traced}
        self._solver = next((each for each in self._known if each.role is Role.SOLVER), None)
        self._kinds: set[int] = set()
        self._lines: dict[int, int] = {}
        self._numbers = count(1)
        self._mutators: dict[str, tuple[GeneratorProfile, Mutator]] = {}
        self._pool, self._plain = ParentPool(), list[Parent]()
        self._paces = {False: _Pace(), True: _Pace()}
        self._building, self._is_built, self._has_ended = False, False, False
        self._timeout: float | None = None
        self._reported, self._unreported = Counter[Program](), Counter[Program]()
        self._unusable: dict[Program, str] = {}
        self._first_fault = ""
        self._skipped, self._judged = Counter[str](), 0
        for study in self.studies:
            mutator = Mutator(study.sites, self.config.constants, self.config.limits)
            for recipe in study.seeds:
                self._mutators[recipe.generator.name] = study, mutator
                limited = recipe.generator.with_time_limit(
                    round(_HANG_SECONDS + 5 * study.seconds, 1)
                )
                self._adopt(NewInput(recipe._replace(generator=limited)))
                self._plain.append(self._parents[-1])

    @property
    def _parents(self) -> list[Parent]:
        return self._pool.parents

    def _adopt(self, find: NewInput) -> None:
        name = find.recipe.generator.name
        if name not in self._mutators:
            self._mutators[name] = (
                GeneratorProfile({}, [], 0),
                Mutator({}, self.config.constants, ()),
            )
        study, mutator = self._mutators[name]
        if columns := draws_by_site(find.recipe.draws, study.sites):
            mutator.meet(columns)
            gaps = find.gaps if MECHANISMS.gaps else ()
            self._pool.add(Parent(find.recipe._replace(draws=b""), columns, mutator, gaps))

    @property
    def is_free(self) -> bool:
        return not self._building

    def round(self, elapsed: float) -> Round | None:
        if elapsed > 1 or self._has_ended or not (self._parents or self.fresh):
            return None
        plain, traced = self._paces.values()
        is_owed = traced.spent * (1 - _TRACED_SHARE) <= plain.spent * _TRACED_SHARE
        # The first traced round has to compile, and one worker is enough for that.
        is_traced = bool(self._known) and (is_owed or bool(self.fresh)) and not self._building
        self._building |= is_traced and not self._is_built
        pace = self._paces[is_traced]
        cases = [self._case(is_traced) for _ in range(pace.size)]
        kinds = self._kinds if MECHANISMS.answers else None
        guide = CoverageProbe(
            self._known if is_traced else {}, kinds, wants_lines=not self._is_built
        )
        return Round(cases, self._timeout, guide=guide)

    def _case(self, is_traced: bool) -> Case:
        rng, number = self._rng, next(self._numbers)
        is_edit = rng.random() < (0.7 if is_traced else 0.2) or not MECHANISMS.biases
        if self.fresh and not (is_edit and self._parents):
            recipe = self.fresh()
        elif is_edit:
            # One that is new, or has a gap to close, gets more of the turns.
            rivals = [*rng.choices(self._parents, k=2), rng.choice(self._parents[-10:])]
            parent = min(rivals, key=lambda each: each.children / (4 if each.gaps else 1))
            parent.children += 1
            draws = encoded(parent.mutator.edited(parent.columns, parent.gaps))
            recipe = parent.recipe._replace(draws=draws)
        else:
            parent = rng.choice(self._plain if rng.random() < 0.6 else self._parents)
            widen = bool(self.config.limits) and rng.random() < _WIDENED_SHARE
            draws = encoded(parent.mutator.swarmed(parent.columns, widen))
            recipe = parent.recipe._replace(seed=_FIRST_SEED + number, draws=draws)
        origin = f"steered input {number} of {recipe.generator.name}"
        return Case(origin, None, None, recipe, ValidatedBy.GENERATOR)

    def observe(self, done: Round, feedback: Feedback) -> None:
        assert done.guide and feedback.news
        is_traced, probes = bool(done.guide.known), feedback.probes
        pace = self._paces[is_traced]
        if is_traced and not self._is_built:
            self._building, self._is_built = False, True
        else:
            pace.spent += feedback.seconds
            pace.cost = (pace.cost + feedback.seconds / max(1, feedback.tried)) / 2 + 1e-6
        if probes and not self._timeout:
            slowest = max(_LEAST_TIMEOUT, 8 * max(probe.answer_seconds for probe in probes))
            self._timeout = 2.0 ** math.ceil(math.log2(slowest))
        if feedback.fault and not self._first_fault:
            self._first_fault = str(feedback.fault).splitlines()[0]
        self._judged += len(probes)
        self._learn(feedback.news)

    def _learn(self, news: CoverageDelta) -> None:
        self._kinds |= news.kinds
        self._skipped += news.skipped
        self._reported += news.reported
        self._unreported += news.unreported
        self._unusable |= news.unusable
        for program in news.unusable:
            self._known.pop(program, None)
        for program, learned in news.learned.items():
            self._known.get(program, CoverageMap()).add(learned)
        if self._solver in news.learned:
            self._lines = self._lines or news.lines
        for find in news.finds:
            if MECHANISMS.blocks or find.gaps or not news.learned:
                self._adopt(find)

    def objections(self, case: Case) -> list[str]:
        return self.config.objections(case.text)

    def end(self) -> None:
        self._has_ended = True

    def may_overtax(self, case: Case) -> bool:
        return case.recipe is not None and WIDE in Tape.decode(case.recipe.draws).bounds

    def findings(self) -> Findings:
        notes = list(self._losses())
        if not self._solver or not (traced := self._reported[self._solver]):
            return Findings({}, notes)
        features = self._known.get(self._solver, CoverageMap()).features
        if OVERFLOW in features or not self._lines:
            why = "it has too many branches" if self._lines else "objdump and addr2line named none"
            return Findings({}, [*notes, f"was not checked for lines that never ran, as {why}"])
        ran = {feature >> 8 for feature in features}
        unrun = set(self._lines.values()) - {
            line for place, line in self._lines.items() if place in ran
        }
        return Findings({}, notes, sorted(unrun) if ran else [], traced)

    def _losses(self) -> Iterator[str]:
        """Each part of steering that did not work, in words that follow the solver's name."""
        yield from (study.note for study in self.studies if study.note)
        if self._first_fault:
            yield f"was spared some steered inputs, as {self._first_fault}"
        if self._skipped.total() > max(self._judged, _FEW_RUNS):
            yield f"met few of the steered inputs, as {self._skipped.most_common(1)[0][0]}"
        for program, complaint in self._unusable.items():
            yield (
                f"was hunted without the coverage of {program.name}, "
                f"whose traced build failed: {complaint}"
            )
        for program, runs in self._unreported.items():
            if runs > max(self._reported[program], _FEW_RUNS):
                yield (
                    f"was hunted with little or no coverage of {program.name}: most traced runs "
                    "were too slow, crashed, or left by _exit before they could report"
                )
