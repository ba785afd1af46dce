"""Kills and interrupts, with real processes."""

import os
import signal
import time
from functools import partial

import pytest

from tests.support import DEDUPLICATING, PROBLEM, SUM, wait_for

HANG = "import subprocess, time\nsubprocess.Popen(['sleep', '987'])\ntime.sleep(987)\n"
FUNCTION = f"def solve(text):\n    exec({HANG!r})"


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
@pytest.mark.parametrize(
    ("text", "flags"), [(HANG, ()), (HANG, ("--no-fork-server",)), (FUNCTION, ())]
)
def test_nothing_outlives_the_tool(project, ending, text, flags):
    project.sum_problem(text)
    tool = project.start("sol.py", *PROBLEM, "--time-limit", "100", *flags)
    wait_for(lambda: project.running("sleep 987"))
    tool.send_signal(ending)
    project.finish(tool, 130 if ending == signal.SIGINT else -ending)
    project.assert_clean()


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
def test_a_finding_survives(project, ending):
    project.sum_problem(DEDUPLICATING)
    tool = project.start("sol.py", *PROBLEM, "--seeds", f"1-{10**18}", "--json")
    wait_for(lambda: project.corpus("*.json"))
    tool.send_signal(ending)
    if ending == signal.SIGINT:
        result = project.finish(tool, 130)
        assert result.json["interrupted"] and result.example["minimal"] == "unshrunk"
    project.assert_clean()
    project.run("replay", status=1)


def test_an_interrupt_keeps_the_best_so_far(project):
    mark = project.path / "small"
    slow = f"if len(a) < 150:\n    open({str(mark)!r}, 'w')\n    import time; time.sleep(99)\n"
    project.sum_problem(DEDUPLICATING + slow)
    project.write("big.in", f"1000\n{'5 ' * 1000}\n")
    tool = project.start("shrink", "big.in", "sol.py", "--ref", "ref.py", "--json")
    wait_for(mark.exists)
    tool.send_signal(signal.SIGINT)
    example = project.finish(tool, 130).example
    assert example["minimal"] == "partial" and 150 <= int(example["input"].split()[0]) < 300
    assert [file.read_text() for file in project.corpus()] == [example["input"]]


@pytest.mark.parametrize("victim", ["fuzz.execute.workers.worker", "sol.py"])
def test_a_killed_worker_or_server_changes_nothing(project, victim):
    project.sum_problem("import time\ntime.sleep(0.01)\n" + SUM)
    tool = project.start("sol.py", *PROBLEM, "--seeds", "1-80", "--json")
    wait_for(lambda: project.running("duipai_script.py " + str(project.path / "sol.py")))
    time.sleep(0.3)
    doomed = [process for process in project.running(victim) if process.pid != tool.pid]
    os.kill(min(doomed, key=lambda process: process.create_time()).pid, signal.SIGKILL)
    solver = project.finish(tool, 0).solver
    assert (solver["cases"], solver["failed"]) == (80, 0)
    project.assert_clean()


def test_a_parent_that_ignores_its_children_hides_no_crash(project):
    project.sum_problem(SUM + "exit(3)\n")
    ignore = partial(signal.signal, signal.SIGCHLD, signal.SIG_IGN)
    result = project.run("sol.py", *PROBLEM, "--no-shrink", "--json", status=1, preexec_fn=ignore)
    assert result.example["verdict"] == "RE"


def test_two_hunts_share_a_folder(project):
    project.sum_problem(DEDUPLICATING)
    tools = [project.start("sol.py", *PROBLEM, "--json") for _ in range(2)]
    assert [project.finish(tool, 1).example["input"] for tool in tools] == ["2\n1 1\n"] * 2
    assert [file.read_text() for file in project.corpus()] == ["2\n1 1\n"]
