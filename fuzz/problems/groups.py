"""Test groups: each is the problem with some settings of its own."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from fuzz.engine.job import Problem, ScoredGroup
from fuzz.inputs.generator import seed_case
from fuzz.model.cases import Case
from fuzz.model.errors import DuipaiError
from fuzz.model.files import read_bytes, shown_path
from fuzz.model.programs import Role
from fuzz.problems.parts import common_parts
from fuzz.problems.settings import FULL_SCORE, GivenTest, Settings, TestGroup

_DEFAULT_COUNT = 5
"""Tests from each generator, where nothing says how many. It keeps a test set small."""


def groups_of(settings: Settings, bind: Callable[[Settings], Problem]) -> list[ScoredGroup]:
    """A problem with no groups is one group."""
    groups = settings.groups or [TestGroup("", FULL_SCORE, settings.tests)]
    return [_group(settings, each, bind) for each in groups]


def _group(
    settings: Settings, group: TestGroup, bind: Callable[[Settings], Problem]
) -> ScoredGroup:
    own = replace(
        settings,
        solvers=(),
        declared={},
        tests=group.tests,
        gen=settings.gen if group.generators is None else group.generators,
        constraints=group.constraints,
        **group.settings,
    )
    try:
        if group.constraints and not settings.spec:
            raise DuipaiError('its constraints are added to a spec: add spec = "input.spec"')
        problem = bind(own)
        # The problem's generators know nothing of the group's constraints, so a hunt uses the spec.
        shares_generators = bool(group.constraints) and group.generators is None and bool(own.gen)
        hunted = bind(replace(own, gen=())) if shares_generators else problem
    except DuipaiError as error:
        raise DuipaiError(f"group {group.name}: {error}" if group.name else str(error)) from None
    counts = (group.count, settings.count, 0 if settings.package else _DEFAULT_COUNT)
    count = next(count for count in counts if count is not None)
    given = partial(_given_cases, own, group, problem)
    return ScoredGroup(group.name, group.points, problem, hunted, given, count, group.needs)


def _given_cases(settings: Settings, group: TestGroup, problem: Problem) -> Iterator[Case]:
    """The tests that a group has already: its folder's, and then those that a package lists."""
    yield from (case._replace(other_reading=None) for case in problem.supply.tests())
    resolve = common_parts(settings).resolve
    for test in group.given:
        answer = _read_with_lf(test.answer) if test.answer and test.answer.is_file() else None
        if isinstance(test.source, Path):
            yield Case(shown_path(test.source), _read_with_lf(test.source), answer)
            continue
        name, *words = test.source
        generator = replace(resolve(name, Role.GENERATOR), arguments=tuple(words))
        yield seed_case(generator, 1)._replace(origin=_origin(test))


def _read_with_lf(path: Path) -> bytes:
    """A package that was made on Windows has its line endings."""
    return read_bytes(path).replace(b"\r\n", b"\n")


def _origin(test: GivenTest) -> str:
    assert not isinstance(test.source, Path)
    return " ".join([Path(test.source[0]).name, *test.source[1:]])
