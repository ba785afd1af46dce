"""What must hold for C++ with every compiler and on every system."""

import subprocess

from fuzz.execute.build import build
from fuzz.execute.resolve import Resolver
from fuzz.execute.runners import Runners
from fuzz.inputs.generator import redraw
from fuzz.inputs.tape import Tape
from fuzz.model.cases import Recipe
from fuzz.model.programs import Role
from fuzz.model.runs import Request
from tests.platforms import programs
from tests.support import SUM


def assert_clocks_follow_the_seed(project, runners: Runners, clocks, headers=()):
    name = project.write("clocks.cpp", programs.printing(clocks, headers))
    generator = Resolver(project.path)(name, Role.GENERATOR)
    runs = [runners.run(generator, [Request(seed=seed)])[0] for seed in "1231"]
    columns = zip(*(run.output.split() for run in runs), strict=True)
    kinds = [(len(set(column)), column[0] == column[-1]) for column in columns]
    assert dict(zip(clocks, kinds, strict=True)) == dict.fromkeys(clocks, (3, True))


def assert_draws_are_recorded_and_replayed(project, runners: Runners):
    generator = Resolver(project.path)(project.write("g.cpp", programs.DRAWING_CPP), Role.GENERATOR)
    (drawn,) = redraw([Recipe(generator, 7)], runners)
    untaped = subprocess.check_output([*build(generator).command, "7"])
    assert drawn.input.split() == untaped.split()
    tape = Tape.decode(drawn.draws)
    assert list(map(len, tape.places.values())) == [1, 1, 1, 1, 2]
    # As bytes, these are CRLF, Ctrl-Z and LF, all of which a stream in text mode would spoil.
    edited = tape.changed(enumerate([0x0A0D, 0x1A, 0x0A, 1 << 40, 0, 0])).encode()
    (again,) = redraw([Recipe(generator, 8, edited)], runners)
    assert (again.input, again.draws) == (b"573 26 10 1099511627776 123\n", edited)


def assert_a_hunt_shrinks_through_the_generator(project):
    project.write("gen.cpp", programs.CLOCK_SEEDED_CPP)
    project.write("ref.cpp", programs.SUM_CPP)
    project.write("wrong.cpp", programs.REOPENING_DEDUPLICATING_CPP)
    project.write("right.py", SUM)
    flags = ("--ref", "ref.cpp", "--gen", "gen.cpp", "--seeds", "1-10", "--shrink-budget", "120")
    wrong, right = project.hunt("wrong.cpp", "right.py", *flags, status=1).json["solvers"]
    assert right["ok"] and right["cases"] == 10
    (example,) = wrong["counterexamples"]
    found = [example[key] for key in ("input", "expected", "actual", "valid", "flaky")]
    assert found == ["2\n10 10\n", "20\n", "10\n", True, False]
    return example
