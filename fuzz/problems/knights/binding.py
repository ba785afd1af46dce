"""Settings for the knights puzzle become its problem and its solvers."""

from dataclasses import replace
from functools import partial

from fuzz.engine.job import Problem, Solvers
from fuzz.inputs.hypothesis_cases import StrategyCases
from fuzz.model.limits import Limits
from fuzz.model.programs import Calling, Kind, Program, Role
from fuzz.model.records import record
from fuzz.model.runs import Request
from fuzz.problems.knights.builtin_solvers import BuiltinSearch
from fuzz.problems.knights.inputs import boards_of, input_of, joined
from fuzz.problems.knights.names import DECLARED
from fuzz.problems.knights.puzzle import Knights
from fuzz.problems.parts import Parts
from fuzz.problems.puzzles.binding import puzzle_problem
from fuzz.problems.puzzles.cases import distances, strategy_in
from fuzz.problems.settings import Settings
from solvers.board import SAMPLES

_STRATEGY = strategy_in("generators.strategies", "inputs")
# A built-in search is bounded by its node cap, not by the clock.
_UNTIMED = Limits(seconds=1e9)


@record
class _BoardByBoard(Calling):
    """A solver that is a function is called once for each board of an input."""

    def calls(self, request: Request) -> list[tuple[str, ...]]:
        return [(board,) for board in boards_of(request.input)]


def bind(settings: Settings, parts: Parts) -> tuple[Problem, Solvers]:
    calling = _BoardByBoard("int", warm_up=input_of([SAMPLES[0]]), join=joined)
    resolve = replace(parts.resolve, calling=calling, known_names=tuple(DECLARED))

    def solver(name: str) -> Program:
        if name not in DECLARED:
            return resolve(name, Role.SOLVER)
        search = BuiltinSearch(name, settings.node_cap)
        return Program(name, Role.SOLVER, Kind.BUILTIN, limits=_UNTIMED, builtin=search)

    wanted = dict.fromkeys(settings.solvers) or settings.declared or DECLARED
    solvers = {solver(name): verdict for name, verdict in wanted.items()}
    problem = puzzle_problem(Knights(), settings, parts, partial(StrategyCases, _STRATEGY))
    if settings.distance:  # A bad --distance is reported before the table is built.
        distances(Knights(), settings.distance)
    if settings.hypothesis:
        problem = replace(problem, supply=replace(problem.supply, generators=(_STRATEGY,)))
    return problem, solvers
