"""Settings for a puzzle become its problem and its source of cases."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from fuzz.engine.job import Job, Problem, Solvers
from fuzz.execute.languages import PYTHON
from fuzz.execute.local_files import digest, local_files
from fuzz.inputs.case_lists import CaseList, SeededCases
from fuzz.inputs.supply import Supply
from fuzz.judge.rules import Rules
from fuzz.model.cases import Case
from fuzz.model.errors import DuipaiError
from fuzz.model.files import relative
from fuzz.model.programs import Calling, Kind, Program, Role
from fuzz.model.ranges import Ranges
from fuzz.problems.kinds import default_kind
from fuzz.problems.parts import Parts
from fuzz.problems.puzzles import cases
from fuzz.problems.puzzles.existing_tests import puzzle_tests
from fuzz.problems.puzzles.named_files import with_named_files
from fuzz.problems.puzzles.oracle import Distances
from fuzz.problems.puzzles.puzzle import Puzzle
from fuzz.problems.puzzles.rules_puzzle import RulesPuzzle
from fuzz.problems.puzzles.shrinking import shrink_states
from fuzz.problems.puzzles.view import PuzzleView
from fuzz.problems.settings import FLAGS, Settings
from generators.walk import DEFAULT_MOVES

BUILT_IN = {"eight": Path(__file__).with_name("eight.py")}


def bind_rules(settings: Settings, parts: Parts) -> tuple[Problem, Solvers]:
    name = settings.puzzle or ""
    path = BUILT_IN.get(name) or Path(os.path.normpath(settings.base / Path(name).expanduser()))
    if not path.is_file():
        known = " or ".join([*BUILT_IN, default_kind().name])
        raise DuipaiError(
            f"cannot find the puzzle {name!r}: give a Python file of rules, or {known}"
        )
    for option in ("boards", "node_cap"):
        if getattr(settings, option):
            raise DuipaiError(f"{FLAGS[option]} is for the {default_kind().name} puzzle alone")
    sources = with_named_files(local_files(path, PYTHON, [path.parent]), settings.base)
    rules = Program(name, Role.REFERENCE, Kind.BUILTIN, str(path), sources=sources)
    puzzle = RulesPuzzle(replace(rules, digest=digest(sources)))
    problem = puzzle_problem(puzzle, settings, parts, partial(cases.HypothesisStates, puzzle))
    resolve = replace(parts.resolve, calling=Calling("int or str"))
    wanted = dict.fromkeys(settings.solvers) or settings.declared
    return (
        replace(problem, name=name if name in BUILT_IN else relative(path, settings.corpus)),
        {resolve(solver, Role.SOLVER): verdict for solver, verdict in wanted.items()},
    )


def puzzle_problem(
    puzzle: Puzzle, settings: Settings, parts: Parts, examples: Callable[[int], CaseList]
) -> Problem:
    """`examples` gives a number of Hypothesis's."""
    for option in ("gen", "spec", "ref", "validator", "interactor"):
        if getattr(settings, option):
            raise DuipaiError(
                f"a puzzle makes and answers its own inputs: drop {FLAGS[option]} or --puzzle"
            )
    read = partial(_read_case, puzzle)
    supply = Supply(
        generated=partial(_with_warnings, puzzle, _source(puzzle, settings, parts.seeds, examples)),
        test_files=parts.test_files,
        tests=partial(puzzle_tests, puzzle, parts.test_files, read),
        read=read,
        boundary=partial(cases.boundary, puzzle),
        is_asked_for=partial(_is_asked_for, puzzle, settings),
    )
    rules = Rules(parts.judge, Distances(puzzle), order=puzzle.order)
    return Problem(puzzle.name, supply, rules, partial(shrink_states, puzzle), PuzzleView(puzzle))


def puzzle_of(job: Job, command: str) -> Puzzle:
    if not isinstance(oracle := job.problem.rules.oracle, Distances):
        raise DuipaiError(f"{command} is for puzzles, but duipai.toml here is another problem")
    return oracle.puzzle


def _read_case(puzzle: Puzzle, data: bytes, name: str) -> Case:
    return puzzle.case(name, puzzle.read(data, name))


def _is_asked_for(puzzle: Puzzle, settings: Settings, data: bytes) -> bool:
    states = puzzle.states_in(data)
    if settings.boards and len(states) < settings.boards:
        return False
    if not settings.distance:
        return True
    return set(map(puzzle.distance, states)) <= set(cases.distances(puzzle, settings.distance))


def _with_warnings(puzzle: Puzzle, make: Callable[[], CaseList | None]) -> CaseList | None:
    if source := make():
        source.warnings = [*source.warnings, *puzzle.warnings]
    return source


def _source(
    puzzle: Puzzle, settings: Settings, seeds: Ranges | None, examples: Callable[[int], CaseList]
) -> Callable[[], CaseList | None]:
    names = ("walk", "distance", "hypothesis", *(["boards"] if settings.hypothesis else []))
    given = [FLAGS[name] for name in names if getattr(settings, name) is not None]
    if len(given) > 1:
        raise DuipaiError(f"{' and '.join(given)} do not go together: choose one")
    count, wanted = settings.boards or 1, settings.distance
    if settings.hypothesis:
        return partial(examples, settings.hypothesis)
    if wanted:  # Only the table says which distances there are.
        return lambda: SeededCases(
            seeds, partial(cases.at_distances, puzzle, list(cases.distances(puzzle, wanted)), count)
        )
    if seeds or settings.walk is not None or settings.boards:
        moves = DEFAULT_MOVES if settings.walk is None else settings.walk
        return partial(cases.WalkedCases, puzzle, seeds, moves, count)
    if settings.tests and not settings.budget:  # A budget asks for more than the tests.
        return lambda: None
    return partial(cases.DefaultCases, puzzle)
