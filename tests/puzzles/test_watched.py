"""Rules and heuristics that print, hang, crash or grow."""

import pytest

from fuzz.model.limits import MIB
from fuzz.problems.puzzles import watchdog

PUZZLE = ("--puzzle", "rules.py")
RING = """
import ctypes, os, re, sys, time
from fuzz.problems.puzzles import rulebook, watchdog_child
rulebook.CALL_SECONDS = 1
GOAL = 0
def moves(at):
    if at == 6: {moves}
    return [(at + 2) % 20, (at - 2) % 20]
def show(at):
    if at == 6: {show}
    return str(at)
def read(text):
    if text == "7\\n": {read}
    return int(text)
def forever():
    while True: pass
{load}
"""
NOISE = """
import atexit, ctypes, os, sys
def noise():
    print("noise \\udc80"); print("noise", file=sys.stderr); os.write(1, b"noise"); os.write(2, b"noise")
    if os.name == "posix": ctypes.CDLL(None).puts(b"noise"); ctypes.CDLL(None).fflush(None)
noise(); atexit.register(noise)
"""


def rules(**bodies):
    return RING.format(**dict.fromkeys(("moves", "show", "read", "load"), "pass") | bodies)


def test_nothing_that_rules_or_a_heuristic_print_is_shown(project):
    project.write("noisy.py", NOISE)
    project.write(
        "rules.py", rules(moves="noise()", show="noise()", load="from noisy import noise")
    )
    project.write("h.py", "from noisy import noise\ndef h(at): noise(); return 0")
    for command in ("gen",), ("audit", "h.py:h"):
        result = project.run(*command, *PUZZLE, "--json")
        assert result.json and "noise" not in result.out + result.err
    project.assert_clean()


@pytest.mark.parametrize(
    ("place", "body", "words"),
    [
        ("moves", "forever()", "moves(6) did not end in 1 s"),
        ("show", "time.sleep(1000)", "show(6) did not end"),
        ("read", "sum(range(10**15))", "read did not end"),
        (
            "load",
            "watchdog_child.announce_call('loading it', 1); forever()",
            "loading it did not end",
        ),
        ("moves", "os._exit(0)", "moves crashed or ended the process"),
        ("moves", "input()", "EOFError"),
        ("moves", "[(time.sleep(0.002), b'x' * 2**20) for _ in range(2000)]", "over 100 MiB"),
    ],
)
def test_runaway_rules_are_stopped(memory, monkeypatch, place, body, words):
    monkeypatch.setattr(watchdog, "MOST_MEMORY", 100 * MIB)
    memory.write("rules.py", rules(**{place: body}))
    assert words in memory.run("solve", *PUZZLE, input=b"7", status=2).err


def test_a_heuristic_that_hangs_is_stopped(memory):
    memory.write("rules.py", rules())
    quick = "from fuzz.problems.puzzles import heuristic_audit\nheuristic_audit.CALL_SECONDS = 1\n"
    memory.write("h.py", quick + "def h(at):\n    while at == 4: pass\n    return 0")
    assert "h(4) did not end" in memory.run("audit", "h.py:h", *PUZZLE, "-j", "1", status=2).err
