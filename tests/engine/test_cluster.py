"""A real scheduler with two workers, on loopback."""

import json
import sys

import pytest

from tests.support import EXAMPLES, PROBLEM, READ, needs, wait_for


@pytest.fixture
def cluster(project, table):
    needs("distributed", "g++")
    file, dask = project.path.parent / "scheduler.json", [sys.executable, "-m", "dask"]
    quiet = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    with (project.path.parent / "log").open("w") as log:
        away = {"program": dask, "cwd": project.path.parent, "stdout": log, "stderr": log}
        project.start("scheduler", *quiet, "--port", "0", "--scheduler-file", file, **away)
        address = json.loads(wait_for(lambda: file.exists() and file.read_text()))["address"]
        away["env"] = {**project.env, "PYTHONHASHSEED": "6640"}  # as Dask's nanny does
        flags = ("--nthreads", "1", "--no-nanny")
        workers = [project.start("worker", address, *quiet, *flags, **away) for _ in range(2)]
    wait_for(lambda: (project.path.parent / "log").read_text().count("Registered to") == 2)
    return address, workers


def test_results_equal_a_local_runs_even_when_a_worker_is_lost(project, cluster):
    address, workers = cluster
    # Wrong on the workers too only if its local import travels; and never run from our folder.
    project.sum_problem(READ + "import lib.bias\nprint(sum(a) + lib.bias.of(a))")
    project.write("lib/bias.py", "def of(a): return a[0] % 7 == 0")
    where = f"__file__ == {str(project.path / 'where.py')!r}"
    project.write("where.py", f"print({where}, *set('abcdefgh'))")
    hunt = (*PROBLEM, "--seeds", "1-40", "--no-shrink")
    local = project.hunt("sol.py", *hunt, "--out", "local", status=1)
    remote = project.hunt("sol.py", "where.py", *hunt, "--cluster", address, status=1).by_name()
    assert remote["sol.py"]["failed"] == local.solver["failed"] > 0
    assert remote["sol.py"]["counterexamples"][0]["input"] == local.example["input"]
    there = remote["where.py"]["counterexamples"][0]["actual"]
    here = project.run("where.py", program=[sys.executable], env={"PYTHONHASHSEED": "0"}).out
    assert there == here.replace("True", "False") != here

    wrong = EXAMPLES / "knights" / "wrong" / "solved_board.cpp"
    suite = project.hunt("suite", wrong, "--no-shrink", "--cluster", address, status=1).json[
        "suite"
    ]
    assert "WA" in [verdict for test in suite["tests"] for verdict in test["verdicts"].values()]

    go = project.path / "go"
    pause = f"import os, time\nwhile not os.path.exists({str(go)!r}): time.sleep(0.02)"
    flags = ("--distance", "0-6", "--time-limit", "60", "--cluster", address, "--json")
    proof = project.start("prove", project.knights_solver(pause, "waits.py"), *flags)
    wait_for(lambda: len(project.running("duipai_function.py")) >= 4)  # two hosts and their guards
    workers[0].kill()
    go.touch()
    result = project.finish(proof, 0)
    assert (result.json["cases"], result.json["proved"]) == (1578, True)
    wait_for(lambda: not project.running("fuzz.execute.workers.worker"), 10)
