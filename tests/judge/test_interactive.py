"""Dialogues, with real processes."""

import sys
import tempfile

import pytest

from fuzz.execute.resolve import Resolver
from fuzz.execute.runners import Runners
from fuzz.judge.interactive import Interactor
from fuzz.model.cases import Case
from fuzz.model.errors import CaseError
from fuzz.model.limits import Limits
from fuzz.model.programs import Role
from fuzz.model.runs import Isolation
from tests.support import EXAMPLES, needs

# It sends n, and wants 2n back.
TESTLIB = """
import sys
n = int(open(sys.argv[1]).read())
print(n, flush=True)
reply = sys.stdin.readline().strip()
print("fine" if reply == str(2 * n) else -1, flush=True)
if reply != str(2 * n):
    print(f"got {reply!r}", file=sys.stderr)
    sys.exit(1)
"""
KATTIS = TESTLIB.replace("file=sys.stderr", "file=open(sys.argv[3] + 'judgemessage.txt', 'w')")
KATTIS = KATTIS.replace("exit(1)", "exit(43)") + "sys.exit(42)"
FUNCTION = """
print("no part of the dialogue either")
def interact(text, solver):
    print("no part of the dialogue")
    solver.send(text)
    reply = solver.read()
    solver.send("fine" if reply == str(2 * int(text)) else -1)
    return reply == str(2 * int(text)) or f"got {reply!r}"
"""
READ = "import os, sys, time\nn = int(input())\n"
RIGHT = READ + "print(2 * n, flush=True)\n"
PROBLEM = ("--gen", "gen.py", "--interactor", "judge.py")


def prepare(project, interactor=TESTLIB):
    project.write("gen.py", "import random\nprint(random.randint(1, 1000))")
    project.write("judge.py", interactor)
    project.shortcuts["fuzz.judge.retrial.REPEATS"] = 2  # Each repeat is two whole dialogues.


def verdicts(project, solvers, *flags, status=1):
    """Each solver's finding on one input, in short."""
    names = [project.write(name, text) for name, text in solvers.items()]
    result = project.hunt(*names, *PROBLEM, "--seeds", "1", "--no-shrink", *flags, status=status)
    found = {}
    for name, solver in result.by_name().items():
        found[name] = "ok" if solver["ok"] else "undecided"
        for example in solver["counterexamples"]:
            assert not example["flaky"]
            found[name] = "stuck" if "both sides wait" in example["message"] else example["verdict"]
    return found


BOTH_PATHS = pytest.mark.parametrize("flags", [(), ("--no-fork-server",)], ids=["fast", "plain"])


@pytest.mark.parametrize(
    ("interactor", "flags"),
    [(TESTLIB, ()), (KATTIS, ("--interactor-protocol", "kattis")), (FUNCTION, ())],
    ids=["testlib", "kattis", "function"],
)
def test_each_protocol_hunts_shrinks_and_replays(project, interactor, flags):
    prepare(project, interactor)
    project.write("sol.py", READ + "print('<b>' if n > 40 else 2 * n, flush=True)")
    example = project.hunt("sol.py", *PROBLEM, *flags, status=1).example
    assert (example["input"], example["message"].splitlines()[0]) == (
        "41\n",
        "the interactor says: got '<b>'",
    )
    said = [(turn["speaker"], turn["text"]) for turn in example["dialogue"]]
    assert said == [("interactor", "41\n"), ("solver", "<b>\n"), ("interactor", "-1\n")]
    assert "solver  <b>" in project.run("report").out
    project.run("replay", "--html", "page.html", status=1)
    assert "<td>&lt;b&gt;</td>" in (project.path / "page.html").read_text("utf-8")
    project.write("sol.py", RIGHT)
    project.run("replay")
    project.assert_clean()


@BOTH_PATHS
def test_the_verdict_goes_to_whoever_failed_first(project, flags):
    prepare(
        project,
        TESTLIB.replace("    sys.exit(1)", "    __import__('time').sleep(0.1); sys.exit(1)"),
    )
    solvers = {
        "right": (RIGHT, None),
        "naps": (READ + "time.sleep(0.3)\nprint(2 * n, flush=True)", None),
        "leaves_unread": (RIGHT + "print('x' * 300000)", None),
        "crashes_once_rejected": (READ + "print(0, flush=True)\nassert input() != '-1'", "WA"),
        "spins_once_rejected": (READ + "print(0, flush=True)\nwhile True: pass", "WA"),
        "wrong_then_crashes": (READ + "print(0, flush=True)\nos.abort()", "WA"),
        "ends_silently": (READ, "WA"),
        "crashes": (READ + "1 / 0", "RE"),
        "crashes_once_accepted": (RIGHT + "input()\ninput()", "RE"),
        "spins": (READ + "while True: pass", "TLE"),
        "no_flush": (READ + "print(2 * n)\nsys.stdin.readline()", "TLE"),
        "floods": (READ + "while True: print('x' * 9999, end='')", "OLE"),
    }
    names = [project.write(f"{name}.py", text) for name, (text, _) in solvers.items()]
    limits = ("--time-limit", "0.3", "--output-limit", "1")
    result = project.hunt(
        *names, *PROBLEM, "--seeds", "1", "--no-shrink", *limits, *flags, status=1
    )
    found = {name[:-3]: s["counterexamples"] for name, s in result.by_name().items()}
    verdicts = {
        name: examples[0]["verdict"] if examples else None for name, examples in found.items()
    }
    assert verdicts == {name: verdict for name, (_, verdict) in solvers.items()}
    assert "both sides wait" in found["no_flush"][0]["message"]
    assert not any(example["flaky"] for examples in found.values() for example in examples)
    project.assert_clean()


def test_an_interactors_crash_blames_nobody(project):
    prepare(project, TESTLIB + "1 / 0")
    result = project.hunt(project.write("sol.py", RIGHT), *PROBLEM, status=2)
    assert "ZeroDivisionError" in result.json["error"] and not project.corpus()
    project.write("judge.py", KATTIS)
    assert "--interactor-protocol kattis" in project.run("sol.py", *PROBLEM, status=2).err


def test_full_pipes_and_a_slow_interactor_cost_the_solver_nothing(project):
    prepare(project, """
        import time
        def interact(text, solver):
            while time.process_time() < 0.8: pass
            lines = [str(n) * 1000 for n in range(300)]
            for line in lines: solver.send(line)
            return [solver.read() for _ in lines] == lines
        """)  # fmt: skip
    project.write("sol.py", "for _ in range(300): print(input(), flush=True)")
    project.run("sol.py", *PROBLEM, "--seeds", "1", "--time-limit", "0.4")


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


@BOTH_PATHS
def test_an_interactor_that_closes_its_output_gives_an_end_of_file(project, flags):
    prepare(project, "import os\nprint(21, flush=True)\nos.close(1)\nos._exit(input() != '42')")
    solver = "import sys\nprint({} * int(sys.stdin.read()))"
    solvers = {"right.py": solver.format(2), "wrong.py": solver.format(3)}
    assert verdicts(project, solvers, *flags) == {"right.py": "ok", "wrong.py": "WA"}


def test_a_side_that_will_wake_is_not_stuck(project):
    prepare(project)
    reader = READ + """
import select, signal, subprocess, threading
threading.Thread(target=os.read, args=(0, 1), daemon=True).start()
"""  # fmt: skip
    waits = {
        "event.py": "threading.Event().wait(0.25)",
        "select_.py": "select.select([], [], [], 0.25)",
        "poll.py": "select.poll().poll(250)",
        "child.py": "subprocess.run(['sleep', '0.25'])",
        "alarm.py": "signal.signal(signal.SIGALRM, lambda *_: 1 / 0)\n"
        "signal.setitimer(signal.ITIMER_REAL, 0.25)\n"
        "try: threading.Event().wait()\nexcept ZeroDivisionError: pass",
    }
    solvers = {name: f"{reader}{wait}\nprint(2 * n)" for name, wait in waits.items()}
    assert verdicts(project, solvers, status=0) == dict.fromkeys(waits, "ok")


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


SHORT_LIMIT = 0.1


@pytest.mark.parametrize("naps", [1, 500])
def test_an_interactors_sleep_is_not_the_solvers_time(project, naps):
    limit = 0.5  # Python's start and 500 turns can take over 0.1 s of CPU.
    wall = Limits(limit).wall
    prepare(project, f"""
        import time
        def interact(text, solver):
            for _ in range({naps}):
                time.sleep({1.2 * wall / naps})
                solver.send(1)
                solver.read()
            return True
        """)  # fmt: skip
    solvers = {"echo.py": f"for _ in range({naps}): print(input(), flush=True)"}
    assert verdicts(project, solvers, "--time-limit", limit, status=0) == {"echo.py": "ok"}


@pytest.fixture
def objection(project, monkeypatch):
    """To one slow dialogue, which a hunt would repeat many times to confirm it."""
    monkeypatch.setattr(tempfile, "tempdir", str(project.scratch))
    runners, resolve = Runners(), Resolver(project.path, Limits(SHORT_LIMIT))

    def run_with(solver, interactor=TESTLIB, seconds=10):
        judge = resolve(project.write("judge.py", interactor), Role.INTERACTOR).with_time_limit(
            seconds
        )
        program, case = resolve(project.write("sol.py", solver), Role.SOLVER), Case("a test", b"5")
        return (
            Interactor(judge)
            .run_with(program, case, runners, Isolation.FAST, lambda m: m.reason)
            .reason
        )

    yield run_with
    runners.close()


@pytest.mark.parametrize("system_tells", [sys.platform == "linux", False])
def test_a_solvers_sleep_is_its_own_time(objection, monkeypatch, system_tells):
    if not system_tells:
        monkeypatch.setattr("fuzz.execute.dialogue.relay.activity", lambda *_: None)
    reason = objection(READ + "time.sleep(100)")
    assert reason.verdict == "TLE" and ("does not show" not in reason.message) == system_tells


def test_an_interactor_that_sleeps_for_ever_blames_nobody(objection):
    with pytest.raises(CaseError, match=r"judge\.py was still asleep"):
        objection(RIGHT, "import time\ntime.sleep(100)", SHORT_LIMIT)


def test_a_slow_rejection_comes_before_the_crash_that_it_causes(objection):
    interactor = TESTLIB.replace("sys.exit(1)", "__import__('time').sleep(0.8); sys.exit(1)")
    solver = READ + "print(0, flush=True)\nassert input() != '-1'"
    assert objection(solver, interactor).verdict == "WA"


SCORING = """
import sys
print(5, flush=True)
points = input()
print("debug output", f"points {points} done", sep="\\n", file=sys.stderr)
sys.exit(7)
"""


@pytest.mark.parametrize(("full", "part"), [(100, 30), (0.5, 0.25)])
def test_full_marks_are_the_references_points(project, full, part):
    prepare(project, SCORING)
    project.write("ref.py", f"print({full}) # the reference")
    assert verdicts(project, {
        "full.py": f"print({full})",
        "better.py": f"print({2 * full})",
        "part.py": f"print({part})",
        "none.py": "print(0)",
        "full_then_crashes.py": f"print({full}, flush=True)\ninput()\ninput()",
        "part_then_crashes.py": f"print({part}, flush=True)\ninput()\ninput()",
    }, "--ref", "ref.py") == {
        "full.py": "ok",
        "better.py": "ok",
        "part.py": "WA",
        "none.py": "WA",
        "full_then_crashes.py": "RE",
        "part_then_crashes.py": "WA",
    }  # fmt: skip


def test_points_with_no_reference(project):
    prepare(project, SCORING)
    assert verdicts(project, {"sol.py": "print(0.5)"}) == {"sol.py": "WA"}
    assert "give --ref" in project.run(project.write("sol.py", "print(5)"), *PROBLEM, status=2).err


def test_a_kattis_score_is_not_ignored_in_silence(project):
    prepare(project, "import sys\nopen(sys.argv[3] + 'score.txt', 'w').write('30')\n" + KATTIS)
    flags = ("--interactor-protocol", "kattis", "--seeds", "1")
    assert "writes a score" in project.run(project.write("sol.py", RIGHT), *PROBLEM, *flags).err


def test_a_functions_failed_assert_is_a_rejection(project):
    prepare(project, "def interact(text, solver): assert solver.read() == 'yes'; return True")
    solvers = {"yes.py": "print('yes')", "no.py": "print('no')"}
    assert verdicts(project, solvers) == {"yes.py": "ok", "no.py": "WA"}


def test_an_interactors_crash_that_does_not_repeat_is_not_lost(project):
    count = str(project.path / "count")
    prepare(project, TESTLIB + f"f = open({count!r}, 'a')\nf.write('x')\n1 / (f.tell() - 9)")
    result = project.hunt(project.write("sol.py", RIGHT), *PROBLEM, "--seeds", "1-20", status=2)
    assert "ZeroDivisionError" in result.json["error"]


def test_a_checker_after_the_interactor(project):
    prepare(
        project,
        "import sys\nprint(open(sys.argv[1]).read(), flush=True)\nprint(input(), file=open(sys.argv[2], 'w'))",
    )
    project.write("check.py", "def check(text, output, answer): return output == answer")
    project.write("ref.py", RIGHT)
    project.write("sol.py", READ + "print(min(2 * n, 10))")
    assert "nothing checks" in project.run("sol.py", *PROBLEM, "--seeds", "1").err
    example = project.hunt(
        "sol.py", *PROBLEM, "--checker", "check.py", "--ref", "ref.py", status=1
    ).example
    assert (example["input"], example["expected"], example["actual"]) == ("6\n", "12\n", "10\n")
    assert example["dialogue"][-1] == {"speaker": "solver", "text": "10\n"}


def test_a_failure_that_does_not_repeat_is_not_lost(project):
    prepare(project)
    seen = project.path / "seen"
    seen.mkdir()
    # It is wrong on the ninth input, the first time only. Passes that run again are not counted.
    fault = f"""
import os
is_ninth = str(n) not in os.listdir({str(seen)!r}) and len(os.listdir({str(seen)!r})) == 8
open(os.path.join({str(seen)!r}, str(n)), "w")
print(2 * n + is_ninth)"""
    project.write("sol.py", READ + fault)
    solver = project.hunt("sol.py", *PROBLEM, "--seeds", "1-20", "-j", "1", status=2).solver
    assert solver["undecided"] and "got WA" in solver["notes"][0]


def test_the_example_and_a_spec(project):
    needs("g++")
    folder = EXAMPLES / "guess"
    problem = (
        "--interactor",
        folder / "interactor.py",
        "--spec",
        project.write("s", "X\n\n1 <= X <= 10^6"),
    )
    found = project.hunt(
        folder / "wrong.cpp",
        folder / "sol.cpp",
        *problem,
        "--budget",
        "1",
        "--shrink-budget",
        "0.3",
        status=1,
    ).by_name()
    assert (
        found["sol.cpp"]["ok"] and found["wrong.cpp"]["counterexamples"][0]["input"] == "1000000\n"
    )


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells who waits for a core")
def test_a_solver_that_waits_for_a_core_is_not_called_asleep(project):
    prepare(project)
    project.shortcuts["fuzz.model.limits.Limits.wall"] = 0.8
    # A busy child in its own session crowds it out, so 0.2 s of work takes over a second.
    crowded = """
os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
if not (child := os.fork()):
    while True: pass
os.nice(8)
end = time.process_time() + 0.2
while time.process_time() < end: pass
os.kill(child, 9)
print(2 * n, flush=True)
"""
    solvers = {"sol.py": READ + crowded}
    assert verdicts(project, solvers, "--time-limit", "9", status=0) == {"sol.py": "ok"}
