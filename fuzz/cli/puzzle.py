"""The commands for puzzles."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fuzz.cli.options import debug_option, html_option, json_option, options, settings_from
from fuzz.cli.output import present, print_json, progress, read_argument, warn
from fuzz.model.errors import DuipaiError
from fuzz.problems.settings import FlagGroup
from fuzz.report import data

if TYPE_CHECKING:
    from fuzz.problems.puzzles.puzzle import Puzzle


def _puzzle(name: str | None) -> "Puzzle":
    """The one that is named, or else that of duipai.toml, or else knights."""
    from fuzz.problems.job import make_job
    from fuzz.problems.puzzles.binding import puzzle_of

    try:
        name = name or settings_from({}).puzzle
    except DuipaiError as error:  # That file may be for another problem, so this goes on.
        warn([f"the puzzle is taken to be knights, because duipai.toml cannot be used: {error}"])
    return puzzle_of(make_job(settings_from({"puzzle": name}, problem_file=False)), "this")


@click.command()
@click.argument("file", default="-")
@options("puzzle")
@click.option("--path", "with_path", is_flag=True, help="Show a shortest sequence of moves.")
@json_option
def solve(file: str, puzzle: str | None, with_path: bool, as_json: bool) -> None:
    """Answer a puzzle's input, from FILE or standard input.

    \b
    Example:
      duipai gen --distance 7 | duipai solve --path
    """
    from fuzz.commands import solve as command

    with progress() as show:
        solutions = command.solve(_puzzle(puzzle), *read_argument(file), show)
    if as_json:
        print_json(data.solve_document(solutions))
        return
    for solution in solutions:
        print(solution.answer, flush=True)
        if with_path:
            from fuzz.report import terminal

            terminal.show_figure(terminal.console(), solution.figure, len(solution.figure.moves))


@click.command()
@click.option("--csv", "as_csv", is_flag=True, help="Print the five rows as CSV.")
@json_option
@html_option
def study(as_csv: bool, as_json: bool, html: Path | None) -> None:
    """Five measurements of the knights searches and the walk.

    \b
    Example:
      duipai study --html study.html
    """
    from fuzz.commands import study as command
    from fuzz.report import tables, terminal

    with progress() as show:
        measurements = command.study(show)
    if html:
        from fuzz.report.html import write_page

        write_page(html, "study", measurements)
    if as_json:
        print_json(data.study_document(measurements))
    elif as_csv:
        print(data.study_csv(measurements), end="")
    else:
        tables.show_study(terminal.console(), measurements)


@click.command()
@click.argument("solver")
@options(
    "puzzle",
    "distance",
    "boards",
    "compare",
    "exact",
    FlagGroup.RUNS,
    FlagGroup.SHRINKING,
    "jobs",
    "cluster",
    "out",
)
@click.option("--restart", is_flag=True, help="Start over, though a checkpoint exists.")
@json_option
@html_option
@debug_option
def prove(solver: str, restart: bool, as_json: bool, html: Path | None, **given: Any) -> int:
    """Check a puzzle's solver on every state, nearest first.

    For knights, the default is distance 0-16. After Ctrl-C or a kill, the same command
    resumes, unless the solver has changed.

    \b
    Example:
      duipai prove sol.cpp --distance 0-12
    """
    from fuzz.commands import prove as command

    with progress() as show:
        result = command.prove(settings_from(given, (solver,)), restart, show)
    return present(result, "proof", as_json, html)


@click.command()
@click.argument("heuristic")
@options("puzzle", "distance", "jobs")
@json_option
def audit(heuristic: str, as_json: bool, **given: Any) -> int:
    """Check that a puzzle's heuristic never overestimates.

    HEURISTIC is file.py:function, or for knights ida or overestimate. It is checked on every state,
    but a plain Python one for knights at distance 0-12.

    \b
    Example:
      duipai audit my_solver.py:h --distance 0-14
    """
    from fuzz.commands import audit as command
    from fuzz.report import tables, terminal

    settings = settings_from(given, problem_file=False)
    with progress() as show:
        result = command.audit(_puzzle(settings.puzzle), heuristic, settings, show)
    if as_json:
        print_json(data.audit_document(result))
    else:
        tables.show_audit(terminal.console(), result)
    return 1 if result.overestimates else 0
