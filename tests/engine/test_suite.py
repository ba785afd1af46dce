import os
import zipfile

import pytest

from fuzz.engine import test_set_writer as writer
from tests.support import DEDUPLICATING, EXAMPLES, PROBLEM, READ, SUM, needs


@pytest.mark.slow
def test_the_data_fails_every_wrong_example_and_no_right_one(memory, monkeypatch):
    needs("g++")
    # The clues would take most of the time, and do not change the data.
    monkeypatch.setattr("fuzz.engine.explain.clues", lambda *given: [])
    knights = EXAMPLES / "knights"
    solvers = [*sorted((knights / "wrong").glob("*.cpp")), knights / "ida.cpp"]
    memory.write("old/1.in", (knights / "sample.in").read_bytes())
    flags = ("--budget", "60", "--shrink-budget", "0.3", "--tests", "old")
    made = memory.hunt("suite", knights / "wrong", *flags, status=1).json["suite"]
    assert str(knights / "wrong" / "solved_board.cpp") in made["let_pass"]
    assert len(made["tests"]) < 9
    check = memory.hunt(*solvers, "--tests", "testdata", "--no-shrink", "--out", "o", status=1)
    assert [solver["failed"] > 0 for solver in check.json["solvers"]] == [True] * 7 + [False]
    for file in (memory.path / "testdata").glob("*.in"):
        assert memory.run("solve", file).out == file.with_suffix(".out").read_text()


def test_any_problem_to_a_zip_with_a_csv_matrix(memory):
    memory.sum_problem()
    memory.write("=all/right.py", SUM)
    memory.write("=all/broken.py", "def (")
    memory.write("=all/dedupe.py", DEDUPLICATING)
    memory.write("=all/rare.py", READ + "print(sum(a) + (a[0] == 77))")
    command = ("suite", "=all", *PROBLEM, "--seeds", "1-600", "--data", "t.zip")
    rows = dict(line.split(",", 1) for line in memory.run(*command, "--csv", status=2).out.split())
    assert set(rows["'=all/right.py"].split(",")) == {"AC"}
    assert "WA" in rows["'=all/dedupe.py"] and "WA" in rows["'=all/rare.py"]
    with zipfile.ZipFile(memory.path / "t.zip") as archive:
        for number in rows["solver"].split(","):
            numbers = archive.read(f"{number}.in").split()[1:]
            assert int(archive.read(f"{number}.out")) == sum(map(int, numbers))
    assert "--force" in memory.run(*command, status=2).err


def test_tests_beyond_luogus_caps_are_warned_of(monkeypatch):
    assert writer.size_warnings({"1.in": bytes(101_000_000)}) == [
        "the tests take 101 MB unzipped, and Luogu takes at most 100 MB"
    ]
    monkeypatch.setitem(writer._LUOGU_MB, "zipped", 1)
    assert "2 MB zipped" in writer.size_warnings({"1.in": os.urandom(2_000_000)})[0]
