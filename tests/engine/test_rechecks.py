"""A fast path is held to what a new process does, on passes as on failures."""

import pytest

from fuzz.engine.rechecks import RecheckQueue, sample_passes
from fuzz.model.cases import Case
from fuzz.sources.batch import Pass
from tests.support import needs

# Only a warm interpreter has frames above the script's.
HEAD = "import os, sys\nn, is_fast = int(input()), bool(sys._getframe().f_back)\n"
PROBLEM = ("--ref", "ref.py", "--gen", "gen.py")


@pytest.fixture
def project(project):
    """These solvers act alike in every new process, so a second of such runs would show no more."""
    project.shortcuts["fuzz.judge.retrial._FRESH_SECONDS"] = 0.05
    return project


def hunt(project, answer, *flags, status):
    project.write("gen.py", "import sys\nprint(sys.argv[1])")
    project.write("ref.py", "print(input())")
    project.write("sol.py", f"{HEAD}print({answer})")
    return project.hunt("sol.py", *PROBLEM, *flags, status=status)


def passes(*seconds, size=1):
    return [Pass(Case(str(place), b"x" * size), each) for place, each in enumerate(seconds)]


def test_the_first_and_the_slowest_are_rechecked_whatever_they_cost():
    queue = RecheckQueue()
    queue.add(passes(0.1, 0.2, 0.9, 0.3))
    assert queue.due(0.1) is None  # A finding that comes at once is not delayed.
    queue.spent = 99
    assert [each.case.origin for each in iter(lambda: queue.due_at_end(1), None)] == ["0", "2"]


def test_rechecks_take_a_small_and_falling_share():
    queue, spent = RecheckQueue(), {}
    for tick in range(1, 20_001):
        queue.add(passes(0.001))
        queue.spent += 0.002 * bool(queue.due(tick / 20))
        spent[tick / 20] = queue.spent
    assert 0.02 < spent[10] / 10 < 0.03 and 0.002 < spent[1000] / 1000 < 0.003


def test_large_inputs_do_not_pile_up():
    queue = RecheckQueue()
    queue.add(passes(*[0.1] * 50, size=1 << 20))
    assert len(list(iter(lambda: queue.due_at_end(1), None))) == 6
    cases = [each.case for each in passes(*[0] * 20, size=1 << 20)]
    sent = sample_passes(cases, {place: place == 7 for place in range(2, 20)}, position=99)
    assert [each.case.origin for each in sent] == ["2", "7"]


def test_a_right_solver_stays_on_the_fast_path(project):
    solver = hunt(project, "n", "--seeds", "1-50", status=0).solver
    assert solver["run_path"] == "fast" and solver["rechecked"] >= 2 and not solver["notes"]
    plain = project.run("sol.py", *PROBLEM, "--seeds", "1", "--no-fork-server", "--debug")
    assert "sol.py ran in a new process every time" in plain.err


def test_a_pass_of_the_fast_path_alone_is_found_and_every_case_is_run_again(project):
    result = hunt(project, "n * (is_fast or n % 2 == 0)", "--seeds", "1-10", status=1)
    solver = result.solver
    assert (solver["cases"], solver["failed"], solver["run_path"]) == (10, 5, "plain")
    assert "passed seed 1 of gen.py in a reused process, but got WA" in solver["notes"][0]
    assert (result.example["actual"], result.example["flaky"]) == ("0\n", False)


def test_a_timed_hunt_ends_at_such_a_pass(project):
    result = hunt(project, "n * is_fast", "--budget", "200", "--no-shrink", status=1)
    assert result.example["origin"] == "seed 1 of gen.py"
    assert result.json["seconds"] < 100


def test_a_failure_of_the_fast_path_alone_is_not_the_solvers(project):
    solver = hunt(project, "n + is_fast", "--seeds", "1-5", status=0).solver
    assert (solver["cases"], solver["failed"], solver["run_path"]) == (5, 0, "plain")
    assert "but in none of" in solver["notes"][0] and not project.corpus()


def test_it_hides_no_true_failure(project):
    result = hunt(project, "n + is_fast + (n == 4)", "--seeds", "1-5", "--fail-fast", status=1)
    assert (result.example["input"], result.example["actual"]) == ("4\n", "5\n")


def test_a_failure_that_never_comes_again_is_neither_blamed_nor_passed(project):
    mark = str(project.path / "mark")
    once = f"n + (not os.path.exists({mark!r}) and bool(open({mark!r}, 'w')))"
    solver = hunt(project, once, "--seeds", "1-3", status=2).solver
    assert solver["undecided"] and not solver["counterexamples"]


def test_shrinking_is_not_led_to_an_input_that_fails_only_when_fast(project):
    project.write("gen.py", "import random\nprint(random.randint(1, 1000))")
    project.write("ref.py", "print(input())")
    project.write("sol.py", f"{HEAD}print(n + (n >= 9 or is_fast and n < 3))")
    example = project.hunt("sol.py", *PROBLEM, "--seeds", "1", status=1).example
    assert (example["input"], example["flaky"]) == ("9\n", False)


def test_the_finding_shows_what_a_new_process_prints(project):
    result = hunt(project, "-1 - is_fast", "--seeds", "1", "--no-shrink", status=1)
    assert result.example["actual"] == "-1\n"


def test_imports_count_for_every_run(project):
    project.write("slow/sortedcontainers.py", "import time\nwhile time.process_time() < 0.3: pass")
    project.env["PYTHONPATH"] = str(project.path / "slow")
    flags = ("--seeds", "1-2", "--time-limit", "0.2", "--no-shrink")
    result = hunt(project, "n)\nimport sortedcontainers\n(0", *flags, status=1)
    assert (result.example["verdict"], result.solver["run_path"]) == ("TLE", "fast")


@pytest.mark.parametrize("flags", [(), ("--no-fork-server",)])
def test_an_array_that_is_too_small_crashes_as_it_does_by_hand(project, flags):
    needs("g++")
    text = (
        '#include <cstdio>\nint a[1005], x;\nint main() { scanf("%d", &x); printf("%d", ++a[x]); }'
    )
    for number in (1, 2, 4500, 3):
        project.write(f"t/{number}.in", f"{number}\n")
        project.write(f"t/{number}.out", "1\n")
    result = project.hunt(project.write("a.cpp", text), "--tests", "t", *flags, status=1)
    assert (result.example["verdict"], result.example["input"]) == ("RE", "4500\n")
