import re
from pathlib import Path

import pytest

import fuzz
from tests.shortcuts import BRIEF_SHRINKING, take_shortcuts
from tests.support import DEDUPLICATING, READ, SUM, needs

SPEC = "N\nA_1 ... A_N\n\n1 <= N <= {size}\n1 <= A_i <= {value}\n"
HUNT = ("sol.py", "--ref", "ref.py", "--spec", "input.spec")


@pytest.fixture(autouse=True)
def _brief_shrinking(monkeypatch):
    take_shortcuts(monkeypatch, BRIEF_SHRINKING)


def problem(project, solver=SUM, size=3000, value=10**9):
    project.sum_problem(solver)
    project.write("input.spec", SPEC.format(size=size, value=value))


@pytest.mark.parametrize(
    ("solver", "least"),
    [
        (DEDUPLICATING, "2\n1 1\n"),
        (READ + "print(sum(a) % 1999999999)", "2\n999999999 1000000000\n"),
        (READ + "print(sum(a[:40]))", "41\n" + "1 " * 40 + "1\n"),
        (READ + "print(sum(a) + (a[0] == 73421))", "1\n73421\n"),
    ],
)
def test_a_fault_is_found_shrunk_and_replayed(memory, solver, least):
    problem(memory, solver)
    example = memory.hunt(*HUNT, "--budget", "60", status=1).example
    assert (sorted(example["input"].split()), example["valid"]) == (sorted(least.split()), True)
    memory.run("replay", status=1)
    memory.write("sol.py", SUM)
    memory.run("replay")


LINES = "import sys\nrows = [line.split() for line in sys.stdin]\n"


@pytest.mark.parametrize(
    ("name", "fault", "least"),
    [
        ("any_parents", "any(int(p) > i for i, p in enumerate(rows[1], 2))", "3/3 1"),
        ("brackets", "'(((' in rows[1][0]", "6/((()))/()"),
        ("from_zero", "rows[0][1] == '1'", "2 1/0 1/0 1"),
        ("long_queries", "any(len(row) > 2 for row in rows)", "1/1 3/1 2 3"),
        ("sentinel", "len(rows) > 3", "1 0/0 1/0 1/0 0"),
        ("until_end", "len(rows) > 3", "1/1/1/1/1/1"),
    ],
)
def test_shrinking_keeps_the_specs_rules(memory, name, fault, least):
    memory.write("input.spec", (Path(__file__).parent / "specs" / f"{name}.spec").read_text())
    memory.write("ref.py", "print(False)")
    memory.write("sol.py", f"{LINES}print({fault})")
    example = memory.hunt(*HUNT, "--budget", "60", status=1).example
    assert (example["input"], example["valid"]) == (least.replace("/", "\n") + "\n", True)


def test_a_generators_queries_of_several_lines_shrink(memory):
    memory.write("input.spec", (Path(__file__).parent / "specs/long_queries.spec").read_text())
    memory.write("gen.py", "print(8)\nfor _ in range(4): print('2 7\\n1 20'); print(*range(1, 21))")
    memory.write("ref.py", "print(False)")
    memory.write("sol.py", f"{LINES}print(any(len(row) > 14 for row in rows))")
    example = memory.hunt(*HUNT, "--gen", "gen.py", status=1).example
    assert example["input"].splitlines()[:2] == ["1", "1 15"]


def test_gen_prints_what_a_hunt_of_seeds_runs(memory):
    problem(memory, READ + "assert len(a) < 3")
    inputs = memory.hunt("gen", "--spec", "input.spec", "--seeds", "1-40").json["inputs"]
    result = memory.hunt(*HUNT, "--seeds", "1-40", "--no-shrink", status=1).solver
    assert result["cases"] == 40 and result["counterexamples"][0]["input"] in inputs
    assert memory.run("gen", "--spec", "input.spec", "--largest").out.startswith("3000\n")
    assert "--spec" in memory.run("gen", "--gen", "gen.py", "--largest", status=2).err


def test_the_validator_filters_the_specs_inputs(memory):
    problem(memory, READ + "print(sum(a) // 3 * 3)")
    memory.write("v.py", READ + "assert sum(a) % 3 == 0")
    assert memory.hunt(*HUNT, "--validator", "v.py", "--seeds", "1-30").solver["cases"] == 30
    memory.write("v.py", "exit('no good')")
    refused = memory.run(*HUNT, "--validator", "v.py", "--budget", "0.1", status=2)
    assert "no good" in refused.err


def test_the_spec_checks_and_shrinks_a_generators_inputs(memory):
    problem(memory, DEDUPLICATING)
    memory.write("gen.py", "print(30)\nprint(*[7, 8, 9] * 10)")
    example = memory.hunt(*HUNT, "--gen", "gen.py", status=1).example
    assert (example["input"], example["valid"]) == ("2\n1 1\n", True)
    memory.write("gen.py", "print(2)\nprint(5, 0)")
    memory.write("sol.py", SUM)
    assert "line 2: A_2 = 0 breaks" in memory.run(*HUNT, "--gen", "gen.py", status=2).err


def test_a_reference_may_crash_only_on_large_inputs(memory):
    problem(memory)
    memory.write("ref.py", READ + "assert len(a) <= 20\nprint(sum(a))")
    result = memory.hunt(*HUNT, "--budget", "0.3")
    assert "AssertionError" in result.json["warnings"][0] and result.solver["reach"]["N"] <= 20
    memory.write("ref.py", READ + "print(sum(a) + 0 // (len(a) - 2))")
    broken = memory.hunt(*HUNT, status=2)
    assert "ref.py raised ZeroDivisionError" in broken.err
    assert broken.solver["cases"] and not broken.solver["ok"]


def test_a_crash_at_full_size_needs_no_answer_then_or_later(memory):
    problem(memory, READ + "assert len(a) < 2900\nprint(sum(a))")
    memory.write("ref.py", READ + "assert len(a) <= 20\nprint(sum(a))")
    example = memory.hunt(*HUNT, "--budget", "1", "--shrink-budget", "1", status=1).example
    assert (example["verdict"], example["expected"]) == ("RE", None)
    memory.write("sol.py", SUM)
    assert memory.hunt("replay").solver["cases"] == 1


def test_validate(memory):
    problem(memory)
    memory.write("t/1.in", b"\xef\xbb\xbf2\r\n1 2 \r\n")
    memory.write("t/2.in", "2\n1 0\n")
    memory.run("validate", "t/1.in", "--spec", "input.spec")
    out = memory.run("validate", "t", "--spec", "input.spec", status=1).out
    assert "2.in: line 2: A_2 = 0 breaks 1 <= A_i" in out and "1 of 2" in out
    memory.write("v.py", READ + "assert 0 in a")
    files = memory.hunt("validate", "t", "--validator", "v.py", status=1).json["files"]
    assert [file["valid"] for file in files] == [False, True]
    assert "--spec" in memory.run("validate", "t", status=2).err
    assert "cannot read" in memory.run("validate", "x.in", "--spec", "input.spec", status=2).err


def test_a_suite_reaches_the_bounds_that_old_tests_miss(memory):
    problem(memory, size=50, value=99)
    memory.write("old/1.in", "1\n5\n")
    suite = memory.hunt("suite", *HUNT, "--tests", "old", "--budget", "0.3").json["suite"]
    assert suite["unreached"] == ["N <= 50", "1 <= A_i", "A_i <= 99"]
    written = [file.read_text() for file in (memory.path / "testdata").glob("*.in")]
    assert {"1\n1\n", "50\n" + "99 " * 49 + "99\n"} <= set(written)
    memory.run(
        "sol.py", "--tests", "testdata", "--spec", "input.spec", "--ref", "ref.py", "--seeds", "1"
    )


def test_init_drafts_a_spec_from_samples(memory):
    memory.write("samples/1.in", "3\n1 2 9\n")
    memory.run("init", "p", "--tests", "samples")
    spec = memory.path / "p" / "input.spec"
    assert "in place of each ?" in memory.run("validate", cwd=spec.parent, status=2).err
    spec.write_text(spec.read_text().replace("? <=", "1 <=").replace("<= ?", "<= 9"))
    assert "1 of 1" in memory.run("validate", cwd=spec.parent).out


def test_sizes_and_values_grow_apart_where_the_reference_is_slow(project):
    problem(project, READ + "print(sum(a) + (len(a) > 300))", size=10**5, value=10**18)
    project.write("ref.py", READ + "print(sum(1 for x in a for _ in range(x)))")
    example = project.hunt(*HUNT, "--budget", "100", "--no-shrink", status=1).example
    assert example["verdict"] == "WA"
    project.write("sol.py", SUM)
    result = project.hunt(*HUNT, "--budget", "6").solver
    assert result["reach"]["A"] < 10**9 and result["uncompared"] >= 1
    # On a busy machine, N may look slow as well.
    assert re.search("larger (N, )?A, as the brute force is too slow", str(result["notes"])), (
        result["notes"]
    )


def test_a_large_timeout_does_not_hide_a_wrong_answer(project):
    slow = READ + "while len(a) > 5000: pass\n"
    problem(project, slow + "print(sum(a))", size=10**4)
    limits = ("--time-limit", "0.2", "--no-shrink")
    assert project.hunt(*HUNT, *limits, "--budget", "1", status=1).example["verdict"] == "TLE"
    project.write("sol.py", slow + "print(sum(set(a)))")
    examples = project.hunt(*HUNT, *limits, status=1).solver["counterexamples"]
    assert [example["verdict"] for example in examples] == ["TLE", "WA"]


def test_the_sanitizers_excuse_a_solver_from_a_bad_reference(project):
    needs("gcc")
    problem(project)
    code = '#include <stdio.h>\nint a[%d];\nint main(){int n;%s s=0;scanf("%%d",&n);for(int i=0;i<n;i++)scanf("%%d",a+i),s+=a[i];printf("%%lld\\n",1LL*s);}'
    project.write("sol.c", code % (3000, "long long"))
    project.write("ref.c", code % (3000, "int"))
    hunt = ("sol.c", "--ref", "ref.c", "--spec", "input.spec", "--seeds", "1-20")
    warnings = "\n".join(project.hunt(*hunt).json["warnings"])
    assert "signed integer overflow" in warnings


QUICKSORT = """
import sys
sys.setrecursionlimit(10**5)
def sort(a):
    if not a:
        return a
    sum(range(100 * len(a)))  # so that a bad input's time stands out from that of Python's start
    return sort([x for x in a if x < a[0]]) + [a[0]] + sort([x for x in a if x > a[0]])
input()
print(*sort(list(map(int, input().split()))))
"""


@pytest.mark.parametrize("source", [("--spec", "input.spec"), ("--gen", "gen.py")])
def test_slowest_breaks_a_quicksort(project, source):
    problem(project, QUICKSORT, size=200)
    project.write(
        "gen.py",
        "import random\nprint(200)\nprint(*(random.randint(1, 10**9) for _ in range(200)))",
    )
    found = project.hunt("slowest", "sol.py", *source, "--budget", "2").json
    assert (project.path / found["path"]).read_text() == found["input"] and found["seconds"] > 0
    a, depth = list(map(int, found["input"].split()))[1:], 0
    while a:
        a, depth = max([x for x in a if x < a[0]], [x for x in a if x > a[0]], key=len), depth + 1
    assert depth > 50  # a quarter of the size, where a random order gives about 16


def test_the_strategy_serves_as_a_generator(project):
    strategy = fuzz.strategy(SPEC.format(size=9, value=9))
    report = fuzz.hunt(
        lambda text: str(len(set(text.split()[1:]))),
        ref=lambda text: text.split()[0],
        gen=strategy,
        out=project.path,
    )
    assert report.solvers[0].counterexamples[0].input == "2\n1 1\n"
