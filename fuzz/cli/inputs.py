"""The commands that make or check inputs, and judge no answer."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fuzz.cli.options import debug_option, json_option, options, settings_from
from fuzz.cli.output import CANNOT_RUN_STATUS, complain, print_json, progress, read_argument, warn
from fuzz.model.errors import DuipaiError
from fuzz.model.files import shown_path
from fuzz.problems.settings import FlagGroup
from fuzz.report import data
from fuzz.report.words import assumed_and_unread, clip, one_line, visible

if TYPE_CHECKING:
    from fuzz.engine.job import Job


def _warn_of_statement(job: "Job") -> None:
    statement = job.problem.supply.statement
    warn(assumed_and_unread(statement.assumed, statement.unread))


@click.command()
@click.argument("file")
@click.option("--tests", type=Path, metavar="DIR", help="Further samples, to settle the layout.")
@json_option
def spec(file: str, tests: Path | None, as_json: bool) -> int:
    """Print the spec that a statement is read as, to edit and keep.

    Comments say what was assumed and what was not read. If no hunt can start from it, the status
    is 2, and the spec is a draft with a ? for each gap.

    \b
    Example:
      duipai spec problem.md > input.spec
    """
    from fuzz.commands.spec import read_spec

    read = read_spec(file, tests)
    if as_json:
        print_json(data.spec_document(read))
    else:
        print(visible(read.spec), end="")
    warn(read.warnings)
    if read.can_hunt:
        return 0
    complain(f"this is only a draft: save it, and fill in each ? from {file}")
    return CANNOT_RUN_STATUS


@click.command()
@options("gen", "spec", "puzzle", "validator", FlagGroup.CASES, "cflags")
@click.option("--largest", is_flag=True, help="With --spec: full size, in one shape for each seed.")
@click.option(
    "--data", "folder", type=Path, metavar="DIR", help="Write 1.in, 2.in and so on there."
)
@json_option
def gen(largest: bool, folder: Path | None, as_json: bool, **given: Any) -> None:
    """Print generated inputs, by default seed 1's.

    \b
    Examples:
      duipai gen --distance 15 --boards 10
      duipai gen --gen gen.py --seeds 7
      duipai gen --spec input.spec --largest
    """
    from fuzz.commands.gen import generated_inputs, generation_job, write_inputs

    settings = settings_from(given)
    job = generation_job(settings, largest)
    _warn_of_statement(job)
    with progress() as show:
        inputs = generated_inputs(settings, job, largest, show)
        if folder:
            paths = list(map(shown_path, write_inputs(inputs, folder)))
            words = f"Wrote {len(paths):,} input(s) to {one_line(shown_path(folder))}"
            print(json.dumps({"format": data.FORMAT, "paths": paths}) if as_json else words)
            return
        if not as_json:
            sys.stdout.buffer.writelines(inputs)
            return
        # The document is written piece by piece, as the inputs may not fit in memory together.
        first = next(inputs)  # so that an early error leaves no half document
        print(f'{{"format": {data.FORMAT}, "inputs": [', end="")
        print(json.dumps(first.decode(errors="replace")), end="")
        sys.stdout.writelines(f", {json.dumps(text.decode(errors='replace'))}" for text in inputs)
        print("]}")


@click.command()
@click.argument("files", nargs=-1, metavar="FILE...")
@options("spec", "validator", "cflags")
@json_option
def validate(files: tuple[str, ...], as_json: bool, **given: Any) -> int:
    """Check that inputs are valid.

    A FILE may be a folder of tests, or - for standard input. The status is 1 if any is not valid.

    \b
    Example:
      duipai validate tests/ --spec input.spec
    """
    from fuzz.commands import validate as command

    settings = settings_from(given)
    job = command.validation_job(settings)
    if not (names := files or tuple(filter(None, [settings.tests]))):
        raise DuipaiError("name the inputs to check, as in: duipai validate 1.in --spec input.spec")
    results = list(command.validate(job, _contents(names)))
    warn(job.warnings)
    _warn_of_statement(job)
    invalid = [result.objection for result in results if result.objection]
    if as_json:
        print_json(data.validate_document(results))
    else:
        print("".join(clip(words, width=400) + "\n" for words in invalid), end="")
        print(f"{len(results) - len(invalid):,} of {len(results):,} input(s) are valid.")
    return int(bool(invalid))


def _contents(names: tuple[str, ...]) -> Iterator[tuple[bytes, str]]:
    """The bytes and the name of each input. A folder stands for the tests in it."""
    from fuzz.inputs.existing_tests import find_tests

    for name in names:
        inside = find_tests(Path(name)) if Path(name).is_dir() else None
        yield from map(read_argument, [str(test.input) for test in inside] if inside else [name])


@click.command()
@click.argument("solver")
@options(
    "gen",
    "spec",
    "validator",
    "time_limit",
    "memory_limit",
    "cflags",
    "files",
    "budget",
    "jobs",
    "out",
)
@json_option
@debug_option
def slowest(solver: str, as_json: bool, **given: Any) -> int:
    """Search for the input that takes a solver longest, and save it.

    The search ends early, with status 1, at an input that is clearly over the time limit.

    \b
    Example:
      duipai slowest sol.cpp --spec input.spec
    """
    from fuzz.commands import slowest as command
    from fuzz.problems.job import make_job
    from fuzz.report import tables, terminal

    settings = settings_from(given, (solver,))
    if settings.interactor:
        raise DuipaiError("slowest cannot search an interactive problem: a hunt finds its TLEs")
    settings = settings.for_inputs_alone()
    if not settings.spec and not settings.gen:
        raise DuipaiError("the search needs to know the inputs: give --spec or --gen")
    job = make_job(settings)
    with progress() as show:
        result = command.slowest(job, show)
    if as_json:
        print_json(data.slowest_document(result))
    else:
        tables.show_slowest(terminal.console(), result)
    warn(result.warnings)
    _warn_of_statement(job)
    return int(bool(result.failure))
