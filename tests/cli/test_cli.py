import signal
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fuzz.model.errors import DuipaiError
from fuzz.problems.problem_file import settings_in
from tests.support import DEDUPLICATING, PROBLEM, SUM, wait_for

TOML = 'format = 1\ngenerators = ["gen.py"]\nreference = "ref.py"\n'


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--seeds 9-1", "runs backwards"),
        ("--seeds x", "not a range"),
        ("--distance 40", "from 0 to 39"),
        ("--boards 11", "--boards must be from 1 to 10"),
        ("--walk 3 --distance 3", "choose one"),
        ("--time-limit nan", "--time-limit"),
        ("--sedes 1", "--seeds"),
        ("missing.cpp", "cannot find the solver 'missing.cpp'"),
        ("idda", "Did you mean ida"),
        ("replya", "the command replay"),
        ("echo --ref ref.py", "--gen"),
        ("sol.py --ref ref.py --gen gen.py --walk 3", "is for a puzzle"),
        ("sol.py --tests nowhere", "nowhere is not one"),
        ("solve sol.py", "sol.py: line 1"),
        ("solve huge.in", "over the limit of 128 MiB"),
        ("replay", "no saved counterexample"),
    ],
)
def test_bad_usage_gets_one_clear_message(memory, arguments, words):
    memory.sum_problem()
    with (memory.path / "huge.in").open("wb") as file:
        file.truncate(1 << 32)
    result = memory.run(*arguments.split(), status=2)
    assert words in result.err and result.err.count("\n") == 1 and not result.out


def test_help_is_light_and_has_examples(project):
    result = project.run("--help", program=[sys.executable, "-X", "importtime", "-m", "fuzz"])
    assert "Examples:" in result.out and "--seeds" in result.out
    assert not any(name in result.err for name in ("numba", "numpy", "hypothesis"))


def test_a_huge_range_streams(project):
    process = project.start("gen", "--seeds", f"1-{10**19}")
    assert process.stdout.readline() == b"1\n"
    process.stdout.close()
    assert process.wait(30) == 141 and not process.stderr.read()


def test_init_runs_and_overwrites_nothing(memory):
    memory.run("init", "--lang", "python")
    solvers = memory.hunt("--seeds", "1-50").by_name()
    assert solvers["wrong.py"]["counterexamples"][0]["input"] == "2\n1 1\n"
    memory.run("wrong.py", status=1)
    memory.write("sol.py", "mine")
    assert "already" in memory.run("init", "--lang", "python", status=2).err
    assert (memory.path / "sol.py").read_text() == "mine"


def test_the_declared_verdict_must_match_and_flags_override(memory):
    memory.sum_problem(DEDUPLICATING)
    memory.write("duipai.toml", TOML + '[solvers]\n"sol.py" = "RE"')
    assert "WA, declared RE" in memory.run("--no-shrink", status=1).out
    memory.run("sol.py", "--ref", "sol.py", "--seeds", "1-20")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (TOML + "timelimit = 1", "did you mean 'time_limit'"),
        (TOML + 'ref = "a"', "did you mean 'reference'"),
        (TOML + 'time_limit = "1s"', "time_limit must be a number"),
        (TOML + "memory_limit = true", "memory_limit must be a whole number"),
        ('format = 1\ngenerators = "gen.py"', r'generators must be a list .* \["gen.py"\]'),
        (TOML + '[solvers]\nsol.py = "AC"', "in quotes"),
        (TOML + '[solvers]\n"sol.py" = "ok"', '"AC", "WA"'),
        (TOML + "[solvers]\nbudget = 1", "move it above"),
        (TOML + "exact =", "line 4|end of document"),
        ("format = 2", "newer duipai"),
        ("", "format = 1"),
    ],
)
def test_problem_file_errors(tmp_path, text, words):
    (tmp_path / "duipai.toml").write_text(text)
    with pytest.raises(DuipaiError, match=words):
        settings_in(tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_problem_file_encodings(tmp_path, encoding):
    text = TOML.replace("ref.py", "暴力.py").replace("\n", "\r\n")
    (tmp_path / "duipai.toml").write_bytes(text.encode(encoding))
    assert settings_in(tmp_path).ref == "暴力.py"


@given(
    st.sampled_from(["format", "files", "float", "budget", "solvers", "generators", "tests", "x"]),
    st.sampled_from(
        ["1", "-1", "nan", "inf", '""', '"a"', "[]", "[1]", "{a = 1}", "2020-01-01", "true"]
    ),
)
def test_any_value_is_read_or_refused_clearly(tmp_path_factory, key, value):
    folder = tmp_path_factory.mktemp("toml")
    (folder / "duipai.toml").write_text("format = 1\n" * (key != "format") + f"{key} = {value}")
    try:
        assert settings_in(folder).base == folder
    except DuipaiError as error:
        assert key in str(error)


def test_watch_hunts_again_at_each_save(project):
    project.sum_problem("import helper")
    project.write("helper.py", DEDUPLICATING)
    log = project.path.parent / "log"
    with log.open("w") as file:
        flags = ("--seeds", "1-20", "--no-shrink", "--watch")
        tool = project.start("sol.py", *PROBLEM, *flags, stdout=file, stderr=file)
    for count, text in enumerate(["def (", SUM, None], 1):
        wait_for(lambda count=count: log.read_text().count("Watching") == count)
        if text:
            project.write("helper.py", text)
    tool.send_signal(signal.SIGINT)
    assert tool.wait(30) == 130
    first, second, third = log.read_text().split("hunting again")
    assert "WA sol.py" in first and "SyntaxError" in second and "ok sol.py" in third
    project.assert_clean()
