"""What a spec's hunt tries first, and what a slow brute force cannot take from it."""

import sys

import pytest

from fuzz.execute.runners import Runners
from fuzz.model.programs import Role
from fuzz.model.runs import Request
from fuzz.problems.job import make_job
from fuzz.problems.settings import Settings
from tests.spec.test_commands import HUNT, problem
from tests.support import READ


@pytest.mark.parametrize("value", ["1", "10**9"])
def test_a_hunt_opens_with_the_least_size_at_low_and_high_values(memory, value):
    problem(memory, READ + f"print(sum(a) + (a == [{value}]))")
    found = memory.hunt(*HUNT, "--budget", "60", "--no-shrink", "--no-steer", status=1)
    assert found.solver["cases"] <= 16


def test_hundreds_of_tiny_inputs_come_before_a_larger_one(memory):
    problem(memory, READ + "print(sum(a) + (len(a) > 5))")
    found = memory.hunt(*HUNT, "--budget", "60", "--no-shrink", status=1)
    assert found.solver["cases"] > 300


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lists a process's children")
def test_a_workers_cpu_time_has_that_of_its_programs_and_not_their_sleep(project):
    project.sum_problem(
        "import time\nwork, sleep = map(float, input().split())\nend = time.process_time() + work\n"
        "while time.process_time() < end: pass\ntime.sleep(sleep)"
    )
    given = {"ref": "ref.py", "gen": ["gen.py"]}
    job = make_job(Settings(base=project.path, solvers=("sol.py",)).updated(given))
    (solver,) = (program for program in job.programs if program.role is Role.SOLVER)
    runners = Runners()
    try:
        runners.run(solver, [Request(b"0 0")])
        before = runners.cpu_seconds()
        runners.run(solver, [Request(b"0.3 0.7")])
        assert 0.25 < runners.cpu_seconds() - before < 1
    finally:
        runners.close()
