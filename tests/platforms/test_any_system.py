"""What Linux, macOS and Windows must do alike, with the system's own compiler."""

import psutil
import pytest

from fuzz.budget import Shares
from fuzz.execute.resolve import Resolver
from fuzz.inputs.generator import redraw
from fuzz.inputs.tape import Tape
from fuzz.judge.limits import breach
from fuzz.model.cases import Recipe
from fuzz.model.limits import MIB, Limits
from fuzz.model.programs import Role
from fuzz.model.runs import Request
from tests.platforms import checks, programs
from tests.support import PROBLEM, SUM, needs, wait_for

PROBES = r"""
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <unistd.h>
char untouched[300 << 20], *volatile block;
int deep(int n) { volatile char pad[200]; pad[0] = 1; return n ? deep(n - 1) + pad[0] : 0; }
int main() {
    int word = getchar();
    if (word == 'd') printf("%d\n", deep(200000) + untouched[word]);
    if (word == 's') for (volatile int i = 0;; i = i + 1) {}
    if (word == 'w') sleep(100);
    if (word == 'm') { memset(block = (char*)malloc(150 << 20), 1, 150 << 20); free(block); usleep(300000); }
    if (word == 'f') for (;;) puts("flooding the output with a line of no use at all");
    if (word == 'c') { fputs("last\nwords\n", stderr); fflush(stderr); *block = 1; }
}
"""
PARENT = """
import os, subprocess, sys, time
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
print(os.getpid(), child.pid, flush=True)
"""


@pytest.fixture(autouse=True)
def _compiler():
    needs("g++")


def are_gone(pids):
    def is_gone(pid):
        try:
            return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(is_gone(int(pid)) for pid in pids)


def test_a_hunt_in_a_folder_with_spaces_and_chinese(project):
    project.path = project.path.rename(project.path.with_name("我的 题目"))
    checks.assert_a_hunt_shrinks_through_the_generator(project)


def test_clocks_follow_the_seed(project, runners):
    checks.assert_clocks_follow_the_seed(project, runners, programs.CLOCKS)


def test_draws_are_recorded_and_replayed(project, runners):
    checks.assert_draws_are_recorded_and_replayed(project, runners)


def test_steering_finds_what_a_cpp_generator_never_draws(project):
    project.write("gen.cpp", """
        #include <iostream>
        #include <random>
        int main() {
            std::mt19937 engine(std::random_device{}());
            std::cout << std::uniform_int_distribution<int>(1, 1000000000)(engine) << std::endl;
        }""")  # fmt: skip
    project.write("ref.py", "def solve(text): return text")
    project.write("sol.py", "def solve(text): return text * (int(text) < 10**9)")
    # Or plain seeds would have the first seconds of this large budget to themselves.
    for name in ("STEERED_WITH_COVERAGE", "STEERED_WITHOUT_COVERAGE"):
        share = getattr(Shares, name)._replace(starts_at=0.005)
        project.shortcuts[f"fuzz.budget.Shares.{name}"] = share
    flags = ("--ref", "ref.py", "--gen", "gen.cpp", "--budget", "60", "--no-shrink")
    assert project.hunt("sol.py", *flags, status=1).example["input"] == "1000000000\n"


def test_a_python_generators_draws_are_replayed(project, runners):
    project.write("gen.py", "import random\nfor _ in 'abc': print(random.randrange(9999))")
    generator = Resolver(project.path)("gen.py", Role.GENERATOR)
    (drawn,) = redraw([Recipe(generator, 1)], runners)
    edited = Tape.decode(drawn.draws).changed(enumerate([0x0A0D, 0x1A, 0x0A])).encode()
    (again,) = redraw([Recipe(generator, 2, edited)], runners)
    assert (again.input, again.draws) == (b"2573\n26\n10\n", edited)


def test_limits(project, runners, monkeypatch):
    def verdict(word, **limits):
        limits = Limits(**{"seconds": 5, "memory": 100 * MIB} | limits)
        solver = Resolver(project.path, limits)(project.write("a.cpp", PROBES), Role.SOLVER)
        (run,) = runners.run(solver, [Request(word)])
        reason = breach(run, limits)
        return f"{reason.verdict} {reason.message}" if reason else run.output

    assert verdict(b"d") == b"200000\n"
    assert verdict(b"s", seconds=0.2).startswith("TLE was stopped after")
    assert verdict(b"m").startswith("MLE")
    assert verdict(b"f", output=MIB).startswith("OLE")
    crash = verdict(b"c")
    assert "(a bad memory access" in crash and crash.endswith("\nlast\nwords")
    monkeypatch.setattr(Limits, "wall", 0.5)
    assert verdict(b"w", seconds=0.3).startswith("TLE was still asleep")


def test_a_function_is_held_to_the_limits(project, runners):
    def verdict(body):
        limits = Limits(seconds=0.5, memory=100 * MIB)
        name = project.write("f.py", f"import os\ndef solve(text):\n    {body}")
        solver = Resolver(project.path, limits)(name, Role.SOLVER)
        return breach(runners.run(solver, [Request()])[0], limits).verdict

    assert verdict("return str(len(b'1' * (150 << 20)))") == "MLE"
    assert verdict("os._exit(3)") == "RE"


def test_children_die_with_their_run(project, runners):
    solver = Resolver(project.path)(project.write("a.py", PARENT), Role.SOLVER)
    (run,) = runners.run(solver, [Request()])
    assert len(run.output.split()) == 2 and wait_for(lambda: are_gone(run.output.split()), 10)


def test_no_run_outlives_a_killed_duipai(project):
    pids = project.path / "pids"
    project.sum_problem(
        f"import sys\nsys.stdout = open({str(pids)!r}, 'w')\n{PARENT}time.sleep(600)"
    )
    tool = project.start("sol.py", *PROBLEM, "--time-limit", "100")
    started = wait_for(lambda: pids.exists() and pids.read_text().split(), 120)
    assert not are_gone(started[:1]) and not are_gone(started[1:])
    tool.kill()
    assert wait_for(lambda: are_gone(started), 20)


def test_line_endings_are_no_difference_even_when_every_byte_counts(project):
    project.write("t/1.in", b"2\r\n1 2\r\n")
    project.write("t/1.out", b"3\r\n")
    project.write("a.cpp", programs.SUM_CPP.replace("\n", "\r\n").encode())
    project.write("a.py", SUM)
    project.write(
        "file.py", "import sys\nsys.stdin, sys.stdout = open('a.in'), open('a.out', 'w')\n" + SUM
    )
    solvers = project.hunt("a.cpp", "a.py", "file.py", "--tests", "t", "--exact").json["solvers"]
    assert [solver["cases"] for solver in solvers] == [1, 1, 1]


def test_an_executable_that_reopens_its_streams_gets_its_files(project):
    needs("g++")
    project.sum_problem()
    reopen = 'freopen("sum.in", "r", stdin); freopen("sum.out", "w", stdout);'
    body = 'int a, b; scanf("%*d %d %d", &a, &b); printf("%d", a SIGN b);'
    for name, sign in {"right.exe": "+", "wrong.exe": "-"}.items():
        text = f"#include <cstdio>\nint main() {{ {reopen} {body.replace('SIGN', sign)} }}"
        project.run(project.write("a.cpp", text), "-o", name, program=["g++"])
    problem = ("--ref", "right.exe", "--gen", "gen.py", "--seeds", "1-2", "--no-shrink")
    solvers = project.hunt("sol.py", "wrong.exe", *problem, status=1).by_name()
    assert solvers["sol.py"]["ok"] and not solvers["wrong.exe"]["ok"]
