import sys

import pytest
from hypothesis import strategies as st

import fuzz
from tests.support import READ, SUM

PYTEST = [
    sys.executable,
    "-m",
    "pytest",
    "-q",
    "-p",
    "no:cacheprovider",
    "-p",
    "no:hypothesispytest",
]


def test_functions_closures_and_strategies(tmp_path):
    limit = 10
    numbers = st.integers(0, 1000).map(str)
    report = fuzz.hunt(
        lambda t: str(min(int(t), limit)), ref=lambda t: t, gen=numbers, out=tmp_path
    )
    assert (report.exit_code, report.solvers[0].counterexamples[0].input) == (1, "11\n")
    with pytest.raises(fuzz.DuipaiError, match="ZeroDivisionError"):
        fuzz.hunt(lambda t: t, ref=lambda t: 1 / 0, gen=lambda seed: "1", out=tmp_path)
    with pytest.raises(fuzz.DuipaiError, match="did you mean 'time_limit'"):
        fuzz.hunt("ida", timelimit=1)


def test_the_assertion_shows_the_input_and_the_command(tmp_path):
    assert fuzz.assert_agrees("ida", seeds=range(1, 6), out=tmp_path).cases == 5
    with pytest.raises(AssertionError, match="(?s)distance 1.*duipai replay overestimate"):
        fuzz.assert_agrees("overestimate", seeds=1, out=tmp_path)


def test_the_api_beside_the_users_own_solvers(project):
    project.write("solvers.py", "def zero(board): return 0")
    project.write("generators/mine.py", "")
    project.write("main.py", """
        import fuzz, solvers
        assert fuzz.hunt(solvers.zero).solvers[0].counterexamples[0].expected == "1\\n"
        import solvers as again, generators.mine
        assert again is solvers
        """)  # fmt: skip
    project.run("main.py", program=[sys.executable])


def test_a_problem_folder_is_collected(project):
    project.run("init", "p", "--lang", "python")
    toml = project.path / "p" / "duipai.toml"
    # With tests in place of the spec, the hunt of the right solver ends by itself.
    inputs = 'tests = "t"\nvalidator = "valid.py"'
    toml.write_text(toml.read_text().replace('spec = "input.spec"', inputs))
    project.write("p/t/1.in", "3\n5 5 2\n")
    project.write("p/valid.py", "n = " + READ + "assert len(a) == int(n) and min(a) > 0")
    assert "2 passed" in project.run("-n", "2", program=PYTEST).out
    assert "3 passed" in project.run(program=PYTEST).out
    right, wrong = (project.path / "p" / name for name in ("sol.py", "wrong.py"))
    texts = right.read_text(), wrong.read_text()
    right.write_text(texts[1])
    wrong.write_text(texts[0])
    out = project.run(program=PYTEST, status=1).out
    assert "3 failed" in out and "missed, declared WA" in out
    assert "    1 1\n" in out and "cd p && duipai replay sol.py" in out


def test_other_projects_pay_nothing(project):
    project.write("fuzz.py", SUM)
    project.write(
        "test_a.py", "import sys\ndef test(): assert not {'fuzz', 'numba'} & set(sys.modules)"
    )
    assert "1 passed" in project.run(program=PYTEST).out


def test_the_assertion_takes_a_module(memory, monkeypatch):
    memory.knights_solver("if d == 2: return 0", "as_module.py")
    monkeypatch.syspath_prepend(memory.path)
    with pytest.raises(AssertionError, match="distance 2"):
        fuzz.assert_agrees(__import__("as_module"), out=memory.path / "out")
