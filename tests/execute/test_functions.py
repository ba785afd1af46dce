"""Users' Python functions as solvers."""

import pytest

from solvers import GOAL, distance
from solvers.text import parse_input


@pytest.mark.parametrize(
    ("body", "verdict", "words"),
    [
        ("while True: pass", "TLE", "CPU time"),
        ("1 / 0", "RE", 'sol.py", line 3, in solve'),
        ("import sys; sys.exit(0)", "RE", "SystemExit"),
        ("import os; os._exit(0)", "RE", "exited during the call"),
        ("import ctypes; ctypes.string_at(0)", "RE", "SIGSEGV"),
        ("return '1'", "RE", "returned str '1', but must return int"),
        ("return True", "RE", "returned bool"),
        ("b'1' * (200 << 20)", "MLE", "100 MiB"),
    ],
)
def test_faults_are_named_and_shrunk(project, body, verdict, words):
    project.shortcuts["fuzz.execute.backends.function._WARM_UP_SECONDS"] = 0.3
    project.shortcuts["fuzz.judge.retrial.PLAIN_REPEATS"] = 2
    # It imports nothing, as each failure starts it anew.
    project.write("sol.py", f"def solve(board):\n    if board == {GOAL!r}: return 0\n    {body}")
    limits = ("--time-limit", "0.05" if verdict == "TLE" else "5", "--memory-limit", "100")
    example = project.hunt("sol.py", *limits, status=1).example
    assert (example["verdict"], example["minimal"]) == (verdict, "proved")
    assert words in example["message"] and "duipai_" not in example["message"].split("Fatal")[0]
    assert [distance(board) for board in parse_input(example["input"])] == [1]
    project.assert_clean()


def test_prints_corrupt_nothing(project):
    solver = project.knights_solver("print('{'); import os; os.write(1, b'x'); os.write(2, b'y')")
    result = project.hunt(solver, "--seeds", "1-50")
    assert (result.solver["cases"], result.solver["kind"]) == (50, "Python function")


def test_import_and_warm_up_are_not_timed(project):
    busy = "end = time.process_time() + 0.25\nwhile time.process_time() < end: pass\n"
    project.knights_solver("if not state: state.append(1); exec(BUSY)")
    text = (project.path / "sol.py").read_text()
    project.write("sol.py", f"import time\nBUSY = {busy!r}\nexec(BUSY)\n{text}")
    assert project.hunt("sol.py", "--seeds", "1-20", "--time-limit", "0.1").solver["cases"] == 20


def test_state_between_calls_becomes_two_boards(project, table):
    # Each try at shrinking starts the solver anew, so there are few, and it imports nothing.
    for name in ("_SAMPLES_A_DISTANCE", "_PAIR_STATES"):
        project.shortcuts[f"fuzz.problems.puzzles.shrinking.{name}"] = 1
    near = {board: d for d in range(3) for board in table.boards(d)}
    solver = project.write("sol.py", f"""
        near, state = {near}, []
        def solve(board):
            state.append(near[board])
            return 2 if 2 in state else near[board]
        """)  # fmt: skip
    example = project.hunt(solver, "-j", "1", "--distance", "1-2", status=1).example
    assert [distance(board) for board in parse_input(example["input"])] == [2, 0]
    assert not example["flaky"]
    project.run("replay", solver, status=1)


def test_state_that_no_input_can_hold_is_flaky(project):
    project.shortcuts["fuzz.judge.retrial._HISTORY_SECONDS"] = 0.3
    solver = project.knights_solver("state.append(1)\nif len(state) == 30: return 99")
    example = project.hunt(
        solver, "--seeds", "1-40", "-j", "1", "--shrink-budget", "0.3", status=1
    ).example
    assert example["flaky"]


def test_modules_and_named_functions(project):
    project.knights_solver("", "pack/fast.py")
    project.write("pack/__init__.py", "")
    project.write("other.py", "from solvers import answer as mine")
    result = project.hunt("pack.fast", "pack.fast:solve", "other.py:mine", "--seeds", "1-5")
    assert [solver["cases"] for solver in result.json["solvers"]] == [5, 5, 5]


def test_a_failed_import_is_no_verdict(project):
    project.write("sol.py", "import no_such_module\ndef solve(board): return 0")
    assert "no_such_module" in project.run("sol.py", status=2).err


def test_users_own_solvers_and_generators_are_theirs(project):
    project.write("solvers.py", "OFFSET = 0")
    project.write("generators/mine.py", "OFFSET = 0")
    project.write("random.py", "raise SystemExit('the wrong random')")
    project.write("sol.py", "import solvers, generators.mine\ndef solve(b): return solvers.OFFSET")
    assert project.hunt("sol.py", "ida", "--distance", "0", "--seeds", "1-3").json["cases"] == 3


def test_a_warm_up_cannot_hide_a_slow_answer(project):
    project.write("t/1.in", "1")
    project.write("t/1.out", "1")
    project.write("sol.py", """
        import functools, time
        @functools.cache
        def solve(text):
            end = time.process_time() + 0.12
            while time.process_time() < end: pass
            return "1"
        """)  # fmt: skip
    assert (
        project.hunt("sol.py", "--tests", "t", "--time-limit", "0.03", status=1).example["verdict"]
        == "TLE"
    )
