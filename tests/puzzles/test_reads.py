"""A cached table, a proof and a recorded answer last only as long as what the rules read."""

import os
import py_compile

import pytest

from fuzz.problems.puzzles.checkpoint import Checkpoint

PUZZLE = ("--puzzle", "rules.py")
# A ring of 20 or 40 places, on which 18 is 1 or 9 moves from the goal.
RING = """
import os
from functools import cache
from pathlib import Path
HERE, GOAL = Path(__file__).parent, 0
@cache
def size(): return int({})
def moves(at): return [(at + 2) % size(), (at - 2) % size()]
def show(at): return str(at)
"""
FROM_FILE = RING.format("(HERE / 'data' / 'size').read_text()")


def distance(memory):
    return int(memory.run("solve", *PUZZLE, input=b"18").out)


@pytest.mark.parametrize(
    ("size", "changed"),
    [
        ("(HERE / 'data' / 'size').read_text()", "data/size"),
        ("open(os.path.join('data', 'size')).read()", "data/size"),
        ("40 if (HERE / 'data' / 'new').exists() else 20", "data/new"),
        ("40 if os.path.isfile('data/' + 'new') else 20", "data/new"),
        ("20 * len(os.listdir('data'))", "data/new"),
        ("20 * len(list(HERE.glob('data/*')))", "data/new"),
        ("os.getenv('RING', 20)", None),
    ],
)
def test_the_table_is_reused_until_what_was_read_changes(memory, monkeypatch, size, changed):
    memory.write("data/size", "20")
    memory.write("rules.py", RING.format(size) + "open('lo' + 'g', 'a').write('.')")
    assert distance(memory) == 1
    memory.write("unrelated.py", "")
    assert (distance(memory), (memory.path / "log").read_text()) == (1, ".")
    if changed:
        memory.write(changed, "40")
    else:
        monkeypatch.setenv("RING", "40")
    assert distance(memory) == 9


def test_a_module_from_elsewhere_is_followed_past_its_bytecode(memory):
    found = "import sys\nsys.path += ['first', 'second']\n"
    memory.write("rules.py", found + RING.format("__import__('si' + 'zes').SIZE"))
    module = memory.path / memory.write("second/sizes.py", "SIZE = 20")
    py_compile.compile(module)
    assert distance(memory) == 1
    saved = module.stat()
    memory.write("second/sizes.py", "SIZE = 40")
    os.utime(module, ns=(saved.st_atime_ns, saved.st_mtime_ns))
    assert distance(memory) == 9
    memory.write("first/sizes.py", "SIZE = 20")
    assert distance(memory) == 1


def test_the_same_rules_in_two_folders_have_two_tables(memory):
    for folder, size, answer in ("a", "20", "1\n"), ("b", "40", "9\n"):
        memory.write(f"{folder}/data/size", size)
        rules = memory.write(f"{folder}/rules.py", FROM_FILE)
        assert memory.run("solve", "--puzzle", rules, input=b"18").out == answer


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("import time", "imports time"),
        ("os.system('exit')", "calls os.system"),
        ("import random; random.Random()", "draws random numbers with no seed"),
        ("dict(os.environ)", "lists os.environ"),
    ],
)
def test_what_cannot_be_followed_is_never_cached(memory, line, reason):
    memory.write("rules.py", RING.format(20) + line + "\nopen('lo' + 'g', 'a').write('.')")
    report = memory.hunt(
        memory.write("sol.py", "print(0)"), *PUZZLE, "--distance", "0", "--seeds", "1"
    )
    assert f"on every run, because it {reason}" in report.json["warnings"][0]
    assert (distance(memory), (memory.path / "log").read_text()) == (1, "..")


def test_a_recorded_unsolvable_state_does_not_outlive_the_data(memory):
    memory.write("data/size", "20")
    memory.write(
        "rules.py",
        FROM_FILE.replace("(at - 2) % size()]", "(at - 2) % size()] * (at < size())")
        + "def scramble(random): return 21",
    )
    solver = memory.write("sol.py", "at = int(input())\nprint(min(at, abs(20 - at)) // 2)")
    assert memory.hunt(solver, *PUZZLE, status=1).example["expected"] == "-1\n"
    memory.run("replay", status=1)
    memory.write("data/size", "40")
    assert "no longer fit" in memory.run("replay", status=2).err


SOLVER = "at = int(input())\nprint(min(at, 20 - at) // 2)\n"


@pytest.fixture
def unfinished(memory, monkeypatch):
    """A proof of sol.py whose checkpoint is still there, as after a kill at the last moment."""
    memory.write("data/size", "20")
    memory.write("rules.py", FROM_FILE)
    memory.write("notes.txt", "")
    memory.write("sol.py", SOLVER + "NOTES = 'notes.txt'")
    with monkeypatch.context() as patch:
        patch.setattr(Checkpoint, "discard", Checkpoint.save)
        memory.run("prove", "sol.py", *PUZZLE)
    (path,) = (memory.path.parent / "cache" / "proofs").iterdir()
    return path


@pytest.mark.parametrize(
    ("file", "status", "resumes"),
    [("other", 0, True), ("data/size", 1, False), ("notes.txt", 0, False)],
)
def test_a_proof_resumes_only_if_nothing_changed(memory, unfinished, file, status, resumes):
    memory.write(file, "40")
    assert (
        bool(memory.hunt("prove", "sol.py", *PUZZLE, status=status).json["resumed_at"]) == resumes
    )


def test_trouble_with_a_checkpoint_is_reported(memory, unfinished):
    unfinished.unlink()
    unfinished.mkdir()
    warnings = " ".join(memory.hunt("prove", "sol.py", *PUZZLE).json["warnings"])
    for words in "cannot be read", "no checkpoint could be saved", "could not be removed":
        assert words in warnings


def test_a_solver_that_changes_during_its_proof_is_not_proved(memory):
    memory.write("rules.py", RING.format(20))
    memory.write("sol.py", SOLVER + f"open({str(memory.path / 'sol.py')!r}, 'a').write('#')")
    report = memory.hunt("prove", "sol.py", *PUZZLE, status=2).json
    assert not report["proved"] and "changed during the proof" in report["error"]
