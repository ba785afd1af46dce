"""A set of tests that is made from a statement alone."""

import pytest

from tests.statements.test_hunting import HUNT, PROMISE, problem
from tests.support import SUM

GROUPS = """\
format = 1
spec = "problem.md"
reference = "ref.py"
groups = [{points = 40, count = 3, constraints = ["n <= 5"]}, {points = 60, count = 3}]
"""
# The solver is right, so the search for a test that stops it takes the whole budget.
SUITE = ("suite", *HUNT, "--budget", "0.05")


@pytest.mark.parametrize("flags", [("--count", "2"), ("--format", "luogu"), ()])
def test_the_last_warning_quotes_what_the_tests_may_break(memory, flags):
    problem(memory, promise=PROMISE)
    last = memory.run(*SUITE, *flags).err.rpartition("warning: ")[2]
    assert last.startswith("the tests may break the statement") and PROMISE in last


def test_a_validator_answers_for_what_was_not_read(memory):
    problem(memory, promise=PROMISE)
    memory.write("valid.py", "import sys\nsys.stdin.read()")
    result = memory.run(*SUITE, "--count", "2", "--validator", "valid.py")
    assert "may break" not in result.err


def test_each_group_starts_with_a_large_random_test(memory):
    problem(memory, SUM)
    memory.write("duipai.toml", GROUPS)
    result = memory.run("suite", "--format", "luogu")
    sizes = [(memory.path / f"testdata/{n}.in").read_text().split()[0] for n in range(1, 7)]
    assert "".join(sizes) == "555999"
    assert result.out.count("random") == 2
    assert "subtask 0, 1. Luogu counts from 0, so that is group 1, 2" in result.err
    assert "may break" not in result.err


def test_a_kattis_package_says_how_to_get_an_input_validator(memory):
    problem(memory)
    printed = memory.run(*SUITE, "--format", "kattis").err
    assert "the package has no input validator" in printed and "--validator" in printed
