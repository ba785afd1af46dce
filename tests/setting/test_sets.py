"""Whole test sets, and judges' layouts."""

import sys
import zipfile

import pytest
import yaml

from fuzz.engine.pool_evaluator import PoolEvaluator
from tests.support import DEDUPLICATING, PROBLEM, READ, SUM, needs

SPEC = "N\nA_1 ... A_N\n\n1 <= N <= 50\n1 <= A_i <= 1000"
GEN = "import random, sys\nn = random.randint(1, int(sys.argv[2]))\nprint(n)\nprint(*(random.randint(1, 1000) for _ in range(n)))"
GROUPS = """
format = 1
spec = "input.spec"
reference = "ref.py"
time_limit = 1.5
memory_limit = 256
budget = 1
EXTRA
[[groups]]
points = 40
tests = "hand"
generators = ["gen.py {seed} 5"]
count = 2
constraints = ["N <= 5"]

[[groups]]
points = 60
generators = ["gen.py {seed} 50"]
count = 3

[solvers]
"ref.py" = "AC"
"small.py" = 40
"rare.py" = 0
"""


def setter(project, extra=""):
    files = {
        "input.spec": SPEC,
        "gen.py": GEN,
        "ref.py": SUM,
        "hand/a.in": "1\r\n7\r\n",
        "hand/b.in": "1\n7\n",
    }
    files["small.py"] = READ + "print(sum(a[:48]))"
    files["rare.py"] = READ + "print(sum(a) + (a[0] % 50 == 0))"
    for name, text in {**files, "duipai.toml": GROUPS.replace("EXTRA", extra)}.items():
        project.write(name, text)


def declare_only(project, solver, budget):
    problem = GROUPS.replace("budget = 1\nEXTRA", f"budget = {budget}").partition('"small.py"')[0]
    project.write("duipai.toml", problem + solver)


def written(folder):
    return {
        f.relative_to(folder).as_posix(): f.read_bytes() for f in folder.rglob("*") if f.is_file()
    }


def test_a_count_keeps_the_given_tests_and_drops_duplicates(memory):
    memory.sum_problem(DEDUPLICATING)
    memory.write("same.py", "print('1\\n9')")
    memory.write("hand/1.in", "2\n4 4\n")
    flags = ("--ref", "ref.py", "--gen", "gen.py", "--gen", "same.py", "--tests", "hand")
    result = memory.hunt("suite", *flags, "--count", "3")
    files = written(memory.path / "testdata")
    assert (len(files), files["1.in"], files["1.out"], files["5.in"]) == (
        10,
        b"2\n4 4\n",
        b"8\n",
        b"1\n9\n",
    )
    assert "same.py gave only 1" in result.json["warnings"][0]


def test_wrong_solvers_are_stopped_inside_the_groups_and_the_bytes_repeat(memory):
    setter(memory)
    result = memory.hunt("suite", "--data", "a.zip")
    assert {name: s["score"] for name, s in result.by_name().items()} == {
        "ref.py": 100,
        "small.py": 40,
        "rare.py": 0,
    }
    tests = result.json["suite"]["tests"]
    assert {(t["group"], t["origin"]) for t in tests} >= {
        ("2", "stops small.py"),
        ("1", "stops rare.py"),
    }
    with zipfile.ZipFile(memory.path / "a.zip") as archive:
        first = [archive.read(f"{t['name']}.in") for t in tests if t["group"] == "1"]
    assert first[0] == b"1\n7\n" != first[1] and all(int(data.split()[0]) <= 5 for data in first)
    memory.run("suite", "--data", "b.zip")
    assert (memory.path / "a.zip").read_bytes() == (memory.path / "b.zip").read_bytes()


def test_what_only_steering_finds_is_kept_for_the_next_run(memory, monkeypatch):
    def briefly(pool, context, seconds, show_progress):
        return PoolEvaluator(pool, context, 0.05, show_progress)

    # Plain seeds come first, and would take seconds.
    monkeypatch.setattr("fuzz.commands.test_set.PoolEvaluator", briefly)
    # So would a proof that the input is the smallest.
    monkeypatch.setattr("fuzz.shrinking.shrinker._is_proved_least", lambda work: False)
    setter(memory)
    memory.write("rare.py", READ + "print(sum(a) + (a[:2] == [1000, 1000]))")
    declare_only(memory, '"rare.py" = 0', budget=3)
    for name in "ab":
        memory.run("suite", "--data", name)
    assert b"2\n1000 1000\n" in written(memory.path / "a").values()
    assert written(memory.path / "a") == written(memory.path / "b")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("{seed} 5", "{seed} 50", "rejects seed"),
        ("points = 60", "point = 60", "did you mean 'points'"),
        ("points = 60", 'points = "60"', "group 2"),
        ('"small.py" = 40', '"small.py" = 140', "a score up to 100"),
        ('spec = "input.spec"', "", "added to a spec"),
    ],
)
def test_slips_are_named(memory, old, new, words):
    setter(memory)
    memory.write("duipai.toml", GROUPS.replace("EXTRA", "").replace(old, new, 1))
    result = memory.run("suite", status=2)
    assert words in result.out + result.err


def test_a_solver_that_no_test_stops_is_named(memory):
    setter(memory)
    declare_only(memory, f'"{memory.write("right.py", SUM)}" = 40', budget=0.05)
    assert "100 points, declared 40" in memory.run("suite", status=1).out


def test_given_tests_are_neither_trusted_blindly_nor_written_over(memory):
    setter(memory)
    assert "holds the given tests" in memory.run("suite", "--data", "hand", "--force", status=2).err
    memory.write("hand/a.out", "8\n")
    assert "disagrees with the answer given" in memory.run("suite", status=2).err
    assert not (memory.path / "testdata").exists()


def test_luogu_and_hydro(memory):
    setter(memory, "float = 1e-6")
    memory.run("suite", "--format", "luogu")
    files = written(memory.path / "testdata")
    config = yaml.safe_load(files["config.yml"])
    assert config["1.in"] == {"timeLimit": 1500, "memoryLimit": 262144, "score": 40, "subtaskId": 0}
    assert set(config) == {name for name in files if name.endswith(".in")}
    assert b"1e-06" in files["checker.cpp"]
    memory.write("testdata/notes.txt", "mine")
    memory.run("suite", "--format", "hydro", "--force")
    files = written(memory.path / "testdata")
    config = yaml.safe_load(files["config.yaml"])
    assert (config["time"], config["memory"], config["checker_type"]) == (
        "1500ms",
        "256m",
        "testlib",
    )
    assert [(task["score"], task["type"]) for task in config["subtasks"]] == [
        (40, "min"),
        (60, "min"),
    ]
    assert "config.yml" not in files and files["notes.txt"] == b"mine"


@pytest.mark.parametrize("layout", ["luogu", "hydro", "kattis"])
def test_a_checker_that_the_judge_cannot_run_is_named(memory, layout):
    setter(memory, 'checker = "check.py"')
    memory.write("check.py", "def check(text, output, answer): return output == answer")
    assert "cannot run the checker check.py" in memory.run("suite", "--format", layout).err


def test_a_file_of_the_users_is_never_replaced(memory):
    setter(memory, "ignore_case = true")
    memory.write("testdata/checker.cpp", "mine")
    assert "is not ours" in memory.run("suite", "--format", "luogu", "--force", status=2).err
    assert written(memory.path / "testdata") == {"checker.cpp": b"mine"}
    memory.run("suite", "--format", "kattis")
    memory.write("testdata/statement/problem.en.md", "Add them.")
    problem = memory.path / "testdata" / "problem.yaml"
    problem.write_text(edited := "license: cc0\n" + problem.read_text())
    memory.run("suite", "--format", "kattis", "--force")
    assert [file.read_text() for file in problem.parent.rglob("*.edited*")] == [edited]
    assert written(memory.path / "testdata")["statement/problem.en.md"] == b"Add them."


def test_a_kattis_package_passes_problemtools_and_reads_back(memory, tmp_path):
    needs("problemtools")
    setter(memory, 'validator = "valid.py"')
    memory.write("valid.py", "import sys\nsys.exit(42 if sys.stdin.read()[:1].isdigit() else 43)")
    memory.run("suite", "--format", "kattis", "--data", "sum")
    verify = [sys.executable, "-m", "problemtools.verifyproblem"]
    assert " 0 errors" in memory.run("sum", "-p", "config", "data", program=verify).out
    scores = {name: s["score"] for name, s in memory.hunt("--package", "sum").by_name().items()}
    assert scores == {"ref.py": 100, "small.py": 40, "rare.py": 0}


def test_a_time_limit_between_right_and_slow_and_a_stand_in_for_the_reference(project):
    project.write("gen.py", "import sys\nprint(sys.argv[1])")
    project.write("slow.py", "n = int(input())\nwhile n > 1: pass\nprint(n)")
    project.write("sol.py", "print(input())")
    project.write(
        "duipai.toml",
        'format = 1\ngenerators = ["gen.py"]\nreference = "slow.py"\ntime_limit = 0.15\ncount = 2\n[solvers]\n"sol.py" = "AC"\n"slow.py" = "TLE"',
    )
    report = project.hunt("suite").json
    suite = report["suite"]
    assert suite["right_seconds"] < suite["time_limit"] < suite["slow_seconds"]
    assert (
        "sol.py answers" in report["warnings"][0]
        and written(project.path / "testdata")["2.out"] == b"2\n"
    )


def test_gen_writes_a_file_an_input(memory):
    memory.write("gen.py", "import sys\nprint(sys.argv[1])")
    command = ("gen", "--gen", "gen.py", "--seeds", "7-8", "--data", "d")
    memory.run(*command)
    assert written(memory.path / "d") == {"1.in": b"7\n", "2.in": b"8\n"}
    memory.run(*command, status=2)


def test_no_two_solvers_get_one_name(memory):
    memory.sum_problem()
    names = ["正解.py", "暴力.py", "a/sol.py", "b/sol.py", "c/Sol.py", "sol_2.py", "v1..2.py"]
    for name in names:
        memory.write(name, f"{SUM}# {name}")
    command = ("suite", *names, *PROBLEM, "--count", "1", "--budget", "0.01", "--format", "kattis")
    assert "b/sol.py is in the package as submissions/accepted/sol_2.py" in memory.run(*command).err
    memory.run(*command, "--force")
    files = written(memory.path / "testdata" / "submissions" / "accepted")
    assert len({name.lower() for name in files}) == len(set(files.values())) == len(names)
    assert all(name.isascii() for name in files)


def test_an_answer_that_the_reference_cannot_check_is_named(memory):
    memory.sum_problem()
    memory.write("ref.py", SUM + "assert a != [7]")
    memory.write("hand/1.in", "1\n7\n")
    memory.write("hand/1.out", "7\n")
    result = memory.run(
        "suite", "sol.py", *PROBLEM, "--tests", "hand", "--count", "0", "--budget", "0.01"
    )
    assert "is not checked" in result.err


def test_a_boundary_case_that_the_validator_rejects_is_named(memory):
    memory.sum_problem()
    memory.write("input.spec", SPEC)
    memory.write("valid.py", "import sys\nsys.exit(int(input()) == 50)")
    flags = ("--ref", "ref.py", "--spec", "input.spec", "--validator", "valid.py")
    assert "a test is left out" in memory.run("suite", "sol.py", *flags, "--budget", "0.05").err


@pytest.mark.parametrize("layout", ["luogu", "kattis"])
def test_a_judge_that_is_not_told_of_file_io_is_named(memory, layout):
    memory.sum_problem(
        "open('a.out', 'w').write(str(sum(map(int, open('a.in').read().split()[1:]))))"
    )
    flags = ("--files", "a.in", "a.out", "--count", "1", "--budget", "0.01", "--format", layout)
    assert "and not a.in and a.out" in memory.run("suite", "sol.py", *PROBLEM, *flags).err
