"""Machines that lack something, and shells with low limits."""

import resource
import sys

import pytest

from tests.support import DEDUPLICATING, PROBLEM, SUM, needs

HUNT = ("sol.py", "ref.py", *PROBLEM, "--seeds", "1-20", "--json")
LACKS = {
    "system calls": """
        import ctypes, os, resource
        vars(os).pop('memfd_create', 0)
        ctypes.CDLL.memfd_create = None
        del os.sched_getaffinity, os.sched_setaffinity
        def refuse(*a): raise ValueError('not allowed')
        resource.setrlimit = refuse
        """,
    "ctypes": "import sys\nsys.modules['ctypes'] = None",
}


@pytest.fixture
def small_problem(project):
    """These commands take no shortcuts, so few values keep their shrinking short."""
    project.generator = project.generator.replace("100", "4")
    project.sum_problem(DEDUPLICATING)


def limited(hard=True, **values):
    def lower_limits():
        for name, value in values.items():
            kind = getattr(resource, f"RLIMIT_{name}")
            resource.setrlimit(kind, (value, value if hard else resource.getrlimit(kind)[1]))

    return lower_limits


@pytest.mark.parametrize("lack", LACKS)
def test_a_python_that_lacks_something_gives_the_same_verdicts(project, small_problem, lack):
    project.write("site/sitecustomize.py", LACKS[lack])
    project.env["PYTHONPATH"] = str(project.path / "site")
    solvers = project.run(*HUNT, status=1).by_name()
    assert solvers["ref.py"]["ok"] and solvers["ref.py"]["cases"] == 20
    assert [(e["input"], e["flaky"]) for e in solvers["sol.py"]["counterexamples"]] == [
        ("2\n1 1\n", False)
    ]


def test_low_limits_that_are_not_reached_change_nothing(project, small_problem):
    limits = limited(FSIZE=10**6, CPU=5, NOFILE=64)
    solvers = project.run(*HUNT, status=1, preexec_fn=limits).by_name()
    (example,) = solvers["sol.py"]["counterexamples"]
    assert solvers["ref.py"]["ok"] and (example["minimal"], example["flaky"]) == ("proved", False)


DEEP = "#include <cstdio>\nint f(int n){volatile char a[999];a[0]=0;return n?f(n-1)+a[0]:0;}\n"


@pytest.mark.parametrize(
    ("name", "value", "flag", "solver", "text"),
    [
        ("FSIZE", 10**6, "-f", "a.py", "print(' ' * 2 * 10**6)\n" + SUM),
        ("AS", 1 << 31, "-v", "a.py", "import mmap\nmmap.mmap(-1, 1 << 32)\n" + SUM),
        ("CPU", 1, "-t", "a.py", "import time\nwhile time.process_time() < 1.2: pass\n" + SUM),
        ("STACK", 1 << 23, "-s", "a.cpp", DEEP + 'int main(){printf("%d",f(50000)+1);}'),
    ],
)
def test_a_limit_of_the_shell_is_never_the_solvers_fault(project, name, value, flag, solver, text):
    needs("g++")
    project.write("t/1.in", "1\n1\n")
    project.write("t/1.out", "1\n")
    hunt = (project.write(solver, text), "--tests", "t", "--json")
    if name == "CPU":  # Or each of these long runs would be done on both paths.
        hunt += ("--no-fork-server",)
    is_hard = name != "AS"  # A soft limit on memory is kept. The others are lifted.
    project.run(*hunt, preexec_fn=limited(hard=False, **{name: value}) if is_hard else None)
    result = project.run(*hunt, status=2, preexec_fn=limited(is_hard, **{name: value}))
    assert f"ulimit {flag}" in result.err and not result.solver["counterexamples"]


def test_a_crowd_of_solvers_under_few_open_files(project):
    project.sum_problem()
    for number in range(16):  # Each open runner holds 7 files.
        project.write(
            f"all/{number:02}.sh", f"read; read -a a; IFS=+; echo $((${{a[*]}})) # {number}"
        )
    project.write("all/15.sh", "echo 0")
    flags = ("--seeds", "1-2", "--no-shrink", "--json")
    few = {"status": 1, "preexec_fn": limited(NOFILE=100)}
    solvers = project.run("suite", "all", *PROBLEM, *flags, **few).json["solvers"]
    assert [solver["ok"] for solver in solvers] == [True] * 15 + [False]


def test_a_crowd_with_no_reference_is_compared_in_shifts(memory):
    memory.sum_problem()
    names = [
        memory.write(f"{number}.py", SUM if number < 39 else "print(0)") for number in range(40)
    ]
    compared = memory.hunt(*names, "--gen", "gen.py", "--seeds", "1-2", "--no-shrink", status=1)
    assert [solver["ok"] for solver in compared.json["solvers"][40:]] == [True, True, False]


PEAK = "import resource as r, subprocess as s, sys; s.run(sys.argv[1:], check=True); print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"


@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
def test_a_large_test_takes_at_most_five_times_its_size(project, ending):
    line = b"7" + ending
    project.write("t/1.in", line * (30_000_000 // len(line)))
    project.write("t/1.out", str(30_000_000 // len(line)))
    program = [sys.executable, "-c", PEAK, sys.executable, "-m", "fuzz"]
    peak = project.run("wc -l", "--tests", "t", program=program).out.split()[-1]
    assert int(peak) * 1024 < 5 * 30_000_000


@pytest.mark.parametrize("redirect", [">&-", "2>&-", "<&-", "| true", "2>/dev/full >/dev/full"])
def test_a_closed_stream_is_not_a_failed_solver(project, redirect):
    project.sum_problem()
    script = f'"$0" -m fuzz sol.py {" ".join(PROBLEM)} --seeds 1 {redirect}; exit $PIPESTATUS'
    status = 141 if "|" in redirect else 2 if "full" in redirect else 0
    said = project.run(program=["bash", "-c", script, sys.executable], status=status).err
    assert [line for line in said.splitlines() if not line.startswith("hunting: ")] == []
