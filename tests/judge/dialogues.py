"""A small interactive problem, and how to hunt on it."""

import pytest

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
READ = "import os, sys, time\nn = int(input())\n"
RIGHT = READ + "print(2 * n, flush=True)\n"
PROBLEM = ("--gen", "gen.py", "--interactor", "judge.py")


def prepare(project, interactor=TESTLIB):
    project.write("gen.py", "import random\nprint(random.randint(1, 1000))")
    project.write("judge.py", interactor)
    project.shortcuts["fuzz.judge.retrial.REPEATS"] = 2  # Each repeat is two whole dialogues.
    project.shortcuts["fuzz.judge.retrial.PLAIN_REPEATS"] = 2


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
