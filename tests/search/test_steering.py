import pytest

from fuzz.inputs.input_stats import InputStats
from tests.shortcuts import BRIEF_SHRINKING, EARLY_STEERING, take_shortcuts
from tests.support import PROBLEM, READ, SUM, needs

WIDE_GEN = "import random\nn = random.randint(1, 8)\nprint(n)\nprint(*(random.randint(1, 10**9) for _ in range(n)))"
QUICK = ("--budget", "0.5")
AMPLE = ("--budget", "30")
"""For a hunt that ends at its finding."""


@pytest.fixture(autouse=True)
def _shortcuts(monkeypatch):
    take_shortcuts(monkeypatch, BRIEF_SHRINKING | EARLY_STEERING)


def wide_problem(project, solver):
    project.sum_problem(solver)
    project.write("gen.py", WIDE_GEN)


@pytest.mark.parametrize("condition", ["a[0] == 10**9", "a[-1] == 123456789", "a[0] == 2**29"])
def test_steering_finds_what_plain_seeds_do_not(memory, condition):
    wide_problem(memory, READ + f"print(sum(a) + ({condition}))")
    memory.run("sol.py", *PROBLEM, "--budget", "0.2", "--no-steer")
    memory.run("sol.py", *PROBLEM, "--seeds", "1-500")
    example = memory.hunt("sol.py", *PROBLEM, *AMPLE, status=1).example
    assert example["input"].startswith("1\n") and example["valid"]
    assert example["origin"].startswith("an input that duipai steered")
    memory.run("replay", status=1)


def test_an_input_unlike_the_plain_ones_is_held_against_no_other_solver(memory):
    wide_problem(memory, READ + "print(sum(set(a)))")
    example = memory.hunt("sol.py", *PROBLEM, *QUICK, status=1).example
    assert (example["input"], example["valid"]) == ("2\n1 1\n", None)
    assert any("it has equal values, unlike" in note for note in example["notes"])
    assert memory.hunt("replay", status=1).example["valid"] is None
    memory.write("other.py", READ + "print(sum(set(a)))")
    both = memory.hunt("sol.py", "other.py", *PROBLEM, "--seeds", "1-5", status=1).by_name()
    assert both["other.py"]["ok"] and not both["sol.py"]["ok"]
    suite = memory.hunt("suite", "sol.py", *PROBLEM, *QUICK, status=1).json
    assert "may be illegal" in "".join(suite["warnings"])
    assert "2\n1 1\n" not in [file.read_text() for file in memory.path.glob("testdata/*.in")]
    memory.write("v.py", "")
    assert memory.hunt("sol.py", *PROBLEM, "--validator", "v.py", status=1).example["valid"]


def test_a_finding_that_keeps_every_property_is_preferred(memory):
    wide_problem(memory, READ + "print(sum(set(a)) + (a[0] == 31415926))")
    example = memory.hunt("sol.py", *PROBLEM, *AMPLE, status=1).example
    assert (example["input"], example["valid"]) == ("1\n31415926\n", True)


def test_trouble_on_steered_draws_is_no_error(memory):
    wide_problem(memory, SUM)
    memory.write(
        "gen.py",
        WIDE_GEN + "\nassert random.random() > 1e-9\nwhile random.randrange(10**9) < 9: pass",
    )
    memory.write("ref.py", READ + "assert 1 not in a\nprint(sum(a))")
    memory.write("v.py", READ + "assert len(set(a)) == len(a)")
    memory.write("sol.py", READ + "print(sum(set(a)))")
    result = memory.hunt("sol.py", *PROBLEM, "--validator", "v.py", *QUICK).solver
    assert any("skipped some steered inputs" in note for note in result["notes"])


def test_draws_widen_only_where_something_vouches(memory):
    memory.sum_problem(READ + "print(sum(min(x, 5000) for x in a))")
    memory.write(
        "v.py",
        "n = int(input())\na = input().split()\nassert 1 <= n == len(a)\nassert all(1 <= int(x) <= 10**6 for x in a)",
    )
    memory.write("input.spec", "N\nA_1 ... A_N\n\n1 <= N <= 99\n1 <= A_i <= 10^6")
    passed = memory.hunt("sol.py", *PROBLEM, "--budget", "0.5").solver["tried"]
    assert (passed["first_line"], passed["numbers"]) == ([[1, 30]], [1, 100])
    for flag, file in ("--validator", "v.py"), ("--spec", "input.spec"):
        flags = (flag, file, "--out", f"{file}.found", *AMPLE)
        example = memory.hunt("sol.py", *PROBLEM, *flags, status=1).example
        assert (example["input"], example["valid"]) == ("1\n5001\n", True)


def test_an_argument_can_be_drawn(memory):
    memory.sum_problem(READ + "print(sum(a[:6]))")
    memory.write("gen.py", "import sys\nn = int(sys.argv[1])\nprint(n)\nprint(*[1] * n)")
    problem = ("--ref", "ref.py", "--gen", "gen.py {3..40} {seed}")
    inputs = memory.hunt("gen", *problem[2:], "--seeds", "1-300").json["inputs"]
    assert {int(text.split()[0]) for text in inputs} == set(range(3, 41))
    example = memory.hunt("sol.py", *problem, status=1).example
    assert (example["input"], example["valid"]) == ("7\n1 1 1 1 1 1 1\n", True)
    assert "{3..9}" in memory.run("gen", "--gen", "gen.py {9..3}", status=2).err


def test_nearly_one_answer_gets_a_warning(memory):
    memory.sum_problem(READ + "print(a[0] == 7)")
    memory.write("ref.py", READ + "print(a[0] == 7)")
    (warning,) = memory.hunt("sol.py", *PROBLEM, "--seeds", "1-1000").json["warnings"]
    assert "have the same answer" in warning


def test_a_survey_counts_different_inputs_in_little_memory():
    survey = InputStats()
    for start in range(0, 50_000, 500):
        survey.add(InputStats.of([b"%d 5\n-3 x\n" % n for n in range(start, start + 1000)]))
        assert start > 3000 or survey.tried(10**6).different == start + 1000
    tried = survey.tried(10**6)
    assert len(survey.hashes) < 10_000 and 47_000 < tried.different < 54_000
    assert (tried.first_line, tried.numbers) == ([(0, 50_499), (5, 5)], (-3, -3))


# Neither constant stands in the source, and each is needed before the next is compared.
HIDDEN = {
    "py": READ
    + "s = sum(a)\nif len(a) == 3 and a[0] + a[1] == 7777 * 99991 and a[2] - a[0] == 321 * 7:\n    s += {fault}\nif s < 0:\n    s = 0\nprint(s)",
    "c": """#include <stdio.h>
int main() {{ long long n, a[9], s = 0; scanf("%lld", &n); for (int i = 0; i < n; i++) scanf("%lld", a + i), s += a[i];
if (n == 3 && a[0] + a[1] == 7777 * 99991 && a[2] - a[0] == 321 * 7)
    s += {fault};
if (s < 0)
    s = 0;
printf("%lld\\n", s); }}""",
}


@pytest.mark.parametrize("language", HIDDEN)
def test_comparisons_guide_and_unrun_lines_are_named(project, language):
    needs("gcc", "objdump")
    project.shortcuts |= EARLY_STEERING
    wide_problem(project, SUM)
    solver = project.write(f"s.{language}", HIDDEN[language].format(fault=1))
    project.write(
        "gen.c",
        '#include <stdio.h>\n#include <stdlib.h>\nint main(int c, char **v) { srand(atoi(v[1])); puts("3"); for (int i = 0; i < 3; i++) printf("%d ", rand() % 1000000000 + 1); }',
    )
    problem = ("--ref", "ref.py", "--gen", "gen.c", "--validator", project.write("v.py", ""))
    project.run(solver, *problem, "--budget", "25", "--no-shrink", status=1)
    project.write(solver, HIDDEN[language].format(fault=0))
    # Or no traced build would be compiled for so short a hunt.
    project.shortcuts["fuzz.sources.steering.steerer._SECONDS_TO_COMPILE_FOR"] = 0
    unrun = project.hunt(solver, *problem[:4], "--budget", "1").solver["tried"]["unrun_lines"]
    assert set(unrun) - {4, 5} == {7 if language == "py" else 6}


NUMPY = """
import sys, numpy
numpy.random.seed(int(sys.argv[1]))
rng = numpy.random.default_rng(int(sys.argv[1]))
n = {}
print(n)
print(*{})
"""
# The three methods that all of testlib's draws go through, in a class of our own.
TESTLIB = """#ifndef _TESTLIB_H_
#define _TESTLIB_H_
#include <cstdio>
#include <cstdlib>
struct random_t {
    unsigned long long state;
    long long next(long long n) { return ((state = state * 6364136223846793005ULL + 1) >> 20) % n; }
    int next(int n)
    { return ((state = state * 6364136223846793005ULL + 1) >> 33) % n; }
    int next(int from, int to) { return next(to - from + 1) + from; }
} rnd;
void registerGen(int, char **argv, int) { rnd.state = atoi(argv[1]) * 987654321987ULL; }
#endif
"""
HOOKED = {
    "legacy.py": NUMPY.format("numpy.random.randint(1, 30)", "numpy.random.randint(1, 10**9, n)"),
    "choice.py": NUMPY.format(
        "rng.integers(1, 29, endpoint=True)", "rng.choice(10**9, n, replace=False) + 1"
    ),
    "floats.py": NUMPY.format(
        "rng.choice(29) + 1", "rng.permutation(rng.uniform(1, 1e9, n).astype(int))"
    ),
    "testlib.cpp": '#include "testlib.h"\nint main(int c, char **v) { registerGen(c, v, 1); int n = rnd.next(1, 29); printf("%d\\n", n); while (n--) printf("%d%c", rnd.next(1, 1000000000), " \\n"[!n]); }',
}


@pytest.mark.parametrize("name", HOOKED)
def test_numpy_and_testlib_draws_are_in_reach(project, name):
    needs("g++")
    project.sum_problem(READ + "print(sum(a) + (len(a) > 1 and a[0] > 70))")
    project.write("testlib.h", TESTLIB)
    project.shortcuts |= BRIEF_SHRINKING
    generator = ("--ref", "ref.py", "--gen", project.write(name, HOOKED[name]))
    example = project.hunt("sol.py", *generator, status=1).example
    assert example["valid"] and not example["notes"]
    assert example["input"].startswith("2\n") and len(example["input"]) < 12
