import json
import shlex
import sys

import pytest

from tests.support import DEDUPLICATING, PAIR_GEN, PROBLEM, SUM


@pytest.fixture
def recorded(memory):
    memory.sum_problem(DEDUPLICATING)
    return memory.hunt("sol.py", *PROBLEM, status=1).example


def snapshot(project):
    return {file.name: file.read_bytes() for file in project.corpus("*")}


def test_plain_files_that_a_repeat_leaves_alone(memory, recorded):
    before, path = snapshot(memory), memory.path / recorded["path"]
    assert (path.read_text(), path.with_suffix(".out").read_text()) == ("2\n1 1\n", "2\n")
    note = json.loads(path.with_suffix(".json").read_text())
    assert (note["format"], note["solver"], note["verdict"]) == (1, "sol.py", "WA")
    again = memory.hunt("sol.py", *PROBLEM, "--seeds", "1-5", status=1)
    assert (again.solver["cases"], again.solver["recorded_failed"]) == (5, 1)
    assert again.example["valid"] and snapshot(memory) == before


def test_replay_until_fixed_even_after_a_move(memory, recorded):
    memory.run(*shlex.split(recorded["command"])[1:], status=1)
    memory.path = memory.path.rename(memory.path.with_name("moved"))
    assert memory.hunt("replay", status=1).example["path"] == recorded["path"]
    memory.write("sol.py", SUM)
    assert memory.hunt("replay", "sol.py").solver["cases"] == 1
    memory.run("replay", "--out", memory.path / "counterexamples", cwd=memory.scratch)


def test_other_problems_cases_are_not_tried(memory, recorded):
    assert memory.hunt("ida", "--seeds", "1").solver["recorded"] == 0
    memory.write("gen.py", "print('abc')")
    memory.write("ref.py", "print(input() * 2)")
    result = memory.hunt("ref.py", *PROBLEM, "--seeds", "1")
    assert result.solver["recorded"] == 0 and "no longer fit" in result.err
    assert "gen.py" in result.err and "validator" not in result.err


def test_a_corrected_reference_answers_a_saved_input_anew(memory, recorded):
    memory.write("ref.py", SUM.replace("sum(a)", "sum(a) + 10"))
    result = memory.hunt("replay", "sol.py", status=1)
    assert int(result.example["expected"]) > 10 and not result.json["warnings"]
    memory.run("replay", memory.write("right.py", (memory.path / "ref.py").read_text()))


@pytest.mark.parametrize(
    ("suffix", "text"),
    [(".json", "{"), (".json", "[]"), (".json", '{"format": 2}'), (".in", "2\n1")],
)
def test_a_damaged_entry_is_named_and_written_anew(memory, recorded, suffix, text):
    path = (memory.path / recorded["path"]).with_suffix(suffix)
    path.write_text(text)
    assert path.stem in memory.run("replay", status=2).err
    assert path.stem in memory.run("sol.py", *PROBLEM, status=1).err
    memory.run("replay", status=1)


@pytest.mark.parametrize("trouble", ["blocked", "full"])
def test_an_unwritable_corpus_loses_nothing(memory, trouble):
    memory.sum_problem(DEDUPLICATING)
    memory.write("gen.py", PAIR_GEN)
    options = {"program": [sys.executable, "-c", FULL_DISK]} if trouble == "full" else {}
    if trouble == "blocked":
        memory.write("counterexamples", "a file where the folder should be")
    result = memory.run("sol.py", *PROBLEM, "--json", status=1, **options)
    assert "cannot write to counterexamples" in result.err
    assert result.example["input"] == "2\n1 1\n"
    assert (result.example["path"] is None) == (trouble == "full")


# The kernel refuses the main process's writes, once its workers have started without the limit.
FULL_DISK = """
import resource, fuzz.cli, fuzz.engine.hunt as hunt
run = hunt.Hunt.run
hunt.Hunt.run = lambda *given: resource.setrlimit(resource.RLIMIT_FSIZE, (1, 1)) or run(*given)
fuzz.cli.main()
"""
KILLED_WHILE_WRITING = """
import os, pathlib, sys, fuzz.cli
left, replace = int(sys.argv.pop(1)), pathlib.Path.replace
def dying(path, target):
    global left
    if (left := left - 1) < 0:
        os.kill(os.getpid(), 9)
    return replace(path, target)
pathlib.Path.replace = dying
fuzz.cli.main()
"""


@pytest.mark.parametrize("renames", [0, 1, 3, 5])
def test_a_kill_during_a_write_leaves_only_whole_entries(memory, renames):
    memory.sum_problem(DEDUPLICATING)
    memory.write("gen.py", PAIR_GEN)
    program = [sys.executable, "-c", KILLED_WHILE_WRITING, str(renames)]
    memory.run("sol.py", *PROBLEM, status=-9, program=program)
    shown = memory.hunt("report").json
    assert bool(shown["solvers"]) == (renames > 0) and not shown["warnings"]
    stems = {file.stem for file in memory.corpus("*") if not file.name.startswith(".git")}
    assert stems == {file.stem for file in memory.corpus("*.json")}
    assert not memory.hunt("sol.py", *PROBLEM, status=1).json["warnings"]


def test_edited_comments_keep_the_recorded_cases(memory, recorded):
    for name in ("gen.py", "ref.py"):
        memory.write(name, (memory.path / name).read_text() + "# edited")
    assert memory.hunt("sol.py", *PROBLEM, "--seeds", "1", status=1).solver["recorded_failed"] == 1


def test_an_unvalidated_case_convicts_no_other_solver(memory):
    memory.sum_problem("print(0)")
    memory.write("even.py", SUM + "assert len(a) % 2 == 0")
    memory.write("g.sh", "echo 4; echo 1 2 3 $1")
    problem = ("--ref", "ref.py", "--gen", "g.sh", "--seeds", "1-3")
    assert memory.hunt("sol.py", *problem, status=1).example["input"] == "1\n1\n"
    assert memory.hunt("even.py", *problem).solver["recorded"] == 1
    memory.run("suite", "sol.py", *problem, status=1)
    assert {file.read_text()[0] for file in memory.path.glob("testdata/*.in")} == {"4"}


def test_an_original_is_not_held_to_the_shrunk_answer(memory):
    memory.sum_problem(DEDUPLICATING)
    memory.write("right.py", SUM)
    memory.write("t/1.in", "5\n3 7 7 9 4\n")
    memory.write("t/1.out", "30\n")
    memory.run("sol.py", "--ref", "ref.py", "--tests", "t", status=1)
    (case,) = memory.corpus("*.orig")
    without_reference = ("--tests", "t", "--case", case.stem)
    refused = memory.hunt("replay", "right.py", *without_reference, status=2)
    assert not refused.solver["counterexamples"] and "give --ref" in refused.json["error"]
    memory.run("replay", "right.py", *without_reference, "--ref", "ref.py")
    memory.run("replay", "sol.py", *without_reference, status=1)


def test_a_corrected_test_answer_replaces_the_recorded_one(memory):
    memory.sum_problem()
    memory.write("t/1.in", "0\n\n")
    memory.write("t/1.out", "7")
    example = memory.hunt(
        "sol.py", "--tests", "t", "--ref", "ref.py", "--out", "o", status=1
    ).example
    assert "the brute force itself disagrees" in example["notes"][0]
    assert memory.hunt("sol.py", "--tests", "t", status=1).example["verdict"] == "WA"
    memory.write("t/1.out", "0")
    memory.run("sol.py", "--tests", "t")


def test_a_case_from_the_api_does_not_stop_the_others(memory, recorded):
    note = json.loads(memory.corpus("*.json")[0].read_text())
    for file in memory.corpus("sol*"):
        file.with_stem("f-WA-0123456789").write_bytes(file.read_bytes())
    note |= {"command": "", "problem": "right", "settings": {"ref": "<right>"}}
    memory.write("counterexamples/f-WA-0123456789.json", json.dumps(note))
    result = memory.hunt("replay", status=2)
    assert result.example["path"] == recorded["path"] and "passed to the API" in result.err
