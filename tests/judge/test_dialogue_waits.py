"""Who waits for whom in a dialogue: ends of file, deadlocks and each side's clock."""

import sys
import tempfile
import time
from dataclasses import replace

import pytest

from fuzz.execute.resolve import Resolver
from fuzz.execute.runners import Runners
from fuzz.judge.interactive import Interactor
from fuzz.model.cases import Case
from fuzz.model.errors import CaseError
from fuzz.model.limits import Limits
from fuzz.model.programs import Role
from fuzz.model.runs import Isolation
from tests.judge.dialogues import BOTH_PATHS, READ, RIGHT, TESTLIB, prepare, verdicts
from tests.support import needs


class Impatient(Limits):
    wall = 0.6
    """Short, but longer than the half second that the relay gives a side to end."""


PATIENT, IMPATIENT = Limits(seconds=10), Impatient(seconds=10)


@pytest.fixture
def objection(project, monkeypatch):
    """To one slow dialogue, which a hunt would repeat to confirm it. None if the solver passes."""
    monkeypatch.setattr(tempfile, "tempdir", str(project.scratch))
    runners, resolve = Runners(), Resolver(project.path)

    def run_with(
        solver, interactor=TESTLIB, limits=PATIENT, interactors_limits=PATIENT, protocol="testlib"
    ):
        judge = resolve(project.write("judge.py", interactor), Role.INTERACTOR)
        program = resolve(project.write("sol.py", solver), Role.SOLVER)
        judged = Interactor(replace(judge, limits=interactors_limits), protocol).run_with(
            replace(program, limits=limits),
            Case("a test", b"5"),
            runners,
            Isolation.FAST,
            lambda each: each.reason,
        )
        return judged.reason

    yield run_with
    runners.close()


def test_full_pipes_and_a_slow_interactor_cost_the_solver_nothing(objection):
    interactor = """
        import time
        def interact(text, solver):
            while time.process_time() < 0.8: pass
            lines = [str(n) * 1000 for n in range(300)]
            for line in lines: solver.send(line)
            return [solver.read() for _ in lines] == lines
        """
    echo = "for _ in range(300): print(input(), flush=True)"
    assert not objection(echo, interactor, Limits(seconds=0.4))


@BOTH_PATHS
def test_a_solver_that_closes_its_output_gives_an_end_of_file(project, flags):
    prepare(project, TESTLIB.replace("readline()", "read()"))
    closes = "os.close(1)\nassert input() == 'fine'\nos._exit(0)"
    assert verdicts(project, {
        "closes.py": RIGHT + closes,
        "closes_input_too.py": RIGHT + "os.close(0)\nos.close(1)\nos._exit(0)",
        "says_nothing.py": READ + closes,
        "closes_as_it_crashes.py": READ + "os.close(1)\ntime.sleep(0.02)\nos.abort()",
    }, *flags) == {
        "closes.py": "ok",
        "closes_input_too.py": "ok",
        "says_nothing.py": "WA",
        "closes_as_it_crashes.py": "RE",
    }  # fmt: skip


def test_at_kattis_only_a_solvers_end_gives_an_end_of_file(project, objection):
    interactor = "import sys\nprint(21, flush=True)\nsys.exit(42 + ('42' not in sys.stdin.read()))"
    crashes_late = READ + "os.close(1)\ntime.sleep(0.8)\nos.abort()"
    assert objection(crashes_late, interactor, protocol="kattis").verdict == "RE"
    prepare(project, interactor)
    assert verdicts(project, {
        "listens.py": RIGHT + "os.close(1)\ninput()",
        "says_nothing.py": READ + "os.close(1)\nos._exit(0)",
        "right.py": RIGHT + "os.close(1)\nos._exit(0)",
    }, "--interactor-protocol", "kattis") == {
        "listens.py": "stuck",
        "says_nothing.py": "WA",
        "right.py": "ok",
    }  # fmt: skip


@BOTH_PATHS
def test_an_interactor_that_closes_its_output_gives_an_end_of_file(project, flags):
    prepare(project, "import os\nprint(21, flush=True)\nos.close(1)\nos._exit(input() != '42')")
    solver = "import sys\nprint({} * int(sys.stdin.read()))"
    solvers = {"right.py": solver.format(2), "wrong.py": solver.format(3)}
    assert verdicts(project, solvers, *flags) == {"right.py": "ok", "wrong.py": "WA"}


WAITS = {
    "event": "threading.Event().wait(0.25)",
    "select": "select.select([], [], [], 0.25)",
    "poll": "select.poll().poll(250)",
    "child": "subprocess.run(['sleep', '0.25'])",
    "alarm": "signal.signal(signal.SIGALRM, lambda *_: 1 / 0)\n"
    "signal.setitimer(signal.ITIMER_REAL, 0.25)\n"
    "try: threading.Event().wait()\nexcept ZeroDivisionError: pass",
}


@pytest.mark.parametrize("wait", WAITS)
def test_a_side_that_will_wake_is_not_stuck(objection, wait):
    reader = READ + """
import select, signal, subprocess, threading
threading.Thread(target=os.read, args=(0, 1), daemon=True).start()
"""  # fmt: skip
    assert not objection(f"{reader}{WAITS[wait]}\nprint(2 * n)")


# For each language: a solver that does not flush, and one that answers late while it reads.
LANGUAGES = {
    "g++": (".cpp", """#include <cstdio>
        int main() { int n; scanf("%d", &n); printf("%d\\n", 2 * n); scanf("%d", &n); }
        """, """#include <cstdio>
        #include <poll.h>
        int main() {
            int n; scanf("%d", &n);
            pollfd input{0, POLLIN, 0}; poll(&input, 1, 250);
            printf("%d\\n", 2 * n);
        }"""),
    "javac": (".java", """class Main { public static void main(String[] a) {
            var in = new java.util.Scanner(System.in);
            new java.io.PrintWriter(System.out).println(2 * in.nextInt());
            in.next();
        }}""", """class Main { public static void main(String[] a) throws Exception {
            var in = new java.util.Scanner(System.in);
            int n = in.nextInt();
            new Thread(in::next).start();
            Thread.sleep(250);
            System.out.println(2 * n);
        }}"""),
    "node": (".js", "process.stdin.on('data', () => {})",
        "process.stdin.once('data', n => setTimeout(() => console.log(2 * n), 250))"),
}  # fmt: skip


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows what a thread waits for")
@pytest.mark.parametrize("tool", LANGUAGES)
def test_only_a_real_deadlock_is_called_one(project, tool):
    needs(tool)
    prepare(project)
    suffix, *texts = LANGUAGES[tool]
    solvers = dict(zip([f"stuck{suffix}", f"late{suffix}"], texts, strict=True))
    assert verdicts(project, solvers) == {f"stuck{suffix}": "stuck", f"late{suffix}": "ok"}


@pytest.mark.parametrize("naps", [1, 120])
def test_an_interactors_sleep_is_not_the_solvers_time(objection, naps):
    interactor = f"""
        import time
        def interact(text, solver):
            for _ in range({naps}):
                time.sleep({1.2 * Impatient.wall / naps})
                solver.send(1)
                solver.read()
            return True
        """
    echo = f"for _ in range({naps}): print(input(), flush=True)"
    assert not objection(echo, interactor, IMPATIENT)


@pytest.mark.parametrize("system_tells", [sys.platform == "linux", False])
def test_a_solvers_sleep_is_its_own_time(objection, monkeypatch, system_tells):
    if not system_tells:
        monkeypatch.setattr("fuzz.execute.dialogue.relay.activity", lambda *_: None)
    reason = objection(READ + "time.sleep(100)", limits=IMPATIENT)
    assert reason.verdict == "TLE" and ("does not show" not in reason.message) == system_tells


def test_a_solvers_clock_runs_during_our_slow_looks(objection, monkeypatch):
    monkeypatch.setattr("fuzz.execute.dialogue.relay.activity", lambda *_: time.sleep(0.2))
    assert objection(READ + "time.sleep(2.5)\nprint(2 * n)", limits=IMPATIENT).verdict == "TLE"


def test_an_interactor_that_sleeps_for_ever_blames_nobody(objection):
    with pytest.raises(CaseError, match=r"judge\.py was still asleep"):
        objection(RIGHT, "import time\ntime.sleep(100)", IMPATIENT, interactors_limits=IMPATIENT)


def test_a_slow_rejection_comes_before_the_crash_that_it_causes(objection):
    interactor = TESTLIB.replace("sys.exit(1)", "__import__('time').sleep(0.8); sys.exit(1)")
    solver = READ + "print(0, flush=True)\nassert input() != '-1'"
    assert objection(solver, interactor).verdict == "WA"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells who waits for a core")
def test_a_solver_that_waits_for_a_core_is_not_called_asleep(objection):
    # A busy child in its own session crowds it out, so 0.15 s of work takes a second.
    crowded = """
os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
if not (child := os.fork()):
    while True: pass
os.nice(8)
end = time.process_time() + 0.15
while time.process_time() < end: pass
os.kill(child, 9)
print(2 * n, flush=True)
"""
    assert not objection(READ + crowded, limits=IMPATIENT)
