"""Other tools' packages, written small."""

import pytest

from fuzz.judge.named_checkers import named_checker
from fuzz.model.errors import DuipaiError
from tests.support import GEN, READ, SUM, needs

RARE = READ + "print(sum(a) * (1 + (len(a) > 20)))"
VALID = "import sys\nn = int(input())\nok = n == len(input().split()) and n <= int([30, *sys.argv[1:]][-1])\nsys.exit(42 if ok else 43)"
KATTIS = {
    "problem.yaml": "validator_flags: float_tolerance 0.01\n",
    "data/sample/1.in": "1\n5\n",
    "data/sample/1.ans": "5\n",
    "data/secret/small/testdata.yaml": "input_validator_flags: '2'\n",
    "data/secret/small/1.in": "2\n5 6\n",
    "data/secret/small/1.ans": "11.001\n",
    "input_validators/valid.py": VALID,
    "submissions/accepted/sum.py": SUM,
    "submissions/accepted/sum.hs": "",
    "submissions/accepted/two/main.py": RARE,
    "submissions/wrong_answer/max.py": READ + "print(max(a))",
    "submissions/run_time_error/crash.py": READ + "print(a[1] + 5)",
}
POLYGON = {
    "problem.xml": """<?xml version="1.0" encoding="utf-8"?>
        <problem><judging input-file="" output-file=""><testset name="tests">
          <time-limit>1000</time-limit><memory-limit>268435456</memory-limit>
          <tests><test method="manual"/><test cmd="gen 4 x" method="generated"/></tests>
        </testset><testset name="pretests"/></judging>
        <files><executables><executable><source path="files/gen.py"/></executable></executables></files>
        <assets><checker name="std::ncmp.cpp"><source path="files/check.cpp"/></checker>
          <validators><validator><source path="files/valid.py"/></validator></validators>
          <solutions>
            <solution tag="accepted"><source path="solutions/rare.py"/></solution>
            <solution tag="main"><source path="solutions/sum.py"/></solution>
            <solution tag="rejected"><source path="solutions/max.py"/></solution>
          </solutions></assets></problem>""",
    "tests/01": "2\r\n1 2\r\n",
    "files/gen.py": "import random, sys\nn = 4 if len(sys.argv) == 3 else random.randint(1, 60)\nprint(n)\nprint(*[3] * n)",
    "files/valid.py": VALID,
    "solutions/sum.py": SUM,
    "solutions/rare.py": RARE,
    "solutions/max.py": READ + "print(max(a))",
}


def unpacked(project, files, changes=()):
    for name, text in {**files, **dict(changes)}.items():
        project.write(f"p/{name}", text.encode() if isinstance(text, str) else text)
    return set((project.path / "p").rglob("*"))


@pytest.fixture
def no_random_tries(monkeypatch):
    """RARE passes every shorter input, so shrinking would try hundreds of them in vain."""
    monkeypatch.setattr("fuzz.shrinking.text_passes._FRESH_TRIES", 0)


def test_kattis_verdicts_and_what_is_left_out(memory, no_random_tries):
    before = unpacked(memory, KATTIS)
    report = memory.hunt("--package", "p").json
    assert [solver["declared"] for solver in report["solvers"]] == ["AC", "AC", "RE", "WA"]
    assert all(
        words in " ".join(report["warnings"]) for words in ("sum.hs", "no generator", "it is 1 s")
    )
    memory.run(cwd=memory.path / "p")
    assert set((memory.path / "p").rglob("*")) == before
    memory.write("p/data/secret/small/testdata.yaml", "")
    found = memory.hunt(
        "--package", "p", "--gen", memory.write("gen.py", GEN), "--seeds", "1-30", status=1
    )
    assert found.by_name()["main.py"]["counterexamples"][0]["input"].startswith("21\n")


@pytest.mark.parametrize(
    ("name", "text", "status", "words"),
    [
        (
            "problem.yaml",
            "validator_flags: float_tolerance 0.01\r\n".encode("utf-16"),
            0,
            "as declared",
        ),
        ("problem.yaml", "", 1, "WA, declared AC"),
        ("problem.yaml", "limits: [", 2, "cannot read problem.yaml"),
        ("problem.yaml", "limits:\n  memory: lots", 2, "limits.memory"),
        ("problem.yaml", "type: multi-pass", 2, "multi-pass problems are not supported"),
        ("problem.yaml", "validation: custom", 2, "needs one output validator"),
        ("data/secret/small/1.in", "3\n5 5 1\n", 2, "rejects p/data/secret/small/1.in"),
        ("submissions/wrong_answer/max.py", SUM, 1, "AC, declared WA"),
        ("submissions/wrong_answer/max.py", "1 / 0", 1, "RE, declared WA"),
        ("generators/a.py", "", 0, "not supported: the folder generators"),
    ],
)
def test_kattis_changes(memory, name, text, status, words):
    unpacked(memory, KATTIS, {name: text})
    result = memory.run("--package", "p", "--no-shrink", status=status)
    assert words in result.out + result.err


def test_the_current_kattis_format(memory):
    changes = {
        "problem.yaml": "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 3}",
        "data/secret/small/test_group.yaml": "max_score: 30\noutput_validator_args: [near]",
        "data/secret/then/test_group.yaml": "max_score: 70\nrequire_pass: secret/small",
        "data/secret/then/1.in": "2\n0 9\n",
        "data/secret/then/1.ans": "9\n",
        "output_validator/check.py": "import sys\ngap = abs(float(input()) - float(open(sys.argv[2]).read()))\nsys.exit(42 if gap <= 0.01 * (sys.argv[4:] == ['near']) else 43)",
        "submissions/submissions.yaml": "run_time_error:\n  permitted: [AC, WA, RTE]\nwrong_answer: {score: 0}",
    }
    unpacked(memory, KATTIS, changes)
    scores = {name: s["score"] for name, s in memory.hunt("--package", "p").by_name().items()}
    assert scores == {"sum.py": 100, "main.py": 100, "crash.py": 30, "max.py": 0}


def test_polygon_is_hunted_through_its_script(memory, no_random_tries):
    unpacked(memory, POLYGON)
    result = memory.hunt("--package", "p", "--budget", "0.5", status=1)
    found = result.by_name()
    assert (
        found["sum.py"]["ok"] and found["max.py"]["ok"] and "pretests" in result.json["warnings"][0]
    )
    assert [test["origin"] for test in result.json["suite"]["tests"]] == [
        "p/tests/01",
        "gen.py 4 x",
    ]
    (example,) = found["rare.py"]["counterexamples"]
    assert (example["input"].split()[0], example["valid"]) == ("21", True)
    memory.run(*example["command"].split()[1:], status=1)
    memory.run("suite", "--package", "p", "--format", "hydro")
    assert (memory.path / "testdata" / "2.out").read_text() == "12\n"


def test_library_checker(project):
    needs("g++")
    read = "#include <cstdio>\n#include <cstdlib>\nint main(int, char** argv) { long long n; "
    files = {
        "info.toml": 'timelimit = 1.0\n[[tests]]\nname = "example.in"\nnumber = 1\n[[tests]]\nname = "some.cpp"\nnumber = 2\n[[solutions]]\nname = "wa.cpp"\nexpect = "WA"\n[[solutions]]\nname = "late.cpp"\n[params]\nMOST = 1_000',
        "gen/example_00.in": "3\n",
        "gen/some.cpp": '#include "../params.h"\n#include "step.h"\n'
        + read
        + 'printf("%lld\\n", atoll(argv[1]) * STEP % (2 * MOST)); }',
        "verifier.cpp": '#include "params.h"\n'
        + read
        + 'return scanf("%lld", &n) != 1 || n > MOST; }',
        "checker.cpp": read
        + 'long long m; fscanf(fopen(argv[2], "r"), "%lld", &n); fscanf(fopen(argv[3], "r"), "%lld", &m); return n != m; }',
        "../common/step.h": "#define STEP 731\n",
    }
    for name, answer in {"correct": "n", "wa": "0LL", "late": "n + (n > 900)"}.items():
        files[f"sol/{name}.cpp"] = read + f'scanf("%lld", &n); printf("%lld\\n", {answer}); }}'
    before = unpacked(project, files)
    found = project.hunt("--package", "p", "--seeds", "1-60", status=1).by_name()
    assert [found[name]["ok"] for name in ("correct.cpp", "wa.cpp", "late.cpp")] == [
        True,
        True,
        False,
    ]
    assert found["late.cpp"]["counterexamples"][0]["input"] == "901\n"
    assert set((project.path / "p").rglob("*")) == before


@pytest.mark.parametrize(
    ("name", "answer", "right", "wrong"),
    [
        ("wcmp", "a b", "a\nb ", "A b"),
        ("lcmp", "a b\nc", "a  b\r\nc\n\n", "a\nb c"),
        ("fcmp", "a b\n", "a b", "a  b\n"),
        ("ncmp", "1 -2", "1\n-2", "01 -2"),
        ("uncmp", "1 2 2", "2 1 2", "1 1 2"),
        ("yesno", "YES", "yEs", "yes no"),
        ("nyesno", "YES NO", "yes no", "yes"),
        ("rcmp6", "1000 0", "1000.0009 0.000001", "1000.0011 0"),
        ("rcmp4", "1", "1.0001", "nan"),
        ("rcmp6", "1" + "0" * 400, "1.0000001e400", "7"),
        ("dcmp", "1e400", "10e399", "2e400"),
        ("rncmp", "-1e400", "-10e399", "1e400"),
        ("kattis float_tolerance 1e-6", "1e400", "1E400", "7"),
        ("kattis float_tolerance 1e-6", "1e400", "1e400", "10e399"),
        ("ncmp", "1 2", "\ufeff1 2", "1 \ufeff2"),
        ("fcmp", "\ufeffa", "\ufeffa", "b"),
        ("kattis", "1", "1", "\ufeff1"),
        ("acmp", "1000", "1000.000001", "1000.00001"),
        ("kattis", "Yes 1", "yES  1", "Yes 1.0"),
        ("kattis case_sensitive float_relative_tolerance 0.1", "a 100", "a 1.09e2", "A 100"),
        ("kattis float_absolute_tolerance 0.5", "100", "100.5", "101"),
        ("kattis space_change_sensitive", "a b\n", "A b\n", "a b"),
    ],
)
def test_named_checkers(name, answer, right, wrong):
    check = named_checker(name).builtin.check
    assert [check(answer.encode(), text.encode())[0] for text in (right, wrong)] == [0, 1]


def test_a_named_checker_in_a_hunt(memory):
    memory.sum_problem("print('yes')")
    memory.write("ref.py", "print('YES')")
    problem = ("sol.py", "--gen", "gen.py", "--seeds", "1-3")
    memory.run(*problem, "--ref", "ref.py", "--checker", "yesno")
    memory.run(*problem, "--ref", "ref.py", "--checker", "wcmp", "--no-shrink", status=1)
    assert (
        "cannot take the answer"
        in memory.run(*problem, "--ref", "ref.py", "--checker", "ncmp", status=2).err
    )
    assert "answers not compared" in memory.run(*problem, "--checker", "yesno").out
    with pytest.raises(DuipaiError, match="with a number"):
        named_checker("kattis float_tolerance")
    with pytest.raises(DuipaiError, match="with a number"):
        named_checker("kattis float_tolerance 1e999")


def test_flags_inside_a_package_add_to_it(memory):
    unpacked(memory, KATTIS)
    memory.write("zero.py", "print(0)")
    memory.write("gen.py", "print('1\\n3')")
    memory.run("../zero.py", "--gen", "../gen.py", cwd=memory.path / "p", status=1)
    memory.run("--exact", "--no-shrink", cwd=memory.path / "p", status=1)
