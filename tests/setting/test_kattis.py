"""The Kattis reader, held to the format's own text. Each test's answer is its input."""

import shutil

import pytest

from fuzz.model.errors import DuipaiError
from fuzz.problems.packages import with_package
from fuzz.problems.packages.kattis import patterns
from fuzz.problems.settings import Settings
from tests.support import needs

NEW = "problem_format_version: 2025-09\n"
PASS_FAIL = NEW + "limits: {time_limit: 1}\n"
SCORING = PASS_FAIL + "type: scoring\n"
ECHO = "print(input())"
GROUPS = ("sample/0", "secret/a/1", "secret/a/deep/2", "secret/b/3", "secret/c/4", "secret/c/5")


def failing(wrong="", crash=""):
    return f"n = input()\nassert n not in {crash!r}\nprint('no' if n in {wrong!r} else n)"


def write(project, problem, files, tests=("secret/1", "secret/2")):
    data = {f"data/{test}{end}": test[-1] for test in tests for end in (".in", ".ans")}
    own = {"problem.yaml": problem, "submissions/accepted/ok.py": ECHO}
    for name, text in (own | data | files).items():
        project.write(f"p/{name}", text)


def read(project):
    return with_package(Settings(base=project.path, package="p"))


def grouped(**keys):
    """Groups of 20, 30 and 50 points, with further keys for any of them or for `secret`."""
    points = {"a": 20, "b": 30, "c": 50}
    files = {f"secret/{g}": f"max_score: {points[g]}\n{keys.get(g, '')}" for g in points}
    files["secret"] = keys.get("secret", "")
    return {f"data/{name}/test_group.yaml": text for name, text in files.items()}


@pytest.mark.parametrize(
    ("keys", "wrong", "score"),
    [
        ({}, "0", 100),
        ({}, "2", 80),
        ({"c": "score_aggregation: sum"}, "4", 75),
        ({"c": "score_aggregation: min"}, "4", 50),
        ({"b": "require_pass: secret/a", "c": "require_pass: [secret/b]"}, "1", 0),
        ({"b": "require_pass: sample"}, "0", 70),
        ({"secret": "require_pass: sample"}, "0", 0),
        ({"secret": "score_aggregation: min"}, "0", 20),
        ({"secret": "score_aggregation: pass-fail"}, "3", 0),
        ({"secret": "score_aggregation: pass-fail"}, "0", 100),
    ],
)
def test_scores_of_groups(memory, keys, wrong, score):
    write(memory, SCORING, grouped(**keys) | {"submissions/rejected/s.py": failing(wrong)}, GROUPS)
    assert memory.hunt("--package", "p").by_name()["s.py"]["score"] == score


def test_with_no_groups_the_tests_share_100_points(memory):
    tests = "secret/1", "secret/2", "secret/more/3"
    write(memory, SCORING, {"submissions/rejected/s.py": failing("1")}, tests)
    assert [s["score"] for s in memory.hunt("--package", "p").json["solvers"]] == [100, 66.666667]


@pytest.mark.parametrize(
    ("folder", "entries", "words"),
    [
        ("rejected", "rejected/s.py: {required: [WA]}", "as declared"),
        ("rejected", "rejected/*: {permitted: [AC, WA]}", "but secret/b/3 gets RE"),
        ("wrong_answer", "wrong_answer: {permitted: [AC, WA, RTE]}", "as declared"),
        ("wrong_answer", "wrong_answer/*: {permitted: [AC, WA, RTE]}", "declared only AC or WA"),
        ("rejected", "'*/{s,t}.py': {required: [TLE]}", "declared TLE, but no test gets that"),
        ("rejected", "rejected: {secret/a: {required: [WA]}, sample: {permitted: [AC]}}", "as dec"),
        ("rejected", "rejected: {'secret/{b,c}': {required: [WA]}}", "WA on secret/{b,c}, but no"),
        ("rejected", "rejected: {secret/a/*/2: {permitted: [AC]}}", "secret/a/deep/2 gets WA"),
        ("rejected", "rejected: {score: [40, 50], secret/c: {score: 50}}", "as declared"),
        ("rejected", "rejected: {secret/*: {score: 0}}", "secret/c scores 50"),
        ("accepted", "accepted: {permitted: [AC, WA, RTE]}", "as declared"),
        ("other", "other: {score: 60}", "50 points, declared 60 points"),
    ],
)
def test_submissions_yaml(memory, folder, entries, words):
    files = {
        f"submissions/{folder}/s.py": failing(wrong="2", crash="3"),
        "submissions/submissions.yaml": entries,
    }
    write(memory, SCORING, grouped() | files, GROUPS)
    result = memory.run("--package", "p", "--no-shrink", status=int(not words.startswith("as ")))
    assert words in " ".join(result.out.split())


def test_a_solution_that_passes_all_but_scores_too_little_is_not_shown_as_ok(memory):
    write(memory, SCORING, {"submissions/submissions.yaml": "accepted: {score: 101}"})
    assert "100 points, declared 101 points" in memory.run("--package", "p", status=1).out


def test_a_partial_solution_must_not_get_the_full_score(memory):
    root = "range: 0 2\ngrader_flags: ignore_sample\non_reject: continue"
    files = {"data/testdata.yaml": root, "submissions/partially_accepted/s.py": failing("0")}
    files["data/secret/testdata.yaml"] = "grader_flags: sum"
    write(memory, "type: scoring", files, ("sample/0", "secret/1", "secret/2"))
    assert "2 points, declared a partial score" in memory.run("--package", "p", status=1).out


def test_a_shared_test_counts_in_each_group_and_is_run_once(memory):
    log = memory.path / "log"
    logging = f"n = input()\nwith open({str(log)!r}, 'a') as log: log.write(n)\nprint(n)"
    files = {"submissions/accepted/ok.py": logging, "submissions/rejected/s.py": failing("1")}
    tests = "secret/a/1", "secret/b/1", "secret/b/2", "secret/c/2"
    write(memory, NEW + "type: scoring", grouped() | files, tests)
    assert memory.hunt("--package", "p").by_name()["s.py"]["score"] == 50
    assert log.read_text() == "12"
    exported = memory.run("suite", "--package", "p", "--json").json
    assert [len(exported["suite"]["tests"]), exported["solvers"][1]["score"]] == [4, 50]


def test_arguments_are_inherited_and_a_tests_own_win(memory):
    files = {
        "data/secret/test_group.yaml": "output_validator_args: [float_tolerance, '{{eps}}']",
        "data/secret/x/2.yaml": "output_validator_args: []\nhint: none",
        "submissions/wrong_answer/s.py": "print(int(input()) + 0.01)",
    }
    write(memory, PASS_FAIL + "constants: {eps: 0.1}", files, ("secret/x/1", "secret/x/2"))
    tests = memory.hunt("--package", "p").json["suite"]["tests"]
    assert [test["verdicts"]["p/submissions/wrong_answer/s.py"] for test in tests] == ["AC", "WA"]


@pytest.mark.parametrize("flags", ["'1'", "{v: 1}", "{name: v, flags: '1'}"])
def test_an_input_validator_has_its_flags_and_files_and_must_exit_with_42(memory, flags):
    validator = "import pathlib, sys\nok = int(input()) <= int(sys.argv[1])\n"
    files = {
        "input_validators/v/v.py": validator
        + "sys.exit(ok * int(pathlib.Path('a/b').read_text()))",
        "input_validators/v/a/b": "42",
        "data/testdata.yaml": f"input_validator_flags: {flags}",
    }
    write(memory, "", files)
    assert "2.in: it exited with status 0" in memory.run("--package", "p", status=2).err


def test_which_solutions_bound_the_time_limit(memory):
    entries = "run_time_error: {use_for_time_limit: false}\nrejected: {sample: {permitted: [AC]}}"
    folders = "wrong_answer", "run_time_error", "time_limit_exceeded", "rejected"
    files = {f"submissions/{folder}/s.py": ECHO for folder in folders}
    files["submissions/submissions.yaml"] = entries
    write(memory, NEW + "limits: {time_resolution: 0.25}", files, ("sample/0", "secret/1"))
    promises = read(memory).promises
    timed = [
        {name.split("/")[2] for name, promise in promises.items() if promise.is_timed_on(label)}
        for label in ("secret/1", "sample/0")
    ]
    assert timed == [{"accepted", "wrong_answer"}, {"accepted", "wrong_answer", "rejected"}]
    assert "so it is 0.25 s" in memory.run("--package", "p", status=1).err


def test_python_runs_under_pypy(project):
    needs("pypy3")
    write(project, PASS_FAIL, {"submissions/accepted/ok.py": "import __pypy__\n" + ECHO})
    assert project.hunt("--package", "p").solver["kind"] == "PyPy"


@pytest.mark.parametrize("language", ["python3", "python3numpy"])
@pytest.mark.parametrize(
    "files",
    [
        {"lib.py": "say = print", "ok.py": "import lib\nlib.say(input())"},
        {"main.py": "import echo\nprint(echo.same(input()))", "ok.py": "def same(x): return x"},
        {
            "end.txt": "\n",
            "ok.py": "import pathlib\nprint(input(), pathlib.Path('end.txt').read_text())",
        },
    ],
    ids=["a module", "a driver", "data"],
)
def test_included_python_files(project, language, files):
    homes = {
        name: "submissions/accepted" if name == "ok.py" else "include/default" for name in files
    }
    files = {f"{homes[name]}/{name}": text for name, text in files.items()}
    files["submissions/submissions.yaml"] = f"accepted: {{language: {language}}}"
    write(project, PASS_FAIL, files, ["secret/1"])
    assert project.hunt("--package", "p").solver["cases"] == 1


def test_an_included_driver_and_a_solution_of_several_sources(project):
    needs("gcc")
    main = 'int main() { int n; scanf("%d", &n); printf("%d", same(n)); }'
    files = {
        "include/c/same.h": "int same(int);",
        "include/c/driver.c": f'#include <stdio.h>\n#include "same.h"\n{main}',
        "submissions/accepted/two/a.c": '#include "same.h"\nint b(int);\nint same(int n) { return b(n); }',
        "submissions/accepted/two/b.c": "int b(int n) { return n; }",
    }
    write(project, PASS_FAIL, files)
    assert project.hunt("--package", "p").by_name()["a.c"]["cases"] == 2


def test_a_missing_pypy_is_named(memory, monkeypatch):
    write(memory, PASS_FAIL, {})
    monkeypatch.setattr(shutil, "which", lambda name: None)
    assert "pypy3 is not on PATH" in read(memory).notices[0]


def test_the_entry_point_of_several_sources(memory):
    files = {f"submissions/accepted/{d}/{n}.py": "def main(): 0" for d in "de" for n in "ab"}
    files |= {"submissions/accepted/d/__main__.py": ""}
    files |= {"submissions/submissions.yaml": "accepted/e: {entrypoint: b.py}"}
    write(memory, PASS_FAIL, files)
    names = [name.removeprefix("p/submissions/accepted/") for name in read(memory).promises]
    assert names == ["d/__main__.py", "e/b.py", "ok.py"]


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("problem.yaml", NEW + "limits: {time_limt: 1}", "the key limits.time_limt of problem"),
        ("problem.yaml", NEW + "validator_flags: a", "the key validator_flags"),
        ("problem.yaml", "limits: {time_resolution: 1}", "the key limits.time_resolution"),
        ("problem.yaml", NEW + "limits: {output: 999}", "output limit of 999 MiB"),
        ("problem.yaml", NEW + "languages: [cpp]", "does not allow the language python3"),
        ("data/secret/1.yaml", "points: 3", "the key points of data/secret/1.yaml"),
        ("data/secret/test_group.yaml", "max_score: 3", "scoring keys that mean nothing"),
        ("data/secret/test_group.yaml", "input_validator_args: {w: []}", "w, which does not exist"),
        ("data/secret/3.ans", "", "answers with no .in file"),
        ("data/secret/a b.in", "", "names that the format forbids"),
        ("data/secret/1.txt", "", "not read: data/secret/1.txt"),
        ("data/invalid_input/1.in", "", "data/invalid_input, which tests the validators"),
        ("input_validators/a.ctd", "", "a.ctd is in no language"),
        ("input_validators/a/build", "", "has a build or run script"),
        ("static_validator/a.py", "", "the folder static_validator"),
        ("submissions/accepted/old.py", "#!/usr/bin/python2", "is in Python 2"),
        ("submissions/slow/a.py", "", "declare no verdict"),
        ("submissions/submissions.yaml", "acepted: {permitted: [AC]}", "matches no submission"),
        ("submissions/submissions.yaml", "accepted: {permited: [AC]}", "the key permited"),
        ("submissions/submissions.yaml", "accepted: {secrt: {score: 1}}", "matches no test"),
        ("submissions/submissions.yaml", "accepted: {message: a}", "message of submissions.yaml"),
    ],
)
def test_what_is_not_acted_on_is_named(memory, name, text, words):
    write(memory, PASS_FAIL, {name: text})
    assert words in "\n".join(read(memory).notices)


@pytest.mark.parametrize(
    ("problem", "files", "words"),
    [
        ("problem_format_version: 2031-01", {}, "2031-01 is not supported"),
        (NEW + "type: [scoring, submit-answer]", {}, "submit-answer problems"),
        ("type: score", {}, "unknown type"),
        ("type: scoring", {"data/testdata.yaml": "range: 0 a"}, "range must be two numbers"),
        ("", {"data/secret/9.in": "../sample/0.in"}, "a link that was saved as text"),
        (SCORING, grouped(secret="max_score: unbounded\nscore_aggregation: pass-fail"), "needs a"),
        ("", {"data/secret/testdata.yaml": "on_reject: stop"}, "data/secret/testdata.yaml"),
        (SCORING, {"data/secret/a/test_group.yaml": ""}, "both groups and tests"),
        (SCORING, grouped() | {"data/secret/b/test_group.yaml": ""}, "needs a max_score"),
        (SCORING, grouped(a="require_pass: secret/b"), "no earlier group"),
        (PASS_FAIL, {"data/secret/b/3.yaml": "args: [a]"}, "gives arguments"),
        (PASS_FAIL, {"data/secret/b/3.files/a": ""}, "gives files"),
        (PASS_FAIL, {"submissions/submissions.yaml": "a: {required: [MLE]}"}, "'MLE'"),
        (NEW + "constants: {n: 1}", {"output_validator/a.py": "{{n}}"}, "uses the constants"),
    ],
)
def test_what_cannot_be_judged_is_refused(memory, problem, files, words):
    write(memory, problem, files, GROUPS)
    with pytest.raises(DuipaiError, match=words):
        read(memory)


def test_a_validators_own_scores_are_not_guessed(memory):
    files = {
        "output_validators/v.py": "import sys\nsys.exit(42)",
        "submissions/partially_accepted/s.py": ECHO,
    }
    write(memory, "type: scoring\nvalidation: custom score", files)
    report = memory.hunt("--package", "p").json
    assert [solver["score"] for solver in report["solvers"]] == [None, None]
    assert "scores are neither shown nor checked" in report["warnings"][0]


def test_a_test_with_no_answer_is_no_pass_when_no_solution_can_answer_it(memory):
    entries = "accepted: {permitted: [AC, WA]}"
    write(memory, PASS_FAIL, {"data/secret/3.in": "3", "submissions/submissions.yaml": entries})
    assert "3.in has no answer" in memory.run("--package", "p", status=2).err


def test_with_a_custom_grader_only_the_tests_verdicts_are_checked(memory):
    files = {"data/testdata.yaml": "grading: custom", "submissions/partially_accepted/s.py": "0"}
    write(memory, "type: scoring", files)
    assert "a custom grader, so scores are neither" in memory.run("--package", "p").err


@pytest.mark.parametrize(("target", "words"), [("none", "is missing"), ("..", "that holds it")])
def test_a_link_that_cannot_be_followed(memory, target, words):
    write(memory, "", {})
    (memory.path / "p/data/secret/link").symlink_to(target)
    assert words in memory.run("--package", "p", status=2).err


def test_a_limit_is_not_inferred_from_no_times(memory):
    entries = "accepted: {use_for_time_limit: false}"
    write(memory, NEW, {"submissions/submissions.yaml": entries})
    assert "could be timed: it is 2 s" in memory.run("--package", "p").err


def test_patterns():
    paths = ["a/x.py", "a/xxpy", "a/b/x.py", "a/y.cpp", "ab/x.py"]
    assert list(filter(patterns.compiled("a/*.{py, c{,pp}}").fullmatch, paths)) == paths[::3]
    for unknown in "a/**", "a/[xy]", "a/{x", "}a{":
        with pytest.raises(DuipaiError, match="the format has only"):
            patterns.compiled(unknown)


def slow_then(project, rest, inputs):
    """A solution that is declared TLE, and never ends on an input that starts with 1."""
    files = {
        "submissions/time_limit_exceeded/s.py": f"n = input()\nwhile n[0] == '1': pass\n{rest}"
    }
    for number, text in enumerate(inputs):
        files |= {f"data/secret/{number}{end}": text for end in (".in", ".ans")}
    write(project, NEW + "limits: {time_limit: 0.15}", files, ())


def test_a_forbidden_verdict_after_a_tle_is_found_on_the_smallest_test_first(project):
    slow_then(project, "print('no')", ["1", "1000", "2"])
    assert "secret/2 gets WA" in project.run("--package", "p", "--budget", "0.05", status=1).out


def test_tests_that_further_tles_leave_unrun_are_counted(project):
    slow_then(project, "print(n)", ["1", "10", "100", "2"])
    result = project.run("--package", "p", "--budget", "0.05")
    assert "not run on 1 test," in result.err and "--budget 0.6" in result.err


def test_an_export_has_the_packages_name_and_counts_the_tests_after_a_tle(project):
    slow_then(project, "print('no')", ["1", "2"])
    result = project.run("suite", "--package", "p", "--format", "kattis", "--data", "x")
    assert "not run on 1 test," in result.err
    assert "en: p\n" in (project.path / "x/problem.yaml").read_text()


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("secret/b: {required: [AC]}", "the judge skips those tests"),
        ("score: 33.3333", "declared 33.3333 points, but secret scores 33.333333"),
    ],
)
def test_a_row_tells_a_skipped_group_and_a_near_score(memory, entry, words):
    files = grouped(b="require_pass: secret/a", c="score_aggregation: sum")
    files["submissions/rejected/s.py"] = failing("14")
    files["submissions/submissions.yaml"] = f"rejected: {{{entry}}}"
    write(memory, SCORING, files, (*GROUPS, "secret/c/6"))
    assert words in memory.run("--package", "p", status=1).out
