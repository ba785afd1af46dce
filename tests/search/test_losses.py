"""Whatever switches a part of the search off is named in the report."""

import pytest

from fuzz.execute import instruments
from fuzz.inputs import call_sites
from fuzz.model.cases import Recipe
from fuzz.sources.steering import parents
from fuzz.sources.steering.mutations import SiteDraws
from tests.shortcuts import EARLY_STEERING, take_shortcuts
from tests.support import GEN, PROBLEM, READ, needs

IS_RECORDED = "import random\nis_recorded = random.shuffle.__module__ != 'random'\n"
HIDDEN = "import sys\nprint(1)\nprint(sys.argv[1])"
C_SUM = """#include <stdio.h>
int main() { int n, x, s = 0; scanf("%d", &n); while (n--) scanf("%d", &x), s += x;
printf("%d\\n", s); }"""


def notes(project, *flags, solver="sol.py", budget="0.2"):
    return "\n".join(project.hunt(solver, *PROBLEM, "--budget", budget, *flags).solver["notes"])


@pytest.mark.parametrize(
    ("generator", "words"),
    [
        (IS_RECORDED + "if is_recorded: raise TypeError('no lists')" + GEN, "TypeError: no lists)"),
        (IS_RECORDED + GEN + "print('extra' * is_recorded)", "prints another input"),
        (HIDDEN, "its random numbers cannot be recorded"),
    ],
    ids=["fails", "differs", "hidden"],
)
def test_a_generator_that_is_not_steered(memory, generator, words):
    memory.sum_problem()
    memory.write("gen.py", generator)
    said = notes(memory)
    assert "gen.py, which cannot be steered" in said and words in said


def test_too_many_draws(memory, monkeypatch):
    monkeypatch.setattr(call_sites, "_MOST_DRAWS", 2)
    memory.sum_problem()
    assert "it draws over 2 random numbers" in notes(memory)


def test_a_generator_that_fails_on_most_edited_draws(memory):
    memory.sum_problem()
    memory.write("gen.py", """
        import _random, random, sys
        twin = _random.Random(int(sys.argv[1]))
        a = [random.getrandbits(30) for _ in range(5)]
        assert a == [twin.getrandbits(30) for _ in range(5)] and int(sys.argv[1]) < 10**9
        print(5)
        print(*a)
        """)  # fmt: skip
    assert "most of the steered inputs, as gen.py gave no input" in notes(memory, budget="0.4")


def test_runs_that_leave_without_a_report_are_not_counted_as_traced(project):
    project.sum_problem(READ + "import os\nprint(sum(a), flush=True)\nos._exit(0)")
    solver = project.hunt("sol.py", *PROBLEM, "--budget", "3").solver
    (note,) = [note for note in solver["notes"] if "which lines" in note]
    assert "little knowledge of which lines of sol.py" in note and solver["tried"]["traced"] == 0


def test_a_traced_build_that_fails(memory, monkeypatch):
    needs("gcc")
    monkeypatch.setattr(instruments, "_TRACE", ("-fno-such-flag",))
    monkeypatch.setattr("fuzz.sources.steering.steerer._SECONDS_TO_COMPILE_FOR", 0)
    memory.sum_problem()
    said = notes(memory, solver=memory.write("sol.c", C_SUM), budget="0.4")
    assert "without knowing which lines of sol.c" in said and "-fno-such-flag" in said


def test_slowest_says_what_it_could_not_do(memory, monkeypatch):
    needs("gcc")
    monkeypatch.setattr(instruments, "_COUNT", "-fno-such-flag")
    memory.write("gen.py", HIDDEN)
    generators = ("--gen", "gen.py", "--gen", memory.write("other.py", GEN))
    solver = memory.write("sol.c", C_SUM)
    said = "\n".join(
        memory.hunt("slowest", solver, *generators, "--budget", "0.3").json["warnings"]
    )
    assert "and not other.py" in said and "cannot count the steps of sol.c" in said
    assert "only the usual inputs of gen.py were tried" in said


def test_steered_draws_that_give_another_input_are_no_local_minimum(memory, monkeypatch):
    take_shortcuts(monkeypatch, EARLY_STEERING)
    memory.sum_problem(READ + "print(sum(a) + (a[0] == 10**9))")
    memory.write(
        "gen.py",
        "import random, time\nprint(2)\nprint(random.randint(1, 10**9), time.perf_counter_ns())",
    )
    example = memory.hunt("sol.py", *PROBLEM, "--budget", "5", status=1).example
    assert example["minimal"] == "unshrunk"
    assert "gen.py does not print this input again" in example["notes"][0]


def test_the_pool_drops_its_oldest_to_stay_within_its_bytes():
    pool, draws = parents.ParentPool(), [1] * 100_000
    for seed in range(30):
        pool.add(parents.Parent(Recipe(None, seed), {1: SiteDraws(draws, draws)}, None, ()))
    assert [parent.recipe.seed for parent in pool.parents] == [26, 27, 28, 29]
    pool.add(parents.Parent(Recipe(None, 30), {1: SiteDraws(draws * 9, draws * 9)}, None, ()))
    assert [parent.recipe.seed for parent in pool.parents] == [30]
