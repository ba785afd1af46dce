import pytest

from tests.support import DEDUPLICATING, EXAMPLES, PROBLEM, READ, SUM, needs


def test_a_right_solver_passes_and_leaves_nothing(project):
    project.sum_problem()
    result = project.hunt("sol.py", *PROBLEM, "--budget", "0.5")
    assert result.solver["cases"] and result.solver["peak_bytes"] and not result.json["warnings"]
    assert not (project.path / "counterexamples").exists()
    project.assert_clean()


@pytest.mark.parametrize("flags", [("-j", "1"), ("-j", "3"), ("--no-fork-server",)])
def test_one_bad_seed_is_found_however_it_is_run(project, flags):
    needs("g++")
    programs = EXAMPLES.parent / "benchmarks" / "programs"
    first, last = (73381, 73480) if "--no-fork-server" in flags else (72001, 74000)
    seeds = f"{first}-{last}"
    echo = ("--ref", programs / "echo.cpp", "--gen", programs / "echo.cpp", "--seeds", seeds)
    result = project.hunt(programs / "rare_fault.cpp", *echo, *flags, "--no-shrink", status=1)
    assert (result.solver["failed"], result.example["input"]) == (1, "73421\n")
    assert result.solver["cases"] == last - first + 1


def test_results_do_not_depend_on_the_workers(project):
    project.sum_problem(READ + "print(sum(a) + (sum(a) % 97 == 5))")
    seen = set()
    for jobs in "13":
        result = project.hunt("sol.py", *PROBLEM, "--no-steer", "-j", jobs, "--out", jobs, status=1)
        seen.add((result.solver["cases"], result.example["input"], result.example["origin"]))
    assert len(seen) == 1


@pytest.mark.parametrize(
    ("file", "text", "words"),
    [
        ("gen.py", "import sys\nassert sys.argv[1] != '3'\nprint('1\\n1')", "the generator gen.py"),
        ("ref.py", READ + "assert a != [3]\nprint(sum(a))", "error: ref.py raised"),
        ("valid.py", "input()\nassert input() != '3'", "the validator valid.py rejects"),
    ],
)
def test_a_broken_helper_stops_the_hunt_with_its_seed(memory, file, text, words):
    memory.sum_problem()
    memory.write("gen.py", "import sys\nprint(1, sys.argv[1], sep='\\n')")
    memory.write("valid.py", "raise SystemExit(42)")
    memory.write(file, text)
    result = memory.hunt("sol.py", *PROBLEM, "--validator", "valid.py", status=2)
    assert words in result.err and "seed 3 " in result.err
    assert (result.solver["cases"], result.solver["failed"]) == (2, 0)
    (saved,) = memory.corpus("errors/*.in")
    assert saved.name in result.err and saved.read_text() == ("" if file == "gen.py" else "1\n3\n")


@pytest.mark.parametrize(
    ("file", "text", "words"),
    [
        ("gen.py", "print('1\\n1')", "keeps repeating"),
        ("ref.py", "", "always empty"),
        ("ref.py", "print(1)", "always the same"),
    ],
)
def test_warnings(memory, file, text, words):
    memory.sum_problem()
    memory.write(file, text)
    assert words in memory.run("ref.py", *PROBLEM, "--seeds", "1-30").err


def test_with_no_reference_nobody_is_blamed(memory):
    memory.sum_problem(DEDUPLICATING)
    *solvers, both = memory.hunt("sol.py", "ref.py", "--gen", "gen.py", status=1).json["solvers"]
    (example,) = both["counterexamples"]
    assert [solver["failed"] for solver in solvers] == [0, 0]
    assert (example["verdict"], example["input"]) == ("DIFF", "2\n1 1\n")
    assert example["outputs"] == {"sol.py": "1\n", "ref.py": "2\n"}
    memory.run("replay", status=1)


def test_a_lone_solver_is_checked_for_crashes_alone(memory):
    memory.sum_problem(DEDUPLICATING)
    out = memory.run("sol.py", "--gen", "gen.py", "--seeds", "1-50").out
    assert "answers not compared" in out and "--ref" in out
    memory.write("sol.py", READ + "assert len(a) < 3")
    assert memory.hunt("sol.py", "--gen", "gen.py", status=1).example["input"] == "3\n1 1 1\n"
    memory.write("tests/1.in", "1\n1\n")
    assert "--ref" in memory.run("sol.py", "--tests", "tests", status=2).err


def test_kinds_of_failure_are_kept_apart(memory):
    memory.sum_problem(READ + "assert len(a) != 1\nprint(sum(set(a)))")
    examples = memory.hunt("sol.py", *PROBLEM, "--seeds", "1-150", status=1).solver[
        "counterexamples"
    ]
    assert [(e["verdict"], e["input"]) for e in examples] == [("RE", "1\n1\n"), ("WA", "2\n1 1\n")]
    assert len(memory.corpus()) == 2


def test_a_flaky_solver_is_named(memory):
    memory.sum_problem(READ + "import random\nprint(sum(a) + (random.random() < 0.3))")
    assert memory.hunt("sol.py", *PROBLEM, status=1).example["flaky"]


def test_a_slow_run_that_does_not_repeat_is_no_tle(project):
    once = f"""
import os, time
if not os.path.exists({str(project.path / "ran")!r}):
    open({str(project.path / "ran")!r}, "w").close()
    while time.process_time() < 0.6: pass
"""
    project.sum_problem(once + SUM)
    result = project.hunt("sol.py", *PROBLEM, "--seeds", "1-5", "--time-limit", "0.5", "-j", "1")
    assert result.solver["cases"] == 5 and "not when run alone" in result.solver["notes"][0]


def test_a_tle_shrinks_only_while_it_is_clear(project):
    burn = "import time\nwhile time.process_time() < (9 if len(a) > 3 else 0.23 * (len(a) > 1)): pass\n"
    project.sum_problem(READ + burn + "print(sum(a))")
    project.write("t.in", "5\n1 1 1 1 1\n")
    flags = ("--ref", "ref.py", "--time-limit", "0.2", "--shrink-budget", "200")
    example = project.hunt("shrink", "t.in", "sol.py", *flags, status=1).example
    assert (example["verdict"], example["input"]) == ("TLE", "4\n1 1 1 1\n")


def test_the_reference_has_more_time(project):
    project.sum_problem()
    project.write("ref.py", "import time\nwhile time.process_time() < 0.5: pass\n" + SUM)
    project.run("sol.py", *PROBLEM, "--seeds", "1", "--time-limit", "0.2")


def test_a_slow_solver_does_not_hold_up_the_rest(memory):
    memory.sum_problem()
    slow = memory.write("slow.py", "sum(range(10**6))\n" + SUM)
    solvers = memory.hunt(slow, "sol.py", *PROBLEM, "--budget", "0.5").by_name()
    assert solvers["sol.py"]["cases"] > 5 * solvers[slow]["cases"] > 0


@pytest.mark.slow
def test_the_eight_puzzle(memory):
    needs("g++")
    folder = EXAMPLES / "eight_puzzle"
    problem = ("--ref", folder / "brute.cpp", "--gen", folder / "gen.py", "--seeds", "1-50")
    solvers = memory.hunt(
        folder / "sol.cpp", folder / "wrong.cpp", *problem, "--no-shrink", status=1
    )
    assert [solver["failed"] for solver in solvers.json["solvers"]] == [0, 2]
    memory.write("t/1.in", "283104765\n")
    memory.write("t/1.out", "4\n")
    memory.run(folder / "sol.cpp", folder / "brute.cpp", "--tests", "t")


def test_a_checker_with_no_reference(memory):
    folder = EXAMPLES / "two_sum"
    problem = ("--gen", folder / "gen.py", "--checker", folder / "checker.py")
    assert memory.hunt(folder / "wrong.py", *problem, status=1).example["input"][:2] == "2 "


def test_a_dead_threads_traceback_is_shown(project):
    project.sum_problem("import threading\nthreading.Thread(target=lambda: [][0]).start()")
    assert (
        "IndexError" in project.hunt("sol.py", *PROBLEM, "--no-shrink", status=1).example["message"]
    )


def test_a_smaller_tle_that_does_not_repeat_leaves_the_one_that_does(project):
    once = str(project.path / "once")
    project.write("gen.py", "import sys\nprint({'1': 100000, '3': 100}.get(sys.argv[1], 7))")
    project.write("sol.py", f"""
        import os
        n = int(input())
        first = n == 100 and not os.path.exists({once!r}) and open({once!r}, "w")
        while n == 100000 or first: pass
        print(n)
        """)  # fmt: skip
    flags = ("--ref", "cat", "--gen", "gen.py", "--seeds", "1-3", "--time-limit", "0.2")
    example = project.hunt("sol.py", *flags, "--no-shrink", status=1).example
    assert (example["verdict"], example["input"], example["flaky"]) == ("TLE", "100000\n", False)
