"""The verdicts of interactive problems, with real processes: protocols, points and checkers."""

import pytest

from tests.judge.dialogues import PROBLEM, READ, RIGHT, TESTLIB, prepare, verdicts
from tests.support import EXAMPLES, needs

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


@pytest.mark.parametrize(
    ("interactor", "flags"),
    [(TESTLIB, ()), (KATTIS, ("--interactor-protocol", "kattis")), (FUNCTION, ())],
    ids=["testlib", "kattis", "function"],
)
def test_each_protocol_hunts_shrinks_and_replays(project, interactor, flags):
    prepare(project, interactor)
    project.write("sol.py", READ + "print('<b>' if n > 4 else 2 * n, flush=True)")
    example = project.hunt("sol.py", *PROBLEM, *flags, status=1).example
    assert (example["input"], example["message"].splitlines()[0]) == (
        "5\n",
        "the interactor says: got '<b>'",
    )
    said = [(turn["speaker"], turn["text"]) for turn in example["dialogue"]]
    assert said == [("interactor", "5\n"), ("solver", "<b>\n"), ("interactor", "-1\n")]
    assert "solver  <b>" in project.run("report").out
    project.run("replay", "--html", "page.html", status=1)
    assert "<td>&lt;b&gt;</td>" in (project.path / "page.html").read_text("utf-8")
    project.write("sol.py", RIGHT)
    project.run("replay")
    project.assert_clean()


def test_the_verdict_goes_to_whoever_failed_first(project):
    """On both paths: a hunt runs each failure and each solver's first pass again on the plain one."""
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
    result = project.hunt(*names, *PROBLEM, "--seeds", "1", "--no-shrink", *limits, status=1)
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


SCORING = """
import sys
print(5, flush=True)
points = input()
print("debug output", f"points {points} done", sep="\\n", file=sys.stderr)
sys.exit(7)
"""


def test_full_marks_are_the_references_points(project):
    prepare(project, SCORING)
    project.write("ref.py", "print(100) # the reference")
    assert verdicts(project, {
        "full.py": "print(100)",
        "better.py": "print(200)",
        "part.py": "print(30)",
        "none.py": "print(0)",
        "full_then_crashes.py": "print(100, flush=True)\ninput()\ninput()",
        "part_then_crashes.py": "print(30, flush=True)\ninput()\ninput()",
    }, "--ref", "ref.py") == {
        "full.py": "ok",
        "better.py": "ok",
        "part.py": "WA",
        "none.py": "WA",
        "full_then_crashes.py": "RE",
        "part_then_crashes.py": "WA",
    }  # fmt: skip


def test_full_marks_may_be_a_fraction(project):
    prepare(project, SCORING)
    project.write("ref.py", "print(0.5) # the reference")
    solvers = {"full.py": "print(0.5)", "part.py": "print(0.25)"}
    assert verdicts(project, solvers, "--ref", "ref.py") == {"full.py": "ok", "part.py": "WA"}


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
    assert project.hunt(folder / "sol.cpp", *problem, "--seeds", "1-20").solver["ok"]
    found = project.hunt(folder / "wrong.cpp", *problem, "--shrink-budget", "0.3", status=1)
    assert found.example["input"] == "1000000\n"
